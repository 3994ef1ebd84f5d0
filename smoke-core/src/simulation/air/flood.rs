//! Goes through the free space in the order of the walk from a source: Dijkstra's search over a survey's nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::survey::{Node, Survey};
use crate::simulation::geometry::Geometry;

/// Costs are compared as whole numbers, this many to a metre.
const STEPS_PER_METRE: f32 = 256.0;
/// Going up or down costs a little more, so that a dome in the open is a low one.
const STEEPNESS: f32 = 1.15;

/// A node that a search has found.
#[derive(Clone, Copy, Debug)]
struct Found {
    node: Node,
    /// The one that it was found from, or for the first itself.
    previous: u32,
    /// The metres along each axis that the way here has gone, to and fro. The length of that is the walk: as the crow
    /// flies in the open, where a sum of steps would make a diamond of a dome.
    travel: Vec3,
    leaning: f32,
    is_taken: bool,
}

/// The memory of a search.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    source: Vec3,
    found: Vec<Found>,
    /// By node: its place among those, if that place says so too. So it is never cleared.
    places: Vec<u32>,
    /// Ties go to the one that was found first.
    frontier: BinaryHeap<Reverse<(i32, u32)>>,
}

impl Flood {
    pub fn begin(&mut self, survey: &Survey, node: Node, source: Vec3) {
        let lattice = survey.lattice();
        self.source = source;
        self.found.clear();
        self.frontier.clear();
        let travel = (lattice.center(survey.site(node).block()) - source).abs() / lattice.side;
        self.add(survey, Found { node, previous: 0, travel, leaning: 0.0, is_taken: false });
        self.frontier.push(Reverse((0, 0)));
    }

    fn add(&mut self, survey: &Survey, found: Found) -> usize {
        if self.places.len() < survey.node_limit() {
            self.places.resize(survey.node_limit().next_power_of_two(), 0);
        }
        self.places[found.node.index()] = self.found.len() as u32;
        self.found.push(found);
        self.found.len() - 1
    }

    #[inline]
    fn place_of(&self, node: Node) -> Option<usize> {
        let place = *self.places.get(node.index())? as usize;
        (self.found.get(place)?.node == node).then_some(place)
    }

    /// The nearest node that has not been taken yet. The search goes on from there only if it is told to [spread](Self::spread).
    #[inline]
    pub fn take_nearest(&mut self) -> Option<Node> {
        loop {
            let found = &mut self.found[self.frontier.pop()?.0.1 as usize];
            if !std::mem::replace(&mut found.is_taken, true) {
                return Some(found.node);
            }
        }
    }

    /// Finds a node's neighbours. `leaning` says how many metres further one seems, or that it is to be left out.
    #[inline]
    pub fn spread(
        &mut self,
        from: Node,
        survey: &mut Survey,
        walls: &Geometry,
        mut leaning: impl FnMut(&Survey, Node) -> Option<f32>,
    ) {
        let Some(previous) = self.place_of(from) else { return };
        let (lattice, so_far) = (survey.lattice(), self.found[previous].travel);
        let stretch = Vec3::new(1.0, if lattice.is_2d { 1.0 } else { STEEPNESS }, 1.0);
        survey.each_opening(from, walls, |survey, opening| {
            let (node, axis, known) = (opening.to, opening.face.axis(), self.place_of(opening.to));
            if known.is_some_and(|place| self.found[place].is_taken) {
                return;
            }
            let mut travel = so_far;
            travel[axis] += 1.0;
            // The first step along an axis may pass the source.
            if so_far[axis] <= 0.5 {
                travel[axis] = (lattice.center(survey.site(node).block()) - self.source)[axis].abs() / lattice.side;
            }
            let place = match known {
                Some(place) if travel.length_squared() >= self.found[place].travel.length_squared() => return,
                Some(place) => place,
                None => {
                    let Some(leaning) = leaning(survey, node) else { return };
                    self.add(survey, Found { node, previous: 0, travel, leaning, is_taken: false })
                }
            };
            let found = &mut self.found[place];
            (found.travel, found.previous) = (travel, previous as u32);
            let cost = ((travel * stretch).length() + found.leaning) * STEPS_PER_METRE;
            self.frontier.push(Reverse((cost as i32, place as u32)));
        });
    }

    /// The nodes that lead from one back to the source, without itself.
    pub fn way_back(&self, node: Node) -> impl Iterator<Item = Node> {
        let back = |&place: &usize| (place > 0).then(|| self.found[place].previous as usize);
        std::iter::successors(self.place_of(node), back).skip(1).map(|place| self.found[place].node)
    }

    pub fn source(&self) -> Vec3 {
        self.source
    }

    pub fn has_taken(&self, node: Node) -> bool {
        self.place_of(node).is_some_and(|place| self.found[place].is_taken)
    }
}
