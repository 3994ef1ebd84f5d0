//! Stands in for a game's engine, with no window. The player, the adapter's tests and the benchmarks share it.

mod backdrop;
mod camera;
mod headless;
mod quads;

pub use backdrop::Backdrop;
pub use camera::Camera;
pub use headless::Headless;
pub use quads::{Quad, Quads};
