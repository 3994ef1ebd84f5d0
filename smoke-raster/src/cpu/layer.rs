//! Paints one layer, strip by strip.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::i16x16;
use fearless_simd::prelude::*;
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::Canvas;
use super::colors::Colors;
use super::depth::{SceneDepth, SmallDepth};
use super::lanes::{SIDE, VECTORS};
use super::lobe_layer::LobeLayer;
use super::output::{FORESIGHT, FrameStrip, Output};
use super::pixel_art::FineLayer;
use super::strip::{self, Strip, Tiles};
use super::upscale::{Scene, SmallLayer};
use super::workers::Workers;
use crate::View;
use crate::pixel_art::PixelGrid;
use crate::rect::Rect;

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

/// How a layer reaches the frame.
#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    /// How many times smaller than the frame it is.
    pub divisor: u32,
    pub grid: Option<PixelGrid<'a>>,
    /// Where a smaller layer is not laid.
    pub windows: &'a [Rect],
    /// What a smaller layer takes as it is laid.
    pub lobes: Option<&'a LobeLayer>,
}

#[derive(Debug)]
pub(super) struct LayerPainter {
    pub level: SimdLevel,
    pub workers: Workers,
    reaches: Vec<Reaches>,
    small: SmallLayer,
    /// Whoever paints a smaller layer on a canvas with depth fills it first.
    pub small_depth: SmallDepth,
    fine: FineLayer,
}

impl Default for LayerPainter {
    fn default() -> Self {
        let (workers, reaches, small, small_depth, fine) = Default::default();
        Self { level: SimdLevel::new(), workers, reaches, small, small_depth, fine }
    }
}

impl LayerPainter {
    pub fn paint<C: Content>(&mut self, content: C, placement: Placement, canvas: &mut Canvas) {
        self.reaches.clear();
        self.reaches.resize(content.count().div_ceil(Reaches::ITEMS), Reaches::NONE);
        for index in 0..content.count() {
            self.reaches[index / Reaches::ITEMS].set(index % Reaches::ITEMS, content.rows(index));
        }
        self.paint_strips(&content, content.view().size(), placement, canvas);
    }

    fn paint_strips(
        &mut self,
        content: &dyn PaintStrip,
        layer_size: [u32; 2],
        Placement { divisor, grid, windows, lobes }: Placement,
        canvas: &mut Canvas,
    ) {
        let Self { level, ref mut workers, ref reaches, ref mut small, ref small_depth, ref mut fine } = *self;
        let size @ [width, _] = canvas.view.size().map(|side| side as usize);
        let depth = canvas.depth.map(|values| SceneDepth { values, size });
        let scene = depth.map(|depth| if divisor == 1 { depth } else { small_depth.depths() });
        let reached = Reaches::around(reaches);
        let paint = |strip: &mut Strip, (index, mut output): (usize, Output)| {
            content.paint_strip(Job { level, reaches, scene, index }, strip, &mut output);
        };
        let frame = canvas.pixels.chunks_mut(width * strip::HEIGHT).map(|pixels| FrameStrip { pixels, width });
        if let Some(grid) = grid {
            workers.share(fine.strips(layer_size).map(Output::Fine).enumerate(), paint);
            workers.share(frame.enumerate(), |_, (index, mut frame)| {
                fine.composite(&mut frame, index * strip::HEIGHT, divisor, &grid);
            });
        } else if divisor > 1 {
            let strips = small.strips(layer_size).map(Output::Small).enumerate();
            workers.share(strips.take(reached.end).skip(reached.start), paint);
            small.extend_edges();
            let scene = Scene { depths: depth.zip(Some(small_depth)), windows, lobes };
            workers.share(frame.enumerate(), |_, (index, mut frame)| {
                small.composite(level, &mut frame, index * strip::HEIGHT, divisor, scene);
            });
        } else {
            workers.share(frame.map(Output::Frame).enumerate().take(reached.end).skip(reached.start), paint);
        }
    }
}

/// The first and the last strip that each of some items reaches. A strip finds its own among them in one comparison,
/// so nothing is sorted, and a stamp costs the same memory however large it is.
#[derive(Clone, Debug)]
struct Reaches {
    first: [i16; Self::ITEMS],
    last: [i16; Self::ITEMS],
}

impl Reaches {
    const ITEMS: usize = 16;
    const NONE: Self = Self { first: [i16::MAX; Self::ITEMS], last: [0; Self::ITEMS] };

    #[inline]
    fn set(&mut self, item: usize, [top, bottom]: [f32; 2]) {
        (self.first[item], self.last[item]) =
            ((top / strip::HEIGHT as f32) as i16, (bottom / strip::HEIGHT as f32) as i16);
    }

    /// The strips that any of them reaches.
    fn around(all: &[Self]) -> Range<usize> {
        let first = all.iter().flat_map(|reaches| reaches.first).min().unwrap_or(0);
        let last = all.iter().flat_map(|reaches| reaches.last).max().unwrap_or(0);
        first.max(0) as usize..last.max(0) as usize + 1
    }

    /// One bit for each item that reaches a strip.
    #[inline(always)]
    fn within<S: Simd>(&self, simd: S, strip: i16) -> u64 {
        let (first, last) = (i16x16::load_array_ref(simd, &self.first), i16x16::load_array_ref(simd, &self.last));
        (first.simd_le(strip) & last.simd_ge(strip)).to_bitmask()
    }
}

/// One strip's share of a layer.
#[derive(Clone, Copy)]
struct Job<'a> {
    level: SimdLevel,
    reaches: &'a [Reaches],
    scene: Option<SceneDepth<'a>>,
    /// The strip's number, from the top.
    index: usize,
}

/// All that is compiled anew for each kind of [`Content`].
trait PaintStrip: Sync {
    fn paint_strip(&self, job: Job, strip: &mut Strip, output: &mut Output);
}

impl<C: Content> PaintStrip for C {
    fn paint_strip(&self, job: Job, strip: &mut Strip, output: &mut Output) {
        let view = self.view();
        let tiles = &mut strip.tiles(view.size(), job.index * strip::HEIGHT, view.is_3d(), self.has_holes());
        // Each takes a copy of the content, which the compiler then knows that no tile overlaps.
        dispatch!(job.level, simd => accumulate(simd, *self, job, tiles));
        let touched = tiles.list_touched();
        dispatch!(job.level, simd => resolve(simd, *self, touched, tiles, output));
    }
}

/// Adds the items that reach a strip to its tiles.
#[inline(always)]
fn accumulate<S: Simd, C: Content>(simd: S, content: C, job: Job, tiles: &mut Tiles<C::Tile>) {
    for step in 0..job.reaches.len() {
        let group = if C::FROM_THE_TOP { job.reaches.len() - 1 - step } else { step };
        let mut within = job.reaches[group].within(simd, job.index as i16);
        while within != 0 {
            let bit = if C::FROM_THE_TOP { within.ilog2() } else { within.trailing_zeros() };
            within ^= 1 << bit;
            content.add(simd, group * Reaches::ITEMS + bit as usize, job.scene.as_ref(), tiles);
        }
    }
}

/// Shades the `count` tiles that were touched, and leaves them empty.
#[inline(always)]
fn resolve<S: Simd, C: Content>(simd: S, content: C, count: usize, tiles: &mut Tiles<C::Tile>, output: &mut Output) {
    let touched = &tiles.touched[..count];
    for (place, &[column, band]) in touched.iter().enumerate() {
        if let (Output::Frame(frame), Some(&[column, band])) = (&*output, touched.get(place + FORESIGHT)) {
            frame.prefetch(usize::from(column) * SIDE, usize::from(band) * SIDE);
        }
        let (column, band) = (usize::from(column), usize::from(band));
        let (tile, x, y) = (&mut tiles.sums[band * tiles.columns + column], column * SIDE, band * SIDE);
        output.put(&content.shade(simd, tile, [x, tiles.top + y]), x, y);
        *tile = C::Tile::zeroed();
    }
}
