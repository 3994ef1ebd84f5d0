//! The layers of the billow look. `glsl/billow.glsl` and `glsl/light.glsl` do the same on a GPU.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use glam::{Mat2, Vec2, Vec3};
use smoke_core::Layer;

use super::{ColorChannels, Kernel, Tinge};
use crate::constants::*;
use crate::cpu::atlas::{BillowSampler, burn, relief_light};
use crate::cpu::colors::Colors;
use crate::cpu::lanes::{Channel, VECTORS, in_tones, mix, saturation, splat, unit};
use crate::cpu::rays::BallHits;
use crate::frame::StampLight;
use crate::{Batch, Rgb, Stamp};

const DENSITY: usize = 0;
const HEAT: usize = 1;
const RELIEF: usize = 2;
/// The first of the four that hold [`ColorChannels`].
const COLORS: usize = 3;
/// Sprites under the first density begin to lose their relief, and from the second on they add nothing but heat. Far
/// less than that is opaque. They come from the top in a lifelong order, so none is dropped at once.
const BURIED: [f32; 2] = [7.0, 10.0];

/// A layer with 3 channels, or with 7 if its stamps differ in colour.
#[derive(Clone, Copy)]
pub(super) struct Billows<const N: usize> {
    /// From view space to the axes that a stamp is turned from.
    axes: Mat2,
    light: Vec2,
    tint: [Rgb; 2],
    fire: [Rgb; 5],
    tones: u8,
    extinction: f32,
    thickness: f32,
    heat_gain: f32,
    /// The most density that counts.
    deepest: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Brush {
    texture: BillowSampler,
    strength: f32,
    heat: f32,
    /// What the slope in x and y and the bulge each add to the relief.
    facing: Vec3,
    /// What the spot adds to it.
    dome: Vec2,
}

impl<const N: usize> Billows<N> {
    pub fn new(batch: &Batch) -> Self {
        // A style may make smoke so thin that it takes more to hide what lies under it.
        let buries = batch.layer == Layer::Sprite && batch.layer_optics().opacity >= 1.0;
        Self {
            axes: batch.view.plane_axes().transpose(),
            light: batch.style.billow.light,
            tint: batch.tint(),
            fire: batch.style.billow.fire,
            tones: batch.style.billow.tones,
            extinction: batch.layer_optics().opacity,
            thickness: batch.thickness(),
            heat_gain: heat_gain(batch.layer),
            deepest: if buries { BURIED[1] } else { f32::MAX },
        }
    }
}

impl<const N: usize> Kernel for Billows<N>
where
    [Channel; N]: Pod,
{
    const FROM_THE_TOP: bool = N > COLORS;
    type Tile = [Channel; N];
    type Brush = Brush;

    fn brush(&self, stamp: &Stamp, light: Option<&StampLight>, radius: f32) -> Brush {
        let texture = BillowSampler::of(stamp, self.axes, radius, 1.0, 0.0);
        let light = light.map_or(self.light, |light| light.direction.truncate());
        let prominence = LEAST_PROMINENCE + (1.0 - LEAST_PROMINENCE) * stamp.variant / (VARIANTS - 1.0);
        let strength = stamp.strength * self.thickness;
        let weight = strength * prominence * prominence;
        let [relief, dome] = if self.tones > 0 { [CEL_RELIEF, CEL_DOME] } else { [1.0, DOME] };
        let (facing, dome) = (texture.facing(light) * (weight * relief), light * (weight * dome));
        Brush { texture, strength, heat: stamp.heat * self.heat_gain, facing, dome }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add<S: Simd>(
        &self,
        brush: &Brush,
        hits: &[BallHits<S>; VECTORS],
        tinge: &impl Tinge<S>,
        tile: &mut [Channel; N],
    ) {
        let (sums, colors) = tile.split_at_mut(COLORS);
        for (vector, (&BallHits { x, y, q, share }, texels)) in hits.iter().zip(brush.texture.fetch(hits)).enumerate() {
            let texels = brush.texture.unpack(texels, q);
            let ([slope_x, slope_y, bulge], shown) = (texels.shape, texels.thickness * share);
            let facing = slope_x * brush.facing.x + slope_y * brush.facing.y + bulge * brush.facing.z;
            let density = shown * brush.strength;
            let mut relief = shown * (facing + x * brush.dome.x + y * brush.dome.y);
            if N > COLORS {
                relief *= unit((self.deepest - sums[DENSITY].get(q.simd, vector)) * (1.0 / (BURIED[1] - BURIED[0])));
            }
            sums[DENSITY].add(vector, density);
            sums[RELIEF].add(vector, relief);
            if brush.heat > 0.0 {
                sums[HEAT].add(vector, shown * texels.thickness * brush.heat * brush.texture.hollowness(&texels));
            }
            if let Some(colors) = colors.first_chunk_mut() {
                ColorChannels::add(colors, vector, tinge.at(q.simd, vector), saturation(density * self.extinction));
            }
        }
    }

    #[inline(always)]
    fn is_saturated<S: Simd>(&self, simd: S, tile: &[Channel; N]) -> bool {
        N > COLORS && tile[DENSITY].is_at_least(simd, self.deepest)
    }

    #[inline(always)]
    fn shines_through(brush: &Brush) -> bool {
        brush.heat > 0.0
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shade<S: Simd>(&self, simd: S, tile: &[Channel; N], _: [usize; 2]) -> [Colors<S>; VECTORS] {
        let mut lit = [[splat(simd, 0.0); 2]; VECTORS];
        for (vector, lit) in lit.iter_mut().enumerate() {
            let density = tile[DENSITY].get(simd, vector).min(self.deepest);
            let light = relief_light(tile[RELIEF].get(simd, vector), density);
            let depth = density * self.extinction;
            *lit = [
                light,
                if self.tones > 0 { unit((depth - CEL_DEPTH) * CEL_EDGE + 0.5) } else { saturation(depth).max(0.0) },
            ];
        }
        let mut colors = [Colors::clear(simd); VECTORS];
        for (vector, (colors, &[light, alpha])) in colors.iter_mut().zip(&lit).enumerate() {
            let one = splat(simd, 1.0);
            let mut color = match tile[COLORS..].first_chunk() {
                Some(own) => ColorChannels::get(own, simd, vector),
                None => [one; 3],
            };
            for (channel, color) in color.iter_mut().enumerate() {
                let tint = mix(
                    splat(simd, self.tint[0][channel]),
                    splat(simd, self.tint[1][channel]),
                    in_tones(light, self.tones),
                );
                *color = unit(tint * *color) * alpha;
            }
            let heat = tile[HEAT].get(simd, vector);
            if heat.simd_gt(0.0).any_true() {
                burn(&mut color, (&self.fire, self.tones), [alpha, one * f32::from(self.tones == 0)], heat, light);
            }
            *colors = Colors::premultiplied(color, alpha);
        }
        colors
    }
}
