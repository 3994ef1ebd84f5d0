//! What our own crates share. It is no part of the API, and may change in any release.

pub use crate::simulation::effect::refusal_in;
pub use crate::simulation::geometry::{Aabb, BroadPhase, Changes, Hull};
pub use crate::simulation::prefetch::{prefetch, prefetch_whole};
pub use crate::simulation::sort::sort_compactly;
pub use crate::simulation::state::{Bits, Memo, WordHasher};
pub use crate::simulation::stopwatch::Stopwatch;

pub mod adapter {
    //! The half of an adapter that no engine's types come into.
    pub use crate::adapter::*;
}

pub mod lanes {
    //! Sixteen particles at a time.
    pub use crate::simulation::lanes::{
        Column, Floats, LANES, Vectors, columns, dot, each, first, load, load_vectors, mask, rows, splat_vector,
    };
}

pub mod simd {
    //! The SIMD levels that kernels are compiled for.
    pub use crate::simulation::simd::{SimdLevel, dispatch, levels, out_of_line};
}
