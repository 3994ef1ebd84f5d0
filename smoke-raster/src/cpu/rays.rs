//! The rays of a tile's pixels, and where they meet a ball.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::depth::SceneDepth;
use super::lanes::{Channel, Floats, SIDE, VECTORS, by_column, by_row, centers, splat};
use super::lobe_layer::LobeLayer;
use crate::View;
use crate::constants::FAR;

/// Sixteen rays and a ball.
#[derive(Clone, Copy)]
pub(super) struct BallHits<S: Simd> {
    /// Each ray's nearest point, in radii from the centre.
    pub x: Floats<S>,
    pub y: Floats<S>,
    /// 1 - r², or 0 for a miss.
    pub q: Floats<S>,
    /// The share of the smoke along the ray that the near plane, the scene, cuts and holes leave.
    pub share: Floats<S>,
}

/// Where the rays of two rows of pixels are in view space, at a depth of 1.
#[inline(always)]
pub(super) fn rays_at<S: Simd>(simd: S, view: &View, [left, top]: [usize; 2], vector: usize) -> [Floats<S>; 2] {
    [
        (by_column(centers(simd, left)) - view.principal.x) * view.focal.x.recip(),
        (by_row(centers(simd, top + 2 * vector), 0) - view.principal.y) * view.focal.y.recip(),
    ]
}

/// A premultiplied colour at a depth along some rays, as the view's fog leaves it.
#[inline(always)]
pub(super) fn fogged<S: Simd>(
    color: [Floats<S>; 3],
    alpha: Floats<S>,
    view: &View,
    [x, y]: [Floats<S>; 2],
    depth: Floats<S>,
) -> [Floats<S>; 3] {
    let Some(fog) = &view.fog else { return color };
    let aside = if view.is_perspective() { (x * x + y * y) * depth * depth } else { x * x + y * y };
    fog.over(color, alpha, (aside + depth * depth).sqrt())
}

/// The rays through the middles of sixteen tiles in a row, from the tile whose first pixel is given.
#[inline(always)]
pub(super) fn middle_rays<S: Simd>(simd: S, view: &View, [left, top]: [usize; 2]) -> (Floats<S>, f32) {
    let middles = Floats::load_array(simd, std::array::from_fn(|lane| (lane * SIDE + SIDE / 2) as f32));
    (
        (middles + (left as i32 as f32 - view.principal.x)) * view.focal.x.recip(),
        ((top + SIDE / 2) as i32 as f32 - view.principal.y) * view.focal.y.recip(),
    )
}

/// No ray of a tile is further than this from its middle one, at a depth of 1.
#[inline(always)]
pub(super) fn tile_slack(view: &View) -> f32 {
    (view.focal.recip() * 3.5).length()
}

/// What the rays of a tile have in common for all balls under a 3D camera. It is worked out when the first one comes.
#[derive(Clone, Debug, Default)]
pub(super) struct TileRays {
    pub depth: Channel,
    /// The cosine of a ray's angle to the z axis.
    pub cosine: Channel,
    /// `cosine / (1 + cosine)`.
    pub fold: Channel,
    /// The least and the greatest depth.
    range: Option<[f32; 2]>,
    /// The shade and the thickening of the gases' lobes, once they have been looked up.
    lobes: [Channel; 2],
    knows_lobes: bool,
}

impl TileRays {
    pub fn forget(&mut self) {
        (self.range, self.knows_lobes) = (None, false);
    }

    /// Looks the lobes up if need be, for a layer that is `divisor` times smaller than the frame.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn lobes<S: Simd>(&mut self, simd: S, layer: &LobeLayer, corner: [usize; 2], divisor: usize) -> &[Channel; 2] {
        if !std::mem::replace(&mut self.knows_lobes, true) {
            self.lobes = Default::default();
            for (vector, lobes) in layer.of_tile(simd, corner, divisor).into_iter().flatten().enumerate() {
                self.lobes[0].set(vector, lobes.shade);
                self.lobes[1].set(vector, lobes.thicker);
            }
        }
        &self.lobes
    }

    /// Works them out if need be, and gives the least and the greatest depth.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        scene: Option<&SceneDepth>,
        corner: [usize; 2],
    ) -> [f32; 2] {
        if let Some(range) = self.range {
            return range;
        }
        let (mut nearest, mut farthest) = (splat(simd, FAR), splat(simd, -FAR));
        for vector in 0..VECTORS {
            let [x, y] = rays_at(simd, view, corner, vector);
            let secant = ((x * x + y * y) * f32::from(view.is_perspective()) + 1.0).sqrt();
            self.cosine.set(vector, 1.0 / secant);
            self.fold.set(vector, 1.0 / (secant + 1.0));
            let depth = match scene {
                Some(scene) => scene.rows(simd, corner[0], corner[1] + 2 * vector),
                None => splat(simd, FAR),
            };
            self.depth.set(vector, depth);
            (nearest, farthest) = (nearest.min(depth), farthest.max(depth));
        }
        *self.range.insert([nearest.reduce_min(), farthest.reduce_max()])
    }
}

/// Of `count` tiles in a line, those that have a pixel's centre between two places.
#[inline(always)]
pub(super) fn between(low: f32, high: f32, count: usize) -> Range<usize> {
    let tile = |place: f32| ((place * (1.0 / SIDE as f32)) as i32).clamp(0, count as i32) as usize;
    let end = tile(high + (SIDE as f32 - 0.5));
    tile(low + 0.5).min(end)..end
}
