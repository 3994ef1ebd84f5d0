//! The scene's depth, as a layer of any size sees it. `glsl/depth.glsl` and `glsl/picks.glsl` do the same on a GPU.

use std::ops::Range;

use fearless_simd::prelude::*;
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::intrinsics::prefetch;
use super::lanes::{Floats, Line, SIDE};
use super::strip;
use super::workers::Workers;
use crate::constants::{DEPTH_EDGE, FAR};

/// One depth for each pixel.
#[derive(Clone, Copy)]
pub(super) struct SceneDepth<'a> {
    pub values: &'a [f32],
    pub size: [usize; 2],
}

impl SceneDepth<'_> {
    /// Asks for the depths of a tile.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, left: usize, top: usize) {
        for row in 0..SIDE {
            prefetch(simd, self.values, (top + row) * self.size[0] + left);
        }
    }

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

    /// For eight pixels of a layer `BY` times smaller, the depth that stands for each one's block.
    #[inline(always)]
    fn of_blocks<S: Simd, const BY: usize>(&self, simd: S, left: usize, y: usize) -> [f32; SIDE] {
        let (mut nearest, mut farthest) = (Line::splat(simd, FAR), Line::splat(simd, -FAR));
        let mut middle = nearest;
        for row in 0..BY {
            let mut columns = [nearest; BY];
            for (part, depths) in columns.iter_mut().enumerate() {
                *depths = self.row(simd, (left * BY + part * SIDE) as isize, y * BY + row);
            }
            for _ in 0..BY.ilog2() {
                let mixed = columns;
                for pair in 0..BY / 2 {
                    (columns[pair], columns[BY / 2 + pair]) = mixed[2 * pair].deinterleave(mixed[2 * pair + 1]);
                }
            }
            for depths in columns {
                (nearest, farthest) = (nearest.min(depths), farthest.max(depths));
            }
            if row == (BY - 1) / 2 {
                middle = columns[row];
            }
        }
        let mut outlines = (farthest - nearest).simd_gt(nearest.abs() * DEPTH_EDGE).to_bitmask();
        let mut depths = middle.to_array();
        while outlines != 0 {
            let lane = outlines.trailing_zeros() as usize;
            outlines &= outlines - 1;
            depths[lane] = self.of_outline([left + lane, y], BY, [nearest[lane], farthest[lane]]);
        }
        depths
    }

    /// Blocks that hold an outline take their nearest and their farthest depth in turn, like a chessboard's squares, unless
    /// none of the four beside them has the other. So each pixel finds its own side of a thin pole or gap among those five.
    #[inline(never)]
    fn of_outline(&self, [x, y]: [usize; 2], by: usize, [nearest, farthest]: [f32; 2]) -> f32 {
        let [width, height] = self.size;
        let blocks = [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]].into_iter();
        let mut beside =
            blocks.filter(|&[x, y]| x < width.div_ceil(by) && y < height.div_ceil(by)).flat_map(|[x, y]| {
                (y * by..height.min((y + 1) * by))
                    .flat_map(move |row| &self.values[row * width..][x * by..width.min((x + 1) * by)])
            });
        let is_near = |&depth: &f32| (depth - nearest).abs() <= nearest.abs() * DEPTH_EDGE;
        let takes_nearest = if (x + y).is_multiple_of(2) { !beside.all(is_near) } else { !beside.any(is_near) };
        if takes_nearest { nearest } else { farthest }
    }
}

/// Eight depths of a line, some of which lie beyond one of its ends.
#[cold]
#[inline(never)]
fn clamped(line: &[f32], left: isize) -> [f32; SIDE] {
    std::array::from_fn(|lane| line[lane.saturating_add_signed(left).min(line.len() - 1)])
}

/// The depth at the size of a smaller layer.
#[derive(Debug, Default)]
pub(super) struct SmallDepth {
    values: Vec<f32>,
}

impl SmallDepth {
    /// Only the strips in `wanted` are filled in.
    pub fn of(
        &mut self,
        frame: SceneDepth,
        by: u32,
        wanted: Range<usize>,
        level: SimdLevel,
        workers: &mut Workers,
    ) -> SceneDepth<'_> {
        let [width, height] = frame.size.map(|side| side.div_ceil(by as usize));
        self.values.resize(width * height, FAR);
        let strips = self.values.chunks_mut(width * strip::HEIGHT).enumerate();
        workers.share(strips.take(wanted.end).skip(wanted.start), |_, (strip, values)| {
            dispatch!(level, simd => for (y, row) in (strip * strip::HEIGHT..).zip(values.chunks_mut(width)) {
                for (left, depths) in (0..).step_by(SIDE).zip(row.chunks_mut(SIDE)) {
                    let blocks = if by == 2 { frame.of_blocks::<_, 2>(simd, left, y) } else { frame.of_blocks::<_, 4>(simd, left, y) };
                    match depths.first_chunk_mut() {
                        Some(whole) => *whole = blocks,
                        None => depths.copy_from_slice(&blocks[..depths.len()]),
                    }
                }
            });
        });
        SceneDepth { values: &self.values, size: [width, height] }
    }
}
