//! The bottom and top layers of the classic look: one channel, tinted from corner to corner.
//!
//! Coverage is clamped at 1, so it fits 16 bits, and a vector holds twice as many pixels as it would in floats.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x32, u32x8};
use glam::{Vec2, Vec3};
use smoke_core::optics::{Layer, Look, Optics, Profile};

use super::classic::{alpha, unit_color};
use super::{ColorChannels, Kernel, Tinge};
use crate::cpu::colors::{Colors, FULL, Pairs, doubled, whole};
use crate::cpu::intrinsics::times;
use crate::cpu::lanes::{
    Channel, LANES, Line, VECTORS, Words, by_column, by_row, centers, splat, stamp_of, unit, words_by_row,
};
use crate::cpu::rays::BallHits;
use crate::frame::StampLight;
use crate::{Batch, Stamp};

const ONE: f32 = u16::MAX as f32;
const HALF: usize = VECTORS / 2;

/// Each lane has a pixel from the upper half of the tile in its low bits, and one from the lower half in its high bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CoverageTile([[u16; 2 * LANES]; HALF]);

impl CoverageTile {
    #[inline(always)]
    fn add<S: Simd>(&mut self, vector: usize, values: u16x32<S>) {
        values.saturating_add(u16x32::load_array_ref(values.simd, &self.0[vector])).store_array(&mut self.0[vector]);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Coverage<const IS_BOTTOM: bool> {
    corner: Vec3,
    /// What a pixel to the right adds to the tint.
    across: Vec3,
    down: Vec3,
    opacity: u16,
}

impl<const IS_BOTTOM: bool> Coverage<IS_BOTTOM> {
    const LAYER: Layer = if IS_BOTTOM { Layer::Bottom } else { Layer::Top };
    const PROFILE: Profile = Optics::new(Look::Classic).profile(Self::LAYER);

    pub fn new(batch: &Batch) -> Self {
        let [corner, far_corner] = batch.tint().map(unit_color);
        let size = Vec2::from(batch.layer_view().size().map(|side| side as f32));
        let [across, down] = (size / size.length_squared()).to_array().map(|step| (far_corner - corner) * step);
        Self { corner, across, down, opacity: (batch.layer_optics().opacity * ONE) as u16 }
    }
}

impl<const IS_BOTTOM: bool> Kernel for Coverage<IS_BOTTOM> {
    type Tile = CoverageTile;
    type Brush = f32;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: Option<&StampLight>, _: f32) -> f32 {
        stamp.strength * ONE
    }

    #[inline(always)]
    fn add<S: Simd>(&self, &strength: &f32, hits: &[BallHits<S>; VECTORS], _: &impl Tinge<S>, tile: &mut CoverageTile) {
        for vector in 0..HALF {
            let upper = whole(alpha(Self::LAYER, strength, hits[vector]).min(ONE));
            let lower = whole(alpha(Self::LAYER, strength, hits[vector + HALF]).min(ONE));
            tile.add(vector, (upper | lower << 16).bitcast::<u16x32<S>>());
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_plain<S: Simd>(&self, &strength: &f32, xs: Line<S>, ys: Line<S>, _: Vec3, tile: &mut CoverageTile) {
        let peak = doubled(whole(splat(xs.simd, strength * Self::PROFILE.peak)));
        let rooms: u32x8<S> = ((1.0 - ys * ys) * ONE).max(0.0).to_int::<i32x8<S>>().bitcast();
        let rooms = rooms | rooms.rotate_elements_left::<{ 2 * HALF }>() << 16;
        let x = by_column(xs);
        let square = doubled(whole((x * x * ONE).min(ONE)));
        for vector in 0..HALF {
            let q = words_by_row(rooms, vector).bitcast::<u16x32<S>>().saturating_sub(square);
            let mut alpha = times(peak, q);
            for _ in 1..Self::PROFILE.power {
                // Given two products in a row, the compiler widens what lies between them, at three times the cost.
                alpha = times(alpha.saturating_sub(1), q);
            }
            tile.add(vector, alpha);
        }
    }

    #[inline(always)]
    fn is_saturated<S: Simd>(&self, simd: S, tile: &CoverageTile) -> bool {
        let mut common = u16x32::splat(simd, u16::MAX);
        for vector in &tile.0 {
            common &= u16x32::load_array_ref(simd, vector);
        }
        common.simd_eq(u16::MAX).all_true()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shade<S: Simd>(&self, simd: S, tile: &CoverageTile, [left, top]: [usize; 2]) -> [Colors<S>; VECTORS] {
        let (x, y) = (by_column(centers(simd, left)), by_row(centers(simd, top), 0));
        let (mut tint, mut down) = ([x; 3], [x; 3]);
        for channel in 0..3 {
            tint[channel] = x * self.across[channel] + (y * self.down[channel] + self.corner[channel]);
            down[channel] = splat(simd, 2.0 * self.down[channel]);
        }
        let mut tint = Pairs::from_floats(tint, Words::splat(simd, FULL as u32));
        let down = Pairs::from_floats(down, Words::splat(simd, 0));
        let mut colors = [Colors::clear(simd); VECTORS];
        for (vector, colors) in colors.iter_mut().enumerate() {
            let hidden = times(u16x32::load_array_ref(simd, &tile.0[vector % HALF]), u16x32::splat(simd, self.opacity));
            let covers: Words<S> = (((hidden >> 1) + 64) >> 7).bitcast();
            *colors = Colors::covering(tint.rounded(), if vector < HALF { covers } else { covers >> 16 });
            tint = tint.plus(down);
        }
        colors
    }
}

/// Either layer under lights, which give each stamp a colour. The first channel is the coverage.
#[derive(Clone, Copy)]
pub(super) struct LitCoverage {
    tint: Coverage<true>,
    profile: Profile,
}

impl LitCoverage {
    pub fn new(batch: &Batch) -> Self {
        Self { tint: Coverage::new(batch), profile: batch.layer_optics().profile }
    }
}

impl Kernel for LitCoverage {
    const FROM_THE_TOP: bool = true;
    type Tile = [Channel; 5];
    type Brush = f32;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: Option<&StampLight>, _: f32) -> f32 {
        stamp.strength * self.profile.peak
    }

    #[inline(always)]
    fn add<S: Simd>(&self, &peak: &f32, hits: &[BallHits<S>; VECTORS], tinge: &impl Tinge<S>, tile: &mut [Channel; 5]) {
        let [coverage, colors @ ..] = tile;
        for (vector, hit) in hits.iter().enumerate() {
            let alpha = stamp_of(&self.profile, hit.q) * hit.share * peak;
            coverage.add(vector, alpha);
            ColorChannels::add(colors, vector, tinge.at(hit.q.simd, vector), alpha);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shade<S: Simd>(&self, simd: S, tile: &[Channel; 5], [left, top]: [usize; 2]) -> [Colors<S>; VECTORS] {
        let ([coverage, own @ ..], Coverage { corner, across, down, opacity }) = (tile, self.tint);
        let mut colors = [Colors::clear(simd); VECTORS];
        for (vector, colors) in colors.iter_mut().enumerate() {
            let (x, y) = (by_column(centers(simd, left)), by_row(centers(simd, top), vector));
            let alpha = unit(coverage.get(simd, vector)) * (f32::from(opacity) / ONE);
            let mut color = ColorChannels::get(own, simd, vector);
            for (channel, color) in color.iter_mut().enumerate() {
                *color = unit(*color * (x * across[channel] + y * down[channel] + corner[channel])) * alpha;
            }
            *colors = Colors::premultiplied(color, alpha);
        }
        colors
    }
}
