//! Levels, from rows of text, from meshes, or as the game has built them.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use smoke_core::__private::adapter::LevelPlan;
use smoke_core::{Level, Space, Stops};

#[cfg(feature = "mesh")]
pub(crate) use super::meshes::Meshes;
#[cfg(feature = "mesh")]
use super::{looks::Substance, meshes::Part};

/// Fixed walls, which smoke and sight do not pass.
///
/// A mesh takes its entity's whole transform. Any other level takes its position, rotation and scale. Each move
/// builds the level anew, with the tiles that were changed, so what moves is better a [`SmokeWall`](crate::SmokeWall).
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct SmokeLevel {
    form: Form,
    passes: Option<Passes>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
enum Form {
    Rows {
        rows: Vec<String>,
        tile_size: f32,
        height: Option<f32>,
        has_roof: bool,
    },
    #[cfg(feature = "mesh")]
    Mesh(Handle<Mesh>),
    #[cfg(feature = "mesh")]
    OwnMesh,
    Built(Built),
}

impl Default for Form {
    fn default() -> Self {
        SmokeLevel::from_rows([""; 0], 1.0).form
    }
}

/// What gets through.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
enum Passes {
    Nothing,
    Sight,
    Smoke,
}

#[derive(Clone, Debug, Reflect, Serialize, Deserialize)]
#[type_path = "adapter_bevy"]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Built(Arc<Level>);

/// It is compared in every step, and may be large.
impl PartialEq for Built {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl SmokeLevel {
    /// Any level, such as one of voxels or polygons.
    pub fn new(level: Level) -> Self {
        Self { form: Form::Built(Built(level.into())), passes: None }
    }

    /// Tiles, as for [`Level::from_rows`]. The first is at the entity, and rows go downwards in 2D and along +z in 3D.
    pub fn from_rows(rows: impl IntoIterator<Item = impl Into<String>>, tile_size: f32) -> Self {
        let rows = rows.into_iter().map(Into::into).collect();
        Self { form: Form::Rows { rows, tile_size, height: None, has_roof: false }, passes: None }
    }

    /// A mesh's triangles, once it has loaded, and again whenever it changes. In 2D their edges are the walls.
    #[cfg(feature = "mesh")]
    pub fn from_mesh(mesh: Handle<Mesh>) -> Self {
        Self { form: Form::Mesh(mesh), passes: None }
    }

    /// The triangles of the entity's own `Mesh3d` or `Mesh2d`, once it has loaded, and again whenever it changes.
    ///
    /// On an entity with no mesh, such as the root of a glTF scene, it takes all the meshes under it, as they load. It
    /// leaves out those that are hidden, skinned or of lesser detail, and whatever has a `SmokeWall` or a level of its own.
    /// A blended or refracting `StandardMaterial` is glass, which stops smoke and not sight.
    #[cfg(feature = "mesh")]
    pub fn from_own_mesh() -> Self {
        Self { form: Form::OwnMesh, passes: None }
    }

    /// How tall its [rows](Self::from_rows) of tiles are in 3D. Default 3 m. Other levels ignore it.
    #[must_use]
    pub fn with_height(mut self, tiles_height: f32) -> Self {
        if let Form::Rows { height, .. } = &mut self.form {
            *height = Some(tiles_height);
        }
        self
    }

    /// Whether a roof covers its [rows](Self::from_rows) of tiles in 3D. Default no. Other levels ignore it.
    #[must_use]
    pub fn with_roof(mut self, is_roofed: bool) -> Self {
        if let Form::Rows { has_roof, .. } = &mut self.form {
            *has_roof = is_roofed;
        }
        self
    }

    /// What all of it stops. By default, both smoke and sight, unless it is glass.
    #[must_use]
    pub fn with_stops(self, stops: Stops) -> Self {
        let passes = match stops {
            Stops::Smoke => Passes::Sight,
            Stops::Sight => Passes::Smoke,
            _ => Passes::Nothing,
        };
        Self { passes: Some(passes), ..self }
    }
}

/// All that a level is built from. While it stays equal, so does the level.
#[derive(Clone, PartialEq)]
pub(crate) struct Plan {
    level: Arc<SmokeLevel>,
    pose: GlobalTransform,
    #[cfg(feature = "mesh")]
    parts: Arc<[Part]>,
}

#[cfg(not(feature = "mesh"))]
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Meshes<'w, 's> {
    none: std::marker::PhantomData<(&'w (), &'s ())>,
}

impl Plan {
    /// `last` is shared where it can be, so that a steady frame allocates nothing.
    #[cfg_attr(not(feature = "mesh"), expect(unused_variables))]
    pub fn new(
        level: &SmokeLevel,
        last: Option<&Self>,
        entity: Entity,
        pose: GlobalTransform,
        meshes: &Meshes,
    ) -> Self {
        Self {
            level: last
                .filter(|last| *last.level == *level)
                .map_or_else(|| level.clone().into(), |last| last.level.clone()),
            pose,
            #[cfg(feature = "mesh")]
            parts: listed(last.map(|last| &last.parts), &|take| match &level.form {
                Form::Mesh(mesh) => take(meshes.part(mesh.id(), Substance::Solid, pose)),
                Form::OwnMesh => meshes.visit(entity, pose, take),
                _ => {}
            }),
        }
    }

    #[cfg_attr(not(feature = "mesh"), expect(unused_variables))]
    pub fn build(&self, space: Space, meshes: &Meshes) -> Level {
        let (scale, rotation, position) = self.pose.to_scale_rotation_translation();
        let placed = |level: Level| level.on_node(space, position.into(), rotation.into(), scale.into());
        let level = match &self.level.form {
            Form::Rows { rows, tile_size, height, has_roof } => {
                let scale = vec3(1.0, if space == Space::YUp { -1.0 } else { 1.0 }, 1.0);
                let level = Level::from_rows(rows, *tile_size).with_roof(*has_roof).with_scale(scale);
                height.iter().copied().fold(placed(level), Level::with_height)
            }
            Form::Built(level) => placed(Level::clone(&level.0)),
            #[cfg(feature = "mesh")]
            Form::Mesh(_) | Form::OwnMesh => meshes.level(&self.parts),
        };
        match self.level.passes {
            Some(Passes::Nothing) => level.with_stops(Stops::All),
            Some(Passes::Sight) => level.with_stops(Stops::Smoke),
            Some(Passes::Smoke) => level.with_stops(Stops::Sight),
            None => level,
        }
    }
}

impl LevelPlan for Plan {
    fn is_moved(&self, last: &Self) -> bool {
        self.level == last.level && self.pose != last.pose
    }

    fn is_loading(&self) -> bool {
        match self.level.form {
            #[cfg(feature = "mesh")]
            Form::Mesh(_) | Form::OwnMesh => self.parts.is_empty() || !self.parts.iter().all(Part::is_loaded),
            _ => false,
        }
    }
}

#[cfg(feature = "mesh")]
type Visit<'a> = &'a dyn Fn(&mut dyn FnMut(Part));

/// The parts that `visit` hands over, in the `last` list if that has just those.
#[cfg(feature = "mesh")]
fn listed(last: Option<&Arc<[Part]>>, visit: Visit) -> Arc<[Part]> {
    if let Some(last) = last {
        let (mut expected, mut is_same) = (last.iter(), true);
        visit(&mut |part| is_same &= expected.next() == Some(&part));
        if is_same && expected.next().is_none() {
            return last.clone();
        }
    }
    let mut parts = Vec::new();
    visit(&mut |part| parts.push(part));
    parts.into()
}
