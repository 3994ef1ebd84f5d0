use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::settings::ramp::ease;
use crate::step::Ticks;

/// A capsule of cleared air that closes again. It weakens whole particles, so picture and sight agree on it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Carve {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
    pub age: Ticks,
    pub lifetime: Ticks,
}

impl Carve {
    pub fn is_open(&self) -> bool {
        self.age < self.lifetime
    }

    /// Whether it was opened after the birth of a particle of this age. The margin is for the rounding of ages.
    pub fn came_after(&self, age: f32) -> bool {
        f64::from(age) > self.age.seconds() * 1.0001 + 1e-4
    }

    /// The share of its strength that a ball keeps.
    #[inline]
    pub fn spares(&self, center: Vec3, radius: f32) -> f32 {
        let (axis, offset) = (self.to - self.from, center - self.from);
        let along = (offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let (squared, reach) = ((offset - axis * along).length_squared(), self.radius + radius);
        if squared >= reach * reach {
            return 1.0;
        }
        let outside = ease((squared.sqrt() - self.radius) / (0.5 * radius) - 1.0);
        let gone = self.age.share_of(self.lifetime);
        outside + (1.0 - outside) * gone * gone
    }
}
