//! Finding a point's cell, and that cell's brick, in a grid that exists only where there is smoke.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use glam::IVec3;
use smoke_core::__private::WordHasher;
use smoke_core::__private::lanes::{Column, LANES, Vectors};

/// Cells are counted up to this far from the origin.
const FARTHEST: f32 = 4e6;

/// A map from cells, with a hash that is quick for them.
pub type CellMap<V> = HashMap<IVec3, V, BuildHasherDefault<WordHasher>>;

/// The cell that each of sixteen finite points is in, and its place within that.
#[inline(always)]
pub fn cells_of<S: Simd>(points: Vectors<S>) -> ([[i32; LANES]; 3], [Column; 3]) {
    let (mut cells, mut within) = ([[0; LANES]; 3], [[0.0; LANES]; 3]);
    for (axis, at) in points.into_iter().enumerate() {
        let at = at.max(-FARTHEST).min(FARTHEST);
        (cells[axis], within[axis]) = (at.floor().to_int::<i32x16<S>>().to_array(), (at - at.floor()).to_array());
    }
    (cells, within)
}

/// The places of bricks in a list.
#[derive(Debug)]
pub struct Bricks {
    /// The last that was found at each place of a small cube that repeats. That spares most of the hashing.
    recent: [(IVec3, u32); 64],
    all: CellMap<u32>,
}

impl Default for Bricks {
    fn default() -> Self {
        Self { recent: [(IVec3::MAX, 0); _], all: CellMap::default() }
    }
}

impl Bricks {
    pub fn clear(&mut self) {
        self.recent.fill((IVec3::MAX, 0));
        self.all.clear();
    }

    pub fn find(&self, key: IVec3) -> Option<u32> {
        self.all.get(&key).copied()
    }

    #[inline]
    pub fn find_or_add(&mut self, key: IVec3, add: impl FnOnce() -> u32) -> u32 {
        let recent = &mut self.recent[((key.x & 3) | (key.y & 3) << 2 | (key.z & 3) << 4) as usize];
        if (recent.0.x ^ key.x) | (recent.0.y ^ key.y) | (recent.0.z ^ key.z) != 0 {
            *recent = (key, *self.all.entry(key).or_insert_with(add));
        }
        recent.1
    }
}
