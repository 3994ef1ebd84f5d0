//! Moving walls push a gas's parcels, at every update and not only at ticks, so that none is ever seen behind one.

use std::ops::Range;

use glam::Vec3;

use super::Gas;
use super::parcel::PUSHED;
use super::schedule::Surroundings;
use crate::Obstacle;
use crate::simulation::geometry::{Aabb, Fate, Geometry, Rebound};

/// In metres: the longest cabin that takes its gas along.
const LONGEST_CABIN: f32 = 40.0;

/// How far a cabin moves in this update, and whether it takes the source along. One on an entity follows that instead.
#[derive(Clone, Copy)]
struct Ride {
    travel: Vec3,
    takes_the_source: bool,
}

impl Gas {
    /// Lets the walls cover a `span` of their paths. `marked` is memory.
    pub(super) fn push(&mut self, span: Range<f32>, around: &Surroundings, marked: &mut Vec<usize>) {
        let (environment, own) = (around.step.environment, self.own_wall());
        let moving = || around.moving_walls().filter(|wall| wall.entity() != own);
        moving().for_each(|wall| self.forget(wall.bounds(), environment));
        let (walls, lattice) = (self.walls(around.step.geometry.at(span.start)), self.cloud.lattice(environment));
        let ride = self.ride(moving, &walls, lattice.side);
        let carried = ride.map(|ride| ride.travel * (span.end - span.start));
        let cloud = &mut self.cloud;
        marked.clear();
        // A cabin's own walls are swept too, since it may turn.
        for bounds in moving().map(Obstacle::bounds).filter(|bounds| bounds.overlaps(&cloud.bounds)) {
            let is_near = |&place: &usize| bounds.distance_squared(cloud.parcels[place].position) == 0.0;
            marked.extend(cloud.slab(bounds, lattice).filter(is_near));
        }
        crate::simulation::sort::sort_compactly(marked, usize::lt);
        marked.dedup();
        let travel = carried.unwrap_or_default();
        for &place in &*marked {
            let (from, mut position) = (cloud.parcels[place].position, cloud.parcels[place].position);
            let particle = (&mut position, &mut Vec3::default());
            let fate = walls.sweep(particle, travel, (span.clone(), 0.0), Rebound::default(), |_, _| ());
            if fate == Fate::Died || !position.is_finite() {
                cloud.hand_over(place, &walls, lattice);
            } else if position != from + travel {
                cloud.parcels[place].position = position - travel;
                cloud.parcels[place].flags |= PUSHED;
                cloud.include(place, lattice);
            } else {
                continue;
            }
            (self.calm, cloud.is_still) = (0, false);
        }
        if !marked.is_empty() {
            cloud.parcels.retain(|parcel| !parcel.is_gone());
        }
        if let Some(travel) = carried {
            cloud.shift(travel, environment.up());
            cloud.is_carried = true;
            self.carried += travel.as_dvec3();
        }
        if ride.is_some_and(|ride| ride.takes_the_source) {
            self.position += travel;
        }
    }

    /// It is in a cabin if every parcel has one of its walls ahead and one behind. Until it has any, its source counts.
    fn ride<'a, I: Iterator<Item = &'a Obstacle>>(
        &self,
        moving: impl Fn() -> I,
        walls: &Geometry,
        metre: f32,
    ) -> Option<Ride> {
        let (first, bounds) = match self.cloud.parcels.first() {
            Some(parcel) => (parcel.position, self.cloud.bounds),
            None => (self.position, Aabb::between(self.position, self.position)),
        };
        let near = Aabb::around(first, Vec3::splat(LONGEST_CABIN * metre));
        let sliding = || moving().filter(|wall| wall.path().travel() != Vec3::ZERO && wall.bounds().overlaps(&near));
        let all = sliding().map(Obstacle::bounds).fold(Aabb::EMPTY, Aabb::union);
        if !all.contains(&bounds) {
            return None;
        }
        // Those of a cabin that turns do not move quite alike.
        let between = |point: Vec3, travel: Vec3| {
            let reach = travel.try_normalize()? * (LONGEST_CABIN * metre);
            let [ahead, behind] = [reach, -reach].map(|reach| {
                let entity = walls.raycast(point, point + reach)?.entity;
                let own = sliding().find(|wall| wall.entity() == entity)?.path().travel();
                (own.distance_squared(travel) <= 0.25 * travel.length_squared()).then_some(own)
            });
            Some(0.5 * (ahead? + behind?))
        };
        let travel = sliding().find_map(|wall| between(first, wall.path().travel()))?;
        let is_inside = |point: Vec3| between(point, travel).is_some();
        let has_all = self.cloud.parcels.iter().all(|parcel| is_inside(parcel.position));
        has_all.then(|| Ride { travel, takes_the_source: self.entity.is_none() && is_inside(self.position) })
    }
}
