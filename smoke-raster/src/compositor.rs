//! The seam between what is drawn and what draws it.
//!
//! A [`DrawList`](crate::DrawList) works a frame out, in view space, and hands it to a [`Compositor`]. The
//! [`CpuPainter`](crate::CpuPainter) and the [`gpu::Renderer`](crate::gpu::Renderer) are each a list and a compositor. An
//! engine's adapter needs only the renderer: write a compositor to shade smoke in a way of your own.
//!
//! Under a 2D camera a frame is a few [`Batch`]es, whose stamps are summed and then shaded. Under a 3D camera it is one
//! [`Volume`], in which everything lies in order of its distance.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use smoke_core::optics::{BILLOW_VARIANTS, Ball, Layer, LayerOptics, Optics, Profile};

use crate::frame::Cover;
pub use crate::frame::{
    Details, HeatSpot, OwnColors, Piece, PieceShape, Quad, Shadow, Spot, StampCuts, StampKind, StampLight, Tag, Volume,
};
use crate::pixel_art::PixelGrid;
pub use crate::texture::Patch;
use crate::{Capsule, Rgb, Style, View};

/// A back end. A [`DrawList`](crate::DrawList) calls it in drawing order, and never with nothing to draw.
pub trait Compositor {
    /// Darkens the scene where smoke lies between it and the sun.
    fn shadow(&mut self, view: &View, shadow: &Shadow);

    /// Under a 2D camera, adds up the stamps of one layer, shades the sums, and lays them over the frame.
    fn layer(&mut self, batch: &Batch);

    /// Lays pieces over each other, the farthest first, and the result over the frame. Under a 3D camera that is all of
    /// the smoke. Under a 2D one it is the pictures of one layer.
    fn volume(&mut self, volume: &Volume);

    /// Lays the strokes of some beams over the frame, in order.
    fn beam(&mut self, view: &View, strokes: &[Capsule]);
}

/// One layer under a 2D camera, with all that is needed to draw it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// Which layer it is. A layer comes once for each look, and for each effect that has colours of its own.
    pub layer: Layer,
    /// What is in view. Sprites and lit stamps come lowest first; elsewhere order does not matter.
    pub stamps: &'a [Stamp],
    pub(crate) cover: &'a Cover,
    /// The stamps' cuts, holes and light.
    pub details: Details<'a>,
    /// The camera.
    pub view: &'a View,
    /// The look, and how much the layer hides.
    pub optics: Optics,
    /// The layer's colours.
    pub style: &'a Style,
}

impl Batch<'_> {
    /// Whether its stamps differ in colour, their own or their light's, which is then gathered beside their sums.
    pub(crate) fn has_colors(&self) -> bool {
        self.layer == Layer::Sprite || self.details.is_lit()
    }

    pub(crate) fn pixel_grid(&self) -> Option<PixelGrid<'_>> {
        self.style.pixel_art.as_ref()?.grid(self.view, self.layer as usize)
    }

    pub(crate) fn layer_optics(&self) -> LayerOptics {
        self.optics.layer(self.layer)
    }

    pub(crate) fn tint(&self) -> [Rgb; 2] {
        self.style.tint(self.optics.look, self.layer)
    }

    /// What multiplies the densities in the billow atlas.
    pub(crate) fn thickness(&self) -> f32 {
        self.layer_optics().profile.peak / Profile::BILLOW.peak
    }

    /// The camera, at the size of the layer.
    pub(crate) fn layer_view(&self) -> View {
        self.view.reduced(self.style.resolution.divisor())
    }
}

/// A particle in view space, drawn as a billboard: three `vec4`s, which a GPU takes as one instance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Stamp {
    /// Its z is its depth.
    pub center: Vec3,
    /// In world units.
    pub radius: f32,
    /// A sprite's colour; straight, not premultiplied.
    pub color: Rgb,
    /// What multiplies the stamp: up to 1, or for a billow sprite 3. In a [`Volume`] it holds its layer's peak and opacity too.
    pub strength: f32,
    /// Billow: how far the stamp is turned, in turns.
    pub turn: f32,
    /// Billow: which stamp it is, a whole number.
    pub variant: f32,
    /// Billow: the share of its life that is gone.
    pub age: f32,
    /// Billow: what is left of its heat.
    pub heat: f32,
}

impl Stamp {
    #[inline]
    pub(crate) fn of(ball: &Ball, center: Vec3, optics: &Optics) -> Self {
        let Ball { radius, color, turn, age, heat, .. } = *ball;
        let (strength, variant) =
            (ball.strength.min(optics.strongest(ball.layer)), f32::from(ball.variant % BILLOW_VARIANTS));
        Self { center, radius, color, strength, turn, variant, age, heat }
    }
}
