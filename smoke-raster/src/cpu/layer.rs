//! Paints one layer, strip by strip.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16};
use smoke_core::SimdLevel;

use super::Canvas;
use super::crew::Crew;
use super::lanes::SIDE;
use super::output::{FORESIGHT, FrameStrip, Output};
use super::rays::{Rays, SceneDepth};
use super::strip::{self, Kernel, Strip, Tiles};
use super::upscale::SmallLayer;
use crate::{Batch, Stamp, View};

#[derive(Debug)]
pub(super) struct LayerPainter {
    pub level: SimdLevel,
    pub crew: Crew,
    reaches: Vec<Reaches>,
    small: SmallLayer,
}

impl Default for LayerPainter {
    fn default() -> Self {
        Self { level: SimdLevel::new(), crew: Crew::default(), reaches: Vec::new(), small: SmallLayer::default() }
    }
}

impl LayerPainter {
    pub fn paint<K: Kernel>(&mut self, kernel: K, batch: &Batch, canvas: &mut Canvas) {
        let divisor = batch.style.resolution.divisor();
        let size @ [width, _] = canvas.view.size().map(|side| side as usize);
        let depth = canvas.depth.map(|values| SceneDepth { values, size, divisor: divisor as usize });
        let rays = Rays { view: canvas.view.reduced(divisor), depth, profile: batch.optics.profile(batch.layer) };
        self.reaches.clear();
        self.reaches.extend(batch.stamps.chunks(Reaches::STAMPS).map(|stamps| Reaches::of(stamps, &rays.view)));

        let level = self.level;
        let job = Job { kernel, stamps: batch.stamps, reaches: &self.reaches, rays: &rays };
        let frame = canvas.pixels.chunks_mut(width * strip::HEIGHT).map(|pixels| FrameStrip { pixels, width });
        if divisor == 1 {
            self.crew.share(frame.enumerate(), |strip, (index, mut output)| {
                dispatch!(level, simd => job.paint(simd, strip, index, &mut output));
            });
        } else {
            self.crew.share(self.small.strips(rays.view.size()).enumerate(), |strip, (index, mut output)| {
                dispatch!(level, simd => job.paint(simd, strip, index, &mut output));
            });
            self.small.extend_edges();
            let small = &self.small;
            self.crew.share(frame.enumerate(), |_, (index, mut frame)| {
                small.composite(level, &mut frame, index * strip::HEIGHT, divisor, depth.as_ref());
            });
        }
    }
}

/// The first and the last strip that each of some stamps reaches. A strip finds its own among them in one comparison,
/// so nothing is sorted, and a stamp costs the same memory however large it is.
#[derive(Debug)]
struct Reaches {
    first: [i16; Self::STAMPS],
    last: [i16; Self::STAMPS],
}

impl Reaches {
    const STAMPS: usize = 16;

    fn of(stamps: &[Stamp], view: &View) -> Self {
        let mut reaches = Self { first: [i16::MAX; Self::STAMPS], last: [0; Self::STAMPS] };
        for ((stamp, first), last) in stamps.iter().zip(&mut reaches.first).zip(&mut reaches.last) {
            [*first, *last] = view.bounds(stamp.center, stamp.radius).map(|at| (at.y / strip::HEIGHT as f32) as i16);
        }
        reaches
    }

    /// One bit for each stamp that reaches a strip.
    #[inline(always)]
    fn within<S: Simd>(&self, simd: S, strip: i16) -> u64 {
        let (first, last) = (i16x16::load_array_ref(simd, &self.first), i16x16::load_array_ref(simd, &self.last));
        (first.simd_le(strip) & last.simd_ge(strip)).to_bitmask()
    }
}

struct Job<'a, K> {
    kernel: K,
    stamps: &'a [Stamp],
    reaches: &'a [Reaches],
    rays: &'a Rays<'a>,
}

impl<K: Kernel> Job<'_, K> {
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, strip: &mut Strip, index: usize, output: &mut impl Output) {
        let view = &self.rays.view;
        let mut tiles = strip.tiles(view.size(), index * strip::HEIGHT, view.is_3d());
        // Each loop is compiled by itself, and only once for both kinds of output.
        if view.is_3d() {
            self.accumulate::<S, true>(simd, &mut tiles, index);
        } else {
            self.accumulate::<S, false>(simd, &mut tiles, index);
        }
        self.resolve(simd, &mut tiles, output);
    }

    fn accumulate<S: Simd, const IS_3D: bool>(&self, simd: S, tiles: &mut Tiles<K::Tile>, strip: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                // Copies, which the compiler knows that no tile overlaps.
                let (kernel, rays) = (self.kernel, *self.rays);
                for step in 0..self.reaches.len() {
                    let group = if K::FROM_THE_TOP { self.reaches.len() - 1 - step } else { step };
                    let mut within = self.reaches[group].within(simd, strip as i16);
                    while within != 0 {
                        let bit = if K::FROM_THE_TOP { within.ilog2() } else { within.trailing_zeros() };
                        within ^= 1 << bit;
                        let stamp = &self.stamps[group * Reaches::STAMPS + bit as usize];
                        if IS_3D {
                            rays.add_deep(simd, &kernel, stamp, tiles);
                        } else {
                            rays.add_flat(simd, &kernel, stamp, tiles);
                        }
                    }
                }
            },
        );
    }

    /// Shades the tiles that were touched, and leaves them empty.
    #[inline(always)]
    fn resolve<S: Simd>(&self, simd: S, tiles: &mut Tiles<K::Tile>, output: &mut impl Output) {
        let kernel = self.kernel;
        let count = tiles.list_touched();
        let touched = &tiles.touched[..count];
        for (place, &[column, band]) in touched.iter().enumerate() {
            if let Some(&[column, band]) = touched.get(place + FORESIGHT) {
                output.expect(simd, usize::from(column) * SIDE, usize::from(band) * SIDE);
            }
            let (column, band) = (usize::from(column), usize::from(band));
            let (tile, x, y) = (&mut tiles.sums[band * tiles.columns + column], column * SIDE, band * SIDE);
            output.put(&kernel.shade(simd, tile, [x, tiles.top + y]), x, y);
            *tile = K::Tile::zeroed();
        }
    }
}
