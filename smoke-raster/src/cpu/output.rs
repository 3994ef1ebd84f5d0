use fearless_simd::prelude::*;

use super::colors::Colors;
use super::lanes::LANES;

/// Where a strip's shaded tiles go.
pub(super) trait Output {
    /// Takes the rows of a tile. `y` counts from the top of the strip.
    fn put<S: Simd>(&mut self, tile: &[Colors<S>; LANES], x: usize, y: usize);
}

/// A strip of the frame itself. The last one may be cut short.
pub(super) struct FrameStrip<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
}

impl Output for FrameStrip<'_> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, tile: &[Colors<S>; LANES], x: usize, y: usize) {
        let (simd, width) = (tile[0].simd(), self.width);
        let rows = self.pixels.get_mut(y * width..).unwrap_or_default();
        if x + LANES <= width && rows.len() >= LANES * width {
            for (row, colors) in tile.iter().enumerate() {
                colors.blend_onto(&mut rows[row * width + x..][..LANES]);
            }
        } else {
            put_cut_off(simd, *tile, rows, x, width);
        }
    }
}

/// A tile at the right or bottom edge.
#[cold]
fn put_cut_off<S: Simd>(simd: S, tile: [Colors<S>; LANES], rows: &mut [[u8; 4]], x: usize, width: usize) {
    simd.vectorize(
        #[inline(always)]
        || {
            for (row, colors) in rows.chunks_mut(width).zip(tile) {
                colors.blend_onto(&mut row[x..]);
            }
        },
    );
}
