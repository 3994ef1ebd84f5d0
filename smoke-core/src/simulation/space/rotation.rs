//! The little that poses need of quaternions. Not glam's, whose rounding differs between platforms.

use std::array;

use glam::{Mat3, Vec3};

use super::Pose;

/// x, y, z and w, of any length.
#[derive(Clone, Copy)]
pub(super) struct Quaternion(pub [f32; 4]);

impl Quaternion {
    /// A 3D pose's yaw about y, then its pitch about -x, then its roll about z.
    pub fn of(pose: &Pose) -> Self {
        let [(sy, cy), (sx, cx), (sz, cz)] = [pose.yaw, -pose.pitch, pose.roll].map(|angle| libm::sincosf(0.5 * angle));
        Self([
            cy * sx * cz + sy * cx * sz,
            sy * cx * cz - cy * sx * sz,
            cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz,
        ])
    }

    /// Where it takes the three axes, times the square of its length.
    pub fn axes(self) -> Mat3 {
        let [x, y, z, w] = self.0;
        Mat3::from_cols(
            Vec3::new(w * w + x * x - y * y - z * z, 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)),
            Vec3::new(2.0 * (x * y - w * z), w * w - x * x + y * y - z * z, 2.0 * (y * z + w * x)),
            Vec3::new(2.0 * (x * z + w * y), 2.0 * (y * z - w * x), w * w - x * x - y * y + z * z),
        )
    }

    /// This share of the way to `end`, at an even rate and the shorter way round. Both have a length of 1.
    pub fn slerp(self, end: Self, share: f32) -> Self {
        let cos: f32 = (0..4).map(|axis| self.0[axis] * end.0[axis]).sum();
        let mut weights = [1.0 - share, share];
        if cos.abs() < 0.9999 {
            let angle = libm::acosf(cos.abs());
            weights = weights.map(|weight| libm::sinf(weight * angle));
        }
        Self(array::from_fn(|axis| self.0[axis] * weights[0] + end.0[axis] * weights[1] * cos.signum()))
    }
}
