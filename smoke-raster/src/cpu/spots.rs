//! The light of the nearest spots, for each pixel. `glsl/spots.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use smoke_core::__private::simd::out_of_line;

use super::lanes::{Floats, Vectors, dot, smooth, splat};
use crate::constants::{SPOT_RELIEF, SPOT_SHARE};
use crate::frame::{Spot, StampLight};

/// Adds the mean of their light over some points in view space. A `normal` shorter than 1 gives less relief.
pub(super) fn add_spots<S: Simd>(
    sum: &mut Vectors<S>,
    spots: &[Spot],
    light: &StampLight,
    points: &[Vectors<S>],
    normal: Vectors<S>,
) {
    let simd = normal[0].simd;
    out_of_line(
        simd,
        #[inline(always)]
        || {
            for (spot, &share) in spots.iter().zip(&light.spots).filter(|&(_, &share)| share > 0.0) {
                let mut taken = splat(simd, 0.0);
                for &[x, y, z] in points {
                    taken += at_point(spot, [x - spot.position.x, y - spot.position.y, z - spot.position.z], normal);
                }
                for (channel, sum) in sum.iter_mut().enumerate() {
                    *sum += taken * (spot.color[channel] * share / points.len() as f32);
                }
            }
        },
    );
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn at_point<S: Simd>(spot: &Spot, offset: Vectors<S>, normal: Vectors<S>) -> Floats<S> {
    let square = dot(offset, offset);
    let (per_length, fade) = (1.0 / square.max(1e-12).sqrt(), (1.0 - square * spot.fading).max(0.0));
    let ahead = offset[0] * spot.direction.x + offset[1] * spot.direction.y + offset[2] * spot.direction.z;
    // It is squared below, or the root that makes light into colour would give it a hard edge.
    let cone = smooth((ahead * per_length - spot.edge) * spot.sharpness);
    (fade * cone) * (fade * cone) * (SPOT_SHARE - dot(offset, normal) * per_length * SPOT_RELIEF)
}
