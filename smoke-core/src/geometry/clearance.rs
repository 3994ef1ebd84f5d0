//! Does a wall lie between two points?
//!
//! Touching a wall is not crossing it, but a line along the seam of two walls, or between a wall and its floor, must not
//! slip through. So walls count with their surfaces, and a line that meets one is tried again a hair to each side.

use glam::Vec3;

use super::{Bounds, Geometry, Query, Search, Solid, pace};

impl Geometry<'_> {
    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.clearance(from, to) >= 1.0
    }

    /// The share of the way from one point to another that lies before the first wall.
    pub fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        let (hair, length) = (0.5 * self.skin_at(from.abs().max(to.abs())), from.distance(to));
        if !(self.has_walls && length > 2.0 * hair && length.is_finite()) {
            return 1.0;
        }
        // Its ends may rest on a wall.
        let trimmed = hair / length;
        let (start, travel, margin) = (from + (to - from) * trimmed, (to - from) * (1.0 - 2.0 * trimmed), 0.125 * hair);
        let Some((mut best, met)) = self.cast(start, travel, margin) else { return 1.0 };

        let hit = |start: Vec3| met.hit(start, travel, margin);
        // Downwards lies the way under a wall, through a floor with no thickness. Only a line on a ceiling may go there.
        let lies_on_it = best == 0.0 && met.hit(start + travel, Vec3::ZERO, margin).is_some();
        let sides = if self.space.is_2d() || !lies_on_it || hit(start + Vec3::Y * hair).is_none() { 4 } else { 8 };
        for side in 0..sides {
            let [x, z, y] = [1, 2, 4].map(|bit| if side & bit == 0 { hair } else { -hair });
            let start = start + if self.space.is_2d() { Vec3::new(x, z, 0.0) } else { Vec3::new(x, y, z) };
            if hit(start).is_none() {
                let Some((share, _)) = self.cast(start, travel, margin) else { return 1.0 };
                best = best.max(share);
            }
        }
        trimmed + best * (1.0 - 2.0 * trimmed)
    }

    /// The share of a move that keeps off every wall by half a skin, for a point that is a skin off them.
    #[inline]
    pub fn free_share(&self, from: Vec3, travel: Vec3) -> f32 {
        self.cast(from, travel, 0.5 * self.skin_at(from)).map_or(1.0, |(share, _)| share)
    }

    /// The first solid that a segment meets, when they are grown by `margin`, and the share at which it does.
    #[inline]
    pub(super) fn cast(&self, from: Vec3, travel: Vec3, margin: f32) -> Option<(f32, Solid)> {
        let mut cast = Cast { line: Line::new(from, travel, 2.0 * margin), margin, first: None };
        self.search(&mut cast);
        cast.first
    }
}

/// A segment, ready to be tested against many boxes.
pub(super) struct Line {
    pub from: Vec3,
    pub travel: Vec3,
    pace: Vec3,
    reach: f32,
}

impl Line {
    #[inline]
    pub fn new(from: Vec3, travel: Vec3, reach: f32) -> Self {
        Self { from, travel, pace: pace(travel), reach }
    }

    /// The share at which it comes within its reach of a box, unless that is after `limit`.
    #[inline]
    pub fn enters(&self, bounds: &Bounds, limit: f32) -> Option<f32> {
        let [enters, leaves] = bounds.grown(self.reach).span(self.from, self.pace);
        (enters <= leaves && enters <= limit && leaves >= 0.0).then_some(enters)
    }

    #[inline]
    pub fn region(&self) -> Bounds {
        Bounds::between(self.from, self.from + self.travel).grown(self.reach)
    }
}

struct Cast {
    line: Line,
    margin: f32,
    first: Option<(f32, Solid)>,
}

impl Search<Solid> for Cast {
    #[inline]
    fn rank(&self, bounds: &Bounds) -> Option<f32> {
        self.line.enters(bounds, self.first.map_or(1.0, |(share, _)| share))
    }

    #[inline]
    fn meet(&mut self, solid: &Solid) {
        let Some(share) = solid.hit(self.line.from, self.line.travel, self.margin) else { return };
        let key = |share: f32, solid: &Solid| (share, solid.bounds().low.to_array(), solid.bounds().high.to_array());
        if self.first.is_none_or(|(least, first)| key(share, solid) < key(least, &first)) {
            self.first = Some((share, *solid));
        }
    }
}

impl Query for Cast {
    #[inline]
    fn region(&self) -> Bounds {
        self.line.region()
    }
}
