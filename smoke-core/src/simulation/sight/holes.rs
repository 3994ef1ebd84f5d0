use serde::{Deserialize, Serialize};

use crate::Vec3;
use crate::limits::MAX_CARVES;
use crate::optics::Hole;
use crate::simulation::state::{Invariants, clone_by_field};
use crate::simulation::step::Ticks;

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
    /// It stays open for the first, and then narrows evenly over the second.
    hold: Ticks,
    closing: Ticks,
    #[serde(default)]
    key: Option<u64>,
}

impl Timer {
    fn is_open(&self) -> bool {
        self.age < self.hold + self.closing
    }

    fn now(&self, hole: Hole) -> Hole {
        let [age, seconds] = [self.age, self.hold + self.closing].map(|time| time.seconds() as f32);
        Hole { radius: self.radius_now(), age, seconds, ..hole }
    }

    fn radius_now(&self) -> f32 {
        if self.age <= self.hold {
            self.radius
        } else {
            self.radius * (1.0 - (self.age - self.hold).share_of(self.closing))
        }
    }
}

impl Holes {
    pub fn open(&self) -> &[Hole] {
        &self.open
    }

    /// Copies another's holes as they are now, with nothing to close them.
    pub fn copy_to_look_at(&mut self, other: &Self) {
        self.open.clone_from(&other.open);
    }

    /// It takes the place of any that has its key.
    pub fn add(&mut self, hole: Hole, key: Option<u64>, age: Ticks, [hold, closing]: [Ticks; 2]) {
        if let Some(place) = key.and_then(|_| self.timers.iter().position(|timer| timer.key == key)) {
            self.open.remove(place);
            self.timers.remove(place);
        }
        let timer = Timer { radius: hole.radius, age, hold, closing, key };
        let has_length = hole.from.distance_squared(hole.to) >= f32::MIN_POSITIVE;
        if timer.is_open() && hole.radius > 0.0 && has_length && self.open.len() < MAX_CARVES {
            self.open.push(timer.now(hole));
            self.timers.push(timer);
        }
    }

    pub fn step(&mut self, dt: Ticks) {
        self.timers.iter_mut().for_each(|timer| timer.age += dt);
        let mut timers = self.timers.iter();
        self.open.retain_mut(|hole| {
            timers.next().is_some_and(|timer| {
                *hole = timer.now(*hole);
                timer.is_open()
            })
        });
        self.timers.retain(Timer::is_open);
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.open.iter_mut().for_each(|hole| (hole.from, hole.to) = (hole.from + offset, hole.to + offset));
    }
}

impl Invariants for Holes {
    fn is_valid(&self) -> bool {
        self.open.len() == self.timers.len()
            && self.open.len() <= MAX_CARVES
            && self.open.iter().all(|hole| {
                hole.from.is_finite() && hole.to.is_finite() && (hole.radius + hole.age + hole.seconds).is_finite()
            })
            && self.timers.iter().all(|timer| timer.radius.is_finite())
    }
}
