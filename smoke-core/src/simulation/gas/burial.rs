//! A wall that is put down on gas squeezes it out, by the ways that it had before.

use glam::Vec3;

use super::flow::Flow;
use super::parcel::{BURIED, Parcel};
use crate::simulation::air::{Face, Site};

/// In blocks: gas that is buried deeper may be crushed.
const DEEPEST: usize = 8;

impl Flow<'_> {
    /// Moves the buried parcels into the open, from the outermost inwards. Their sites stay as they were.
    pub fn dig_out(&mut self) {
        for place in std::iter::repeat_n(0..self.cloud.parcels.len(), DEEPEST).flatten() {
            let parcel = self.cloud.parcels[place];
            if let Some(exit) = (parcel.flags & BURIED != 0).then(|| self.way_out(&parcel)).flatten() {
                let Parcel { position, lag, flags, .. } = &mut self.cloud.parcels[place];
                (*position, *lag, *flags) = (exit, *lag + *position - exit, *flags & !BURIED);
            }
        }
        self.cloud.parcels.retain(|parcel| parcel.flags & BURIED == 0);
    }

    /// Beyond a face that was open: a node that lies against all of that, or else wherever the gas from there has gone.
    fn way_out(&mut self, parcel: &Parcel) -> Option<Vec3> {
        let Self { cloud, survey, walls, .. } = self;
        let faces = (0..2 * survey.lattice().dimensions() as u8).map(Face).filter(|&face| parcel.is_open(face));
        let exits = faces.filter_map(|face| {
            let (block, facing) = (parcel.site.block() + face.step(), face.across(parcel.cells));
            let mut nodes = survey.nodes_with(Site::new(block, 0), facing, walls);
            let whole = nodes.find(|&node| survey.cells(node) & facing == facing).map(|node| survey.anchor(node));
            whole.or_else(|| Some(cloud.in_block(block).iter().find(|it| it.flags & BURIED == 0)?.position))
        });
        exits.min_by(|a, b| a.distance_squared(parcel.position).total_cmp(&b.distance_squared(parcel.position)))
    }
}
