//! Levels, from rows of text, from meshes, or as the game has built them.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use smoke_core::{Level, Space, Stops};

/// Fixed walls, which smoke and sight do not pass.
///
/// A mesh takes its entity's whole transform. Any other level takes its position, rotation and scale. Each
/// move builds the level anew, so what moves is better a [`SmokeWall`](crate::SmokeWall).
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

#[derive(Clone, Debug, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(opaque, Clone, Debug, PartialEq)]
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

    /// What it stops. By default, both smoke and sight.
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
    mesh: Option<(AssetId<Mesh>, u32)>,
}

#[cfg(not(feature = "mesh"))]
#[derive(SystemParam)]
pub(crate) struct Meshes<'w, 's> {
    none: std::marker::PhantomData<(&'w (), &'s ())>,
}

#[cfg(feature = "mesh")]
#[derive(SystemParam)]
pub(crate) struct Meshes<'w, 's> {
    assets: Option<Res<'w, Assets<Mesh>>>,
    edits: Res<'w, crate::edits::Edits<Mesh>>,
    own: Query<'w, 's, AnyOf<(&'static Mesh3d, &'static Mesh2d)>>,
}

impl Plan {
    /// `last` is shared where it can be, so that a steady frame copies no rows.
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
            mesh: meshes.loaded(&level.form, entity).map(|mesh| (mesh, meshes.edits.count(mesh))),
        }
    }

    /// `None` while its mesh is missing.
    #[cfg_attr(not(feature = "mesh"), expect(unused_variables))]
    pub fn build(&self, space: Space, meshes: &Meshes) -> Option<Level> {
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
            Form::Mesh(_) | Form::OwnMesh => meshes.level(self.mesh?.0, &self.pose)?,
        };
        Some(match self.level.passes {
            Some(Passes::Nothing) => level.with_stops(Stops::All),
            Some(Passes::Sight) => level.with_stops(Stops::Smoke),
            Some(Passes::Smoke) => level.with_stops(Stops::Sight),
            None => level,
        })
    }
}

#[cfg(feature = "mesh")]
impl Meshes<'_, '_> {
    fn loaded(&self, form: &Form, entity: Entity) -> Option<AssetId<Mesh>> {
        let mesh = match form {
            Form::Mesh(mesh) => mesh.id(),
            Form::OwnMesh => self
                .own
                .get(entity)
                .ok()
                .and_then(|(solid, flat)| solid.map(|it| it.id()).or(flat.map(|it| it.id())))?,
            _ => return None,
        };
        self.assets.as_ref()?.contains(mesh).then_some(mesh)
    }

    fn level(&self, mesh: AssetId<Mesh>, pose: &GlobalTransform) -> Option<Level> {
        let mut mesh = std::borrow::Cow::Borrowed(self.assets.as_ref()?.get(mesh)?);
        // Bevy lists the triangles only of a mesh that has indices.
        if let Ok(None) = mesh.try_indices_option() {
            let indices = bevy::mesh::Indices::U32((0..mesh.count_vertices() as u32).collect());
            mesh.to_mut().insert_indices(indices);
        }
        let triangles =
            mesh.triangles().inspect_err(|error| error!("A SmokeLevel cannot use its mesh: {error}")).ok()?;
        let corners: Vec<Vec3> =
            triangles.flat_map(|it| it.vertices.map(|corner| pose.transform_point(corner))).collect();
        let indices: Vec<[u32; 3]> = (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        Some(Level::from_triangles(&corners, &indices))
    }
}
