//! What the benchmarks share: the work, and the way that it is timed.

pub mod building;
pub mod firefight;
mod idle;
pub mod pictures;
pub mod race;
pub mod rooms;
mod simd;
pub mod work;

pub use idle::Idle;
pub use simd::Simd;
