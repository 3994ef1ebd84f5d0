use glam::Vec3;

use crate::simulation::settings::{choice, rule, settings};
use crate::{Environment, Layer};

choice! {
    /// What a burst is made of.
    BurstKind {
        /// One cloud, on one layer.
        #[default]
        Smoke,
        /// A bottom cloud, and a smaller, lighter top one.
        SmokeCloud,
        /// Growing flashes and a hot smoke cloud, sized by `radius`.
        Explosion,
    }
}

impl BurstKind {
    fn pick<T>(self, smoke: T, smoke_cloud: T, explosion: T) -> T {
        match self {
            Self::Smoke => smoke,
            Self::SmokeCloud => smoke_cloud,
            Self::Explosion => explosion,
        }
    }
}

settings! {
    /// One-shot smoke. Where three defaults are given, they are for smoke, a smoke cloud, and an explosion of radius R.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let mut world = World::new(Space::YDown);
    /// world.burst([400.0, 300.0], BurstSettings::explosion(80.0).with_count(30).with_velocity([200.0, 0.0]));
    /// ```
    plain BurstSettings => BurstRecipe, |_, environment: &Environment| {
        "Basics" {
            /// Default smoke.
            kind, with_kind(value): BurstKind = BurstKind::Smoke;
            /// An explosion's R. Default 60 pixels.
            radius, with_radius(value): f32 = 60.0 * environment.pixel(), rule::AMOUNT;
        }
        "Cloud" {
            /// Particles in the cloud; a top cloud has 0.6 as many. Default 10, 15, 15.
            count, with_count(value): u32 = kind.pick(10, 15, 15);
            /// How far from the centre they start, and so how fast. Default 40 pixels, 50 pixels, 0.9 R.
            spread, with_spread(value): f32 =
                kind.pick(40.0 * environment.pixel(), 50.0 * environment.pixel(), 0.9 * radius), rule::AMOUNT;
            /// In seconds, times 0.7 to 1.3. Default 2.5, 3, 3.
            lifetime, with_lifetime(value): f32 = kind.pick(2.5, 3.0, 3.0), rule::AMOUNT;
            /// A particle's radius, times 0.7 to 1.3. Default 28 pixels, 32 pixels, 0.6 R.
            size, with_size(value): f32 =
                kind.pick(28.0 * environment.pixel(), 32.0 * environment.pixel(), 0.6 * radius), rule::AMOUNT;
            /// Default 0.3, 0.45, 0.45.
            alpha, with_alpha(value): f32 = kind.pick(0.3, 0.45, 0.45), rule::SHARE;
            /// The share of its size that a particle loses by its death; below 0 it grows. Default 0.4.
            shrink, with_shrink(value): f32 = 0.4, rule::FACTOR;
            /// The layer of plain smoke. Default bottom.
            layer, with_layer(value): Layer = Layer::Bottom;
            /// A velocity to inherit, such as a wreck's.
            velocity, with_velocity(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
            /// How brightly its middle burns in the billow look. Default 0, 0, 5.
            heat, with_heat(value): f32 = kind.pick(0.0, 0.0, 5.0), rule::AMOUNT;
        }
        "Flashes" {
            /// Default 0, 0, 8.
            flash_count, with_flash_count(value): u32 = kind.pick(0, 0, 8);
            /// Default 0.5 R.
            flash_spread, with_flash_spread(value): f32 = 0.5 * radius, rule::AMOUNT;
            /// Default 0.35.
            flash_lifetime, with_flash_lifetime(value): f32 = 0.35, rule::AMOUNT;
            /// Default 0.45 R.
            flash_size, with_flash_size(value): f32 = 0.45 * radius, rule::AMOUNT;
            /// Default 0.55.
            flash_alpha, with_flash_alpha(value): f32 = 0.55, rule::SHARE;
            /// Default -1.2.
            flash_shrink, with_flash_shrink(value): f32 = -1.2, rule::FACTOR;
        }
        "Surface" {
            /// The normal of the surface that its centre hit, in the world's axes. With it, one that has sunk up to 10 cm into
            /// a wall with no inside, such as a triangle, comes out on the right side.
            normal, with_normal(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
        }
    }
}

impl BurstSettings {
    /// One cloud, on one layer.
    pub fn smoke() -> Self {
        Self::default().with_kind(BurstKind::Smoke)
    }

    /// A bottom cloud, and a smaller, lighter top one.
    pub fn smoke_cloud() -> Self {
        Self::default().with_kind(BurstKind::SmokeCloud)
    }

    /// Growing flashes and a hot smoke cloud.
    pub fn explosion(radius: f32) -> Self {
        Self::default().with_kind(BurstKind::Explosion).with_radius(radius)
    }
}
