//! What makes some places seem nearer to a gas than they are: its buoyancy, the wind, and lumps. All lengths are metres.

use glam::{IVec3, Vec3};

use super::GasRecipe;
use crate::Environment;
use crate::simulation::air::{GRAINS, Site};
use crate::simulation::particles::random::join;

/// At full buoyancy, a metre up is worth this many across.
const BUOYANCY: f32 = 6.0;
/// With no floor or ceiling to stop it, a gas rises or sinks about this many times its own width.
const FREE_RISE: f32 = 1.2;
/// In metres a second: the wind that has half of the greatest effect.
const STIFF_WIND: f32 = 3.0;
/// In any wind, a step with it still costs the rest of a metre.
const MOST_LEAN: f32 = 0.8;
/// How far lumps stand out. They are two blocks apart.
const LUMP_HEIGHT: f32 = 0.9;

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
        let blocks = (recipe.grains(environment) / u64::from(GRAINS)).max(1) as f32;
        // The air itself carries a loose gas.
        let wind = if recipe.loose { Vec3::ZERO } else { environment.wind() };
        Self {
            lift: environment.up() * (recipe.buoyancy * BUOYANCY),
            rise: FREE_RISE * if environment.space.is_2d() { blocks.sqrt() } else { libm::cbrtf(blocks) },
            wind: wind * (MOST_LEAN / (wind.length() + STIFF_WIND * environment.metre())),
            seed,
        }
    }

    /// What to add to the walk to a place in a block, which lies at `offset` from the source.
    #[inline]
    pub fn at(&self, block: IVec3, offset: Vec3) -> f32 {
        let lifted = offset.dot(self.lift);
        let tiring = if lifted > 0.0 { self.rise / (self.rise + offset.y.abs()) } else { 1.0 };
        LUMP_HEIGHT * self.lump(block) - lifted * tiring - offset.dot(self.wind)
    }

    /// Noise from 0 to 1. Every other block has a value of its own, and the rest lie between two of those.
    #[inline]
    fn lump(&self, block: IVec3) -> f32 {
        let value = |block: IVec3| (join(self.seed, Site::new(block >> 1, 0).0) >> 40) as f32 / (1 << 24) as f32;
        0.5 * (value(block) + value(block + 1))
    }
}
