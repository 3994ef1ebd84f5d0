//! Keeps small steps from being lost. An `f32` at 1,100 moves by 0.00012 or not at all, so a sum of smaller steps
//! stands still. Shifting each step by a different share of that spacing makes it move as often as it should.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A pool is looked over once in this many steps, so it loses at most half as many spacings before it dithers.
const STEPS_BETWEEN_CHECKS: u32 = 32;
/// A step shorter than this many seconds is too small for velocities, wherever the particles are.
const SHORTEST_PLAIN_STEP: f32 = 1e-3;
/// A step that is this many times smaller than what it is added to loses 0.01% to rounding.
const SMALL: f32 = 2048.0;

/// Decides whether a pool's sums need dithering. Most pools never do, and keep the fast path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rounding {
    steps: u32,
    dithers: bool,
}

impl Rounding {
    /// Counts a step of `seconds`. Rounding may add `drift` to the speed of these positions.
    pub fn next(&mut self, seconds: f32, ages: &[f32], positions: &[Vec3], drift: f32) -> Option<Dither> {
        if seconds <= 0.0 {
            return None;
        }
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            let any_above = |values: &[f32], most: f32| values.iter().fold(false, |any, it| any | (it.abs() > most));
            self.dithers = any_above(ages, seconds * SMALL)
                || any_above(bytemuck::cast_slice(positions), drift * seconds * 2.0 / f32::EPSILON);
        }
        self.steps = self.steps.wrapping_add(1);
        // Multiples of the golden ratio, which cover -0.5 to 0.5 evenly within any few steps.
        let share = (self.steps.wrapping_mul(0x9e37_79b9) as i32 >> 12) as f32 / (1 << 20) as f32;
        (self.dithers || (seconds < SHORTEST_PLAIN_STEP && !positions.is_empty()))
            .then_some(Dither(share * 0.9999 * f32::EPSILON))
    }
}

/// What one step adds to a sum, as a share of the power of two below that sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dither(f32);

impl Dither {
    /// What to add to `sum` in place of `step`. A step that is not small is left exact.
    #[inline(always)]
    pub fn step(self, sum: f32, step: f32) -> f32 {
        let power_of_two = f32::from_bits(sum.to_bits() & f32::INFINITY.to_bits());
        let shifted = step + if step.abs() * SMALL < sum.abs() { power_of_two * self.0 } else { 0.0 };
        // The spacing halves below a power of two, where a step that was turned round would count.
        if (shifted < 0.0) == (step < 0.0) && step != 0.0 { shifted } else { 0.0 }
    }

    #[inline(always)]
    pub fn steps(self, sum: Vec3, step: Vec3) -> Vec3 {
        Vec3::new(self.step(sum.x, step.x), self.step(sum.y, step.y), self.step(sum.z, step.z))
    }
}
