//! The layers of the billow look. `glsl/billow.glsl` and `glsl/light.glsl` do the same on a GPU.

use std::f32::consts::TAU;

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use glam::{Mat2, Vec2, Vec3};
use smoke_core::optics::{BILLOW_VARIANTS, MIN_STRENGTH, Profile};

use super::colors::{Colors, Pairs, whole};
use super::lanes::{Floats, LANES, Plane, VECTORS, Words, mix, splat, unit};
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
    thickness: f32,
    heat_gain: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Brush {
    /// From a spot on the ball to texels from the middle of its cell.
    to_texels: Mat2,
    cell: &'static Cell,
    /// What multiplies the mean of all stamps, and what this one's grain.
    plain: f32,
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
        Self {
            atlas: Atlas::get(),
            axes,
            light: style.light,
            tint,
            fire: style.fire,
            extinction,
            thickness: batch.thickness(),
            heat_gain: batch.heat_gain(),
        }
    }

    /// Adds fire to premultiplied colours.
    #[inline(always)]
    fn burn<S: Simd>(&self, color: &mut [Floats<S>; 3], alpha: Floats<S>, heat: Floats<S>, light: Floats<S>) {
        let glow = (saturation(heat * (0.4 + light)) * (SHADED_GLOW + GLOW_RELIEF * light)).min(1.0);
        let shine = mix(glow * glow * THIN_SHINE, splat(glow.simd, 1.0), alpha);
        for (channel, color) in color.iter_mut().enumerate() {
            let mut fire = splat(glow.simd, self.fire[0][channel]);
            for (step, stops) in self.fire.windows(2).enumerate() {
                fire += unit(glow * 4.0 - step as f32) * (stops[1][channel] - stops[0][channel]);
            }
            *color = unit(fire * shine + (1.0 - fire) * *color * unit(1.0 - glow * OUTSHINE));
        }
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

impl<const N: usize> Kernel for Billows<N>
where
    [Plane; N]: Pod,
{
    type Tile = [Plane; N];
    type Brush = Brush;

    fn brush(&self, stamp: &Stamp, radius: f32) -> Brush {
        let turn = Mat2::from_angle(stamp.turn * TAU) * self.axes;
        let (cell, age) = (self.atlas.cell(stamp.variant as usize, radius), stamp.age.clamp(0.0, 1.0));
        let prominence = LEAST_PROMINENCE + (1.0 - LEAST_PROMINENCE) * stamp.variant / f32::from(BILLOW_VARIANTS - 1);
        let grain = ((radius - PLAIN_RADIUS) / (GRAINY_RADIUS - PLAIN_RADIUS)).clamp(0.0, 1.0);
        let strength = stamp.strength * self.thickness;
        let weight = strength * prominence * prominence;
        Brush {
            to_texels: turn * (cell.side / 2) as f32,
            cell,
            plain: Profile::BILLOW.peak * (1.0 - grain),
            grain,
            erosion: EROSION * age * age,
            strength,
            heat: stamp.heat * self.heat_gain * ((stamp.strength - MIN_STRENGTH) / HEAT_FADE).min(1.0),
            facing: (turn * self.light * 2.0).extend(OCCLUSION) * (weight * grain * (1.0 - SOFTENING * age)),
            dome: self.light * (weight * DOME),
            color: stamp.color,
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&self, brush: &Brush, hits: &[Hit<S>; VECTORS], tile: &mut [Plane; N]) {
        // Three short loops, not a long one, so that the processor has many texels on their way at once.
        let (simd, turn) = (hits[0].q.simd, brush.to_texels);
        let (side, last) = (brush.cell.side as u32, (brush.cell.side - 1) as f32);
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
            let [top_left, bottom_left, top_right, bottom_right] = squares(simd, brush.cell, indices);
            let top = top_left.mix(top_right, *across, 256).rounded();
            *texel = top.mix(bottom_left.mix(bottom_right, *across, 256).rounded(), *down, 256);
        }
        for (vector, (&Hit { x, y, q, share }, texel)) in hits.iter().zip(&texels).enumerate() {
            let [texel, slope_x, slope_y, bulge] = texel.to_floats();
            let thickness = (q * q * brush.plain + texel * brush.grain - brush.erosion).max(0.0);
            let (shown, bulge) = (thickness * share, bulge - 0.5);
            let facing = (slope_x - 0.5) * brush.facing.x + (slope_y - 0.5) * brush.facing.y + bulge * brush.facing.z;
            let density = shown * brush.strength;
            tile[DENSITY].add(vector, density);
            tile[RELIEF].add(vector, shown * (facing + x * brush.dome.x + y * brush.dome.y));
            if brush.heat > 0.0 {
                tile[HEAT].add(vector, shown * thickness * brush.heat * (1.0 - bulge * (HOLLOW_HEAT * brush.grain)));
            }
            for (plane, &color) in tile[COLOR..].iter_mut().zip(&brush.color) {
                plane.add(vector, density * color);
            }
        }
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, tile: &[Plane; N], _: [usize; 2]) -> [Colors<S>; VECTORS] {
        let mut lit = [[splat(simd, 0.0); 2]; VECTORS];
        for (vector, lit) in lit.iter_mut().enumerate() {
            let (density, relief) = (tile[DENSITY].get(simd, vector), tile[RELIEF].get(simd, vector) * CONTRAST);
            // The relief of many stamps grows as the root of their number, and so does what it is measured against.
            let light = LEVEL_LIGHT + 0.5 * relief / (relief * relief + density + 0.05).sqrt();
            *lit = [light, saturation(density * self.extinction).max(0.0)];
        }
        let mut colors = [Colors::clear(simd); VECTORS];
        for (vector, (colors, &[light, alpha])) in colors.iter_mut().zip(&lit).enumerate() {
            let mut color = [light; 3];
            for (channel, color) in color.iter_mut().enumerate() {
                *color = mix(splat(simd, self.tint[0][channel]), splat(simd, self.tint[1][channel]), light);
                if let Some(own) = tile.get(COLOR + channel) {
                    *color *= own.get(simd, vector) * (1.0 / tile[DENSITY].get(simd, vector).max(1e-6));
                }
                *color = unit(*color) * alpha;
            }
            let heat = tile[HEAT].get(simd, vector);
            if heat.simd_gt(0.0).any_true() {
                self.burn(&mut color, alpha, heat, light);
            }
            *colors = Colors::premultiplied(color, alpha);
        }
        colors
    }
}

/// `1 - exp(-x)` for `x` from 0 up, to within 0.0003.
#[inline(always)]
fn saturation<S: Simd>(x: Floats<S>) -> Floats<S> {
    let root = 1.0 + x * (0.25 + x * (0.03125 + x * 0.0031));
    1.0 - 1.0 / ((root * root) * (root * root))
}
