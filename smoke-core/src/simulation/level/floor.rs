use glam::Vec3;

use super::Stops;
use super::mesh::ENDLESS;
use crate::simulation::geometry::{Aabb, Block, Query, Solid};

/// The endless floor under a level's tiles. Many levels bring the same one, so a world keeps it apart from them, once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Floor {
    pub height: f32,
    pub stops: Stops,
}

impl Floor {
    #[inline]
    fn block(&self) -> Block {
        Block::new(Vec3::Y * self.height, Vec3::new(2.0 * ENDLESS, 0.0, 2.0 * ENDLESS))
    }

    pub fn bounds(&self) -> Aabb {
        self.block().bounds()
    }

    #[inline]
    pub fn search(&self, stopping: Stops, query: &mut impl Query) {
        if self.stops.includes(stopping) && query.rank(&self.bounds()).is_some() {
            query.meet(&Solid::Block(self.block()));
        }
    }
}
