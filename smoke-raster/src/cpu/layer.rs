//! Paints one layer, strip by strip.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16};

use super::colors::Colors;
use super::crew::Crew;
use super::lanes::{LANES, Plane, centers};
use super::rays::{Rays, SceneDepth};
use super::strip::{self, Kernel, Strip, TileState, Tiles};
use super::upscale::SmallLayer;
use super::{Canvas, SimdLevel};
use crate::{Batch, Stamp, View};

#[derive(Debug, Default)]
pub(super) struct LayerPainter {
    pub level: SimdLevel,
    pub crew: Crew,
    reaches: Vec<Reaches>,
    small: SmallLayer,
}

/// Where a strip's shaded tiles go.
pub(super) trait Output {
    /// Whether the strip has this row of pixels; the last one may be cut short.
    fn has_row(&self, y: usize) -> bool;

    /// Takes eight pixels. `y` counts from the top of the strip.
    fn put<S: Simd>(&mut self, colors: Colors<S>, x: usize, y: usize);
}

/// A strip of the frame itself.
pub(super) struct FrameStrip<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
}

impl Output for FrameStrip<'_> {
    #[inline(always)]
    fn has_row(&self, y: usize) -> bool {
        y * self.width < self.pixels.len()
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, colors: Colors<S>, x: usize, y: usize) {
        colors.blend_onto(&mut self.pixels[y * self.width + x..(y + 1) * self.width]);
    }
}

impl LayerPainter {
    pub fn paint<K: Kernel<N>, const N: usize>(&mut self, kernel: K, batch: &Batch, canvas: &mut Canvas) {
        let divisor = batch.style.resolution.divisor();
        let size @ [width, _] = canvas.view.size().map(|side| side as usize);
        let depth = canvas.depth.map(|values| SceneDepth { values, size, divisor: divisor as usize });
        let rays = Rays { view: canvas.view.reduced(divisor), depth, profile: batch.optics.profile(batch.layer) };
        self.reaches.clear();
        self.reaches.extend(batch.stamps.chunks(Reaches::STAMPS).map(|stamps| Reaches::of(stamps, &rays.view)));

        let level = self.level.0;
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
            self.small.composite(self.level, &mut self.crew, frame, divisor as usize, depth);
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

impl<K> Job<'_, K> {
    #[inline(always)]
    fn paint<S: Simd, const N: usize>(&self, simd: S, strip: &mut Strip, index: usize, output: &mut impl Output)
    where
        K: Kernel<N>,
    {
        let view = &self.rays.view;
        let mut tiles = strip.tiles(view.size()[0] as usize, index * strip::HEIGHT, view.is_3d());
        // Each loop is compiled by itself, and only once for both kinds of output.
        if view.is_3d() {
            self.accumulate::<S, N, true>(simd, &mut tiles, index);
        } else {
            self.accumulate::<S, N, false>(simd, &mut tiles, index);
        }
        self.resolve(simd, &mut tiles, output);
    }

    fn accumulate<S: Simd, const N: usize, const IS_3D: bool>(&self, simd: S, tiles: &mut Tiles<N>, strip: usize)
    where
        K: Kernel<N>,
    {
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
    fn resolve<S: Simd, const N: usize>(&self, simd: S, tiles: &mut Tiles<N>, output: &mut impl Output)
    where
        K: Kernel<N>,
    {
        let kernel = self.kernel;
        let bands = tiles.sums.chunks_mut(tiles.columns).zip(tiles.states.chunks_mut(tiles.columns));
        for (band, (sums, states)) in bands.enumerate() {
            let rows = (0..LANES).filter(|row| output.has_row(band * LANES + row)).count();
            for (column, (tile, state)) in sums.iter_mut().zip(states).enumerate() {
                if mem::take(state) == TileState::Empty {
                    continue;
                }
                let x = centers(simd, column * LANES);
                let top = (tiles.top + band * LANES) as i32 as f32 + 0.5;
                for row in 0..rows.min(LANES) {
                    output.put(kernel.shade(tile, row, x, top + row as i32 as f32), column * LANES, band * LANES + row);
                }
                *tile = [Plane::default(); N];
            }
        }
    }
}
