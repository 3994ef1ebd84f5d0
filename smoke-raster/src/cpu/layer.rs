//! Paints one layer, strip by strip.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16};
use smoke_core::__private::SimdLevel;

use super::Canvas;
use super::colors::Colors;
use super::depth::{SceneDepth, SmallDepth};
use super::lanes::{SIDE, VECTORS};
use super::output::{FORESIGHT, FrameStrip, Output};
use super::pixel_art::{FineLayer, FineStrip};
use super::strip::{self, Strip, Tiles};
use super::upscale::{SmallLayer, SmallStrip};
use super::workers::Workers;
use crate::View;
use crate::pixel_art::PixelGrid;

/// What is painted into a layer: the stamps of a flat one, or the pieces of a volume.
pub(super) trait Content: Copy + Sync {
    /// Whether it wants its last item first.
    const FROM_THE_TOP: bool;
    /// The sums of one tile.
    type Tile: Pod;

    fn count(&self) -> usize;

    /// The camera, at the layer's size.
    fn view(&self) -> &View;

    fn has_holes(&self) -> bool;

    /// The top and bottom of an item, in the layer's pixels.
    fn rows(&self, index: usize) -> [f32; 2];

    /// Adds an item to the tiles that it reaches.
    fn add<S: Simd>(&self, simd: S, index: usize, scene: Option<&SceneDepth>, tiles: &mut Tiles<Self::Tile>);

    /// The colours of a tile. `corner` is the tile's first pixel in the layer.
    fn shade<S: Simd>(&self, simd: S, tile: &Self::Tile, corner: [usize; 2]) -> [Colors<S>; VECTORS];
}

#[derive(Debug)]
pub(super) struct LayerPainter {
    pub level: SimdLevel,
    pub workers: Workers,
    reaches: Vec<Reaches>,
    small: SmallLayer,
    small_depth: SmallDepth,
    fine: FineLayer,
}

impl Default for LayerPainter {
    fn default() -> Self {
        let (workers, reaches, small, small_depth, fine) = Default::default();
        Self { level: SimdLevel::new(), workers, reaches, small, small_depth, fine }
    }
}

impl LayerPainter {
    pub fn paint<C: Content>(&mut self, content: C, divisor: u32, grid: Option<PixelGrid>, canvas: &mut Canvas) {
        let size @ [width, _] = canvas.view.size().map(|side| side as usize);
        let depth = canvas.depth.map(|values| SceneDepth { values, size });
        self.reaches.clear();
        let firsts = (0..content.count()).step_by(Reaches::ITEMS);
        self.reaches.extend(firsts.map(|first| Reaches::of(&content, first)));

        let (level, reaches) = (self.level, &self.reaches[..]);
        let frame = canvas.pixels.chunks_mut(width * strip::HEIGHT).map(|pixels| FrameStrip { pixels, width });
        if divisor == 1 && grid.is_none() {
            let job = Job { content, reaches, scene: depth };
            return self.workers.share(frame.enumerate(), |strip, (index, mut output)| {
                dispatch!(level, simd => job.paint(simd, strip, index, &mut output));
            });
        }
        let scene = depth.map(|depth| match divisor {
            1 => depth,
            _ => self.small_depth.of(depth, divisor, Reaches::around(reaches), level, &mut self.workers),
        });
        let job = Job { content, reaches, scene };
        if let Some(grid) = grid {
            paint_offscreen(
                &job,
                level,
                &mut self.workers,
                self.fine.strips(content.view().size()).map(Offscreen::Fine),
            );
            return self.workers.share(frame.enumerate(), |_, (index, mut frame)| {
                self.fine.composite(&mut frame, index * strip::HEIGHT, divisor, &grid);
            });
        }
        paint_offscreen(&job, level, &mut self.workers, self.small.strips(content.view().size()).map(Offscreen::Small));
        self.small.extend_edges();
        let (small, depths) = (&self.small, depth.zip(scene).map(<[_; 2]>::from));
        self.workers.share(frame.enumerate(), |_, (index, mut frame)| {
            small.composite(level, &mut frame, index * strip::HEIGHT, divisor, depths.as_ref());
        });
    }
}

/// One type for both, so that each kind of layer is compiled once for them.
enum Offscreen<'a> {
    Small(SmallStrip<'a>),
    Fine(FineStrip<'a>),
}

impl Output for Offscreen<'_> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, tile: &[Colors<S>; VECTORS], x: usize, y: usize) {
        match self {
            Self::Small(strip) => strip.put(tile, x, y),
            Self::Fine(strip) => strip.put(tile, x, y),
        }
    }
}

fn paint_offscreen<'a, C: Content>(
    job: &Job<C>,
    level: SimdLevel,
    workers: &mut Workers,
    strips: impl DoubleEndedIterator<Item = Offscreen<'a>> + ExactSizeIterator + Send,
) {
    workers.share(strips.enumerate(), |strip, (index, mut output)| job.paint_at(level, strip, index, &mut output));
}

/// The first and the last strip that each of some items reaches. A strip finds its own among them in one comparison,
/// so nothing is sorted, and a stamp costs the same memory however large it is.
#[derive(Debug)]
struct Reaches {
    first: [i16; Self::ITEMS],
    last: [i16; Self::ITEMS],
}

impl Reaches {
    const ITEMS: usize = 16;

    fn of(content: &impl Content, start: usize) -> Self {
        let mut reaches = Self { first: [i16::MAX; Self::ITEMS], last: [0; Self::ITEMS] };
        for ((index, first), last) in (start..content.count()).zip(&mut reaches.first).zip(&mut reaches.last) {
            let [top, bottom] = content.rows(index);
            (*first, *last) = ((top / strip::HEIGHT as f32) as i16, (bottom / strip::HEIGHT as f32) as i16);
        }
        reaches
    }

    /// The strips that any of them reaches, and one more at each end, which scaling up reads.
    fn around(all: &[Self]) -> Range<usize> {
        let first = all.iter().flat_map(|reaches| reaches.first).min().unwrap_or(0);
        let last = all.iter().flat_map(|reaches| reaches.last).max().unwrap_or(0);
        first.max(1) as usize - 1..last.max(0) as usize + 2
    }

    /// One bit for each item that reaches a strip.
    #[inline(always)]
    fn within<S: Simd>(&self, simd: S, strip: i16) -> u64 {
        let (first, last) = (i16x16::load_array_ref(simd, &self.first), i16x16::load_array_ref(simd, &self.last));
        (first.simd_le(strip) & last.simd_ge(strip)).to_bitmask()
    }
}

struct Job<'a, C> {
    content: C,
    reaches: &'a [Reaches],
    scene: Option<SceneDepth<'a>>,
}

impl<C: Content> Job<'_, C> {
    #[inline(never)]
    fn paint_at(&self, level: SimdLevel, strip: &mut Strip, index: usize, output: &mut Offscreen) {
        dispatch!(level, simd => self.paint(simd, strip, index, output));
    }

    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, strip: &mut Strip, index: usize, output: &mut impl Output) {
        let view = self.content.view();
        let mut tiles = strip.tiles(view.size(), index * strip::HEIGHT, view.is_3d(), self.content.has_holes());
        self.accumulate(simd, &mut tiles, index);
        self.resolve(simd, &mut tiles, output);
    }

    /// It is compiled by itself, and only once for both kinds of output.
    fn accumulate<S: Simd>(&self, simd: S, tiles: &mut Tiles<C::Tile>, strip: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                // A copy, which the compiler knows that no tile overlaps.
                let content = self.content;
                for step in 0..self.reaches.len() {
                    let group = if C::FROM_THE_TOP { self.reaches.len() - 1 - step } else { step };
                    let mut within = self.reaches[group].within(simd, strip as i16);
                    while within != 0 {
                        let bit = if C::FROM_THE_TOP { within.ilog2() } else { within.trailing_zeros() };
                        within ^= 1 << bit;
                        content.add(simd, group * Reaches::ITEMS + bit as usize, self.scene.as_ref(), tiles);
                    }
                }
            },
        );
    }

    /// Shades the tiles that were touched, and leaves them empty.
    #[inline(always)]
    fn resolve<S: Simd>(&self, simd: S, tiles: &mut Tiles<C::Tile>, output: &mut impl Output) {
        let content = self.content;
        let count = tiles.list_touched();
        let touched = &tiles.touched[..count];
        for (place, &[column, band]) in touched.iter().enumerate() {
            if let Some(&[column, band]) = touched.get(place + FORESIGHT) {
                output.expect(simd, usize::from(column) * SIDE, usize::from(band) * SIDE);
            }
            let (column, band) = (usize::from(column), usize::from(band));
            let (tile, x, y) = (&mut tiles.sums[band * tiles.columns + column], column * SIDE, band * SIDE);
            output.put(&content.shade(simd, tile, [x, tiles.top + y]), x, y);
            *tile = C::Tile::zeroed();
        }
    }
}
