//! Reads a billow stamp, and turns heat into fire.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use glam::{Mat2, Vec2, Vec3};

use super::colors::{Pairs, whole};
use super::lanes::{Floats, LANES, VECTORS, Vectors, Words, in_tones, saturation, unit};
use super::rays::BallHits;
use crate::billow::{Atlas, Cell};
use crate::constants::*;
use crate::{Rgb, Stamp};

/// One stamp's picture, as it is turned, sized and aged.
#[derive(Clone, Copy)]
pub(super) struct BillowSampler {
    /// From view space to the stamp's axes.
    pub turn: Mat2,
    cell: &'static Cell,
    /// What multiplies the mean of all stamps, and what this one's grain.
    plain: f32,
    pub grain: f32,
    erosion: f32,
    /// What is left of its relief.
    pub sharpness: f32,
}

/// Sixteen pixels of a stamp.
#[derive(Clone, Copy)]
pub(super) struct Texels<S: Simd> {
    pub thickness: Floats<S>,
    /// Half the slope along the stamp's two axes, and how far it bulges, each from -0.5 to 0.5.
    pub shape: Vectors<S>,
}

impl BillowSampler {
    /// `axes` are those that it is turned from, and `radius` is in the layer's pixels. A smaller copy of the picture is
    /// used while it has `texels_per_pixel`. It gives up the share `lobed` of its grain.
    pub fn of(stamp: &Stamp, axes: Mat2, radius: f32, texels_per_pixel: f32, lobed: f32) -> Self {
        let grain = ((radius - PLAIN_RADIUS) / (GRAINY_RADIUS - PLAIN_RADIUS)).clamp(0.0, 1.0) * (1.0 - lobed);
        let age = stamp.age.clamp(0.0, 1.0);
        Self {
            turn: Mat2::from_angle(stamp.turn * TAU) * axes,
            cell: Atlas::get().cell(stamp.variant as usize, radius * texels_per_pixel),
            plain: MEAN_PEAK * (1.0 - grain),
            grain,
            erosion: EROSION * age * age,
            sharpness: grain * (1.0 - SOFTENING * age),
        }
    }

    /// What each part of [`Texels::shape`] adds to the relief, under a light in the picture's plane.
    pub fn facing(&self, light: Vec2) -> Vec3 {
        (self.turn * light * 2.0).extend(OCCLUSION) * self.sharpness
    }

    /// Fetches a tile's texels, for [`unpack`](Self::unpack).
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fetch<S: Simd>(&self, hits: &[BallHits<S>; VECTORS]) -> [Pairs<S>; VECTORS] {
        if self.grain == 0.0 {
            return [Pairs::unpack(Words::splat(hits[0].q.simd, 0)); VECTORS];
        }
        // Two short loops, not a long one, so that the processor has many texels on their way at once.
        let (simd, turn) = (hits[0].q.simd, self.turn * (self.cell.side / 2) as f32);
        let (side, last) = (self.cell.side as u32, (self.cell.side - 1) as f32);
        let mut places = [[Words::splat(simd, 0); 2]; VECTORS];
        let mut indices = [[0; LANES]; VECTORS];
        for ((hit, place), indices) in hits.iter().zip(&mut places).zip(&mut indices) {
            let u = fixed_point(hit.x * turn.x_axis.x + hit.y * turn.y_axis.x, last);
            let v = fixed_point(hit.x * turn.x_axis.y + hit.y * turn.y_axis.y, last);
            ((v >> 8) * side + (u >> 8)).store_array(indices);
            *place = [u & 0xff, v & 0xff];
        }
        let mut texels = [Pairs::unpack(places[0][0]); VECTORS];
        for ((texel, [across, down]), indices) in texels.iter_mut().zip(&places).zip(&indices) {
            let [top_left, bottom_left, top_right, bottom_right] = squares(simd, self.cell, indices);
            let top = top_left.mix(top_right, *across, 256).rounded();
            *texel = top.mix(bottom_left.mix(bottom_right, *across, 256).rounded(), *down, 256);
        }
        texels
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn unpack<S: Simd>(&self, texels: Pairs<S>, q: Floats<S>) -> Texels<S> {
        let [density, slope_x, slope_y, bulge] = texels.to_floats();
        // A smaller copy has a little smoke at its edge, which must not be smeared over the rest of the tile.
        let density = q.simd_gt(0.0).select(density, q);
        let thickness = (q * q * self.plain + density * self.grain - self.erosion).max(0.0);
        Texels { thickness, shape: [slope_x - 0.5, slope_y - 0.5, bulge - 0.5] }
    }

    /// What multiplies a stamp's heat: its hollows are the hotter.
    #[inline(always)]
    pub fn hollowness<S: Simd>(&self, texels: &Texels<S>) -> Floats<S> {
        1.0 - texels.shape[2] * (HOLLOW_HEAT * self.grain)
    }
}

/// A place in a cell, in 256ths of a texel.
#[inline(always)]
fn fixed_point<S: Simd>(from_middle: Floats<S>, last: f32) -> Words<S> {
    whole((from_middle + last / 2.0).max(0.0).min(last) * 256.0)
}

/// The four texels around each of sixteen places.
#[inline(always)]
fn squares<S: Simd>(simd: S, cell: &Cell, indices: &[u32; LANES]) -> [Pairs<S>; 4] {
    let mut fours = [Words::splat(simd, 0); 4];
    for (four, &[a, b, c, d]) in fours.iter_mut().zip(indices.as_chunks().0) {
        let first = u32x4::from_slice(simd, cell.square(a)).combine(u32x4::from_slice(simd, cell.square(b)));
        let second = u32x4::from_slice(simd, cell.square(c)).combine(u32x4::from_slice(simd, cell.square(d)));
        *four = first.combine(second);
    }
    let (first, second) = (fours[0].deinterleave(fours[1]), fours[2].deinterleave(fours[3]));
    let (top, bottom) = (first.0.deinterleave(second.0), first.1.deinterleave(second.1));
    [Pairs::unpack(top.0), Pairs::unpack(bottom.0), Pairs::unpack(top.1), Pairs::unpack(bottom.1)]
}

/// How lit a relief is, from 0 to 1. The relief of many stamps grows as the root of their number, and so does what it
/// is measured against.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn relief_light<S: Simd>(relief: Floats<S>, density: Floats<S>) -> Floats<S> {
    let relief = relief * CONTRAST;
    LEVEL_LIGHT + 0.5 * relief / (relief * relief + density + LEAST_DENSITY).sqrt()
}

/// Adds fire to premultiplied colours. Where its smoke hides nothing, it gives the share `own` of its shine.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn burn<S: Simd>(
    color: &mut Vectors<S>,
    (ramp, tones): (&[Rgb; 5], u8),
    [alpha, own]: [Floats<S>; 2],
    heat: Floats<S>,
    light: Floats<S>,
) {
    let glow = (saturation(heat * (SHADED_HEAT + light)) * (SHADED_GLOW + GLOW_RELIEF * light)).min(1.0);
    let glow = if tones > 0 { in_tones(glow, tones + 1) } else { glow };
    // Whatever the ramp starts with, cold smoke gives no light.
    let first_step = unit(1.0 - glow * 4.0) * unit(1.0 - glow * 8.0);
    let thin = glow * glow * THIN_SHINE * own;
    let shine = thin + (1.0 - thin) * alpha;
    for (channel, color) in color.iter_mut().enumerate() {
        let mut fire = (1.0 - first_step) * ramp[0][channel];
        for (step, stops) in ramp.windows(2).enumerate() {
            fire += unit(glow * 4.0 - step as f32) * (stops[1][channel] - stops[0][channel]);
        }
        *color = unit(fire * shine + (1.0 - fire) * *color * unit(1.0 - glow * OUTSHINE));
    }
}
