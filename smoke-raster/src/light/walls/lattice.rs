//! The points that lights are traced to. They are fixed in the world, whichever way the sun stands.

use glam::{IVec3, Vec3};
use smoke_core::__private::Aabb;

/// In metres: a cell's side, and where the lattice starts. Few walls stand there.
const CELL: f32 = 1.25;
const ORIGIN: Vec3 = Vec3::new(0.137, 0.291, 0.213);
/// A node that touches a wall is lit from both sides, so a ball must see this far past it, in cells.
const PAST: f32 = 0.04;
/// A brick has this many cells along each side, and so does a cell have nooks.
pub const SIDE: i32 = 4;
/// The corners of a cell, as bits among the nodes of its brick from the first of them on. A brick has five a side.
pub const CORNERS: [u32; 8] = [0, 1, 5, 6, 25, 26, 30, 31];

/// A bit for each node of a brick.
pub type Nodes = u128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lattice {
    pub origin: Vec3,
    pub cell: f32,
    pub metre: f32,
    pub is_2d: bool,
}

impl Lattice {
    pub fn new(metre: f32, is_2d: bool) -> Self {
        Self { origin: ORIGIN * metre, cell: CELL * metre, metre, is_2d }
    }

    pub fn point(&self, cells: Vec3) -> Vec3 {
        let point = self.origin + cells * self.cell;
        if self.is_2d { point.with_z(0.0) } else { point }
    }

    pub fn node(&self, brick: IVec3, node: u32) -> Vec3 {
        self.point((brick * SIDE + IVec3::new(node as i32 % 5, node as i32 / 5 % 5, node as i32 / 25)).as_vec3())
    }

    /// Of a cube of cells, with room for a ball to see past their nodes.
    pub fn bounds(&self, first: IVec3, cells: i32) -> Aabb {
        Aabb::between(self.point(first.as_vec3()), self.point((first + cells).as_vec3())).grown(2.0 * PAST * self.cell)
    }

    /// The bits of a cell's corners. In 2D it has only the first four.
    pub fn corners(&self) -> &'static [u32] {
        &CORNERS[..if self.is_2d { 4 } else { 8 }]
    }

    /// Those of a cell's corners that a point sees, by a way to tell which lines are clear.
    pub fn corners_seen<'a>(&self, point: Vec3, cell: IVec3, trace: impl FnOnce(&[[Vec3; 2]]) -> &'a [bool]) -> u32 {
        let lines: [_; 8] = std::array::from_fn(|corner| {
            let node = self.point((cell + (IVec3::splat(corner as i32) >> IVec3::new(0, 1, 2) & 1)).as_vec3());
            [point, node + (node - point) * (PAST * self.cell / point.distance(node).max(1e-20))]
        });
        let are_clear = trace(&lines[..self.corners().len()]);
        CORNERS.iter().zip(are_clear).fold(0, |corners, (bit, &is_clear)| corners | u32::from(is_clear) << bit)
    }
}
