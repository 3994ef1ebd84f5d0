//! One tick of one gas, and the part of it that held and loose gas share: each parcel finds its node, and what has no
//! room there is squeezed out or smothered.

use glam::Vec3;

use super::Gas;
use super::cloud::Cloud;
use super::filling::Berth;
use super::mixing::Tally;
use super::neighbours::{Neighbour, Neighbours};
use super::parcel::{BURIED, KNOWS_ITS_WALLS, PUSHED, Parcel, whole_grains};
use crate::Environment;
use crate::limits::MAX_GAS_PARCELS;
use crate::simulation::air::{Flood, GRAINS, Node, Survey};
use crate::simulation::geometry::Geometry;
use crate::simulation::particles::random::join;
use crate::simulation::state::IdMap;

/// A node holds at most this many grains, however hard a wall presses. The rest is crushed.
const MOST_PRESSED: u32 = 8 * GRAINS;
/// Squeezed gas looks through at most this many nodes for room.
const FARTHEST_SPILL: usize = 4096;
/// A new parcel rolls in from this many nodes back along the way to it.
const RUN_UP: usize = 2;
/// The concentration at which one gas smothers another.
const SMOTHERS: f32 = 0.3;

/// The memory that gases flow in.
#[derive(Debug, Default)]
pub(crate) struct GasWork {
    pub(super) flood: Flood,
    pub(super) berths: Vec<Berth>,
    pub(super) tallies: Vec<Tally>,
    pub(super) newcomers: Vec<Parcel>,
    /// Places of parcels, or of air cells.
    pub(super) marked: Vec<usize>,
}

/// A gas whose cloud has been taken out for a tick, so that it can read the others meanwhile.
pub(super) struct Flow<'a> {
    pub gas: &'a Gas,
    pub cloud: &'a mut Cloud,
    pub survey: &'a mut Survey,
    pub work: &'a mut GasWork,
    pub walls: &'a Geometry<'a>,
    pub limits: Limits<'a>,
    pub environment: &'a Environment,
}

/// What bars a gas from a node, other than walls.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub others: &'a IdMap<Gas>,
    pub neighbours: &'a Neighbours,
    pub floor: Option<f32>,
    pub walls: &'a Geometry<'a>,
    pub environment: &'a Environment,
}

impl Limits<'_> {
    #[inline]
    fn taken_by(&self, gases: &[Neighbour], point: Vec3) -> f32 {
        let gases = gases.iter().filter_map(|it| Some((self.others.get(it.rank.id)?, it.age)));
        gases.map(|(gas, age)| gas.filling_at(point, age, self.walls, self.environment)).sum()
    }

    #[inline]
    pub fn smothers(&self, point: Vec3) -> bool {
        self.taken_by(&self.neighbours.smotherers, point) >= SMOTHERS
    }

    #[inline]
    pub fn is_under_the_floor(&self, point: Vec3) -> bool {
        self.floor.is_some_and(|floor| point.dot(self.environment.up()) <= floor - 0.5 * self.environment.metre())
    }

    #[inline]
    pub fn admits(&self, anchor: Vec3) -> bool {
        !self.is_under_the_floor(anchor) && !self.smothers(anchor)
    }

    /// The grains of a node's `capacity` that older gases leave.
    #[inline]
    pub fn room(&self, anchor: Vec3, capacity: u32) -> u32 {
        capacity.saturating_sub((self.taken_by(&self.neighbours.elders, anchor) * capacity as f32 + 0.5) as u32)
    }
}

impl Flow<'_> {
    /// A parcel's node, once it has [found](Self::find_nodes) that.
    #[inline]
    fn node_of(&mut self, place: usize) -> Option<Node> {
        let parcel = &self.cloud.parcels[place];
        self.survey.nodes_with(parcel.site, parcel.cells, self.walls).next()
    }

    /// Puts each parcel at the anchor of the node that it is in now.
    pub fn find_nodes(&mut self) {
        if self.settle() {
            self.dig_out();
            self.settle();
        }
    }

    /// Returns whether it has left out any that are buried.
    fn settle(&mut self) -> bool {
        let (Self { cloud, survey, walls, .. }, mut has_moved, mut has_buried) = (self, false, false);
        for place in 0..cloud.parcels.len() {
            let Parcel { site, position, cells, flags, .. } = cloud.parcels[place];
            let before = |survey: &mut Survey| survey.nodes_with(site, cells, walls);
            let node = before(survey).find(|&node| survey.anchor(node) == position);
            let is_buried = || flags & PUSHED == 0 && walls.encloses(position);
            // A wall that is put down on it squeezes it into what is left of its node.
            let node = node
                .or_else(|| survey.locate(position, walls))
                .or_else(|| before(survey).next().filter(|_| is_buried()));
            let Some(node) = node else {
                has_moved = true;
                if is_buried() {
                    cloud.parcels[place].flags |= BURIED;
                    has_buried = true;
                } else {
                    cloud.hand_over(place, walls, survey.lattice());
                }
                continue;
            };
            let (parcel, found) =
                (&mut cloud.parcels[place], (survey.site(node), survey.anchor(node), survey.cells(node)));
            parcel.flags = flags & !PUSHED | KNOWS_ITS_WALLS;
            if found != (site, position, cells) {
                (parcel.site, parcel.position, parcel.cells) = found;
                parcel.lag += position - parcel.position;
                has_moved = true;
            }
            if found != (site, position, cells) || parcel.walled != survey.walled(node) {
                parcel.lean_on(survey.walled(node), walls, survey.lattice().side);
                cloud.has_changed = true;
            }
        }
        if has_moved {
            cloud.parcels.retain(|parcel| !parcel.is_gone());
            cloud.sort();
            cloud.has_changed = true;
        }
        has_buried
    }

    /// Moves the gas that a node has no room for to the nearest that have. `slack` is in grains.
    pub fn spill(&mut self, slack: u32) {
        let (lattice, limits, mut place) = (self.survey.lattice(), self.limits, 0);
        // The search that found no room would find none from any other of its nodes.
        let mut is_jammed = false;
        while let Some(&Parcel { site, position, amount, cells, .. }) = self.cloud.parcels.get(place) {
            let surplus =
                if amount > slack { amount.saturating_sub(limits.room(position, lattice.capacity(cells))) } else { 0 };
            let node = (surplus > slack).then(|| self.node_of(place)).flatten();
            if let Some(node) = node.filter(|&node| !(is_jammed && self.work.flood.has_taken(node))) {
                let left = self.spill_from(node, surplus);
                place = self.cloud.find(site).unwrap_or(place);
                self.cloud.parcels[place].amount -= surplus - left;
                (is_jammed, self.cloud.has_changed) = (left > 0, self.cloud.has_changed || left < surplus);
            }
            let amount = &mut self.cloud.parcels[place].amount;
            self.cloud.has_changed |= *amount > MOST_PRESSED;
            (*amount, place) = (MOST_PRESSED.min(*amount), place + 1);
        }
    }

    /// Returns the grains that found no room.
    fn spill_from(&mut self, start: Node, mut grains: u32) -> u32 {
        let Self { cloud, survey, work: GasWork { flood, .. }, walls, limits, .. } = self;
        flood.begin(survey, start, survey.anchor(start));
        for _ in 0..FARTHEST_SPILL {
            let Some(node) = flood.take_nearest().filter(|_| grains > 0) else { break };
            let (site, room) = (survey.site(node), limits.room(survey.anchor(node), survey.capacity(node)));
            let given = room.saturating_sub(cloud.amount_at(site)).min(grains);
            if given > 0 && cloud.parcels.len() < MAX_GAS_PARCELS {
                let place = cloud.find(site).unwrap_or_else(|place| {
                    cloud.parcels.insert(place, rolling_in(node, survey, flood));
                    place
                });
                (cloud.parcels[place].amount, grains) = (cloud.parcels[place].amount + given, grains - given);
            }
            flood.spread(node, survey, walls, |survey, node| limits.admits(survey.anchor(node)).then_some(0.0));
        }
        grains
    }

    /// Takes away the gas that another smothers. If that reaches the source, nothing more is poured.
    pub fn smother(&mut self) {
        if self.limits.neighbours.smotherers.is_empty() {
            return;
        }
        let Cloud { parcels, is_smothered, has_changed, is_stopped, .. } = self.cloud;
        for parcel in parcels.iter_mut().filter(|parcel| parcel.amount > 0 && self.limits.smothers(parcel.position)) {
            (parcel.amount, *is_smothered, *has_changed) = (0, true, true);
        }
        if !*is_stopped && self.source().is_some_and(|(_, node)| self.limits.smothers(self.survey.anchor(node))) {
            (self.cloud.is_stopped, self.cloud.is_smothered) = (true, true);
        }
    }

    /// Takes a share of each parcel away.
    pub fn thin(&mut self, share: impl Fn(&Parcel) -> f32) {
        let chance = self.chance();
        for parcel in &mut self.cloud.parcels {
            let lost = whole_grains(parcel.amount as f32 * share(parcel).min(1.0), join(!chance, parcel.site.0));
            parcel.amount -= lost.min(parcel.amount);
            self.cloud.has_changed |= lost > 0;
        }
    }

    /// Other at each tick, and for each gas.
    pub fn chance(&self) -> u64 {
        join(self.gas.seed(self.environment), self.gas.ticks())
    }
}

/// An empty parcel for a node that a flood has found. It rolls in along the way that the flood came.
pub(super) fn rolling_in(node: Node, survey: &Survey, flood: &Flood) -> Parcel {
    let mut parcel = Parcel::of(node, survey);
    let way = flood.way_back(node).take(RUN_UP).map(|node| survey.anchor(node));
    parcel.lag = way.last().unwrap_or(flood.source()) - parcel.position;
    parcel
}
