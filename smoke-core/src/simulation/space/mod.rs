//! Where things are: the kinds of space, points from any library, and poses.

mod facing;
mod pose;
mod rotation;

pub use facing::{Facing, Mirrored};
pub use pose::{Path, Pose};

use glam::{Mat3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_MAGNITUDE;

pub(crate) const PIXELS_PER_METRE: f32 = 20.0;

/// Which way is up, and which plane is the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Space {
    /// 2D with y down, as on a screen. An angle's heading is (cos, sin).
    YDown,
    /// 2D with y up. An angle's heading is (cos, sin).
    YUp,
    /// 3D with y up and the XZ ground. A yaw's heading is (sin, 0, cos).
    ThreeD,
}

impl Space {
    /// Whether this is one of the 2D spaces.
    pub fn is_2d(self) -> bool {
        self != Self::ThreeD
    }

    /// World units per pixel, unless a world says otherwise: a 2D unit is a pixel, and a 3D one a metre.
    pub fn default_scale(self) -> f32 {
        if self.is_2d() { 1.0 } else { 1.0 / PIXELS_PER_METRE }
    }

    /// The way that smoke rises.
    pub fn up(self) -> Vec3 {
        if self == Self::YDown { Vec3::new(0.0, -1.0, 0.0) } else { Vec3::Y }
    }

    /// Where something with this angle or yaw points.
    pub fn heading(self, yaw: f32) -> Vec3 {
        self.axes(yaw, 0.0) * self.forward()
    }

    /// The heading at a yaw of zero.
    pub(crate) fn forward(self) -> Vec3 {
        if self.is_2d() { Vec3::X } else { Vec3::Z }
    }

    /// The turn from an entity's own axes to the world's. Not a `Quat`, whose rounding differs between platforms.
    pub(crate) fn axes(self, yaw: f32, pitch: f32) -> Mat3 {
        let (sin, cos) = libm::sincosf(yaw);
        if self.is_2d() {
            return Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z);
        }
        let (rise, level) = libm::sincosf(pitch);
        Mat3::from_cols(
            Vec3::new(cos, 0.0, -sin),
            Vec3::new(-sin * rise, level, -cos * rise),
            Vec3::new(sin * level, rise, cos * level),
        )
    }

    /// The axis that stands on the ground plane: in 2D, the one that the player looks along.
    pub(crate) fn ground_normal(self) -> Vec3 {
        if self.is_2d() { Vec3::Z } else { Vec3::Y }
    }

    /// A point with its height taken away.
    pub(crate) fn on_ground(self, point: Vec3) -> Vec3 {
        point * (Vec3::ONE - self.ground_normal())
    }

    /// The point of the ground plane with these two coordinates.
    pub(crate) fn ground_point(self, at: Vec2) -> Vec3 {
        if self.is_2d() { at.extend(0.0) } else { Vec3::new(at.x, 0.0, at.y) }
    }

    /// Drops a 2D world's z, so that all its smoke lies in one plane.
    pub(crate) fn confine(self, vector: Vec3) -> Vec3 {
        if self.is_2d() { vector.truncate().extend(0.0) } else { vector }
    }

    /// A point from outside, unless it is not finite or out of range.
    pub(crate) fn admit<const N: usize>(self, point: impl Point<N>) -> Option<Vec3> {
        Some(point.into_vec3()).filter(|&point| in_range(point)).map(|point| self.confine(point))
    }
}

pub(crate) fn in_range(vector: Vec3) -> bool {
    vector.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all()
}

/// A point or a vector of `N` coordinates: anything that converts to `[f32; 2]` or `[f32; 3]`.
///
/// That covers arrays, tuples, and the vectors of glam and nalgebra.
#[diagnostic::on_unimplemented(note = "a point is anything that converts to `[f32; 2]` or `[f32; 3]`")]
pub trait Point<const N: usize> {
    /// The point, with a z of zero if it has none.
    fn into_vec3(self) -> Vec3;
}

impl<T: Into<[f32; 2]>> Point<2> for T {
    fn into_vec3(self) -> Vec3 {
        Vec2::from(self.into()).extend(0.0)
    }
}

impl<T: Into<[f32; 3]>> Point<3> for T {
    fn into_vec3(self) -> Vec3 {
        Vec3::from(self.into())
    }
}
