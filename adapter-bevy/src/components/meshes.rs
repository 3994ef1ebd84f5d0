//! The meshes that a level is made of.

use std::borrow::Cow;

use bevy::ecs::system::SystemParam;
use bevy::mesh::Indices;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use smoke_core::{Level, Stops};

use super::looks::{Looks, Substance};
use crate::edits::Edits;
use crate::{SmokeLevel, SmokeWall};

/// One mesh of a level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Part {
    mesh: AssetId<Mesh>,
    /// How often it has changed, once it has loaded.
    edits: Option<u32>,
    substance: Substance,
    pose: GlobalTransform,
}

impl Part {
    pub fn is_loaded(&self) -> bool {
        self.edits.is_some() && self.substance != Substance::Unknown
    }
}

/// What moves, or has walls of its own, is no part of a scene's level.
type IsFixed = (Without<SmokeWall>, Without<SmokeLevel>, Without<SkinnedMesh>);

#[derive(SystemParam)]
pub(crate) struct Meshes<'w, 's> {
    assets: Option<Res<'w, Assets<Mesh>>>,
    edits: Res<'w, Edits<Mesh>>,
    own: Query<'w, 's, AnyOf<(&'static Mesh3d, &'static Mesh2d)>>,
    children: Query<'w, 's, &'static Children>,
    fixed: Query<'w, 's, &'static Transform, IsFixed>,
    looks: Looks<'w, 's>,
}

impl Meshes<'_, '_> {
    pub fn part(&self, mesh: AssetId<Mesh>, substance: Substance, pose: GlobalTransform) -> Part {
        let is_loaded = self.assets.as_ref().is_some_and(|assets| assets.contains(mesh));
        Part { mesh, edits: is_loaded.then(|| self.edits.count(mesh)), substance, pose }
    }

    /// Hands over an entity's own mesh, or if it has none, those of the scene under it.
    pub fn visit(&self, entity: Entity, pose: GlobalTransform, take: &mut dyn FnMut(Part)) {
        match self.own_part(entity, pose) {
            // The game has said that this one is a wall.
            Some(part @ Part { substance: Substance::Nothing, .. }) => {
                take(Part { substance: Substance::Glass, ..part })
            }
            Some(part) => take(part),
            None => self.visit_children(entity, pose, take),
        }
    }

    fn visit_children(&self, entity: Entity, pose: GlobalTransform, take: &mut dyn FnMut(Part)) {
        for child in self.children.relationship_sources::<Children>(entity) {
            if let (Ok(&transform), false) = (self.fixed.get(child), self.looks.is_left_out(child)) {
                self.own_part(child, pose * transform).into_iter().for_each(&mut *take);
                self.visit_children(child, pose * transform, take);
            }
        }
    }

    fn own_part(&self, entity: Entity, pose: GlobalTransform) -> Option<Part> {
        let (solid, flat) = self.own.get(entity).ok()?;
        Some(self.part(solid.map(|it| it.id()).or(flat.map(|it| it.id()))?, self.looks.substance(entity), pose))
    }

    /// Of those that have loaded.
    pub fn level(&self, parts: &[Part]) -> Level {
        parts.iter().fold(Level::new(), |level, part| {
            let stops = match part.substance {
                Substance::Solid => Stops::All,
                Substance::Glass => Stops::Smoke,
                Substance::Nothing | Substance::Unknown => return level,
            };
            let corners = self.corners(part).unwrap_or_default();
            let indices: Vec<[u32; 3]> = (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
            level.with_triangles_that_stop(stops, &corners, &indices)
        })
    }

    fn corners(&self, Part { mesh, pose, .. }: &Part) -> Option<Vec<Vec3>> {
        let mut mesh = Cow::Borrowed(self.assets.as_ref()?.get(*mesh)?);
        // Bevy lists the triangles only of a mesh that has indices.
        if let Ok(None) = mesh.try_indices_option() {
            let indices = Indices::U32((0..mesh.count_vertices() as u32).collect());
            mesh.to_mut().insert_indices(indices);
        }
        let triangles = mesh.triangles().inspect_err(|error| error!("A SmokeLevel cannot use a mesh: {error}")).ok()?;
        Some(triangles.flat_map(|it| it.vertices.map(|corner| pose.transform_point(corner))).collect())
    }
}
