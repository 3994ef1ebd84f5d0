//! What our own crates share. It is no part of the API, and may change in any release.

pub use fearless_simd::Level as SimdLevel;

pub mod adapter {
    //! The half of an adapter that no engine's types come into.
    pub use crate::adapter::*;
}

pub mod lanes {
    //! Sixteen particles at a time.
    pub use crate::lanes::{Floats, LANES, each, rows};
}
