//! Keeps the edge of a ball out of the walls, as sweeping keeps its centre.
//!
//! A ball that shrank to fit would leave a gap along the wall. So it is cut instead, by the plane through the nearest
//! point of any wall, and again for whatever is not behind that plane. Solids are convex, so each plane rules out the
//! whole of one, and with it all the others of a flat wall.

use glam::Vec3;

use super::nearby::{Nearby, Set};
use super::{Aabb, Geometry, Nearest, Query, Search, Solid};
use crate::optics::{Ball, Cut, Cuts};

/// The share of a ball's radius over which it thins towards a cut that stands in open air.
const FEATHER: f32 = 0.45;
/// The share of the radius that it would lose, by which a cramped ball backs away.
const BACKING: f32 = 0.35;

impl Geometry<'_> {
    /// The cuts of a ball, and its radius, which is less if they did not suffice. None if it is inside a wall.
    #[inline]
    pub fn cut(&self, center: Vec3, radius: f32) -> Option<(Cuts, f32)> {
        let margin = 0.25 * self.skin_at(center);
        match self.near_ball(center, radius) {
            Some((_, 0)) => Some((Cuts::default(), radius)),
            near => self.cut_among(center, radius, margin, near),
        }
    }

    /// Cuts a ball that stands for a whole space. One that would have to shrink, as in a pipe, backs away from the walls.
    #[inline]
    pub fn fit(&self, ball: &mut Ball) -> Option<Cuts> {
        let (mut cuts, mut radius) = self.cut(ball.center, ball.radius)?;
        if radius < ball.radius {
            let away = -cuts.as_slice().iter().map(|cut| cut.plane).sum::<Vec3>().normalize_or_zero();
            let way = away * (BACKING * (ball.radius - radius));
            let center = ball.center + way * self.free_share(ball.center, 2.0 * way);
            if let Some(roomier) = self.cut(center, ball.radius).filter(|&(_, wider)| wider > radius) {
                (ball.center, (cuts, radius)) = (center, roomier);
            }
        }
        ball.radius = radius;
        Some(cuts)
    }

    #[inline(always)]
    fn near_ball(&self, center: Vec3, radius: f32) -> Option<(&Nearby<'_>, Set)> {
        let (nearby, reach) = (self.nearby?, radius + 0.5 * self.skin_at(center));
        Some((nearby, nearby.overlapping(&Aabb::around(center, Vec3::splat(reach)))? & nearby.walls))
    }

    fn cut_among(
        &self,
        center: Vec3,
        radius: f32,
        margin: f32,
        mut near: Option<(&Nearby, Set)>,
    ) -> Option<(Cuts, f32)> {
        let mut search = Uncut { center, radius, margin, planes: [(Vec3::ZERO, 0.0); _], count: 0, nearest: None };
        let mut cuts = Cuts::default();
        loop {
            match &mut near {
                Some((nearby, left)) => search.narrow(nearby, left),
                None => self.search(&mut search),
            }
            let Some(Nearest { distance, direction, squareness }) = search.nearest.take() else {
                return Some((cuts, radius));
            };
            if distance <= 0.25 * margin {
                return None;
            }
            let kept = distance - margin.min(0.5 * distance);
            let feather = FEATHER * radius * (5.0 * (1.0 - squareness)).clamp(0.0, 1.0);
            if !cuts.push(Cut::new(direction, kept, feather)) {
                return Some((cuts, kept));
            }
            search.planes[search.count] = (direction, kept);
            search.count += 1;
        }
    }
}

/// Finds the nearest solid in a ball that is not wholly behind one of its cuts.
struct Uncut {
    center: Vec3,
    radius: f32,
    margin: f32,
    planes: [(Vec3, f32); Cuts::MOST],
    count: usize,
    nearest: Option<Nearest>,
}

impl Uncut {
    /// One search among the solids that the earlier ones have `left`. It strikes out those that the last cut hides.
    #[inline]
    fn narrow(&mut self, nearby: &Nearby, left: &mut Set) {
        let (last, mut likeliest) = (self.planes[..self.count].last().copied(), (f32::INFINITY, 0));
        for (index, item) in nearby.items(*left) {
            let squared = item.bounds.distance_squared(self.center);
            if !self.reaches(squared) || last.is_some_and(|plane| self.hides(plane, &item.solid)) {
                *left ^= 1 << index;
            } else if squared < likeliest.0 {
                likeliest = (squared, 1 << index);
            }
        }
        // The nearest box goes first, since its solid rules out most of the others.
        for set in [likeliest.1, *left ^ likeliest.1] {
            for (_, item) in nearby.items(set) {
                if self.reaches(item.bounds.distance_squared(self.center)) {
                    self.weigh(&item.solid);
                }
            }
        }
    }

    /// Whether a solid at the square root of this distance could be the nearest.
    #[inline(always)]
    fn reaches(&self, squared: f32) -> bool {
        let reach = self.nearest.map_or(self.radius, |nearest| nearest.distance) + 2.0 * self.margin;
        squared < reach * reach
    }

    #[inline(always)]
    fn hides(&self, (normal, distance): (Vec3, f32), solid: &Solid) -> bool {
        solid.least_along(normal, self.center, self.radius) >= distance
    }

    #[inline(never)]
    fn weigh(&mut self, solid: &Solid) {
        let found = solid.nearest(self.center, self.margin);
        let key = |nearest: &Nearest| (nearest.distance, -nearest.squareness, nearest.direction.to_array());
        if found.distance < self.radius && self.nearest.is_none_or(|nearest| key(&found) < key(&nearest)) {
            self.nearest = Some(found);
        }
    }
}

impl Search<Solid> for Uncut {
    #[inline]
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        let squared = bounds.distance_squared(self.center);
        let Aabb { low, high } = bounds.shifted(-self.center);
        let is_behind = |&(normal, distance): &(Vec3, f32)| {
            Vec3::select(normal.cmplt(Vec3::ZERO), high, low).dot(normal) >= distance + 0.5 * self.margin
        };
        (self.reaches(squared) && !self.planes[..self.count].iter().any(is_behind)).then_some(squared)
    }

    #[inline]
    fn meet(&mut self, solid: &Solid) {
        if !self.planes[..self.count].iter().any(|&plane| self.hides(plane, solid)) {
            self.weigh(solid);
        }
    }
}

impl Query for Uncut {
    #[inline]
    fn region(&self) -> Aabb {
        Aabb::around(self.center, Vec3::splat(self.radius + 2.0 * self.margin))
    }
}
