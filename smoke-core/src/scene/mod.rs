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
mod components;
mod fingerprint;
mod foreign;
mod grammar;
mod load;
mod playback;
#[cfg(feature = "schema")]
mod schema;
mod timeline;
mod values;

use serde::Serialize;

pub use components::body::Primitive;
pub use components::camera::Shot;
pub use components::level::SceneLevel;
pub use components::light::{SceneLight, SceneLightKind};
pub use load::Scene;
pub use playback::{Body, Direct, FiredBeam, Host, Playback, Probe, Rack, ResumeError, Role, SightLine};
#[cfg(feature = "schema")]
pub use schema::json_schema;

pub use crate::text::{Document, MAX_FILE_BYTES};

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
