//! How a particle meets light. Sight and every compositor read this one place, which is why they agree.

mod billow;
mod columns;
mod cut;
mod hole;
mod layers;
mod profile;
mod source;
mod sprite;

pub use billow::{BILLOW_VARIANTS, billow_mass};
#[doc(hidden)]
pub use columns::{BallColumns, CutColumns};
pub use cut::{Cut, Cuts};
pub use hole::Hole;
#[doc(hidden)]
pub use layers::{LayerOptics, Mixing};
pub use profile::Profile;
#[doc(hidden)]
pub use source::{GasBody, Outline};
pub use source::{Sink, Source, Surroundings};
#[doc(hidden)]
pub use sprite::{EffectLight, Palette, Sprite, SpriteMaterial};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::simulation::settings::choice;

/// A particle weaker than this is neither drawn nor seen.
pub const MIN_STRENGTH: f32 = 0.01;

/// The layer that a particle is drawn in. They are listed in drawing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[derive(bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
#[repr(u8)]
pub enum Layer {
    /// Dark, wide smoke under the game's own drawing.
    #[default]
    Bottom,
    /// Smoke in a colour of its own, over the game's drawing.
    Sprite,
    /// Light, thin smoke over that.
    Top,
    /// Light that is added to the frame, and hides nothing.
    Flash,
}

impl Layer {
    /// Every layer, in drawing order.
    pub const ALL: [Self; 4] = [Self::Bottom, Self::Sprite, Self::Top, Self::Flash];
}

choice! {
    /// How smoke is drawn. It changes what can be seen, so it is part of a world's state.
    Look {
        /// Soft blobs.
        #[default]
        Classic,
        /// Lit, rolling smoke and fire.
        Billow,
    }
}

/// The numbers that turn particles into hidden background.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Optics {
    /// Which of the rules below apply.
    pub look: Look,
    /// Classic: the share of the background that a saturated bottom layer hides.
    pub bottom_opacity: f32,
    /// Classic: the share of the background that a saturated top layer hides.
    pub top_opacity: f32,
    /// Billow: a layer hides `1 - exp(-extinction * density)`.
    pub extinction: f32,
}

impl Optics {
    /// The default numbers for a look.
    pub const fn new(look: Look) -> Self {
        Self { look, bottom_opacity: 0.75, top_opacity: 0.4, extinction: 1.9 }
    }

    /// These numbers, in the billow look.
    #[inline(always)]
    pub(crate) const fn billow(self) -> Self {
        Self { look: Look::Billow, ..self }
    }

    /// What multiplies a ball's [`profile`](Self::profile) on average, and the square of the radius that it spans.
    #[inline]
    #[doc(hidden)]
    pub fn weight_and_reach(&self, ball: &Ball) -> (f32, f32) {
        let (height, area) = self.uneroded(ball.age);
        (ball.strength * height, ball.radius * ball.radius * area)
    }

    /// The shares of a stamp's height and of its area that hide anything, at a share of its life.
    #[inline(always)]
    pub(crate) fn uneroded(&self, age: f32) -> (f32, f32) {
        if self.look == Look::Billow { billow::as_seen(age) } else { (1.0, 1.0) }
    }
}

impl Default for Optics {
    fn default() -> Self {
        Self::new(Look::default())
    }
}

/// A particle as it stands now, for drawing or for sight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ball {
    /// In world units.
    pub center: Vec3,
    /// In world units.
    pub radius: f32,
    /// Straight sRGB. Only sprites have a colour; the look colours the other layers.
    pub color: [f32; 3],
    /// What multiplies the stamp, from [`MIN_STRENGTH`] to the look's [`strongest`](Optics::strongest), which is mostly 1.
    pub strength: f32,
    /// Where it is drawn.
    pub layer: Layer,
    /// Which billow stamp it keeps for life, below [`BILLOW_VARIANTS`].
    pub variant: u8,
    /// How far that stamp is turned, in turns.
    pub turn: f32,
    /// The share of its life that is gone.
    pub age: f32,
    /// What is left of its heat.
    pub heat: f32,
    /// Among the sprites of one pool, a higher one lies on top. It never changes, so nothing flickers.
    pub order: u64,
}

impl Ball {
    /// A cold, newborn ball.
    #[inline]
    pub fn new(layer: Layer, center: Vec3, radius: f32, strength: f32) -> Self {
        Self { layer, center, radius, strength, color: [1.0; 3], ..Self::default() }
    }

    /// A burst's particle at the share `age` of its life, from the `size`, `shrink` and `alpha` that it was born with.
    #[inline]
    #[doc(hidden)]
    pub fn of_burst(layer: Layer, center: Vec3, size: f32, shrink: f32, alpha: f32, age: f32) -> Self {
        let [start, end] = burst_radii(layer, size, shrink);
        Self { age, ..Self::new(layer, center, start + (end - start) * age, alpha * burst_fade(age)) }
    }
}

/// A burst particle's radius at birth and at death. The bottom layer is wider and shrinks less.
#[inline]
pub(crate) fn burst_radii(layer: Layer, size: f32, shrink: f32) -> [f32; 2] {
    let (size, shrink) = if layer == Layer::Bottom { (1.4 * size, 0.7 * shrink) } else { (size, shrink) };
    [size, size * (1.0 - shrink)]
}

/// `min(1, 6t) * (1 - t)^0.7`, to within 0.00004. Square roots are exact on every platform, and run in SIMD lanes.
#[inline(always)]
pub(crate) fn burst_fade(age: f32) -> f32 {
    let root = (1.0 - age).sqrt();
    let eighth = root.sqrt().sqrt();
    (6.0 * age).min(1.0) * root * (-0.040242 + eighth * (0.397237 + eighth * (0.726447 - eighth * 0.083442)))
}
