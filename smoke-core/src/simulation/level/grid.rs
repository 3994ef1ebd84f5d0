//! Tiles and voxels, as bits in chunks. Copies share the chunks, so a change copies just one of them.
//!
//! A cell is `[column, row, layer]`, whichever of the world's axes those lie along.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::UVec3;

use super::chunk_table::ChunkTable;
use crate::Error;
use crate::limits::MAX_LEVEL_CELLS;
use crate::simulation::particles::random::join;
use crate::simulation::settings::rule;

/// The cells along each edge of a chunk, so that one layer of it is a `u64`.
pub(super) const SIDE: u32 = 8;

type Layers = [u64; SIDE as usize];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TileGrid {
    size: UVec3,
    /// None where every cell is open.
    chunks: ChunkTable<Option<Arc<Chunk>>>,
    /// A sum over the chunks, so that one change updates it.
    digest: u64,
}

#[derive(Debug, PartialEq)]
struct Chunk {
    layers: Layers,
    /// The solid cells, merged: the first cell of each box, and the one past its last.
    boxes: Box<[[[u8; 3]; 2]]>,
}

/// The cells of one chunk that differ between two grids.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Patch {
    chunk: u64,
    flipped: Layers,
}

pub(super) fn cells([columns, rows, layers]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    let layers = if columns == 0 || rows == 0 { 0 } else { layers };
    (0..layers)
        .flat_map(move |layer| (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row, layer])))
}

impl TileGrid {
    /// `solid` is read only once the size has been accepted.
    pub fn new(size: [u32; 3], solid: impl Iterator<Item = [u32; 3]>) -> Result<Self, Error> {
        let mut words = vec![0; Self::words_for(size)?];
        let [across, down] = [size[0], size[1]].map(|cells| cells.div_ceil(SIDE));
        for [column, row, layer] in solid {
            words[((layer * down + row / SIDE) * across + column / SIDE) as usize] |= bit(column, row);
        }
        Ok(Self::of_words(size, &words))
    }

    /// How many [`words`](Self::words) a grid of this size has, if the limit allows it.
    pub fn words_for(size: [u32; 3]) -> Result<usize, Error> {
        let words = [size[0].div_ceil(SIDE), size[1].div_ceil(SIDE), size[2]].map(u128::from);
        match words.into_iter().product::<u128>() {
            words if words * 64 <= u128::from(MAX_LEVEL_CELLS) && size.iter().all(|&side| side <= 1 << 16) => {
                Ok(words as usize)
            }
            _ => Err(rule::broken("size", &size, "at most 65,536 tiles or voxels a side, and 64 million in all")),
        }
    }

    pub fn of_words(size: [u32; 3], words: &[u64]) -> Self {
        let (size, counts) = (UVec3::from(size), size.map(|cells| cells.div_ceil(SIDE)));
        let chunks = cells(counts).map(|[x, y, z]| {
            let word = |layer: u32| words.get(((layer * counts[1] + y) * counts[0] + x) as usize).copied();
            Chunk::of(std::array::from_fn(|layer| word(z * SIDE + layer as u32).unwrap_or(0)))
        });
        let chunks: Vec<_> = chunks.collect();
        let digest = chunks.iter().enumerate().fold(0_u64, |sum, (index, it)| sum.wrapping_add(digest(index, it)));
        Self { size, chunks: ChunkTable::new(&chunks), digest }
    }

    /// Each layer of the grid in turn, in squares of 8 by 8 cells.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let counts = self.counts();
        cells([counts.x, counts.y, self.size.z]).map(|[x, y, layer]| {
            let chunk = self.chunks.get(self.index(UVec3::new(x, y, layer / SIDE)));
            chunk.as_ref().map_or(0, |chunk| chunk.layers[(layer % SIDE) as usize])
        })
    }

    pub fn size(&self) -> UVec3 {
        self.size
    }

    pub fn digest(&self) -> u64 {
        self.size.to_array().into_iter().map(u64::from).fold(self.digest, join)
    }

    /// How many chunks it has each way.
    #[inline]
    pub fn counts(&self) -> UVec3 {
        (self.size + (SIDE - 1)) / SIDE
    }

    #[inline]
    fn index(&self, chunk: UVec3) -> usize {
        let counts = self.counts();
        ((chunk.z * counts.y + chunk.y) * counts.x + chunk.x) as usize
    }

    /// None outside the grid.
    pub fn get(&self, cell: UVec3) -> Option<bool> {
        let chunk = cell.cmplt(self.size).all().then(|| self.chunks.get(self.index(cell / SIDE)))?;
        Some(chunk.as_ref().is_some_and(|chunk| chunk.layers[(cell.z % SIDE) as usize] & bit(cell.x, cell.y) != 0))
    }

    /// Makes a solid cell open, or an open one solid.
    pub fn flip(&mut self, cell: UVec3) {
        let mut flipped = Layers::default();
        flipped[(cell.z % SIDE) as usize] = bit(cell.x, cell.y);
        self.flip_in(self.index(cell / SIDE), flipped);
    }

    fn flip_in(&mut self, index: usize, flipped: Layers) {
        let (layers, chunk) = (exclusive_or(self.layers(index), flipped), self.chunks.get_mut(index));
        let before = digest(index, chunk);
        *chunk = Chunk::of(layers);
        self.digest = self.digest.wrapping_sub(before).wrapping_add(digest(index, chunk));
    }

    fn layers(&self, index: usize) -> Layers {
        self.chunks.get(index).as_ref().map(|chunk| chunk.layers).unwrap_or_default()
    }

    /// What makes this grid of another of the same size, or that one of this.
    pub(super) fn patches_from(&self, other: &Self) -> Vec<Patch> {
        let patch =
            |index| Patch { chunk: index as u64, flipped: exclusive_or(self.layers(index), other.layers(index)) };
        (0..self.counts().element_product() as usize).map(patch).filter(|it| it.flipped != Layers::default()).collect()
    }

    /// None if any of them lies outside it.
    pub(super) fn patched(&self, patches: &[Patch]) -> Option<Self> {
        let (mut grid, counts) = (self.clone(), self.counts());
        for &Patch { chunk, flipped } in patches {
            let first_layer = chunk.checked_div((counts.x * counts.y).into())?.saturating_mul(SIDE.into());
            let layers = u64::from(self.size.z).checked_sub(first_layer).filter(|&layers| layers > 0)?;
            flipped
                .iter()
                .skip(layers as usize)
                .all(|&cells| cells == 0)
                .then(|| grid.flip_in(chunk as usize, flipped))?;
        }
        Some(grid)
    }

    /// The cells of each box in a chunk.
    #[inline]
    pub fn boxes(&self, chunk: UVec3) -> impl Iterator<Item = Range<UVec3>> {
        let boxes = self.chunks.get(self.index(chunk)).as_ref().map_or(&[][..], |chunk| &chunk.boxes);
        let cell = move |within: [u8; 3]| chunk * SIDE + UVec3::from(within.map(u32::from));
        boxes.iter().map(move |&[first, end]| cell(first)..cell(end))
    }
}

impl Chunk {
    /// Grows each box along its row, then over rows, and then over layers, as far as the solid cells go.
    fn of(layers: Layers) -> Option<Arc<Self>> {
        let (mut left, mut boxes) = (layers, Vec::new());
        while let Some(layer) = left.iter().position(|&cells| cells != 0) {
            let first = left[layer].trailing_zeros();
            let (column, row) = (first % SIDE, first / SIDE);
            let columns = (left[layer] >> first).trailing_ones().min(SIDE - column);
            let line = |row: u32| ((1 << columns) - 1) << (row * SIDE + column);
            let rows = (row..SIDE).take_while(|&row| left[layer] & line(row) == line(row));
            let (rows, face) = rows.fold((0, 0_u64), |(rows, face), row| (rows + 1, face | line(row)));
            let deep = left[layer..].iter_mut().take_while(|cells| **cells & face == face);
            let end = layer + deep.map(|cells| *cells &= !face).fold(0, |count, ()| count + 1);
            let corners = [[column, row, layer as u32], [column + columns, row + rows, end as u32]];
            boxes.push(corners.map(|corner| corner.map(|along| along as u8)));
        }
        (!boxes.is_empty()).then(|| Arc::new(Self { layers, boxes: boxes.into() }))
    }
}

fn exclusive_or(a: Layers, b: Layers) -> Layers {
    std::array::from_fn(|layer| a[layer] ^ b[layer])
}

fn bit(column: u32, row: u32) -> u64 {
    1 << (row % SIDE * SIDE + column % SIDE)
}

fn digest(index: usize, chunk: &Option<Arc<Chunk>>) -> u64 {
    chunk.as_ref().map_or(0, |chunk| chunk.layers.into_iter().fold(index as u64, join))
}
