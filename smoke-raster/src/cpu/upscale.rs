//! A layer that is smaller than the frame. `glsl/composite.glsl` scales it up in the same way on a GPU.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u32x8};

use super::SimdLevel;
use super::colors::{Colors, Pairs, whole};
use super::crew::Crew;
use super::lanes::{Floats, LANES, centers, splat};
use super::layer::{FrameStrip, Output};
use super::rays::SceneDepth;
use super::strip::{self, BANDS};

/// Two depths that differ by this share belong to different things.
const EDGE: f32 = 0.04;
/// The most rows of a small layer that one tile of the frame reads.
const ROWS_PER_TILE: usize = LANES / 2 + 2;

/// Premultiplied pixels, in whole strips and tiles, and a vector more so that one can be loaded from anywhere.
#[derive(Debug, Default)]
pub(super) struct SmallLayer {
    pixels: Vec<u32>,
    /// For each tile, whether it was drawn in.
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
    fn has_row(&self, _: usize) -> bool {
        true
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, colors: Colors<S>, x: usize, y: usize) {
        colors.pack().store_slice(&mut self.pixels[y * self.columns * LANES + x..][..LANES]);
        self.touched[y / LANES * self.columns + x / LANES] = true;
    }
}

impl SmallLayer {
    /// Clears it at a new size, to be drawn in.
    pub fn strips(&mut self, size: [u32; 2]) -> impl Iterator<Item = SmallStrip<'_>> + Send {
        self.size = size.map(|side| side as usize);
        self.columns = self.size[0].div_ceil(LANES);
        let (columns, strips) = (self.columns, self.size[1].div_ceil(strip::HEIGHT));
        self.pixels.clear();
        self.pixels.resize(strips * BANDS * columns * LANES * LANES + LANES, 0);
        self.touched.clear();
        self.touched.resize(strips * BANDS * columns, false);
        (self.pixels.chunks_mut(BANDS * columns * LANES * LANES).zip(self.touched.chunks_mut(BANDS * columns)))
            .map(move |(pixels, touched)| SmallStrip { pixels, touched, columns })
    }

    /// Scales it up by `divisor`, and lays it over the frame.
    pub fn composite<'a>(
        &self,
        level: SimdLevel,
        crew: &mut Crew,
        frame: impl Iterator<Item = FrameStrip<'a>> + Send,
        divisor: usize,
        depth: Option<SceneDepth>,
    ) {
        crew.share(frame.enumerate(), |_, (index, mut strip)| {
            self.composite_strip(level, &mut strip, index * strip::HEIGHT, divisor, depth.as_ref());
        });
    }

    fn composite_strip(
        &self,
        level: SimdLevel,
        frame: &mut FrameStrip,
        top: usize,
        divisor: usize,
        depth: Option<&SceneDepth>,
    ) {
        let rows = frame.pixels.len() / frame.width;
        dispatch!(level.0, simd => for y in (0..rows).step_by(LANES) {
            let down = Taps::new(simd, top + y, divisor, self.size[1]);
            for x in (0..frame.width).step_by(LANES) {
                let across = Taps::new(simd, x, divisor, self.size[0]);
                if self.is_touched(&across, &down) {
                    self.composite_tile(frame, [x, y], top, [&across, &down], depth);
                }
            }
        });
    }

    #[inline(always)]
    fn is_touched<S: Simd>(&self, across: &Taps<S>, down: &Taps<S>) -> bool {
        let ([left, right], [top, bottom]) = (across.tiles(), down.tiles());
        let touched = |row: usize, column: usize| self.touched[row * self.columns + column];
        touched(top, left) || touched(top, right) || touched(bottom, left) || touched(bottom, right)
    }

    #[inline(always)]
    fn composite_tile<S: Simd>(
        &self,
        frame: &mut FrameStrip,
        [x, y]: [usize; 2],
        top: usize,
        [across, down]: [&Taps<S>; 2],
        depth: Option<&SceneDepth>,
    ) {
        let simd = across.share.simd;
        let (left, first) = (across.before[0] as usize, down.before[0] as usize);
        let (sides, zero) = (across.swizzles(), u32x8::splat(simd, 0));
        // The small layer's pixels to the left and right of each of the frame's, row by row.
        let mut pixels = [[zero; 2]; ROWS_PER_TILE];
        let mut smooth = [Pairs::unpack(zero); ROWS_PER_TILE];
        let mut depths = [[splat(simd, 0.0); 2]; ROWS_PER_TILE];
        for (index, row) in (first..down.after[LANES - 1] as usize + 1).enumerate() {
            let line = u32x8::from_slice(simd, &self.pixels[row * self.columns * LANES + left..][..LANES]);
            let (before, after) = (line.swizzle_dyn(sides[0]), line.swizzle_dyn(sides[1]));
            smooth[index] = Pairs::unpack(before).mix(Pairs::unpack(after), across.share, 16);
            if let Some(depth) = depth {
                let line = depth.row(simd, left, row);
                pixels[index] = [before, after];
                depths[index] = [line.swizzle_dyn(sides[0]), line.swizzle_dyn(sides[1])];
            }
        }
        for row in 0..LANES {
            if !frame.has_row(y + row) {
                break;
            }
            let (above, below) = (down.before[row] as usize - first, down.after[row] as usize - first);
            let mut pairs = smooth[above].mix(smooth[below], u32x8::splat(simd, down.share[row]), 16);
            if let Some(depth) = depth {
                let own = SceneDepth { divisor: 1, ..*depth }.row(simd, x, top + y + row);
                pairs = keep_edges(pairs, own, [pixels[above], pixels[below]], [depths[above], depths[below]]);
            }
            frame.put(Colors::from_pairs(pairs), x, y + row);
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

/// For eight pixels of the frame in a line, the two of the small layer that each lies between.
struct Taps<S: Simd> {
    before: u32x8<S>,
    after: u32x8<S>,
    /// In sixteenths.
    share: u32x8<S>,
}

impl<S: Simd> Taps<S> {
    #[inline(always)]
    fn new(simd: S, first: usize, divisor: usize, length: usize) -> Self {
        let last = (length - 1) as i32 as f32;
        let place = (centers(simd, first) * (1.0 / divisor as i32 as f32) - 0.5).max(0.0);
        let sixteenths = whole(place.min(last) * 16.0);
        Self { before: sixteenths >> 4, after: whole((place + 1.0).min(last)), share: sixteenths & 15 }
    }

    #[inline(always)]
    fn tiles(&self) -> [usize; 2] {
        [self.before[0] as usize / LANES, self.after[LANES - 1] as usize / LANES]
    }

    /// The bytes that pick `before` and `after` out of a vector that starts at the first of them.
    #[inline(always)]
    fn swizzles(&self) -> [u8x32<S>; 2] {
        const LANE: u32 = 0x0404_0404;
        const BYTES: u32 = 0x0302_0100;
        let first = self.before[0];
        [((self.before - first) * LANE + BYTES).bitcast(), ((self.after - first) * LANE + BYTES).bitcast()]
    }
}
