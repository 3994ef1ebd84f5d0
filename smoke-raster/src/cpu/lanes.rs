//! Eight pixels at a time. Everything here is inlined, so that it is compiled for its caller's SIMD level.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u32x8};

/// The pixels in a vector, and on each side of a tile.
pub(super) const LANES: usize = 8;

pub(super) type Floats<S> = f32x8<S>;

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::splat(simd, value)
}

/// The centres of eight pixels in a row.
#[inline(always)]
pub(super) fn centers<S: Simd>(simd: S, first: usize) -> Floats<S> {
    Floats::load_array(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + first as i32 as f32
}

#[inline(always)]
pub(super) fn mix<S: Simd>(from: Floats<S>, to: Floats<S>, share: Floats<S>) -> Floats<S> {
    from + (to - from) * share
}

/// One channel of one tile.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Plane([[f32; LANES]; LANES]);

impl Plane {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, row: usize) -> Floats<S> {
        Floats::load_array_ref(simd, &self.0[row])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, row: usize, values: Floats<S>) {
        values.store_array(&mut self.0[row]);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, row: usize, values: Floats<S>) {
        self.set(row, self.get(values.simd, row) + values);
    }

    /// Whether every value has reached a level.
    #[inline(always)]
    pub fn is_at_least<S: Simd>(&self, simd: S, level: f32) -> bool {
        let mut least = self.get(simd, 0);
        for row in 1..LANES {
            least = least.min(self.get(simd, row));
        }
        least.simd_ge(level).all_true()
    }
}

/// Eight premultiplied colours, in levels from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Colors<S: Simd>(pub [Floats<S>; 4]);

/// The level of white, and of an opaque alpha.
pub(super) const FULL: f32 = 255.0;

impl<S: Simd> Colors<S> {
    /// Straight colours from 0 to 1, at an alpha from 0 to 1.
    #[inline(always)]
    pub fn new([red, green, blue]: [Floats<S>; 3], alpha: Floats<S>) -> Self {
        let alpha = alpha * FULL;
        Self([red * alpha, green * alpha, blue * alpha, alpha])
    }

    #[inline(always)]
    pub fn unpack(pixels: u32x8<S>) -> Self {
        Self([byte(pixels, 0), byte(pixels, 1), byte(pixels, 2), byte(pixels, 3)])
    }

    #[inline(always)]
    pub fn pack(self) -> u32x8<S> {
        let [red, green, blue, alpha] = self.0;
        to_byte(red) | to_byte(green) << 8 | to_byte(blue) << 16 | to_byte(alpha) << 24
    }

    #[inline(always)]
    pub fn mix(self, other: Self, share: Floats<S>) -> Self {
        let ([r, g, b, a], [red, green, blue, alpha]) = (self.0, other.0);
        Self([mix(r, red, share), mix(g, green, share), mix(b, blue, share), mix(a, alpha, share)])
    }

    /// Lays these over the first eight pixels of a row, or over as many as it has.
    #[inline(always)]
    pub fn blend_onto(self, row: &mut [[u8; 4]]) {
        if let Some(pixels) = row.first_chunk_mut() {
            self.blend_onto_all(pixels);
        } else {
            let mut padded = [[0; 4]; LANES];
            padded[..row.len()].copy_from_slice(row);
            self.blend_onto_all(&mut padded);
            row.copy_from_slice(&padded[..row.len()]);
        }
    }

    #[inline(always)]
    fn blend_onto_all(self, pixels: &mut [[u8; 4]; LANES]) {
        let [red, green, blue, alpha] = self.0;
        let [r, g, b, a] = Self::unpack(u8x32::from_slice(alpha.simd, pixels.as_flattened()).bitcast()).0;
        let kept = 1.0 - alpha * (1.0 / FULL);
        let blended = Self([red + r * kept, green + g * kept, blue + b * kept, alpha + a * kept]);
        blended.pack().to_bytes().store_slice(pixels.as_flattened_mut());
    }
}

/// One of the four bytes of each lane.
#[inline(always)]
pub(super) fn byte<S: Simd>(lanes: u32x8<S>, index: u32) -> Floats<S> {
    (lanes >> (8 * index) & 0xff).bitcast::<i32x8<S>>().to_float()
}

#[inline(always)]
fn to_byte<S: Simd>(levels: Floats<S>) -> u32x8<S> {
    // Floats this large step by one, so the sum rounds the level and leaves it in its low bits.
    const WHOLE: f32 = (1 << 23) as f32;
    (levels.min(FULL).max(0.0) + WHOLE).bitcast::<u32x8<S>>() & 0xff
}
