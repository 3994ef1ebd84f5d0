//! One-shot smoke: puffs, clouds and explosions, which share one budget.

mod cloud;
mod cued;
mod oldest;
mod part;
mod settings;

pub(crate) use cued::CuedBursts;
pub(crate) use part::BurstPart;
pub use settings::{BurstKind, BurstRecipe, BurstSettings};

use serde::{Deserialize, Serialize};

use crate::optics::{Sink, Source, burst_fade};
use crate::simulation::particles::Trim;
use crate::simulation::particles::{Aging, Particles};
use crate::simulation::physics::{Forces, Mover};
use crate::simulation::state::{checked, clone_by_field};
use crate::simulation::step::Ticks;
use crate::{Counts, Environment, Outcome, Point, Step, Vec3};
use cloud::Cloud;
use oldest::Oldest;

/// The particles of all bursts. A [`World`](crate::World) has one of these.
#[derive(Debug, Serialize, Deserialize)]
pub struct Bursts {
    #[serde(deserialize_with = "checked")]
    pub(crate) particles: Particles,
    /// Refused births take a number too, so that later bursts are as they would have been.
    pub(crate) next_number: u64,
    #[serde(skip)]
    oldest: Oldest,
}

clone_by_field!(Bursts { particles, next_number, oldest });

impl Bursts {
    /// Makes room for the environment's `max_particles`.
    pub fn new(environment: &Environment) -> Self {
        let mut particles = Particles::default();
        particles.pool.raise_capacity(environment.recipe.max_particles);
        Self { particles, next_number: 0, oldest: Oldest::default() }
    }

    /// Makes a burst at a point, unless the point or a setting is impossible.
    pub fn add<const N: usize>(
        &mut self,
        environment: &Environment,
        at: impl Point<N>,
        burst: &BurstSettings,
    ) -> Outcome {
        self.add_among(&Step::instant(environment), at, burst)
    }

    /// The step's walls and colliders keep the particles from starting behind a wall.
    pub(crate) fn add_among<const N: usize>(
        &mut self,
        step: &Step,
        at: impl Point<N>,
        burst: &BurstSettings,
    ) -> Outcome {
        let environment = step.environment;
        let (center, recipe) = match admit(environment, at, burst) {
            Ok(sound) => sound,
            Err(outcome) => return outcome,
        };
        let center = step.geometry.surface(center, recipe.normal);
        let clouds = Cloud::parts_of(&recipe);
        let budget = environment.recipe.max_particles;
        self.particles.pool.raise_capacity(budget);
        if environment.recipe.replace_oldest {
            let wanted: u64 = clouds.iter().map(|cloud| cloud.count).sum();
            self.oldest.kill_all_but(u64::from(budget).saturating_sub(wanted) as usize, &mut self.particles.pool);
        }
        let mover = Mover::new(&forces(environment), step, Ticks::ZERO);
        for cloud in clouds {
            let room = u64::from(budget).saturating_sub(self.particles.pool.len() as u64);
            let born = cloud.count.min(room);
            for index in 0..born {
                let mut particle = cloud.particle(environment, center, self.next_number.wrapping_add(index));
                if mover.settle(center, &mut particle.position, 0.0) {
                    self.particles.pool.push(particle);
                }
            }
            self.particles.count_spawned(born);
            self.particles.count_refused(cloud.count - born);
            self.next_number = self.next_number.wrapping_add(cloud.count);
        }
        Outcome::Done
    }

    /// Moves and ages the particles.
    pub fn step(&mut self, step: &Step) {
        self.oldest.forget();
        Mover::new(&forces(step.environment), step, Ticks::ZERO).advance(&mut self.particles.pool);
    }

    /// How many particles there are, and have been.
    pub fn counts(&self) -> Counts {
        self.particles.counts()
    }

    pub(crate) fn visit_trimmed(&self, trim: &Trim, sink: &mut dyn Sink) {
        self.particles.visit(&Fading, trim, sink);
    }
}

/// A burst's centre and recipe, if both are possible.
pub(crate) fn admit<const N: usize>(
    environment: &Environment,
    at: impl Point<N>,
    burst: &BurstSettings,
) -> Result<(Vec3, BurstRecipe), Outcome> {
    let center = environment.space.admit(at).ok_or(Outcome::BAD_POINT)?;
    let recipe =
        burst.resolve(environment).or(Err(Outcome::Ignored("a setting is impossible; `resolve` says which")))?;
    Ok((center, recipe))
}

fn forces(environment: &Environment) -> Forces {
    let world = &environment.recipe;
    let acceleration = environment.up() * world.burst_lift;
    Forces { air: world.wind, acceleration, drag: world.burst_drag, collides: true, ..Forces::default() }
}

/// How the particles of every burst age.
struct Fading;

impl Aging for Fading {
    fn spin(&self) -> f32 {
        0.5
    }

    fn cooling(&self) -> f32 {
        0.45
    }

    #[inline(always)]
    fn fade(&self, t: f32) -> f32 {
        burst_fade(t)
    }
}

impl Source for Bursts {
    fn visit(&self, sink: &mut dyn Sink) {
        self.visit_trimmed(&Trim::none(), sink);
    }
}
