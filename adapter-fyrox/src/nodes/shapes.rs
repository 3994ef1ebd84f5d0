//! Fyrox's meshes, rectangles and tile maps, as walls.

use fyrox::core::algebra::{Matrix4, Point3, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::dim2::rectangle::Rectangle;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::TileMap;
use smoke_core::{Level, Space, Vec3, WallSettings};

use crate::scripts::{SmokeLevel, SmokeWall};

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

/// Everything at or under `root`, whose transform is `global`, but for what has a wall or a level of its own.
pub(super) fn level(graph: &Graph, root: Handle<Node>, global: Matrix4<f32>, space: Space) -> Level {
    let (mut level, mut to_visit) = (Level::new(), vec![(root, global)]);
    while let Some((handle, global)) = to_visit.pop() {
        let node = &graph[handle];
        if let Some(mesh) = node.cast::<Mesh>() {
            level = with_mesh(level, mesh, &global);
        } else if space.is_2d() && node.cast::<Rectangle>().is_some() {
            level = with_square(level, &global, [-0.5; 2]);
        } else if let Some(tiles) =
            node.cast::<TileMap>().and_then(TileMap::tiles).filter(|it| space.is_2d() && it.is_ok())
        {
            // A tile map's x runs against the world's. Its tiles come in no order, and the world's hash needs one.
            let mut corners: Vec<_> = tiles.data_ref().iter().map(|(tile, _)| [-1 - tile.x, tile.y]).collect();
            corners.sort_unstable();
            level = corners.into_iter().fold(level, |level, at| with_square(level, &global, at.map(|it| it as f32)));
        }
        let is_part =
            |child: &Node| child.is_enabled() && !child.has_script::<SmokeWall>() && !child.has_script::<SmokeLevel>();
        let parts = node.children().iter().filter(|&&child| is_part(&graph[child]));
        to_visit.extend(parts.map(|&child| (child, global * graph[child].local_transform().matrix())));
    }
    level
}

fn with_mesh(level: Level, mesh: &Mesh, global: &Matrix4<f32>) -> Level {
    mesh.surfaces().iter().map(|surface| surface.data_ref()).filter(|data| data.is_ok()).fold(level, |level, data| {
        let data = data.data_ref();
        let corners =
            data.vertex_buffer.iter().filter_map(|vertex| vertex.read_3_f32(VertexAttributeUsage::Position).ok());
        let positions: Vec<_> = corners.map(|corner| ours(global.transform_point(&corner.into()).coords)).collect();
        level.with_triangles(&positions, bytemuck::cast_slice(data.geometry_buffer.triangles_ref()))
    })
}

/// A unit square from this corner. Unless it is turned it is solid, so that a source inside it finds its way out.
fn with_square(level: Level, global: &Matrix4<f32>, [x, y]: [f32; 2]) -> Level {
    let corners = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
    let corners = corners.map(|[x, y]| ours(global.transform_point(&Point3::new(x, y, 0.0)).coords).truncate());
    if global.m12 == 0.0 && global.m21 == 0.0 {
        level.with_box((corners[0] + corners[2]) / 2.0, (corners[2] - corners[0]).abs())
    } else {
        level.with_polygon(corners)
    }
}

fn ours(vector: Vector3<f32>) -> Vec3 {
    Vec3::from_array(vector.into())
}
