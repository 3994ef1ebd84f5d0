//! What each look does with each layer.

use super::{Layer, Look, Optics, Profile};

/// One row of the table in [`Optics::layer`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerOptics {
    /// The stamp of its particles; in the billow look, the mean of its grain.
    pub profile: Profile,
    /// How its stamps come together.
    pub mixing: Mixing,
    /// What a thin stamp of 1 hides. The mixing says how it is used.
    pub opacity: f32,
}

/// How the stamps of a layer come to hide the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mixing {
    /// They add up to at most 1, and hide that times the opacity.
    Coverage,
    /// Each hides its own share of what the others let through.
    Over,
    /// They add up without end, and let `exp(-opacity * sum)` through.
    Density,
    /// They add light, and hide nothing.
    Light,
}

impl Optics {
    /// What this look does with a layer.
    #[inline]
    #[doc(hidden)]
    pub const fn layer(&self, layer: Layer) -> LayerOptics {
        let (profile, mixing, opacity) = match (self.look, layer) {
            (Look::Classic, Layer::Bottom) => (Profile::WIDE, Mixing::Coverage, self.bottom_opacity),
            (Look::Classic, Layer::Sprite) => (Profile::TIGHT, Mixing::Over, 1.0),
            (Look::Classic, Layer::Top) => (Profile::TIGHT, Mixing::Coverage, self.top_opacity),
            (Look::Classic, Layer::Flash) => (Profile::TIGHT, Mixing::Light, 0.0),
            (Look::Billow, Layer::Bottom) => (Profile::BILLOW_THICK, Mixing::Density, self.extinction),
            (Look::Billow, Layer::Sprite) => (Profile::BILLOW, Mixing::Density, self.extinction),
            (Look::Billow, Layer::Top) => (Profile::BILLOW, Mixing::Density, self.extinction),
            (Look::Billow, Layer::Flash) => (Profile::TIGHT, Mixing::Light, 0.0),
        };
        LayerOptics { profile, mixing, opacity }
    }

    /// The greatest strength that is drawn. Billow sprites add up, so one can do for several and save their fragments.
    #[inline]
    pub const fn strongest(&self, layer: Layer) -> f32 {
        if matches!((self.look, layer), (Look::Billow, Layer::Sprite)) { 3.0 } else { 1.0 }
    }

    /// The stamp of a layer's particles; in the billow look, the mean of its grain.
    #[inline]
    pub const fn profile(&self, layer: Layer) -> Profile {
        self.layer(layer).profile
    }
}
