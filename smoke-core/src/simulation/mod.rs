//! The simulation: plain data, and the functions over it. [`World`](world::World) calls them in order.
//!
//! Nothing here imports from the rest of the crate, which reads files into it, plays scenes on it or follows an engine
//! with it.

// What makes smoke.
pub(crate) mod burst;
pub(crate) mod effect;
pub(crate) mod emitter;
pub(crate) mod gas;
pub(crate) mod screen;

// What particles are, and how they move.
pub(crate) mod particles;
pub(crate) mod physics;
pub(crate) mod pool;

// What stands in their way, and the air between.
pub(crate) mod air;
pub(crate) mod geometry;
pub(crate) mod level;

// How smoke is seen.
pub mod optics;
pub(crate) mod sight;

// The world that owns it all, and its saves.
pub(crate) mod cue;
pub(crate) mod event;
pub(crate) mod save;
pub(crate) mod state;
pub(crate) mod step;
pub(crate) mod tape;
pub(crate) mod word;
pub(crate) mod world;

// What all of those are made with.
pub(crate) mod error;
pub(crate) mod lanes;
pub mod limits;
pub(crate) mod prefetch;
pub(crate) mod settings;
pub(crate) mod simd;
pub(crate) mod sort;
pub(crate) mod space;
pub(crate) mod stopwatch;
