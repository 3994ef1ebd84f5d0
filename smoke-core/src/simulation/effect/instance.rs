//! One copy of a part. A part with no parent has one, and any other has one for each particle that it was born of.

use serde::{Deserialize, Serialize};

use super::Trigger;
use crate::simulation::emitter::Schedule;
use crate::simulation::physics::Flight;
use crate::simulation::state::Invariants;
use crate::simulation::step::Ticks;
use crate::{Path, Pose, Space, Vec3};

/// Its times are on its effect's clock.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Instance {
    pub key: u64,
    pub start: Ticks,
    /// When it makes no more, if that is known.
    pub stop: Ticks,
    pub pose: Pose,
    /// The number of the particle that it goes with.
    pub carrier: Option<u64>,
    pub schedule: Schedule,
}

impl Instance {
    pub fn new(key: u64, start: Ticks, pose: Pose) -> Self {
        Self { key, start, stop: Ticks::FOREVER, pose, carrier: None, schedule: Schedule::default() }
    }

    /// The one that a particle calls for in a step that ends at `end`, if any. It has no delay yet.
    pub fn born_of(flight: &Flight, on: Trigger, key: u64, end: Ticks, space: Space) -> Option<Self> {
        let moment = match on {
            Trigger::Birth => flight.is_born.then_some(flight.from),
            Trigger::Death => flight.has_died.then_some(flight.to),
            Trigger::Hit => flight.hit,
        }?;
        let velocity = (on != Trigger::Hit).then_some(moment.heading);
        let pose = Pose { velocity, ..Pose::new(space, moment.position, moment.heading) };
        let carrier = (on == Trigger::Birth).then_some(flight.number);
        pose.is_valid().then(|| Self { carrier, ..Self::new(key, end - moment.left, pose) })
    }

    /// Its carrier's flight, among some in the order of their numbers.
    fn flight<'a>(&self, flights: &'a [Flight]) -> Option<&'a Flight> {
        Some(&flights[flights.binary_search_by_key(&self.carrier?, |flight| flight.number).ok()?])
    }

    /// Stops when its carrier dies.
    pub fn stop_with_carrier(&mut self, flights: &[Flight], end: Ticks) {
        match self.flight(flights) {
            Some(flight) if flight.has_died => self.stop = self.stop.min(end - flight.to.left),
            None if self.carrier.take().is_some() => self.stop = self.stop.min(end),
            _ => {}
        }
    }

    /// Its way through the last `left` of a step. If its carrier dies on the way, it leads on as if that had not.
    pub fn travel(&mut self, flights: &[Flight], left: Ticks, space: Space) -> Path {
        let Some(flight) = self.flight(flights) else { return self.pose.into() };
        let pose = |position: Vec3, heading: Vec3| Pose::new(space, position, heading).with_velocity(heading);
        let from = pose(flight.position(left), flight.from.heading);
        let path =
            Path { from, to: Pose { position: flight.position(Ticks::ZERO), ..pose(Vec3::ZERO, flight.to.heading) } };
        self.carrier.take_if(|_| flight.has_died);
        if !(path.is_valid() && crate::simulation::space::in_range(flight.to.position)) {
            return self.pose.into();
        }
        self.pose = Pose { position: flight.to.position, ..path.to };
        path
    }
}

impl Invariants for Vec<Instance> {
    fn is_valid(&self) -> bool {
        self.iter().all(|instance| instance.pose.is_finite() && instance.schedule.is_valid())
    }
}
