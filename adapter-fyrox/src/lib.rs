//! Smoke for [Fyrox](https://fyrox.rs): explosions, beams, emitters and smoke screens that live in a scene, and that
//! block the sight of its AI.
//!
//! Add the [`SmokePlugin`], and put scripts on nodes, in code or in the editor:
//!
//! ```no_run
//! use adapter_fyrox::{Preset, ScreenSettings, SmokeEmitter, SmokePlugin, SmokeScreen, Space};
//! use fyrox::engine::executor::Executor;
//! use fyrox::event_loop::EventLoop;
//! use fyrox::scene::{Scene, base::BaseBuilder, pivot::PivotBuilder};
//!
//! let mut scene = Scene::new();
//! let car = BaseBuilder::new()
//!     .with_script(SmokeScreen::new(ScreenSettings::default().with_max_charges(3)))
//!     .with_script(SmokeEmitter::new(Preset::Exhaust));
//! PivotBuilder::new(car).build(&mut scene.graph);
//!
//! let mut executor = Executor::new(EventLoop::new().ok());
//! executor.add_plugin(SmokePlugin::new(Space::ThreeD));
//! executor.scenes.add(scene);
//! executor.run();
//! ```
//!
//! Everything else is a call on a scene's [`SceneSmoke`]. All of `smoke-core` is here too, and `smoke-raster` is
//! [`raster`], so a game needs no other dependency.

mod effect_file;
mod embedded;
mod event;
mod input;
mod lights;
mod nodes;
mod plugin;
mod render;
mod scene_smoke;
mod scripts;

/// The manual's code is compiled as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/fyrox.md")]
mod manual {}

pub use effect_file::{EffectFile, EffectLoader};
pub use embedded::EmbeddedSmoke;
pub use event::SmokeEvent;
pub use input::key_of;
pub use plugin::SmokePlugin;
pub use scene_smoke::SceneSmoke;
pub use scripts::{
    SmokeCollider, SmokeCue, SmokeEffect, SmokeEmitter, SmokeGas, SmokeLevel, SmokeScreen, SmokeVent, SmokeWall,
    SmokeWatcher, SmokeWorld,
};
pub use smoke_core::*;
pub use smoke_raster as raster;
pub use smoke_raster::{
    Beam, BeamStyle, DrawCost, Fog, FogFalloff, Illumination, Light, LightId, LightKind, Lights, PixelArt, PixelEdge,
    Resolution, Stroke, Style, Texture, TextureId, Textures, rgb,
};

/// The world's default settings, with the smaller budget of burst particles on a phone or in a phone's browser.
///
/// Machines that share a world must share its settings, so this is for smoke that each of them keeps to itself.
pub fn device_settings() -> WorldSettings {
    smoke_core::__private::adapter::device_settings()
}
