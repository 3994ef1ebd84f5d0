//! The tiles that one thread adds stamps into.

use fearless_simd::prelude::*;

use super::colors::Colors;
use super::lanes::{Floats, LANES, Plane};
use super::rays::{Hit, TileRays};
use crate::Stamp;

/// The rows of tiles in a strip.
pub(super) const BANDS: usize = 4;
/// The rows of pixels in a strip.
pub(super) const HEIGHT: usize = BANDS * LANES;

/// What makes one kind of layer differ from another: how it adds a stamp to its `N` channels, and how it shades them.
pub(super) trait Kernel<const N: usize>: Copy + Sync {
    /// Whether it wants the highest stamp first.
    const FROM_THE_TOP: bool = false;
    /// What it works out once for each stamp.
    type Brush: Copy;

    /// `radius` is in the layer's pixels.
    fn brush(&self, stamp: &Stamp, radius: f32) -> Self::Brush;

    fn add<S: Simd>(&self, brush: &Self::Brush, hit: Hit<S>, tile: &mut [Plane; N], row: usize);

    /// Whether no further stamp could change the tile.
    #[inline(always)]
    fn is_saturated<S: Simd>(&self, _simd: S, _tile: &[Plane; N]) -> bool {
        false
    }

    /// `x` and `y` are in the layer's pixels.
    fn shade<S: Simd>(&self, tile: &[Plane; N], row: usize, x: Floats<S>, y: f32) -> Colors<S>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum TileState {
    /// All its channels are zero.
    #[default]
    Empty,
    Touched,
    Saturated,
}

/// A thread's memory. Between jobs all its tiles are empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Strip {
    planes: Vec<Plane>,
    states: Vec<TileState>,
    rays: Vec<TileRays>,
}

/// A strip, laid out for one layer. Tiles go row by row.
pub(super) struct Tiles<'a, const N: usize> {
    pub sums: &'a mut [[Plane; N]],
    pub states: &'a mut [TileState],
    /// Under a 3D camera only.
    pub rays: &'a mut [TileRays],
    pub columns: usize,
    /// The strip's first row of pixels.
    pub top: usize,
}

impl Strip {
    pub fn tiles<const N: usize>(&mut self, width: usize, top: usize, is_3d: bool) -> Tiles<'_, N> {
        let columns = width.div_ceil(LANES);
        let count = columns * BANDS;
        let rays = at_least(&mut self.rays, if is_3d { count } else { 0 });
        rays.iter_mut().for_each(TileRays::forget);
        let sums = at_least(&mut self.planes, count * N).as_chunks_mut().0;
        Tiles { sums, states: at_least(&mut self.states, count), rays, columns, top }
    }
}

fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}
