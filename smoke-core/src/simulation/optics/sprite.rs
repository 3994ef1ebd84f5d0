//! What is seen besides smoke: pictures, an effect's own colours, and its light.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Cuts, Layer, Optics};
use crate::Orientation;

/// How the sprites of one pool are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteMaterial {
    /// The columns and rows of cells that the image is cut into.
    pub grid: [u32; 2],
    /// How each sprite is turned.
    pub orientation: Orientation,
    /// Under a 2D camera, they lie under the smoke of this layer.
    pub layer: Layer,
    /// Whether texels show as squares.
    pub nearest: bool,
    /// Whether they add light, and hide nothing.
    pub additive: bool,
    /// Whether lights shade them.
    pub lit: bool,
}

/// A particle that is drawn as a picture, or one point of a ribbon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// In world units.
    pub center: Vec3,
    /// Half of the picture's longer side, or of a ribbon's width.
    pub radius: f32,
    /// Straight sRGB and alpha, which multiply the picture's.
    pub color: [f32; 4],
    /// Which cell of the image it shows, row by row.
    pub cell: u32,
    /// How far it is turned, in turns.
    pub turn: f32,
    /// For a stretched sprite, from its tail to its centre. For a ribbon, the way across it, or zero to face the camera.
    pub axis: Vec3,
    /// The share of its life that is gone, which is also its place along a ribbon's picture.
    pub age: f32,
    /// A higher one lies on top. A ribbon goes through its points in this order.
    pub order: u64,
    /// Which of its pool's ribbons it belongs to.
    pub strand: u32,
    /// The walls that it reaches.
    pub cuts: Cuts,
}

/// The colours and the look that one part of an effect has of its own. Where it has none, it takes the painter's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Palette {
    /// The glow of heat, in even steps from cold to white-hot.
    pub fire: Option<[[f32; 3]; 5]>,
    /// The colour of its flashes.
    pub flash: Option<[f32; 3]>,
    /// What multiplies both.
    pub tint: Option<[f32; 3]>,
    /// Whether its smoke is in the billow look, whatever the world's is.
    #[serde(default)]
    pub is_billow: bool,
    /// How many flat tones its billows have, inside a hard edge. With none they are soft.
    #[serde(default)]
    pub tones: u8,
}

/// The light of an effect, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EffectLight {
    /// In world units.
    pub position: Vec3,
    /// How far it reaches.
    pub range: f32,
    /// In sRGB.
    pub color: [f32; 3],
    /// 1 is about daylight.
    pub intensity: f32,
}

impl Palette {
    /// Those of its smoke, in a world that has these.
    #[inline]
    pub fn optics(&self, world: Optics) -> Optics {
        if self.is_billow { world.billow() } else { world }
    }

    /// Hands a sink what `visit` does, in these colours.
    pub(crate) fn apply(&self, sink: &mut dyn super::Sink, visit: impl FnOnce(&mut dyn super::Sink)) {
        if *self == Self::default() {
            return visit(sink);
        }
        sink.next_palette(self);
        visit(sink);
        sink.next_palette(&Self::default());
    }
}
