use std::sync::OnceLock;
use std::{array, fmt};

use smoke_core::optics::BILLOW_VARIANTS;

use super::{cauliflower, wisp};
use crate::constants::{ATLAS_COLUMNS, ATLAS_ROWS};

/// The texels on each side of one stamp.
pub(super) const CELL: usize = 128;
const CELLS_ACROSS: usize = ATLAS_COLUMNS as usize;
const WIDTH: usize = CELL * CELLS_ACROSS;
const HEIGHT: usize = CELL * ATLAS_ROWS as usize;

/// The billow stamps, side by side in one texture. They are made by code, the same for every back end. Each
/// variant has a firm one, and a wispy one for lit smoke under a 3D camera.
///
/// A texel holds the density, the slope in x and in y, and how far it bulges; the last three are level at one half.
pub struct Atlas {
    texels: Vec<[u8; 4]>,
    cells: Vec<Cell>,
}

/// One stamp at one size, laid out for the CPU: each texel has the one below it next, so that filtering takes one load.
pub(crate) struct Cell {
    pub side: usize,
    columns: Vec<[u32; 2]>,
}

impl Cell {
    /// The smaller copies stay in cache, and are used where they have a texel for every pixel.
    const SIZES: usize = 3;

    fn new(texels: &[[u8; 4]], side: usize) -> Self {
        let texel = |at: usize| texels.get(at).copied().map_or(0, u32::from_le_bytes);
        Self { side, columns: (0..=texels.len()).map(|at| [texel(at), texel(at + side)]).collect() }
    }

    /// A texel and the one below it, and then the two to their right.
    #[inline(always)]
    pub fn square(&self, index: u32) -> &[u32] {
        self.columns[index as usize..index as usize + 2].as_flattened()
    }
}

fn halved(texels: &[[u8; 4]], side: usize) -> Vec<[u8; 4]> {
    let corners = (0..side).step_by(2).flat_map(|y| (0..side).step_by(2).map(move |x| y * side + x));
    let sum = |at: usize, channel: usize| [0, 1, side, side + 1].map(|step| u16::from(texels[at + step][channel]));
    corners.map(|at| array::from_fn(|channel| ((sum(at, channel).iter().sum::<u16>() + 2) / 4) as u8)).collect()
}

impl Atlas {
    /// Its width and height.
    pub const SIZE: [u32; 2] = [WIDTH as u32, HEIGHT as u32];

    /// The one atlas. The first call bakes it, which takes about as long as a few frames.
    pub fn get() -> &'static Self {
        static ATLAS: OnceLock<Atlas> = OnceLock::new();
        ATLAS.get_or_init(Self::bake)
    }

    /// RGBA8, from the row at v = 0. It is data, not colour: sample it linearly, with no mipmaps and no sRGB.
    pub fn rgba(&self) -> &[u8] {
        self.texels.as_flattened()
    }

    /// The smallest copy of a stamp that is sharp at a radius of this many pixels.
    pub(crate) fn cell(&self, variant: usize, radius: f32) -> &Cell {
        let sizes = &self.cells[variant * Cell::SIZES..][..Cell::SIZES];
        sizes.iter().rfind(|cell| cell.side as f32 >= 2.0 * radius).unwrap_or(&sizes[0])
    }

    fn bake() -> Self {
        let mut atlas = Self { texels: vec![[0; 4]; WIDTH * HEIGHT], cells: Vec::new() };
        let variants = || 0..u32::from(BILLOW_VARIANTS);
        for (variant, mut stamp) in variants().map(cauliflower::bake).chain(variants().map(wisp::bake)).enumerate() {
            let corner = variant / CELLS_ACROSS * CELL * WIDTH + variant % CELLS_ACROSS * CELL;
            for (row, texels) in stamp.chunks(CELL).enumerate() {
                atlas.texels[corner + row * WIDTH..][..CELL].copy_from_slice(texels);
            }
            for side in (0..Cell::SIZES).map(|halvings| CELL >> halvings) {
                atlas.cells.push(Cell::new(&stamp, side));
                stamp = halved(&stamp, side);
            }
        }
        atlas
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Atlas").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use smoke_core::optics::{Profile, billow_mass};

    use super::*;
    use crate::constants::{BILLOW_REACH, EROSION};

    /// Each texel's distance from the centre of its stamp, and its density, in the firm stamps or the wispy ones.
    fn densities(set: usize) -> impl Iterator<Item = (f32, f32)> {
        let offset = |index: usize| ((index % CELL) as f32 + 0.5) / (CELL / 2) as f32 - 1.0;
        let texels = Atlas::get().texels[set * WIDTH * HEIGHT / 2..][..WIDTH * HEIGHT / 2].iter().enumerate();
        texels.map(move |(index, texel)| (offset(index).hypot(offset(index / WIDTH)), f32::from(texel[0]) / 255.0))
    }

    #[test]
    fn the_mean_of_the_stamps_is_the_profile_that_sight_uses() {
        for (set, ring) in (0..20).map(|index| (index / 10, (index % 10) as f32 / 10.0)) {
            let gaps = densities(set).filter(|(r, _)| (ring..ring + 0.1).contains(r));
            let gaps: Vec<f32> = gaps.map(|(r, density)| density - Profile::BILLOW.stamp(1.0 - r * r)).collect();
            let gap = gaps.iter().sum::<f32>() / gaps.len() as f32;
            assert!(gap.abs() < [0.06, 0.09][set], "off by {gap} at {ring} radii");
        }
    }

    #[test]
    fn erosion_leaves_the_mass_that_sight_expects() {
        let mass = |set: usize, age: f32| {
            densities(set).map(|(_, density)| (density - EROSION * age * age).max(0.0)).sum::<f32>()
        };
        for (set, age) in [0.25, 0.5, 0.75, 1.0].into_iter().flat_map(|age| [(0, age), (1, age)]) {
            let left = mass(set, age) / mass(set, 0.0);
            assert!((left - billow_mass(age)).abs() < [0.015, 0.03][set], "{left} is left at {age}");
        }
    }

    #[test]
    fn no_stamp_has_smoke_at_its_rim() {
        assert!(densities(0).chain(densities(1)).all(|(r, density)| r < BILLOW_REACH || density == 0.0));
    }
}
