use glam::Vec3;

use crate::optics::burst_radii;
use crate::simulation::particles::Attributes;
use crate::simulation::particles::random::{Cone, Rng};
use crate::{BurstKind, BurstRecipe, Color, Environment, Layer, Particle};

/// In pixels per second.
const SLOWEST: f32 = 30.0;
/// The fastest particle adds this many spreads per second.
const SPEED_PER_SPREAD: f32 = 2.5;
/// What multiplies a size or a lifetime.
pub(super) const VARIATION: (f32, f32) = (0.7, 1.3);

/// The particles that a burst makes on one layer.
#[derive(Clone, Copy)]
pub(super) struct Cloud {
    pub count: u64,
    layer: Layer,
    spread: f32,
    lifetime: f32,
    size: f32,
    alpha: f32,
    shrink: f32,
    heat: f32,
    velocity: Vec3,
}

impl Cloud {
    /// A burst's flashes, main cloud and top cloud. A part that it lacks has a count of 0.
    pub fn parts_of(burst: &BurstRecipe) -> [Self; 3] {
        let &BurstRecipe { spread, lifetime, size, alpha, shrink, heat, velocity, .. } = burst;
        let single = burst.kind == BurstKind::Smoke;
        let layer = if single { burst.layer } else { Layer::Bottom };
        let main = Self { count: burst.count.into(), layer, spread, lifetime, size, alpha, shrink, heat, velocity };
        let top = Self {
            count: if single { 0 } else { (3 * main.count).div_ceil(5) },
            layer: Layer::Top,
            spread: 0.8 * spread,
            lifetime: 0.8 * lifetime,
            size: 0.9 * size,
            alpha: 0.9 * alpha,
            ..main
        };
        let flashes = Self {
            count: burst.flash_count.into(),
            layer: Layer::Flash,
            spread: burst.flash_spread,
            lifetime: burst.flash_lifetime,
            size: burst.flash_size,
            alpha: burst.flash_alpha,
            shrink: burst.flash_shrink,
            ..main
        };
        [flashes, main, top]
    }

    pub fn particle(&self, environment: &Environment, center: Vec3, number: u64) -> Particle<Attributes> {
        let space = environment.space;
        let mut rng = Rng::new(environment.recipe.seed, number);
        let place = rng.in_ball(space);
        let speed = SLOWEST * environment.pixel() + rng.unit() * self.spread * SPEED_PER_SPREAD;
        // The share of the cloud that lies further out. The middle is hottest, by as much in a ball as in a disc.
        let beyond = 1.0 - place.length_squared() * if space.is_2d() { 1.0 } else { place.length() };
        let heat = self.heat * beyond * (0.25 + 0.75 * beyond * beyond);
        Particle {
            position: center + place * self.spread,
            velocity: space.confine(self.velocity) + rng.in_cone(space, Vec3::X, Cone::WHOLE) * speed,
            age: 0.0,
            lifetime: self.lifetime * rng.between(VARIATION.0, VARIATION.1),
            sizes: burst_radii(self.layer, self.size * rng.between(VARIATION.0, VARIATION.1), self.shrink),
            colors: [Color { a: self.alpha, ..Color::WHITE }; 2],
            extra: Attributes::new(number, self.layer, heat, &mut rng),
        }
    }
}
