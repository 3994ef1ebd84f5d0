//! The JSON Schema of a scene file. The loader reads the outer levels by hand, so they are declared here.

#![expect(dead_code, clippy::large_enum_variant, reason = "these types are only described, never made")]

use std::collections::BTreeMap;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::camera::Camera;
use super::car_drive::CarDrive;
use super::components::{MeshPrimitive, Place, Reference, Watcher};
use super::pursue::Pursue;
use super::timeline::{Beam, Carve, Deploy, Keystroke, Remove};
use super::waypoints::Waypoints;
use crate::{BurstSettings, ColliderSettings, EmitterSettings, ScreenSettings, WorldSettings};

/// The JSON Schema of scene files, with which an editor completes and checks them.
pub fn json_schema() -> String {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Scene>().to_value();
    schema["properties"]["$schema"] = serde_json::json!({ "type": "string" });
    // Every entry has a time, and its event says which kind a burst is.
    for entry in schema["definitions"]["Entry"]["oneOf"].as_array_mut().into_iter().flatten() {
        entry["properties"].as_object_mut().and_then(|settings| settings.remove("kind"));
        entry["properties"]["at"] = serde_json::json!({ "description": "Scene time, in seconds.", "type": "number" });
        entry["required"].as_array_mut().into_iter().for_each(|required| required.push("at".into()));
        entry["additionalProperties"] = false.into();
    }
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

/// A Smoke scene: entities by name. It is 3D, y up, in metres.
#[derive(JsonSchema)]
struct Scene(BTreeMap<String, Entity>);

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Entity {
    /// A screen blinds the entities that have its `pursuerTag`.
    tags: Option<Vec<String>>,
    components: Option<Components>,
}

#[derive(JsonSchema)]
#[schemars(rename_all = "PascalCase")]
struct Components {
    mesh_primitive: Option<MeshPrimitive>,
    keyboard_input: Option<KeyboardInput>,
    car_drive: Option<CarDrive>,
    pursue: Option<Pursue>,
    waypoints: Option<Waypoints>,
    smoke_screen: Option<ScreenSettings>,
    emitter: Option<EmitterSettings>,
    collider: Option<ColliderSettings>,
    watcher: Option<Watcher>,
    smoke: Option<WorldSettings>,
    camera: Option<Camera>,
    timeline: Option<Timeline>,
}

/// Keys reach a scene only if some entity has this.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct KeyboardInput {}

/// What happens when.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Timeline {
    /// They play in time order, and ties in file order.
    entries: Option<Vec<Entry>>,
}

#[derive(JsonSchema)]
#[schemars(tag = "event", rename_all = "camelCase")]
enum Entry {
    #[schemars(rename = "keyboard.keydown")]
    KeyDown(Keystroke),
    #[schemars(rename = "keyboard.keyup")]
    KeyUp(Keystroke),
    #[schemars(rename = "smokeScreen.deploy")]
    Deploy(Deploy),
    /// One cloud on one layer.
    Smoke(Burst),
    /// A bottom cloud, and a lighter top one.
    SmokeCloud(Burst),
    /// Flashes and a cloud.
    Explosion(Burst),
    Beam(Beam),
    Carve(Carve),
    Remove(Remove),
    Set(Set),
}

#[derive(JsonSchema)]
struct Burst {
    /// Its centre.
    position: Place,
    #[schemars(flatten)]
    settings: BurstSettings,
}

/// Changes an entity.
#[derive(JsonSchema)]
#[schemars(rename_all = "camelCase")]
struct Set {
    entity_id: Reference,
    /// Replaces its tags.
    tags: Option<Vec<String>>,
    /// The settings that are given change. A component that it lacks is added.
    components: Option<Components>,
}
