use glam::Vec3;

use crate::simulation::geometry::{Aabb, inv_direction};

/// A stretch of a line. With no length it is a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub start: Vec3,
    /// A unit vector, or zero.
    pub direction: Vec3,
    pub inv_direction: Vec3,
    /// How far along the direction it begins and ends.
    pub ends: [f32; 2],
}

impl Segment {
    #[inline]
    pub fn new(start: Vec3, direction: Vec3, ends: [f32; 2]) -> Self {
        Self { start, direction, inv_direction: inv_direction(direction), ends }
    }

    pub fn between(start: Vec3, end: Vec3) -> Self {
        // An endless one has no direction either, and a NaN makes it touch nothing.
        let length = Some(start.distance(end)).filter(|length| length.is_finite()).unwrap_or(f32::NAN);
        Self::new(start, (end - start).normalize_or_zero(), [0.0, length])
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        let offset = point - self.start;
        offset.distance(self.direction * offset.dot(self.direction).max(self.ends[0]).min(self.ends[1]))
    }

    /// Whether it touches a ball, or nearly.
    #[inline]
    pub fn may_touch(&self, center: Vec3, radius: f32) -> bool {
        let offset = center - self.start;
        let (along, [near, far]) = (offset.dot(self.direction), self.ends);
        let along = if along < near {
            near
        } else if along > far {
            far
        } else {
            along
        };
        let aside = (offset - self.direction * along).length_squared();
        near <= far && aside <= 1.01 * radius * radius + 1e-8 * offset.length_squared()
    }

    /// Whether it passes through a box, or nearly.
    #[inline]
    pub fn may_cross(&self, bounds: &Aabb) -> bool {
        let [enters, leaves] = bounds.span(self.start, self.inv_direction);
        let margin = 1e-5 * (enters.abs() + leaves.abs());
        enters <= leaves + margin && enters <= self.ends[1] + margin && leaves + margin >= self.ends[0]
    }

    /// The whole line through a point, along one of the world's axes.
    pub fn line(start: Vec3, axis: Vec3) -> Self {
        Self::new(start, axis, [f32::NEG_INFINITY, f32::INFINITY])
    }
}
