//! How smoke goes into a [`History`](crate::History), at far less than the cost of a copy.
//!
//! Most of a thing holds from tick to tick, and is kept once, as its *still*. The rest goes onto each tick's tape. Only
//! what can be seen is kept, so what is played back cannot be run on.

use std::slice;

use crate::simulation::effect::Instance;
use crate::simulation::particles::{Attributes, Particles};
use crate::simulation::pool::{Reel, ReelPlace};

pub(crate) trait Recorded: Clone {
    /// A copy, without the bulk of what goes onto the tape.
    fn still(&self) -> Self;

    /// Whether a still, of this or of another, will do for it.
    fn fits(&self, still: &Self) -> bool;

    fn record(&self, tape: &mut Tape);

    /// Makes a copy of its still into what was recorded.
    fn play_back(&mut self, tape: &mut Head);
}

#[derive(Debug, Default)]
pub(crate) struct Tape {
    numbers: Vec<u64>,
    particles: Reel<Attributes>,
    instances: Vec<Instance>,
}

impl Tape {
    /// Empties it, with room for this many particles and not many more.
    pub fn clear(&mut self, particles: usize) {
        self.numbers.clear();
        self.instances.clear();
        self.particles.clear_for(particles);
    }

    pub fn add<const N: usize>(&mut self, numbers: [u64; N]) {
        self.numbers.extend(numbers);
    }

    pub fn add_option(&mut self, number: Option<u64>) {
        self.add([number.is_some().into(), number.unwrap_or(0)]);
    }

    pub fn add_particles(&mut self, particles: &Particles) {
        self.add_particles_with(particles, false);
    }

    /// Velocities show only in pictures that are turned by them.
    pub fn add_particles_with(&mut self, particles: &Particles, has_velocities: bool) {
        self.add([(particles.pool.len() as u64) << 1 | u64::from(has_velocities)]);
        self.particles.add(&particles.pool, has_velocities);
    }

    pub fn add_instances(&mut self, instances: &[Instance]) {
        self.add([instances.len() as u64]);
        self.instances.extend_from_slice(instances);
    }

    pub fn head(&self) -> Head<'_> {
        Head {
            numbers: self.numbers.iter(),
            particles: (&self.particles, ReelPlace::default()),
            instances: &self.instances,
        }
    }
}

/// Reads a tape in the order in which it was written.
pub(crate) struct Head<'a> {
    numbers: slice::Iter<'a, u64>,
    particles: (&'a Reel<Attributes>, ReelPlace),
    instances: &'a [Instance],
}

impl Head<'_> {
    pub fn number(&mut self) -> u64 {
        *self.numbers.next().expect("a tape is read as it was written")
    }

    pub fn option(&mut self) -> Option<u64> {
        let [is_some, number] = [self.number(), self.number()];
        (is_some == 1).then_some(number)
    }

    pub fn particles(&mut self, into: &mut Particles) {
        let (number, (reel, place)) = (self.number(), &mut self.particles);
        reel.read(place, number as usize >> 1, number & 1 == 1, &mut into.pool);
    }

    pub fn instances(&mut self, into: &mut Vec<Instance>) {
        let count = self.number() as usize;
        self.instances[..count].clone_into(into);
        self.instances = &self.instances[count..];
    }
}
