//! Where gas and air are counted: in blocks of a metre, each of which is two cells wide.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::Environment;
use crate::simulation::state::WordHasher;

/// The side of a cell, in metres.
pub(crate) const CELL: f32 = 0.5;
/// Gas is counted in whole grains, so that moving it loses none. This many fill a block.
pub(crate) const GRAINS: u32 = 512;
/// By axis: the cells in the lower half of a block.
pub(super) const LOWER: [u8; 3] = [0b0101_0101, 0b0011_0011, 0b0000_1111];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lattice {
    /// A corner of the block at zero.
    pub origin: Vec3,
    /// That of a block, which is the world's metre.
    pub side: f32,
    pub is_2d: bool,
}

impl Lattice {
    pub fn new(origin: Vec3, environment: &Environment) -> Self {
        Self { origin, side: environment.metre(), is_2d: environment.space.is_2d() }
    }

    /// An origin near a point, with the blocks' faces on round coordinates, where games put their walls.
    pub fn origin_near(point: Vec3, environment: &Environment) -> Vec3 {
        (point / environment.metre()).floor() * environment.metre()
    }

    pub fn dimensions(&self) -> usize {
        if self.is_2d { 2 } else { 3 }
    }

    /// How many cells a block has. The three bits of a cell's number are its place along x, y and z.
    pub fn cells(&self) -> u8 {
        1 << self.dimensions()
    }

    /// How many grains fill a set of cells.
    #[inline]
    pub fn capacity(&self, cells: u8) -> u32 {
        (cells.count_ones() * GRAINS) >> self.dimensions()
    }

    /// The volume of a grain in world units, or in 2D its area.
    pub fn grain(&self) -> f64 {
        let side = f64::from(self.side);
        side * side * if self.is_2d { 1.0 } else { side } / f64::from(GRAINS)
    }

    /// A point of a block, given in shares of its side.
    #[inline]
    pub fn point(&self, block: IVec3, within: Vec3) -> Vec3 {
        let place = block.as_vec3() + within;
        self.origin + if self.is_2d { place.with_z(0.0) } else { place } * self.side
    }

    #[inline]
    pub fn center(&self, block: IVec3) -> Vec3 {
        self.point(block, Vec3::splat(0.5))
    }

    #[inline]
    pub fn cell_center(&self, block: IVec3, cell: u8) -> Vec3 {
        self.point(block, within_block(cell))
    }

    #[inline]
    pub fn block_of(&self, point: Vec3) -> IVec3 {
        let reach = Vec3::splat(Site::REACH as f32);
        let block = ((point - self.origin) / self.side).floor().min(reach).max(-reach).as_ivec3();
        if self.is_2d { block.with_z(0) } else { block }
    }

    /// The block that a point is in, and its cell there.
    #[inline]
    pub fn cell_of(&self, point: Vec3) -> (IVec3, u8) {
        let block = self.block_of(point);
        (block, point.cmpgt(self.center(block)).bitmask() as u8 & (self.cells() - 1))
    }
}

/// A cell's step from the first of its block.
#[inline]
pub(crate) fn corner(cell: u8) -> IVec3 {
    IVec3::new((cell & 1).into(), (cell >> 1 & 1).into(), (cell >> 2 & 1).into())
}

/// Where a cell's centre is in its block, in shares of the side.
#[inline]
pub(crate) fn within_block(cell: u8) -> Vec3 {
    0.25 + 0.5 * corner(cell).as_vec3()
}

/// The numbers of the cells in a set.
#[inline]
pub(crate) fn each_cell(cells: u8) -> impl Iterator<Item = u8> {
    crate::simulation::lanes::each(cells.into()).map(|cell| cell as u8)
}

/// Every block from one to another, in the order of their sites.
pub(crate) fn blocks_between(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
    let row = move |x, y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z));
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).flat_map(move |y| row(x, y)))
}

/// One of a block's six faces: twice its axis, and one more for the upper.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Face(pub u8);

impl Face {
    #[inline]
    pub fn axis(self) -> usize {
        usize::from(self.0 / 2)
    }

    #[inline]
    pub fn is_upper(self) -> bool {
        self.0 & 1 == 1
    }

    /// Which way it looks along its axis.
    #[inline]
    pub fn sign(self) -> f32 {
        if self.is_upper() { 1.0 } else { -1.0 }
    }

    /// The cells of the next block that lie against these across it.
    #[inline]
    pub fn across(self, cells: u8) -> u8 {
        let (lower, shift) = (LOWER[self.axis()], 1 << self.axis());
        if self.is_upper() { (cells & !lower) >> shift } else { (cells & lower) << shift }
    }

    #[inline]
    pub fn step(self) -> IVec3 {
        IVec3::AXES[self.axis()] * if self.is_upper() { 1 } else { -1 }
    }
}

/// A cell of a block, in one number. Sites sort by x first, and those of one block are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub(crate) struct Site(pub u64);

impl Site {
    /// In blocks from the origin.
    const REACH: i32 = (1 << 19) - 2;

    #[inline]
    pub fn new(block: IVec3, cell: u8) -> Self {
        let bits = |along: i32| (along + (1 << 19)) as u64 & 0xf_ffff;
        Self(bits(block.x) << 43 | bits(block.y) << 23 | bits(block.z) << 3 | u64::from(cell & 7))
    }

    #[inline]
    pub fn block(self) -> IVec3 {
        let along = |shift: u32| (self.0 >> shift & 0xf_ffff) as i32 - (1 << 19);
        IVec3::new(along(43), along(23), along(3))
    }

    /// The first cell of its block.
    #[inline]
    pub fn first(self) -> Self {
        Self(self.0 & !7)
    }

    #[inline]
    pub fn is_in_block_of(self, other: Self) -> bool {
        self.first() == other.first()
    }
}

/// Places in a list, by site. It is only ever looked up in, so its order decides nothing.
pub(crate) type SiteMap = HashMap<Site, u32, BuildHasherDefault<WordHasher>>;
