//! Curl noise, as the curl of a sum of plane waves. Each wave blows across its own direction, so the air neither
//! bunches smoke up nor thins it out.

use std::array;

use glam::Vec3;

use super::Forces;
use crate::Environment;
use crate::step::Ticks;

const WAVES: usize = 8;
type Lanes = [f32; WAVES];

/// The field repeats after this many seconds, so its clock stays exact for ever.
const PERIOD: u64 = 64;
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
    /// Each wave's peak velocity.
    blow: [Lanes; 3],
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
            directions[i].cross(axis).normalize() * (forces.turbulence * 0.37 / TABLE[i].1.sqrt())
        });
        let pace = TABLE.map(|(.., cycles)| cycles / PERIOD as f32);
        let phase = array::from_fn(|i| {
            let cycles = 0.618 * i as f64 + f64::from(pace[i]) * time - wave[i].as_dvec3().dot(environment.shifted);
            (cycles - cycles.floor()) as f32
        });
        let by_axis = |vectors: [Vec3; WAVES]| array::from_fn(|axis| vectors.map(|vector| vector[axis]));
        Self { wave: by_axis(wave), blow: by_axis(blow), phase, pace }
    }

    /// How far the eddies carry a particle that also moves by `travel`, in a step of `seconds` that ends `after`
    /// seconds before the whole step does. This is the midpoint rule.
    #[inline]
    pub fn carry(&self, from: Vec3, travel: Vec3, seconds: f32, after: f32) -> Vec3 {
        let guess = travel + self.velocity(from, -(after + seconds)) * seconds;
        self.velocity(from + guess * 0.5, -(after + seconds * 0.5)) * seconds
    }

    #[inline(always)]
    fn velocity(&self, at: Vec3, time: f32) -> Vec3 {
        let [x, y, z] = &self.wave;
        let swing: Lanes = array::from_fn(|i| {
            swing(x[i] * at.x + y[i] * at.y + (z[i] * at.z + (self.phase[i] + self.pace[i] * time)))
        });
        Vec3::from(array::from_fn(|axis| {
            let blow = &self.blow[axis];
            let [a, b, c, d]: [f32; 4] = array::from_fn(|i| blow[i] * swing[i] + blow[i + 4] * swing[i + 4]);
            (a + c) + (b + d)
        }))
    }
}

/// Nearly the sine of `cycles` whole turns: two parabolas, joined smoothly.
#[inline(always)]
fn swing(cycles: f32) -> f32 {
    // Adding and taking away 1.5 × 2²³ rounds to a whole number, with no instruction that SSE2 lacks.
    const ROUNDER: f32 = 12_582_912.0;
    let part = cycles - ((cycles + ROUNDER) - ROUNDER);
    part * (8.0 - 16.0 * part.abs())
}
