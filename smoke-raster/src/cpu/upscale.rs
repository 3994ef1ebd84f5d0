//! A layer that is smaller than the frame. `glsl/upscale.glsl` scales it up in the same way on a GPU.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};
use smoke_core::__private::simd::{SimdLevel, dispatch, out_of_line};

use super::colors::{Colors, Pairs};
use super::depth::SceneDepth;
use super::lanes::{Floats, Line, SIDE, VECTORS, Words, splat, words_by_row};
use super::output::{FORESIGHT, FrameStrip};
use super::strip::{self, BANDS};
use crate::constants::DEPTH_EDGE;

/// The spare pixels at each end of a row, so that a vector can be loaded from anywhere in it.
const MARGIN: usize = SIDE;

/// Premultiplied pixels, in whole strips and tiles.
#[derive(Debug, Default)]
pub(super) struct SmallLayer {
    pixels: Vec<u32>,
    /// For each tile, whether it was drawn in. All the others are clear.
    touched: Vec<bool>,
    size: [usize; 2],
    columns: usize,
}

pub(super) struct SmallStrip<'a> {
    pixels: &'a mut [u32],
    touched: &'a mut [bool],
    columns: usize,
}

impl SmallStrip<'_> {
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, tile: &[Colors<S>; VECTORS], x: usize, y: usize) {
        for (y, colors) in (y..).step_by(2).zip(tile) {
            let ((upper, lower), start) = (colors.pack().split(), y * stride(self.columns) + MARGIN + x);
            upper.store_slice(&mut self.pixels[start..][..SIDE]);
            lower.store_slice(&mut self.pixels[start + stride(self.columns)..][..SIDE]);
        }
        self.touched[y / SIDE * self.columns + x / SIDE] = true;
    }
}

fn stride(columns: usize) -> usize {
    columns * SIDE + 2 * MARGIN
}

impl SmallLayer {
    /// Clears it at a new size, to be drawn in.
    pub fn strips(
        &mut self,
        size: [u32; 2],
    ) -> impl DoubleEndedIterator<Item = SmallStrip<'_>> + ExactSizeIterator + Send {
        // Only the bands that were drawn in are not clear.
        let bands = self.pixels.chunks_mut(SIDE * stride(self.columns)).zip(self.touched.chunks(self.columns.max(1)));
        bands.filter(|(_, touched)| touched.contains(&true)).for_each(|(pixels, _)| pixels.fill(0));
        self.size = size.map(|side| side as usize);
        self.columns = self.size[0].div_ceil(SIDE);
        let (columns, strips) = (self.columns, self.size[1].div_ceil(strip::HEIGHT));
        self.pixels.resize(strips * strip::HEIGHT * stride(columns), 0);
        self.touched.clear();
        self.touched.resize(strips * BANDS * columns, false);
        (self.pixels.chunks_mut(strip::HEIGHT * stride(columns)).zip(self.touched.chunks_mut(BANDS * columns)))
            .map(move |(pixels, touched)| SmallStrip { pixels, touched, columns })
    }

    /// Repeats the first and last pixel of each row beyond it, as a clamped texture does.
    pub fn extend_edges(&mut self) {
        let end = MARGIN + self.size[0];
        for row in self.pixels.chunks_mut(stride(self.columns)) {
            (row[MARGIN - 1], row[end]) = (row[MARGIN], row[end - 1]);
        }
    }

    /// Scales it up by 2 or 4, and lays it over the strip of the frame that starts at the row `top`. The depths are
    /// the frame's and its own.
    pub fn composite(
        &self,
        level: SimdLevel,
        frame: &mut FrameStrip,
        top: usize,
        by: u32,
        depth: Option<&[SceneDepth; 2]>,
    ) {
        if by == 2 {
            dispatch!(level, simd => self.composite_by::<_, 2, 6>(simd, frame, top, depth));
        } else {
            dispatch!(level, simd => self.composite_by::<_, 4, 4>(simd, frame, top, depth));
        }
    }

    /// A tile of the frame reads a square of `SPAN` by `SPAN` of the small layer's pixels.
    #[inline(always)]
    fn composite_by<S: Simd, const BY: usize, const SPAN: usize>(
        &self,
        simd: S,
        frame: &mut FrameStrip,
        top: usize,
        depth: Option<&[SceneDepth; 2]>,
    ) {
        let Taps { before, share } = const { Taps::new(BY) };
        let bytes = u32x8::load_array(simd, before) * 0x0404_0404 + 0x0302_0100;
        let sides: [u8x32<S>; 2] = [bytes.bitcast(), (bytes + 0x0404_0404).bitcast()];
        let (zero, shares) = (u32x8::splat(simd, 0), u32x8::load_array(simd, share));
        for y in (0..frame.pixels.len() / frame.width).step_by(SIDE) {
            let rows: [usize; SPAN] = std::array::from_fn(|row| ((top + y) / BY + row).clamp(1, self.size[1]) - 1);
            let lines = rows.map(|row| &self.pixels[row * stride(self.columns) + MARGIN - 1..]);
            let touched = [rows[0], rows[SPAN - 1]].map(|row| &self.touched[row / SIDE * self.columns..]);
            if !touched.iter().any(|band| band[..self.columns].contains(&true)) {
                continue;
            }
            for x in (0..frame.width).step_by(SIDE) {
                let left = x / BY;
                let [first, last] = [left, left + SPAN - 1].map(|at| (at.clamp(1, self.size[0]) - 1) / SIDE);
                if !(touched[0][first] | touched[0][last] | touched[1][first] | touched[1][last]) {
                    continue;
                }
                frame.prefetch(simd, x + FORESIGHT * SIDE, y);
                if let Some([depth, _]) = depth {
                    depth.prefetch(simd, x + FORESIGHT * SIDE, top + y);
                }
                // The small layer's pixels to the left and right of each of the frame's, row by row.
                let (mut pixels, mut any) = ([[zero; 2]; SPAN], zero);
                for (pixels, line) in pixels.iter_mut().zip(lines) {
                    let line = u32x8::from_slice(simd, &line[left..left + SIDE]);
                    *pixels = [line.swizzle_dyn(sides[0]), line.swizzle_dyn(sides[1])];
                    any |= pixels[0] | pixels[1];
                }
                if any.simd_eq(0).all_true() {
                    continue;
                }
                let mut tile = [Pairs::unpack(zero.combine(zero)); VECTORS];
                for (vector, pairs) in tile.iter_mut().enumerate() {
                    let [a, b, c, d] = corners(&pixels, &before, vector);
                    let above = Pairs::unpack(a).mix(Pairs::unpack(b), shares.combine(shares), 16);
                    let below = Pairs::unpack(c).mix(Pairs::unpack(d), shares.combine(shares), 16);
                    *pairs = above.mix(below, words_by_row(shares, vector), 16);
                }
                if let Some([frame_depth, depth]) = depth {
                    let (mut square, mut around) =
                        ([(zero, Line::splat(simd, 0.0)); SPAN], [[Line::splat(simd, 0.0); 2]; SPAN]);
                    for (index, row) in rows.into_iter().enumerate() {
                        let depths = depth.row(simd, left as isize - 1, row);
                        square[index] = (u32x8::from_slice(simd, &lines[index][left..left + SIDE]), depths);
                        around[index] = [depths.swizzle_dyn(sides[0]), depths.swizzle_dyn(sides[1])];
                    }
                    for (vector, pairs) in tile.iter_mut().enumerate() {
                        let own = frame_depth.rows(simd, x, top + y + 2 * vector);
                        *pairs =
                            keep_edges(*pairs, own, corners(&around, &before, vector), &square[2 * vector / BY..], BY);
                    }
                }
                let mut colors = [Colors::clear(simd); VECTORS];
                for (colors, pairs) in colors.iter_mut().zip(&tile) {
                    *colors = Colors::from_pairs(*pairs);
                }
                frame.blend(&colors, x, y);
            }
        }
    }
}

/// The four values around each pixel of one of a tile's vectors: left and right above it, and then below.
#[inline(always)]
fn corners<S: Simd, V: SimdCombine<S>>(lines: &[[V; 2]], before: &[u32; SIDE], vector: usize) -> [V::Combined; 4] {
    let (upper, lower) = (&lines[before[2 * vector] as usize..], &lines[before[2 * vector + 1] as usize..]);
    [
        upper[0][0].combine(lower[0][0]),
        upper[0][1].combine(lower[0][1]),
        upper[1][0].combine(lower[1][0]),
        upper[1][1].combine(lower[1][1]),
    ]
}

/// Where the four pixels `around` are not all at a pixel's own depth, takes the one that is nearest to it, of its own
/// block's and the four beside that. `rows` are the small layer's pixels and depths, from the row above that block's.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn keep_edges<S: Simd>(
    smooth: Pairs<S>,
    own: Floats<S>,
    [a, b, c, d]: [Floats<S>; 4],
    rows: &[(u32x8<S>, Line<S>)],
    by: usize,
) -> Pairs<S> {
    let (nearest, farthest) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
    let at_edge = (farthest - own).max(own - nearest).simd_gt(own.abs() * DEPTH_EDGE);
    if at_edge.all_false() {
        return smooth;
    }
    let best = Pairs::unpack(at_edge.select(nearest_in_depth(own, rows, by), smooth.pack()));
    best.mix(best, Words::splat(own.simd, 0), 256)
}

/// Of each pixel's own block and the four beside that, the colour of the one that is nearest to its depth.
fn nearest_in_depth<S: Simd>(own: Floats<S>, rows: &[(u32x8<S>, Line<S>)], by: usize) -> Words<S> {
    out_of_line(
        own.simd,
        #[inline(always)]
        || {
            let (mut least, mut best) = (splat(own.simd, f32::MAX), Words::splat(own.simd, 0));
            let before = u32x8::load_array(own.simd, [0, 1, 2, 3, 4, 5, 6, 7]) >> by.ilog2();
            for [column, row] in [[1, 1], [0, 1], [2, 1], [1, 0], [1, 2]] {
                let bytes: u8x32<S> = ((before + column) * 0x0404_0404 + 0x0302_0100).bitcast();
                let (pixels, depths) =
                    (rows[row as usize].0.swizzle_dyn(bytes), rows[row as usize].1.swizzle_dyn(bytes));
                let gap = (depths.combine(depths) - own).abs();
                (least, best) = (least.min(gap), gap.simd_lt(least).select(pixels.combine(pixels), best));
            }
            best
        },
    )
}

/// For eight pixels of the frame in a line, where each lies among those of the small layer.
struct Taps {
    /// The pixel before it, counted from the one before the tile.
    before: [u32; SIDE],
    /// How far it is towards the next, in sixteenths.
    share: [u32; SIDE],
}

impl Taps {
    const fn new(divisor: usize) -> Self {
        let (mut taps, mut lane) = (Self { before: [0; SIDE], share: [0; SIDE] }, 0);
        while lane < SIDE {
            let sixteenths = ((16 * lane + 8) / divisor + 8) as u32;
            (taps.before[lane], taps.share[lane]) = (sixteenths / 16, sixteenths % 16);
            lane += 1;
        }
        taps
    }
}
