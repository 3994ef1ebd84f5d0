//! Moves a whole pool in short steps. The air acts on many particles at once, in the arithmetic of
//! [`Mover::walk`], and only those near a solid are then taken one by one.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Mover, Steps};
use crate::Pool;
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::lanes::{self, LANES};
use crate::simulation::simd::dispatch;

/// A bit of a `u64` for each.
const GROUP: usize = 4 * LANES;

impl Mover<'_> {
    pub(super) fn walk_all<T: Copy + Default>(&self, pool: &mut Pool<T>, steps: &Steps, geometry: &Geometry) {
        let mut travels = [Vec3::ZERO; GROUP];
        // From the back, so that whatever moves into a freed slot has had its turn.
        for first in (0..pool.len()).step_by(GROUP).rev() {
            let slots = first..pool.len().min(first + GROUP);
            let (positions, velocities) = (&mut pool.positions[slots.clone()], &mut pool.velocities[slots]);
            let mut dead = 0_u64;
            for left in (0..steps.count).rev() {
                let after = steps.after(left);
                let mut near = dispatch!(self.step.simd, simd => {
                    self.blow(simd, (positions, velocities), &mut travels, steps, after, geometry);
                    go_unless_near(simd, positions, &travels, geometry)
                }) & !dead;
                while near != 0 {
                    let (index, span) = (near.trailing_zeros() as usize, self.span_of(steps, after));
                    let particle = (&mut positions[index], &mut velocities[index]);
                    dead |=
                        u64::from(!self.collide(geometry, particle, travels[index], steps, span, |_, _| ())) << index;
                    near &= near - 1;
                }
            }
            // A NaN has other bits on other platforms, so none may stay in the state.
            if !dispatch!(self.step.simd, _ => are_finite(positions) & are_finite(velocities)) {
                for (index, (position, velocity)) in positions.iter().zip(&*velocities).enumerate() {
                    dead |= u64::from(!(position.is_finite() && velocity.is_finite())) << index;
                }
            }
            while let Some(index) = dead.checked_ilog2() {
                pool.kill(first + index as usize);
                dead ^= 1 << index;
            }
        }
    }

    /// Changes the velocities by one step, and says how far each particle would go in open air.
    #[inline(always)]
    fn blow<S: Simd>(
        &self,
        simd: S,
        (positions, velocities): (&[Vec3], &mut [Vec3]),
        travels: &mut [Vec3; GROUP],
        steps: &Steps,
        after: f64,
        geometry: &Geometry,
    ) {
        // Each arm is compiled for its own case.
        match steps.dither {
            None => steps.factors.travel_all(velocities, travels, None),
            Some(dither) => steps.factors.travel_all(velocities, travels, Some(dither)),
        }
        if let Some(turbulence) = &self.turbulence {
            let (seconds, mut spare) = (steps.seconds as f32, [Vec3::ZERO; LANES]);
            let phases = turbulence.phases(seconds, after as f32);
            for (first, travels) in (0..positions.len()).step_by(LANES).zip(travels.as_chunks_mut().0) {
                let from @ [x, y, z] = lanes::by_axis(simd, lanes::padded(positions, first, &mut spare));
                let (still_air, reach) = (*travels, turbulence.shelter);
                lanes::store_vectors(
                    turbulence.deflect(from, lanes::by_axis(simd, travels), seconds, &phases),
                    travels,
                );
                if geometry.is_empty() {
                    continue;
                }
                let near = geometry.near_lanes([x - reach, y - reach, z - reach], [x + reach, y + reach, z + reach]);
                for lane in lanes::each(near & lanes::first(positions.len() - first)) {
                    let (from, travel) = (positions[first + lane], still_air[lane]);
                    if let Some(carried) = self.carry_near_a_surface(geometry, from, travel, steps, after) {
                        travels[lane] = travel + carried;
                    }
                }
            }
        }
        if let Some(dither) = steps.dither {
            let travels: &mut [f32] = bytemuck::cast_slice_mut(travels);
            for (travel, &place) in travels.iter_mut().zip(bytemuck::cast_slice::<_, f32>(positions)) {
                *travel = dither.step(place, *travel);
            }
        }
    }
}

/// Moves the particles that can meet nothing on their way, and returns a bit for each of the others.
#[inline(always)]
fn go_unless_near<S: Simd>(simd: S, positions: &mut [Vec3], travels: &[Vec3; GROUP], geometry: &Geometry) -> u64 {
    let mut near = 0;
    if geometry.is_focused() {
        let mut spare = [Vec3::ZERO; LANES];
        for (first, travels) in (0..positions.len()).step_by(LANES).zip(travels.as_chunks().0) {
            let from @ [x, y, z] = lanes::by_axis(simd, lanes::padded(positions, first, &mut spare));
            let travel = lanes::by_axis(simd, travels);
            let lanes = geometry.near_lanes(from, [x + travel[0], y + travel[1], z + travel[2]]);
            near |= u64::from(lanes & lanes::first(positions.len() - first)) << first;
        }
    } else if !geometry.is_empty() {
        let ends = Aabb::of(positions.iter().zip(travels).map(|(&from, &travel)| from + travel));
        if geometry.comes_near(Aabb::of(positions.iter().copied()).union(ends)) {
            return u64::MAX >> (GROUP - positions.len());
        }
    }
    if near == 0 {
        let places: &mut [f32] = bytemuck::cast_slice_mut(positions);
        for (place, travel) in places.iter_mut().zip(bytemuck::cast_slice::<_, f32>(travels)) {
            *place += travel;
        }
    } else {
        let free = positions.iter_mut().zip(travels).enumerate().filter(|(index, _)| near >> index & 1 == 0);
        free.for_each(|(_, (position, &travel))| *position += travel);
    }
    near
}

#[inline(always)]
fn are_finite(vectors: &[Vec3]) -> bool {
    let mut largest = 0;
    for &bits in bytemuck::cast_slice::<_, u32>(vectors) {
        largest = largest.max(bits << 1);
    }
    largest < f32::INFINITY.to_bits() << 1
}
