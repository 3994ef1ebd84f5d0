//! Smoke on a game's pixel grid. `cpu/pixel_art.rs` and `glsl/pixel_art.glsl` draw it.

use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};

use crate::constants::MOST_PIXEL_COLORS;
use crate::{Rgb, View};

/// Draws smoke and effects in whole, opaque pixels and few colours.
///
/// ```
/// # use smoke_raster::{CpuPainter, PixelArt, PixelEdge, rgb};
/// let palette = [0x1a1c2c, 0x566c86, 0x94b0c2, 0xf4f4f4, 0xb13e53, 0xef7d57, 0xffcd75].map(rgb);
/// CpuPainter::new().style_mut().pixel_art = Some(PixelArt::new(1.0).with_palette(palette).with_edge(PixelEdge::Hard));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PixelArt {
    /// The side of one of the game's pixels. Under a 2D camera it is in world units, and the grid starts at the world's
    /// origin. Under a 3D one it is in the picture's pixels.
    pub pixel: f32,
    /// How many steps of brightness there are without a palette: 5 by default.
    pub tones: u32,
    /// The game's colours, of which the first 64 are used. By default it has none.
    pub palette: Arc<[Rgb]>,
    /// What becomes of thin smoke.
    pub edge: PixelEdge,
}

/// What becomes of smoke that would hide only part of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelEdge {
    /// It fills that share of the pixels, in an ordered pattern that belongs to the grid. So it hides what sight says.
    #[default]
    Dither,
    /// It fills them all from about a third on, and none below that.
    Hard,
}

impl PixelArt {
    /// Flat tones and a dithered edge, on a grid of this size.
    pub fn new(pixel: f32) -> Self {
        Self { pixel, tones: 5, palette: Arc::default(), edge: PixelEdge::Dither }
    }

    /// Sets [`tones`](Self::tones).
    #[must_use]
    pub fn with_tones(self, tones: u32) -> Self {
        Self { tones, ..self }
    }

    /// Sets [`palette`](Self::palette).
    #[must_use]
    pub fn with_palette(self, palette: impl IntoIterator<Item = Rgb>) -> Self {
        Self { palette: palette.into_iter().collect(), ..self }
    }

    /// Sets [`edge`](Self::edge).
    #[must_use]
    pub fn with_edge(self, edge: PixelEdge) -> Self {
        Self { edge, ..self }
    }

    /// The grid of the `nth` layer that is drawn, unless the pixel has no size. Each layer's pattern is shifted, so that
    /// two thin ones hide more than one.
    pub(crate) fn grid(&self, view: &View, nth: usize) -> Option<PixelGrid<'_>> {
        let to_world = match view.is_3d() {
            true => Affine2::IDENTITY,
            false => Affine2::from_mat2_translation(
                view.plane_axes().inverse() * Mat2::from_diagonal(view.focal.recip()),
                view.unproject([0.0; 2], 0.0).truncate(),
            ),
        };
        let mut to_grid = Affine2::from_scale(Vec2::splat(self.pixel.recip())) * to_world;
        let shift = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [3.0, 1.0]][nth % 4];
        to_grid.translation = to_grid.translation.rem_euclid(Vec2::splat(4.0)) + Vec2::from(shift);
        let (from_grid, palette) =
            (to_grid.matrix2.inverse(), &self.palette[..self.palette.len().min(MOST_PIXEL_COLORS as usize)]);
        let (tones, dithers) = (self.tones.clamp(1, 256) as f32, self.edge == PixelEdge::Dither);
        (self.pixel > 0.0 && to_grid.is_finite() && from_grid.is_finite()).then_some(PixelGrid {
            to_grid,
            from_grid,
            tones,
            dithers,
            palette,
        })
    }
}

/// A [`PixelArt`] under one camera.
#[derive(Clone, Copy)]
pub(crate) struct PixelGrid<'a> {
    /// From the picture's pixels to the game's.
    pub to_grid: Affine2,
    pub from_grid: Mat2,
    pub tones: f32,
    pub dithers: bool,
    pub palette: &'a [Rgb],
}
