//! Which SIMD levels the kernels are compiled for, and how one is chosen when the program runs.
//!
//! On x86-64 they are AVX-512, AVX2 and SSE2. Every level is one more copy of every kernel for a game to compile, and a
//! 128-bit one is the largest. So SSE4.2 has none, and the few processors that end there run SSE2's.

pub use fearless_simd::Level as SimdLevel;
use fearless_simd::{Simd, SimdBase};

/// Every level that this machine can run, the best first, with a name such as `avx2`.
pub fn levels() -> impl Iterator<Item = (&'static str, SimdLevel)> {
    let best = SimdLevel::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        ("avx512", best.as_avx512().map(SimdLevel::Avx512)),
        ("avx2", best.as_avx2().map(SimdLevel::Avx2)),
        ("sse2", best.as_sse2().map(SimdLevel::Sse2)),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [(if best.is_fallback() { "scalar" } else { "native" }, Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?)))
}

/// Runs a kernel as a function of its own. All that the kernel calls with vectors must be inlined into it.
///
/// Each place that a kernel is inlined compiles it again, so one that is large or seldom run is called through this.
#[inline(never)]
pub fn out_of_line<S: Simd, T>(simd: S, kernel: impl FnOnce() -> T) -> T {
    // SSE2 needs no switching on. Through `vectorize`, its kernel would be optimized there and then again here.
    if const { cfg!(target_arch = "x86_64") && S::f32s::LEN == 4 } { kernel() } else { simd.vectorize(kernel) }
}

/// `dispatch!(level, simd => kernel(simd))` compiles the kernel for each of the [`levels`], and runs it at `level`.
#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
#[macro_export]
macro_rules! __dispatch {
    ($level:expr, $simd:pat => $kernel:expr) => {{
        let level: fearless_simd::Level = $level;
        if let Some(avx512) = level.as_avx512() {
            $crate::__dispatch!(@with avx512, $simd => $kernel)
        } else if let Some(avx2) = level.as_avx2() {
            $crate::__dispatch!(@with avx2, $simd => $kernel)
        } else {
            let sse2 = level.as_sse2().expect("every x86-64 processor has SSE2");
            let $simd = sse2;
            $crate::__private::simd::out_of_line(sse2, #[inline(always)] || $kernel)
        }
    }};
    (@with $token:ident, $simd:pat => $kernel:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $kernel)
    }};
}

#[cfg(target_arch = "x86_64")]
pub use __dispatch as dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub use fearless_simd::dispatch;
