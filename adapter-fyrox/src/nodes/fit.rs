//! A wall that fits its node.

use fyrox::core::algebra::{Matrix4, Vector3};
use fyrox::scene::node::Node;
use smoke_core::{Vec3, WallSettings};

/// The box that a node fills, along its own axes and in world units.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    size: Vec3,
    offset: Vec3,
}

impl Fit {
    /// A node with no shape of its own is a unit cube, scaled.
    pub fn of(node: &Node, global: &Matrix4<f32>) -> Self {
        let scale = Vector3::from_fn(|axis, _| global.column(axis).xyz().norm());
        let bounds = node.local_bounding_box();
        let [size, offset] = [bounds.max - bounds.min, bounds.center()].map(|it| ours(it.component_mul(&scale)));
        Self { size, offset }
    }

    pub fn of_wall(wall: &WallSettings) -> Option<Self> {
        Some(Self { size: wall.size?, offset: wall.offset? })
    }

    /// A turning node's scale comes out of its matrix a little different in every tick.
    pub fn is_near(self, other: Self) -> bool {
        let slack = 1e-4 * self.size.max_element();
        self.size.abs_diff_eq(other.size, slack) && self.offset.abs_diff_eq(other.offset, slack)
    }

    pub fn fill_in(self, mut wall: WallSettings) -> WallSettings {
        if wall.size.is_none() {
            wall.size = Some(self.size);
            wall.offset.get_or_insert(self.offset);
        }
        wall
    }
}

pub(super) fn ours(vector: Vector3<f32>) -> Vec3 {
    Vec3::from_array(vector.into())
}
