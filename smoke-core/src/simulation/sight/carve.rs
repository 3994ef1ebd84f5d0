use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::simulation::settings::ramp::ease;
use crate::simulation::step::Ticks;

/// A capsule of cleared air that closes again. It weakens whole particles, so picture and sight agree on it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Carve {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
    pub age: Ticks,
    /// How long it takes to close, after it has been held open.
    pub lifetime: Ticks,
    #[serde(default)]
    pub hold: Ticks,
}

impl Carve {
    pub fn is_open(&self) -> bool {
        self.age < self.hold + self.lifetime
    }

    /// Whether it was opened after the birth of a particle of this age. The margin is for the rounding of ages.
    pub fn came_after(&self, age: f32) -> bool {
        f64::from(age) > self.age.seconds() * 1.0001 + 1e-4
    }

    /// The point of its axis that is nearest to another.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        self.from + self.along(point - self.from)
    }

    #[inline]
    fn along(&self, offset: Vec3) -> Vec3 {
        let axis = self.to - self.from;
        axis * (offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The share of its strength that a ball keeps.
    #[inline]
    pub fn spares(&self, center: Vec3, radius: f32) -> f32 {
        let offset = center - self.from;
        let (squared, reach) = ((offset - self.along(offset)).length_squared(), self.radius + radius);
        if squared >= reach * reach {
            return 1.0;
        }
        let outside = ease((squared.sqrt() - self.radius) / (0.5 * radius) - 1.0);
        let gone = (self.age - self.hold).share_of(self.lifetime);
        outside + (1.0 - outside) * gone * gone
    }
}
