//! Curl noise, as the curl of a sum of plane waves. Each wave blows across its own direction, so the air neither
//! bunches smoke up nor thins it out. Near a surface the potential is faded to nothing, and its curl is taken after that,
//! so the air there runs along the surface and still bunches nothing up.

use std::array;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Forces;
use crate::Environment;
use crate::simulation::geometry::Shelter;
use crate::simulation::lanes::Floats;
use crate::simulation::step::Ticks;

const WAVES: usize = 8;
type Lanes = [f32; WAVES];

/// Adding and taking away 1.5 × 2²³ rounds to a whole number, with no instruction that SSE2 lacks.
const ROUNDER: f32 = 12_582_912.0;
/// The field repeats after this many seconds, so its clock stays exact for ever.
const PERIOD: u64 = 64;
/// Eddies turn aside from a surface within this share of their size.
const SHELTER: f32 = 0.3;
/// Within the second share of that, they lift smoke off it, by up to the first share of their speed.
const LIFT: f32 = 0.2;
const LIFT_WITHIN: f32 = 0.02;
/// Each wave's direction, its cycles per eddy size, and its cycles per period. None is a multiple of another.
const TABLE: [(Vec3, f32, f32); WAVES] = [
    (Vec3::new(0.80, 0.36, 0.48), 0.31, 7.0),
    (Vec3::new(-0.36, 0.80, -0.48), 0.38, -9.0),
    (Vec3::new(-0.48, -0.36, 0.80), 0.45, 11.0),
    (Vec3::new(0.14, 0.96, 0.24), 0.54, -13.0),
    (Vec3::new(-0.87, 0.22, 0.44), 0.67, 16.0),
    (Vec3::new(0.61, -0.71, 0.35), 0.79, 19.0),
    (Vec3::new(0.33, 0.41, -0.85), 0.93, -23.0),
    (Vec3::new(0.92, -0.03, -0.39), 1.13, 25.0),
];

pub(super) struct Turbulence {
    /// Cycles per world unit along x, y and z.
    wave: [Lanes; 3],
    /// Each wave's peak velocity, over the peak of a [`swing`].
    blow: [Lanes; 3],
    /// How far from a surface they begin to turn aside.
    pub shelter: f32,
    /// In cycles, at the origin when the step ends.
    phase: Lanes,
    /// Cycles per second.
    pace: Lanes,
}

impl Turbulence {
    pub fn new(forces: &Forces, environment: &Environment, end: Ticks) -> Self {
        let space = environment.space;
        let time = Ticks(end.0 % (PERIOD * Ticks::PER_SECOND as u64)).seconds();
        let directions = TABLE.map(|(direction, ..)| space.confine(direction).normalize());
        let wave: [Vec3; WAVES] = array::from_fn(|i| directions[i] * (TABLE[i].1 / forces.turbulence_size));
        let blow: [Vec3; WAVES] = array::from_fn(|i| {
            let axis = if space.is_2d() { Vec3::Z } else { directions[(i + 3) % WAVES] };
            // Small eddies are slower. The constant makes the mean speed about the setting.
            directions[i].cross(axis).normalize() * (forces.turbulence * 0.37 / TABLE[i].1.sqrt()) * 16.0
        });
        let pace = TABLE.map(|(.., cycles)| cycles / PERIOD as f32);
        let phase = array::from_fn(|i| {
            let cycles = 0.618 * i as f64 + f64::from(pace[i]) * time - wave[i].as_dvec3().dot(environment.shifted);
            (cycles - cycles.floor()) as f32
        });
        let by_axis = |vectors: [Vec3; WAVES]| array::from_fn(|axis| vectors.map(|vector| vector[axis]));
        Self { wave: by_axis(wave), blow: by_axis(blow), shelter: SHELTER * forces.turbulence_size, phase, pace }
    }

    /// The phases at the start and in the middle of a step of `seconds` that ends `after` seconds before the whole one.
    #[inline(always)]
    pub fn phases(&self, seconds: f32, after: f32) -> [Lanes; 2] {
        let mut phases = [self.phase; 2];
        for (i, pace) in self.pace.iter().enumerate() {
            phases[0][i] += pace * -(after + seconds);
            phases[1][i] += pace * -(after + seconds * 0.5);
        }
        phases
    }

    /// How far the eddies carry a particle that also moves by `travel`, in such a step. This is the midpoint rule.
    #[inline]
    pub fn carry(&self, from: Vec3, travel: Vec3, seconds: f32, after: f32) -> Vec3 {
        let [start, middle] = &self.phases(seconds, after);
        let guess = travel + self.velocity(from, start) * seconds;
        self.velocity(from + guess * 0.5, middle) * seconds
    }

    /// As [`carry`](Self::carry), for a particle that starts near a surface.
    pub fn carry_along(&self, surface: Shelter, from: Vec3, travel: Vec3, seconds: f32, after: f32) -> Vec3 {
        let velocity = |offset: Vec3, phase: &Lanes| {
            let out = ((surface.distance + offset.dot(surface.normal)) / self.shelter).clamp(0.0, 1.0);
            let (kept, slope) = (out * (1.5 - 0.5 * out * out), 1.5 * (1.0 - out * out) / self.shelter);
            let at = from + offset;
            let along = self.velocity(at, phase) * kept + (surface.normal * slope).cross(self.potential(at, phase));
            // A step that overshoots in a corner leaves a particle on the surface, which that field would never lift it off.
            along + surface.normal * (along.length() * LIFT * (1.0 - out / LIFT_WITHIN).max(0.0))
        };
        let [start, middle] = &self.phases(seconds, after);
        let guess = travel + velocity(Vec3::ZERO, start) * seconds;
        velocity(guess * 0.5, middle) * seconds
    }

    /// The field whose curl is the [`velocity`](Self::velocity).
    fn potential(&self, at: Vec3, phase: &Lanes) -> Vec3 {
        let of_wave = |vectors: &[Lanes; 3], i: usize| Vec3::new(vectors[0][i], vectors[1][i], vectors[2][i]);
        (0..WAVES).fold(Vec3::ZERO, |sum, i| {
            let wave = of_wave(&self.wave, i);
            sum + of_wave(&self.blow, i).cross(wave) * (swing_integral(wave.dot(at) + phase[i]) / wave.length_squared())
        })
    }

    #[inline(always)]
    fn velocity(&self, at: Vec3, phase: &Lanes) -> Vec3 {
        let ([x, y, z], mut swings) = (&self.wave, [0.0; WAVES]);
        for i in 0..WAVES {
            swings[i] = swing(x[i] * at.x + y[i] * at.y + (z[i] * at.z + phase[i]));
        }
        let along = |blow: &Lanes| {
            let pair = |i: usize| blow[i] * swings[i] + blow[i + 4] * swings[i + 4];
            (pair(0) + pair(2)) + (pair(1) + pair(3))
        };
        Vec3::new(along(&self.blow[0]), along(&self.blow[1]), along(&self.blow[2]))
    }

    /// Adds [`carry`](Self::carry) to the travels of sixteen particles, in the same arithmetic.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn deflect<S: Simd>(
        &self,
        from: [Floats<S>; 3],
        mut travel: [Floats<S>; 3],
        seconds: f32,
        [start, middle]: &[Lanes; 2],
    ) -> [Floats<S>; 3] {
        let (first, mut halfway) = (self.velocities(from, start), from);
        for axis in 0..3 {
            halfway[axis] += (travel[axis] + first[axis] * seconds) * 0.5;
        }
        let second = self.velocities(halfway, middle);
        for axis in 0..3 {
            travel[axis] += second[axis] * seconds;
        }
        travel
    }

    #[inline(always)]
    fn velocities<S: Simd>(&self, at: [Floats<S>; 3], phase: &Lanes) -> [Floats<S>; 3] {
        let evens = add(self.pair(0, at, phase), self.pair(2, at, phase));
        add(evens, add(self.pair(1, at, phase), self.pair(3, at, phase)))
    }

    #[inline(always)]
    fn pair<S: Simd>(&self, i: usize, at: [Floats<S>; 3], phase: &Lanes) -> [Floats<S>; 3] {
        add(self.gust(i, at, phase), self.gust(i + 4, at, phase))
    }

    /// The velocities that one wave gives.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn gust<S: Simd>(&self, i: usize, [x, y, z]: [Floats<S>; 3], phase: &Lanes) -> [Floats<S>; 3] {
        let cycles = x * self.wave[0][i] + y * self.wave[1][i] + (z * self.wave[2][i] + phase[i]);
        let part = cycles - ((cycles + ROUNDER) - ROUNDER);
        let swing = part * (0.5 - part.abs());
        [swing * self.blow[0][i], swing * self.blow[1][i], swing * self.blow[2][i]]
    }
}

#[inline(always)]
fn add<S: Simd>(a: [Floats<S>; 3], b: [Floats<S>; 3]) -> [Floats<S>; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// Nearly a sixteenth of the sine of `cycles` whole turns: two parabolas, joined smoothly.
#[inline(always)]
fn swing(cycles: f32) -> f32 {
    let part = cycles - ((cycles + ROUNDER) - ROUNDER);
    part * (0.5 - part.abs())
}

/// The integral of [`swing`] that has a mean of zero.
#[inline(always)]
fn swing_integral(cycles: f32) -> f32 {
    let part = (cycles - ((cycles + ROUNDER) - ROUNDER)).abs();
    part * part * (0.25 - part * (1.0 / 3.0)) - 1.0 / 96.0
}
