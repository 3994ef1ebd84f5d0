use std::borrow::Borrow;

use super::World;
use crate::{BurstSettings, Outcome, Point, Producer, Step};

impl World {
    /// A small, dark cloud on the bottom layer.
    pub fn smoke<const N: usize>(&mut self, at: impl Point<N>) -> Outcome {
        self.burst(at, BurstSettings::smoke())
    }

    /// A dark cloud under the game's own drawing, and a lighter one over it.
    pub fn smoke_cloud<const N: usize>(&mut self, at: impl Point<N>) -> Outcome {
        self.burst(at, BurstSettings::smoke_cloud())
    }

    /// Flashes and a smoke cloud, of this radius in world units.
    pub fn explosion<const N: usize>(&mut self, at: impl Point<N>, radius: f32) -> Outcome {
        self.burst(at, BurstSettings::explosion(radius))
    }

    /// Any of the three, with options. What does not fit the budget is [counted](Self::counts) as refused.
    pub fn burst<const N: usize>(&mut self, at: impl Point<N>, settings: impl Borrow<BurstSettings>) -> Outcome {
        let Self { state, scratch, .. } = self;
        scratch.sight.forget_producer(Producer::Bursts);
        let geometry = scratch.broad_phase.get_or_rebuild(|broad_phase| state.fill_broad_phase(broad_phase)).geometry();
        state.bursts.add_among(&Step { geometry, ..Step::instant(&state.environment) }, at, settings.borrow())
    }

    pub(super) fn step_bursts(&mut self, step: &Step) {
        let state = &mut self.state;
        state.bursts.step(step);
        let pool = &mut state.bursts.particles.pool;
        let held = pool.capacity();
        pool.lower_capacity(step.environment.recipe.max_particles);
        state.budget.give_back((held - pool.capacity()) as u64);
    }
}
