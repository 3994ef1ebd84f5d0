//! The looks, as tables of numbers. Whatever changes how much smoke hides is in the world's `Optics` instead.

use glam::Vec2;
use smoke_core::{Layer, Look};

use crate::{Fog, PixelArt};

/// Red, green and blue in sRGB, from 0 to 1. Colours blend as they are, as in a browser.
pub type Rgb = [f32; 3];

/// The colour that CSS would write as `#rrggbb`.
pub const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0]
}

/// How smoke is coloured and lit.
///
/// ```
/// # use smoke_raster::{CpuPainter, rgb};
/// let mut painter = CpuPainter::new();
/// painter.style_mut().top_tint = [rgb(0xd8ffd0), rgb(0x80c070)];
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The size at which layers are drawn, before they are scaled up to the picture.
    pub resolution: Resolution,
    /// The classic bottom layer, at the picture's top left corner and at its bottom right one.
    pub bottom_tint: [Rgb; 2],
    /// The classic top layer, at the picture's top left corner and at its bottom right one.
    pub top_tint: [Rgb; 2],
    /// The light of a classic flash.
    pub flash: FlashStyle,
    /// The billow look.
    pub billow: BillowStyle,
    /// Whole pixels in few colours, in either look.
    pub pixel_art: Option<PixelArt>,
    /// The scene's distance fog, under a 3D camera.
    pub fog: Option<Fog>,
}

impl Style {
    /// The two colours that a layer lies between: corner to corner, or in the billow look shadow to light.
    pub(crate) fn tint(&self, look: Look, layer: Layer) -> [Rgb; 2] {
        const NONE: [Rgb; 2] = [[1.0; 3]; 2];
        let by_layer = match look == Look::Billow {
            true => [self.billow.bottom, self.billow.sprite, self.billow.top, NONE],
            false => [self.bottom_tint, NONE, self.top_tint, NONE],
        };
        by_layer[layer as usize]
    }

    pub(crate) fn flash_of(&self, look: Look) -> FlashStyle {
        if look == Look::Billow { self.billow.flash } else { self.flash }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            resolution: Resolution::Auto,
            bottom_tint: [rgb(0x1c2029), rgb(0x39414f)],
            top_tint: [rgb(0xf4f6fa), rgb(0xc9d0dc)],
            flash: FlashStyle { rim: rgb(0xff6414), body: rgb(0x007800), core: rgb(0x00008c) },
            billow: BillowStyle::default(),
            pixel_art: None,
            fog: None,
        }
    }
}

/// The size of a layer, beside that of the picture. Smoke is soft, so a smaller one loses little and fills faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resolution {
    /// Pixel for pixel.
    Full,
    /// Half the width and height.
    Half,
    /// A quarter of the width and height.
    Quarter,
    /// Large, soft smoke at down to an eighth of the width and height, and all that has an edge at full size.
    #[default]
    Auto,
}

impl Resolution {
    /// That of all that is drawn, unless a compositor finds that some can do with less.
    pub(crate) fn divisor(self) -> u32 {
        match self {
            Self::Full | Self::Auto => 1,
            Self::Half => 2,
            Self::Quarter => 4,
        }
    }
}

/// A flash's colour is `rim + body * q² + core * q⁴`, where `q` runs from 0 at its edge to 1 at its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlashStyle {
    /// The colour at the edge.
    pub rim: Rgb,
    /// What is added further in.
    pub body: Rgb,
    /// What is added near the centre.
    pub core: Rgb,
}

/// The light and colours of the billow look.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BillowStyle {
    /// Towards the light, in the picture: x right, y down. A longer vector gives a deeper relief.
    pub light: Vec2,
    /// The bottom layer, in shadow and in full light.
    pub bottom: [Rgb; 2],
    /// The top layer, in shadow and in full light.
    pub top: [Rgb; 2],
    /// What multiplies a sprite's own colour, in shadow and in full light.
    pub sprite: [Rgb; 2],
    /// The glow of heat, in even steps from cold to white-hot.
    pub fire: [Rgb; 5],
    /// The light of a flash.
    pub flash: FlashStyle,
    /// Those of one part of an effect, while its layer is drawn. With none it is soft.
    pub(crate) tones: u8,
}

impl Default for BillowStyle {
    fn default() -> Self {
        Self {
            light: Vec2::new(-0.6, -0.8),
            bottom: [[0.03, 0.03, 0.05], [0.44, 0.43, 0.42]],
            top: [[0.08, 0.08, 0.11], [0.66, 0.64, 0.62]],
            sprite: [[0.45, 0.49, 0.57], [1.12, 1.11, 1.08]],
            fire: [[0.0; 3], [0.45, 0.04, 0.0], [0.95, 0.3, 0.02], [1.0, 0.68, 0.14], [1.0, 0.96, 0.75]],
            flash: FlashStyle { rim: [0.3, 0.1, 0.0], body: [0.0, 0.06, 0.02], core: [0.0, 0.06, 0.16] },
            tones: 0,
        }
    }
}

/// The nearest byte to each channel, and an opaque alpha.
pub(crate) fn texel(color: Rgb) -> [u8; 4] {
    let [red, green, blue] = color.map(|channel| (channel * 255.0).round() as u8);
    [red, green, blue, u8::MAX]
}
