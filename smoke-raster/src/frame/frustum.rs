use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec4};
use smoke_core::__private::lanes::Floats;

use crate::View;

/// A stamp with a radius of fewer pixels is a speck, which may fall between their centres.
const MIN_RADIUS: f32 = 0.5;
/// The square of a larger radius would overflow.
const MAX_RADIUS: f32 = 1e18;

/// The part of view space that is in the picture. Each vector holds the left, right, top and bottom planes.
pub(crate) struct Frustum {
    normal_x: Vec4,
    normal_y: Vec4,
    normal_z: Vec4,
    offset: Vec4,
    near: f32,
    /// The smallest radius that is no speck at a depth of 0, and what each unit of depth adds to it.
    smallest: [f32; 2],
}

impl Frustum {
    pub fn of(view: &View) -> Self {
        let size = Vec2::from(view.size().map(|side| side as f32));
        let (low, high) = (view.principal / view.focal, (size - view.principal) / view.focal);
        let reach = Vec4::new(low.x, high.x, low.y, high.y);
        let smallest = MIN_RADIUS / view.focal.max_element();
        let (tilt, offset, smallest) = match view.is_perspective() {
            true => (reach, Vec4::ZERO, [0.0, smallest]),
            false => (Vec4::ZERO, reach, [smallest, 0.0]),
        };
        let length = Vec4::from(tilt.to_array().map(|tilt| tilt.hypot(1.0)));
        Self {
            normal_x: Vec4::new(1.0, -1.0, 0.0, 0.0) / length,
            normal_y: Vec4::new(0.0, 0.0, 1.0, -1.0) / length,
            normal_z: tilt / length,
            offset,
            near: if view.is_3d() { view.near() } else { f32::NEG_INFINITY },
            smallest,
        }
    }

    /// The smallest radius that is no speck at a depth.
    #[inline]
    pub fn least_radius(&self, depth: f32) -> f32 {
        self.smallest[0] + self.smallest[1] * depth.max(self.near).max(0.0)
    }

    /// The smallest radius that is no speck, at each of sixteen depths.
    #[inline(always)]
    pub fn least_radii<S: Simd>(&self, depths: Floats<S>) -> Floats<S> {
        depths.max(self.near.max(0.0)) * self.smallest[1] + self.smallest[0]
    }

    /// A bit for each of sixteen finite balls that it [holds](Self::holds).
    #[inline(always)]
    pub fn holds_lanes<S: Simd>(&self, [x, y, z]: [Floats<S>; 3], radius: Floats<S>) -> u16 {
        let mut holds = (z + radius).simd_gt(self.near) & radius.simd_lt(MAX_RADIUS);
        for plane in 0..4 {
            let across = if plane < 2 { x * self.normal_x[plane] } else { y * self.normal_y[plane] };
            holds &= (across + z * self.normal_z[plane] + self.offset[plane]).simd_gt(-radius);
        }
        holds.to_bitmask() as u16
    }

    /// A bit for each of its planes that a point is outside. One with a NaN is outside none.
    #[inline]
    pub fn outcode(&self, point: Vec3) -> u32 {
        let inside = self.normal_x * point.x + self.normal_y * point.y + self.normal_z * point.z + self.offset;
        inside.cmplt(Vec4::ZERO).bitmask() | u32::from(point.z < self.near) << 4
    }

    /// Whether a ball is in the picture. One with a NaN or an infinity never is.
    #[inline]
    pub fn holds(&self, center: Vec3, radius: f32) -> bool {
        let inside = self.normal_x * center.x + self.normal_y * center.y + self.normal_z * center.z + self.offset;
        inside.cmpgt(Vec4::splat(-radius)).all() & (center.z + radius > self.near) & (radius < MAX_RADIUS)
    }
}
