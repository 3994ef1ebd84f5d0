//! Smoke with a volume.
//!
//! A flood fill finds the cells that the gas should fill, and spawns one parcel for every few of them. Each appears when
//! the poured volume reaches its cell. When the space changes, another fill spawns the parcels that are missing, and
//! those that it does not reach dwindle.

mod balls;
mod flood;
mod kind;
mod lattice;
mod leaning;
mod parcel;
mod search;
mod settings;

pub use kind::GasKind;
pub(crate) use settings::AREA_PER_VOLUME;
pub use settings::{GasRecipe, GasSettings};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::optics::Palette;
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::particles::random::join;
use crate::simulation::settings::ramp::ease;
use crate::simulation::space::in_range;
use crate::simulation::state::{checked, clone_by_field};
use crate::simulation::step::Ticks;
use crate::{Environment, Path, Step};
use flood::Flood;
use lattice::{CELL, Lattice};
use parcel::Parcel;
use search::Search;

const MOST_CELLS: u32 = 128_000;
/// A search runs a little on each of these ticks of the gas's clock, 64 to a second.
const TICK: Ticks = Ticks(15_625_000);
/// A new one can begin on every eighth.
const TICKS_PER_LOOK: u64 = 8;
/// A long frame follows a moving source through only this much of its end, so that it takes bounded time.
const FOLLOWED: Ticks = Ticks(1_000_000_000);
/// In metres from a parcel: the concentration is full up to the first, and nothing from the second.
const REACH: [f32; 2] = [1.0, 1.6];
/// The share of a gas, from its rim inwards, that is thinning at any one time.
const FADE_DEPTH: f32 = 0.9;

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
    /// 1 throughout the gas, falling to 0 at its rim and as it fades. It does not churn, and neither the look nor the
    /// `thickness` changes it.
    pub concentration: f32,
}

/// A gas in a [`World`](crate::World), which lends it to be read.
#[derive(Debug, Serialize, Deserialize)]
pub struct Gas {
    #[serde(deserialize_with = "checked")]
    settings: GasSettings,
    #[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")]
    recipe: GasRecipe,
    key: u64,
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
    /// The highest rank among its parcels, once it is thinning.
    rim: u32,
    /// That of its lattice.
    origin: Vec3,
    #[serde(with = "crate::simulation::save::bytes")]
    parcels: Vec<Parcel>,
    /// Around the centres of the cells that it fills, or is leaving.
    bounds: Aabb,
    /// Whether its space has changed since the last search began.
    is_stale: bool,
    search: Search,
    #[serde(deserialize_with = "checked")]
    flood: Flood,
    /// That of the effect which released it.
    #[serde(default)]
    pub(crate) palette: Palette,
    /// Whether that effect put it on the right side of every surface.
    #[serde(default)]
    pub(crate) keeps_side: bool,
}

clone_by_field!(Gas {
    settings,
    recipe,
    key,
    owner,
    entity,
    position,
    room,
    age,
    fade,
    rim,
    origin,
    parcels,
    bounds,
    is_stale,
    search,
    flood,
    palette,
    keeps_side
});

impl Gas {
    /// It takes over the memory of one that is gone, if there is one. [`reserve`](Self::reserve) makes it ready.
    pub(crate) fn new(key: u64, settings: GasSettings, recipe: GasRecipe, gone: Option<Self>) -> Self {
        let (mut parcels, mut flood) = gone.map(|gone| (gone.parcels, gone.flood)).unwrap_or_default();
        parcels.clear();
        flood.end();
        Self {
            settings,
            recipe,
            key,
            owner: None,
            entity: None,
            position: Vec3::ZERO,
            room: 0,
            age: Ticks::ZERO,
            fade: None,
            rim: 0,
            origin: Vec3::ZERO,
            parcels,
            bounds: Aabb::EMPTY,
            is_stale: true,
            search: Search::default(),
            flood,
            palette: Palette::default(),
            keeps_side: false,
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

    pub(crate) fn is_finished(&self) -> bool {
        self.fade.is_some_and(|[_, end]| self.age >= end)
    }

    pub(crate) fn particles(&self) -> u64 {
        self.parcels.iter().filter(|parcel| parcel.presence(self.age) > 0.0).count() as u64
    }

    /// A cell takes about as much memory as two particles, and a search has more cells than it fills.
    pub(crate) fn room_for(recipe: &GasRecipe, environment: &Environment) -> u64 {
        2 * u64::from(recipe.cells(environment)) + 256
    }

    /// Makes room for all that it can come to hold, so that no frame allocates.
    pub(crate) fn reserve(&mut self, environment: &Environment) {
        let cells = self.recipe.cells(environment) as usize;
        self.parcels.reserve((cells + cells / 4 + 16).saturating_sub(self.parcels.len()));
        self.flood.reserve(cells);
        self.room = self.room.max(Self::room_for(&self.recipe, environment));
    }

    pub(crate) fn adopt(&mut self, settings: GasSettings, recipe: GasRecipe, environment: &Environment) {
        let space = |it: &GasRecipe| (it.volume, it.buoyancy, it.normal, it.fill_seconds);
        self.is_stale |= space(&recipe) != space(&self.recipe);
        (self.settings, self.recipe) = (settings, recipe);
        self.reserve(environment);
    }

    /// Its cells have another size now, so it fills anew.
    pub(crate) fn restart(&mut self) {
        self.parcels.clear();
        self.flood.end();
        (self.search.is_running, self.is_stale) = (false, true);
    }

    /// A wall has come, gone or moved within these bounds.
    pub(crate) fn mark_dirty(&mut self, change: Aabb, environment: &Environment) {
        let source = Aabb::between(self.search.position, self.search.source);
        self.is_stale |= self.bounds.union(source).grown(3.5 * CELL * environment.metre()).overlaps(&change);
    }

    /// The wind has changed, or something else that reaches all of it.
    pub(crate) fn mark_all_dirty(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        for point in [&mut self.position, &mut self.origin, &mut self.search.position, &mut self.search.source] {
            *point += offset;
        }
        self.bounds = self.bounds.shifted(offset);
    }

    /// Begins to thin at `now`, from as far as it has got.
    fn fade_from(&mut self, now: Ticks) {
        self.fade = Some([now, now + Ticks::of_setting(self.recipe.fade_seconds)]);
        self.parcels.retain(|parcel| parcel.born() < now && !parcel.is_gone(now));
        self.rim = self.parcels.iter().map(|parcel| parcel.rank).max().unwrap_or(0);
        self.flood.end();
        self.search.is_running = false;
    }

    pub(crate) fn stop(&mut self) {
        if !self.is_fading() {
            self.fade_from(self.age);
        }
    }

    /// Runs it for one step, in which its source follows `path`.
    pub(crate) fn step(&mut self, step: &Step, path: Path) {
        let (start, end) = (self.age, self.age + step.dt);
        let duration = Ticks::of_setting(self.recipe.duration).max(start);
        let fades = !self.recipe.lasts_for_ever() && duration <= end;
        let walls = step.geometry.without_colliders().ignoring(self.entity).at(1.0).keeping_sides(self.keeps_side);
        let mut tick = start.0.div_ceil(TICK.0);
        while !self.is_fading() && TICK.times(tick) < if fades { duration } else { end } {
            let now = TICK.times(tick);
            let position = path.position_at((now - start).share_of(step.dt));
            let has_moved = position.distance(self.search.position) > 0.5 * CELL * step.environment.metre()
                || !walls.is_clear(position, self.search.position);
            let is_followed = end - now <= FOLLOWED;
            if !self.search.is_running && tick % TICKS_PER_LOOK == 0 && (self.is_stale || has_moved && is_followed) {
                self.begin_search(now, position, walls, step.environment);
            }
            if self.search.is_running {
                self.search_on(now, walls, step.environment);
            }
            if self.is_stale {
                self.bar_births(now, walls, step.environment);
            }
            let is_idle = !self.search.is_running && !self.is_stale;
            tick = if is_idle {
                (tick + 1).max((end - FOLLOWED).0 / TICK.0).next_multiple_of(TICKS_PER_LOOK)
            } else {
                tick + 1
            };
        }
        if fades && !self.is_fading() {
            self.fade_from(duration);
        }
        (self.age, self.position) = (end, if step.dt == Ticks::ZERO { path.from.position } else { path.to.position });
    }

    fn seed(&self, environment: &Environment) -> u64 {
        join(environment.recipe.seed, self.key)
    }

    /// The share of a parcel that the fade has left.
    #[inline]
    fn unfaded(&self, parcel: &Parcel) -> f32 {
        let Some([start, end]) = self.fade else { return 1.0 };
        let left = if self.age >= end { 0.0 } else { 1.0 - (self.age - start).share_of(end - start) };
        ease((left * (1.0 + FADE_DEPTH) - parcel.rank as f32 / self.rim.max(1) as f32) / FADE_DEPTH)
    }

    /// No point outside these has any concentration.
    pub(crate) fn reach(&self, environment: &Environment) -> Aabb {
        self.bounds.grown(REACH[1] * environment.metre())
    }

    /// That of the parcel which has most to give and no wall in between.
    pub(crate) fn concentration(&self, point: Vec3, walls: Geometry, environment: &Environment) -> f32 {
        if !self.reach(environment).overlaps(&Aabb::between(point, point)) {
            return 0.0;
        }
        let (lattice, [full, none]) =
            (Lattice::new(self.origin, environment), REACH.map(|it| it * environment.metre()));
        self.parcels.iter().fold(0.0, |most: f32, parcel| {
            let center = lattice.center(parcel.cell);
            let squared = center.distance_squared(point);
            if most >= 1.0 || squared >= none * none {
                return most;
            }
            let here =
                ease(parcel.presence(self.age)) * self.unfaded(parcel) * ease((none - squared.sqrt()) / (none - full));
            if here > most && walls.is_clear(point, center) { here } else { most }
        })
    }

    /// Whether a loaded one can run.
    pub(crate) fn is_valid(&self, environment: &Environment) -> bool {
        let points = [self.origin, self.search.position, self.search.source];
        in_range(self.position)
            && self.recipe.cells(environment) <= MOST_CELLS
            && (Self::room_for(&self.recipe, environment)..=u32::MAX.into()).contains(&self.room)
            && points.iter().all(|point| point.is_finite())
            && self.parcels.len() <= 8 * MOST_CELLS as usize
            && self.parcels.iter().all(Parcel::is_valid)
    }
}
