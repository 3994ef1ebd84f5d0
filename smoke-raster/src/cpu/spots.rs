//! The light of the nearest spots, for each pixel. `glsl/spots.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use smoke_core::__private::simd::out_of_line;

use super::lanes::{Floats, Vectors, dot, smooth, splat3, unit};
use super::noise::{placed, stepped};
use crate::constants::{SPOT_RELIEF, SPOT_SHARE};
use crate::frame::{Spot, StampLight};

/// Adds their light at one point in view space, or its mean between two. A `normal` shorter than 1 gives less relief.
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
                let first = placed(points[0], 1.0, -spot.position);
                let taken = match points.get(1) {
                    Some(&last) => along(spot, first, placed(last, 1.0, -spot.position), normal),
                    None => at_point(spot, first, normal)[0],
                };
                for (channel, sum) in sum.iter_mut().enumerate() {
                    *sum += taken * (spot.color[channel] * share);
                }
            }
        },
    );
}

/// Samples would show a cone as a row of discs. So the chord is split where it is nearest to the cone's axis, as the lamp sees
/// it, and each part counts as far as it lies in the cone.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn along<S: Simd>(spot: &Spot, first: Vectors<S>, last: Vectors<S>, normal: Vectors<S>) -> Floats<S> {
    let (axis, run) =
        (splat3(first[0].simd, spot.direction), [last[0] - first[0], last[1] - first[1], last[2] - first[2]]);
    let (ahead, pace, lead) = (dot(first, axis), dot(run, axis), dot(first, run));
    let turning = pace * lead - ahead * dot(run, run);
    let split = unit((ahead * lead - pace * dot(first, first)) / turning.abs().max(1e-20).copysign(turning));
    let middle = at_point(spot, stepped(first, run, split), normal);
    between(at_point(spot, first, normal), middle) * split
        + between(middle, at_point(spot, last, normal)) * (1.0 - split)
}

#[inline(always)]
fn between<S: Simd>([first, first_inside]: [Floats<S>; 2], [last, last_inside]: [Floats<S>; 2]) -> Floats<S> {
    let inside = (first_inside.max(0.0) + last_inside.max(0.0)) / (first_inside.abs() + last_inside.abs() + 1e-20);
    // A short stretch counts for more than its length, or a narrow cone would be lost in a large ball.
    (first + last) * inside * (1.0 - inside * 0.5)
}

/// The light at an offset from a spot, and how far inside its cone that is.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn at_point<S: Simd>(spot: &Spot, offset: Vectors<S>, normal: Vectors<S>) -> [Floats<S>; 2] {
    let square = dot(offset, offset);
    let (per_length, fade) = (1.0 / square.max(1e-12).sqrt(), (1.0 - square * spot.fading).max(0.0));
    let ahead = offset[0] * spot.direction.x + offset[1] * spot.direction.y + offset[2] * spot.direction.z;
    // It is squared below, or the root that makes light into colour would give it a hard edge.
    let cone = smooth((ahead * per_length - spot.edge) * spot.sharpness);
    let inside =
        ahead * (1.0 - spot.edge * spot.edge).max(0.0).sqrt() - (square - ahead * ahead).max(0.0).sqrt() * spot.edge;
    [(fade * cone) * (fade * cone) * (SPOT_SHARE - dot(offset, normal) * per_length * SPOT_RELIEF), inside]
}
