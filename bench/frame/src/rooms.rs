//! Levels of about as many pieces as are asked for.

use smoke_core::{Level, Vec3};

/// A room's side, in tiles of a metre.
pub const ROOM: u32 = 8;

/// Roofed rooms, with a doorway in the middle of each wall.
pub fn tiles(count: u32) -> Level {
    let is_wall = |across: u32, along: u32| across.is_multiple_of(ROOM) && along % ROOM != ROOM / 2;
    Level::from_tiles([count.isqrt(); 2], 1.0, |x, z| is_wall(x, z) || is_wall(z, x)).with_roof(true)
}

/// Triangles as a game holds them.
pub struct Mesh {
    positions: Vec<Vec3>,
    /// The corners of each.
    pub indices: Vec<[u32; 3]>,
}

impl Mesh {
    /// A level of them.
    pub fn level(&self) -> Level {
        Level::from_triangles(&self.positions, &self.indices)
    }
}

/// Such rooms with walls of no thickness: six quads each.
pub fn mesh(count: u32) -> Mesh {
    let (side, up) = (ROOM as f32, Vec3::Y * 3.0);
    let floors = [Vec3::ZERO, up].map(|corner| [corner, Vec3::X * side, Vec3::Z * side]);
    let walls = [Vec3::X, Vec3::Z].map(|way| [0.0, 4.5].map(|start| [way * start, way * 3.5, up]));
    let across = (count / 12).isqrt();
    let rooms = (0..count / 12).map(|room| Vec3::new((room % across) as f32, 0.0, (room / across) as f32) * side);
    let quads =
        rooms.flat_map(|room| floors.iter().chain(walls.as_flattened()).map(move |&[at, u, v]| [room + at, u, v]));
    let positions: Vec<_> = quads.flat_map(|[at, u, v]| [at, at + u, at + u + v, at + v]).collect();
    let firsts = (0..positions.len() as u32).step_by(4);
    Mesh { indices: firsts.flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]]).collect(), positions }
}
