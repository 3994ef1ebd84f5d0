//! The smoke screen: a rack of charges, a vent that drops puffs, and the pursuers that they blind.

mod puffs;
mod rack;
mod settings;
mod vent;

pub use puffs::Puff;
pub(crate) use settings::Plan;
pub use settings::{ScreenRecipe, ScreenSettings};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::optics::{Sink, Source};
use crate::simulation::cue::stream_of;
use crate::simulation::geometry::Geometry;
use crate::simulation::particles::budget::Budget;
use crate::simulation::particles::random::join;
use crate::simulation::particles::{Particles, Trim};
use crate::simulation::state::{Edge, Edges};
use crate::simulation::state::{checked, clone_by_field};
use crate::simulation::step::Ticks;
use crate::simulation::tape::{Head, Recorded, Tape};
use crate::{Counts, Environment, Error, Event, Key, Outcome, Path, Point, Space, Step};
use puffs::{Landing, Puffs};
use rack::Charges;
use vent::Venting;

/// One car's smoke screen.
///
/// A [`World`](crate::World) keeps and steps its screens, and lends them for a HUD to read. A game with its own ECS
/// can keep one in a component instead:
///
/// ```
/// use smoke_core::*;
///
/// let (environment, mut events) = (Environment::new(Space::ThreeD), Vec::new());
/// let (car, cop) = (1, 2);
/// let mut screen = Screen::new(&environment, car, ScreenSettings::default())?;
///
/// screen.deploy(&mut events);
/// let step = Step::new(&environment, 1.0 / 60.0).expect("the dt is fine");
/// screen.step(&step, Pose::default().into(), &mut events);
/// screen.blind(environment.space(), [(cop, [0.0, 0.0, -6.0])], &mut events);
///
/// assert_eq!(screen.charges(), 1);
/// assert_eq!(events.last(), Some(&Event::Blinded { entity: cop, owner: car }));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Serialize, Deserialize)]
pub struct Screen {
    entity: u64,
    #[serde(deserialize_with = "checked")]
    plan: Plan,
    clock: Ticks,
    rack: Charges,
    vent: Option<Venting>,
    #[serde(deserialize_with = "checked")]
    puffs: Puffs,
    #[serde(deserialize_with = "checked")]
    blinded: Edges<u64>,
    retired: bool,
    /// What the key of its next press follows from, if it was added with a key.
    #[serde(default)]
    seed: Option<u64>,
    /// The key of its last press.
    #[serde(default)]
    press: Option<u64>,
}

clone_by_field!(Screen { entity, plan, clock, rack, vent, puffs, blinded, retired, seed, press });

impl Screen {
    /// A screen with a full rack, whose events name `entity`.
    ///
    /// # Errors
    /// Names the first setting that has an impossible value, or says that the puffs need too many particles.
    pub fn new(environment: &Environment, entity: u64, settings: ScreenSettings) -> Result<Self, Error> {
        Ok(Self::planned(entity, settings.plan(environment)?))
    }

    pub(crate) fn planned(entity: u64, plan: Plan) -> Self {
        let (rack, mut puffs) = (Charges::full(&plan.screen), Puffs::default());
        puffs.fit(&plan, entity);
        let (clock, vent, blinded, retired, seed, press) = Default::default();
        Self { entity, plan, clock, rack, vent, puffs, blinded, retired, seed, press }
    }

    /// Its owner.
    pub fn entity(&self) -> u64 {
        self.entity
    }

    /// The settings as they were given.
    pub fn settings(&self) -> &ScreenSettings {
        &self.plan.settings
    }

    /// The settings in force.
    pub fn recipe(&self) -> &ScreenRecipe {
        &self.plan.screen
    }

    /// What the rack holds.
    pub fn charges(&self) -> u32 {
        self.rack.charges
    }

    /// How much of the next charge has been earned, from 0 to 1. It is 0 while the rack is full.
    pub fn recharge_progress(&self) -> f32 {
        self.rack.progress(self.recipe())
    }

    /// Whether it is dropping puffs, and so ignores presses.
    pub fn is_venting(&self) -> bool {
        self.vent.is_some()
    }

    /// The puffs that blind, oldest first.
    pub fn puffs(&self) -> impl Iterator<Item = Puff> + Clone {
        self.puffs.live()
    }

    /// The pursuers inside it, in ascending order.
    pub fn blinded(&self) -> &[u64] {
        self.blinded.keys()
    }

    /// How many particles it has, and has had.
    pub fn counts(&self) -> Counts {
        self.puffs.counts()
    }

    /// Whether a fresh press of this key should deploy it.
    pub fn listens_to(&self, key: Key) -> bool {
        self.recipe().keyboard_controlled && self.recipe().deploy_keys.contains(&key)
    }

    /// Changes settings while it runs. They act on the live puffs and their smoke too.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn tune(
        &mut self,
        environment: &Environment,
        change: impl FnOnce(ScreenSettings) -> ScreenSettings,
    ) -> Result<(), Error> {
        let settings = change(self.settings().clone());
        let plan = self.plan_change(&settings, environment)?;
        Budget::of(self.room_with(&plan))?;
        self.adopt(&Step::instant(environment), plan);
        Ok(())
    }

    pub(crate) fn plan_change(&self, settings: &ScreenSettings, environment: &Environment) -> Result<Plan, Error> {
        let mut plan = settings.plan(environment)?;
        let fullest = self.puffs.slots.iter().map(|slot| slot.stream.particles.pool.len()).max().unwrap_or(0);
        if settings.capacity.is_none() && (fullest > 0 || settings == self.settings()) {
            plan.puff.capacity = plan.puff.capacity_after(&self.plan.puff, fullest);
            plan.screen.capacity = plan.puff.capacity;
        }
        Ok(plan)
    }

    /// Returns whether its smoke has changed.
    pub(crate) fn adopt(&mut self, step: &Step, plan: Plan) -> bool {
        self.puffs.fit(&plan, self.entity);
        let is_restyled = plan.puff != self.plan.puff;
        if is_restyled {
            let widen = plan.puff.emit_radius / self.plan.puff.emit_radius;
            self.puffs.restyle(&plan, step, if widen <= 1000.0 { widen } else { 1.0 });
        }
        if plan.settings != self.plan.settings {
            self.puffs.shrink(&plan);
        }
        self.rack.fit(&plan.screen);
        self.vent = self.vent.filter(|vent| vent.is_open(&plan.screen));
        self.plan = plan;
        is_restyled
    }

    /// One press: spends a charge and begins to vent, or finds the rack empty. During a vent it does nothing.
    pub fn deploy(&mut self, events: &mut Vec<Event>) -> Outcome {
        self.deploy_cued(None, Ticks::ZERO, events)
    }

    /// A press that has an age leaves its vent at the start, to be [made up](Self::make_up_press).
    pub(crate) fn deploy_cued(&mut self, key: Option<u64>, age: Ticks, events: &mut Vec<Event>) -> Outcome {
        let entity = self.entity;
        if self.is_venting() || self.retired {
            return Outcome::Ignored(if self.retired { "the screen is retired" } else { "the screen is venting" });
        }
        if key.is_some() && key == self.press {
            return Outcome::Ignored("the screen has had this press already");
        }
        self.recharge(Ticks::ZERO, events);
        // The clock of any other rack has run all along.
        let earned = if self.rack.charges == self.recipe().max_charges { age } else { Ticks::ZERO };
        if self.rack.spend() {
            events.push(Event::Deployed { entity, charges: self.rack.charges });
            self.vent = Some(Venting::default()).filter(|vent| vent.is_open(self.recipe()));
            self.seed = self.seed.map(stream_of);
            self.press = key.or(self.seed);
            // The eddies go by this clock.
            self.clock = if self.press.is_some() { Ticks::ZERO } else { self.clock - age };
            self.recharge(earned, events);
        } else {
            events.push(Event::Depleted { entity });
        }
        Outcome::Done
    }

    /// Has the smoke of its presses follow from a key, or with none from its entity.
    pub(crate) fn set_key(&mut self, key: Option<u64>) {
        (self.seed, self.press) = (key, None);
    }

    fn recharge(&mut self, dt: Ticks, events: &mut Vec<Event>) {
        let entity = self.entity;
        self.rack.recharge(&self.plan.screen, dt, |charges| events.push(Event::Recharged { entity, charges }));
    }

    /// Runs it for one step, in which the car follows `path`.
    pub fn step(&mut self, step: &Step, path: Path, events: &mut Vec<Event>) -> Outcome {
        if !path.is_valid() {
            return Outcome::BAD_POINT;
        }
        self.run(step, path, None, events);
        self.puffs.shrink(&self.plan);
        Outcome::Done
    }

    /// Runs the last press alone through a step that it has missed. It has dropped so many puffs so far.
    pub(crate) fn make_up_press(&mut self, step: &Step, path: Path, dropped: &mut usize, events: &mut Vec<Event>) {
        *dropped += self.run(step, path, Some(*dropped), events);
    }

    /// With a number of the `newest` puffs, the others and the rack wait. Returns how many it has dropped.
    fn run(&mut self, step: &Step, path: Path, newest: Option<usize>, events: &mut Vec<Event>) -> usize {
        let Self { entity, plan, rack, press, .. } = self;
        let (entity, recipe, space) = (*entity, &plan.screen, step.environment.space);
        let due = self.vent.as_mut().map(|vent| vent.advance(recipe, step.dt)).unwrap_or_default();
        self.vent = self.vent.filter(|vent| vent.is_open(recipe));

        // The rack is run up to each drop, so that events are in the same order at any frame rate.
        let mut reached = Ticks::ZERO;
        let mut recharge_until = |time: Ticks, events: &mut Vec<Event>| {
            let dt = if newest.is_some() { Ticks::ZERO } else { time - std::mem::replace(&mut reached, time) };
            rack.recharge(recipe, dt, |charges| events.push(Event::Recharged { entity, charges }));
        };
        let drops = (0..due.count).map(|index| {
            let time = due.time(index);
            recharge_until(time, events);
            let car = path.at(time.share_of(step.dt));
            let position = space.confine(car.position - car.heading(space) * recipe.drop_back)
                + if space.is_2d() { Vec3::ZERO } else { space.up() * recipe.puff_y };
            let geometry = step.geometry_at(time.share_of(step.dt));
            let position = geometry.place_source(space.confine(car.position), position, Vec3::ZERO);
            events.push(Event::Dropped { entity, position });
            Landing { time, position, key: press.map(|key| join(stream_of(key), (due.since_press + time).0)) }
        });
        self.puffs.step(plan, (&step.keeping_sides(true), self.clock), newest, drops);
        recharge_until(step.dt, events);
        self.clock = self.clock.ticked(step.dt);
        due.count as usize
    }

    /// Reports who has entered or left, given every entity that has its `pursuer_tag`. Call it after each step.
    pub fn blind<const N: usize>(
        &mut self,
        space: Space,
        pursuers: impl IntoIterator<Item = (u64, impl Point<N>)>,
        events: &mut Vec<Event>,
    ) {
        let pursuers = pursuers.into_iter().map(|(entity, at)| (entity, at.into_vec3()));
        self.blind_among(space, Trim::none().walls, pursuers, events);
    }

    /// A puff does not blind through a wall.
    pub(crate) fn blind_among(
        &mut self,
        space: Space,
        walls: Geometry,
        pursuers: impl Iterator<Item = (u64, Vec3)>,
        events: &mut Vec<Event>,
    ) {
        let (owner, radius) = (self.entity, self.recipe().blind_radius);
        let covers = |entity: u64, point: Vec3| {
            let walls = walls.ignoring(Some(owner)).ignoring(Some(entity));
            let is_near = |puff: &Puff| space.on_ground(point - puff.position).length_squared() <= radius * radius;
            self.puffs.live().filter(is_near).any(|puff| walls.is_clear(puff.position, point))
        };
        let inside = pursuers.filter_map(|(entity, at)| covers(entity, at).then_some(entity));
        self.blinded.replace(
            |_, next| next.extend(inside),
            |entity, edge| match edge {
                Edge::Came => events.push(Event::Blinded { entity, owner }),
                Edge::Went => events.push(Event::Cleared { entity, owner }),
            },
        );
    }

    /// Ends it for good, and clears whom it blinds. Step it until it [is gone](Self::is_gone), so that nothing pops.
    pub fn retire(&mut self, events: &mut Vec<Event>) {
        self.puffs.end_all();
        (self.vent, self.rack, self.retired) = (None, Charges::full(&self.plan.screen), true);
        self.blind(Space::ThreeD, None::<(u64, Vec3)>, events);
    }

    /// Whether it was retired, and the last of its smoke has died out.
    pub fn is_gone(&self) -> bool {
        self.retired && self.counts().particles == 0
    }

    pub(crate) fn is_retired(&self) -> bool {
        self.retired
    }

    /// Makes a retired screen a new one, with its old smoke still in the air.
    pub(crate) fn renew(&mut self, plan: Plan) {
        self.puffs.fit(&plan, self.entity);
        (self.rack, self.plan, self.retired) = (Charges::full(&plan.screen), plan, false);
    }

    /// Clears a pursuer that is gone.
    pub(crate) fn release(&mut self, entity: u64, events: &mut Vec<Event>) {
        if self.blinded.remove(entity) {
            events.push(Event::Cleared { entity, owner: self.entity });
        }
    }

    /// What it counts for against the limit on particles.
    pub(crate) fn room(&self) -> u64 {
        self.puffs.room(0, 0)
    }

    /// Whether it holds more than its settings need, until its older smoke is gone.
    pub(crate) fn has_slack(&self) -> bool {
        self.puffs.has_slack(&self.plan)
    }

    pub(crate) fn room_with(&self, plan: &Plan) -> u64 {
        self.puffs.room(plan.screen.max_puffs, plan.screen.capacity)
    }

    /// Hands over the particles of each puff, with their drag.
    pub(crate) fn lend_smoke(&mut self, take: &mut dyn FnMut(&mut Particles, Option<f32>)) {
        self.puffs.slots.iter_mut().for_each(|slot| take(&mut slot.stream.particles, Some(self.plan.puff.drag)));
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        for slot in &mut self.puffs.slots {
            slot.position += offset;
            slot.stream.particles.shift(offset);
        }
    }

    pub(crate) fn visit_trimmed(&self, trim: &Trim, sink: &mut dyn Sink) {
        self.puffs.slots.iter().for_each(|slot| slot.stream.particles.visit(&self.plan.puff, trim, sink));
    }
}

impl Source for Screen {
    fn visit(&self, sink: &mut dyn Sink) {
        self.visit_trimmed(&Trim::none(), sink);
    }
}

impl Recorded for Screen {
    fn still(&self) -> Self {
        Self { plan: self.plan.clone(), puffs: self.puffs.hollow(), blinded: Edges::default(), ..*self }
    }

    fn fits(&self, still: &Self) -> bool {
        self.puffs.slots.len() == still.puffs.slots.len() && self.plan.puff == still.plan.puff
    }

    fn record(&self, tape: &mut Tape) {
        self.puffs.slots.iter().for_each(|slot| tape.add_particles(&slot.stream.particles));
    }

    fn play_back(&mut self, tape: &mut Head) {
        self.puffs.slots.iter_mut().for_each(|slot| tape.particles(&mut slot.stream.particles));
    }
}
