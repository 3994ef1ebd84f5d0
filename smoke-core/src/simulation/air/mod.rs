//! The free space between the walls, and the air that moves through it.
//!
//! A [`Survey`] makes a graph of the space, which every gas flows along. [`Air`] moves the air in one [`Region`] of that
//! graph, sixteen times a second, and sleeps when nothing changes. A tick has three [`Stage`]s, so that no one
//! frame pays for all of it.

mod blast;
mod doubt;
mod flood;
mod lattice;
mod pressure;
mod region;
mod survey;
mod vent;

pub(crate) use blast::Blast;
pub use blast::{BlastRecipe, BlastSettings};
pub(crate) use doubt::are_joined;
pub(crate) use flood::Flood;
pub(crate) use lattice::{CELL, Face, GRAINS, Lattice, Site, corner, each_cell, within_block};
pub(crate) use pressure::flux;
pub(crate) use region::{AirCell, Link, Region, is_in_the_wind};
pub(crate) use survey::{MARGIN, Node, Survey, middle_of};
pub(crate) use vent::Vent;
pub use vent::{VentRecipe, VentSettings};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Environment;
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::state::{Invariants, checked, clone_by_field};
use crate::simulation::step::Ticks;
use doubt::Doubts;
use pressure::Solver;
use region::{Grower, Growth};

/// Gas and air move in steps of this length.
pub(crate) const TICK: Ticks = Ticks(62_500_000);
pub(crate) const TICK_SECONDS: f32 = 0.0625;
/// It sleeps after this many ticks in which nothing has changed.
const CALM_TICKS: u8 = 32;
/// In this many ticks each cell looks for its roof again, and the region gives up what gas has left.
const ROUND: u8 = 16;
/// In metres a second: the fastest wind that is followed. Gas crosses at most a block in a tick.
const FASTEST: f32 = 16.0;
/// In cubic metres a second.
const STRONGEST_VENT: f32 = 1000.0;
/// A vent that blows drives the air along its heading for this many metres.
const JET_LENGTH: u8 = 6;

/// The thirds of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// Loose gas is poured, and moves with the air.
    #[default]
    Flow,
    /// The region is fitted to the gas, the vents and the walls.
    Fit,
    Pressure,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Flow, Self::Fit, Self::Pressure];

    /// The time until it comes round, if the next tick begins after `wait`.
    pub fn wait(self, wait: Ticks) -> Ticks {
        if self == Self::Flow { wait } else { Ticks((wait.0 + TICK.0 / 3 * self as u64) % TICK.0) }
    }
}

/// What a vent does to one cell.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Source {
    pub place: u32,
    /// In cubic metres a second, and in metres a second.
    pub flow: f32,
    jet: Vec3,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Air {
    #[serde(deserialize_with = "checked")]
    pub region: Region,
    /// The time until its next tick. None while there is no vent and no loose gas.
    pub wait: Option<Ticks>,
    /// Its ticks so far, within a round.
    beat: u8,
    calm: u8,
    /// Whether a wall has changed in its region.
    is_stale: bool,
    /// A hash of its vents as they stood at the last tick.
    vents_hash: u64,
    #[serde(with = "crate::simulation::save::bytes")]
    pub sources: Vec<Source>,
    /// The later stages follow only a tick that has begun.
    pub next: Stage,
    /// Whether anything but the wind drives it.
    has_draught: bool,
    #[serde(skip)]
    pub survey: Survey,
    #[serde(skip)]
    doubts: Doubts,
}

clone_by_field!(Air { region, wait, beat, calm, is_stale, vents_hash, sources, next, has_draught, survey, doubts });

/// The memory that the air is moved in.
#[derive(Debug, Default)]
pub(crate) struct AirWork {
    growth: Growth,
    solver: Solver,
    /// The nodes that hold loose gas.
    occupied: Vec<Node>,
    /// The vents that are in the open, and their nodes.
    vents: Vec<(Vent, Node)>,
}

impl Air {
    /// Gives up all that it holds but its memory.
    pub fn rest(&mut self) {
        self.region.clear();
        self.survey.clear();
        self.sources.clear();
        (self.wait, self.beat, self.calm, self.is_stale, self.vents_hash) = Default::default();
        (self.next, self.has_draught) = (Stage::Flow, false);
        self.doubts.clear();
    }

    pub fn wake(&mut self) {
        self.calm = 0;
    }

    /// A wall has come, gone or moved within these bounds.
    pub fn forget(&mut self, change: Aabb, metre: f32) {
        self.survey.forget(change);
        // With no region, a vent may be waiting to be dug out.
        if self.wait.is_some() && self.region.bounds.is_none_or(|bounds| bounds.grown(1.5 * metre).overlaps(&change)) {
            (self.is_stale, self.calm) = (true, 0);
        }
    }

    /// Begins a tick, unless it sleeps.
    pub fn begin(&mut self, vents: &[Vent], walls: &Geometry, environment: &Environment) -> bool {
        let hash = Vent::hash(vents);
        if std::mem::replace(&mut self.vents_hash, hash) != hash {
            (self.is_stale, self.calm) = (true, 0);
        }
        if self.calm >= CALM_TICKS {
            return false;
        }
        self.refresh(walls, environment);
        self.next = Stage::Fit;
        true
    }

    fn refresh(&mut self, walls: &Geometry, environment: &Environment) {
        self.survey.refresh(Lattice::new(Vec3::ZERO, environment), walls);
        self.doubts.note(&self.survey, &self.region);
    }

    /// The places of all cells whose walls have changed since the region was made, and perhaps of others.
    pub fn doubted(&self) -> impl Iterator<Item = usize> {
        self.is_stale.then(|| self.doubts.places(&self.region)).into_iter().flatten()
    }

    /// Fits the region to the vents, and to the gas that is in these cells of these sites.
    pub fn fit<I: Iterator<Item = (Site, u8)>>(
        &mut self,
        gas: impl Fn() -> I,
        vents: &[Vent],
        work: &mut AirWork,
        walls: &Geometry,
        environment: &Environment,
    ) {
        self.beat = self.beat.wrapping_add(1) % ROUND;
        let has_room = |(site, _)| self.region.find(site).is_some_and(|it| self.region.cells[it].has_room_for_gas());
        let is_outgrown = self.is_stale || self.beat == 0 || self.region.is_growing || !gas().all(has_room);
        if is_outgrown && self.survey.len() > 2 * self.region.cells.len() + 4096 {
            self.survey.clear();
        }
        self.refresh(walls, environment);
        let Self { region, survey, .. } = self;
        work.vents.clear();
        for vent in vents {
            let position = vent.mouth(walls);
            let vent = Vent { position, flow: vent.flow.clamp(-STRONGEST_VENT, STRONGEST_VENT), ..*vent };
            work.vents.extend(survey.locate(position, walls).map(|node| (vent, node)));
        }
        if is_outgrown {
            work.occupied.clear();
            gas().for_each(|(site, cells)| work.occupied.extend(survey.nodes_with(site, cells, walls)));
            let mut grower = Grower { region, growth: &mut work.growth, survey, walls, environment };
            grower.regrow(&work.occupied, work.vents.iter().map(|&(_, node)| node));
            self.is_stale = false;
            self.doubts.settle();
        }
        self.sources.clear();
        for &(vent, node) in &work.vents {
            let place = |survey: &Survey, node| region.find(survey.site(node)).map(|place| place as u32);
            self.sources.extend(place(survey, node).map(|place| Source { place, flow: vent.flow, jet: Vec3::ZERO }));
            let points =
                (0..JET_LENGTH).map(|step| vent.position + vent.heading * (f32::from(step) * environment.metre()));
            let points = points.take_while(|&point| vent.flow > 0.0 && walls.is_clear(vent.position, point));
            for (left, point) in (1..=JET_LENGTH).rev().zip(points) {
                let jet =
                    vent.heading * ((2.0 * vent.flow).min(0.5 * FASTEST) * f32::from(left) / f32::from(JET_LENGTH));
                let place = survey.locate(point, walls).and_then(|node| place(survey, node));
                self.sources.extend(place.map(|place| Source { place, flow: 0.0, jet }));
            }
        }
        self.next = Stage::Pressure;
    }

    /// Begins the last stage of a tick: the wind and the vents drive the air.
    pub fn drive(&mut self, walls: &Geometry, environment: &Environment) {
        self.next = Stage::Flow;
        let wind = wind(environment);
        for cell in &mut self.region.cells {
            let block = cell.site.block();
            if (block.x + 3 * block.y + 5 * block.z).rem_euclid(ROUND.into()) == i32::from(self.beat) {
                cell.look_round(walls, environment);
            }
            cell.drive = if cell.is_windy() { wind } else { Vec3::ZERO };
        }
        self.sources.iter().for_each(|source| self.region.cells[source.place as usize].drive += source.jet);
        self.has_draught = !self.sources.is_empty();
    }

    /// Light or heavy gas drives the air of its cell, in metres a second.
    #[inline]
    pub fn lift(&mut self, place: usize, drive: Vec3) {
        self.region.cells[place].drive += drive;
        self.has_draught = true;
    }

    /// Works out how the air moves under all that drives it.
    pub fn solve(&mut self, work: &mut AirWork, environment: &Environment) {
        let solver = &mut work.solver;
        solver.begin(self.region.cells.len());
        self.sources.iter().for_each(|source| solver.surplus[source.place as usize] += source.flow);
        let whole = if environment.space.is_2d() { 4.0 } else { 6.0 };
        solver.leak(&self.region, self.sources.iter().map(|source| source.place as usize), whole);
        let is_solved = solver.solve(&mut self.region) && !self.region.is_growing;
        self.calm = if is_solved { self.calm.saturating_add(1) } else { 0 };
    }

    /// Around all the air that vents or gas keep moving, if any.
    pub fn draughty(&self, metre: f32) -> Option<Aabb> {
        self.region.bounds.filter(|_| self.has_draught).map(|bounds| bounds.grown(metre))
    }

    /// What vents and gas add to the world's wind at a point, in world units a second.
    pub fn draught(&self, point: Vec3, walls: &Geometry, environment: &Environment) -> Vec3 {
        let lattice = Lattice::new(Vec3::ZERO, environment);
        let (block, own) = lattice.cell_of(point);
        // A wall may run between the point and the centre of its cell.
        let sites = (0..lattice.cells()).map(|cell| Site::new(block, cell));
        let mut cells = sites.filter_map(|site| self.region.find(site)).map(|place| &self.region.cells[place]);
        let is_here = |cell: &&AirCell| {
            walls.is_clear(point, cell.anchor) || {
                cell.cells >> own & 1 == 1 && walls.is_clear(point, lattice.cell_center(block, own))
            }
        };
        let Some(cell) = cells.find(is_here).filter(|cell| cell.is_inner()) else { return Vec3::ZERO };
        (cell.velocity - cell.wind(environment)) * lattice.side
    }
}

impl Invariants for Air {
    fn is_valid(&self) -> bool {
        let is_sound = |it: &Source| (it.place as usize) < self.region.cells.len() && (it.jet + it.flow).is_finite();
        self.wait.is_none_or(|wait| wait <= TICK) && self.sources.iter().all(is_sound)
    }
}

/// In metres a second.
pub(crate) fn wind(environment: &Environment) -> Vec3 {
    (environment.wind() / environment.metre()).clamp_length_max(FASTEST)
}
