//! The ways in which a game says how a thing is turned.

use glam::{Mat3, Vec2, Vec3};

use super::rotation::Quaternion;
use super::{Pose, Space};

/// How something is turned. Its own axes have the nose along x in 2D; in 3D the nose is along z, and y is up.
///
/// | give | as |
/// | --- | --- |
/// | an angle in 2D, or a yaw in 3D | an `f32`, in radians |
/// | where its nose points; it stays upright | a [`Point`](super::Point) |
/// | its whole rotation | a quaternion that converts to `[x, y, z, w]` |
/// | its own x, y and z axes in the world, of any length. A negative scale mirrors it | `[[f32; 3]; 3]` |
/// | any of those, flipped | [`Mirrored`] |
///
/// It is not for other crates to implement.
#[diagnostic::on_unimplemented(note = "give an `f32` angle, a direction as `[f32; 2]` or `[f32; 3]`, or a quaternion")]
pub trait Facing<const N: usize> {
    /// A pose at the origin: none for a direction of no length, and one with a NaN for what is not finite.
    #[doc(hidden)]
    fn into_pose(self, space: Space) -> Option<Pose>;
}

impl Facing<1> for f32 {
    fn into_pose(self, _: Space) -> Option<Pose> {
        Some(Pose { yaw: self, ..Pose::default() })
    }
}

impl<T: Into<[f32; 2]>> Facing<2> for T {
    fn into_pose(self, space: Space) -> Option<Pose> {
        pointing(space.ground_point(Vec2::from(self.into())), space)
    }
}

impl<T: Into<[f32; 3]>> Facing<3> for T {
    fn into_pose(self, space: Space) -> Option<Pose> {
        pointing(Vec3::from(self.into()), space)
    }
}

impl<T: Into<[f32; 4]>> Facing<4> for T {
    fn into_pose(self, space: Space) -> Option<Pose> {
        with_axes(Quaternion(self.into()).axes(), space)
    }
}

impl<T: Into<[[f32; 3]; 3]>> Facing<9> for T {
    fn into_pose(self, space: Space) -> Option<Pose> {
        with_axes(Mat3::from_cols_array_2d(&self.into()), space)
    }
}

/// A [`Facing`] whose nose points the same way, but whose two sides have changed places.
///
/// A ship that is seen from the side, and faces left, is mirrored. Only turned, it would be upside down.
///
/// ```
/// # use smoke_core::*;
/// # let (mut world, ship, velocity) = (World::new(Space::YUp), 1, Vec2::new(-50.0, 0.0));
/// world.place(ship, [400.0, 0.0], Mirrored::when(velocity.x < 0.0, velocity));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mirrored<F> {
    facing: F,
    flips: bool,
}

impl<F> Mirrored<F> {
    /// Always mirrored.
    pub const fn new(facing: F) -> Self {
        Self::when(true, facing)
    }

    /// Mirrored if `flips` is true.
    pub const fn when(flips: bool, facing: F) -> Self {
        Self { facing, flips }
    }
}

impl<const N: usize, F: Facing<N>> Facing<N> for Mirrored<F> {
    fn into_pose(self, space: Space) -> Option<Pose> {
        self.facing.into_pose(space).map(|pose| Pose { mirrored: pose.mirrored != self.flips, ..pose })
    }
}

fn pointing(nose: Vec3, space: Space) -> Option<Pose> {
    let Vec3 { x, y, z } = nose;
    let (yaw, pitch) = if !nose.is_finite() {
        (f32::NAN, f32::NAN)
    } else if space.is_2d() {
        (libm::atan2f(y, x), 0.0)
    } else {
        (libm::atan2f(x, z), libm::atan2f(y, libm::hypotf(x, z)))
    };
    (space.confine(nose) != Vec3::ZERO).then_some(Pose { yaw, pitch, ..Pose::default() })
}

pub(super) fn with_axes(axes: Mat3, space: Space) -> Option<Pose> {
    if !axes.is_finite() {
        return pointing(Vec3::NAN, space);
    }
    let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::normalize_or_zero);
    if space.is_2d() {
        return pointing(x, space).map(|pose| Pose { mirrored: x.cross(y).z < 0.0, ..pose });
    }
    // The roll is what the yaw and pitch leave over, so the whole is right even where straight up has no one yaw.
    let pose = pointing(z, space)?;
    let upright = pose.axes(space);
    let roll = libm::atan2f(-y.dot(upright.x_axis), y.dot(upright.y_axis));
    Some(Pose { roll, mirrored: x.cross(y).dot(z) < 0.0, ..pose })
}
