//! Smoke with a volume.
//!
//! A gas is a substance: whole grains, in one [`Parcel`] for each node of the free space that it is in. Grains only move
//! along the ways between nodes, so none passes a wall and none is lost. Held gas flows towards its source
//! ([`filling`]), and loose gas goes with the air ([`mixing`]). All else is the same for both.

mod balls;
mod bearing;
mod bloom;
mod burial;
mod churn;
mod cloud;
mod fading;
mod filling;
mod flow;
mod format_2;
mod leaning;
mod mixing;
mod neighbours;
mod packing;
mod parcel;
mod puffs;
mod pushing;
mod recorded;
mod sampling;
mod schedule;
mod settings;
mod spouts;
mod stirring;
mod thickness;
mod wear;
mod wisps;

pub(crate) use neighbours::wake_neighbours;
pub(crate) use packing::PackedGas;
pub(crate) use schedule::{Schedule, Surroundings, blast};
pub(crate) use settings::AREA_PER_VOLUME;
pub use settings::{GasRecipe, GasSettings};

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_LOOSE_PARCELS;
use crate::optics::Palette;
use crate::simulation::air::{Air, Lattice, Survey, TICK};
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::particles::random::{Rng, join};
use crate::simulation::physics::Flight;
use crate::simulation::space::in_range;
use crate::simulation::state::{checked, clone_by_field};
use crate::simulation::step::Ticks;
use crate::{Environment, GasKind, Look};
use cloud::Cloud;
use format_2::OldParcel;
use parcel::Parcel;
use puffs::KeptPuffs;

const MOST_CELLS: u32 = 128_000;
/// In metres: a source that has moved less is taken to be where it was.
const LEAST_MOVE: f32 = 0.25;

/// The handle of a gas in one world and its copies. That world never hands it out twice, so a stale one is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GasId(pub(crate) u64);

/// One of the gases at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GasSample {
    /// Which gas it is.
    pub gas: GasId,
    /// The game's word for it.
    pub kind: GasKind,
    /// Who is to blame. That entity may be gone.
    pub owner: Option<u64>,
    /// The share of the air that is this gas. For a held one that is 1 throughout, falling to 0 at its rim and as it
    /// fades. It does not churn, and neither the look nor the `thickness` changes it.
    pub concentration: f32,
}

/// A gas in a [`World`](crate::World), which lends it to be read.
#[derive(Debug, Serialize, Deserialize)]
pub struct Gas {
    #[serde(deserialize_with = "checked")]
    settings: GasSettings,
    #[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")]
    recipe: GasRecipe,
    /// Decides its randomness.
    key: u64,
    /// Whether that is the game's, or follows from the game's key for an effect.
    #[serde(default)]
    is_keyed: bool,
    pub(crate) owner: Option<u64>,
    /// Whom its source follows.
    pub(crate) entity: Option<u64>,
    /// Where its source is now.
    pub(crate) position: Vec3,
    /// What it counts for against the limit on particles.
    pub(crate) room: u64,
    age: Ticks,
    /// When it began to thin, and when it will be gone.
    fade: Option<[Ticks; 2]>,
    /// The middle of its cloud then, from the lattice's origin, and the square of the way from there to the rim.
    #[serde(default)]
    fade_shape: (Vec3, f32),
    #[serde(default, deserialize_with = "checked")]
    cloud: Cloud,
    /// From the start of the next update to its next tick.
    #[serde(default)]
    wait: Ticks,
    /// That of the effect which released it.
    #[serde(default)]
    pub(crate) palette: Palette,
    /// Whether that effect put it on the right side of every surface.
    #[serde(default)]
    pub(crate) keeps_side: bool,
    /// The key of that effect's part, if other parts stand on it.
    #[serde(default)]
    pub(crate) part: Option<u64>,
    /// How far cabins have carried it. Only a painter's detail follows that.
    #[serde(default, serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")]
    carried: DVec3,
    /// What save format 2 held, until it is taken in. It is written too, since a format with no names needs every field.
    #[serde(default, rename = "parcels", with = "crate::simulation::save::bytes")]
    old_parcels: Vec<OldParcel>,
    #[serde(default, rename = "origin")]
    old_origin: Vec3,
    /// What it knows of the walls, and a hash of the vents within its reach.
    #[serde(skip)]
    survey: Survey,
    #[serde(skip)]
    vents: u64,
    /// For how many ticks it has not changed. Sleep skips only ticks that would change nothing, so it is no state.
    #[serde(skip)]
    calm: u8,
    /// How far into this update it has got, and what its parcels have done on the way.
    #[serde(skip)]
    reached: Ticks,
    #[serde(skip)]
    flights: Vec<Flight>,
    #[serde(skip)]
    puffs: KeptPuffs,
}

clone_by_field!(Gas {
    settings,
    recipe,
    key,
    is_keyed,
    owner,
    entity,
    position,
    room,
    age,
    fade,
    fade_shape,
    cloud,
    wait,
    palette,
    keeps_side,
    part,
    carried,
    survey,
    vents,
    calm;
    ..old_parcels, old_origin, reached, flights, puffs
});

impl Gas {
    /// It takes over the memory of one that is gone, if there is one. [`reserve`](Self::reserve) makes it ready.
    pub(crate) fn new(
        (key, is_keyed): (u64, bool),
        settings: GasSettings,
        recipe: GasRecipe,
        gone: Option<Self>,
    ) -> Self {
        let (mut cloud, mut survey, flights, puffs) =
            gone.map(|gone| (gone.cloud, gone.survey, gone.flights, gone.puffs)).unwrap_or_default();
        cloud.clear();
        survey.clear();
        Self {
            settings,
            recipe,
            key,
            is_keyed,
            owner: None,
            entity: None,
            position: Vec3::ZERO,
            room: 0,
            age: Ticks::ZERO,
            fade: None,
            fade_shape: Default::default(),
            cloud,
            wait: Ticks::ZERO,
            palette: Palette::default(),
            keeps_side: false,
            part: None,
            carried: DVec3::ZERO,
            old_parcels: Vec::new(),
            old_origin: Vec3::ZERO,
            survey,
            vents: 0,
            calm: 0,
            reached: Ticks::ZERO,
            flights,
            puffs,
        }
    }

    /// The settings as they were given.
    pub fn settings(&self) -> &GasSettings {
        &self.settings
    }

    /// The settings in force.
    pub fn recipe(&self) -> &GasRecipe {
        &self.recipe
    }

    /// The game's word for it.
    pub fn kind(&self) -> GasKind {
        GasKind::new(&self.recipe.kind).unwrap_or_default()
    }

    /// The [key](crate::Cue::key) that it was started under. The gases of an effect with a key have keys of their own.
    pub fn key(&self) -> Option<u64> {
        self.is_keyed.then_some(self.key)
    }

    /// Who is to blame. That entity may be gone.
    pub fn owner(&self) -> Option<u64> {
        self.owner
    }

    /// The entity that its source follows, until that is removed.
    pub fn entity(&self) -> Option<u64> {
        self.entity
    }

    /// Where its source was at the last update.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Whether it has outlived its `duration` or was stopped, and is thinning away.
    pub fn is_fading(&self) -> bool {
        self.fade.is_some()
    }

    pub(crate) fn is_finished(&self, environment: &Environment) -> bool {
        let has_run_dry = || self.recipe.rate == 0.0 && self.cloud.poured >= self.recipe.grains(environment).max(1);
        self.has_faded()
            || self.cloud.parcels.is_empty() && !self.is_fading() && (self.cloud.is_stopped || has_run_dry())
    }

    fn has_faded(&self) -> bool {
        self.fade.is_some_and(|[_, end]| self.age >= end)
    }

    /// Whether another gas has brought a finished one to its end.
    pub(crate) fn was_put_out(&self) -> bool {
        self.cloud.is_smothered && self.cloud.parcels.is_empty()
    }

    /// In world units cubed, or in 2D squared.
    pub(crate) fn amount(&self, environment: &Environment) -> f64 {
        self.grains_left() * self.cloud.lattice(environment).grain()
    }

    pub(crate) fn particles(&self) -> u64 {
        self.cloud.parcels.len() as u64
    }

    /// A cell's share of a parcel and of a survey takes less memory than two particles.
    pub(crate) fn room_for(recipe: &GasRecipe, environment: &Environment) -> u64 {
        let unbounded = if recipe.loose || recipe.rate > 0.0 { MAX_LOOSE_PARCELS as u64 } else { 0 };
        2 * u64::from(recipe.cells(environment)) + 256 + unbounded
    }

    /// Makes room for the parcels that its volume is likely to need.
    pub(crate) fn reserve(&mut self, environment: &Environment) {
        let parcels = self.recipe.cells(environment) as usize / if environment.space.is_2d() { 2 } else { 4 } + 16;
        self.cloud.parcels.reserve(parcels.saturating_sub(self.cloud.parcels.len()));
        self.room = self.room.max(Self::room_for(&self.recipe, environment));
    }

    /// Its clock goes on this long after the start of the next step.
    pub(crate) fn delay(&mut self, time: Ticks) {
        (self.wait, self.reached) = (self.wait + time, time);
    }

    /// Undoes that, and says how long it was.
    pub(crate) fn take_delay(&mut self) -> Ticks {
        self.wait = self.wait - self.reached;
        std::mem::take(&mut self.reached)
    }

    pub(crate) fn adopt(&mut self, settings: GasSettings, recipe: GasRecipe, environment: &Environment) {
        if (recipe.buoyancy < 0.0) != (self.recipe.buoyancy < 0.0) {
            self.cloud.aim = None;
        }
        (self.settings, self.recipe) = (settings, recipe);
        self.survey.clear();
        self.calm = 0;
        self.reserve(environment);
    }

    /// Its blocks have another size now, so it fills anew.
    pub(crate) fn restart(&mut self) {
        let is_stopped = self.cloud.is_stopped;
        self.cloud.clear();
        self.cloud.is_stopped = is_stopped;
    }

    /// It is to look at its surroundings again.
    pub(crate) fn wake(&mut self, air: &mut Air) {
        self.calm = 0;
        if self.recipe.loose {
            air.wake();
        }
    }

    /// A wall has come, gone or moved within these bounds.
    pub(crate) fn forget(&mut self, change: Aabb, environment: &Environment) {
        // Where a source or a vent comes out of a wall hangs on more than a survey shows.
        let is_by_the_source =
            || self.cloud.aim.is_some_and(|aim| change.distance_squared(aim) < 3.0 * environment.metre().powi(2));
        if is_by_the_source() | (self.survey.forget(change) && self.vents != 0) {
            self.calm = 0;
        }
    }

    /// Its source stays where it is from now on, and that entity's wall is a wall like any other.
    pub(crate) fn detach(&mut self, position: Vec3) {
        (self.entity, self.position, self.calm) = (None, position, 0);
        self.survey.clear();
        if self.recipe.loose || self.recipe.lasts_for_ever() {
            self.stop();
        }
    }

    pub(crate) fn shift(&mut self, offset: Vec3, environment: &Environment) {
        self.position += offset;
        self.cloud.shift(offset, environment.up());
    }

    /// Brings its clock, its source and the walls that push it to a time in the update. `marked` is memory.
    fn catch_up(&mut self, time: Ticks, around: &Surroundings, marked: &mut Vec<usize>) {
        let (dt, from) = (around.step.dt, std::mem::replace(&mut self.reached, time));
        let duration = Ticks::of_setting(self.recipe.duration).max(self.age);
        self.age += time - from;
        if !self.is_fading() && !self.recipe.lasts_for_ever() && duration <= self.age {
            self.fade_from(duration);
        }
        if let Some(path) = self.entity.map(around.path_of) {
            let has_arrived = time == dt && dt > Ticks::ZERO;
            self.position = if has_arrived { path.to.position } else { path.position_at(time.share_of(dt)) };
        }
        if dt > Ticks::ZERO && around.moving_walls().next().is_some() {
            self.push(from.share_of(dt)..time.share_of(dt), around, marked);
        }
    }

    /// Looks where its source is. Returns whether that has moved.
    fn take_aim(&mut self, solids: Geometry, environment: &Environment) -> bool {
        let (position, walls) = (self.position, self.walls(solids));
        let is_near =
            |aim: Vec3| aim.distance(position) <= LEAST_MOVE * environment.metre() && walls.is_clear(position, aim);
        if self.cloud.aim.is_some_and(|aim| aim == position || is_near(aim)) {
            return false;
        }
        if self.cloud.parcels.is_empty() && !self.recipe.loose {
            self.cloud.origin = Lattice::origin_near(position, environment);
        }
        let (up, solids) = (environment.up(), solids.ignoring(self.own_wall()));
        self.cloud.floor =
            (self.recipe.buoyancy < 0.0 && up != Vec3::ZERO).then(|| solids.floor_in_the_void(position, up)).flatten();
        self.cloud.aim = Some(position);
        true
    }

    /// Whether it changes with time alone.
    fn is_flowing(&self) -> bool {
        self.recipe.rate > 0.0 && !self.cloud.is_stopped || self.recipe.decays() && !self.cloud.parcels.is_empty()
    }

    /// An entity's wall leaves its held gas alone. Loose gas belongs to the air, which knows no owners.
    pub(crate) fn own_wall(&self) -> Option<u64> {
        self.entity.filter(|_| !self.recipe.loose)
    }

    pub(crate) fn walls<'a>(&self, solids: Geometry<'a>) -> Geometry<'a> {
        solids.without_colliders().ignoring(self.own_wall())
    }

    fn look(&self, environment: &Environment) -> Look {
        self.palette.optics(environment.optics()).look
    }

    fn seed(&self, environment: &Environment) -> u64 {
        join(environment.recipe.seed, self.key)
    }

    fn rng(&self, parcel: &Parcel, environment: &Environment) -> Rng {
        Rng::new(self.seed(environment), parcel.seed.into())
    }

    /// How old it is, or was, at a time in this step.
    fn age_at(&self, time: Ticks) -> Ticks {
        self.age + time - self.reached
    }

    /// How many ticks old it is.
    fn ticks(&self) -> u64 {
        self.age.0 / TICK.0
    }

    /// The share of the time between two ticks that has passed.
    fn phase(&self) -> f32 {
        1.0 - self.wait.share_of(TICK).min(1.0)
    }

    /// How long a parcel takes to show.
    fn swelling(&self) -> f32 {
        (0.3 * self.recipe.fill_seconds as f32).clamp(0.02, 0.6)
    }

    /// Whether it is from a save that is older than its model.
    pub(crate) fn needs_migration(&self) -> bool {
        !self.old_parcels.is_empty()
    }

    /// Whether a loaded one can run.
    pub(crate) fn is_valid(&self, environment: &Environment) -> bool {
        in_range(self.position)
            && self.recipe.cells(environment) <= MOST_CELLS
            && (Self::room_for(&self.recipe, environment)..=u32::MAX.into()).contains(&self.room)
            && (self.fade_shape.0 + self.fade_shape.1).is_finite()
            && self.wait <= TICK
            && (self.old_parcels.is_empty() || self.cloud.parcels.is_empty())
    }
}
