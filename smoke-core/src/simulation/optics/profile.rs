use fearless_simd::Simd;

use crate::simulation::lanes::Floats;

/// A stamp, `peak * q^power` with `q = 1 - r²`, and the ball of smoke that casts it.
///
/// The ball's density goes as `q^(power - 1/2)`, so that a whole line through it sums to the stamp.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The stamp at its centre.
    pub peak: f32,
    /// 1, 2 or 3.
    pub power: u32,
    /// The coefficients of s, s³, s⁵ and s⁷ in [`share_to`](Self::share_to), fitted to within 0.001.
    #[doc(hidden)]
    pub share: [f32; 4],
}

impl Profile {
    /// The classic bottom layer.
    pub const WIDE: Self = Self { peak: 0.7, power: 2, share: [0.84843, -0.41949, 0.04821, 0.02285] };
    /// The other classic layers.
    pub const TIGHT: Self = Self { peak: 1.0, power: 3, share: [1.01895, -0.85347, 0.3976, -0.06308] };
    /// The mean of the billow stamps.
    pub const BILLOW: Self = Self { peak: 0.85, power: 2, ..Self::WIDE };
    /// The mean of the billow stamps in the bottom layer, which is the body of a burst.
    pub const BILLOW_THICK: Self = Self { peak: 1.7, ..Self::BILLOW };

    /// The stamp at `q = 1 - r²`, which must lie in 0..=1.
    #[inline(always)]
    pub fn stamp(&self, q: f32) -> f32 {
        self.peak * (1..self.power).fold(q, |product, _| product * q)
    }

    /// The share of a chord's smoke between its middle and `s` half-chords along it, from -0.5 to 0.5.
    #[inline(always)]
    #[doc(hidden)]
    pub fn share_to(&self, s: f32) -> f32 {
        let s = s.clamp(-1.0, 1.0);
        let (square, [a, b, c, d]) = (s * s, self.share);
        s * (a + square * (b + square * (c + square * d)))
    }

    /// The same at sixteen places from -1 to 1.
    #[inline(always)]
    pub(crate) fn shares_to<S: Simd>(&self, s: Floats<S>) -> Floats<S> {
        let (square, [a, b, c, d]) = (s * s, self.share);
        s * (((square * d + c) * square + b) * square + a)
    }

    /// The ball's density at `q`, per radius of length.
    #[inline]
    #[doc(hidden)]
    pub fn density(&self, q: f32) -> f32 {
        if q > 0.0 { self.share[0] * self.stamp(q) / q.sqrt() } else { 0.0 }
    }
}
