//! How smoke goes into a [`History`](crate::History), at far less than the cost of a copy.
//!
//! Most of a thing holds from tick to tick, and is kept once, as its *still*. The rest goes onto each tick's tape. Only
//! what can be seen is kept, so what is played back cannot be run on.

use std::slice;

use crate::Pool;
use crate::simulation::effect::Instance;
use crate::simulation::particles::{Attributes, Particles};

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
    particles: Pool<Attributes>,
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
        self.add([particles.pool.len() as u64]);
        self.particles.append(&particles.pool, 0..particles.pool.len());
    }

    pub fn add_instances(&mut self, instances: &[Instance]) {
        self.add([instances.len() as u64]);
        self.instances.extend_from_slice(instances);
    }

    pub fn head(&self) -> Head<'_> {
        Head { numbers: self.numbers.iter(), particles: (&self.particles, 0), instances: &self.instances }
    }
}

/// Reads a tape in the order in which it was written.
pub(crate) struct Head<'a> {
    numbers: slice::Iter<'a, u64>,
    /// With the first that is unread.
    particles: (&'a Pool<Attributes>, usize),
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
        let (count, (pool, first)) = (self.number() as usize, self.particles);
        into.pool.clear();
        into.pool.append(pool, first..first + count);
        self.particles.1 += count;
    }

    pub fn instances(&mut self, into: &mut Vec<Instance>) {
        let count = self.number() as usize;
        self.instances[..count].clone_into(into);
        self.instances = &self.instances[count..];
    }
}
