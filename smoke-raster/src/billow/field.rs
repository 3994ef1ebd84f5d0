//! What stamps are baked with.

use glam::{Vec2, Vec3};
use smoke_core::optics::Profile;

use super::CELL;

/// A stamp is 2 units wide.
const TEXEL: f32 = 2.0 / CELL as f32;

/// Smooth noise from -1 to 1, with this many cells across the stamp.
pub fn noise(random: &mut Random, cells: usize) -> TexelField {
    let knots: Vec<f32> = (0..(cells + 1).pow(2)).map(|_| random.between(-1.0, 1.0)).collect();
    let ease = |share: Vec2| share * share * (3.0 - 2.0 * share);
    TexelField::from_fn(|_, spot| interpolate(&knots, cells + 1, (spot + 1.0) / 2.0 * cells as f32, ease))
}

fn interpolate(grid: &[f32], side: usize, place: Vec2, ease: impl Fn(Vec2) -> Vec2) -> f32 {
    let place = place.clamp(Vec2::ZERO, Vec2::splat(side as f32 - 1.001));
    let corner = place.as_uvec2();
    let (at, share) = (corner.y as usize * side + corner.x as usize, ease(place - corner.as_vec2()));
    let across = |at: usize| grid[at] + (grid[at + 1] - grid[at]) * share.x;
    across(at) + (across(at + side) - across(at)) * share.y
}

/// Where a texel is, from -1 to 1.
pub fn spot(at: usize) -> Vec2 {
    (Vec2::new((at % CELL) as f32, (at / CELL) as f32) + 0.5) * TEXEL - 1.0
}

/// One value for each texel.
pub struct TexelField(pub Vec<f32>);

impl TexelField {
    pub fn from_fn(value: impl Fn(usize, Vec2) -> f32) -> Self {
        Self((0..CELL * CELL).map(|at| value(at, spot(at))).collect())
    }

    /// The top of the smooth union of some balls, with z towards the eye. A higher `crease` makes sharper ones between them.
    pub fn of_balls(balls: &[(Vec3, f32)], crease: f32) -> Self {
        let mut sum = Self::from_fn(|_, _| 1.0);
        for &(center, radius) in balls {
            let span = |middle: f32| {
                let [low, high] = [middle - radius, middle + radius].map(|edge| ((edge + 1.0) / TEXEL) as usize);
                low..(high + 1).min(CELL)
            };
            for at in span(center.y).flat_map(|y| span(center.x).map(move |x| y * CELL + x)) {
                let inside = 1.0 - spot(at).distance_squared(center.truncate()) / (radius * radius);
                if inside > 0.0 {
                    let top = center.z.max(0.0) + radius * inside.sqrt();
                    sum.0[at] += (crease * top).exp() * (2.0 * inside).min(1.0).powi(2);
                }
            }
        }
        Self::from_fn(|at, _| sum.0[at].ln() / crease)
    }

    /// Its value between texels.
    pub fn at(&self, spot: Vec2) -> f32 {
        interpolate(&self.0, CELL, (spot + 1.0) / TEXEL - 0.5, |share| share)
    }

    /// What must multiply these densities for the stamp to hold as much smoke as sight takes it to.
    pub fn gain(&self) -> f32 {
        let mean = Self::from_fn(|_, spot| Profile::BILLOW.stamp((1.0 - spot.length_squared()).max(0.0)));
        mean.0.iter().sum::<f32>() / self.0.iter().sum::<f32>()
    }

    /// A Gaussian blur of `sigma` texels, with nothing beyond the edges.
    pub fn blurred(&self, sigma: f32) -> Self {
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

    /// How steeply it falls to the right and downwards.
    pub fn fall(&self, at: usize) -> Vec2 {
        let value = |at: usize| self.0.get(at).copied().unwrap_or(0.0);
        [1, CELL].map(|step| (value(at.wrapping_sub(step)) - value(at + step)) / (2.0 * TEXEL)).into()
    }

    /// The x and y of the surface's normal, somewhat flattened.
    pub fn normal(&self, at: usize) -> Vec2 {
        self.fall(at).extend(1.4).normalize().truncate()
    }
}

/// A linear congruential generator, which is plenty for a few thousand numbers.
pub struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        low + (high - low) * (self.0 >> 8) as f32 / (1 << 24) as f32
    }
}
