//! Scenes: JSON files of named entities, and a player for them that runs the same on every back end.
//!
//! ```
//! use smoke_core::scene::{Playback, Scene};
//!
//! let text = "{ Car: { components: {
//!     MeshPrimitive: { width: 1.8, depth: 4 },
//!     SmokeScreen: { maxCharges: 3 },
//!     Timeline: { entries: [{ at: 0.5, event: 'smokeScreen.deploy' }] },
//! } } }";
//! let scene = Scene::load(text.as_bytes(), "car.json")?;
//! let mut playback = Playback::new(&scene)?;
//! playback.advance(1.0);
//! assert_eq!(playback.events()[0].name(), "smokeScreen.deployed");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod camera;
mod car_drive;
mod components;
mod load;
mod playback;
mod pursue;
#[cfg(feature = "schema")]
mod schema;
mod text;
mod timeline;
mod waypoints;

use std::sync::Arc;

use serde::Serialize;

pub use camera::Shot;
pub use components::Primitive;
pub use playback::{Body, Direct, FiredBeam, Host, Playback, Rack, ResumeError, Role, SightLine};
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use text::{Document, MAX_FILE_BYTES, SceneError};

use crate::WorldSettings;
use crate::limits::MAX_SECONDS;
use components::Component;
use timeline::Entry;

/// A loaded and checked scene. It never changes, and a clone shares it.
#[derive(Clone, Debug)]
pub struct Scene(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    /// In file order, which counts only where several have a `Smoke` or a `Camera`.
    entities: Vec<Entity>,
    /// Each entity's id and its place in `entities`, by id.
    index: Vec<(u64, usize)>,
    /// Every `Smoke` component, merged.
    settings: WorldSettings,
    /// Every timeline, merged, in time order.
    entries: Vec<Entry>,
    warnings: Vec<String>,
    fingerprint: u64,
}

#[derive(Debug)]
struct Entity {
    id: u64,
    name: String,
    tags: Vec<String>,
    /// In one fixed order, whatever the file's.
    components: Vec<Component>,
}

impl Scene {
    /// Loads a scene from a file's bytes. `name` is for messages only.
    pub fn load(bytes: &[u8], name: &str) -> Result<Self, SceneError> {
        Self::from_document(&Document::parse(bytes, name)?)
    }

    /// Loads a scene from a file that is parsed already.
    pub fn from_document(document: &Document) -> Result<Self, SceneError> {
        let (contents, warnings) = document.walk(load::scene)?;
        Ok(Self(Arc::new(Contents { warnings, ..contents })))
    }

    /// What was skipped, a line each, with the file and the path.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The id of the entity with this name. It depends on the name alone, so adding an entity changes no other's smoke.
    pub fn id(&self, name: &str) -> Option<u64> {
        Some(id_of(name)).filter(|&id| self.name(id) == Some(name))
    }

    /// The name of the entity with this id.
    pub fn name(&self, entity: u64) -> Option<&str> {
        let found = self.0.index.binary_search_by_key(&entity, |&(id, _)| id).ok()?;
        Some(&self.0.entities[self.0.index[found].1].name)
    }

    /// The time of the last timeline entry or waypoint, in seconds.
    pub fn scripted_seconds(&self) -> f64 {
        let components = self.0.entities.iter().flat_map(|entity| &entity.components);
        let routes = components.filter_map(|component| match component {
            Component::Waypoints(route) => Some(route.end()),
            _ => None,
        });
        seconds(routes.chain(self.0.entries.last().map(|entry| entry.at)).max().unwrap_or(0))
    }
}

/// Settings as a scene file has them, ready to paste among an entity's components. What is unset is left out.
///
/// ```
/// use smoke_core::{ScreenSettings, scene::settings_json};
///
/// let json = settings_json("SmokeScreen", &ScreenSettings::default().with_max_charges(3));
/// assert_eq!(json, "\"SmokeScreen\": {\n  \"maxCharges\": 3\n}");
/// ```
pub fn settings_json(component: &str, settings: &impl Serialize) -> String {
    // Going through text keeps an `f32` short: 0.1, not 0.10000000149011612.
    let text = serde_json::to_string(settings).unwrap_or_default();
    let fields: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap_or_default();
    let given = fields.iter().filter(|(_, value)| !value.is_null());
    let quoted = |name: &str| serde_json::Value::from(name);
    let lines: Vec<_> = given.map(|(name, value)| format!("\n  {}: {value}", quoted(name))).collect();
    format!("{}: {{{}\n}}", quoted(component), lines.join(","))
}

fn id_of(name: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(name.as_bytes())
}

/// Scene time, in whole nanoseconds.
type Nanos = u64;

/// A time from a file or an option, taken to the nearest microsecond.
fn instant(seconds: f64) -> Nanos {
    (seconds.min(MAX_SECONDS) * 1e6).round() as Nanos * 1000
}

fn seconds(nanos: Nanos) -> f64 {
    nanos as f64 / 1e9
}
