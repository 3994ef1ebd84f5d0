//! The closed form of the reference step: `x += v*h`, then `v = w + (v - w)*k`, then `v += a*h`.

use fearless_simd::{f32x16, prelude::*};
use glam::Vec3;

use super::Forces;
use crate::simulation::pool::Dither;
use crate::simulation::simd::{SimdLevel, dispatch};
use crate::{Pool, Space};

/// `h`, in seconds.
const REFERENCE_STEP: f64 = 1.0 / 60.0;
/// Keeps a dying velocity, and its square, out of the denormal numbers, where some processors are a hundred times slower.
const FLOOR_SPEED: f32 = 1e-15;
/// Sixteen vectors fill three of SIMD, so x, y and z keep their lanes from group to group.
const GROUP: usize = 16;

pub(super) struct Drift {
    /// `ln k`.
    log_kept: f64,
    /// `1 - k`.
    lost: f64,
    /// What one reference step adds to the velocity.
    gain: Vec3,
    floor: Vec3,
}

/// One stretch of time as `x += v*carry + shift`, then `v = v*kept + push`.
pub(super) struct Factors {
    carry: f32,
    shift: Vec3,
    kept: f32,
    /// `1 - kept`, which keeps its digits when it is tiny.
    lost: f32,
    push: Vec3,
}

impl Drift {
    pub fn new(forces: &Forces, space: Space) -> Self {
        let log_kept = -f64::from(forces.drag) * REFERENCE_STEP;
        let lost = -libm::expm1(log_kept);
        let gain = forces.air * lost as f32 + forces.acceleration * REFERENCE_STEP as f32;
        let floor = Vec3::splat(if lost > 0.0 { FLOOR_SPEED } else { 0.0 });
        Self { log_kept, lost, gain: space.confine(gain), floor: space.confine(floor) }
    }

    #[inline]
    pub fn over(&self, seconds: f64) -> Factors {
        self.factors(seconds, self.lost_over(seconds))
    }

    /// The share of a velocity that drag takes.
    #[inline]
    pub fn lost_over(&self, seconds: f64) -> f64 {
        -libm::expm1(self.log_kept * (seconds * (1.0 / REFERENCE_STEP)))
    }

    #[inline(always)]
    pub fn factors(&self, seconds: f64, all_lost: f64) -> Factors {
        let steps = seconds * (1.0 / REFERENCE_STEP);
        // The sum of kⁱ over the steps, and the sum of those sums; with no drag, their limits.
        let (sum, sum_of_sums) = if self.lost > 1e-9 {
            let sum = all_lost / self.lost;
            (sum, (steps - sum) / self.lost)
        } else {
            (steps, steps * (steps - 1.0) / 2.0)
        };
        Factors {
            carry: (REFERENCE_STEP * sum) as f32,
            shift: self.gain * (REFERENCE_STEP * sum_of_sums) as f32,
            kept: (1.0 - all_lost) as f32,
            lost: all_lost as f32,
            push: self.gain * sum as f32 + self.floor,
        }
    }
}

impl Factors {
    #[inline]
    pub fn apply(&self, position: &mut Vec3, velocity: &mut Vec3) {
        *position += *velocity * self.carry + self.shift;
        *velocity = *velocity * self.kept + self.push;
    }

    /// Changes a velocity, and returns how far it went.
    #[inline(always)]
    pub fn travel(&self, velocity: &mut Vec3, dither: Option<Dither>) -> Vec3 {
        let travel = *velocity * self.carry + self.shift;
        (0..3).for_each(|axis| velocity[axis] = self.next_speed(velocity[axis], self.push[axis], dither));
        travel
    }

    /// Adds what air that moves at `draught` does to a velocity in these `seconds`, and returns how much further it goes.
    #[inline]
    pub fn blow(&self, velocity: &mut Vec3, draught: Vec3, seconds: f32) -> Vec3 {
        *velocity += draught * self.lost;
        draught * (seconds - self.carry)
    }

    /// Changes many velocities, and writes how far each particle went.
    #[inline(always)]
    pub fn travel_all(&self, velocities: &mut [Vec3], travels: &mut [Vec3], dither: Option<Dither>) {
        let [shift, push]: [[f32; 3 * GROUP]; 2] = bytemuck::cast([[self.shift; GROUP], [self.push; GROUP]]);
        let (groups, rest) = velocities.as_chunks_mut::<GROUP>();
        let (whole, last) = travels.split_at_mut(groups.len() * GROUP);
        for (speeds, travels) in groups.iter_mut().zip(whole.as_chunks_mut::<GROUP>().0) {
            let (speeds, travels): (&mut [f32; 3 * GROUP], &mut [f32; 3 * GROUP]) =
                (bytemuck::cast_mut(speeds), bytemuck::cast_mut(travels));
            let mut v = *speeds;
            for lane in 0..3 * GROUP {
                travels[lane] = v[lane] * self.carry + shift[lane];
            }
            for lane in 0..3 * GROUP {
                v[lane] = self.next_speed(v[lane], push[lane], dither);
            }
            *speeds = v;
        }
        for (velocity, travel) in rest.iter_mut().zip(last) {
            *travel = self.travel(velocity, dither);
        }
    }

    #[inline(always)]
    fn next_speed(&self, speed: f32, push: f32, dither: Option<Dither>) -> f32 {
        match dither {
            None => speed * self.kept + push,
            Some(dither) => speed + dither.step(speed, push - speed * self.lost),
        }
    }

    /// [`advance`](Self::advance) for a pool whose steps are small beside its positions or ages.
    pub fn advance_dithered<T: Copy + Default>(
        &self,
        level: SimdLevel,
        seconds: f32,
        dither: Dither,
        pool: &mut Pool<T>,
    ) {
        pool.age(level, seconds, Some(dither));
        let [shift, push]: [[f32; 3 * GROUP]; 2] = bytemuck::cast([[self.shift; GROUP], [self.push; GROUP]]);
        let (carry, lost) = (self.carry, self.lost);
        let positions = bytemuck::cast_slice_mut::<_, f32>(&mut pool.positions).chunks_mut(3 * GROUP);
        let velocities = bytemuck::cast_slice_mut::<_, f32>(&mut pool.velocities).chunks_mut(3 * GROUP);
        dispatch!(level, _ => for (places, speeds) in positions.zip(velocities) {
            for ((x, v), (shift, push)) in places.iter_mut().zip(speeds).zip(shift.iter().zip(&push)) {
                *x += dither.step(*x, *v * carry + shift);
                *v += dither.step(*v, push - *v * lost);
            }
        });
    }

    /// Moves and ages a pool, in the same arithmetic as [`apply`](Self::apply), so the SIMD level cannot change a bit.
    pub fn advance<T: Copy + Default>(&self, level: SimdLevel, seconds: f32, pool: &mut Pool<T>) {
        type Flat = [[f32; GROUP]; 3];
        let [shift, push]: [Flat; 2] = bytemuck::cast([[self.shift; GROUP], [self.push; GROUP]]);
        let (carry, kept) = (self.carry, self.kept);
        dispatch!(level, simd => pool.advance(simd, seconds, #[inline(always)] move |positions, velocities| {
            let (position_groups, positions) = positions.as_chunks_mut::<GROUP>();
            let (velocity_groups, velocities) = velocities.as_chunks_mut::<GROUP>();
            for (x, v) in position_groups.iter_mut().zip(velocity_groups).rev() {
                let (x, v): (&mut Flat, &mut Flat) = (bytemuck::cast_mut(x), bytemuck::cast_mut(v));
                for part in (0..3).rev() {
                    let [place, speed] = [f32x16::load_array(simd, x[part]), f32x16::load_array(simd, v[part])];
                    (place + (speed * carry + f32x16::load_array(simd, shift[part]))).store_array(&mut x[part]);
                    (speed * kept + f32x16::load_array(simd, push[part])).store_array(&mut v[part]);
                }
            }
            positions.iter_mut().zip(velocities).for_each(|(x, v)| self.apply(x, v));
        }));
    }
}
