//! The free space between the walls, and the air that moves through it.
//!
//! A [`Survey`] makes a graph of the space, which every gas flows along. [`Air`] moves the air in one [`Region`] of that
//! graph, sixteen times a second, and sleeps when nothing changes.

mod blast;
mod flood;
mod lattice;
mod pressure;
mod region;
mod survey;
mod vent;

pub(crate) use blast::Blast;
pub use blast::{BlastRecipe, BlastSettings};
pub(crate) use flood::Flood;
pub(crate) use lattice::{CELL, GRAINS, Lattice, Site, corner, each_cell, within_block};
pub(crate) use pressure::flux;
pub(crate) use region::{AirCell, Link, Region, is_in_the_wind};
pub(crate) use survey::{MARGIN, Node, Survey};
pub(crate) use vent::Vent;
pub use vent::{VentRecipe, VentSettings};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Environment;
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::state::{checked, clone_by_field};
use crate::simulation::step::Ticks;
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
    vents: u64,
    /// Whether anything but the wind drives it.
    has_draught: bool,
    #[serde(skip)]
    pub survey: Survey,
}

clone_by_field!(Air { region, wait, beat, calm, is_stale, vents, has_draught, survey });

/// The memory that the air is moved in.
#[derive(Debug, Default)]
pub(crate) struct AirWork {
    growth: Growth,
    solver: Solver,
    /// The nodes that hold loose gas.
    pub occupied: Vec<Node>,
    /// The vents that are in the open, and their nodes.
    vents: Vec<(Vent, Node)>,
    /// The place of each one's cell, with its flow.
    pub vented: Vec<(usize, f32)>,
}

impl Air {
    /// Gives up all that it holds but its memory.
    pub fn rest(&mut self) {
        self.region.clear();
        self.survey.clear();
        (self.wait, self.beat, self.calm, self.is_stale, self.vents, self.has_draught) = Default::default();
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
    pub fn begin(&mut self, vents: &[Vent], work: &mut AirWork, walls: &Geometry, environment: &Environment) -> bool {
        let hash = Vent::hash(vents);
        if std::mem::replace(&mut self.vents, hash) != hash {
            (self.is_stale, self.calm) = (true, 0);
        }
        if self.calm >= CALM_TICKS {
            return false;
        }
        if self.survey.len() > 2 * self.region.cells.len() + 4096 {
            self.survey.clear();
        }
        self.survey.refresh(Lattice::new(Vec3::ZERO, environment), walls);
        work.occupied.clear();
        work.vents.clear();
        for vent in vents {
            let position = walls.surface(vent.position, vent.heading);
            let vent = Vent { position, flow: vent.flow.clamp(-STRONGEST_VENT, STRONGEST_VENT), ..*vent };
            work.vents.extend(self.survey.locate(position, walls).map(|node| (vent, node)));
        }
        true
    }

    /// Fits the region to the gas and the vents, and lets the wind and the vents drive its air.
    pub fn drive(&mut self, work: &mut AirWork, walls: &Geometry, environment: &Environment) {
        let Self { region, survey, .. } = self;
        self.beat = self.beat.wrapping_add(1) % ROUND;
        let has_room =
            |&node: &Node| region.find(survey.site(node)).is_some_and(|it| region.cells[it].has_room_for_gas());
        if std::mem::take(&mut self.is_stale)
            || self.beat == 0
            || region.is_growing
            || !work.occupied.iter().all(has_room)
        {
            let mut grower = Grower { region, growth: &mut work.growth, survey, walls, environment };
            grower.regrow(&work.occupied, work.vents.iter().map(|&(_, node)| node));
        }
        let wind = wind(environment);
        for cell in &mut region.cells {
            let block = cell.site.block();
            if (block.x + 3 * block.y + 5 * block.z).rem_euclid(ROUND.into()) == i32::from(self.beat) {
                cell.look_round(walls, environment);
            }
            cell.drive = if cell.is_windy() { wind } else { Vec3::ZERO };
        }
        self.has_draught = !work.vents.is_empty();
        for &(vent, _) in work.vents.iter().filter(|(vent, _)| vent.flow > 0.0) {
            let points =
                (0..JET_LENGTH).map(|step| vent.position + vent.heading * (f32::from(step) * environment.metre()));
            for (left, point) in (1..=JET_LENGTH).rev().zip(points.take_while(|&it| walls.is_clear(vent.position, it)))
            {
                if let Some(place) = survey.locate(point, walls).and_then(|node| region.find(survey.site(node))) {
                    let speed = (2.0 * vent.flow).min(0.5 * FASTEST) * f32::from(left) / f32::from(JET_LENGTH);
                    region.cells[place].drive += vent.heading * speed;
                }
            }
        }
    }

    /// Light or heavy gas drives the air of its cell, in metres a second.
    #[inline]
    pub fn lift(&mut self, place: usize, drive: Vec3) {
        self.region.cells[place].drive += drive;
        self.has_draught = true;
    }

    /// Works out how the air moves under all that drives it.
    pub fn solve(&mut self, work: &mut AirWork) {
        let AirWork { solver, vents, vented, .. } = work;
        vented.clear();
        vented.extend(
            vents.iter().filter_map(|&(vent, node)| Some((self.region.find(self.survey.site(node))?, vent.flow))),
        );
        solver.begin(self.region.cells.len());
        vented.iter().for_each(|&(place, flow)| solver.surplus[place] += flow);
        let whole = 2.0 * self.survey.lattice().dimensions() as f32;
        solver.leak(&self.region, vented.iter().map(|&(place, _)| place), whole);
        let is_solved = solver.solve(&mut self.region) && !self.region.is_growing;
        self.calm = if is_solved { self.calm + 1 } else { 0 };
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
        (cell.velocity - if cell.is_windy() { wind(environment) } else { Vec3::ZERO }) * lattice.side
    }
}

/// In metres a second.
pub(crate) fn wind(environment: &Environment) -> Vec3 {
    (environment.wind() / environment.metre()).clamp_length_max(FASTEST)
}
