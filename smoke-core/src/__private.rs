//! What our own crates share. It is no part of the API, and may change in any release.

pub use fearless_simd::Level as SimdLevel;
