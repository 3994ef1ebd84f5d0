use serde::{Deserialize, Serialize};

use super::birth::{Launch, Nozzle, looks};
use super::schedule::{Run, Schedule};
use crate::limits::MAX_SECONDS;
use crate::optics::Ball;
use crate::particles::{Aging, Particles};
use crate::physics::{Forces, Mover};
use crate::ramp::{ease, sample};
use crate::random::{Dice, join};
use crate::state::{checked, clone_by_field};
use crate::time::Ticks;
use crate::{Color, EmitterRecipe, Environment, Particle, Path, Step};

/// The running part of an emitter, without its recipe: all the puffs of a screen share one of those.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Stream {
    /// With the seed and a birth number, this decides a particle's randomness.
    key: u64,
    #[serde(deserialize_with = "checked")]
    schedule: Schedule,
    #[serde(deserialize_with = "checked")]
    pub particles: Particles,
}

clone_by_field!(Stream { key, schedule, particles });

impl Stream {
    pub fn new(key: u64) -> Self {
        Self { key, schedule: Schedule::default(), particles: Particles::default() }
    }

    pub fn stop(&mut self) {
        self.schedule.stopped = true;
    }

    pub fn restart(&mut self, recipe: &EmitterRecipe) {
        self.schedule.restart(recipe);
    }

    /// Whether it has no particle, and none to come.
    pub fn is_spent(&self, recipe: &EmitterRecipe) -> bool {
        self.particles.pool.is_empty() && self.schedule.has_ended(recipe)
    }

    /// `end` is the owner's clock when the step ends.
    pub fn step(&mut self, recipe: &EmitterRecipe, step: &Step, path: Path, end: Ticks) {
        let mover = Mover::new(&forces(recipe, step.environment), step, end);
        mover.advance(&mut self.particles.pool);

        let (stream, elapsed) = (join(step.environment.recipe.seed, self.key), self.schedule.elapsed);
        self.schedule.advance(recipe, step.dt, path.travel().length(), |run| {
            let nozzle = Nozzle::new(recipe, stream, path, step);
            let births = Births { recipe, stream, elapsed, seconds: step.dt.seconds(), nozzle, mover: &mover };
            births.deliver(run, &mut self.particles);
        });
    }

    /// Gives the live particles the looks that `recipe` would have given them, and spreads those that were born since
    /// the last start from `center` by `widen`.
    pub fn restyle(&mut self, recipe: &EmitterRecipe, environment: &Environment, center: glam::Vec3, widen: f32) {
        let (stream, elapsed) = (join(environment.recipe.seed, self.key), self.schedule.elapsed.seconds());
        let pool = &mut self.particles.pool;
        for slot in 0..pool.len() {
            let (number, born) = (pool.extras[slot].number, elapsed - f64::from(pool.ages[slot]));
            let fresh = looks(recipe, number, (recipe.clear_by - born) as f32, &mut Dice::new(stream, number));
            (pool.sizes[slot], pool.colors[slot], pool.extras[slot]) = (fresh.sizes, fresh.colors, fresh.extra);
            // Ages are sums of floats, so the first births can seem a hair older than the start.
            if born > -1e-3 && !self.schedule.stopped {
                pool.lifetimes[slot] = fresh.lifetime;
                let outward = environment.space.on_ground(pool.positions[slot] - center);
                pool.positions[slot] += outward * (widen - 1.0);
            }
        }
    }
}

fn forces(recipe: &EmitterRecipe, environment: &Environment) -> Forces {
    Forces {
        air: environment.recipe.wind + recipe.wind + environment.space.up() * recipe.rise,
        acceleration: recipe.gravity,
        drag: recipe.drag,
        turbulence: recipe.turbulence,
        turbulence_size: recipe.turbulence_size,
        collides: recipe.collides,
    }
}

/// What the births of one step share.
struct Births<'a> {
    recipe: &'a EmitterRecipe,
    stream: u64,
    /// The schedule's clock when the step begins.
    elapsed: Ticks,
    seconds: f64,
    nozzle: Nozzle<'a>,
    mover: &'a Mover<'a>,
}

impl Births<'_> {
    /// Takes time in proportion to the capacity, however many births there are.
    fn deliver(&self, run: Run, particles: &mut Particles) {
        let capacity = self.recipe.capacity as usize;
        let long_dead = run.count_until(self.seconds - f64::from(self.recipe.max_life_time));
        particles.count_spawned(long_dead);
        // At least half of the rest are alive, so the last few capacities of them would fill the pool.
        let first = long_dead.max(run.count.saturating_sub(4 * capacity as u64 + 64));
        particles.count_refused(first - long_dead);

        for index in first..run.count {
            if particles.pool.len() >= capacity {
                return particles.count_refused(run.count - index);
            }
            particles.count_spawned(1);
            if let Some(particle) = self.bear(run.number(index), run.time(index)) {
                particles.pool.push(particle);
            }
        }
    }

    /// The particle that is born `time` seconds into the step, as it is at the step's end, if it lives so long.
    #[inline]
    fn bear(&self, number: u64, time: f64) -> Option<Particle<crate::particles::Mark>> {
        let Self { recipe, seconds, .. } = *self;
        let mut left = f32::MAX;
        if recipe.clear_by < MAX_SECONDS {
            left = (recipe.clear_by - Schedule::round_time(recipe, self.elapsed, time)) as f32;
        }
        let mut dice = Dice::new(self.stream, number);
        let (particle, age) = (looks(recipe, number, left, &mut dice), (seconds - time).max(0.0));
        if age as f32 >= particle.lifetime {
            return None;
        }
        let Launch { source, mut position, mut velocity } =
            self.nozzle.launch(number, (time / seconds) as f32, &mut dice);
        let survives = self.mover.catch_up(source, &mut position, &mut velocity, age);
        survives.then_some(Particle { position, velocity, age: age as f32, ..particle })
    }
}

impl Aging for EmitterRecipe {
    fn spin(&self) -> f32 {
        self.spin
    }

    fn cooling(&self) -> f32 {
        self.cooling
    }

    #[inline(always)]
    fn fade(&self, t: f32) -> f32 {
        ease(t * (1.0 / self.fade_in.max(1e-9))) * ease((1.0 - t) * (1.0 / self.fade_out.max(1e-9)))
    }

    #[inline(always)]
    fn shape(&self, ball: &mut Ball) {
        if let Some(factor) = sample(&self.size_over_life, ball.age) {
            ball.radius *= factor;
        }
        if let Some(tint) = sample(&self.color_over_life, ball.age) {
            let [r, g, b] = ball.color;
            let Color { r, g, b, a } = Color::new(r, g, b, ball.strength).times(tint);
            (ball.color, ball.strength) = ([r, g, b], a);
        }
    }
}
