//! Walls may move between the making of a region and the tick in which gas flows through it. So before gas goes in or
//! out of a cell whose walls have changed, the survey is asked whether that way is still open.
//!
//! Doubting a sound cell only costs time, so this is no state.

use super::lattice::Site;
use super::region::{AirCell, Region};
use super::survey::{Node, Survey};
use crate::simulation::geometry::Geometry;
use crate::simulation::state::clone_by_field;

#[derive(Debug, Default)]
pub(super) struct Doubts {
    places: Vec<usize>,
    /// Whether the survey has watched every cell since the region was made. That of a loaded world has not.
    is_complete: bool,
}

clone_by_field!(Doubts { places, is_complete });

impl Doubts {
    /// The region has just been made from the survey.
    pub fn settle(&mut self) {
        self.places.clear();
        self.is_complete = true;
    }

    /// Takes note of what a survey's last refresh has changed.
    pub fn note(&mut self, survey: &Survey, region: &Region) {
        let sites = survey.changed().flat_map(|block| (0..8).map(move |cell| Site::new(block, cell)));
        self.places.extend(sites.filter_map(|site| region.find(site)));
    }

    pub fn places(&self, region: &Region) -> impl Iterator<Item = usize> {
        self.places.iter().copied().chain(0..if self.is_complete { 0 } else { region.cells.len() })
    }

    pub fn clear(&mut self) {
        self.places.clear();
        self.is_complete = false;
    }
}

/// Whether two cells are still nodes, and have a way between them.
pub(crate) fn are_joined(from: &AirCell, to: &AirCell, survey: &mut Survey, walls: &Geometry) -> bool {
    let is = |cell: &AirCell, survey: &Survey, node: Node| {
        (survey.site(node), survey.cells(node), survey.anchor(node)) == (cell.site, cell.cells, cell.anchor)
    };
    let mut is_joined = false;
    if let Some(node) = survey.nodes_with(from.site, from.cells, walls).find(|&node| is(from, survey, node)) {
        survey.each_opening(node, walls, |survey, opening| is_joined |= is(to, survey, opening.to));
    }
    is_joined
}
