//! Eight RGBA pixels in 16-bit lanes, where two multiplications blend them all.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u16x16, u32x8};

use super::lanes::{Floats, LANES};

/// A channel at its fullest, in 256ths of a level.
const FULL: f32 = 255.0 * 256.0;

/// Eight pixels, with 16 bits to a channel: whole levels, or 256ths of one.
#[derive(Clone, Copy)]
pub(super) struct Pairs<S: Simd> {
    red_blue: u16x16<S>,
    green_alpha: u16x16<S>,
}

impl<S: Simd> Pairs<S> {
    /// Whole levels.
    #[inline(always)]
    pub fn unpack(pixels: u32x8<S>) -> Self {
        let pixels: u16x16<S> = pixels.bitcast();
        Self { red_blue: pixels & 0xff, green_alpha: pixels >> 8 }
    }

    /// From 256ths of a level to the nearest pixels.
    #[inline(always)]
    pub fn pack(self) -> u32x8<S> {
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
        let (red_blue, green_alpha): (u32x8<S>, u32x8<S>) = (self.red_blue.bitcast(), self.green_alpha.bitcast());
        [unit(red_blue & 0xffff), unit(green_alpha & 0xffff), unit(red_blue >> 16), unit(green_alpha >> 16)]
    }

    /// `self * (whole - share) + other * share`, with one share for each pixel.
    #[inline(always)]
    pub fn mix(self, other: Self, share: u32x8<S>, whole: u16) -> Self {
        let share = doubled(share);
        let rest = whole - share;
        Self {
            red_blue: self.red_blue * rest + other.red_blue * share,
            green_alpha: self.green_alpha * rest + other.green_alpha * share,
        }
    }
}

/// Eight premultiplied colours in 256ths of a level, to lay over a frame.
#[derive(Clone, Copy)]
pub(super) struct Colors<S: Simd> {
    pairs: Pairs<S>,
    /// How much of the frame they hide, in 256ths.
    cover: u32x8<S>,
}

impl<S: Simd> Colors<S> {
    /// Every channel must be from 0 to 1.
    #[inline(always)]
    pub fn premultiplied([red, green, blue]: [Floats<S>; 3], alpha: Floats<S>) -> Self {
        Self::of([whole(red * FULL), whole(green * FULL), whole(blue * FULL)], whole(alpha * 256.0 + 0.5))
    }

    /// Every channel must be from 0 to 1.
    #[inline(always)]
    pub fn straight([red, green, blue]: [Floats<S>; 3], alpha: Floats<S>) -> Self {
        let cover = whole(alpha * 256.0 + 0.5);
        // With the alpha as it was rounded, a colour over itself stays the same.
        let scale = unit(cover) * (FULL * 255.0);
        Self::of([whole(red * scale), whole(green * scale), whole(blue * scale)], cover)
    }

    /// Straight colours with any values.
    #[inline(always)]
    pub fn clamped([red, green, blue]: [Floats<S>; 3], alpha: Floats<S>) -> Self {
        Self::straight([clamp(red), clamp(green), clamp(blue)], clamp(alpha))
    }

    /// From premultiplied pixels in 256ths of a level.
    #[inline(always)]
    pub fn from_pairs(Pairs { red_blue, green_alpha }: Pairs<S>) -> Self {
        let green_alpha: u32x8<S> = green_alpha.bitcast();
        let cover = ((green_alpha >> 16) + (green_alpha >> 24) + 128) >> 8;
        Self { pairs: Pairs { red_blue, green_alpha: with_alpha(green_alpha & 0xffff, cover) }, cover }
    }

    #[inline(always)]
    fn of([red, green, blue]: [u32x8<S>; 3], cover: u32x8<S>) -> Self {
        Self { pairs: Pairs { red_blue: (red | blue << 16).bitcast(), green_alpha: with_alpha(green, cover) }, cover }
    }

    #[inline(always)]
    pub fn pack(self) -> u32x8<S> {
        self.pairs.pack()
    }

    /// Lays these over the first eight pixels of a row, or over as many as it has.
    #[inline(always)]
    pub fn blend_onto(self, row: &mut [[u8; 4]]) {
        let simd = self.cover.simd;
        if let Some(pixels) = row.first_chunk_mut::<LANES>() {
            self.over(u8x32::from_slice(simd, pixels.as_flattened())).store_slice(pixels.as_flattened_mut());
        } else {
            let (row, mut padded) = (row.as_flattened_mut(), [0; 4 * LANES]);
            padded[..row.len()].copy_from_slice(row);
            row.copy_from_slice(&self.over(u8x32::load_array(simd, padded)).to_array()[..row.len()]);
        }
    }

    #[inline(always)]
    fn over(self, pixels: u8x32<S>) -> u8x32<S> {
        let (under, kept) = (Pairs::unpack(pixels.bitcast()), 256 - doubled(self.cover));
        let red_blue = self.pairs.red_blue.saturating_add(under.red_blue * kept);
        let green_alpha = self.pairs.green_alpha.saturating_add(under.green_alpha * kept);
        Pairs { red_blue, green_alpha }.pack().bitcast()
    }
}

/// An alpha that follows from the cover, so that an opaque frame stays exactly so.
#[inline(always)]
fn with_alpha<S: Simd>(green: u32x8<S>, cover: u32x8<S>) -> u16x16<S> {
    green.bitcast::<u16x16<S>>() | (cover << 16).bitcast::<u16x16<S>>() * 255
}

#[inline(always)]
fn doubled<S: Simd>(values: u32x8<S>) -> u16x16<S> {
    (values | values << 16).bitcast()
}

#[inline(always)]
pub(super) fn whole<S: Simd>(values: Floats<S>) -> u32x8<S> {
    values.to_int::<i32x8<S>>().bitcast()
}

#[inline(always)]
fn unit<S: Simd>(values: u32x8<S>) -> Floats<S> {
    values.bitcast::<i32x8<S>>().to_float::<Floats<S>>() * (1.0 / FULL)
}

#[inline(always)]
fn clamp<S: Simd>(values: Floats<S>) -> Floats<S> {
    values.max(0.0).min(1.0)
}
