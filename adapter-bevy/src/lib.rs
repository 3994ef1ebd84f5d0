//! Smoke for [Bevy](https://bevy.org): explosions, beams, emitters, gas and smoke screens that follow a game's entities,
//! and that block the sight of its AI.
//!
//! Add the [`SmokePlugin`], and put components on entities:
//!
//! ```no_run
//! use adapter_bevy::prelude::*;
//! use bevy::prelude::*;
//!
//! fn spawn_cars(mut commands: Commands) {
//!     commands.spawn((SmokeScreen::default(), SmokeEmitter::new(Preset::Exhaust)));
//!     commands.spawn(SmokeTags::enemy()).observe(|blinded: On<Blinded>| info!("{} is lost", blinded.entity));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, SmokePlugin::new_3d())).add_systems(Startup, spawn_cars).run();
//! ```
//!
//! Everything else is a call on the [`Smoke`] resource, or a question to [`SmokeSight`]. All of `smoke-core` is here too,
//! and `smoke-raster` is `raster`, so a game needs no other dependency.

mod components;
#[cfg(feature = "mesh")]
mod edits;
mod effects;
mod events;
mod follow;
mod history;
mod input;
mod plugin;
#[cfg(feature = "render")]
mod render;
mod sight;
mod smoke;

/// The manual's code is compiled as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}

pub use components::{
    SmokeCollider, SmokeCue, SmokeEffect, SmokeEmitter, SmokeGas, SmokeId, SmokeLevel, SmokeScreen, SmokeTags,
    SmokeVent, SmokeWall, SmokeWatcher,
};
pub use effects::{EffectFile, EffectLoader};
pub use events::{
    Blinded, Cleared, Depleted, Deployed, Dropped, EffectFinished, EmitterFinished, GasEntered, GasFinished, GasLeft,
    GasSmothered, ParticleDied, ParticleHit, Recharged, SightLost, SightRegained, SmokeMessage,
};
pub use follow::sync;
pub use history::SmokeHistory;
pub use input::{key_code_of, key_of};
pub use plugin::{SmokePlugin, SmokeSystems};
#[cfg(feature = "render")]
pub use render::{SmokeGlow, SmokeLight, SmokeLighting, SmokePainter};
pub use sight::SmokeSight;
pub use smoke::Smoke;
pub use smoke_core::*;
#[cfg(feature = "render")]
pub use smoke_raster::{
    self as raster, Beam, BeamStyle, DrawCost, Fog, FogFalloff, Illumination, Light, LightId, LightKind, Lights,
    PixelArt, PixelEdge, Resolution, Stroke, Style, Texture, TextureId, Textures, rgb,
};

/// The world's default settings, with the smaller budget of burst particles on a phone or in a phone's browser.
///
/// Machines that share a world must share its settings, so this is for smoke that each of them keeps to itself.
pub fn device_settings() -> WorldSettings {
    smoke_core::__private::adapter::device_settings()
}

/// What most games use. No name in it is also in Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "render")]
    pub use crate::{Beam, SmokeGlow, SmokeLight, SmokeLighting, SmokePainter};
    pub use crate::{
        Blinded, BurstSettings, Cleared, ColliderSettings, Cue, Depleted, Deployed, Dropped, EffectFile,
        EffectFinished, EmitterFinished, EmitterSettings, GasEntered, GasFinished, GasLeft, GasSettings, GasSmothered,
        Look, ParticleDied, ParticleHit, Play, Preset, Recharged, Response, ScreenSettings, SightLost, SightRegained,
        Smoke, SmokeCollider, SmokeCue, SmokeEffect, SmokeEmitter, SmokeGas, SmokeHistory, SmokeId, SmokeLevel,
        SmokeMessage, SmokePlugin, SmokeScreen, SmokeSight, SmokeSystems, SmokeTags, SmokeVent, SmokeWall,
        SmokeWatcher, Space, Stock, VentSettings, WallSettings, WorldSettings,
    };
}
