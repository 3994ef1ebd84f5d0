//! `Wall` and `Level`: what smoke, sight and light do not pass.

use std::error::Error;
use std::io;
use std::sync::Arc;

use glam::Vec3;
use serde::Deserialize;

use crate::scene::values::{Factor, Length, component};
use crate::{Color, Level, Reach, Stops};

const TILE_SIZE: f32 = 1.0;
const HEIGHT: f32 = 3.0;

/// Gives the bytes of a file, by its path from the scene's folder.
pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

component! {
    /// Makes the entity's box a wall, which moves and turns with it.
    #[serde(deny_unknown_fields)]
    Wall {
        /// By default `all`: smoke, sight and light.
        stops: Stops,
    }
}

component! {
    /// Fixed walls from the entity's position: either `tiles` or a `mesh`.
    #[serde(deny_unknown_fields)]
    #[cfg_attr(feature = "schema", schemars(rename = "Level"))]
    LevelSettings {
        /// Rows along z, of columns along x. `.` and a space are open, and all else is solid. They stand on a floor.
        tiles: Arc<[String]>,
        /// A tile's side, in metres: 1 by default.
        tile_size: Length,
        /// How tall tiles are, in metres: 3 by default.
        height: Length,
        /// Whether a roof covers the tiles: no by default.
        roof: bool,
        /// An OBJ, glTF or GLB file, by its path from the scene's folder.
        mesh: MeshFile,
        /// The metres in one of the mesh's units: 1 by default.
        scale: Factor,
        /// What it is drawn in.
        color: Color,
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct MeshFile {
    pub path: String,
    /// The loader fills it in.
    #[serde(skip)]
    pub mesh: Arc<Mesh>,
}

#[derive(Debug, Default)]
pub struct Mesh {
    /// Every triangle of the file, by which a save knows its scene.
    pub all: Vec<[Vec3; 3]>,
    opaque: Vec<[Vec3; 3]>,
    /// They stop only smoke, and are not drawn.
    see_through: Vec<[Vec3; 3]>,
}

/// An entity's `Level`, to draw. Two are equal if they share their tiles or triangles, so comparing them is quick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneLevel {
    /// Its entity.
    pub entity: u64,
    /// Where its origin is.
    pub position: Vec3,
    /// The metres in a tile's side, or in one of the mesh's units.
    pub scale: f32,
    /// How tall its tiles are.
    pub height: f32,
    /// Whether a roof covers them.
    pub has_roof: bool,
    /// The colour that the scene gives it, if any.
    pub color: Option<Color>,
    tiles: Option<Arc<[String]>>,
    mesh: Option<Arc<Mesh>>,
}

impl SceneLevel {
    /// Its rows, each as whether its tiles are solid. A mesh has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = bool>> {
        self.tiles.as_deref().unwrap_or_default().iter().map(|row| Level::tiles_of(row))
    }

    /// The triangles of its mesh that cannot be seen through, before the scale and the position.
    pub fn triangles(&self) -> &[[Vec3; 3]] {
        self.mesh.as_ref().map_or(&[], |mesh| &mesh.opaque)
    }

    pub(crate) fn to_level(&self) -> Level {
        let level = match &self.tiles {
            Some(rows) => Level::from_rows(rows.iter(), self.scale).with_height(self.height).with_roof(self.has_roof),
            None => {
                let mut level = Level::new().with_scale([self.scale; 3]);
                level.add_triangles(self.triangles(), Stops::All);
                level.add_triangles(self.mesh.as_ref().map_or(&[], |mesh| &mesh.see_through), Stops::Smoke);
                level
            }
        };
        level.with_position(self.position)
    }
}

impl PartialEq for SceneLevel {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            let shapes = (it.tiles.as_ref().map(Arc::as_ptr), it.mesh.as_ref().map(Arc::as_ptr));
            (it.entity, it.position, it.scale, it.height, it.has_roof, it.color, shapes)
        };
        key(self) == key(other)
    }
}

impl LevelSettings {
    /// Lays changes over it. A new shape replaces the old one, of whichever kind.
    pub fn change(&mut self, changes: &Self) {
        if changes.tiles.is_some() || changes.mesh.is_some() {
            (self.tiles, self.mesh) = (None, None);
        }
        self.overlay(changes);
    }

    pub fn at(&self, entity: u64, position: Vec3) -> SceneLevel {
        let tile_size = self.tile_size.map_or(TILE_SIZE, |size| size.0);
        SceneLevel {
            entity,
            position,
            scale: if self.tiles.is_some() { tile_size } else { self.scale.map_or(1.0, |scale| scale.0) },
            height: self.height.map_or(HEIGHT, |height| height.0),
            has_roof: self.roof.unwrap_or_default(),
            color: self.color,
            tiles: self.tiles.clone(),
            mesh: self.mesh.as_ref().map(|file| file.mesh.clone()),
        }
    }
}

/// A mesh, or why it cannot be had.
#[cfg_attr(not(any(feature = "obj", feature = "gltf")), expect(unused, reason = "there is no format to read"))]
pub fn read_mesh(path: &str, read: ReadFile) -> Result<Mesh, Box<dyn Error>> {
    let path = Reach::Anywhere.locate("", path)?;
    let (all, stops): (Vec<[Vec3; 3]>, Vec<Option<Stops>>) =
        match &*path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase() {
            #[cfg(feature = "obj")]
            "obj" => crate::LevelFile::open(&path, read)?.obj_triangles().map(|it| (it.all, it.stops))?,
            #[cfg(feature = "gltf")]
            "gltf" | "glb" => {
                let mut file = crate::LevelFile::open(&path, read)?.with_reach(Reach::of_scene_file(&path));
                file.gltf_triangles(&mut |part| Some(part.stops)).map(|it| (it.all, it.stops))?
            }
            #[cfg(not(feature = "obj"))]
            "obj" => return Err("smoke-core was built without its feature `obj`".into()),
            #[cfg(not(feature = "gltf"))]
            "gltf" | "glb" => return Err("smoke-core was built without its feature `gltf`".into()),
            _ => return Err("its name must end in .obj, .gltf or .glb".into()),
        };
    let those_that =
        |wanted: Stops| all.iter().zip(&stops).filter(|(_, it)| **it == Some(wanted)).map(|(&it, _)| it).collect();
    Ok(Mesh { opaque: those_that(Stops::All), see_through: those_that(Stops::Smoke), all })
}
