//! The tiles that one thread adds stamps into.

use std::mem;

use bytemuck::{NoUninit, Pod};
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::colors::Colors;
use super::lanes::{LANES, Line, Plane, SIDE, VECTORS, by_column, by_row, splat};
use super::rays::{Hit, TileRays};
use crate::Stamp;

/// The rows of tiles in a strip.
pub(super) const BANDS: usize = 4;
/// The rows of pixels in a strip.
pub(super) const HEIGHT: usize = BANDS * SIDE;

/// What makes one kind of layer differ from another: how it adds a stamp to a tile, and how it shades the sums.
pub(super) trait Kernel: Copy + Sync {
    /// Whether it wants the highest stamp first.
    const FROM_THE_TOP: bool = false;
    /// The sums of one tile.
    type Tile: Pod;
    /// What it works out once for each stamp.
    type Brush: Copy;

    /// `radius` is in the layer's pixels.
    fn brush(&self, stamp: &Stamp, radius: f32) -> Self::Brush;

    /// Adds a stamp to a tile, given how the tile's rays hit it.
    fn add<S: Simd>(&self, brush: &Self::Brush, hits: &[Hit<S>; VECTORS], tile: &mut Self::Tile);

    /// The same under a 2D camera, given how far the tile's columns and rows are from the centre, in radii.
    #[inline(always)]
    fn add_flat<S: Simd>(&self, brush: &Self::Brush, xs: Line<S>, ys: Line<S>, tile: &mut Self::Tile) {
        let (x, rooms) = (by_column(xs), 1.0 - ys * ys);
        let mut hits = [Hit { x, y: x, q: x, share: splat(x.simd, 1.0) }; VECTORS];
        for (vector, hit) in hits.iter_mut().enumerate() {
            (hit.y, hit.q) = (by_row(ys, vector), (by_row(rooms, vector) - x * x).max(0.0));
        }
        self.add(brush, &hits, tile);
    }

    /// Whether no further stamp could change the tile.
    #[inline(always)]
    fn is_saturated<S: Simd>(&self, _simd: S, _tile: &Self::Tile) -> bool {
        false
    }

    /// The colours of a tile. `corner` is the tile's first pixel in the layer.
    fn shade<S: Simd>(&self, simd: S, tile: &Self::Tile, corner: [usize; 2]) -> [Colors<S>; VECTORS];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(u8)]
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
    touched: Vec<[u16; 2]>,
}

/// A strip, laid out for one layer. Tiles go row by row.
pub(super) struct Tiles<'a, Tile> {
    pub sums: &'a mut [Tile],
    /// With some to spare, so that a vector can be loaded from anywhere.
    pub states: &'a mut [TileState],
    /// Under a 3D camera only.
    pub rays: &'a mut [TileRays],
    pub touched: &'a mut [[u16; 2]],
    pub columns: usize,
    /// The last strip may have fewer than [`BANDS`].
    pub bands: usize,
    /// The strip's first row of pixels.
    pub top: usize,
}

impl Strip {
    pub fn tiles<Tile: Pod>(&mut self, size: [u32; 2], top: usize, is_3d: bool) -> Tiles<'_, Tile> {
        let [columns, bands] = size.map(|side| (side as usize).div_ceil(SIDE));
        let count = columns * BANDS;
        let rays = at_least(&mut self.rays, if is_3d { count } else { 0 });
        rays.iter_mut().for_each(TileRays::forget);
        let sums = bytemuck::cast_slice_mut(at_least(&mut self.planes, count * size_of::<Tile>() / size_of::<Plane>()));
        let (states, touched) = (at_least(&mut self.states, count + LANES), at_least(&mut self.touched, count));
        Tiles { sums, states, touched, rays, columns, bands: BANDS.min(bands - top / SIDE), top }
    }
}

impl<Tile> Tiles<'_, Tile> {
    /// A bit for each of sixteen tiles in a row that is not saturated.
    #[inline(always)]
    pub fn open_from<S: Simd>(&self, simd: S, first: usize) -> u64 {
        let states = u8x16::from_slice(simd, bytemuck::cast_slice(&self.states[first..first + LANES]));
        states.simd_lt(TileState::Saturated as u8).to_bitmask()
    }

    /// Moves the column and band of each tile that is not empty into `touched`, and says how many there are.
    #[inline(always)]
    pub fn list_touched(&mut self) -> usize {
        let mut count = 0;
        for (band, states) in (0..).zip(self.states.chunks_mut(self.columns).take(self.bands)) {
            for (column, state) in (0..).zip(states) {
                self.touched[count] = [column, band];
                count += usize::from(mem::take(state) != TileState::Empty);
            }
        }
        count
    }
}

fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}
