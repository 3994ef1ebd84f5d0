//! Draws the smoke of `smoke-core`.
//!
//! The [`CpuPainter`] draws a world through a [`View`] into a buffer of pixels. An engine's adapter draws the same
//! picture with a [`gpu::Renderer`]. A [`DrawList`] hands plain stamps to a [`Compositor`] of your own.

mod beam;
mod billow;
mod compositor;
mod constants;
mod cpu;
mod error;
mod frame;
pub mod gpu;
mod light;
mod list;
mod pixel_art;
#[cfg(feature = "scene")]
pub mod stage;
#[cfg(feature = "still")]
pub mod still;
mod style;
mod texture;
mod view;

pub use beam::{Beam, BeamStyle, Capsule, Stroke};
pub use compositor::{Batch, Compositor, Stamp};
pub use cpu::{Canvas, CpuPainter};
pub use error::DrawError;
pub use light::{Light, LightId, LightKind, Lights};
pub use list::DrawList;
pub use pixel_art::{PixelArt, PixelEdge};
#[cfg(feature = "still")]
pub use still::Still;
pub use style::{BillowStyle, FlashStyle, Resolution, Rgb, Style, rgb};
pub use texture::{Texture, TextureId, Textures};
pub use view::{ClipDepth, View};
