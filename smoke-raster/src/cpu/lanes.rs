//! Eight pixels at a time. Everything here is inlined, so that it is compiled for its caller's SIMD level.

use bytemuck::{Pod, Zeroable};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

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

/// Clamps to 0..=1.
#[inline(always)]
pub(super) fn unit<S: Simd>(values: Floats<S>) -> Floats<S> {
    values.max(0.0).min(1.0)
}

/// One channel of one tile.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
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
