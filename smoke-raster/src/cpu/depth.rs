//! The scene's depth, as a layer of any size sees it. `glsl/depth.glsl` and `glsl/picks.glsl` do the same on a GPU.

use std::ops::Range;

use fearless_simd::prelude::*;
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::lanes::{Floats, LANES, Line, SIDE};
use super::strip;
use super::workers::Workers;
use crate::View;
use crate::constants::FAR;
use crate::frame::Outlines;

/// What a row of outlines has beside its blocks.
const SPARE: usize = 1 + SIDE;

/// One depth for each pixel.
#[derive(Clone, Copy)]
pub(super) struct SceneDepth<'a> {
    pub values: &'a [f32],
    pub size: [usize; 2],
}

impl SceneDepth<'_> {
    /// The depths of two rows of a tile.
    #[inline(always)]
    pub fn rows<S: Simd>(&self, simd: S, left: usize, top: usize) -> Floats<S> {
        self.row(simd, left as isize, top).combine(self.row(simd, left as isize, top + 1))
    }

    /// The depths of eight pixels in a row. Those beyond the edge are as at the edge.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, left: isize, y: usize) -> Line<S> {
        let [width, height] = self.size;
        let line = &self.values[y.min(height - 1) * width..][..width];
        let depths = match usize::try_from(left).ok().and_then(|left| line.get(left..left + SIDE)) {
            Some(depths) => Line::from_slice(simd, depths),
            None => Line::load_array(simd, clamped(line, left)),
        };
        depths.simd_lt(FAR).select(depths, Line::splat(simd, FAR))
    }
}

/// `N` depths of a line, some of which lie beyond one of its ends.
#[cold]
#[inline(never)]
fn clamped<const N: usize>(line: &[f32], left: isize) -> [f32; N] {
    std::array::from_fn(|lane| line[lane.saturating_add_signed(left).min(line.len() - 1)])
}

/// Compares depths, as far as they matter to the smoke of the smaller layers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaps {
    limits: [f32; 2],
    /// An outline's gap at a depth of 0, and what each unit of depth adds to it.
    outline: [f32; 2],
}

impl Gaps {
    pub fn new(Outlines { depths, gap }: Outlines, view: &View) -> Self {
        Self { limits: depths, outline: if view.is_perspective() { [0.0, gap] } else { [gap, 0.0] } }
    }

    #[inline(always)]
    pub fn limited<S: Simd>(&self, depths: Floats<S>) -> Floats<S> {
        let [near, far] = self.limits;
        depths.simd_lt(far).select(depths, Floats::splat(depths.simd, far)).max(near)
    }

    /// From this far apart, two limited depths belong to different things.
    #[inline(always)]
    pub fn outline<S: Simd>(&self, first: Floats<S>, second: Floats<S>) -> Floats<S> {
        first.min(second) * self.outline[1] + self.outline[0]
    }

    fn limited_one(&self, depth: f32) -> f32 {
        let [near, far] = self.limits;
        if depth < far { if depth > near { depth } else { near } } else { far }
    }

    fn are_apart(&self, first: f32, second: f32) -> bool {
        (first - second).abs() > first.min(second) * self.outline[1] + self.outline[0]
    }
}

/// The depth at the size of a smaller layer, each of whose pixels stands for a block of the frame's.
#[derive(Debug, Default)]
pub(super) struct SmallDepth {
    values: Vec<f32>,
    /// For each block, 1 if an outline runs through it or between it and the next. A row has one more before it, and
    /// some to spare after it.
    outlines: Vec<u8>,
    size: [usize; 2],
    pub gaps: Gaps,
}

impl SmallDepth {
    /// Only the strips that the `wanted` rows of the frame are in or near are filled in.
    pub fn fill(
        &mut self,
        frame: SceneDepth,
        by: usize,
        wanted: Range<usize>,
        level: SimdLevel,
        workers: &mut Workers,
    ) {
        let ([width, height], gaps) = (frame.size.map(|side| side.div_ceil(by)), self.gaps);
        self.size = [width, height];
        self.values.resize(width * height, FAR);
        self.outlines.resize((width + SPARE) * height, 0);
        let strips = self.values.chunks_mut(width * strip::HEIGHT);
        let strips = strips.zip(self.outlines.chunks_mut((width + SPARE) * strip::HEIGHT)).enumerate();
        let [first, last] = [wanted.start.saturating_sub(2 * by), wanted.end + 2 * by].map(|y| y / by / strip::HEIGHT);
        workers.share(strips.take(last + 1).skip(first), |_, (strip, (values, outlines))| {
            let rows = values.chunks_mut(width).zip(outlines.chunks_mut(width + SPARE));
            for (y, (values, outlines)) in (strip * strip::HEIGHT..).zip(rows) {
                let blocks = Blocks { frame, by, gaps };
                blocks.take_middles(y, values);
                outlines.fill(0);
                dispatch!(level, simd => blocks.take_outlines(simd, y, values, &mut outlines[1..]));
            }
        });
    }

    pub fn depths(&self) -> SceneDepth<'_> {
        SceneDepth { values: &self.values, size: self.size }
    }

    /// Whether there is an outline in a row, among up to eight blocks from the one before `left`.
    #[inline(always)]
    pub fn has_outline(&self, left: usize, count: usize, y: usize) -> bool {
        let blocks = self.outlines[y * (self.size[0] + SPARE) + left..].first_chunk();
        blocks.is_some_and(|&blocks| u64::from_le_bytes(blocks) << (64 - 8 * count) != 0)
    }
}

/// The frame's depth, in blocks of `by` by `by` pixels.
#[derive(Clone, Copy)]
struct Blocks<'a> {
    frame: SceneDepth<'a>,
    by: usize,
    gaps: Gaps,
}

impl Blocks<'_> {
    #[inline(always)]
    fn line(&self, y: usize) -> &[f32] {
        let [width, height] = self.frame.size;
        &self.frame.values[y.min(height - 1) * width..][..width]
    }

    /// Gives each block of a row the mean depth of two pixels that face each other across its middle.
    fn take_middles(&self, y: usize, values: &mut [f32]) {
        let (middle, last) = (self.by / 2, self.frame.size[0] - 1);
        let [above, below] = [middle - 1, middle].map(|row| self.line(y * self.by + row));
        for (x, value) in values.iter_mut().enumerate() {
            let right = x * self.by + middle;
            *value = 0.5 * (above[(right - 1).min(last)] + below[right.min(last)]);
        }
    }

    /// Marks the blocks of a row that have an outline, and chooses their depths.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn take_outlines<S: Simd>(&self, simd: S, y: usize, values: &mut [f32], outlines: &mut [u8]) {
        for left in (0..self.frame.size[0]).step_by(LANES) {
            let mut own = self.sixteen(simd, left, y * self.by);
            let mut widest = Floats::splat(simd, 0.0);
            for row in y * self.by..(y + 1) * self.by {
                let (right, below) = (self.sixteen(simd, left + 1, row), self.sixteen(simd, left, row + 1));
                for other in [right, below] {
                    widest = widest.max((own - other).abs() - self.gaps.outline(own, other));
                }
                own = below;
            }
            let mut steps = widest.simd_gt(0.0).to_bitmask();
            while steps != 0 {
                let block = steps.trailing_zeros() as usize / self.by;
                steps &= u64::MAX << ((block + 1) * self.by);
                let x = left / self.by + block;
                if let Some(value) = values.get_mut(x) {
                    (outlines[x], *value) = (1, self.pick([x, y]).unwrap_or(*value));
                }
            }
        }
    }

    #[inline(always)]
    fn sixteen<S: Simd>(&self, simd: S, left: usize, y: usize) -> Floats<S> {
        let line = self.line(y);
        self.gaps.limited(match line.get(left..left + LANES) {
            Some(depths) => Floats::from_slice(simd, depths),
            None => Floats::load_array(simd, clamped(line, left as isize)),
        })
    }

    fn depths(&self, [x, y]: [usize; 2]) -> impl Iterator<Item = f32> {
        let ([width, height], by) = (self.frame.size, self.by);
        let rows = (y * by..height.min((y + 1) * by)).map(move |y| &self.line(y)[x * by..width.min((x + 1) * by)]);
        rows.flatten().map(|&depth| self.gaps.limited_one(depth))
    }

    /// Blocks that hold an outline take their nearest and their farthest depth in turn, like a chessboard's squares, unless
    /// none of the four beside them has the other. So each pixel finds its own side of a thin pole or gap among those five.
    #[inline(never)]
    fn pick(&self, [x, y]: [usize; 2]) -> Option<f32> {
        let widen =
            |[near, far]: [f32; 2], it: f32| [if it < near { it } else { near }, if it > far { it } else { far }];
        let [nearest, farthest] = self.depths([x, y]).fold([FAR, -FAR], widen);
        let [columns, rows] = self.frame.size.map(|side| side.div_ceil(self.by));
        let blocks = [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]].into_iter();
        let mut beside = blocks.filter(|&[x, y]| x < columns && y < rows).flat_map(|block| self.depths(block));
        let is_even = (x + y).is_multiple_of(2);
        self.gaps.are_apart(nearest, farthest).then(|| {
            let has_other = beside.any(|depth| self.gaps.are_apart(depth, nearest) == is_even);
            if is_even == has_other { nearest } else { farthest }
        })
    }
}
