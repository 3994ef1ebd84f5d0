//! A level's walls that are not its tiles, as they were given.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

#[cfg(any(feature = "tiled", feature = "ldtk"))]
use super::{Cells, TileGrid};
#[cfg(any(feature = "import", feature = "scene"))]
use super::{Level, Stops};
use crate::Space;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pieces {
    /// The centre and the size of each.
    pub boxes: Vec<[Vec3; 2]>,
    /// The centre and the size of each box that stands on the ground, and has the level's height.
    pub footprints: Vec<[Vec2; 2]>,
    pub segments: Vec<[Vec2; 2]>,
    pub triangles: Vec<[Vec3; 3]>,
}

impl Pieces {
    pub fn len(&self) -> usize {
        self.boxes.len() + self.footprints.len() + self.segments.len() + self.triangles.len()
    }

    pub fn append(&mut self, other: &mut Self) {
        self.boxes.append(&mut other.boxes);
        self.footprints.append(&mut other.footprints);
        self.segments.append(&mut other.segments);
        self.triangles.append(&mut other.triangles);
    }

    /// Moves them along the ground.
    pub fn shift(&mut self, by: Vec2, space: Space) {
        let centers = self.footprints.iter_mut().map(|[center, _]| center);
        centers.chain(self.segments.as_flattened_mut()).for_each(|point| *point += by);
        let centers = self.boxes.iter_mut().map(|[center, _]| center);
        centers.chain(self.triangles.as_flattened_mut()).for_each(|point| *point += space.ground_point(by));
    }
}

#[cfg(any(feature = "obj", feature = "gltf", feature = "scene"))]
impl Level {
    pub(crate) fn add_triangles(&mut self, triangles: &[[Vec3; 3]], stops: Stops) {
        self.pieces[stops as usize].triangles.extend_from_slice(triangles);
    }
}

/// Each of these fails once the level is past its limit.
#[cfg(any(feature = "tiled", feature = "ldtk"))]
impl Level {
    pub(crate) fn add_footprint(&mut self, center: Vec2, size: Vec2, stops: Stops) -> Result<(), crate::Error> {
        self.room_for_one(stops).map(|pieces| pieces.footprints.push([center, size]))
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn add_segment(&mut self, ends: [Vec2; 2], stops: Stops) -> Result<(), crate::Error> {
        self.room_for_one(stops).map(|pieces| pieces.segments.push(ends))
    }

    fn room_for_one(&mut self, stops: Stops) -> Result<&mut Pieces, crate::Error> {
        self.has_room_for(1);
        self.fault.take().map_or(Ok(&mut self.pieces[stops as usize]), Err)
    }

    /// Gives it tiles of this size from a corner. Those that it cannot keep as its own, which can be changed, become boxes.
    pub(crate) fn add_tiles(
        &mut self,
        grid: TileGrid,
        corner: Vec2,
        size: Vec2,
        stops: Stops,
    ) -> Result<(), crate::Error> {
        if stops == Stops::All && self.cells.is_none() {
            self.cells = Some(Cells { grid, size: size.x, row_size: size.y, corner, are_voxels: false });
            return Ok(());
        }
        let chunks = super::grid::cells(grid.counts().into());
        chunks.flat_map(|chunk| grid.boxes(chunk.into())).try_for_each(|cells| {
            let [low, high] = [cells.start, cells.end].map(|cell| corner + cell.truncate().as_vec2() * size);
            self.add_footprint(0.5 * (low + high), high - low, stops)
        })
    }
}
