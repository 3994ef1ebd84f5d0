//! The thin owner of all the parts, which calls them in order.

mod air;
mod bursts;
mod colliders;
mod corners;
mod cost;
mod cued;
mod effects;
mod emitters;
mod entities;
mod finished;
mod gas;
mod hiding;
mod history;
mod holes;
mod late;
mod levels;
mod links;
mod might_see;
mod pace;
mod packing;
mod producers;
mod replacing;
mod requests;
mod saving;
mod screens;
mod sight;
mod state;
mod tagged;
mod tags;
mod walls;
mod watchers;

pub use cost::UpdateCost;
pub use cued::Cued;
pub use history::{History, Past};
pub use producers::Producer;
pub use sight::Sight;
pub use watchers::{WatchRecipe, WatchSettings};

use std::mem;

use serde::{Deserialize, Serialize};

use crate::limits::DEFAULT_MEMORY_BUDGET;
use crate::simulation::gas::Schedule;
use crate::simulation::geometry::{BroadPhase, Hulls};
use crate::simulation::physics::Vortex;
use crate::simulation::sight::SightIndex;
use crate::simulation::simd::SimdLevel;
use crate::simulation::state::Edges;
use crate::simulation::state::Lazy;
use crate::simulation::step::Ticks;
use crate::simulation::stopwatch::Stopwatch;
use crate::{Counts, Environment, Error, Event, Gas, Key, Outcome, Space, Step, Vec3, WorldRecipe, WorldSettings};
use air::Blasts;
#[cfg(feature = "scene")]
pub(crate) use corners::Corner;
use corners::Corners;
use state::State;
use tagged::Tagged;
use watchers::LineOfSight;

/// All the smoke of one game, as one plain value.
///
/// Each frame, [`place`](Self::place) what has moved, [`update`](Self::update), and read the [`events`](Self::events).
/// An entity is the game's own id; it is known from the first call that names it until it is
/// [removed](Self::remove).
///
/// ```
/// use smoke_core::{Space, World};
///
/// let mut world = World::new(Space::YDown);
/// world.explosion([320.0, 180.0], 60.0);
/// world.update(1.0 / 60.0);
/// assert_eq!(world.counts().particles, 32);
/// ```
#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "saving::Saved")]
pub struct World {
    state: State,
    /// Saved, so that a held key stays held, but not hashed: each player has other keys down.
    keys: Edges<Key>,
    events: Vec<Event>,
    #[serde(skip)]
    scratch: Scratch,
}

/// What can be rebuilt from the state.
#[derive(Debug)]
struct Scratch {
    simd: SimdLevel,
    broad_phase: Lazy<BroadPhase>,
    tagged: Tagged,
    /// The pursuers near one screen.
    near: Vec<(u64, Vec3)>,
    sight: SightIndex,
    hulls: Hulls,
    corners: Corners,
    schedule: Schedule,
    blasts: Blasts,
    vortices: Vec<Vortex>,
    /// In one update: the entities that were lent a velocity, and the emitters that have finished.
    lent: Vec<u64>,
    just_finished: Vec<u64>,
    /// Those that this update has followed so far, in order, with what was seen along each.
    lines_of_sight: Vec<(LineOfSight, f32)>,
    stopwatch: Stopwatch,
    cost: UpdateCost,
    memory_budget: usize,
}

impl Default for Scratch {
    fn default() -> Self {
        let (broad_phase, tagged, near, sight, hulls, corners, schedule, blasts, lent, just_finished) =
            Default::default();
        Self {
            simd: SimdLevel::new(),
            broad_phase,
            tagged,
            near,
            sight,
            hulls,
            corners,
            schedule,
            blasts,
            vortices: Vec::new(),
            lent,
            just_finished,
            lines_of_sight: Vec::new(),
            stopwatch: Stopwatch::default(),
            cost: UpdateCost::default(),
            memory_budget: DEFAULT_MEMORY_BUDGET,
        }
    }
}

impl World {
    /// An empty world with the default settings.
    pub fn new(space: Space) -> Self {
        Self::of(State::new(WorldSettings::default(), Environment::new(space)))
    }

    /// An empty world with these settings.
    ///
    /// # Errors
    /// Names the first setting that has an impossible value.
    pub fn with_settings(space: Space, settings: WorldSettings) -> Result<Self, Error> {
        let environment = Environment::with_settings(space, &settings)?;
        Ok(Self::of(State::new(settings, environment)))
    }

    fn of(state: State) -> Self {
        Self { state, keys: Edges::default(), events: Vec::new(), scratch: Scratch::default() }
    }

    /// Which way is up.
    pub fn space(&self) -> Space {
        self.state.environment.space
    }

    /// The settings as they were given.
    pub fn settings(&self) -> &WorldSettings {
        &self.state.settings
    }

    /// The settings in force.
    pub fn recipe(&self) -> &WorldRecipe {
        &self.state.environment.recipe
    }

    /// What other settings are resolved in.
    pub fn environment(&self) -> &Environment {
        &self.state.environment
    }

    /// Changes the world's settings while it runs. After a change of scale, every built-in length follows, and effects
    /// start again.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let mut world = World::new(Space::YDown);
    /// world.tune(|settings| settings.with_look(Look::Billow))?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Names the first setting that has an impossible value, or says that there would be too many particles.
    pub fn tune(&mut self, change: impl FnOnce(WorldSettings) -> WorldSettings) -> Result<(), Error> {
        let settings = change(self.settings().clone());
        let recipe = settings.resolve(self.space())?;
        if recipe.scale == self.recipe().scale {
            return self.adopt(settings, recipe);
        }
        // Any part may refuse the new scale, so it is tried on a copy.
        let mut scaled = self.clone();
        scaled.adopt(settings, recipe)?;
        // Effects go first, and take with them their gases, whose volumes are of the old scale.
        scaled.rescale_effects()?;
        scaled.resolve_parts()?;
        scaled.state.gases.values_mut().for_each(Gas::restart);
        scaled.state.air.rest();
        *self.invalidate_scratch() = scaled.state;
        Ok(())
    }

    /// Works out each part's recipe from its settings again.
    fn resolve_parts(&mut self) -> Result<(), Error> {
        self.rescale_emitters()?;
        self.rescale_screens()?;
        self.rescale_colliders()?;
        self.rescale_walls()?;
        self.rescale_vents()?;
        self.forget_broad_phase();
        self.rescale_gases()
    }

    fn adopt(&mut self, settings: WorldSettings, recipe: WorldRecipe) -> Result<(), Error> {
        let state = &mut self.state;
        let pool = &mut state.bursts.particles.pool;
        let held = pool.capacity() as u64;
        state.budget.exchange(held, held.max(recipe.max_particles.into()))?;
        pool.raise_capacity(recipe.max_particles);
        let before = &state.environment.recipe;
        if (before.wind, before.top_down, before.seed) != (recipe.wind, recipe.top_down, recipe.seed) {
            state.gases.values_mut().for_each(|gas| gas.wake(&mut state.air));
            state.air.wake();
        }
        // These make a gas's balls. Questions read all the rest as they are asked.
        if (before.look, before.seed, before.wind, before.top_down)
            != (recipe.look, recipe.seed, recipe.wind, recipe.top_down)
        {
            self.scratch.sight.forget();
        }
        (state.settings, state.environment.recipe) = (settings, recipe);
        Ok(())
    }

    /// Uses this SIMD level rather than the best that the machine has. No result depends on it.
    #[doc(hidden)]
    pub fn set_simd(&mut self, level: SimdLevel) {
        self.scratch.simd = level;
    }

    /// Moves the world on by `dt` seconds, to the nearest nanosecond.
    ///
    /// A `dt` of 0 moves nothing, but reports what calls have done since the last update. One that is negative or not
    /// finite is ignored, and leaves no events to read.
    pub fn update(&mut self, dt: impl Into<f64>) -> Outcome {
        self.events.clear();
        let Some(dt) = Ticks::of_frame(dt.into()) else { return Outcome::Ignored("dt is negative or not finite") };
        self.scratch.stopwatch.start();
        self.events.append(&mut self.state.pending);
        if dt > Ticks::ZERO {
            self.lend_velocities(dt.seconds() as f32);
        }

        // The environment is a few numbers. The copy leaves the state free to change.
        let environment = self.state.environment.clone();
        let (mut broad_phase, mut air) = (mem::take(&mut self.scratch.broad_phase), mem::take(&mut self.state.air));
        broad_phase.get_mut().map(BroadPhase::sort_moving);
        let built = broad_phase.get_or_rebuild(|broad_phase| self.state.fill_broad_phase(broad_phase));
        let step = Step { dt, simd: self.scratch.simd, geometry: built.geometry(), ..Step::instant(&environment) };

        // Effects come first, since they release gas and set off blasts. What stands on a gas follows that.
        self.scratch.sight.forget();
        self.scratch.hulls.age();
        self.scratch.corners.sort();
        self.make_up_missed_time(&step, &mut air);
        self.step_holes(dt);
        self.state.clock = self.state.clock.ticked(dt);
        let mut vortices = mem::take(&mut self.scratch.vortices);
        self.list_vortices(dt, &mut vortices);
        let step = Step { vortices: &vortices, ..step };
        self.step_effects(&Step { air: Some(&air), ..step.clone() });
        let effects = self.scratch.stopwatch.lap();
        self.step_gases(&step, Some(built), &mut air, true, &|_, path| path);
        let gas = self.scratch.stopwatch.lap();
        let step = Step { air: Some(&air), ..step };
        self.step_parts_on_gas(&step);
        self.events.append(&mut self.state.pending);
        self.step_bursts(&step);
        self.step_emitters(&step);
        self.step_screens(&step);
        let step = Step { dt, geometry: built.geometry(), ..Step::instant(&environment) };
        self.scratch.blasts.put_off(&step, Ticks::ZERO, &mut self.state.gases, &mut air);
        (self.state.air, self.scratch.vortices) = (air, vortices);
        self.finish_blasts(step.geometry_at(1.0));
        self.scratch.corners.clear();
        self.scratch.broad_phase = broad_phase;
        if dt > Ticks::ZERO {
            self.take_velocities_back();
            self.state.entities.values_mut().for_each(|entity| entity.path.from = entity.path.to);
            self.scratch.broad_phase.get_mut().map(BroadPhase::arrive);
        }

        let particles = self.scratch.stopwatch.lap();
        self.scratch.tagged.rebuild(&self.state);
        self.blind();
        self.update_exposures();
        self.finish_effects();
        self.forget_hidden_that_are_gone();
        self.update_watchers();
        self.scratch.cost = UpdateCost { effects, gas, particles, sight: self.scratch.stopwatch.lap() };
        Outcome::Done
    }

    /// What happened in the last update, after whatever calls had raised since the one before. To change the world
    /// while going through them, copy them first with `to_vec`.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many particles there are, and have been.
    pub fn counts(&self) -> Counts {
        let state = &self.state;
        let emitters = state.emitters.values().map(|mounted| mounted.emitter.counts());
        let screens = state.screens.values().map(crate::Screen::counts);
        let effects = state.effects.playing.iter().map(|playing| playing.counts());
        let gas = Counts { particles: self.gases().map(|(_, gas)| gas.particles()).sum(), ..Counts::default() };
        [state.departed, state.bursts.counts(), state.cued_bursts.counts(), gas]
            .into_iter()
            .chain(emitters)
            .chain(screens)
            .chain(effects)
            .sum()
    }

    /// Drops the sight index, and lends the state. Whatever may change a ball goes this way.
    fn invalidate_sight(&mut self) -> &mut State {
        self.scratch.sight.forget();
        &mut self.state
    }

    /// The way to the state for anything that may change a wall or a collider too.
    fn invalidate_scratch(&mut self) -> &mut State {
        self.forget_broad_phase();
        self.invalidate_sight()
    }
}
