//! From an effect's metres, with y up and the nose along z, to a world's own lengths and axes.

use super::{HoleSettings, LightSettings, RingSettings, VortexSettings};
use crate::simulation::gas::AREA_PER_VOLUME;
use crate::{
    BlastSettings, BurstSettings, Direction, EmitterSettings, Environment, GasSettings, Shape, Vec3, WorldRecipe,
};

/// The units of one world, for an effect of one size.
pub(super) struct Units {
    /// The world's, with its scale times that size. So the lengths that an effect leaves unset follow too.
    pub environment: Environment,
    pub size: f32,
    metre: f32,
}

/// Multiplies those of some fields that are given.
macro_rules! scale {
    ($settings:ident . [$($field:ident),*] * $factor:expr) => {
        $($settings.$field = $settings.$field.map(|value| value * $factor);)*
    };
}

impl Units {
    pub fn new(world: &Environment, size: f32) -> Self {
        let recipe = WorldRecipe { scale: world.recipe.scale * size, ..world.recipe.clone() };
        let environment = Environment { recipe, ..*world };
        Self { metre: environment.metre(), size, environment }
    }

    /// A vector in the world's axes. Seen from above there is no up, and from the side no depth.
    fn in_world(&self, vector: Vec3) -> Vec3 {
        self.flattened(vector.x, vector.z, vector)
    }

    /// One in the effect's own axes.
    fn in_own(&self, vector: Vec3) -> Vec3 {
        self.flattened(vector.z, vector.x, vector)
    }

    fn flattened(&self, x: f32, level_y: f32, vector: Vec3) -> Vec3 {
        match self.environment.up().y {
            _ if !self.environment.space.is_2d() => vector,
            0.0 => Vec3::new(x, level_y, 0.0),
            up => Vec3::new(x, vector.y * up, 0.0),
        }
    }

    fn own_length(&self, vector: Option<Vec3>) -> Option<Vec3> {
        vector.map(|vector| self.in_own(vector) * self.metre)
    }

    fn world_length(&self, vector: Option<Vec3>) -> Option<Vec3> {
        vector.map(|vector| self.in_world(vector) * self.metre)
    }

    fn cubic_metre(&self) -> f32 {
        self.metre * self.metre * if self.environment.space.is_2d() { AREA_PER_VOLUME } else { self.metre }
    }

    /// The share of a box of flat smoke that is kept. From the side all of its depth would lie in the picture, as a solid bank.
    fn slice_of(&self, it: &EmitterSettings) -> f32 {
        match (it.shape, it.emit_size, it.max_size) {
            (Some(Shape::Box), Some(size), Some(width))
                if self.environment.is_from_the_side() && it.flatness > Some(0.0) =>
            {
                (0.5 * width / size.x.abs()).min(1.0)
            }
            _ => 1.0,
        }
    }

    pub fn emitter(&self, mut it: EmitterSettings) -> EmitterSettings {
        it.emit_rate = it.emit_rate.map(|rate| rate * f64::from(self.slice_of(&it)));
        scale!(it.[emit_radius, min_size, max_size, rise, min_speed, max_speed, turbulence, turbulence_size, pull, orbit] * self.metre);
        scale!(it.[emit_per_unit] * self.metre.recip());
        (it.emit_size, it.offset) = (self.own_length(it.emit_size), self.own_length(it.offset));
        it.pull_offset = self.own_length(it.pull_offset);
        (it.gravity, it.wind) = (self.world_length(it.gravity), self.world_length(it.wind));
        it.normal = it.normal.map(|normal| self.in_world(normal));
        it.aim = it
            .aim
            .map(|aim| if it.direction == Some(Direction::Local) { self.in_own(aim) } else { self.in_world(aim) });
        // An aim at the viewer sprays all round.
        if it.aim.take_if(|aim| aim.try_normalize().is_none()).is_some()
            && matches!(it.direction, None | Some(Direction::World | Direction::Local))
        {
            (it.direction, it.spread) = (Some(Direction::Up), Some(std::f32::consts::PI));
        }
        it
    }

    pub fn burst(&self, mut it: BurstSettings) -> BurstSettings {
        scale!(it.[radius, spread, size, flash_spread, flash_size] * self.metre);
        (it.velocity, it.normal) = (self.world_length(it.velocity), it.normal.map(|normal| self.in_world(normal)));
        it
    }

    pub fn gas(&self, mut it: GasSettings) -> GasSettings {
        scale!(it.[volume, rate] * self.cubic_metre());
        // The gas itself is resolved in the world, whose cells keep their size.
        it.volume = it.volume.or(Some(it.with_defaults(&self.environment).volume));
        it.normal = it.normal.map(|normal| self.in_world(normal));
        it
    }

    pub fn ring(&self, mut it: RingSettings) -> RingSettings {
        scale!(it.[radius, start_radius, width] * self.metre);
        RingSettings { offset: self.own_length(it.offset), ..it }
    }

    pub fn light(&self, mut it: LightSettings) -> LightSettings {
        scale!(it.[range] * self.metre);
        LightSettings { offset: self.own_length(it.offset), ..it }
    }

    pub fn blast(&self, mut it: BlastSettings) -> BlastSettings {
        scale!(it.[radius] * self.metre);
        BlastSettings { offset: self.own_length(it.offset), ..it }
    }

    pub fn vortex(&self, mut it: VortexSettings) -> VortexSettings {
        scale!(it.[radius, pull, orbit] * self.metre);
        scale!(it.[flow] * self.cubic_metre());
        VortexSettings { offset: self.own_length(it.offset), ..it }
    }

    pub fn hole(&self, mut it: HoleSettings) -> HoleSettings {
        scale!(it.[radius, length] * self.metre);
        HoleSettings { offset: self.own_length(it.offset), ..it }
    }
}
