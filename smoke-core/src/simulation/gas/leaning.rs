//! What makes some cells seem nearer to a gas than they are: its buoyancy, the wind, and lumps. All lengths are in cells.

use glam::{IVec3, Vec3};

use super::GasRecipe;
use crate::Environment;
use crate::simulation::particles::random::join;
use crate::simulation::settings::ramp::{Mix, ease};

/// At full buoyancy, a cell up is worth this many across.
const BUOYANCY: f32 = 6.0;
/// With no floor or ceiling to stop it, a gas rises or sinks about this many times its own width.
const FREE_RISE: f32 = 1.2;
/// In metres a second: the wind that has half of the greatest effect.
const STIFF_WIND: f32 = 3.0;
/// In any wind, a step with it still costs the rest of a cell.
const MOST_LEAN: f32 = 0.8;
/// How far lumps stand out, and a power of two for how far apart they are.
const LUMP_HEIGHT: f32 = 2.4;
const LUMP_SPACING: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaning {
    /// The way that buoyancy favours, times its strength.
    lift: Vec3,
    rise: f32,
    wind: Vec3,
    seed: u64,
}

impl Leaning {
    pub fn new(recipe: &GasRecipe, environment: &Environment, seed: u64) -> Self {
        let (cells, wind) = (recipe.cells(environment) as f32, environment.space.confine(environment.recipe.wind));
        Self {
            lift: environment.up() * (recipe.buoyancy * BUOYANCY),
            rise: FREE_RISE * if environment.space.is_2d() { cells.sqrt() } else { libm::cbrtf(cells) },
            wind: wind * (MOST_LEAN / (wind.length() + STIFF_WIND * environment.metre())),
            seed,
        }
    }

    /// What to add to the walk to a cell, which lies at `offset` from the source.
    pub fn at(&self, cell: IVec3, offset: Vec3) -> f32 {
        let lifted = offset.dot(self.lift);
        let tiring = if lifted > 0.0 { self.rise / (self.rise + offset.y.abs()) } else { 1.0 };
        LUMP_HEIGHT * self.lump(cell) - lifted * tiring - offset.dot(self.wind)
    }

    /// Value noise, from 0 to 1.
    fn lump(&self, cell: IVec3) -> f32 {
        let spacing = IVec3::splat(LUMP_SPACING);
        let (corner, within) = (cell.div_euclid(spacing), cell.rem_euclid(spacing).as_vec3() / LUMP_SPACING as f32);
        let value =
            |x: i32, y: i32, z: i32| (hash(self.seed, corner + IVec3::new(x, y, z)) >> 40) as f32 / (1 << 24) as f32;
        let row = |y: i32, z: i32| value(0, y, z).mix(value(1, y, z), ease(within.x));
        let face = |z: i32| row(0, z).mix(row(1, z), ease(within.y));
        face(0).mix(face(1), ease(within.z))
    }
}

#[inline]
pub(super) fn hash(seed: u64, cell: IVec3) -> u64 {
    let [x, y, z] = cell.to_array().map(|along| u64::from(along as u32 & 0x1f_ffff));
    join(seed, x | y << 21 | z << 42)
}
