//! A layer that is smaller than the frame. `glsl/composite.glsl` scales it up in the same way on a GPU.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u32x8};
use smoke_core::SimdLevel;

use super::colors::{Colors, Pairs};
use super::lanes::{Floats, LANES, splat};
use super::output::{FrameStrip, Output};
use super::rays::SceneDepth;
use super::strip::{self, BANDS};

/// Two depths that differ by this share belong to different things.
const EDGE: f32 = 0.04;
/// The spare pixels at each end of a row, so that a vector can be loaded from anywhere in it.
const MARGIN: usize = LANES;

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

impl Output for SmallStrip<'_> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, tile: &[Colors<S>; LANES], x: usize, y: usize) {
        for (y, colors) in (y..).zip(tile) {
            colors.pack().store_slice(&mut self.pixels[y * stride(self.columns) + MARGIN + x..][..LANES]);
        }
        self.touched[y / LANES * self.columns + x / LANES] = true;
    }
}

fn stride(columns: usize) -> usize {
    columns * LANES + 2 * MARGIN
}

impl SmallLayer {
    /// Clears it at a new size, to be drawn in.
    pub fn strips(&mut self, size: [u32; 2]) -> impl Iterator<Item = SmallStrip<'_>> + Send {
        self.size = size.map(|side| side as usize);
        self.columns = self.size[0].div_ceil(LANES);
        let (columns, strips) = (self.columns, self.size[1].div_ceil(strip::HEIGHT));
        self.pixels.clear();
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

    /// Scales it up by 2 or 4, and lays it over the strip of the frame that starts at the row `top`.
    pub fn composite(&self, level: SimdLevel, frame: &mut FrameStrip, top: usize, by: u32, depth: Option<&SceneDepth>) {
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
        depth: Option<&SceneDepth>,
    ) {
        let Taps { before, share } = const { Taps::new(BY) };
        let bytes = u32x8::load_array(simd, before) * 0x0404_0404 + 0x0302_0100;
        let sides: [u8x32<S>; 2] = [bytes.bitcast(), (bytes + 0x0404_0404).bitcast()];
        let zero = u32x8::splat(simd, 0);
        for y in (0..frame.pixels.len() / frame.width).step_by(LANES) {
            let rows: [usize; SPAN] = std::array::from_fn(|row| ((top + y) / BY + row).clamp(1, self.size[1]) - 1);
            let lines = rows.map(|row| &self.pixels[row * stride(self.columns) + MARGIN - 1..]);
            let touched = [rows[0], rows[SPAN - 1]].map(|row| &self.touched[row / LANES * self.columns..]);
            for x in (0..frame.width).step_by(LANES) {
                let left = x / BY;
                let [first, last] = [left, left + SPAN - 1].map(|at| (at.clamp(1, self.size[0]) - 1) / LANES);
                if !(touched[0][first] | touched[0][last] | touched[1][first] | touched[1][last]) {
                    continue;
                }
                // The small layer's pixels to the left and right of each of the frame's, row by row.
                let (mut pixels, mut any) = ([[zero; 2]; SPAN], zero);
                for (pixels, line) in pixels.iter_mut().zip(lines) {
                    let line = u32x8::from_slice(simd, &line[left..left + LANES]);
                    *pixels = [line.swizzle_dyn(sides[0]), line.swizzle_dyn(sides[1])];
                    any |= pixels[0] | pixels[1];
                }
                if any.simd_eq(0).all_true() {
                    continue;
                }
                let mut smooth = [Pairs::unpack(zero); SPAN];
                for (smooth, [left, right]) in smooth.iter_mut().zip(&pixels) {
                    *smooth = Pairs::unpack(*left).mix(Pairs::unpack(*right), u32x8::load_array(simd, share), 16);
                }
                let mut tile = [Pairs::unpack(zero); LANES];
                for (row, pairs) in tile.iter_mut().enumerate() {
                    let above = before[row] as usize;
                    *pairs = smooth[above].mix(smooth[above + 1], u32x8::splat(simd, share[row]), 16);
                }
                if let Some(depth) = depth {
                    let mut depths = [[splat(simd, 0.0); 2]; SPAN];
                    for (depths, row) in depths.iter_mut().zip(rows) {
                        let line = depth.row(simd, left as isize - 1, row);
                        *depths = [line.swizzle_dyn(sides[0]), line.swizzle_dyn(sides[1])];
                    }
                    for (row, pairs) in tile.iter_mut().enumerate() {
                        let own = SceneDepth { divisor: 1, ..*depth }.row(simd, x as isize, top + y + row);
                        let at = before[row] as usize;
                        *pairs = keep_edges(*pairs, own, [pixels[at], pixels[at + 1]], [depths[at], depths[at + 1]]);
                    }
                }
                let mut colors = [Colors::clear(simd); LANES];
                for (colors, pairs) in colors.iter_mut().zip(&tile) {
                    *colors = Colors::from_pairs(*pairs);
                }
                frame.put(&colors, x, y);
            }
        }
    }
}

/// Where the four pixels around are not all at a pixel's own depth, takes the one that is nearest to it instead.
#[inline(always)]
fn keep_edges<S: Simd>(
    smooth: Pairs<S>,
    own: Floats<S>,
    pixels: [[u32x8<S>; 2]; 2],
    depths: [[Floats<S>; 2]; 2],
) -> Pairs<S> {
    let [[a, b], [c, d]] = depths;
    let (nearest, farthest) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
    let at_edge = (farthest - own).max(own - nearest).simd_gt(own.abs() * EDGE);
    if at_edge.all_false() {
        return smooth;
    }
    let (mut least, mut best) = (splat(own.simd, f32::MAX), pixels[0][0]);
    for (&pixel, &depth) in pixels.as_flattened().iter().zip(depths.as_flattened()) {
        let gap = (depth - own).abs();
        (least, best) = (least.min(gap), gap.simd_lt(least).select(pixel, best));
    }
    let best = Pairs::unpack(at_edge.select(best, smooth.pack()));
    best.mix(best, u32x8::splat(own.simd, 0), 256)
}

/// For eight pixels of the frame in a line, where each lies among those of the small layer.
struct Taps {
    /// The pixel before it, counted from the one before the tile.
    before: [u32; LANES],
    /// How far it is towards the next, in sixteenths.
    share: [u32; LANES],
}

impl Taps {
    const fn new(divisor: usize) -> Self {
        let (mut taps, mut lane) = (Self { before: [0; LANES], share: [0; LANES] }, 0);
        while lane < LANES {
            let sixteenths = ((16 * lane + 8) / divisor + 8) as u32;
            (taps.before[lane], taps.share[lane]) = (sixteenths / 16, sixteenths % 16);
            lane += 1;
        }
        taps
    }
}
