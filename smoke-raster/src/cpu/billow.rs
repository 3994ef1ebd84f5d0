//! The layers of the billow look. `glsl/billow.glsl` and `glsl/light.glsl` do the same on a GPU.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};
use glam::{Mat2, Vec2, Vec3};
use smoke_core::optics::{BILLOW_VARIANTS, Profile};

use super::colors::{Colors, Pairs, whole};
use super::lanes::{Floats, LANES, Plane, mix, splat};
use super::rays::Hit;
use super::strip::Kernel;
use crate::billow::*;
use crate::{Batch, Rgb, Stamp};

const DENSITY: usize = 0;
const HEAT: usize = 1;
const RELIEF: usize = 2;
/// The first of three, in a layer of sprites.
const COLOR: usize = 3;

/// A layer with 3 channels, or with 6 for sprites.
#[derive(Clone, Copy)]
pub(super) struct Billows<const N: usize> {
    atlas: &'static Atlas,
    /// From view space to the axes that a stamp is turned from.
    axes: Mat2,
    light: Vec2,
    tint: [Rgb; 2],
    fire: [Rgb; 5],
    extinction: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Brush {
    /// From a spot on the ball to texels from the middle of its cell.
    to_texels: Mat2,
    /// The cell's first texel.
    corner: u32,
    /// How much of the grain shows.
    grain: f32,
    erosion: f32,
    strength: f32,
    heat: f32,
    /// What the slope in x and y and the bulge each add to the relief.
    facing: Vec3,
    /// What the spot adds to it.
    dome: Vec2,
    color: Rgb,
}

impl<const N: usize> Billows<N> {
    pub fn new(batch: &Batch) -> Self {
        let (style, axes) = (&batch.style.billow, batch.view.plane_axes().transpose());
        let (tint, extinction) = (batch.tint(), batch.opacity());
        Self { atlas: Atlas::get(), axes, light: style.light, tint, fire: style.fire, extinction }
    }

    /// The four channels of the atlas from 0 to 1, filtered as a GPU would.
    #[inline(always)]
    fn sample<S: Simd>(&self, brush: &Brush, x: Floats<S>, y: Floats<S>) -> [Floats<S>; 4] {
        let (simd, turn) = (x.simd, brush.to_texels);
        let u = fixed_point(x * turn.x_axis.x + y * turn.y_axis.x);
        let v = fixed_point(x * turn.x_axis.y + y * turn.y_axis.y);
        let indices = ((v >> 8) * (CELL * CELLS_ACROSS) as u32 + (u >> 8) + brush.corner).to_array();
        let (mut above, mut below) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            [above[lane], below[lane]] = self.atlas.square(indices[lane]);
        }
        let (above, below) = (across(simd, &above, u & 0xff), across(simd, &below, u & 0xff));
        above.mix(below, v & 0xff, 256).to_floats()
    }
}

/// A place in a cell, in 256ths of a texel.
#[inline(always)]
fn fixed_point<S: Simd>(from_middle: Floats<S>) -> u32x8<S> {
    const LAST: f32 = (CELL - 1) as f32;
    whole((from_middle + LAST / 2.0).max(0.0).min(LAST) * 256.0)
}

/// Mixes each of eight texels with the one to its right.
#[inline(always)]
fn across<S: Simd>(simd: S, pairs: &[u64; LANES], share: u32x8<S>) -> Pairs<S> {
    let first: u32x8<S> = u64x4::from_slice(simd, &pairs[..4]).bitcast();
    let (left, right) = first.deinterleave(u64x4::from_slice(simd, &pairs[4..]).bitcast::<u32x8<S>>());
    Pairs::unpack(left).mix(Pairs::unpack(right), share, 256).rounded()
}

impl<const N: usize> Kernel<N> for Billows<N> {
    type Brush = Brush;

    fn brush(&self, stamp: &Stamp, radius: f32) -> Brush {
        let turn = Mat2::from_angle(stamp.turn * TAU) * self.axes;
        let (variant, age) = (stamp.variant as usize, stamp.age.clamp(0.0, 1.0));
        let prominence = LEAST_PROMINENCE + (1.0 - LEAST_PROMINENCE) * stamp.variant / f32::from(BILLOW_VARIANTS - 1);
        let grain = ((radius - PLAIN_RADIUS) / (GRAINY_RADIUS - PLAIN_RADIUS)).clamp(0.0, 1.0);
        let weight = stamp.strength * prominence * prominence;
        Brush {
            to_texels: turn * (CELL / 2) as f32,
            corner: ((variant / CELLS_ACROSS * CELL * CELLS_ACROSS + variant % CELLS_ACROSS) * CELL) as u32,
            grain,
            erosion: EROSION * age * age,
            strength: stamp.strength,
            heat: stamp.heat.max(0.0) * (stamp.strength / FULL_HEAT_STRENGTH).min(1.0),
            facing: (turn * self.light * 2.0).extend(OCCLUSION) * (weight * grain * (1.0 - SOFTENING * age)),
            dome: self.light * (weight * DOME),
            color: stamp.color,
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&self, brush: &Brush, Hit { x, y, q, share }: Hit<S>, tile: &mut [Plane; N], row: usize) {
        if q.simd_gt(0.0).all_false() {
            return;
        }
        let [texel, slope_x, slope_y, bulge] = self.sample(brush, x, y);
        let plain = q * q * Profile::BILLOW.peak;
        let thickness = (plain + (texel - plain) * brush.grain - brush.erosion).max(0.0);
        let (shown, bulge) = (thickness * share, bulge - 0.5);
        let facing = (slope_x - 0.5) * brush.facing.x + (slope_y - 0.5) * brush.facing.y + bulge * brush.facing.z;
        let density = shown * brush.strength;
        tile[DENSITY].add(row, density);
        tile[HEAT].add(row, shown * thickness * brush.heat * (1.0 - bulge * (HOLLOW_HEAT * brush.grain)));
        tile[RELIEF].add(row, shown * (facing + x * brush.dome.x + y * brush.dome.y));
        for (plane, &color) in tile[COLOR..].iter_mut().zip(&brush.color) {
            plane.add(row, density * color);
        }
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, tile: &[Plane; N], row: usize, x: Floats<S>, _: f32) -> Colors<S> {
        let simd = x.simd;
        let (density, relief) = (tile[DENSITY].get(simd, row), tile[RELIEF].get(simd, row) * CONTRAST);
        // The relief of many stamps grows as the root of their number, and so does what it is measured against.
        let light = LEVEL_LIGHT + 0.5 * relief / (relief * relief + density + 0.05).sqrt();
        let mut color = [light; 3];
        for (channel, color) in color.iter_mut().enumerate() {
            *color = mix(splat(simd, self.tint[0][channel]), splat(simd, self.tint[1][channel]), light);
        }
        for (color, plane) in color.iter_mut().zip(&tile[COLOR..]) {
            *color *= plane.get(simd, row) * (1.0 / density.max(1e-6));
        }
        let heat = tile[HEAT].get(simd, row);
        if heat.simd_gt(0.0).any_true() {
            let glow = (saturation(heat * (0.5 + light)) * (0.8 + 0.4 * light)).min(1.0);
            for (channel, color) in color.iter_mut().enumerate() {
                let mut fire = splat(simd, self.fire[0][channel]);
                for (step, stops) in self.fire.windows(2).enumerate() {
                    fire += (glow * 4.0 - step as f32).max(0.0).min(1.0) * (stops[1][channel] - stops[0][channel]);
                }
                *color = fire + (1.0 - fire) * *color * (1.0 - glow * OUTSHINE).max(0.0);
            }
        }
        Colors::clamped(color, saturation(density * self.extinction))
    }
}

/// `1 - exp(-x)` for `x` from 0 up, to within 0.0003.
#[inline(always)]
fn saturation<S: Simd>(x: Floats<S>) -> Floats<S> {
    let root = 1.0 + x * (0.25 + x * (0.03125 + x * 0.0031));
    1.0 - 1.0 / ((root * root) * (root * root))
}
