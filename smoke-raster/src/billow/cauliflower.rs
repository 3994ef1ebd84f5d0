//! Makes one billow stamp: lobes on lobes on a dome, bent and roughened by noise.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::CELL;
use super::field::{Random, TexelField, noise};

const LOBES: usize = 9;
const BUDS_PER_LOBE: usize = 14;
/// The higher, the sharper the creases where two balls meet.
const CREASE: f32 = 30.0;
/// Lobes this many radians apart never line up.
const GOLDEN_ANGLE: f32 = 2.4;

/// The texels, row by row, as the atlas describes them.
pub(super) fn bake(seed: u32) -> Vec<[u8; 4]> {
    let mut random = Random::new(seed);
    let height = height(&mut random).blurred(0.9);
    let (soft, broad) = (height.blurred(1.0), height.blurred(5.0));
    let q = TexelField::from_fn(|_, spot| (1.0 - spot.length_squared()).max(0.0));
    let density =
        TexelField::from_fn(|at, _| soft.0[at] * (q.0[at] * 5.0 - 0.15).clamp(0.0, 1.0) * (0.5 + 0.5 * q.0[at]));
    let gain = density.gain();
    let texel = |at: usize| {
        let slope = 0.5 + (height.normal(at) * 0.6 + broad.normal(at) * 0.4) / 2.0;
        [density.0[at] * gain, slope.x, slope.y, 0.45 + (height.0[at] - broad.0[at]) * 5.0]
    };
    (0..CELL * CELL).map(|at| texel(at).map(|value| (value * 255.0 + 0.5) as u8)).collect()
}

/// The top of the smooth union of the balls.
fn height(random: &mut Random) -> TexelField {
    let union = TexelField::of_balls(&balls(random), CREASE);
    let [wide_x, wide_y, fine_x, fine_y, bumps, pores] = [7, 7, 15, 15, 14, 28].map(|cells| noise(random, cells));
    TexelField::from_fn(|at, spot| {
        let bend = Vec2::new(wide_x.0[at], wide_y.0[at]) * 0.04 + Vec2::new(fine_x.0[at], fine_y.0[at]) * 0.016;
        let height = union.at(spot + bend);
        height + (height * 5.0).min(1.0) * (0.035 * bumps.0[at].abs() + 0.016 * pores.0[at].abs())
    })
}

/// Centres and radii, with z towards the eye.
fn balls(random: &mut Random) -> Vec<(Vec3, f32)> {
    let direction = |angle: f32, z: f32| (Vec2::from_angle(angle) * (1.0 - z * z).sqrt()).extend(z);
    let mut balls = vec![(Vec3::ZERO, 0.48)];
    for lobe in (0..LOBES).map(|lobe| lobe as f32) {
        let outwards = direction(lobe * GOLDEN_ANGLE + random.between(-0.35, 0.35), 0.95 - lobe / LOBES as f32 * 1.05);
        let (center, radius) = (outwards * random.between(0.46, 0.64), random.between(0.23, 0.36));
        balls.push((center, radius));
        for _ in 0..BUDS_PER_LOBE {
            let outwards = direction(random.between(0.0, TAU), random.between(-0.1, 1.0));
            balls.push((center + outwards * radius * 0.8, radius * random.between(0.22, 0.46)));
        }
    }
    balls
}
