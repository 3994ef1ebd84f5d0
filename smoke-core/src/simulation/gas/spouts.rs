//! The puffs that a bullet drags out of a held gas where it leaves. They take no gas with them.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Gas;
use super::puffs::Puffs;
use super::thickness::Thickness;
use crate::optics::{BILLOW_VARIANTS, Ball, BallColumns, Hole, Layer};
use crate::simulation::geometry::{Aabb, Berth, Hull, HullColumns};
use crate::simulation::lanes::{Floats, dot, load, load_vectors, mask, splat_vector};
use crate::simulation::particles::random::{Rng, join};
use crate::simulation::particles::{CutBalls, Trim};
use crate::simulation::settings::ramp::ease;
use crate::simulation::simd::dispatch;
use crate::{Environment, Look};

/// How long a puff lasts, unless its hole closes sooner.
const SECONDS: f32 = 1.0;
/// In metres, for each puff: how far past the last ball it is dragged, and its radius.
const PUFFS: [(f32, f32); 3] = [(1.7, 1.5), (2.6, 1.2), (3.4, 0.95)];
/// In metres: how far from the hole a puff strays, and a ball may be to count as hit.
const STRAY: f32 = 0.25;
const NEAR: f32 = 1.0;
/// In metres: no puff reaches further from a ball's centre.
pub(super) const FARTHEST: f32 = NEAR + 3.4 + 2.0 * STRAY + 0.95;
/// The cubic metres of gas that a puff looks like, for each square metre of its radius.
const VOLUME: f32 = 1.3;
/// In metres: a puff is cut by the hull of the nearest of some points this far apart along its hole, which are kept.
const BERTHS_APART: f32 = 0.5;

impl Gas {
    /// The holes near it that are young enough to have puffs.
    pub(super) fn spouting<'a>(&self, trim: &Trim<'a>, environment: &Environment) -> impl Iterator<Item = &'a Hole> {
        let spouts = !self.recipe.loose && self.look(environment) == Look::Billow;
        let near = self.cloud.bounds.grown(NEAR * environment.metre());
        let young = if spouts { trim.holes } else { &[] }.iter().filter(|hole| hole.age > 0.0 && hole.age < SECONDS);
        young.filter(move |hole| Aabb::between(hole.from, hole.to).overlaps(&near))
    }

    pub(super) fn spout(
        &self,
        puffs: &Puffs,
        (trim, environment): (&Trim, &Environment),
        thickness: &mut Thickness,
        out: &mut CutBalls,
    ) {
        let (metre, unfaded) = (environment.metre(), self.unfaded_rim());
        let (mut balls, mut hulls) = (BallColumns::default(), HullColumns::default());
        for hole in self.spouting(trim, environment) {
            let (length, way) = (hole.from.distance(hole.to), (hole.to - hole.from).normalize_or_zero());
            let crossing = dispatch!(trim.simd, simd => crossing(simd, puffs, self.phase(), hole.from, way, metre));
            let Some((leaves, firmness)) = crossing else { continue };
            let life = hole.age / SECONDS.min(hole.seconds);
            let (flown, left) = (1.0 - (1.0 - life).powi(3), 1.0 - life);
            let key = way.to_array().iter().fold(self.key, |key, part| join(key, (part * 512.0) as i64 as u64));
            for (number, (beyond, whole)) in (0..).zip(PUFFS) {
                let mut rng = Rng::new(key, number);
                let along = leaves + beyond * (0.3 + 0.7 * flown) * metre;
                // One that would be past the end of the hole has met a wall, or is behind the gun.
                let room = ease(along.min(length - along) / metre);
                let aside = rng.in_box(environment.space) * (STRAY * flown * metre);
                let radius = whole * (0.5 + 0.5 * flown);
                let volume = VOLUME * radius * radius * ease(12.0 * life) * left * room * firmness * unfaded;
                if volume <= 0.0 {
                    continue;
                }
                let (center, radius) = (hole.from + way * along + aside, radius * metre);
                let anchor = hole.from + way * libm::roundf(along / (BERTHS_APART * metre)) * (BERTHS_APART * metre);
                let berth =
                    Berth { anchor, reach: (whole + 0.5 * BERTHS_APART + 1.75 * STRAY) * metre, ..Berth::default() };
                let open = Some(Hull::open(center, radius));
                let Some(hull) = out.cutter().map_or(open, |cutter| cutter.near_berth(&berth, center, radius)) else {
                    continue;
                };
                let order = rng.bits();
                let [red, green, blue, _] = self.recipe.color.to_array();
                let ball = Ball {
                    color: [red, green, blue],
                    variant: (order >> 8) as u8 % BILLOW_VARIANTS,
                    turn: rng.unit() + rng.between(-0.4, 0.4) * flown,
                    age: 0.3 + 0.6 * life,
                    order,
                    ..Ball::new(Layer::Sprite, center, radius, volume)
                };
                let lane = balls.lanes.count_ones() as usize;
                balls.set(lane, &ball);
                hulls.set(lane, &hull);
                balls.lanes |= 1 << lane;
                if balls.lanes == u16::MAX {
                    thickness.add(&mut balls, &hulls, out);
                }
            }
        }
        thickness.add(&mut balls, &hulls, out);
    }
}

/// How far along a line its last ball is, and from 0 to 1 how firmly it hits any.
#[inline(always)]
fn crossing<S: Simd>(simd: S, puffs: &Puffs, phase: f32, from: Vec3, way: Vec3, metre: f32) -> Option<(f32, f32)> {
    let (mut last, mut firmest) = (Floats::splat(simd, f32::MIN), Floats::splat(simd, 0.0));
    for group in &puffs.groups {
        let [x, y, z] = load_vectors(simd, &group.hulls.center);
        let steps = load_vectors(simd, &group.step);
        let offset = [x - steps[0] - from.x, y - steps[1] - from.y, z - steps[2] - from.z];
        let along = dot(offset, splat_vector(simd, way));
        let nearness = 1.0 - (dot(offset, offset) - along * along) * (1.0 / (NEAR * NEAR * metre * metre));
        let shown = load(simd, &group.shown[0]) * (1.0 - phase) + load(simd, &group.shown[1]) * phase;
        let firmness = nearness.min(1.0) * shown.min(1.0);
        let is_hit = firmness.simd_gt(0.0) & mask(simd, group.lanes);
        // A ball that is only grazed counts as deeper in the gas, so that the end moves smoothly as it grows.
        let doubt = (1.0 - firmness) * (1.0 - firmness) * (2.0 * metre);
        last = is_hit.select(last.max(along - doubt), last);
        firmest = is_hit.select(firmest.max(firmness), firmest);
    }
    let firmness = firmest.reduce_max();
    (firmness > 0.0).then(|| (last.reduce_max(), ease(2.0 * firmness)))
}
