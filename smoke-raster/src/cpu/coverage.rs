//! The bottom and top layers of the classic look: one channel, tinted from corner to corner.
//!
//! Coverage is clamped at 1, so it fits 16 bits, and a vector holds twice as many pixels as it would in floats.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};
use glam::{Vec2, Vec3};
use smoke_core::optics::{Layer, Look, Optics, Profile};

use super::classic::{alpha, unit_color};
use super::colors::{Colors, FULL, Pairs, doubled, whole};
use super::lanes::{Floats, LANES, centers, splat};
use super::rays::Hit;
use super::strip::Kernel;
use crate::{Batch, Stamp};

const ONE: f32 = u16::MAX as f32;
const HALF: usize = LANES / 2;

/// Each lane has a pixel from the upper half of the tile in its low bits, and one from the lower half in its high bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CoverageTile([[u16; 2 * LANES]; HALF]);

impl CoverageTile {
    #[inline(always)]
    fn add<S: Simd>(&mut self, row: usize, values: u16x16<S>) {
        values.saturating_add(u16x16::load_array_ref(values.simd, &self.0[row])).store_array(&mut self.0[row]);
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
        let size = Vec2::from(batch.view.reduced(batch.style.resolution.divisor()).size().map(|side| side as f32));
        let [across, down] = (size / size.length_squared()).to_array().map(|step| (far_corner - corner) * step);
        Self { corner, across, down, opacity: (batch.opacity() * ONE) as u16 }
    }
}

impl<const IS_BOTTOM: bool> Kernel for Coverage<IS_BOTTOM> {
    type Tile = CoverageTile;
    type Brush = f32;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: f32) -> f32 {
        stamp.strength * ONE
    }

    #[inline(always)]
    fn add<S: Simd>(&self, &strength: &f32, hits: &[Hit<S>; LANES], tile: &mut CoverageTile) {
        for row in 0..HALF {
            let upper = whole(alpha(Self::LAYER, strength, hits[row]).min(ONE));
            let lower = whole(alpha(Self::LAYER, strength, hits[row + HALF]).min(ONE));
            tile.add(row, (upper | lower << 16).bitcast::<u16x16<S>>());
        }
    }

    #[inline(always)]
    fn add_flat<S: Simd>(&self, &strength: &f32, x: Floats<S>, ys: Floats<S>, tile: &mut CoverageTile) {
        let peak = doubled(whole(splat(x.simd, strength * Self::PROFILE.peak)));
        let rooms = whole(((1.0 - ys * ys) * ONE).max(0.0));
        let rooms = rooms | rooms.rotate_elements_left::<HALF>() << 16;
        let square = doubled(whole((x * x * ONE).min(ONE)));
        for row in 0..HALF {
            let q = u32x8::splat(x.simd, rooms[row]).bitcast::<u16x16<S>>().saturating_sub(square);
            let mut alpha = peak;
            for _ in 0..Self::PROFILE.power {
                alpha = times(alpha, q);
            }
            tile.add(row, alpha);
        }
    }

    #[inline(always)]
    fn is_saturated<S: Simd>(&self, simd: S, tile: &CoverageTile) -> bool {
        let mut common = u16x16::splat(simd, u16::MAX);
        for row in &tile.0 {
            common &= u16x16::load_array_ref(simd, row);
        }
        common.simd_eq(u16::MAX).all_true()
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, tile: &CoverageTile, [left, top]: [usize; 2]) -> [Colors<S>; LANES] {
        let (x, start) = (centers(simd, left), self.corner + self.down * (top as i32 as f32 + 0.5));
        let tint = [x * self.across.x + start.x, x * self.across.y + start.y, x * self.across.z + start.z];
        let mut tint = Pairs::from_floats(tint, u32x8::splat(simd, FULL as u32));
        let down = [splat(simd, self.down.x), splat(simd, self.down.y), splat(simd, self.down.z)];
        let down = Pairs::from_floats(down, u32x8::splat(simd, 0));
        let mut colors = [Colors::clear(simd); LANES];
        for (row, colors) in colors.iter_mut().enumerate() {
            let hidden = times(u16x16::load_array_ref(simd, &tile.0[row % HALF]), u16x16::splat(simd, self.opacity));
            let covers: u32x8<S> = (((hidden >> 1) + 64) >> 7).bitcast();
            *colors = Colors::covering(tint.rounded(), if row < HALF { covers } else { covers >> 16 });
            tint = tint.plus(down);
        }
        colors
    }
}

/// The product of two fractions. It compiles to one instruction.
#[inline(always)]
fn times<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    let mut product = a.to_array();
    for (a, b) in product.iter_mut().zip(b.to_array()) {
        *a = ((u32::from(*a) * u32::from(b)) >> 16) as u16;
    }
    u16x16::load_array(a.simd, product)
}
