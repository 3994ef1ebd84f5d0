//! A layer that is smaller than the frame. `glsl/composite.glsl` scales it up in the same way on a GPU.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::SimdLevel;
use super::crew::Crew;
use super::lanes::{Colors, Floats, LANES, centers, splat};
use super::layer::{FrameStrip, Output};
use super::rays::SceneDepth;
use super::strip::{self, BANDS};

/// Two depths that differ by this share of the nearer one belong to different things.
const EDGE: f32 = 0.04;
/// The most rows of a small layer that one tile of the frame reads.
const ROWS_PER_TILE: usize = LANES / 2 + 2;

/// Premultiplied pixels, in whole strips and tiles.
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
        self.pixels.resize(strips * BANDS * columns * LANES * LANES, 0);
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
        // The small layer's pixels to the left and right of each of the frame's, row by row.
        let mut pixels = [[u32x8::splat(simd, 0); 2]; ROWS_PER_TILE];
        let mut depths = [[splat(simd, 0.0); 2]; ROWS_PER_TILE];
        let mut smooth = [Colors([splat(simd, 0.0); 4]); ROWS_PER_TILE];
        let first = down.before[0] as usize;
        for (index, row) in (first..=down.after[LANES - 1] as usize).enumerate() {
            let line = &self.pixels[row * self.columns * LANES..][..self.columns * LANES];
            for (side, columns) in [across.before, across.after].into_iter().enumerate() {
                for lane in 0..LANES {
                    pixels[index][side][lane] = line[columns[lane] as usize];
                }
                if let Some(depth) = depth {
                    for lane in 0..LANES {
                        depths[index][side][lane] = depth.at(columns[lane] as usize, row);
                    }
                }
            }
            smooth[index] = Colors::unpack(pixels[index][0]).mix(Colors::unpack(pixels[index][1]), across.share);
        }
        for row in 0..LANES {
            if !frame.has_row(y + row) {
                break;
            }
            let (above, below) = (down.before[row] as usize - first, down.after[row] as usize - first);
            let mut colors = smooth[above].mix(smooth[below], splat(simd, down.share[row]));
            if let Some(depth) = depth {
                let own = SceneDepth { divisor: 1, ..*depth }.row(simd, x, top + y + row);
                colors = keep_edges(colors, own, [pixels[above], pixels[below]], [depths[above], depths[below]]);
            }
            frame.put(colors, x, y + row);
        }
    }
}

/// Where the four pixels around are not all at a pixel's own depth, takes the one that is nearest to it instead.
#[inline(always)]
fn keep_edges<S: Simd>(
    smooth: Colors<S>,
    own: Floats<S>,
    pixels: [[u32x8<S>; 2]; 2],
    depths: [[Floats<S>; 2]; 2],
) -> Colors<S> {
    let (mut least, mut most, mut best) = (splat(own.simd, f32::MAX), splat(own.simd, 0.0), pixels[0][0]);
    for (&pixel, &depth) in pixels.as_flattened().iter().zip(depths.as_flattened()) {
        let gap = (depth - own).abs() / (depth.min(own).abs() + 1e-6);
        best = gap.simd_lt(least).select(pixel, best);
        (least, most) = (least.min(gap), most.max(gap));
    }
    let at_edge = most.simd_ge(EDGE);
    if at_edge.all_false() {
        return smooth;
    }
    smooth.mix(Colors::unpack(best), at_edge.select(splat(own.simd, 1.0), splat(own.simd, 0.0)))
}

/// For eight pixels of the frame in a line, the two of the small layer that each lies between.
struct Taps<S: Simd> {
    before: u32x8<S>,
    after: u32x8<S>,
    share: Floats<S>,
}

impl<S: Simd> Taps<S> {
    #[inline(always)]
    fn new(simd: S, first: usize, divisor: usize, length: usize) -> Self {
        let last = (length - 1) as f32;
        let place = (centers(simd, first) * (1.0 / divisor as f32) - 0.5).max(0.0).min(last);
        let before = place.floor();
        Self { before: before.to_int(), after: (before + 1.0).min(last).to_int(), share: place - before }
    }

    #[inline(always)]
    fn tiles(&self) -> [usize; 2] {
        [self.before[0] as usize / LANES, self.after[LANES - 1] as usize / LANES]
    }
}
