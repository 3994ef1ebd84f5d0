//! The colours that the stamps of a flat layer bring: their own, times their light.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::classic::unit_color;
use crate::Stamp;
use crate::cpu::lanes::{Channel, Floats, VECTORS, Vectors, splat, splat3};
use crate::cpu::rays::BallHits;
use crate::cpu::spots::add_spots;
use crate::frame::{Spot, StampLight};

/// A stamp's colour over a tile.
pub(super) trait Tinge<S: Simd> {
    fn at(&self, simd: S, vector: usize) -> Vectors<S>;
}

impl<S: Simd> Tinge<S> for Vec3 {
    #[inline(always)]
    fn at(&self, simd: S, _: usize) -> Vectors<S> {
        splat3(simd, *self)
    }
}

impl<S: Simd> Tinge<S> for [Vectors<S>; VECTORS] {
    #[inline(always)]
    fn at(&self, _: S, vector: usize) -> Vectors<S> {
        self[vector]
    }
}

/// A stamp's colour under all light but the spots'.
#[inline(always)]
pub(super) fn lit_color(stamp: &Stamp, light: Option<&StampLight>) -> Vec3 {
    let own = unit_color(stamp.color);
    light.map_or(own, |light| own * Vec3::from(light.ambient.to_array().map(f32::sqrt)))
}

/// Its colour at each pixel of a tile, with the spots' light too.
#[inline(always)]
pub(super) fn spot_lit_colors<S: Simd>(
    stamp: &Stamp,
    light: Option<&StampLight>,
    spots: &[Spot],
    hits: &[BallHits<S>; VECTORS],
) -> [Vectors<S>; VECTORS] {
    let (simd, Stamp { center, radius, .. }) = (hits[0].q.simd, *stamp);
    let mut colors = [splat3(simd, lit_color(stamp, light)); VECTORS];
    let Some(light) = light.filter(|light| light.has_spots()) else { return colors };
    let (own, zero) = (unit_color(stamp.color), splat(simd, 0.0));
    for (color, hit) in colors.iter_mut().zip(hits) {
        let mut sum = splat3(simd, light.ambient);
        add_spots(&mut sum, spots, light, &[[hit.x * radius + center.x, hit.y * radius + center.y, zero]], [zero; 3]);
        *color = [sum[0].sqrt() * own.x, sum[1].sqrt() * own.y, sum[2].sqrt() * own.z];
    }
    colors
}

/// Four channels in which colours are laid under each other, so that a spark on top of white smoke stays a spark.
pub(super) struct ColorChannels;

impl ColorChannels {
    #[inline(always)]
    pub fn add<S: Simd>(
        [red, green, blue, hidden]: &mut [Channel; 4],
        vector: usize,
        color: Vectors<S>,
        alpha: Floats<S>,
    ) {
        let shown = alpha * (1.0 - hidden.get(alpha.simd, vector));
        red.add(vector, shown * color[0]);
        green.add(vector, shown * color[1]);
        blue.add(vector, shown * color[2]);
        hidden.add(vector, shown);
    }

    /// Straight, not premultiplied.
    #[inline(always)]
    pub fn get<S: Simd>([red, green, blue, hidden]: &[Channel; 4], simd: S, vector: usize) -> Vectors<S> {
        let scale = 1.0 / hidden.get(simd, vector).max(1e-6);
        [red.get(simd, vector) * scale, green.get(simd, vector) * scale, blue.get(simd, vector) * scale]
    }
}
