use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use smoke_core::optics::{BILLOW_VARIANTS, Ball, Layer, LayerOptics, Optics, Profile};

use crate::{Capsule, Rgb, Style, View};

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

impl Stamp {
    #[inline]
    pub(crate) fn of(ball: &Ball, center: Vec3) -> Self {
        let Ball { radius, color, turn, age, heat, .. } = *ball;
        let (strength, variant) = (ball.strength.min(1.0), f32::from(ball.variant % BILLOW_VARIANTS));
        Self { center, radius, color, strength, turn, variant, age, heat }
    }
}
