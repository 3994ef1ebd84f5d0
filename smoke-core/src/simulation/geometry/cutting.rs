//! Keeps the edge of a ball out of the walls, as sweeping keeps its centre.
//!
//! A ball that shrank to fit would leave a gap along the wall. So it is cut instead, by the plane through the nearest
//! point of any wall, and again for whatever is not behind that plane. Solids are convex, so each plane rules out the
//! whole of one, and with it all the others of a flat wall.

use glam::Vec3;

use super::nearby::{Nearby, Set};
use super::{Aabb, Berth, Geometry, Hull, Nearest, Plane, Query, Search, Solid, Triangle};
use crate::optics::Cuts;
use crate::simulation::particles::random::Rng;

/// In shares of the room that it lacks: how far a cramped ball backs away, goes aside, and moves in all.
const BACKING: f32 = 0.12;
const ASIDE: f32 = 0.5;
pub(crate) const FARTHEST_FIT: f32 = 0.4;
/// In metres: how far short of a curved surface it is cut.
const SLACK: f32 = 0.08;
/// The cosine of the greatest angle between two faces of one curved surface.
const CURVE: f32 = 0.7;
/// A cut overhangs if its wall has ended by this share of the way along it to the ball's rim.
const OVERHANG: f32 = 0.8;

impl Geometry<'_> {
    /// The hull of a ball, whose reach is less than its radius if the planes did not suffice. None if it is inside a wall.
    #[inline]
    pub fn cut(&self, center: Vec3, radius: f32) -> Option<Hull> {
        self.narrow(&Hull::open(center, radius))
    }

    /// A hull among other walls, once it is kept out of these too.
    #[inline]
    pub fn narrow(&self, hull: &Hull) -> Option<Hull> {
        match self.near_ball(hull.center, hull.reach) {
            Some((_, 0)) => Some(*hull),
            near => self.cut_among(hull, 0.0, near).map(|it| it.hull),
        }
    }

    /// A hull that is cut a little short of curved walls, if it cannot reach as far otherwise.
    pub(super) fn roomy_hull(&self, center: Vec3, reach: f32) -> Option<Hull> {
        let open = Hull::open(center, reach);
        let close = self.cut_among(&open, 0.0, None)?.hull;
        let rough = (close.reach < reach).then(|| self.cut_among(&open, SLACK * self.metre, None)).flatten();
        Some(rough.map(|it| it.hull).filter(|rough| rough.reach > close.reach).unwrap_or(close))
    }

    /// The hull for a ball that is to fill its space. Rather than shrink or thin out in a pipe or over rough ground, it
    /// backs away from the walls and is cut a little short of curved ones, where each plane does for many.
    pub(super) fn fit(&self, &Berth { anchor, travel, radius, reach, seed, .. }: &Berth) -> Option<Hull> {
        let center = anchor + travel * self.free_share(anchor, travel);
        let Fitted { hull, room } = self.cut_among(&Hull::open(center, reach), 0.0, None)?;
        if room >= radius {
            return Some(hull);
        }
        let near = hull.planes().iter().filter(|plane| plane.distance < radius);
        let away = -near.map(|plane| plane.normal / plane.distance).sum::<Vec3>().normalize_or_zero();
        // Each goes aside by its own way, or the gaps between them would line up along a pipe.
        let aside = Rng::new(seed.into(), 0).in_box(self.space).reject_from_normalized(away);
        let way = (away * BACKING + aside * ASIDE).clamp_length_max(FARTHEST_FIT) * (radius - room);
        let center = center + way * self.free_share(center, 2.0 * way);
        let rough = self.cut_among(&Hull::open(center, reach), SLACK * self.metre, None);
        Some(rough.map(|it| it.hull).filter(|rough| rough.reach > room).unwrap_or(hull))
    }

    /// Softens a berth's cuts that run on past their walls' corners, where they would show as seams in the open.
    pub(super) fn soften_overhangs(&self, hull: Hull, &Berth { radius, overhang_softness, .. }: &Berth) -> Hull {
        if overhang_softness == 0.0 {
            return hull;
        }
        let mut softened = Hull::open(hull.center, hull.reach);
        for &plane in hull.planes() {
            let foot = hull.center + plane.normal * (plane.distance + 4.0 * self.skin_at(hull.center));
            let half = (radius * radius - plane.distance * plane.distance).max(0.0).sqrt();
            let is_open =
                |axis: Vec3| self.clearance(hull.center, foot + axis.cross(plane.normal) * (OVERHANG * half)) == 1.0;
            let least = if is_open(Vec3::Z) || is_open(Vec3::NEG_Z) { overhang_softness } else { 0.0 };
            softened.push(Plane { softness: plane.softness.max(least), ..plane });
        }
        softened
    }

    /// How far short of a wall a ball is cut.
    #[inline]
    pub(super) fn margin_at(&self, point: Vec3) -> f32 {
        0.25 * self.skin_at(point)
    }

    #[inline(always)]
    fn near_ball(&self, center: Vec3, radius: f32) -> Option<(&Nearby<'_>, Set)> {
        let (nearby, reach) = (self.nearby?, radius + 0.5 * self.skin_at(center));
        Some((nearby, nearby.overlapping(&Aabb::around(center, Vec3::splat(reach)))? & nearby.walls))
    }

    /// Takes the planes of `given` and those of its own walls, the nearest first, until there is no room for more.
    fn cut_among(&self, given: &Hull, slack: f32, mut near: Option<(&Nearby, Set)>) -> Option<Fitted> {
        let (center, radius, margin) = (given.center, given.reach, self.margin_at(given.center));
        let mut search =
            Uncut { center, radius, margin, planes: [(Vec3::ZERO, 0.0); _], count: 0, nearest: None, triangle: None };
        let (mut hull, mut room, mut waiting) = (Hull::open(center, radius), radius, given.planes());
        loop {
            match &mut near {
                Some((nearby, left)) => search.narrow(nearby, left),
                None => self.search(&mut search),
            }
            let nearest = search.nearest.take();
            let first = waiting.iter().map(|plane| plane.distance).fold(f32::INFINITY, f32::min);
            let (plane, distance) = match nearest.filter(|nearest| nearest.distance < first) {
                Some(nearest) if nearest.distance <= 0.25 * margin => return None,
                Some(nearest) => {
                    let face = search.face_of_a_hollow(nearest);
                    room = if face.is_some() { room.min(nearest.distance) } else { room };
                    (search.plane(face.filter(|_| slack > 0.0).unwrap_or(nearest), slack), nearest.distance)
                }
                None => match waiting.split_off_first() {
                    Some(&plane) => (plane, first),
                    None => return Some(Fitted { hull, room }),
                },
            };
            if !hull.push(plane) {
                hull.reach = distance - margin.min(0.5 * distance);
                return Some(Fitted { hull, room: room.min(hull.reach) });
            }
            search.planes[search.count] = (plane.normal, plane.distance);
            search.count += 1;
        }
    }
}

struct Fitted {
    hull: Hull,
    /// How far a ball reaches before it shrinks, or thins towards a cut in a hollow.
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
    /// The plane that keeps the nearest solid out.
    fn plane(&self, Nearest { distance, direction, squareness }: Nearest, slack: f32) -> Plane {
        // A flat wall or floor needs only one cut, and shows no gap.
        let is_curved = self.planes[..self.count].iter().any(|&(normal, _)| normal.dot(direction) > CURVE);
        let short = self.margin + if is_curved && self.triangle.is_some() { slack } else { 0.0 };
        let softness = (5.0 * (1.0 - squareness)).clamp(0.0, 1.0);
        Plane { normal: direction, distance: distance - short.min(0.5 * distance), softness }
    }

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
