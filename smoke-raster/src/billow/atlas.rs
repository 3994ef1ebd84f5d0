use std::fmt;
use std::sync::OnceLock;

use smoke_core::optics::BILLOW_VARIANTS;

use super::cauliflower;

/// The texels on each side of one stamp.
pub(crate) const CELL: usize = 128;
/// The stamps in a row of the atlas.
pub(crate) const CELLS_ACROSS: usize = 4;
const WIDTH: usize = CELL * CELLS_ACROSS;
const HEIGHT: usize = CELL * (BILLOW_VARIANTS as usize).div_ceil(CELLS_ACROSS);
const TEXELS: usize = WIDTH * HEIGHT;

/// The billow stamps, side by side in one texture. They are made by code, the same for every back end.
///
/// A texel holds the density, the slope in x and in y, and how far it bulges; the last three are level at one half.
pub struct Atlas {
    /// With a spare row and texel, so that every texel has a neighbour to its right and below.
    texels: Box<[[u8; 4]; TEXELS + WIDTH + 1]>,
}

impl Atlas {
    /// Its width and height.
    pub const SIZE: [u32; 2] = [WIDTH as u32, HEIGHT as u32];

    /// The one atlas. The first call bakes it, which takes about as long as a frame or two.
    pub fn get() -> &'static Self {
        static ATLAS: OnceLock<Atlas> = OnceLock::new();
        ATLAS.get_or_init(Self::bake)
    }

    /// RGBA8, from the row at v = 0. It is data, not colour: sample it linearly, with no mipmaps and no sRGB.
    pub fn rgba(&self) -> &[u8] {
        self.texels[..TEXELS].as_flattened()
    }

    /// A texel with the one to its right, and the two below them.
    #[inline(always)]
    pub(crate) fn square(&self, index: u32) -> [u64; 2] {
        let index = index as usize % TEXELS;
        let pair = |index: usize| bytemuck::pod_read_unaligned(self.texels[index..index + 2].as_flattened());
        [pair(index), pair(index + WIDTH)]
    }

    fn bake() -> Self {
        let mut atlas = Self { texels: vec![[0; 4]; TEXELS + WIDTH + 1].try_into().expect("the length is the same") };
        for variant in 0..usize::from(BILLOW_VARIANTS) {
            let corner = variant / CELLS_ACROSS * CELL * WIDTH + variant % CELLS_ACROSS * CELL;
            for (index, texel) in cauliflower::bake(variant as u32).into_iter().enumerate() {
                atlas.texels[corner + index / CELL * WIDTH + index % CELL] =
                    texel.map(|value| (value * 255.0 + 0.5) as u8);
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

    use super::super::EROSION;
    use super::*;

    /// Each texel's distance from the centre of its stamp, and its density.
    fn densities() -> impl Iterator<Item = (f32, f32)> {
        let offset = |index: usize| ((index % CELL) as f32 + 0.5) / (CELL / 2) as f32 - 1.0;
        let texels = Atlas::get().texels[..TEXELS].iter().enumerate();
        texels.map(move |(index, texel)| (offset(index).hypot(offset(index / WIDTH)), f32::from(texel[0]) / 255.0))
    }

    #[test]
    fn the_mean_of_the_stamps_is_the_profile_that_sight_uses() {
        for ring in (0..10).map(|ring| ring as f32 / 10.0) {
            let gaps = densities().filter(|(r, _)| (ring..ring + 0.1).contains(r));
            let gaps: Vec<f32> = gaps.map(|(r, density)| density - Profile::BILLOW.stamp(1.0 - r * r)).collect();
            let gap = gaps.iter().sum::<f32>() / gaps.len() as f32;
            assert!(gap.abs() < 0.06, "off by {gap} at {ring} radii");
        }
    }

    #[test]
    fn erosion_leaves_the_mass_that_sight_expects() {
        let mass = |age: f32| densities().map(|(_, density)| (density - EROSION * age * age).max(0.0)).sum::<f32>();
        for age in [0.25, 0.5, 0.75, 1.0] {
            let left = mass(age) / mass(0.0);
            assert!((left - billow_mass(age)).abs() < 0.015, "{left} is left at {age}");
        }
    }

    #[test]
    fn no_stamp_has_smoke_at_its_rim() {
        assert!(densities().all(|(r, density)| r < 0.99 || density == 0.0));
    }
}
