//! Draws the smoke of `smoke-core`.
//!
//! A [`DrawList`] projects a world through a [`View`], and hands its layers in order to a [`Compositor`]. The
//! [`CpuPainter`] is one, for a buffer of pixels; an engine's adapter makes another from the parts in [`gpu`].

mod beam;
mod billow;
mod compositor;
mod cpu;
mod error;
pub mod gpu;
#[allow(dead_code, unused_imports, reason = "the draw list does not call it yet")]
mod light;
mod list;
#[cfg(feature = "scene")]
pub mod stage;
#[cfg(feature = "still")]
pub mod still;
mod style;
mod view;

pub use beam::{Beam, BeamStyle, Capsule, Stroke};
pub use compositor::{Batch, Compositor, Stamp};
pub use cpu::{Canvas, CpuPainter};
pub use error::DrawError;
pub use light::{Light, LightId, LightKind, Lights};
pub use list::DrawList;
#[cfg(feature = "still")]
pub use still::Still;
pub use style::{BillowStyle, FlashStyle, Resolution, Rgb, Style, rgb};
pub use view::{ClipDepth, View};
