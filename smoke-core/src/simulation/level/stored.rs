//! How a level is saved. A save holds what it was baked from, and the hash reads only its digests.

use glam::Vec3;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::grid::{Patch, TileGrid};
use super::mesh::Mesh;
use super::placed::Tiles;
use crate::limits::MAX_LEVEL_PIECES;
use crate::simulation::save::{bytes, unhashed};
use crate::simulation::space::in_range;

/// A level that could not be built lacks walls, and must not come back as a sound one.
pub(super) fn refuse<S: Serializer>(fault: &Option<crate::Error>, _: S) -> Result<S::Ok, S::Error> {
    Err(serde::ser::Error::custom(fault.as_ref().map_or_else(String::new, ToString::to_string)))
}

/// Records that are gathered only if they are really saved.
struct Gathered<F>(F);

impl<T: bytemuck::NoUninit, F: Fn() -> Vec<T>> Serialize for Gathered<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        bytes::serialize(&(self.0)(), serializer)
    }
}

/// A newtype, as `unhashed` writes one. RON tells that from its content.
#[derive(Deserialize)]
struct Records<T: bytemuck::Pod>(#[serde(deserialize_with = "bytes::deserialize::<_, T, _>")] Vec<T>);

impl<T: bytemuck::Pod> Default for Records<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMesh<Slabs, Triangles> {
    digest: u64,
    #[serde(serialize_with = "unhashed", bound(serialize = "Slabs: Serialize"))]
    slabs: Slabs,
    #[serde(serialize_with = "unhashed", bound(serialize = "Triangles: Serialize"))]
    triangles: Triangles,
}

impl Serialize for Mesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (slabs, triangles) = (Gathered(|| self.slabs.clone()), Gathered(|| self.corners().collect()));
        StoredMesh { digest: self.digest, slabs, triangles }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMesh::<Records<[Vec3; 3]>, Records<[Vec3; 3]>> {
            digest,
            slabs: Records(slabs),
            triangles: Records(triangles),
        } = StoredMesh::deserialize(deserializer)?;
        // A 2D triangle is three slabs, and the longest of those is the diagonal of all that is in range.
        let is_valid = slabs.len() + triangles.len() <= 3 * MAX_LEVEL_PIECES + 2
            && slabs
                .iter()
                .all(|slab| slab.iter().all(|&vector| in_range(0.5 * vector)) && slab[1].min_element() >= 0.0)
            && triangles.as_flattened().iter().all(|&corner| in_range(corner));
        let mesh = is_valid.then(|| Self::new(slabs, &triangles)).filter(|mesh| mesh.digest == digest);
        mesh.ok_or_else(|| D::Error::custom("impossible values in a level"))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredTiles<Grid, Patches> {
    grid: Grid,
    cell: Vec3,
    is_2d: bool,
    /// From the grid as it was added.
    #[serde(default, serialize_with = "unhashed", bound(serialize = "Patches: Serialize"))]
    patches: Patches,
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { ref grid, cell, is_2d, .. } = self;
        StoredTiles { grid, cell, is_2d, patches: Gathered(|| self.patches()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTiles::<TileGrid, Records<Patch>> { grid, cell, is_2d, patches } =
            StoredTiles::deserialize(deserializer)?;
        let first = grid.patched(&patches.0).ok_or_else(|| D::Error::custom("impossible tiles in a level"))?;
        Ok(Self { grid, first: (!patches.0.is_empty()).then_some(first), cell, is_2d })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGrid<Words> {
    digest: u64,
    size: [u32; 3],
    #[serde(serialize_with = "unhashed", bound(serialize = "Words: Serialize"))]
    words: Words,
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words = Gathered(|| self.words().collect());
        StoredGrid { digest: self.digest(), size: self.size().into(), words }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGrid::<Records<u64>> { digest, size, words: Records(words) } = StoredGrid::deserialize(deserializer)?;
        let grid = (Self::words_for(size) == Ok(words.len())).then(|| Self::of_words(size, &words));
        grid.filter(|grid| grid.digest() == digest).ok_or_else(|| D::Error::custom("impossible tiles in a level"))
    }
}
