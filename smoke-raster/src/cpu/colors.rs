//! Sixteen RGBA pixels in 16-bit lanes, where two multiplications blend them all.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x64, u16x32};

use super::lanes::{Floats, Words};

/// A channel at its fullest, in 256ths of a level.
pub(super) const FULL: f32 = 255.0 * 256.0;

/// Sixteen pixels, with 16 bits to a channel: whole levels, or 256ths of one.
#[derive(Clone, Copy)]
pub(super) struct Pairs<S: Simd> {
    red_blue: u16x32<S>,
    green_alpha: u16x32<S>,
}

impl<S: Simd> Pairs<S> {
    /// Whole levels.
    #[inline(always)]
    pub fn unpack(pixels: Words<S>) -> Self {
        let pixels: u16x32<S> = pixels.bitcast();
        Self { red_blue: pixels & 0xff, green_alpha: pixels >> 8 }
    }

    /// 256ths of a level, from colours between 0 and 1 and an alpha that is in 256ths already.
    #[inline(always)]
    pub fn from_floats([red, green, blue]: [Floats<S>; 3], alpha: Words<S>) -> Self {
        let red_blue = (whole(red * FULL) & 0xffff) | whole(blue * FULL) << 16;
        Self { red_blue: red_blue.bitcast(), green_alpha: ((whole(green * FULL) & 0xffff) | alpha << 16).bitcast() }
    }

    /// Wraps around, so a step may be negative.
    #[inline(always)]
    pub fn plus(self, step: Self) -> Self {
        Self { red_blue: self.red_blue + step.red_blue, green_alpha: self.green_alpha + step.green_alpha }
    }

    /// From 256ths of a level to the nearest pixels.
    #[inline(always)]
    pub fn pack(self) -> Words<S> {
        (self.red_blue.saturating_add(128) >> 8 | self.green_alpha.saturating_add(128) & 0xff00).bitcast()
    }

    /// From 256ths of a level to whole levels.
    #[inline(always)]
    pub fn rounded(self) -> Self {
        Self { red_blue: (self.red_blue + 128) >> 8, green_alpha: (self.green_alpha + 128) >> 8 }
    }

    /// From 256ths of a level to red, green, blue and alpha from 0 to 1.
    #[inline(always)]
    pub fn to_floats(self) -> [Floats<S>; 4] {
        let (red_blue, green_alpha): (Words<S>, Words<S>) = (self.red_blue.bitcast(), self.green_alpha.bitcast());
        [
            fraction(red_blue & 0xffff),
            fraction(green_alpha & 0xffff),
            fraction(red_blue >> 16),
            fraction(green_alpha >> 16),
        ]
    }

    /// `self * (whole - share) + other * share`, with one share for each pixel.
    #[inline(always)]
    pub fn mix(self, other: Self, share: Words<S>, whole: u16) -> Self {
        let share = doubled(share);
        let rest = whole - share;
        Self {
            red_blue: self.red_blue * rest + other.red_blue * share,
            green_alpha: self.green_alpha * rest + other.green_alpha * share,
        }
    }
}

/// Sixteen premultiplied colours in 256ths of a level, to lay over a frame. Their alpha is always 255 times the 256ths
/// of the frame that they hide, so an opaque frame stays exactly so.
#[derive(Clone, Copy)]
pub(super) struct Colors<S: Simd> {
    pairs: Pairs<S>,
    /// Those 256ths, in both halves of a pair.
    cover: u16x32<S>,
}

impl<S: Simd> Colors<S> {
    #[inline(always)]
    pub fn clear(simd: S) -> Self {
        Self { pairs: Pairs::unpack(Words::splat(simd, 0)), cover: u16x32::splat(simd, 0) }
    }

    /// Every channel must be from 0 to 1.
    #[inline(always)]
    pub fn premultiplied(color: [Floats<S>; 3], alpha: Floats<S>) -> Self {
        let cover = whole(alpha * 256.0 + 0.5);
        Self { pairs: Pairs::from_floats(color, (cover << 8) - cover), cover: doubled(cover) }
    }

    /// Opaque colours in whole levels, which hide these 256ths of the frame.
    #[inline(always)]
    pub fn covering(colors: Pairs<S>, cover: Words<S>) -> Self {
        let cover = doubled(cover);
        Self { pairs: Pairs { red_blue: colors.red_blue * cover, green_alpha: colors.green_alpha * cover }, cover }
    }

    /// From premultiplied pixels in 256ths of a level.
    #[inline(always)]
    pub fn from_pairs(Pairs { red_blue, green_alpha }: Pairs<S>) -> Self {
        let green_alpha: Words<S> = green_alpha.bitcast();
        let cover = ((green_alpha >> 16) + (green_alpha >> 24) + 128) >> 8;
        let green_alpha = ((green_alpha & 0xffff) | ((cover << 24) - (cover << 16))).bitcast();
        Self { pairs: Pairs { red_blue, green_alpha }, cover: doubled(cover) }
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.pairs.red_blue.simd
    }

    #[inline(always)]
    pub fn pack(self) -> Words<S> {
        self.pairs.pack()
    }

    /// Red, green, blue and alpha, from 0 to 1.
    #[inline(always)]
    pub fn to_floats(self) -> [Floats<S>; 4] {
        self.pairs.to_floats()
    }

    /// Red, green, blue and alpha, in 256ths of a level.
    #[inline(always)]
    pub fn to_pixels(self) -> [[u16; 4]; 16] {
        let (red_blue, green_alpha) = (self.pairs.red_blue.to_array(), self.pairs.green_alpha.to_array());
        std::array::from_fn(|lane| {
            [red_blue[2 * lane], green_alpha[2 * lane], red_blue[2 * lane + 1], green_alpha[2 * lane + 1]]
        })
    }

    /// Lays these over pixels of the frame.
    #[inline(always)]
    pub fn over(self, pixels: u8x64<S>) -> u8x64<S> {
        let kept = 256 - self.cover;
        let under = Pairs::unpack(pixels.bitcast());
        let red_blue = self.pairs.red_blue.saturating_add(under.red_blue * kept);
        let green_alpha = self.pairs.green_alpha.saturating_add(under.green_alpha * kept);
        Pairs { red_blue, green_alpha }.pack().bitcast()
    }
}

/// The low half of each lane, in both halves.
#[inline(always)]
pub(super) fn doubled<S: Simd>(values: Words<S>) -> u16x32<S> {
    ((values & 0xffff) | values << 16).bitcast()
}

#[inline(always)]
pub(super) fn whole<S: Simd>(values: Floats<S>) -> Words<S> {
    values.to_int::<i32x16<S>>().bitcast()
}

#[inline(always)]
fn fraction<S: Simd>(values: Words<S>) -> Floats<S> {
    values.bitcast::<i32x16<S>>().to_float::<Floats<S>>() * (1.0 / FULL)
}
