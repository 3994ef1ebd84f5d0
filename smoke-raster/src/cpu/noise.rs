//! What lobes and frayed holes are made of. `glsl/noise.glsl` has the same for a GPU.

use fearless_simd::prelude::*;
use glam::{Mat3, Vec3};

use super::lanes::{Floats, Vectors};
use crate::constants::{TURN_LAST, TURN_NEXT, TURN_SAME};

/// From one lattice's axes to the next one's.
#[inline(always)]
pub(super) fn turned<S: Simd>([x, y, z]: Vectors<S>) -> Vectors<S> {
    [
        x * TURN_SAME + y * TURN_NEXT + z * TURN_LAST,
        y * TURN_SAME + z * TURN_NEXT + x * TURN_LAST,
        z * -TURN_SAME - x * TURN_NEXT - y * TURN_LAST,
    ]
}

#[inline(always)]
pub(super) fn transformed<S: Simd>(matrix: &Mat3, [x, y, z]: Vectors<S>) -> Vectors<S> {
    let Mat3 { x_axis, y_axis, z_axis } = matrix;
    [
        x * x_axis.x + y * y_axis.x + z * z_axis.x,
        x * x_axis.y + y * y_axis.y + z * z_axis.y,
        x * x_axis.z + y * y_axis.z + z * z_axis.z,
    ]
}

/// `vectors * scale + offset`.
#[inline(always)]
pub(super) fn placed<S: Simd>([x, y, z]: Vectors<S>, scale: f32, offset: Vec3) -> Vectors<S> {
    [x * scale + offset.x, y * scale + offset.y, z * scale + offset.z]
}

/// `from + way * length`.
#[inline(always)]
pub(super) fn stepped<S: Simd>(from: Vectors<S>, way: Vectors<S>, length: Floats<S>) -> Vectors<S> {
    [from[0] + way[0] * length, from[1] + way[1] * length, from[2] + way[2] * length]
}

/// How far past the middle of its cell each place is, from -0.5 to 0.5.
#[inline(always)]
pub(super) fn centered<S: Simd>(places: Floats<S>) -> Floats<S> {
    places - places.floor() - 0.5
}

/// Much like the sines of so many whole turns.
#[inline(always)]
pub(super) fn waves<S: Simd>([x, y, z]: Vectors<S>) -> Vectors<S> {
    let [x, y, z] = [centered(x), centered(y), centered(z)];
    [x * (8.0 - x.abs() * 16.0), y * (8.0 - y.abs() * 16.0), z * (8.0 - z.abs() * 16.0)]
}
