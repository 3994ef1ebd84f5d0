//! The chords that a tile's rays cut through a ball, by the rules that sight uses. `glsl/ball.glsl` does the same.

use fearless_simd::prelude::*;
use smoke_core::optics::{Cuts, Profile};

use crate::constants::{SOFT_SMOKE, SOFT_WALL, SPOT_SPREAD};
use crate::cpu::holes::Stretch;
use crate::cpu::lanes::{Floats, VECTORS, Vectors, by_column, by_row, centers, mix, smooth, splat, unit};
use crate::cpu::rays::{BallHits, TileRays};
use crate::frame::StampCuts;
use crate::{Stamp, View};

/// What shortens a chord, besides the near plane and the scene.
pub(super) struct Limits<'a> {
    pub cuts: &'a StampCuts,
    pub stretches: &'a [Stretch],
    pub profile: &'a Profile,
}

pub(super) struct Chords<S: Simd> {
    pub hits: [BallHits<S>; VECTORS],
    /// The rays, at a depth of 1.
    ray_x: Floats<S>,
    ray_ys: [Floats<S>; VECTORS],
    /// How many radii each ray has gone past the chord's middle when it is at the centre's depth.
    pasts: [Floats<S>; VECTORS],
    /// The depths of the two ends, once they are [limited](Self::limit).
    ends: [[Floats<S>; 2]; VECTORS],
    /// The share of each one's smoke that holes have taken, if it meets any.
    pub cleared: Option<[Floats<S>; VECTORS]>,
}

impl<S: Simd> Chords<S> {
    /// The whole chords of the tile whose first pixel is `corner`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn through(simd: S, stamp: &Stamp, view: &View, rays: &TileRays, [left, top]: [usize; 2]) -> Self {
        let (lens, leans) = (view.focal.recip(), f32::from(view.is_perspective()));
        let (stretch, offset) = (view.spread(stamp.center.z) / stamp.radius, stamp.center.truncate() / stamp.radius);
        let ray_x = (by_column(centers(simd, left)) - view.principal.x) * lens.x;
        let rows = (centers(simd, top) - view.principal.y) * lens.y;
        let (x, lean_x) = (ray_x * stretch - offset.x, ray_x * leans);
        let (along, room) = (x * lean_x, 1.0 - x * x);
        let hits = [BallHits { x, y: x, q: x, share: splat(simd, 1.0) }; VECTORS];
        let mut chords =
            Self { hits, ray_x, ray_ys: [x; VECTORS], pasts: [x; VECTORS], ends: [[x; 2]; VECTORS], cleared: None };
        for (vector, hit) in chords.hits.iter_mut().enumerate() {
            let ray_y = by_row(rows, vector);
            let (y, lean_y) = (ray_y * stretch - offset.y, ray_y * leans);
            // A ray that leans passes nearer to the centre than it is at the centre's depth.
            let past = (along + y * lean_y) * rays.cosine.get(simd, vector);
            let back = past * rays.fold.get(simd, vector);
            (hit.x, hit.y, hit.q) = (x - lean_x * back, y - lean_y * back, (room - y * y + past * past).max(0.0));
            (chords.ray_ys[vector], chords.pasts[vector]) = (ray_y, past);
        }
        chords
    }

    /// Finds each one's ends and its share.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn limit(&mut self, &Stamp { center, radius, .. }: &Stamp, view: &View, rays: &TileRays, limits: &Limits) {
        let (simd, leans) = (self.ray_x.simd, f32::from(view.is_perspective()));
        let (stretch, offset) = (view.spread(center.z) / radius, center.truncate() / radius);
        let planes = &limits.cuts.planes[..limits.cuts.count];
        for (vector, hit) in self.hits.iter_mut().enumerate() {
            let (past, cosine, half) = (self.pasts[vector], rays.cosine.get(simd, vector), hit.q.max(1e-12).sqrt());
            // Places on the chord are in halves of it, from its middle.
            let (mut near, mut far, mut weight) = (splat(simd, -1.0), splat(simd, 1.0), splat(simd, 1.0));
            if !planes.is_empty() {
                let (ray_x, ray_y) = (self.ray_x, self.ray_ys[vector]);
                let (x, y) = (ray_x * stretch - offset.x, ray_y * stretch - offset.y);
                let mut lines = [[near; 2]; Cuts::MOST];
                for (plane, line) in planes.iter().zip(&mut lines) {
                    let pace = (ray_x * (plane.x * leans) + ray_y * (plane.y * leans) + plane.z) * cosine;
                    let (gap, approach) = (1.0 - x * plane.x - y * plane.y + past * pace, half * pace);
                    let meets = gap / approach;
                    far = approach.simd_gt(0.0).select(far.min(meets), far);
                    near = approach.simd_lt(0.0).select(near.max(meets), near);
                    *line = [gap, approach];
                }
                for (plane, &[gap, approach]) in planes.iter().zip(&lines) {
                    weight *= smooth((gap - approach * ((near + far) * 0.5)) * plane.w);
                }
            }
            let (middle, depth_per_half) = (center.z - past * cosine * radius, half * cosine * radius);
            let per_depth = 1.0 / depth_per_half;
            let near = near.max((view.near() - middle) * per_depth).min(1.0);
            let far = far.min((rays.depth.get(simd, vector) - middle) * per_depth).max(near);
            let (share, mut cleared) = (share_between(limits.profile, near, far), splat(simd, 0.0));
            for [enters, leaves, outwards] in limits.stretches {
                let (start, length) = (enters.get(simd, vector), leaves.get(simd, vector) - enters.get(simd, vector));
                let outwards = outwards.get(simd, vector) * unit((middle - start) / length.max(1e-12));
                let open = 1.0 - smooth((outwards - SOFT_WALL) * (1.0 / (1.0 - SOFT_WALL))) * SOFT_SMOKE;
                let enters = ((enters.get(simd, vector) - middle) * per_depth).max(near).min(far);
                let leaves = ((leaves.get(simd, vector) - middle) * per_depth).max(near).min(far);
                cleared += share_between(limits.profile, enters, leaves) * open;
            }
            if !limits.stretches.is_empty() {
                self.cleared.get_or_insert([cleared; VECTORS])[vector] = cleared;
            }
            hit.share = ((share - cleared) * weight).max(0.0);
            self.ends[vector] = [middle + near * depth_per_half, middle + far * depth_per_half];
        }
    }

    #[inline(always)]
    pub fn are_empty(&self) -> bool {
        let mut most = self.hits[0].q * self.hits[0].share;
        for hit in &self.hits[1..] {
            most = most.max(hit.q * hit.share);
        }
        most.simd_gt(0.0).all_false()
    }

    /// The ends of the part of each limited chord that takes light, in view space.
    #[inline(always)]
    pub fn samples(&self, vector: usize, view: &View) -> [Vectors<S>; 2] {
        let [near, far] = self.ends[vector];
        let mut points = [[near; 3]; 2];
        for (point, along) in points.iter_mut().zip([0.5 - SPOT_SPREAD, 0.5 + SPOT_SPREAD]) {
            let depth = mix(near, far, splat(near.simd, along));
            let spread = if view.is_perspective() { depth } else { splat(near.simd, 1.0) };
            *point = [self.ray_x * spread, self.ray_ys[vector] * spread, depth];
        }
        points
    }
}

/// By [`Profile::share_to`], for places from -1 to 1.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn share_between<S: Simd>(profile: &Profile, from: Floats<S>, to: Floats<S>) -> Floats<S> {
    let ([a, b, c, d], early, late) = (profile.share, from * from, to * to);
    to * (a + late * (b + late * (c + late * d))) - from * (a + early * (b + early * (c + early * d)))
}
