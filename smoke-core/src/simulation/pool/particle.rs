use glam::Vec3;

use crate::Color;
use crate::simulation::settings::ramp::Mix;

/// One slot of a [`Pool`](crate::Pool), by value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Particle<T = ()> {
    /// In world units.
    pub position: Vec3,
    /// In units per second.
    pub velocity: Vec3,
    /// In seconds.
    pub age: f32,
    /// In seconds.
    pub lifetime: f32,
    /// At birth and at death.
    pub sizes: [f32; 2],
    /// At birth and at death.
    pub colors: [Color; 2],
    /// The owner's column.
    pub extra: T,
}

impl<T> Particle<T> {
    /// Age over lifetime, from 0 to 1. It is 1 when the lifetime is zero, negative or NaN.
    pub fn normalized_age(&self) -> f32 {
        life_share(self.age, self.lifetime)
    }

    /// Its size now: exactly the first at birth, and exactly the second at death.
    pub fn size(&self) -> f32 {
        self.sizes[0].mix(self.sizes[1], self.normalized_age())
    }

    /// Its colour now, likewise.
    pub fn color(&self) -> Color {
        self.colors[0].mix(self.colors[1], self.normalized_age())
    }
}

/// The fields of one live slot of a [`Pool`](crate::Pool), to change.
#[derive(Debug)]
pub struct ParticleMut<'a, T = ()> {
    /// In world units.
    pub position: &'a mut Vec3,
    /// In units per second.
    pub velocity: &'a mut Vec3,
    /// In seconds.
    pub age: &'a mut f32,
    /// In seconds.
    pub lifetime: &'a mut f32,
    /// At birth and at death.
    pub sizes: &'a mut [f32; 2],
    /// At birth and at death.
    pub colors: &'a mut [Color; 2],
    /// The owner's column.
    pub extra: &'a mut T,
}

#[inline(always)]
fn life_share(age: f32, lifetime: f32) -> f32 {
    let share = age / lifetime;
    if lifetime > 0.0 && share < 1.0 { share.max(0.0) } else { 1.0 }
}
