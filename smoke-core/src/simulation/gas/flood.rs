//! Finds the free space that is nearest by walking: Dijkstra's search over a lattice of cells.
//!
//! A step to a neighbour is barred if its segment meets a wall, so walls of any thickness hold. The search runs a few
//! cells at a time, and is state while it does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::lattice::Lattice;
use super::leaning::Leaning;
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::state::Invariants;

/// Costs are whole numbers, this many to a cell's side.
const COST_PER_CELL: f32 = 256.0;
const NONE: u32 = u32::MAX;
/// A source in a crevice looks this many cells away for one that it can see.
const WIDEST_START: i32 = 3;
/// A parcel rolls in from up to this many steps back along the way to the source.
const RUN_UP: usize = 3;
/// A parcel beside a wall rests this many cells from it, wherever the wall falls on the lattice.
const WALL_GAP: f32 = 0.3;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Node {
    cell: IVec3,
    /// From the source, or `NONE` until it is found.
    walked: u32,
    /// What buoyancy, wind and lumps add to that.
    leaning: i32,
    previous: u32,
    /// The parcel that stood here when the search began.
    parcel: u32,
    status: u32,
}

const OPEN: u32 = 0;
const FILLED: u32 = 1;
/// Filled, and the place of a parcel.
const SITE: u32 = 2;

impl Node {
    fn priority(&self, index: u32) -> Reverse<(i64, u32)> {
        Reverse((i64::from(self.walked) + i64::from(self.leaning), index))
    }
}

/// A cell that the search has filled, and that a parcel should stand in.
pub(super) struct Site {
    pub cell: IVec3,
    pub parcel: Option<usize>,
    /// From there to where a new parcel rolls in from.
    pub spawn_offset: Vec3,
    /// From there to where a parcel rests against the walls beside it.
    pub rest_offset: Vec3,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Flood {
    #[serde(with = "crate::simulation::save::bytes")]
    nodes: Vec<Node>,
    /// The places of the nodes, hashed by cell. It and the frontier follow from the nodes, and are empty in a copy.
    #[serde(skip)]
    table: Vec<u32>,
    #[serde(skip)]
    frontier: BinaryHeap<Reverse<(i64, u32)>>,
}

/// What one search runs in.
pub(super) struct Terrain<'a> {
    pub lattice: Lattice,
    pub walls: Geometry<'a>,
    pub leaning: Leaning,
    pub source: Vec3,
}

impl Terrain<'_> {
    fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        self.walls.free_share(from, to - from) >= 1.0
    }

    /// The way from a cell's centre to just short of the walls beside it, and along how many axes there is one.
    fn rest_offset(&self, center: Vec3) -> (Vec3, usize) {
        let axes = Vec3::AXES.into_iter().take(self.lattice.dimensions()).map(|axis| axis * self.lattice.side);
        let ways = axes.filter_map(|step| match [step, -step].map(|step| self.walls.free_share(center, step)) {
            [1.0, 1.0] => None,
            [ahead, 1.0] => Some(step * (ahead - WALL_GAP)),
            [1.0, behind] => Some(-step * (behind - WALL_GAP)),
            [ahead, behind] => Some(step * (0.5 * (ahead - behind))),
        });
        ways.fold((Vec3::ZERO, 0), |(sum, count), way| (sum + way, count + 1))
    }
}

impl Flood {
    /// Makes room for a search of this many cells, with its frontier and the parcels of an earlier one.
    pub fn reserve(&mut self, cells: usize) {
        let nodes = 3 * cells + 400;
        self.nodes.reserve(nodes.saturating_sub(self.nodes.len()));
        self.table.reserve((2 * nodes).next_power_of_two().saturating_sub(self.table.len()));
        self.frontier.reserve((2 * nodes).saturating_sub(self.frontier.len()));
    }

    pub fn end(&mut self) {
        self.nodes.clear();
        self.table.clear();
        self.frontier.clear();
    }

    /// Starts from the cells that the source can see. `parcels` are the cells of those that there are already.
    pub fn begin(&mut self, terrain: &Terrain, parcels: impl Iterator<Item = IVec3>) {
        self.end();
        for (parcel, cell) in (0..).zip(parcels) {
            let node = self.node_at(cell);
            self.nodes[node as usize].parcel = parcel;
        }
        let Terrain { lattice, source, .. } = *terrain;
        for reach in 1..=WIDEST_START {
            for cell in lattice.around(reach).map(|step| lattice.cell_of(source).wrapping_add(step)) {
                if terrain.is_open(source, lattice.center(cell)) {
                    let (node, cells) = (self.node_at(cell), source.distance(lattice.center(cell)) / lattice.side);
                    self.reach(node, (cells * COST_PER_CELL) as u32, NONE, terrain);
                }
            }
            if !self.frontier.is_empty() {
                break;
            }
        }
    }

    /// Fills the nearest cell that is not filled yet. None if there is no more room.
    pub fn fill(&mut self, terrain: &Terrain) -> Option<(IVec3, Option<Site>)> {
        if self.table.is_empty() {
            self.rehash();
            let found = (0..).zip(&self.nodes).filter(|(_, node)| node.status == OPEN && node.walked != NONE);
            self.frontier.extend(found.map(|(index, node)| node.priority(index)));
        }
        let mut nearest = std::iter::from_fn(|| self.frontier.pop()).map(|Reverse((_, index))| index);
        let index = nearest.find(|&index| self.nodes[index as usize].status == OPEN)?;
        let Node { cell, walked, parcel, .. } = self.nodes[index as usize];
        self.nodes[index as usize].status = FILLED;

        let (lattice, here) = (terrain.lattice, terrain.lattice.center(cell));
        let is_roomy = !terrain.walls.comes_near(Aabb::around(here, Vec3::splat(lattice.side)));
        let is_open = |next: IVec3| is_roomy || terrain.is_open(here, lattice.center(next));
        // In a passage too narrow to hold one of the lattice's own sites, other cells stand in.
        let mut is_served = false;
        for step in lattice.around(1).filter(|&step| step != IVec3::ZERO) {
            let (next, cost) = (cell.wrapping_add(step), walked.saturating_add(step_cost(step, lattice.is_2d)));
            let node = self.find(next).ok().map(|node| self.nodes[node as usize]);
            let is_nearer = node.is_none_or(|node| node.status == OPEN && cost < node.walked);
            let would_serve = !is_served && (lattice.is_site(next) || node.is_some_and(|node| node.status == SITE));
            if (is_nearer || would_serve) && is_open(next) {
                is_served |= would_serve;
                if is_nearer {
                    let node = self.node_at(next);
                    self.reach(node, cost, index, terrain);
                }
            }
        }
        // The lattice's own sites may be a metre from a corner, which would leave a gap there.
        let (rest_offset, walls) = if is_roomy { (Vec3::ZERO, 0) } else { terrain.rest_offset(here) };
        let is_corner = walls >= lattice.dimensions() || walls == 2 && (cell.x ^ cell.y ^ cell.z) & 1 == 0;
        if is_served && !lattice.is_site(cell) && !is_corner {
            return Some((cell, None));
        }
        self.nodes[index as usize].status = SITE;
        let parcel = (parcel != NONE).then_some(parcel as usize);
        let spawn_offset = if parcel.is_none() { self.spawn_offset(index, terrain) - here } else { Vec3::ZERO };
        Some((cell, Some(Site { cell, parcel, spawn_offset, rest_offset })))
    }

    /// The farthest of the last few points on the way to a node that can be seen from it.
    fn spawn_offset(&self, index: u32, terrain: &Terrain) -> Vec3 {
        let place =
            |index: u32| self.nodes.get(index as usize).map_or(terrain.source, |it| terrain.lattice.center(it.cell));
        let way = std::iter::successors(Some(index), |&index| Some(self.nodes.get(index as usize)?.previous));
        let seen = way.skip(1).take(RUN_UP).map(place).take_while(|&point| terrain.is_open(place(index), point));
        seen.last().unwrap_or(place(index))
    }

    fn reach(&mut self, index: u32, walked: u32, previous: u32, terrain: &Terrain) {
        let node = &mut self.nodes[index as usize];
        if node.walked == NONE {
            let offset = (terrain.lattice.center(node.cell) - terrain.source) / terrain.lattice.side;
            node.leaning = (terrain.leaning.at(node.cell, offset) * COST_PER_CELL) as i32;
        }
        (node.walked, node.previous) = (walked.min(NONE - 1), previous);
        self.frontier.push(node.priority(index));
    }

    /// The cell's node, or else the slot of the table that it would take.
    #[inline]
    fn find(&self, cell: IVec3) -> Result<u32, usize> {
        let [x, y, z] = cell.as_uvec3().to_array();
        let hash = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ z.wrapping_mul(0xc2b2_ae3d);
        let mut slot = (hash ^ hash >> 15) as usize;
        loop {
            slot &= self.table.len() - 1;
            match self.table[slot] {
                NONE => return Err(slot),
                node if self.nodes[node as usize].cell == cell => return Ok(node),
                _ => slot += 1,
            }
        }
    }

    fn node_at(&mut self, cell: IVec3) -> u32 {
        if 2 * self.nodes.len() >= self.table.len() {
            self.rehash();
        }
        self.find(cell).unwrap_or_else(|slot| {
            self.table[slot] = self.nodes.len() as u32;
            self.nodes.push(Node { cell, walked: NONE, leaning: 0, previous: NONE, parcel: NONE, status: OPEN });
            self.table[slot]
        })
    }

    fn rehash(&mut self) {
        self.table.clear();
        self.table.resize((2 * self.nodes.len() + 512).next_power_of_two(), NONE);
        for index in 0..self.nodes.len() {
            if let Err(slot) = self.find(self.nodes[index].cell) {
                self.table[slot] = index as u32;
            }
        }
    }
}

/// Going up or down costs a little more, so that the dome in the open is a low one.
fn step_cost(step: IVec3, is_2d: bool) -> u32 {
    const STEEPNESS: f32 = 1.15;
    let stretched = step.as_vec3() * Vec3::new(1.0, if is_2d { 1.0 } else { STEEPNESS }, 1.0);
    (stretched.length() * COST_PER_CELL) as u32
}

impl Clone for Flood {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.end();
        // Room for the whole search, so that a snapshot of any later moment fits too.
        self.nodes.reserve_exact(source.nodes.capacity());
        self.nodes.extend_from_slice(&source.nodes);
    }
}

impl Invariants for Flood {
    fn is_valid(&self) -> bool {
        self.nodes.len() <= 32 * super::MOST_CELLS as usize
    }
}
