use std::mem;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::birth::{BirthBatch, Spawner, looks};
use super::schedule::{Run, Schedule};
use crate::limits::MAX_SECONDS;
use crate::simulation::geometry::Rebound;
use crate::simulation::particles::random::{BIRTH_BATCH, Rng, join};
use crate::simulation::particles::{Aging, Attributes, Particles};
use crate::simulation::physics::{Flight, Forces, Mover, Swirl};
use crate::simulation::settings::ramp::ease;
use crate::simulation::simd::{SimdLevel, dispatch};
use crate::simulation::state::{checked, clone_by_field};
use crate::simulation::step::Ticks;
use crate::{Color, EmitterRecipe, Environment, Particle, Path, Pool, Step, Stop};

/// Where to note what becomes of each particle, if anything is born of them.
pub(crate) type Log<'a> = Option<&'a mut Vec<Flight>>;

/// The running part of an emitter, without its recipe: all the puffs of a screen share one of those.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Stream {
    /// With the seed and a birth number, this decides a particle's randomness.
    key: u64,
    #[serde(deserialize_with = "checked")]
    schedule: Schedule,
    #[serde(deserialize_with = "checked")]
    pub particles: Particles,
    /// What its births are numbered with, if it draws a ribbon in pieces.
    #[serde(default)]
    strand: u32,
}

clone_by_field!(Stream { key, schedule, particles, strand });

/// One copy of a part, for one step.
pub(crate) struct StreamContext<'a> {
    pub schedule: &'a mut Schedule,
    pub strand: u32,
    pub path: Path,
    /// The effect's, which its particles are pulled towards.
    pub anchor: Path,
    /// It emits for this much of the step.
    pub seconds: f64,
}

impl Stream {
    pub fn new(key: u64) -> Self {
        Self { key, schedule: Schedule::default(), particles: Particles::default(), strand: 0 }
    }

    /// Its next births are no part of the ribbon so far.
    pub fn begin_piece(&mut self) {
        self.strand = self.strand.wrapping_add(1 << super::sprites::PIECE_SHIFT);
    }

    pub fn stop(&mut self) {
        self.schedule.stopped = true;
    }

    pub fn restart(&mut self, recipe: &EmitterRecipe) {
        self.schedule.restart(recipe);
    }

    /// Starts over under another key, as a new one would. The particles that it has stay.
    pub fn start_as(&mut self, key: u64) {
        (self.key, self.schedule) = (key, Schedule::default());
        self.particles.pool.forget_steps();
    }

    pub fn retune(&mut self, old: &EmitterRecipe, new: &EmitterRecipe) {
        self.schedule.retune(old, new);
    }

    /// Whether it has no particle, and none to come.
    pub fn is_spent(&self, recipe: &EmitterRecipe) -> bool {
        self.particles.pool.is_empty() && self.schedule.has_ended(recipe)
    }

    pub fn is_spent_after_retune(&self, old: &EmitterRecipe, new: &EmitterRecipe) -> bool {
        let mut schedule = self.schedule;
        schedule.retune(old, new);
        self.particles.pool.is_empty() && schedule.has_ended(new)
    }

    /// `end` is the owner's clock when the step ends.
    pub fn step(&mut self, recipe: &EmitterRecipe, step: &Step, path: Path, end: Ticks) {
        self.step_logged(recipe, step, path, end, None);
    }

    #[inline]
    pub fn step_logged(&mut self, recipe: &EmitterRecipe, step: &Step, path: Path, end: Ticks, mut log: Log) {
        if step.dt == Ticks::ZERO {
            return;
        }
        if self.is_spent(recipe) {
            return self.schedule.advance(recipe, step.dt, 0.0, |_| ());
        }
        let mover = Mover::new(&forces(recipe, path, step.environment), step, end);
        mover.advance_with(&mut self.particles.pool, log.as_deref_mut());
        self.emit(recipe, step, path, &mover, |run| run, log);
    }

    /// Moves the particles of a part whose births are all its [copies'](Self::emit_copy).
    pub fn advance(&mut self, recipe: &EmitterRecipe, step: &Step, anchor: Path, end: Ticks, log: Log) {
        Mover::new(&forces(recipe, anchor, step.environment), step, end).advance_with(&mut self.particles.pool, log);
    }

    /// Adds the births of one of many sources that share this pool.
    pub fn emit_copy(&mut self, recipe: &EmitterRecipe, step: &Step, end: Ticks, copy: StreamContext, log: Log) {
        let StreamContext { schedule, strand, path, anchor, seconds } = copy;
        let mover = Mover::new(&forces(recipe, anchor, step.environment), step, end);
        mem::swap(&mut self.schedule, schedule);
        self.emit(recipe, step, path, &mover, |run| run.until(seconds).of_strand(strand), log);
        mem::swap(&mut self.schedule, schedule);
    }

    /// Adds what `step` would have left, and leaves the live particles as they are. A flow that is prewarmed is made
    /// up only since its last birth, so that restarting a chimney does not double its smoke.
    pub fn prewarm(&mut self, recipe: &EmitterRecipe, step: &Step, path: Path, end: Ticks) {
        if step.dt == Ticks::ZERO {
            return;
        }
        let flows = recipe.looping || recipe.duration >= recipe.prewarm;
        let youngest = self.particles.pool.ages.iter().copied().reduce(f32::min).filter(|_| flows);
        let last_birth = youngest.map_or(-1.0, |age| step.dt.seconds() - f64::from(age));
        let mover = Mover::new(&forces(recipe, path, step.environment), step, end);
        self.emit(recipe, step, path, &mover, |run| run.steady_only_after(last_birth), None);
    }

    fn emit(
        &mut self,
        recipe: &EmitterRecipe,
        step: &Step,
        path: Path,
        mover: &Mover,
        trim: impl Fn(Run) -> Run,
        mut log: Log,
    ) {
        let (stream, elapsed) = (join(step.environment.recipe.seed, self.key), self.schedule.elapsed);
        self.schedule.advance(recipe, step.dt, path.travel().length(), |run| {
            let run = run.of_strand(self.strand);
            let spawner = Spawner::new(recipe, stream, path, step);
            let births = Births { recipe, stream, elapsed, seconds: step.dt.seconds(), spawner, mover };
            births.spawn_run(step.simd, trim(run), &mut self.particles, log.as_deref_mut());
        });
    }

    /// Gives the live particles the looks that `recipe` would have given them, and spreads those that were born since
    /// the last start from `center` by `widen`.
    pub fn restyle(&mut self, recipe: &EmitterRecipe, step: &Step, center: glam::Vec3, widen: f32) {
        let environment = step.environment;
        let (stream, elapsed) = (join(environment.recipe.seed, self.key), self.schedule.elapsed.seconds());
        let pool = &mut self.particles.pool;
        for slot in 0..pool.len() {
            let (number, born) = (pool.extras[slot].number, elapsed - f64::from(pool.ages[slot]));
            let fresh = looks(recipe, number, (recipe.clear_by - born) as f32, &mut Rng::new(stream, number));
            (pool.sizes[slot], pool.colors[slot], pool.extras[slot]) = (fresh.sizes, fresh.colors, fresh.extra);
            // Ages are sums of floats, so the first births can seem a hair older than the start.
            if born > -1e-3 && !self.schedule.stopped {
                pool.lifetimes[slot] = fresh.lifetime;
                let outward = environment.space.on_ground(pool.positions[slot] - center);
                let position = &mut pool.positions[slot];
                *position = step.geometry.slide(*position, *position + outward * (widen - 1.0));
            }
        }
    }
}

fn forces(recipe: &EmitterRecipe, anchor: Path, environment: &Environment) -> Forces {
    let &EmitterRecipe { pull, orbit, pull_offset, local, .. } = recipe;
    // Local particles are stepped where the path ends.
    let anchor = || if local { anchor.half_turned().into() } else { anchor };
    Forces {
        swirl: (pull != 0.0 || orbit != 0.0).then(|| Swirl::new(anchor(), pull_offset, pull, orbit, environment)),
        air: environment.recipe.wind + recipe.wind + environment.up() * recipe.rise,
        acceleration: recipe.gravity,
        drag: recipe.drag,
        turbulence: recipe.turbulence,
        turbulence_size: recipe.turbulence_size,
        collides: recipe.collides,
        rebound: Rebound { bounce: recipe.bounce, friction: recipe.friction, dies: recipe.dies_on_hit },
    }
}

/// How many births are worth making in one go. Those that die at once fill no pool, but all share a step's log.
pub(crate) fn most_births(capacity: usize, log: &Log) -> u64 {
    let most = 4 * capacity + 64;
    most.min((2 * most).saturating_sub(log.as_ref().map_or(0, |log| log.len()))) as u64
}

/// What the births of one step share.
struct Births<'a> {
    recipe: &'a EmitterRecipe,
    stream: u64,
    /// The schedule's clock when the step begins.
    elapsed: Ticks,
    seconds: f64,
    spawner: Spawner<'a>,
    mover: &'a Mover<'a>,
}

impl Births<'_> {
    /// Takes time in proportion to the capacity, however many births there are.
    fn spawn_run(&self, level: SimdLevel, run: Run, particles: &mut Particles, mut log: Log) {
        let capacity = particles.pool.capacity().min(self.recipe.capacity as usize);
        // Even those that are long dead may have had children.
        let long_dead =
            if log.is_some() { 0 } else { run.count_until(self.seconds - f64::from(self.recipe.max_life_time)) };
        particles.count_spawned(long_dead);
        // At least half of the rest are alive, so the last few capacities of them would fill the pool.
        let most = most_births(capacity, &log);
        let mut next = long_dead.max(run.count.saturating_sub(most));
        particles.count_refused(next - long_dead);

        while next < run.count {
            let room = capacity.saturating_sub(particles.pool.len());
            if room == 0 {
                return particles.count_refused(run.count - next);
            }
            let count = (run.count - next).min(room.min(BIRTH_BATCH) as u64);
            particles.count_spawned(count);
            dispatch!(level, _ => self.spawn_batch(&run, next..next + count, &mut particles.pool, log.as_deref_mut()));
            next += count;
        }
    }

    /// Adds a batch of a run's births as they are at the step's end, but for those that do not live so long.
    #[inline(always)]
    fn spawn_batch(&self, run: &Run, births: Range<u64>, pool: &mut Pool<Attributes>, log: Log) {
        let Self { recipe, seconds, .. } = *self;
        let (first, mut batch, mut ages) = (pool.len(), BirthBatch::default(), [0.0; BIRTH_BATCH]);
        for (number, time) in births.map(|index| (run.number(index), run.time(index))) {
            let mut left = f32::MAX;
            if recipe.clear_by < MAX_SECONDS {
                left = (recipe.clear_by - Schedule::round_time(recipe, self.elapsed, time)) as f32;
            }
            let mut rng = Rng::new(self.stream, number);
            let (particle, age) = (looks(recipe, number, left, &mut rng), (seconds - time).max(0.0));
            if (age as f32) < particle.lifetime || log.is_some() {
                let index = pool.len() - first;
                (batch.rng[index], batch.shares[index], ages[index]) = (rng, (time / seconds) as f32, age);
                pool.push(Particle { age: if log.is_some() { 0.0 } else { age as f32 }, ..particle });
            }
        }
        self.spawner.launch(&mut batch, pool, first);
        let ages = &ages[..pool.len() - first];
        match log {
            Some(log) => self.mover.catch_up_logged(pool, &batch.sources, ages, |flight| log.push(flight)),
            None => self.mover.catch_up(pool, &batch.sources, ages),
        }
    }
}

impl EmitterRecipe {
    /// Whether particles that are alive already make the same balls under both.
    pub(crate) fn ages_alike(&self, other: &Self) -> bool {
        let numbers = |it: &Self| (it.spin, it.cooling, it.fade_in, it.fade_out, it.blocks_sight, it.flatness);
        numbers(self) == numbers(other) && self.ramps() == other.ramps()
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
    fn ramps(&self) -> (&[Stop<f32>], &[Stop<Color>]) {
        (&self.size_over_life, &self.color_over_life)
    }
}
