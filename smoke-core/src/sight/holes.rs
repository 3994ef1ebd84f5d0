use serde::{Deserialize, Serialize};

use crate::Vec3;
use crate::limits::MAX_CARVES;
use crate::optics::Hole;
use crate::state::{Invariants, clone_by_field};
use crate::step::Ticks;

/// The bullet holes that are open. They touch no ball: each ray and pixel leaves out what lies inside them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Holes {
    open: Vec<Hole>,
    /// One for each of those.
    timers: Vec<Timer>,
}

clone_by_field!(Holes { open, timers });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Timer {
    radius: f32,
    age: Ticks,
    lifetime: Ticks,
}

impl Timer {
    /// It stays open for half its time, and then narrows evenly.
    fn radius_now(&self) -> f32 {
        self.radius * (2.0 - 2.0 * self.age.share_of(self.lifetime)).min(1.0)
    }
}

impl Holes {
    pub fn open(&self) -> &[Hole] {
        &self.open
    }

    pub fn add(&mut self, hole: Hole, age: Ticks, lifetime: Ticks) {
        if lifetime > age && hole.radius > 0.0 && hole.from.distance_squared(hole.to) >= f32::MIN_POSITIVE {
            let timer = Timer { radius: hole.radius, age, lifetime };
            self.open.push(Hole { radius: timer.radius_now(), ..hole });
            self.timers.push(timer);
        }
    }

    pub fn step(&mut self, dt: Ticks) {
        self.timers.iter_mut().for_each(|timer| timer.age += dt);
        let mut timers = self.timers.iter();
        self.open.retain_mut(|hole| {
            timers.next().is_some_and(|timer| {
                hole.radius = timer.radius_now();
                timer.age < timer.lifetime
            })
        });
        self.timers.retain(|timer| timer.age < timer.lifetime);
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.open.iter_mut().for_each(|hole| (hole.from, hole.to) = (hole.from + offset, hole.to + offset));
    }
}

impl Invariants for Holes {
    fn hold(&self) -> bool {
        self.open.len() == self.timers.len()
            && self.open.len() <= MAX_CARVES
            && self.open.iter().all(|hole| hole.from.is_finite() && hole.to.is_finite() && hole.radius.is_finite())
            && self.timers.iter().all(|timer| timer.radius.is_finite())
    }
}
