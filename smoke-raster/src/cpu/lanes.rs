//! Sixteen pixels at a time: two rows of a tile. All of it is inlined, and so compiled for its caller's SIMD level.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, u32x8, u32x16};
use glam::Vec3;
use smoke_core::optics::Profile;

/// The pixels on each side of a tile.
pub(super) const SIDE: usize = 8;
/// The pixels in a vector.
pub(super) const LANES: usize = 2 * SIDE;
/// The vectors in a tile.
pub(super) const VECTORS: usize = SIDE / 2;

/// A value for each pixel of two rows.
pub(super) type Floats<S> = f32x16<S>;
pub(super) type Words<S> = u32x16<S>;
/// A value for each column of a tile, or for each row.
pub(super) type Line<S> = f32x8<S>;
/// A point, a direction or a colour for each pixel of two rows.
pub(super) type Vectors<S> = [Floats<S>; 3];

/// Smoke this opaque leaves less than half a level for what lies under it.
pub(super) const OPAQUE: f32 = 1.0 - 0.5 / 255.0;

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::splat(simd, value)
}

/// The centres of eight pixels in a line.
#[inline(always)]
pub(super) fn centers<S: Simd>(simd: S, first: usize) -> Line<S> {
    Line::load_array(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + first as i32 as f32
}

/// Gives each pixel the value of its column.
#[inline(always)]
pub(super) fn by_column<S: Simd>(values: Line<S>) -> Floats<S> {
    values.combine(values)
}

/// Gives each pixel of one of a tile's vectors the value of its row.
#[inline(always)]
pub(super) fn by_row<S: Simd>(values: Line<S>, vector: usize) -> Floats<S> {
    Line::splat(values.simd, values[2 * vector]).combine(Line::splat(values.simd, values[2 * vector + 1]))
}

/// [`by_row`], for whole numbers.
#[inline(always)]
pub(super) fn words_by_row<S: Simd>(values: u32x8<S>, vector: usize) -> Words<S> {
    by_row(values.bitcast(), vector).bitcast()
}

#[inline(always)]
pub(super) fn mix<S: Simd>(from: Floats<S>, to: Floats<S>, share: Floats<S>) -> Floats<S> {
    from + (to - from) * share
}

/// Clamps to 0..=1.
#[inline(always)]
pub(super) fn unit<S: Simd>(values: Floats<S>) -> Floats<S> {
    values.max(0.0).min(1.0)
}

/// Rises smoothly from 0 to 1, as its argument does.
#[inline(always)]
pub(super) fn smooth<S: Simd>(values: Floats<S>) -> Floats<S> {
    let share = unit(values);
    share * share * (3.0 - 2.0 * share)
}

/// `1 - exp(-x)` for `x` from 0 up, to within 0.0003.
#[inline(always)]
pub(crate) fn saturation<S: Simd>(x: Floats<S>) -> Floats<S> {
    let root = 1.0 + x * (0.25 + x * (0.03125 + x * 0.0031));
    1.0 - 1.0 / ((root * root) * (root * root))
}

/// `-ln(1 - alpha)`, to within a hundredth of itself. Anything opaque gets about 6.
#[inline(always)]
pub(super) fn optical_depth<S: Simd>(alpha: Floats<S>) -> Floats<S> {
    let root = (1.0 - alpha).max(0.002).sqrt().sqrt();
    let ratio = (1.0 - root) / (1.0 + root);
    ratio * (8.0 + ratio * ratio * (2.64 + ratio * ratio * 2.4))
}

/// The nearest of this many even steps from 0 to 1. With none it is as it was.
#[inline(always)]
pub(super) fn in_tones<S: Simd>(values: Floats<S>, tones: u8) -> Floats<S> {
    let steps = f32::from(tones.max(2) - 1);
    match tones {
        0 => values,
        1 => splat(values.simd, 0.5),
        _ => (unit(values) * steps + 0.5).floor() * steps.recip(),
    }
}

/// [`Profile::stamp`], without the peak.
#[inline(always)]
pub(super) fn stamp_of<S: Simd>(profile: &Profile, q: Floats<S>) -> Floats<S> {
    if profile.power > 2 { q * q * q } else { q * q }
}

#[inline(always)]
pub(super) fn splat3<S: Simd>(simd: S, value: Vec3) -> Vectors<S> {
    [splat(simd, value.x), splat(simd, value.y), splat(simd, value.z)]
}

#[inline(always)]
pub(super) fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Floats<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// One channel of one tile.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Channel([[f32; LANES]; VECTORS]);

impl Channel {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, vector: usize) -> Floats<S> {
        Floats::load_array_ref(simd, &self.0[vector])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: usize, values: Floats<S>) {
        values.store_array(&mut self.0[vector]);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, vector: usize, values: Floats<S>) {
        self.set(vector, self.get(values.simd, vector) + values);
    }

    /// Whether every value has reached a level.
    #[inline(always)]
    pub fn is_at_least<S: Simd>(&self, simd: S, level: f32) -> bool {
        let mut least = self.get(simd, 0);
        for vector in 1..VECTORS {
            least = least.min(self.get(simd, vector));
        }
        least.simd_ge(level).all_true()
    }
}
