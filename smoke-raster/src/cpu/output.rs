use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use smoke_core::__private::prefetch;
use smoke_core::__private::simd::out_of_line;

use super::colors::Colors;
use super::lanes::{SIDE, VECTORS};
use super::pixel_art::FineStrip;
use super::upscale::SmallStrip;

/// How many tiles ahead their pixels are asked for, so that they have come from memory in time.
pub(super) const FORESIGHT: usize = 8;

/// Where a strip's shaded tiles go.
pub(super) enum Output<'a> {
    Frame(FrameStrip<'a>),
    Small(SmallStrip<'a>),
    Fine(FineStrip<'a>),
}

impl Output<'_> {
    /// Takes a tile. `y` counts from the top of the strip.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, tile: &[Colors<S>; VECTORS], x: usize, y: usize) {
        match self {
            Self::Frame(strip) => strip.blend(tile, x, y),
            Self::Small(strip) => strip.put(tile, x, y),
            // A copy, so that the other two can keep theirs in registers.
            Self::Fine(strip) => strip.put(*tile, x, y),
        }
    }
}

/// A strip of the frame itself. The last one may be cut short.
pub(super) struct FrameStrip<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
}

impl FrameStrip<'_> {
    /// Lays some vectors over the frame, each below the one before.
    #[inline(always)]
    pub fn blend<S: Simd, const N: usize>(&mut self, colors: &[Colors<S>; N], x: usize, y: usize) {
        let (rows, width) = (&mut self.pixels[y * self.width..], self.width);
        if x + SIDE <= width && rows.len() >= 2 * N * width {
            blend_whole(colors, &mut rows[x..], width);
        } else {
            // A copy, so that whole tiles can keep theirs in registers.
            blend_cut_off(&{ *colors }, rows, x, width);
        }
    }

    /// Asks for the pixels of a tile that is soon to come.
    #[inline(always)]
    pub fn prefetch(&self, x: usize, y: usize) {
        for row in 0..SIDE {
            prefetch(self.pixels, (y + row) * self.width + x + SIDE - 1);
        }
    }
}

#[inline(always)]
fn blend_whole<S: Simd>(colors: &[Colors<S>], pixels: &mut [[u8; 4]], width: usize) {
    for (vector, colors) in colors.iter().enumerate() {
        let (upper, lower) = pixels[2 * vector * width..].split_at_mut(width);
        let (upper, lower) = (upper[..SIDE].as_flattened_mut(), lower[..SIDE].as_flattened_mut());
        let under = u8x32::from_slice(colors.simd(), upper).combine(u8x32::from_slice(colors.simd(), lower));
        let blended = colors.over(under).split();
        blended.0.store_slice(upper);
        blended.1.store_slice(lower);
    }
}

/// At the right or bottom edge, by way of a whole tile.
#[cold]
#[inline(never)]
fn blend_cut_off<S: Simd>(colors: &[Colors<S>], rows: &mut [[u8; 4]], x: usize, width: usize) {
    let (mut tile, shown) = ([[[0; 4]; SIDE]; SIDE], SIDE.min(width - x));
    for (row, copy) in rows.chunks(width).zip(&mut tile[..2 * colors.len()]) {
        copy[..shown].copy_from_slice(&row[x..x + shown]);
    }
    out_of_line(
        colors[0].simd(),
        #[inline(always)]
        || blend_whole(colors, tile.as_flattened_mut(), SIDE),
    );
    for (row, copy) in rows.chunks_mut(width).zip(&tile[..2 * colors.len()]) {
        row[x..x + shown].copy_from_slice(&copy[..shown]);
    }
}
