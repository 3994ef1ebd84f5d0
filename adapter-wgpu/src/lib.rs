//! Smoke, explosions, beams and smoke screens for games that have an engine of their own on [wgpu].
//!
//! Everything in `smoke-core` is exported here, and `smoke-raster` is [`raster`], so a game needs this crate alone.
//! Keep a [`World`], update it, and draw it with a [`Painter`], through a [`View`] and onto a [`Target`].
//!
//! An engine that draws on another thread keeps the painter's halves apart. A [`raster::gpu::Renderer`] fills a
//! [`Recording`], which a [`Gpu`] draws. It runs the draws into overlays of the view's size and lays those on the target,
//! so the smoke's own shaders know nothing of MSAA, HDR or colour spaces.

mod abilities;
mod composed;
mod context;
mod error;
mod gpu;
mod meter;
mod overlay;
mod painter;
mod pipeline;
mod recording;
mod replay;
mod screen;
mod shaders;
mod sun;
mod target;
mod textures;
mod translate;
mod transparency;

/// The manual's code is compiled as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/wgpu.md")]
mod manual {}

pub use abilities::Abilities;
pub use composed::{Composed, LastFrame};
pub use error::GraphicsError;
pub use gpu::Gpu;
pub use meter::PassCost;
pub use overlay::{Overlay, Overlays};
pub use painter::Painter;
pub use recording::{Layering, Recorder, Recording};
pub use smoke_core::*;
pub use smoke_raster::{
    self as raster, Beam, BeamStyle, ClipDepth, DrawCost, DrawError, Fog, FogFalloff, Illumination, Light, LightId,
    LightKind, Lights, PixelArt, PixelEdge, Resolution, Stroke, Style, Texture, TextureId, Textures, View, rgb,
};
pub use sun::Cascade;
pub use target::{ColorSpace, Target};
pub use transparency::Redraw;
pub use wgpu;

/// The world's default settings, with the smaller budget of burst particles on a phone or in a phone's browser.
///
/// Machines that share a world must share its settings, so this is for smoke that each of them keeps to itself.
pub fn device_settings() -> WorldSettings {
    smoke_core::__private::adapter::device_settings()
}
