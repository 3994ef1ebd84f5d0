//! Tells the processor of memory that it would not foresee a need for. `kernel!` does that with no `unsafe`.

/// Asks for the cache line that `values[index]` begins in. The index may be out of bounds.
#[inline(always)]
pub fn prefetch<T>(values: &[T], index: usize) {
    line_of(values.as_ptr().wrapping_add(index).cast());
}

/// Asks for all of a value that is no larger than a cache line, but may lie across two.
#[inline(always)]
pub fn prefetch_whole<T>(values: &[T], index: usize) {
    prefetch(values, index);
    line_of(values.as_ptr().wrapping_add(index).cast::<i8>().wrapping_add(size_of::<T>() - 1));
}

/// Asks for this many values from `first` on, which may be out of bounds.
#[inline(always)]
pub(crate) fn prefetch_run<T>(values: &[T], first: usize, count: usize) {
    const LINE: usize = 64;
    let start = values.as_ptr().wrapping_add(first).cast::<i8>();
    (0..count * size_of::<T>() / LINE).for_each(|line| line_of(start.wrapping_add(line * LINE)));
}

#[inline(always)]
fn line_of(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        x86::prefetch(sse2, address);
    }
    _ = address;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn prefetch(_simd: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
}
