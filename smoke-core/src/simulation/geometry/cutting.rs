//! Keeps the edge of a ball out of the walls, as sweeping keeps its centre.
//!
//! A ball that shrank to fit would leave a gap along the wall. So it is cut instead, by the plane through the nearest
//! point of any wall, and again for whatever is not behind that plane. Solids are convex, so each plane rules out the
//! whole of one, and with it all the others of a flat wall.

use glam::Vec3;

use super::nearby::{Nearby, Set};
use super::{Aabb, Geometry, Nearest, Query, Search, Solid, Triangle};
use crate::optics::{Ball, Cut, Cuts};
use crate::simulation::particles::random::Rng;

/// The share of a ball's radius over which it thins towards a cut that stands in open air.
const FEATHER: f32 = 0.45;
/// In shares of the room that it lacks: how far a cramped ball backs away, goes aside, and moves in all.
const BACKING: f32 = 0.12;
const ASIDE: f32 = 0.5;
pub(crate) const FARTHEST_FIT: f32 = 0.4;
/// In metres: how far short of a curved surface it is cut.
const SLACK: f32 = 0.08;
/// The cosine of the greatest angle between two faces of one curved surface.
const CURVE: f32 = 0.7;

impl Geometry<'_> {
    /// The cuts of a ball, and its radius, which is less if they did not suffice. None if it is inside a wall.
    #[inline]
    pub fn cut(&self, center: Vec3, radius: f32) -> Option<(Cuts, f32)> {
        match self.near_ball(center, radius) {
            Some((_, 0)) => Some((Cuts::default(), radius)),
            near => self.cut_among(center, radius, 0.0, near).map(|it| (it.cuts, it.radius)),
        }
    }

    /// Cuts a ball that is to fill its space. Rather than shrink or thin out in a pipe or over rough ground, it backs
    /// away from the walls and is cut a little short of curved ones, where each plane does for many.
    #[inline]
    pub fn fit(&self, ball: &mut Ball) -> Option<Cuts> {
        let mut best = match self.near_ball(ball.center, ball.radius) {
            Some((_, 0)) => return Some(Cuts::default()),
            near => self.cut_among(ball.center, ball.radius, 0.0, near)?,
        };
        if best.room < ball.radius {
            let away = -best.cuts.as_slice().iter().map(|cut| cut.plane).sum::<Vec3>().normalize_or_zero();
            // Each goes aside by its own way, or the gaps between them would line up along a pipe.
            let aside = Rng::new(ball.order, 0).in_box(self.space).reject_from_normalized(away);
            let way = (away * BACKING + aside * ASIDE).clamp_length_max(FARTHEST_FIT) * (ball.radius - best.room);
            let center = ball.center + way * self.free_share(ball.center, 2.0 * way);
            let rough = self.cut_among(center, ball.radius, SLACK * self.metre, self.near_ball(center, ball.radius));
            if let Some(roomier) = rough.filter(|rough| rough.radius > best.room) {
                (ball.center, best) = (center, roomier);
            }
        }
        ball.radius = best.radius;
        Some(best.cuts)
    }

    #[inline(always)]
    fn near_ball(&self, center: Vec3, radius: f32) -> Option<(&Nearby<'_>, Set)> {
        let (nearby, reach) = (self.nearby?, radius + 0.5 * self.skin_at(center));
        Some((nearby, nearby.overlapping(&Aabb::around(center, Vec3::splat(reach)))? & nearby.walls))
    }

    fn cut_among(&self, center: Vec3, radius: f32, slack: f32, mut near: Option<(&Nearby, Set)>) -> Option<Fitted> {
        let margin = 0.25 * self.skin_at(center);
        let mut search =
            Uncut { center, radius, margin, planes: [(Vec3::ZERO, 0.0); _], count: 0, nearest: None, triangle: None };
        let (mut cuts, mut room) = (Cuts::default(), radius);
        loop {
            match &mut near {
                Some((nearby, left)) => search.narrow(nearby, left),
                None => self.search(&mut search),
            }
            let Some(nearest @ Nearest { distance, .. }) = search.nearest.take() else {
                return Some(Fitted { cuts, radius, room });
            };
            if distance <= 0.25 * margin {
                return None;
            }
            let face = search.face_of_a_hollow(nearest);
            room = if face.is_some() { room.min(distance) } else { room };
            let Nearest { distance: gap, direction, squareness } = face.filter(|_| slack > 0.0).unwrap_or(nearest);
            // A flat wall or floor needs only one cut, and shows no gap.
            let is_curved = search.planes[..search.count].iter().any(|&(normal, _)| normal.dot(direction) > CURVE);
            let kept = gap - (margin + if is_curved && search.triangle.is_some() { slack } else { 0.0 }).min(0.5 * gap);
            let feather = FEATHER * radius * (5.0 * (1.0 - squareness)).clamp(0.0, 1.0);
            if !cuts.push(Cut::new(direction, kept, feather)) {
                let radius = distance - margin.min(0.5 * distance);
                return Some(Fitted { cuts, radius, room: room.min(radius) });
            }
            search.planes[search.count] = (direction, kept);
            search.count += 1;
        }
    }
}

struct Fitted {
    cuts: Cuts,
    radius: f32,
    /// How far the ball reaches before it shrinks, or thins towards a cut in a hollow.
    room: f32,
}

/// Finds the nearest solid in a ball that is not wholly behind one of its cuts.
struct Uncut {
    center: Vec3,
    radius: f32,
    margin: f32,
    planes: [(Vec3, f32); Cuts::MOST],
    count: usize,
    nearest: Option<Nearest>,
    /// The nearest solid, if it is one.
    triangle: Option<Triangle>,
}

impl Uncut {
    /// The way to the nearest triangle's own plane, if its nearest point is an edge at which it carries on a hollow wall.
    #[inline]
    fn face_of_a_hollow(&self, nearest: Nearest) -> Option<Nearest> {
        let triangle = self.triangle.as_ref().filter(|_| (0.5..0.97).contains(&nearest.squareness))?;
        let (height, point) = (-triangle.height_of(self.center), nearest.direction * nearest.distance);
        let is_hollow = self.planes[..self.count].iter().any(|&(normal, distance)| point.dot(normal) >= distance);
        is_hollow.then(|| Nearest {
            distance: height.abs(),
            direction: triangle.normal * height.signum(),
            squareness: 1.0,
        })
    }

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
        let triangle = if let Solid::Triangle(triangle) = solid { Some(*triangle) } else { None };
        let key = |it: &Nearest, triangle: Option<Triangle>| {
            (it.distance, -it.squareness, it.direction.to_array(), triangle.map(|it| it.normal.to_array()))
        };
        let is_nearer = |nearest: Nearest| key(&found, triangle) < key(&nearest, self.triangle);
        if found.distance < self.radius && self.nearest.is_none_or(is_nearer) {
            (self.nearest, self.triangle) = (Some(found), triangle);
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
