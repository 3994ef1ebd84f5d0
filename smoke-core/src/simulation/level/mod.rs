//! Walls as a game gives them. A [`Level`] is baked once, when it is added, and queries read only what was baked.

mod grid;
mod mesh;
mod placed;
mod stored;
mod wall;

pub(crate) use placed::PlacedLevel;
pub use wall::{Stops, WallRecipe, WallSettings};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_LEVEL_PIECES;
use crate::simulation::settings::rule;
use crate::{Error, Point, Space};
use grid::TileGrid;

/// The handle of a level in one world and its copies. That world never hands it out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LevelId(pub(crate) u64);

/// Fixed walls: tiles or voxels, boxes, outlines and triangles, in any mix.
///
/// No smoke gets past them and none shows beyond them, gas fills the space between them, and they block
/// [`visibility`](crate::World::visibility). What is wrong with one is reported when it is
/// [added](crate::World::add_level).
///
/// ```
/// use smoke_core::{GasSettings, Level, Space, World};
///
/// let mut world = World::new(Space::YDown);
/// world.add_level(Level::from_rows(["#####", "#.#.#", "#####"], 40.0))?;
/// world.add_gas_at([60.0, 60.0], GasSettings::default())?;
/// world.update(2.0);
/// assert!(world.density([60.0, 60.0]) > 1.0);
/// assert_eq!(world.density([140.0, 60.0]), 0.0);
/// # Ok::<(), smoke_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    cells: Option<Cells>,
    /// The centre and the size of each.
    boxes: Vec<[Vec3; 2]>,
    /// The centre and the size of each box that stands on the ground, and has the level's height.
    footprints: Vec<[Vec2; 2]>,
    segments: Vec<[Vec2; 2]>,
    triangles: Vec<[Vec3; 3]>,
    position: Vec3,
    scale: Option<Vec3>,
    height: Option<f32>,
    has_roof: bool,
    lacks_floor: bool,
    stops: Stops,
    /// The first thing that was wrong with it.
    fault: Option<Error>,
}

#[derive(Clone, Debug, PartialEq)]
struct Cells {
    grid: TileGrid,
    size: f32,
    /// From one row to the next, and where the first tile's corner is on the ground. Only an editor's map sets them.
    row_size: f32,
    corner: Vec2,
    are_voxels: bool,
}

impl Level {
    /// A level with nothing in it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tiles from rows of text, as for [`from_tiles`](Self::from_tiles). `.` and a space are open, and every other
    /// character is solid. Rows may differ in length.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>, tile_size: f32) -> Self {
        // One more than the limit is enough to be refused.
        let rows: Vec<_> = rows.into_iter().take((1 << 16) + 1).collect();
        let rows = || rows.iter().map(|row| Self::tiles_of(row.as_ref()));
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let size = [count(rows().map(Iterator::count).max().unwrap_or(0)), count(rows().len()), 1];
        let solid = (0..).zip(rows()).flat_map(|(row, tiles)| {
            (0..).zip(tiles).filter(|&(_, is_solid)| is_solid).map(move |(column, _)| [column, row, 0])
        });
        Self::of_cells(TileGrid::new(size, solid), tile_size, false)
    }

    /// Whether each tile of a row is solid.
    pub(crate) fn tiles_of(row: &str) -> impl Iterator<Item = bool> {
        // A file that was split at `\n` may have left its byte-order mark and its `\r`s behind.
        row.trim_matches(['\u{feff}', '\r', '\n']).chars().map(|tile| !matches!(tile, '.' | ' '))
    }

    /// Square tiles, `[columns, rows]` of them, where `is_solid(column, row)` says which are walls.
    ///
    /// Column `c` of row `r` covers x from `c` to `c + 1` tiles, and y (in 3D, z) from `r` to `r + 1`. In 3D they
    /// stand on an endless [floor](Self::with_floor), and have a [height](Self::with_height).
    pub fn from_tiles([columns, rows]: [u32; 2], tile_size: f32, mut is_solid: impl FnMut(u32, u32) -> bool) -> Self {
        let size = [columns, rows, 1];
        Self::of_cells(TileGrid::new(size, grid::cells(size).filter(|&[x, y, _]| is_solid(x, y))), tile_size, false)
    }

    /// Cubes for a 3D world, `[x, y, z]` of them, where `is_solid(x, y, z)` says which are walls.
    pub fn from_voxels([x, y, z]: [u32; 3], voxel_size: f32, mut is_solid: impl FnMut(u32, u32, u32) -> bool) -> Self {
        let size = [x, z, y];
        Self::of_cells(TileGrid::new(size, grid::cells(size).filter(|&[x, z, y]| is_solid(x, y, z))), voxel_size, true)
    }

    fn of_cells(grid: Result<TileGrid, Error>, size: f32, are_voxels: bool) -> Self {
        match rule::POSITIVE.check_setting(if are_voxels { "voxel_size" } else { "tile_size" }, &size).and(grid) {
            Ok(grid) => Self {
                cells: Some(Cells { grid, size, row_size: size, corner: Vec2::ZERO, are_voxels }),
                ..Self::default()
            },
            Err(fault) => Self::default().with_fault(fault),
        }
    }

    /// A mesh, as for [`with_triangles`](Self::with_triangles).
    pub fn from_triangles<const N: usize>(positions: &[impl Point<N> + Copy], indices: &[[u32; 3]]) -> Self {
        Self::new().with_triangles(positions, indices)
    }

    /// Adds a mesh: its corners, and three places in that list for each triangle.
    ///
    /// It need not be closed, and either winding will do. In 2D the triangles' edges are the walls.
    #[must_use]
    pub fn with_triangles<const N: usize>(mut self, positions: &[impl Point<N> + Copy], indices: &[[u32; 3]]) -> Self {
        if let Some(index) = indices.as_flattened().iter().find(|&&index| index as usize >= positions.len()) {
            return self.with_fault(rule::broken("indices", index, "less than the number of positions"));
        }
        if self.has_room_for(indices.len()) {
            self.triangles.extend(indices.iter().map(|face| face.map(|index| positions[index as usize].into_vec3())));
        }
        self
    }

    /// Adds a solid box of this whole size, along the world's axes.
    #[must_use]
    pub fn with_box<const N: usize>(mut self, center: impl Point<N>, size: impl Point<N>) -> Self {
        if self.has_room_for(1) {
            self.boxes.push([center.into_vec3(), size.into_vec3()]);
        }
        self
    }

    /// Adds a wall with no thickness. In 3D its ends are x and z, and it has the level's [height](Self::with_height).
    #[must_use]
    pub fn with_segment(mut self, from: impl Point<2>, to: impl Point<2>) -> Self {
        if self.has_room_for(1) {
            self.segments.push([from.into_vec3().truncate(), to.into_vec3().truncate()]);
        }
        self
    }

    /// Adds a closed outline of [segments](Self::with_segment). It keeps smoke out as a pillar does, or in as a room does.
    #[must_use]
    pub fn with_polygon(mut self, corners: impl IntoIterator<Item = impl Point<2>>) -> Self {
        let mut corners = corners.into_iter().map(|corner| corner.into_vec3().truncate()).take(MAX_LEVEL_PIECES + 1);
        let Some(first) = corners.next() else { return self };
        let mut last = first;
        for corner in corners.chain([first]) {
            self = self.with_segment(std::mem::replace(&mut last, corner), corner);
        }
        self
    }

    /// Moves all of it, after the scale. Default the origin.
    #[must_use]
    pub fn with_position<const N: usize>(self, position: impl Point<N>) -> Self {
        Self { position: position.into_vec3(), ..self }
    }

    /// Multiplies its coordinates, along each of the world's axes. A negative factor mirrors it: with `[1.0, -1.0]`,
    /// rows of text read downwards in a world whose y is up.
    #[must_use]
    pub fn with_scale<const N: usize>(self, factors: impl Point<N>) -> Self {
        let factors = factors.into_vec3();
        Self { scale: Some(if N == 2 { factors.with_z(1.0) } else { factors }), ..self }
    }

    /// Scales and then moves it once more, as the node that holds it does.
    #[doc(hidden)]
    #[must_use]
    pub fn on_node(self, position: [f32; 3], scale: [f32; 3]) -> Self {
        let scale = Vec3::from(scale);
        let position = self.position * scale + Vec3::from(position);
        Self { position, scale: Some(self.scale.unwrap_or(Vec3::ONE) * scale), ..self }
    }

    /// How tall its tiles and segments are in 3D, in world units. Default 3 m.
    #[must_use]
    pub fn with_height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Whether a roof covers its tiles in 3D. Default no.
    #[must_use]
    pub fn with_roof(self, has_roof: bool) -> Self {
        Self { has_roof, ..self }
    }

    /// Whether an endless floor lies under its tiles in 3D. Default yes.
    #[must_use]
    pub fn with_floor(self, has_floor: bool) -> Self {
        Self { lacks_floor: !has_floor, ..self }
    }

    /// What it stops. Default both smoke and sight.
    #[must_use]
    pub fn with_stops(self, stops: Stops) -> Self {
        Self { stops, ..self }
    }

    #[cfg(any(feature = "gltf", feature = "obj", feature = "scene"))]
    pub(crate) fn of_triangles(triangles: Vec<[Vec3; 3]>) -> Self {
        Self { triangles, ..Self::default() }
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn with_footprint(mut self, center: Vec2, size: Vec2) -> Self {
        if self.has_room_for(1) {
            self.footprints.push([center, size]);
        }
        self
    }

    /// Puts its tiles where an editor has them, unless something is wrong with them.
    #[cfg(feature = "tiled")]
    pub(crate) fn with_tile_frame(mut self, corner: Vec2, row_size: f32) -> Result<Self, Error> {
        self.cells = self.cells.map(|cells| Cells { corner, row_size, ..cells });
        self.fault.take().map_or(Ok(self), Err)
    }

    /// Moves its origin to the corner of its tiles, and no wall.
    fn anchor_at_tiles(&mut self, space: Space) {
        let Some(corner) = self.cells.as_ref().map(|cells| cells.corner).filter(|&it| it != Vec2::ZERO) else { return };
        let shift = space.ground_point(corner);
        self.position += shift * self.scale.unwrap_or(Vec3::ONE);
        self.segments.as_flattened_mut().iter_mut().for_each(|end| *end -= corner);
        let centers = self.boxes.iter_mut().map(|[center, _]| center);
        centers.chain(self.triangles.as_flattened_mut()).for_each(|point| *point -= shift);
    }

    fn with_fault(mut self, fault: Error) -> Self {
        self.fault.get_or_insert(fault);
        self
    }

    fn has_room_for(&mut self, more: usize) -> bool {
        let wanted = self.boxes.len() + self.footprints.len() + self.segments.len() + self.triangles.len() + more;
        if wanted > MAX_LEVEL_PIECES && self.fault.is_none() {
            self.fault = Some(rule::broken("level", &wanted, "at most 4 million boxes, segments and triangles"));
        }
        self.fault.is_none()
    }
}
