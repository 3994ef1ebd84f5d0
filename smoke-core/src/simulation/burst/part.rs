//! The bursts of one part of an effect. They have a pool of their own, and may begin within a step.

use serde::{Deserialize, Serialize};

use super::cloud::{Cloud, VARIATION};
use super::{Fading, forces};
use crate::optics::Sink;
use crate::simulation::emitter::{Log, most_births};
use crate::simulation::particles::{Particles, Trim};
use crate::simulation::physics::Mover;
use crate::simulation::state::{checked, clone_by_field};
use crate::simulation::step::Ticks;
use crate::simulation::tape::{Head, Recorded, Tape};
use crate::{BurstRecipe, Step, Vec3};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct BurstPart {
    #[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")]
    recipe: BurstRecipe,
    #[serde(deserialize_with = "checked")]
    pub particles: Particles,
}

clone_by_field!(BurstPart { recipe, particles });

impl BurstPart {
    pub fn new(recipe: BurstRecipe) -> Self {
        Self { recipe, particles: Particles::default() }
    }

    /// Moves its memory into another.
    pub fn take(&mut self) -> Self {
        Self { particles: std::mem::take(&mut self.particles), ..self.still() }
    }

    /// The particles of one burst.
    pub fn count(&self) -> u64 {
        Cloud::parts_of(&self.recipe).iter().map(|cloud| cloud.count).sum()
    }

    /// In seconds.
    pub fn longest_life(&self) -> f32 {
        VARIATION.1 * self.recipe.lifetime.max(self.recipe.flash_lifetime)
    }

    pub fn advance(&mut self, step: &Step, log: Log) {
        Mover::new(&forces(step.environment), step, Ticks::ZERO).advance_with(&mut self.particles.pool, log);
    }

    /// Makes a burst as the step begins, and moves it to the step's end. Its particles are numbered from `first`.
    pub fn add(&mut self, step: &Step, center: Vec3, mut first: u64, mut log: Log) {
        let mover = Mover::new(&forces(step.environment), step, Ticks::ZERO);
        let leaves_no_trace = log.is_none() && f64::from(self.longest_life()) < step.dt.seconds();
        let (center, particles) = (step.geometry_at(0.0).surface(center, self.recipe.normal), &mut self.particles);
        for cloud in Cloud::parts_of(&self.recipe) {
            let (capacity, alive) = (particles.pool.capacity(), particles.pool.len());
            let born = cloud.count.min((capacity - alive) as u64).min(most_births(capacity, &log));
            for number in (0..if leaves_no_trace { 0 } else { born }).map(|index| first.wrapping_add(index)) {
                particles.pool.push(cloud.particle(step.environment, center, number));
                mover.catch_up_logged(&mut particles.pool, &[center], &[step.dt.seconds()], |flight| {
                    log.iter_mut().for_each(|log| log.push(flight));
                });
            }
            particles.count_spawned(born);
            particles.count_refused(cloud.count - born);
            first = first.wrapping_add(cloud.count);
        }
    }

    pub fn visit(&self, trim: &Trim, sink: &mut dyn Sink) {
        self.particles.visit(&Fading, trim, sink);
    }
}

impl Recorded for BurstPart {
    fn still(&self) -> Self {
        Self::new(self.recipe.clone())
    }

    /// The particles of every burst age alike.
    fn fits(&self, _: &Self) -> bool {
        true
    }

    fn record(&self, tape: &mut Tape) {
        tape.add_particles(&self.particles);
    }

    fn play_back(&mut self, tape: &mut Head) {
        tape.particles(&mut self.particles);
    }
}
