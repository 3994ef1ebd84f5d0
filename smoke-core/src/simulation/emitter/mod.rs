//! Smoke over time.

mod birth;
mod flat;
mod presets;
mod schedule;
mod settings;
mod sprites;
mod stream;

pub use presets::Preset;
pub(crate) use schedule::Schedule;
pub(crate) use settings::AMPLE;
pub use settings::{Direction, EmitterRecipe, EmitterSettings, Shape, TimedBurst};
pub(crate) use sprites::BAND;
pub use sprites::{Flipbook, Orientation};
pub(crate) use stream::{Log, Stream, StreamContext, most_births};

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::optics::{Sink, Source};
use crate::simulation::particles::{Particles, Trim};
use crate::simulation::state::{Invariants, checked, clone_by_field};
use crate::simulation::step::Ticks;
use crate::simulation::tape::{Head, Recorded, Tape};
use crate::{Counts, Environment, Error, Outcome, Path, Pose, Step};
use flat::Flattener;

/// Makes particles over time, within a capacity of its own.
///
/// A [`World`](crate::World) keeps and steps its emitters. One can also be kept alone:
///
/// ```
/// use smoke_core::*;
///
/// let environment = Environment::new(Space::YUp);
/// let mut emitter = Emitter::new(&environment, 1, EmitterSettings::default().with_emit_rate(10.0))?;
/// let step = Step::new(&environment, 0.5).expect("half a second is a fine dt");
/// emitter.step(&step, Pose::default().into());
/// assert_eq!(emitter.counts().particles, 5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Serialize, Deserialize)]
pub struct Emitter {
    #[serde(deserialize_with = "checked")]
    settings: EmitterSettings,
    #[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")]
    recipe: EmitterRecipe,
    pub(crate) stream: Stream,
    clock: Ticks,
    /// Where its last step ended. None before the first.
    #[serde(deserialize_with = "checked")]
    pose: Option<Pose>,
    /// It was restarted, or has been paused since it was made.
    #[serde(default)]
    is_starting: bool,
    /// How far its local particles have been carried in all. Their eddies go with them.
    #[serde(default, deserialize_with = "checked")]
    carried: DVec3,
    /// It has jumped or rested since its last births, so its ribbon goes on as a new piece.
    #[serde(default)]
    is_ribbon_cut: bool,
}

clone_by_field!(Emitter { settings, recipe, stream, clock, pose, is_starting, carried, is_ribbon_cut });

impl Emitter {
    /// Emitters with different keys have different randomness.
    ///
    /// # Errors
    /// Names the first setting that has an impossible value.
    pub fn new(environment: &Environment, key: u64, settings: impl Into<EmitterSettings>) -> Result<Self, Error> {
        let settings = settings.into();
        let recipe = settings.resolve(environment)?;
        Ok(Self::resolved(key, settings, recipe))
    }

    pub(crate) fn resolved(key: u64, settings: EmitterSettings, recipe: EmitterRecipe) -> Self {
        let mut emitter = Self::unreserved(key, settings, recipe);
        emitter.stream.particles.pool.raise_capacity(emitter.recipe.capacity);
        emitter
    }

    /// One whose pool has no room yet.
    pub(crate) fn unreserved(key: u64, settings: EmitterSettings, recipe: EmitterRecipe) -> Self {
        let stream = Stream::new(key);
        Self {
            settings,
            recipe,
            stream,
            clock: Ticks::ZERO,
            pose: None,
            is_starting: false,
            carried: DVec3::ZERO,
            is_ribbon_cut: false,
        }
    }

    /// The settings as they were given.
    pub fn settings(&self) -> &EmitterSettings {
        &self.settings
    }

    /// The settings in force.
    pub fn recipe(&self) -> &EmitterRecipe {
        &self.recipe
    }

    /// Changes settings while it runs. Forces and ramps act on all its particles, the rest on later births.
    ///
    /// # Errors
    /// Names the first setting that has an impossible value.
    pub fn tune(
        &mut self,
        environment: &Environment,
        change: impl FnOnce(EmitterSettings) -> EmitterSettings,
    ) -> Result<(), Error> {
        let settings = change(self.settings.clone());
        let recipe = self.resolve_change(&settings, environment)?;
        self.adopt(settings, recipe);
        Ok(())
    }

    pub(crate) fn resolve_change(
        &self,
        settings: &EmitterSettings,
        environment: &Environment,
    ) -> Result<EmitterRecipe, Error> {
        let mut recipe = settings.resolve(environment)?;
        let alive = self.stream.particles.pool.len();
        if settings.capacity.is_none() && (alive > 0 || *settings == self.settings) {
            recipe.capacity = recipe.capacity_after(&self.recipe, alive);
        }
        Ok(recipe)
    }

    pub(crate) fn adopt(&mut self, settings: EmitterSettings, recipe: EmitterRecipe) {
        if settings != self.settings {
            self.stream.particles.pool.lower_capacity(recipe.capacity);
        }
        self.stream.particles.pool.raise_capacity(recipe.capacity);
        self.adopt_unreserved(settings, recipe);
    }

    pub(crate) fn adopt_unreserved(&mut self, settings: EmitterSettings, recipe: EmitterRecipe) {
        self.stream.retune(&self.recipe, &recipe);
        (self.settings, self.recipe) = (settings, recipe);
    }

    pub(crate) fn forget_image(&mut self) {
        self.recipe.image = Default::default();
    }

    /// Ends its births. Its particles live out their lives.
    pub fn stop(&mut self) {
        self.stream.stop();
    }

    /// Sets its clock back to the start, also after it has stopped or finished. Its particles stay, and it
    /// prewarms again.
    pub fn restart(&mut self) {
        self.stream.restart(&self.recipe);
        self.is_starting = true;
    }

    /// Whether it has ended or was stopped, and its last particle has died.
    pub fn is_finished(&self) -> bool {
        self.stream.is_spent(&self.recipe)
    }

    /// Whether one that has finished would still have, if it were tuned to this.
    pub(crate) fn stays_finished_under(&self, recipe: &EmitterRecipe) -> bool {
        self.stream.is_spent_after_retune(&self.recipe, recipe)
    }

    /// How many particles it has, and has had.
    pub fn counts(&self) -> Counts {
        self.stream.particles.counts()
    }

    /// Runs it for one step along `path`. A path that does not begin where the last one ended is a teleport.
    pub fn step(&mut self, step: &Step, path: Path) -> Outcome {
        if !path.is_valid() {
            return Outcome::BAD_POINT;
        }
        self.step_logged(step, path, None);
        Outcome::Done
    }

    #[inline]
    pub(crate) fn step_logged(&mut self, step: &Step, path: Path, log: Log) {
        let act =
            |stream: &mut Stream, recipe: &_, step: &Step, path, end| stream.step_logged(recipe, step, path, end, log);
        if self.recipe.orientation == Orientation::Ribbon && !self.recipe.local {
            self.cut_ribbon_at_gaps(path.from);
        }
        match self.pose {
            None => self.is_starting = true,
            Some(last) if self.recipe.local => self.carry(step, last, path.from),
            Some(_) => {}
        }
        if self.is_starting && !self.recipe.paused {
            self.is_starting = false;
            self.run(&step.before(Ticks::of_setting(self.recipe.prewarm)), path.from.into(), Stream::prewarm);
        }
        // With no time gone, the move is still to come.
        let path = if step.dt == Ticks::ZERO { path.from.into() } else { path };
        self.pose = Some(path.to);
        if self.recipe.local {
            let held = path.half_turned();
            self.carry(step, path.from, held);
            self.run(step, path, act);
            self.carry(&step.part(step.dt, step.dt), held, path.to);
        } else {
            self.run(step, path, act);
        }
    }

    fn cut_ribbon_at_gaps(&mut self, start: Pose) {
        let EmitterRecipe { paused, intensity, emit_rate, emit_per_unit, ref bursts, .. } = self.recipe;
        let rests = paused || bursts.is_empty() && (intensity == 0.0 || emit_rate == 0.0 && emit_per_unit == 0.0);
        self.is_ribbon_cut |=
            self.pose.is_some_and(|last| rests || self.is_starting || last.position != start.position);
        if !rests && std::mem::take(&mut self.is_ribbon_cut) {
            self.stream.begin_piece();
        }
    }

    /// Moves its particles, and makes none. They are pulled towards what goes along `anchor`.
    pub(crate) fn advance(&mut self, step: &Step, anchor: Path, log: Log) {
        self.run(step, anchor, |stream, recipe, step, anchor, end| stream.advance(recipe, step, anchor, end, log));
    }

    /// Adds the births of a copy, in the last part of the step that it has just [advanced](Self::advance) by.
    pub(crate) fn emit_copy(&mut self, step: &Step, copy: StreamContext, log: Log) {
        self.stream.emit_copy(&self.recipe, step, self.clock, copy, log);
    }

    fn run(&mut self, step: &Step, path: Path, act: impl FnOnce(&mut Stream, &EmitterRecipe, &Step, Path, Ticks)) {
        self.clock = self.clock.ticked(step.dt);
        if self.carried == DVec3::ZERO {
            return act(&mut self.stream, &self.recipe, step, path, self.clock);
        }
        let environment = &Environment { shifted: step.environment.shifted + self.carried, ..step.environment.clone() };
        act(&mut self.stream, &self.recipe, &Step { environment, ..step.clone() }, path, self.clock);
    }

    /// Local particles are kept in world coordinates too, so that all else can treat them alike.
    fn carry(&mut self, step: &Step, from: Pose, to: Pose) {
        if from == to {
            return;
        }
        self.carried += to.position.as_dvec3() - from.position.as_dvec3();
        let (space, pool) = (step.environment.space, &mut self.stream.particles.pool);
        let geometry = step.geometry_at(0.0).ignoring_own_collider();
        if !(Path { from, to }).turns() {
            let offset = to.position - from.position;
            return pool
                .positions
                .iter_mut()
                .for_each(|position| *position = geometry.slide(*position, *position + offset));
        }
        let turn = to.axes(space) * from.axes(space).transpose();
        let carried = |position: Vec3| geometry.slide(position, to.position + turn * (position - from.position));
        pool.positions.iter_mut().for_each(|position| *position = carried(*position));
        pool.velocities.iter_mut().for_each(|velocity| *velocity = turn * *velocity);
    }

    /// Hands over its particles with their drag, unless they are pictures that have none, as a scorch mark is.
    pub(crate) fn lend_smoke(&mut self, take: &mut dyn FnMut(&mut Particles, Option<f32>)) {
        if self.recipe.drag > 0.0 || !self.recipe.has_sprites() {
            take(&mut self.stream.particles, Some(self.recipe.drag));
        }
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.stream.particles.shift(offset);
        self.pose.iter_mut().for_each(|pose| pose.position += offset);
    }

    pub(crate) fn visit_trimmed(&self, trim: &Trim, sink: &mut dyn Sink) {
        let (recipe, particles) = (&self.recipe, &self.stream.particles);
        match (sink.is_sight(), recipe.has_sprites()) {
            (true, _) if !recipe.blocks_sight => {}
            // One that has never been placed holds the particles of many copies.
            (false, true) => recipe.visit_sprites(particles, self.pose.is_none(), trim, sink),
            (_, false) if recipe.flatness > 0.0 && trim.up != Vec3::ZERO => {
                particles.visit(recipe, trim, &mut Flattener { sink, up: trim.up, flatness: recipe.flatness });
            }
            _ => particles.visit(recipe, trim, sink),
        }
    }
}

impl Source for Emitter {
    fn visit(&self, sink: &mut dyn Sink) {
        self.visit_trimmed(&Trim::none(), sink);
    }
}

impl Recorded for Emitter {
    fn still(&self) -> Self {
        Self::unreserved(0, EmitterSettings::default(), self.recipe.clone())
    }

    fn fits(&self, still: &Self) -> bool {
        self.recipe == still.recipe
    }

    fn record(&self, tape: &mut Tape) {
        tape.add([self.pose.is_some().into()]);
        tape.add_particles_with(&self.stream.particles, self.recipe.orientation == Orientation::Velocity);
    }

    fn play_back(&mut self, tape: &mut Head) {
        self.pose = (tape.number() == 1).then(Pose::default);
        tape.particles(&mut self.stream.particles);
    }
}

impl Invariants for Option<Pose> {
    fn is_valid(&self) -> bool {
        self.is_none_or(|pose| pose.is_finite())
    }
}
