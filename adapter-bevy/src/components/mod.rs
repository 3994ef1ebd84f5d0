//! The components. They only hold data: each step compares them with what the world was last given.

mod effect;
mod level;
mod settings;
mod slots;

use bevy::prelude::*;

pub use effect::SmokeEffect;
pub use level::SmokeLevel;
pub(crate) use level::{Meshes, Plan};
pub use settings::{SmokeCollider, SmokeEmitter, SmokeGas, SmokeScreen, SmokeVent, SmokeWall};

pub(crate) fn register(app: &mut App) {
    app.register_type::<SmokeScreen>()
        .register_type::<SmokeEmitter>()
        .register_type::<SmokeGas>()
        .register_type::<SmokeEffect>()
        .register_type::<SmokeCollider>()
        .register_type::<SmokeVent>()
        .register_type::<SmokeWall>()
        .register_type::<SmokeLevel>()
        .register_type::<SmokeWatcher>()
        .register_type::<SmokeTags>()
        .register_type::<SmokeId>();
}

/// Reports when smoke or a wall hides a target from its entity, as [`SightLost`](crate::SightLost) and
/// [`SightRegained`](crate::SightRegained).
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct SmokeWatcher {
    /// Whom it watches. They need only a `Transform`.
    #[entities]
    pub targets: Vec<Entity>,
}

impl SmokeWatcher {
    /// Watches one target.
    pub fn new(target: Entity) -> Self {
        Self { targets: vec![target] }
    }
}

/// The tags by which screens and gases know whom they affect.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct SmokeTags(pub Vec<String>);

impl SmokeTags {
    /// These tags.
    pub fn new(tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(tags.into_iter().map(Into::into).collect())
    }

    /// The tag that a screen blinds and a gas affects, unless their settings name another.
    pub fn enemy() -> Self {
        Self::new(["enemy"])
    }
}

/// The id by which the smoke knows an entity, where it must be the same on every machine or in a saved game.
///
/// An emitter's randomness comes from its id. An entity without this goes by its `to_bits`, which is above two billion,
/// so choose a smaller number, and another for each entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
#[require(Transform)]
pub struct SmokeId(pub u64);
