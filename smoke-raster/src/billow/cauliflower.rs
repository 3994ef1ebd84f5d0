//! Makes one billow stamp: lobes on lobes on a dome, bent and roughened by noise.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use smoke_core::optics::Profile;

use super::CELL;

const LOBES: usize = 9;
const BUDS_PER_LOBE: usize = 14;
/// The higher, the sharper the creases where two balls meet.
const CREASE: f32 = 30.0;
/// Lobes this many radians apart never line up.
const GOLDEN_ANGLE: f32 = 2.4;
/// A stamp is 2 units wide.
const TEXEL: f32 = 2.0 / CELL as f32;

/// The texels, row by row, as the atlas describes them.
pub(super) fn bake(seed: u32) -> Vec<[u8; 4]> {
    let mut random = Random(seed.wrapping_mul(0x9e37_79b9));
    let height = height(&mut random).blurred(0.9);
    let (soft, broad) = (height.blurred(1.0), height.blurred(5.0));
    let q = Field::from_fn(|_, spot| (1.0 - spot.length_squared()).max(0.0));
    let density = Field::from_fn(|at, _| soft.0[at] * (q.0[at] * 5.0 - 0.15).clamp(0.0, 1.0) * (0.5 + 0.5 * q.0[at]));
    // Every stamp holds as much smoke as sight takes it to.
    let gain = q.0.iter().map(|&q| Profile::BILLOW.stamp(q)).sum::<f32>() / density.0.iter().sum::<f32>();
    let texel = |at: usize| {
        let slope = 0.5 + (height.normal(at) * 0.6 + broad.normal(at) * 0.4) / 2.0;
        [density.0[at] * gain, slope.x, slope.y, 0.45 + (height.0[at] - broad.0[at]) * 5.0]
    };
    (0..CELL * CELL).map(|at| texel(at).map(|value| (value * 255.0 + 0.5) as u8)).collect()
}

/// The top of the smooth union of the balls.
fn height(random: &mut Random) -> Field {
    let mut sum = Field::from_fn(|_, _| 1.0);
    for (center, radius) in balls(random) {
        let span = |middle: f32| {
            let [low, high] = [middle - radius, middle + radius].map(|edge| ((edge + 1.0) / TEXEL) as usize);
            low..(high + 1).min(CELL)
        };
        for at in span(center.y).flat_map(|y| span(center.x).map(move |x| y * CELL + x)) {
            let inside = 1.0 - spot(at).distance_squared(center.truncate()) / (radius * radius);
            if inside > 0.0 {
                let top = center.z.max(0.0) + radius * inside.sqrt();
                sum.0[at] += (CREASE * top).exp() * (2.0 * inside).min(1.0).powi(2);
            }
        }
    }
    let union = Field::from_fn(|at, _| sum.0[at].ln() / CREASE);
    let [wide_x, wide_y, fine_x, fine_y, bumps, pores] = [7, 7, 15, 15, 14, 28].map(|cells| noise(random, cells));
    Field::from_fn(|at, spot| {
        let bend = Vec2::new(wide_x.0[at], wide_y.0[at]) * 0.04 + Vec2::new(fine_x.0[at], fine_y.0[at]) * 0.016;
        let height = interpolate(&union.0, CELL, (spot + bend + 1.0) / TEXEL - 0.5, |share| share);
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

/// Smooth noise from -1 to 1, with this many cells across the stamp.
fn noise(random: &mut Random, cells: usize) -> Field {
    let knots: Vec<f32> = (0..(cells + 1).pow(2)).map(|_| random.between(-1.0, 1.0)).collect();
    let ease = |share: Vec2| share * share * (3.0 - 2.0 * share);
    Field::from_fn(|_, spot| interpolate(&knots, cells + 1, (spot + 1.0) / 2.0 * cells as f32, ease))
}

fn interpolate(grid: &[f32], side: usize, place: Vec2, ease: impl Fn(Vec2) -> Vec2) -> f32 {
    let place = place.clamp(Vec2::ZERO, Vec2::splat(side as f32 - 1.001));
    let corner = place.as_uvec2();
    let (at, share) = (corner.y as usize * side + corner.x as usize, ease(place - corner.as_vec2()));
    let across = |at: usize| grid[at] + (grid[at + 1] - grid[at]) * share.x;
    across(at) + (across(at + side) - across(at)) * share.y
}

/// Where a texel is, from -1 to 1.
fn spot(at: usize) -> Vec2 {
    (Vec2::new((at % CELL) as f32, (at / CELL) as f32) + 0.5) * TEXEL - 1.0
}

/// One value for each texel.
struct Field(Vec<f32>);

impl Field {
    fn from_fn(value: impl Fn(usize, Vec2) -> f32) -> Self {
        Self((0..CELL * CELL).map(|at| value(at, spot(at))).collect())
    }

    /// A Gaussian blur of `sigma` texels, with nothing beyond the edges.
    fn blurred(&self, sigma: f32) -> Self {
        let reach = (3.0 * sigma) as isize;
        let bell = |offset: isize| (-0.5 * (offset as f32 / sigma).powi(2)).exp();
        let total: f32 = (-reach..=reach).map(bell).sum();
        let down_and_transposed = |field: &Self| {
            let mut sum = vec![0.0; CELL * CELL];
            for offset in -reach..=reach {
                let (weight, shift) = (bell(offset) / total, offset.unsigned_abs() * CELL);
                let (to, from) = if offset < 0 { (shift, 0) } else { (0, shift) };
                sum[to..].iter_mut().zip(&field.0[from..]).for_each(|(sum, value)| *sum += value * weight);
            }
            Self::from_fn(|at, _| sum[at % CELL * CELL + at / CELL])
        };
        down_and_transposed(&down_and_transposed(self))
    }

    /// The x and y of the surface's normal, somewhat flattened.
    fn normal(&self, at: usize) -> Vec2 {
        let value = |at: usize| self.0.get(at).copied().unwrap_or(0.0);
        let fall = |step: usize| (value(at.wrapping_sub(step)) - value(at + step)) / (2.0 * TEXEL);
        Vec3::new(fall(1), fall(CELL), 1.4).normalize().truncate()
    }
}

/// A linear congruential generator, which is plenty for a few thousand numbers.
struct Random(u32);

impl Random {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        low + (high - low) * (self.0 >> 8) as f32 / (1 << 24) as f32
    }
}
