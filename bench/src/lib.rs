//! What the benchmarks share: the work, and the way that it is timed.

pub mod building;
pub mod pictures;
pub mod race;
mod simd;
pub mod work;

pub use bench_frame::{Idle, firefight, rooms};
pub use simd::Simd;
