use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use smoke_core::optics::{Layer, Look, Optics, Profile};

use crate::{Capsule, FlashStyle, Rgb, Style, View};

/// A back end. A [`DrawList`](crate::DrawList) calls it in drawing order, and never with nothing to draw.
pub trait Compositor {
    /// Accumulates the stamps of one layer, tints the result, and composites it onto the frame.
    fn layer(&mut self, batch: &Batch);

    /// Lays the strokes of one beam over the frame, in order.
    fn beam(&mut self, view: &View, strokes: &[Capsule]);
}

/// One layer of one frame, with all that is needed to draw it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// Which layer it is.
    pub layer: Layer,
    /// What is in view. Classic sprites come lowest first; elsewhere order does not matter.
    pub stamps: &'a [Stamp],
    /// The camera.
    pub view: &'a View,
    /// The look, and how much the layer hides.
    pub optics: Optics,
    /// Its colours.
    pub style: &'a Style,
}

impl Batch<'_> {
    /// The two colours that a layer of smoke lies between: corner to corner, or in the billow look shadow to light.
    pub(crate) fn tint(&self) -> [Rgb; 2] {
        match (self.optics.look, self.layer) {
            (Look::Billow, Layer::Bottom) => self.style.billow.bottom,
            (Look::Billow, Layer::Sprite) => self.style.billow.sprite,
            (Look::Billow, _) => self.style.billow.top,
            (_, Layer::Bottom) => self.style.bottom_tint,
            _ => self.style.top_tint,
        }
    }

    /// A classic layer's opacity, or a billow layer's extinction.
    pub(crate) fn opacity(&self) -> f32 {
        match (self.optics.look, self.layer) {
            (Look::Billow, _) => self.optics.extinction,
            (_, Layer::Bottom) => self.optics.bottom_opacity,
            _ => self.optics.top_opacity,
        }
    }

    /// What multiplies the densities in the billow atlas.
    pub(crate) fn thickness(&self) -> f32 {
        self.optics.profile(self.layer).peak / Profile::BILLOW.peak
    }

    /// What multiplies a billow's heat. The top layer lies over the fire of the bottom one, and is lit by it.
    pub(crate) fn heat_gain(&self) -> f32 {
        if self.layer == Layer::Top { 2.5 } else { 1.0 }
    }

    pub(crate) fn flash(&self) -> FlashStyle {
        if self.optics.look == Look::Billow { self.style.billow.flash } else { self.style.flash }
    }
}

/// A particle in view space: three `vec4`s, which a GPU takes as one instance.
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
    /// What multiplies the stamp, up to 1.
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
