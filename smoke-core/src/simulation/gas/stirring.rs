//! How parcels are seen to move: they swell and roll in, and bodies, blasts and vortices throw them about.
//!
//! A throw only displaces a parcel from where it belongs, on a spring that brings it back to the very bit. So a held
//! gas forgets it altogether.

use glam::Vec3;

use super::Gas;
use super::parcel::CATCHING_UP;
use super::schedule::Surroundings;
use crate::Environment;
use crate::simulation::air::{Blast, GRAINS, TICK_SECONDS};
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::particles::random::Rng;

/// The spring, which is overdamped: per second squared, and per second.
const STIFFNESS: f32 = 3.0;
const DAMPING: f32 = 5.0;
/// It also pulls by this many metres a second squared, until the second number of metres from home. So it gets there.
const HOMING: [f32; 2] = [1.0, 0.2];
/// Per second: the speed that takes a parcel a given distance, against that spring.
const THROW: f32 = 6.0;
/// In metres, and metres a second: a parcel that is nearer and slower is at rest.
const AT_REST: f32 = 0.015;
/// In metres a second.
const FASTEST: f32 = 60.0;
/// In metres: about how far the spring turns a parcel aside in a tick.
const LEEWAY: f32 = 0.1;
/// Per second: how fast a parcel takes on the speed of a vortex.
const VORTEX_GRIP: f32 = 9.0;
/// The least grains by which what shows catches up in a tick, so that it arrives.
const LEAST_SWELL: f32 = GRAINS as f32 / 64.0;

impl Gas {
    /// The parcels arrive where the last tick sent them. This comes before all else in a tick.
    pub(super) fn arrive(&mut self) {
        if self.cloud.is_still {
            return;
        }
        for parcel in &mut self.cloud.parcels {
            parcel.shown[0] = parcel.shown[1];
            parcel.lag *= 1.0 - CATCHING_UP;
            parcel.offset += parcel.speed * TICK_SECONDS;
        }
        self.cloud.parcels.retain(|parcel| !parcel.is_gone());
    }

    /// Sends the parcels on their way to the next tick. `share` is how far the bodies are along their paths.
    pub(super) fn set_off(&mut self, share: f32, around: &Surroundings) {
        let (environment, walls) = (around.step.environment, self.walls(around.step.geometry.at(share)));
        self.cloud.is_still &= !std::mem::take(&mut self.cloud.has_changed);
        self.feel_wakes(share, around, &walls);
        self.feel_vortices(share, around, &walls);
        if self.cloud.is_still {
            return;
        }
        let thrown = || self.cloud.parcels.iter().filter(|parcel| [parcel.offset, parcel.speed] != [Vec3::ZERO; 2]);
        let ways = thrown().flat_map(|it| [it.position, it.position + it.offset + it.speed * TICK_SECONDS]);
        let (region, count) = (Aabb::of(ways).grown(LEEWAY * environment.metre()), thrown().count());
        walls.focus(region, count, |walls| self.move_parcels(walls, environment));
    }

    fn move_parcels(&mut self, walls: &Geometry, environment: &Environment) {
        let (metre, mut is_still) = (environment.metre(), true);
        let pace = if self.recipe.loose { 0.4 } else { (2.2 * TICK_SECONDS / self.swelling()).min(1.0) };
        let is_small = |vector: Vec3| vector.length_squared() < AT_REST * AT_REST * metre * metre;
        for parcel in &mut self.cloud.parcels {
            let (shown, wanted) = (parcel.shown[0], parcel.due_to_show());
            let step = (f32::from(shown.abs_diff(wanted)) * pace).max(LEAST_SWELL) as u16;
            parcel.shown[1] = wanted.clamp(shown.saturating_sub(step), shown.saturating_add(step));
            if is_small(parcel.lag) {
                parcel.lag = Vec3::ZERO;
            }
            if is_small(parcel.offset) && is_small(parcel.speed) {
                (parcel.offset, parcel.speed) = (Vec3::ZERO, Vec3::ZERO);
            } else {
                let stiffness = STIFFNESS + HOMING[0] / (parcel.offset.length() / metre + HOMING[1]);
                let speed = parcel.speed - (parcel.offset * stiffness + parcel.speed * DAMPING) * TICK_SECONDS;
                let wanted = parcel.position + parcel.offset + speed * TICK_SECONDS;
                let reached = walls.slide(parcel.position, wanted);
                let speed =
                    if reached == wanted { speed } else { (reached - parcel.position - parcel.offset) / TICK_SECONDS };
                parcel.speed = speed.clamp_length_max(FASTEST * metre);
            }
            is_still &= !parcel.is_gone() && parcel.shown == [wanted; 2];
            is_still &= [parcel.lag, parcel.offset, parcel.speed] == [Vec3::ZERO; 3];
        }
        self.cloud.measure(self.cloud.lattice(environment));
        self.cloud.is_still = is_still;
    }

    fn feel_wakes(&mut self, share: f32, around: &Surroundings, walls: &Geometry) {
        let (lattice, cloud) = (self.cloud.lattice(around.step.environment), &mut self.cloud);
        let pace = 1.0 / around.step.dt.seconds() as f32;
        for body in around.moving() {
            let reach = body.wake_bounds();
            if !reach.overlaps(&cloud.bounds.grown(cloud.stray)) || cloud.is_carried && body.stops().is_some() {
                continue;
            }
            let walls = walls.ignoring(body.entity());
            for place in cloud.slab(reach, lattice) {
                let parcel = &mut cloud.parcels[place];
                let point = parcel.position + parcel.offset;
                let wake = (reach.distance_squared(point) == 0.0).then(|| body.wake(point, share, pace)).flatten();
                if let Some(wake) = wake.filter(|wake| walls.is_clear(wake.from, point)) {
                    parcel.speed += (wake.velocity - parcel.speed) * (wake.grip * TICK_SECONDS).min(1.0);
                    cloud.is_still = false;
                }
            }
        }
    }

    fn feel_vortices(&mut self, share: f32, around: &Surroundings, walls: &Geometry) {
        let (lattice, cloud) = (self.cloud.lattice(around.step.environment), &mut self.cloud);
        for vortex in around.step.vortices.iter().filter(|vortex| vortex.strength(share) > 0.0) {
            if !vortex.bounds().overlaps(&cloud.bounds.grown(cloud.stray)) {
                continue;
            }
            for place in cloud.slab(vortex.bounds(), lattice) {
                let parcel = &mut cloud.parcels[place];
                let point = parcel.position + parcel.offset;
                let grip = vortex.grip(point, share);
                if grip > 0.0 && walls.is_clear(vortex.swirl.center(share), point) {
                    let velocity = vortex.swirl.carry(point, share, TICK_SECONDS) / TICK_SECONDS;
                    parcel.speed += (velocity - parcel.speed) * (grip * VORTEX_GRIP * TICK_SECONDS);
                    cloud.is_still = false;
                }
            }
        }
    }

    /// Throws the parcels at once, at `phase` between two ticks. Returns whether it reached any.
    pub(super) fn throw(&mut self, blast: &Blast, phase: f32, walls: Geometry, environment: &Environment) -> bool {
        let (walls, lattice) = (self.walls(walls), self.cloud.lattice(environment));
        let (cloud, mut has_reached) = (&mut self.cloud, false);
        if !blast.bounds().overlaps(&cloud.bounds.grown(cloud.stray)) {
            return false;
        }
        let lobes = blast.lobes(environment.space);
        for place in cloud.slab(blast.bounds(), lattice) {
            let parcel = &mut cloud.parcels[place];
            let Some(throw) = blast.tear(parcel.position + parcel.offset(phase), &lobes, &walls) else { continue };
            // Some go further than others, which makes the lobes ragged.
            let vigour = Rng::new(parcel.seed.into(), 0).between(0.8, 1.4);
            let speed = (parcel.speed + throw * (THROW * vigour)).clamp_length_max(FASTEST * lattice.side);
            // It goes on from where it is seen now.
            parcel.offset -= (speed - parcel.speed) * (phase * TICK_SECONDS);
            (parcel.speed, cloud.is_still, has_reached) = (speed, false, true);
            cloud.include(place, lattice);
        }
        has_reached
    }
}
