use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::Space;
use crate::simulation::settings::ramp::Mix;

/// The most particles that are born together. Each stage of a birth is a short loop over all of them, which the
/// processor can overlap, or run in SIMD lanes.
pub(crate) const BIRTH_BATCH: usize = 32;

/// The random numbers of one particle. They start from a hash of its birth number, so any birth can be reached at once, and no
/// effect disturbs another. This is the SplitMix64 generator.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rng(u64);

impl Rng {
    #[inline]
    pub fn new(stream: u64, number: u64) -> Self {
        Self(join(stream, number))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }

    /// Uniform in 0..1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        unit_of((self.bits() >> 32) as u32)
    }

    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let share = self.unit();
        if low == high { low } else { low.mix(high, share) }
    }

    /// Uniform in the square or cube from -1 to 1.
    #[inline]
    pub fn in_box(&mut self, space: Space) -> Vec3 {
        let bits = self.bits();
        let part = |index: u32| ((bits >> (21 * index)) & 0x1f_ffff) as i32 as f32 / (1 << 20) as f32 - 1.0;
        space.confine(Vec3::new(part(0), part(1), part(2)))
    }

    /// Uniform in the unit disc or ball.
    #[inline]
    pub fn in_ball(&mut self, space: Space) -> Vec3 {
        loop {
            let point = self.in_box(space);
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }

    /// A uniform direction within `spread` radians of the unit vector `axis`.
    #[inline]
    pub fn in_cone(&mut self, space: Space, axis: Vec3, cone: Cone) -> Vec3 {
        if space.is_2d() {
            let (sin, cos) = libm::sincosf(self.between(-cone.angle, cone.angle));
            return Vec2::new(cos, sin).rotate(axis.truncate()).extend(0.0);
        }
        let along = self.between(cone.cos, 1.0);
        tilted(axis, along, self.in_ball(Space::YUp))
    }
}

/// [`Rng::in_ball`] for a batch. Those that miss draw again together, since nothing can predict which they are.
#[inline(always)]
pub(crate) fn in_balls(rng: &mut [Rng], space: Space, points: &mut [Vec3]) {
    let mut missed = 0_u32;
    for (index, (rng, point)) in rng.iter_mut().zip(&mut *points).enumerate() {
        *point = rng.in_box(space);
        missed |= u32::from(point.length_squared() > 1.0) << index;
    }
    while missed != 0 {
        let mut left = std::mem::take(&mut missed);
        while left != 0 {
            let index = left.trailing_zeros() as usize;
            left &= left - 1;
            points[index] = rng[index].in_box(space);
            missed |= u32::from(points[index].length_squared() > 1.0) << index;
        }
    }
}

/// [`Rng::in_cone`] for a batch. Each of `ways` is its cone's axis at first.
#[inline(always)]
pub(crate) fn in_cones(rng: &mut [Rng], space: Space, cones: &[Cone], ways: &mut [Vec3]) {
    if space.is_2d() {
        let each = rng.iter_mut().zip(cones).zip(ways);
        return each.for_each(|((rng, &cone), way)| *way = rng.in_cone(space, *way, cone));
    }
    let (mut alongs, mut arounds) = ([0.0; BIRTH_BATCH], [Vec3::ZERO; BIRTH_BATCH]);
    for ((rng, cone), along) in rng.iter_mut().zip(cones).zip(&mut alongs) {
        *along = rng.between(cone.cos, 1.0);
    }
    in_balls(rng, Space::YUp, &mut arounds);
    for ((way, &along), &around) in ways.iter_mut().zip(&alongs).zip(&arounds) {
        *way = tilted(*way, along, around);
    }
}

/// The unit vector that goes this far `along` an axis, and leans towards a point of the disc `around` it.
#[inline(always)]
fn tilted(axis: Vec3, along: f32, around: Vec3) -> Vec3 {
    let (along, around) = (along.min(1.0), around.truncate().try_normalize().unwrap_or(Vec2::X));
    let (right, up) = axis.any_orthonormal_pair();
    axis * along + (right * around.x + up * around.y) * (1.0 - along * along).max(0.0).sqrt()
}

/// A half-angle, with its cosine worked out once.
#[derive(Clone, Copy)]
pub(crate) struct Cone {
    angle: f32,
    cos: f32,
}

impl Cone {
    /// Every direction.
    pub const WHOLE: Self = Self { angle: TAU / 2.0, cos: -1.0 };

    pub fn new(angle: f32) -> Self {
        if angle < Self::WHOLE.angle { Self { angle, cos: libm::cosf(angle) } } else { Self::WHOLE }
    }
}

/// The `number`th of a stream's points in the unit square. Each is uniform, but any few in a row lie far apart (the R2
/// sequence, jittered), so that a handful of particles cover a disc with no holes.
pub(crate) fn r2_point(stream: u64, number: u64, rng: &mut Rng) -> Vec2 {
    let mut along = |start: u64, stride: u32| {
        let jitter = (rng.bits() >> 35) as u32;
        unit_of((number as u32).wrapping_mul(stride).wrapping_add(start as u32).wrapping_add(jitter))
    };
    Vec2::new(along(stream, 0xc13f_a9a9), along(stream >> 32, 0x91e1_0da5))
}

/// A stream that is unrelated to those of any other pair.
#[inline]
pub(crate) fn join(stream: u64, part: u64) -> u64 {
    scramble(stream.wrapping_add(0x632b_e59b_d9b4_e019) ^ part.wrapping_mul(0xd6e8_feb8_6659_fd93))
}

#[inline]
fn scramble(mut x: u64) -> u64 {
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

#[inline]
fn unit_of(bits: u32) -> f32 {
    (bits >> 8) as i32 as f32 / (1 << 24) as f32
}
