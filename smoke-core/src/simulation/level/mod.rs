//! Walls as a game gives them. A [`Level`] is baked once, when it is added, and queries read only what was baked.

mod chunk_table;
mod floor;
mod grid;
mod mesh;
mod named;
mod pieces;
mod placed;
mod stored;
mod turned;
mod wall;

pub(crate) use floor::Floor;
pub(crate) use named::NamedLevel;
pub(crate) use placed::PlacedLevel;
pub use wall::{Stops, WallRecipe, WallSettings};

use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_LEVEL_PIECES;
use crate::simulation::settings::rule;
use crate::{Error, Facing, Point, Pose, Space};
pub(crate) use grid::TileGrid;
use pieces::Pieces;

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Level {
    cells: Option<Cells>,
    /// By what they stop, in the order of [`Stops::ALL`]. A file or glass gives any but the first.
    pieces: [Pieces; 3],
    position: Vec3,
    scale: Option<Vec3>,
    /// From its own axes to the world's, in 2D and in 3D.
    rotation: Option<[Mat3; 2]>,
    height: Option<f32>,
    has_roof: bool,
    lacks_floor: bool,
    stops: Option<Stops>,
    name: Arc<str>,
    /// The first thing that was wrong with it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none", serialize_with = "stored::refuse")]
    fault: Option<Error>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    /// Ground for a 3D world, from `[columns, rows]` of heights. That of column `c` in row `r` is at x = `c` and z = `r`
    /// times the `spacing`, and there are two triangles between each four.
    pub fn from_heights([columns, rows]: [u32; 2], spacing: f32, mut height: impl FnMut(u32, u32) -> f32) -> Self {
        let (mut level, cells) = (Self::new(), [columns, rows].map(|side| side.saturating_sub(1)));
        if let Err(fault) = rule::POSITIVE.check_setting("spacing", &spacing) {
            return level.with_fault(fault);
        }
        let count = (cells[0] as usize).saturating_mul(cells[1] as usize).saturating_mul(2);
        if count > 0 && level.has_room_for(count) {
            let point = |[x, z, _]: [u32; 3]| Vec3::new(x as f32 * spacing, height(x, z), z as f32 * spacing);
            let points: Vec<_> = grid::cells([columns, rows, 1]).map(point).collect();
            level.pieces[0].triangles.extend(grid::cells([cells[0], cells[1], 1]).flat_map(|[x, z, _]| {
                let [a, b, c, d] =
                    [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|[x, z]| points[(z * columns + x) as usize]);
                [[a, c, b], [b, c, d]]
            }));
        }
        level
    }

    /// Adds a mesh: its corners, and three places in that list for each triangle.
    ///
    /// It need not be closed, and either winding will do. In 2D the triangles' edges are the walls.
    #[must_use]
    pub fn with_triangles<const N: usize>(self, positions: &[impl Point<N> + Copy], indices: &[[u32; 3]]) -> Self {
        self.with_triangles_that_stop(Stops::All, positions, indices)
    }

    /// Adds a mesh that stops only some of what the rest does. Glass stops [`Stops::Smoke`], and lets sight through.
    #[must_use]
    pub fn with_triangles_that_stop<const N: usize>(
        mut self,
        stops: Stops,
        positions: &[impl Point<N> + Copy],
        indices: &[[u32; 3]],
    ) -> Self {
        if let Some(index) = indices.as_flattened().iter().find(|&&index| index as usize >= positions.len()) {
            return self.with_fault(rule::broken("indices", index, "less than the number of positions"));
        }
        if self.has_room_for(indices.len()) {
            self.pieces[stops as usize]
                .triangles
                .extend(indices.iter().map(|face| face.map(|index| positions[index as usize].into_vec3())));
        }
        self
    }

    /// Adds a solid box of this whole size, along the world's axes.
    #[must_use]
    pub fn with_box<const N: usize>(mut self, center: impl Point<N>, size: impl Point<N>) -> Self {
        if self.has_room_for(1) {
            self.pieces[0].boxes.push([center.into_vec3(), size.into_vec3()]);
        }
        self
    }

    /// Adds a wall with no thickness. In 3D its ends are x and z, and it has the level's [height](Self::with_height).
    #[must_use]
    pub fn with_segment(mut self, from: impl Point<2>, to: impl Point<2>) -> Self {
        if self.has_room_for(1) {
            self.pieces[0].segments.push([from.into_vec3().truncate(), to.into_vec3().truncate()]);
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

    /// Moves all of it, after the scale and the rotation. Default the origin.
    #[must_use]
    pub fn with_position<const N: usize>(self, position: impl Point<N>) -> Self {
        Self { position: position.into_vec3(), ..self }
    }

    /// Multiplies its coordinates, along each of its own axes. A negative factor mirrors it: with `[1.0, -1.0]`,
    /// rows of text read downwards in a world whose y is up.
    #[must_use]
    pub fn with_scale<const N: usize>(self, factors: impl Point<N>) -> Self {
        let factors = factors.into_vec3();
        Self { scale: Some(if N == 2 { factors.with_z(1.0) } else { factors }), ..self }
    }

    /// Turns all of it about its origin, after the scale: by an angle in 2D, and in 3D by a yaw or a quaternion.
    ///
    /// Tiles that no longer stand upright have a floor only under themselves.
    #[must_use]
    pub fn with_rotation<const N: usize>(self, rotation: impl Facing<N> + Copy) -> Self {
        Self { rotation: Some(axes_of(rotation)), ..self }
    }

    /// Turns a level whose up is z, as Blender's and Quake's is, so that its up is y. Its y becomes -z.
    #[must_use]
    pub fn with_z_up(self) -> Self {
        Self { rotation: Some([Mat3::IDENTITY, Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y)]), ..self }
    }

    /// Scales, turns and then moves it once more, as the node that holds it does.
    #[doc(hidden)]
    #[must_use]
    pub fn on_node(self, space: Space, position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Self {
        let (scale, which) = (Vec3::from(scale), usize::from(!space.is_2d()));
        let (own, outer) = (self.rotation.map_or(Mat3::IDENTITY, |both| both[which]), axes_of(rotation)[which]);
        let along_own_axes = Vec3::from([own.x_axis, own.y_axis, own.z_axis].map(|axis| axis.dot(axis * scale)));
        Self {
            position: outer * (self.position * scale) + Vec3::from(position),
            rotation: Some([outer * own; 2]),
            scale: Some(self.scale.unwrap_or(Vec3::ONE) * along_own_axes),
            ..self
        }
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

    /// What all of it stops. Default both smoke and sight, but for the walls that were given something else to stop.
    #[must_use]
    pub fn with_stops(self, stops: Stops) -> Self {
        Self { stops: Some(stops), ..self }
    }

    /// What a [save that does not hold it](crate::World::save_naming_levels) calls it. It is no part of the hash.
    #[must_use]
    pub fn with_name(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Takes the name of the node that holds it, unless it has one.
    #[doc(hidden)]
    #[must_use]
    pub fn or_named(self, name: &str) -> Self {
        if self.name.is_empty() { self.with_name(name) } else { self }
    }

    /// None if it is not turned.
    fn turn(&self, space: Space) -> Option<Mat3> {
        self.rotation.map(|both| both[usize::from(!space.is_2d())]).filter(|&turn| turn != Mat3::IDENTITY)
    }

    /// Moves its origin to the corner of its tiles, and no wall.
    fn anchor_at_tiles(&mut self, space: Space) {
        let Some(corner) = self.cells.as_ref().map(|cells| cells.corner).filter(|&it| it != Vec2::ZERO) else { return };
        let shift = space.ground_point(corner) * self.scale.unwrap_or(Vec3::ONE);
        self.position += self.turn(space).map_or(shift, |turn| turn * shift);
        self.pieces.iter_mut().for_each(|pieces| pieces.shift(-corner, space));
    }

    fn with_fault(mut self, fault: Error) -> Self {
        self.fault.get_or_insert(fault);
        self
    }

    fn has_room_for(&mut self, more: usize) -> bool {
        let wanted = self.pieces.iter().map(Pieces::len).fold(more, usize::saturating_add);
        if wanted > MAX_LEVEL_PIECES && self.fault.is_none() {
            self.fault = Some(rule::broken("level", &wanted, "at most 4 million boxes, segments and triangles"));
        }
        self.fault.is_none()
    }
}

/// In 2D and in 3D. A quarter turn comes out exact, so that walls stay along the world's axes.
fn axes_of<const N: usize>(rotation: impl Facing<N> + Copy) -> [Mat3; 2] {
    let exact = |part: f32| if (part - part.round()).abs() < 1e-6 { part.round() + 0.0 } else { part };
    [Space::YUp, Space::ThreeD].map(|space| {
        let pose: Pose = rotation.into_pose(space).unwrap_or_default();
        Mat3::from_cols_array(&pose.axes(space).to_cols_array().map(exact))
    })
}
