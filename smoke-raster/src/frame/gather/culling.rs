//! Which pools matter to a picture at all. The rest are not even worked out.

use std::cell::OnceCell;

use glam::Vec3;
use smoke_core::__private::Aabb;
use smoke_core::Space;
use smoke_core::optics::{Ball, Outline, Sink, Source};

use crate::View;
use crate::frame::frustum::Frustum;
use crate::light::{Lights, SHADE_REACH, SUN_REACH};

pub(super) struct Culling<'a> {
    smoke: &'a dyn Source,
    view: &'a View,
    frustum: Frustum,
    lights: &'a Lights,
    /// Around the pools that are in view. It takes a visit of its own, so it is found only when it is needed.
    seen: OnceCell<Aabb>,
}

impl<'a> Culling<'a> {
    pub fn new(smoke: &'a dyn Source, view: &'a View, lights: &'a Lights) -> Self {
        Self { smoke, view, frustum: Frustum::of(view), lights, seen: OnceCell::new() }
    }

    /// Under lights, smoke that is out of view may still glow, shade what is in view, or cast its shadow there.
    pub fn wants(&self, &Outline { bounds, count, may_glow, .. }: &Outline) -> bool {
        let is_shown = count > 0 && self.shows(bounds, Vec3::ZERO);
        if is_shown || count == 0 || self.lights.is_empty() {
            return is_shown;
        }
        let Some(around) = self.smoke.surroundings().filter(|_| !may_glow) else { return true };
        let sun = self.lights.main_sun(around.space.is_2d()).map(|sun| sun.direction);
        let (rays, seen) = (sun.unwrap_or(-around.space.up()) * (SUN_REACH * around.metre), self.seen());
        let shadow = || match around.space {
            Space::ThreeD => sun.map(|_| self.shadow_of(bounds, rays)),
            _ => self.lights.drop_shadow.map(|drop| drop.extend(0.0)),
        };
        seen.overlaps(&bounds.grown(SHADE_REACH * around.metre))
            || !around.space.is_2d() && passes_through(bounds, rays, seen)
            || self.lights.shadows && shadow().is_some_and(|way| self.shows(bounds, way))
    }

    /// Whether any of a box may be in the picture, somewhere along a way.
    fn shows(&self, Aabb { low, high }: Aabb, way: Vec3) -> bool {
        let corners =
            (0..8).map(|bits| Vec3::select(glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits > 3), high, low));
        let way = self.view.turn(way);
        let outside = |corner: Vec3| self.frustum.outcode(corner) & self.frustum.outcode(corner + way);
        corners.fold(u32::MAX, |all, corner| all & outside(self.view.to_view(corner))) == 0
    }

    /// How far the sun's rays go on from the top of a box, before the last of them meets a wall.
    fn shadow_of(&self, bounds: Aabb, rays: Vec3) -> Vec3 {
        let (top, half) = (bounds.center().with_y(bounds.high.y), bounds.half());
        let ways = [[0.0, 0.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        let starts = ways.map(|[x, z]| top + half * Vec3::new(x, 0.0, z));
        let is_bounded = self.smoke.surroundings().is_some_and(|it| it.has_walls) && self.shows(bounds, rays);
        let clear = |start: Vec3| if is_bounded { self.smoke.clearance(start, start + rays) } else { 1.0 };
        rays * starts.into_iter().map(clear).fold(0.0, f32::max)
    }

    fn seen(&self) -> Aabb {
        *self.seen.get_or_init(|| {
            let mut survey = Survey { culling: self, seen: Aabb::EMPTY };
            self.smoke.visit(&mut survey);
            survey.seen
        })
    }
}

/// Whether a box meets another, somewhere along a way.
fn passes_through(moved: Aabb, way: Vec3, other: Aabb) -> bool {
    let grown = Aabb { low: other.low - moved.half(), high: other.high + moved.half() };
    let [enters, leaves] = grown.span(moved.center(), way.recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20)));
    other != Aabb::EMPTY && enters <= leaves && leaves >= 0.0 && enters <= 1.0
}

/// Wants no pool, and takes note of those that are in view.
struct Survey<'a> {
    culling: &'a Culling<'a>,
    seen: Aabb,
}

impl Sink for Survey<'_> {
    fn wants(&mut self, pool: &Outline) -> bool {
        if pool.count > 0 && self.culling.shows(pool.bounds, Vec3::ZERO) {
            self.seen = self.seen.union(pool.bounds);
        }
        false
    }

    /// Balls that come unasked may be anywhere.
    fn take(&mut self, _: &[Ball]) {
        self.seen = Aabb::ALL;
    }
}
