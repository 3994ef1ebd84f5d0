//! The tiles that one thread adds stamps into.

use std::iter::Take;
use std::mem;
use std::slice::ChunksMut;

use bytemuck::{NoUninit, Pod};
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::holes::StripHoles;
use super::lanes::{Channel, LANES, SIDE};
use super::rays::TileRays;

/// The rows of tiles in a strip.
pub(super) const BANDS: usize = 4;
/// The rows of pixels in a strip.
pub(super) const HEIGHT: usize = BANDS * SIDE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(u8)]
pub(super) enum TileState {
    /// All its channels are zero.
    #[default]
    Empty,
    Touched,
    /// No further stamp could change it.
    Saturated,
}

impl TileState {
    #[inline(always)]
    pub fn after_adding(is_saturated: bool) -> Self {
        if is_saturated { Self::Saturated } else { Self::Touched }
    }
}

/// A thread's memory. Between jobs all its tiles are empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Strip {
    channels: Vec<Channel>,
    states: Vec<TileState>,
    rays: Vec<TileRays>,
    holes: StripHoles,
    touched: Vec<[u16; 2]>,
}

/// A strip, laid out for one layer. Tiles go row by row.
pub(super) struct Tiles<'a, Tile> {
    pub sums: &'a mut [Tile],
    /// With some to spare, so that a vector can be loaded from anywhere.
    pub states: &'a mut [TileState],
    /// Under a 3D camera only.
    pub rays: &'a mut [TileRays],
    /// Ready only if the layer has holes.
    pub holes: &'a mut StripHoles,
    pub touched: &'a mut [[u16; 2]],
    pub columns: usize,
    /// The last strip may have fewer than [`BANDS`].
    pub bands: usize,
    /// The strip's first row of pixels.
    pub top: usize,
}

impl Strip {
    pub fn tiles<Tile: Pod>(&mut self, size: [u32; 2], top: usize, is_3d: bool, has_holes: bool) -> Tiles<'_, Tile> {
        let Tiles { sums, states, rays, holes, touched, columns, bands, top } =
            self.channels(size_of::<Tile>(), size, top, is_3d, has_holes);
        Tiles { sums: bytemuck::cast_slice_mut(sums), states, rays, holes, touched, columns, bands, top }
    }

    /// Room for tiles of any type, as plain channels.
    #[inline(never)]
    fn channels(
        &mut self,
        tile_bytes: usize,
        size: [u32; 2],
        top: usize,
        is_3d: bool,
        has_holes: bool,
    ) -> Tiles<'_, Channel> {
        let [columns, bands] = size.map(|side| (side as usize).div_ceil(SIDE));
        let count = columns * BANDS;
        let rays = at_least(&mut self.rays, if is_3d { count } else { 0 });
        rays.iter_mut().for_each(TileRays::forget);
        if has_holes {
            self.holes.start(columns, top);
        }
        Tiles {
            sums: at_least(&mut self.channels, count * tile_bytes / size_of::<Channel>()),
            states: at_least(&mut self.states, count + LANES),
            touched: at_least(&mut self.touched, count),
            rays,
            holes: &mut self.holes,
            columns,
            bands: BANDS.min(bands - top / SIDE),
            top,
        }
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
    pub fn list_touched(&mut self) -> usize {
        list_touched(self.states.chunks_mut(self.columns).take(self.bands), self.touched)
    }
}

#[inline(never)]
fn list_touched(bands: Take<ChunksMut<TileState>>, touched: &mut [[u16; 2]]) -> usize {
    let mut count = 0;
    for (band, states) in (0..).zip(bands) {
        for (column, state) in (0..).zip(states) {
            touched[count] = [column, band];
            count += usize::from(mem::take(state) != TileState::Empty);
        }
    }
    count
}

fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}
