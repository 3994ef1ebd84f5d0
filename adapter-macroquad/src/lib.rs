//! Smoke, explosions, beams and smoke screens for [macroquad] games, drawn on the GPU.
//!
//! Everything in `smoke-core` is exported here, and `smoke-raster` is [`raster`], so a game needs this crate alone.
//! Keep a [`World`], give it the keys with [`read_keys`], update it, and draw it with a [`Painter`].
//!
//! ```no_run
#![doc = include_str!("../examples/explosion.rs")]
//! ```

mod depth_target;
mod effect_file;
mod error;
mod gpu;
mod keys;
#[cfg(target_arch = "wasm32")]
mod page;
mod painter;

pub use depth_target::DepthTarget;
pub use effect_file::{EffectFile, LoadError};
pub use error::GraphicsError;
pub use keys::{key_changes, key_of, read_keys};
#[cfg(target_arch = "wasm32")]
pub use page::device_settings;
pub use painter::Painter;
pub use smoke_core::*;
pub use smoke_raster::{
    self as raster, Beam, BeamStyle, DrawCost, Fog, FogFalloff, Illumination, Light, LightId, LightKind, Lights,
    PixelArt, PixelEdge, Resolution, Stroke, Style, Texture, TextureId, Textures, rgb,
};

/// The world's default settings, with the smaller budget of burst particles on a phone or in a phone's browser.
///
/// Machines that share a world must share its settings, so this is for smoke that each of them keeps to itself.
#[cfg(not(target_arch = "wasm32"))]
pub fn device_settings() -> WorldSettings {
    smoke_core::__private::adapter::device_settings()
}

/// To standard error, or on the web to the console.
fn log(message: &str) {
    macroquad::logging::warn!("Smoke: {}", message);
}
