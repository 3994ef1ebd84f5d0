//! Keeps the edge of a ball out of the walls, as sweeping keeps its centre.
//!
//! A ball that shrank to fit would leave a gap along the wall. So it is cut instead, by the plane through the nearest
//! point of any wall, and again for whatever is not behind that plane. Solids are convex, so each plane rules out the
//! whole of one, and with it all the others of a flat wall.

use glam::Vec3;

use super::{Bounds, Geometry, Nearest, Query, Search, Solid};
use crate::optics::{Cut, Cuts};

/// The share of a ball's radius over which it thins towards a cut that stands in open air.
const FEATHER: f32 = 0.45;

impl Geometry<'_> {
    /// The cuts of a ball, and its radius, which is less if they did not suffice. None if it is inside a wall.
    pub fn cut(&self, center: Vec3, radius: f32) -> Option<(Cuts, f32)> {
        let margin = 0.25 * self.skin_at(center);
        let mut search = Uncut { center, radius, margin, planes: [(Vec3::ZERO, 0.0); _], count: 0, nearest: None };
        let mut cuts = Cuts::default();
        loop {
            self.search(&mut search);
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

impl Search<Solid> for Uncut {
    #[inline]
    fn rank(&self, bounds: &Bounds) -> Option<f32> {
        let squared = bounds.distance_squared(self.center);
        let reach = self.nearest.map_or(self.radius, |nearest| nearest.distance) + 2.0 * self.margin;
        let Bounds { low, high } = bounds.shifted(-self.center);
        let is_behind = |&(normal, distance): &(Vec3, f32)| {
            Vec3::select(normal.cmplt(Vec3::ZERO), high, low).dot(normal) >= distance + 0.5 * self.margin
        };
        (squared < reach * reach && !self.planes[..self.count].iter().any(is_behind)).then_some(squared)
    }

    #[inline]
    fn meet(&mut self, solid: &Solid) {
        let is_behind =
            |&(normal, distance): &(Vec3, f32)| solid.least_along(normal, self.center, self.radius) >= distance;
        if self.planes[..self.count].iter().any(is_behind) {
            return;
        }
        let found = solid.nearest(self.center, self.margin);
        let key = |nearest: &Nearest| (nearest.distance, -nearest.squareness, nearest.direction.to_array());
        if found.distance < self.radius && self.nearest.is_none_or(|nearest| key(&found) < key(&nearest)) {
            self.nearest = Some(found);
        }
    }
}

impl Query for Uncut {
    #[inline]
    fn region(&self) -> Bounds {
        Bounds::around(self.center, Vec3::splat(self.radius + 2.0 * self.margin))
    }
}
