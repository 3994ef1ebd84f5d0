//! What the player shares with the adapter's tests.

pub mod rig;

use std::path::{Path, PathBuf};

use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::VisibilityClass;
use bevy::gltf::{GltfMaterialName, GltfMeshName, GltfSceneName};
use bevy::prelude::*;

/// The walk's building, as a glTF scene that is built into the program.
pub fn building_scene(world: &World) -> WorldAssetRoot {
    // Bevy's default features would register these, at the price of a longer build.
    let mut types = world.resource::<AppTypeRegistry>().write();
    types.register::<(Transform, GlobalTransform, TransformTreeChanged, Name, ChildOf, Children, Aabb)>();
    types.register::<(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass, Mesh3d)>();
    types.register::<(MeshMaterial3d<StandardMaterial>, GltfSceneName, GltfMeshName, GltfMaterialName)>();

    let file = include_bytes!("../assets/building.gltf");
    world.resource::<EmbeddedAssetRegistry>().insert_asset(PathBuf::new(), Path::new("walk/building.gltf"), file);
    WorldAssetRoot(world.load_asset("embedded://walk/building.gltf#Scene0"))
}
