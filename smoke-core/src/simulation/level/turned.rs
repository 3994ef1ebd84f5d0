//! A level that is turned is searched in its own axes, so that its tiles stay a grid and its boxes keep their insides.

use glam::{Mat3, Vec3};

use crate::simulation::geometry::{Aabb, Block, Query, Search, Solid, Triangle};

/// Shows a level's own solids to a query, turned about the level's origin and then moved there.
pub(super) struct Turned<'a> {
    pub turn: Mat3,
    pub origin: Vec3,
    pub query: &'a mut dyn Query,
}

/// The bounds of a box that has been turned.
pub(super) fn turned_bounds(bounds: Aabb, turn: Mat3) -> Aabb {
    if bounds == Aabb::EMPTY {
        return bounds;
    }
    let Mat3 { x_axis, y_axis, z_axis } = turn;
    let along = [(x_axis, 0), (y_axis, 1), (z_axis, 2)]
        .map(|(way, axis)| Aabb::between(way * bounds.low[axis], way * bounds.high[axis]));
    Aabb { low: along[0].low + along[1].low + along[2].low, high: along[0].high + along[1].high + along[2].high }
}

impl Search<Solid> for Turned<'_> {
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        self.query.rank(&turned_bounds(*bounds, self.turn).shifted(self.origin))
    }

    fn meet(&mut self, solid: &Solid) {
        let place = |point: Vec3| self.turn * point + self.origin;
        let placed = match *solid {
            Solid::Block(Block { center, half, to_local }) => {
                let to_local = Some(to_local.unwrap_or(Mat3::IDENTITY) * self.turn.transpose());
                Some(Solid::Block(Block { center: place(center), half, to_local }))
            }
            Solid::Triangle(triangle) => Triangle::new(triangle.corners.map(place)).map(Solid::Triangle),
        };
        placed.iter().for_each(|solid| self.query.meet(solid));
    }
}

impl Query for Turned<'_> {
    fn region(&self) -> Aabb {
        turned_bounds(self.query.region().shifted(-self.origin), self.turn.transpose())
    }
}
