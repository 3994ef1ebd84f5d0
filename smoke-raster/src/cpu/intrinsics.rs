//! The instruction that portable SIMD lacks. `kernel!` calls it with no `unsafe`.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

/// The product of two fractions.
#[inline(always)]
pub(super) fn times<S: Simd>(a: u16x32<S>, b: u16x32<S>) -> u16x32<S> {
    let (simd, mut product, b) = (a.simd, a.to_array(), b.to_array());
    // The compiler finds this instruction by itself only up to 256 bits.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return u16x32::load_array(simd, x86::times(avx512, product, b));
    }
    for (a, b) in product.iter_mut().zip(b) {
        *a = ((u32::from(*a) * u32::from(b)) >> 16) as u16;
    }
    u16x32::load_array(simd, product)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::_mm512_mulhi_epu16;

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u16x32};

    kernel!(
        #[inline(always)]
        pub fn times(simd: Avx512, a: [u16; 32], b: [u16; 32]) -> [u16; 32] {
            let product = _mm512_mulhi_epu16(u16x32::load_array(simd, a).into(), u16x32::load_array(simd, b).into());
            u16x32::simd_from(simd, product).to_array()
        }
    );
}
