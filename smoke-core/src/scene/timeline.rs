//! What a timeline can make happen.

use std::sync::Arc;

use serde::Deserialize;

use super::components::Component;
use super::components::effect::Venue;
use super::values::{Amount, Nanos, Place, Reference, Time};
use crate::{BurstSettings, Key, Play};

#[derive(Debug)]
pub struct Entry {
    pub at: Nanos,
    pub action: Action,
}

#[derive(Debug)]
pub enum Action {
    /// Whether it goes down.
    Key(Key, bool),
    Deploy(Deploy),
    Burst(Place, Box<BurstSettings>),
    Effect(Venue, Box<Play>),
    Beam(Beam),
    Carve(Carve),
    Blast(Blast),
    Pierce(Pierce),
    Probe(ProbeEntry),
    Remove(Remove),
    Set {
        entity: u64,
        tags: Option<Vec<String>>,
        components: Vec<Component>,
    },
}

/// A key goes down or comes up.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Keystroke {
    /// A `KeyboardEvent.code` name.
    pub code: Key,
}

/// Deploys a smoke screen.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Deploy {
    /// Whose screen. Without it, every screen.
    pub entity_id: Option<Reference>,
}

/// Shows a beam.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Beam {
    /// Its muzzle.
    pub from: Place,
    /// Its far end.
    pub to: Place,
    /// How long it fades: 0.3 by default.
    seconds: Option<Time>,
}

impl Beam {
    const DURATION: Nanos = 300_000_000;

    pub fn duration(&self) -> Nanos {
        self.seconds.map_or(Self::DURATION, |seconds| seconds.0)
    }
}

/// Clears a capsule of smoke, which closes again.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Carve {
    /// One end of its axis.
    pub from: Place,
    /// The other end.
    pub to: Place,
    /// In metres.
    pub radius: Amount,
    /// How long it takes to close.
    pub seconds: Time,
}

/// Throws all smoke outwards.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Blast {
    /// Its centre.
    pub position: Place,
    /// About how far the smoke is cleared, in metres.
    pub radius: Amount,
}

/// A bullet's hole, just as wide as it is told. It ends at a wall.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pierce {
    /// The muzzle.
    pub from: Place,
    /// Where the bullet would end.
    pub to: Place,
    /// In metres.
    pub radius: Amount,
    /// It is open for half of this time, and then narrows to nothing.
    pub seconds: Time,
}

/// Measures the smoke along a line, and the gas in the box that the line spans, for the trace.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Probe"))]
#[serde(deny_unknown_fields)]
pub struct ProbeEntry {
    /// What the trace calls it. Several may share one.
    pub name: Arc<str>,
    /// One end, where the density and the concentration are measured too.
    pub from: Place,
    /// The other end, which may be the same.
    pub to: Place,
}

/// Removes an entity. Its smoke lives out its life.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Remove {
    /// The entity.
    pub entity_id: Reference,
}
