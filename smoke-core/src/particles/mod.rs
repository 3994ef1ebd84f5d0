//! The pools that bursts and emitters keep, and how their particles become balls.

pub(crate) mod budget;
pub(crate) mod random;
mod trim;

pub(crate) use trim::{CutBalls, Trim};

use std::f32::consts::TAU;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

use crate::optics::{BILLOW_VARIANTS, Ball, Layer, MIN_STRENGTH, Sink};
use crate::pool::life_share;
use crate::settings::ramp::{Mix, sample, sample_all};
use crate::state::{Invariants, clone_by_field};
use crate::{Color, Pool, Stop, Vec3};
use random::Rng;

/// Balls go to a sink in batches of this many, which stay in the nearest cache.
pub(crate) const BATCH: usize = 32;

/// How many particles there are, and have been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Alive now.
    pub particles: u64,
    /// Born so far, including those that were born and died within one long frame.
    pub spawned: u64,
    /// Not born, because their pool was full.
    pub refused: u64,
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |a, b| Self {
            particles: a.particles.saturating_add(b.particles),
            spawned: a.spawned.saturating_add(b.spawned),
            refused: a.refused.saturating_add(b.refused),
        })
    }
}

/// The pool's extra column: what a particle keeps for life. Saves hold these very bytes, so more needs a new channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Attributes {
    /// Its birth number, from which all its randomness comes.
    pub number: u64,
    pub heat: f32,
    /// How its stamp is turned at birth. The low byte is also how fast it spins.
    pub turn: u16,
    pub variant: u8,
    pub layer: Layer,
}

impl Attributes {
    #[inline]
    pub fn new(number: u64, layer: Layer, heat: f32, rng: &mut Rng) -> Self {
        let bits = rng.bits();
        Self { number, heat, turn: bits as u16, variant: (bits >> 32) as u8 % BILLOW_VARIANTS, layer }
    }
}

/// How the particles of one pool change over their lives, beyond the pool's own ramps.
pub(crate) trait Aging {
    /// The fastest spin, in radians per second.
    fn spin(&self) -> f32;

    /// The share of a life after which all heat is gone.
    fn cooling(&self) -> f32;

    /// What multiplies the alpha at the share `t` of a life.
    fn fade(&self, t: f32) -> f32;

    /// What multiplies the size, and what the colour.
    fn ramps(&self) -> (&[Stop<f32>], &[Stop<Color>]) {
        (&[], &[])
    }
}

/// A pool, with a tally of its births.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Particles {
    #[serde(with = "crate::pool::as_bytes")]
    pub pool: Pool<Attributes>,
    spawned: u64,
    refused: u64,
}

clone_by_field!(Particles { pool, spawned, refused });

impl Particles {
    pub fn counts(&self) -> Counts {
        Counts { particles: self.pool.len() as u64, spawned: self.spawned, refused: self.refused }
    }

    #[inline]
    pub fn count_spawned(&mut self, births: u64) {
        self.spawned = self.spawned.saturating_add(births);
    }

    pub fn count_refused(&mut self, births: u64) {
        self.refused = self.refused.saturating_add(births);
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.pool.positions.iter_mut().for_each(|position| *position += offset);
    }

    pub fn visit(&self, aging: &impl Aging, trim: &Trim, sink: &mut dyn Sink) {
        if !self.pool.is_empty() {
            sink.next_pool();
            self.each_batch(aging, trim, |_, balls| trim.hand_over(keep_visible(balls), sink));
        }
    }

    /// Hands over every particle as a ball, however faint, with the slot of each batch's first.
    #[inline]
    pub fn each_batch(&self, aging: &impl Aging, trim: &Trim, mut take: impl FnMut(usize, &mut [Ball])) {
        let pool = &self.pool;
        let (spin, cooling) = (aging.spin() / TAU / 127.5, 1.0 / aging.cooling().max(1e-6));
        let ((swell, tint), mut balls) = (aging.ramps(), [Ball::default(); BATCH]);
        let [mut shares, mut fades, mut growths, mut turns, mut heats] = [[1.0; BATCH]; 5];
        for first in (0..pool.len()).step_by(BATCH) {
            let count = BATCH.min(pool.len() - first);
            let slots = first..first + count;
            let (ages, lifetimes) = (&pool.ages[slots.clone()], &pool.lifetimes[slots.clone()]);
            let (positions, sizes) = (&pool.positions[slots.clone()], &pool.sizes[slots.clone()]);
            let (colors, attributes) = (&pool.colors[slots.clone()], &pool.extras[slots]);
            // Loops of their own, which the compiler runs in SIMD lanes.
            for i in 0..count {
                let (t, turn) = (life_share(ages[i], lifetimes[i]), attributes[i].turn);
                let warmth = (1.0 - t * cooling).max(0.0);
                (shares[i], fades[i], heats[i]) = (t, aging.fade(t), attributes[i].heat * warmth * warmth);
                turns[i] = f32::from(turn) / 65536.0 + (f32::from(turn as u8) - 127.5) * spin * ages[i];
            }
            sample_all(swell, &shares[..count], &mut growths[..count]);
            let balls = &mut balls[..count];
            for (i, ball) in balls.iter_mut().enumerate() {
                let (t, attributes) = (shares[i], &attributes[i]);
                let color = colors[i][0].mix(colors[i][1], t);
                *ball = Ball {
                    center: positions[i],
                    radius: sizes[i][0].mix(sizes[i][1], t) * growths[i],
                    color: [color.r, color.g, color.b],
                    strength: color.a * fades[i],
                    layer: attributes.layer,
                    variant: attributes.variant,
                    turn: turns[i],
                    age: t,
                    heat: heats[i],
                    order: attributes.number,
                };
            }
            if !tint.is_empty() {
                balls.iter_mut().for_each(|ball| dye(ball, tint));
            }
            if !trim.carves.is_empty() {
                for (i, ball) in balls.iter_mut().enumerate() {
                    let is_hot = attributes[i].heat != 0.0 || trim.is_of_a_blast;
                    ball.strength *= trim.spared(ball, is_hot.then_some(ages[i]));
                }
            }
            take(first, balls);
        }
    }
}

fn dye(ball: &mut Ball, ramp: &[Stop<Color>]) {
    let ([r, g, b], tint) = (ball.color, sample(ramp, ball.age).unwrap_or(Color::WHITE));
    let Color { r, g, b, a } = Color::new(r, g, b, ball.strength).times(tint);
    (ball.color, ball.strength) = ([r, g, b], a);
}

/// Fills each gap from the end.
fn keep_visible(balls: &mut [Ball]) -> &[Ball] {
    let mut visible = balls.len();
    for index in (0..balls.len()).rev() {
        if !(balls[index].strength >= MIN_STRENGTH && balls[index].radius > 0.0) {
            visible -= 1;
            balls[index] = balls[visible];
        }
    }
    &balls[..visible]
}

impl Invariants for Particles {
    fn hold(&self) -> bool {
        let pool = &self.pool;
        let finite: [&[f32]; 5] = [
            bytemuck::cast_slice(&pool.positions),
            bytemuck::cast_slice(&pool.velocities),
            pool.sizes.as_flattened(),
            &pool.ages,
            &pool.lifetimes,
        ];
        finite.iter().all(|channel| channel.iter().all(|value| value.is_finite()))
            && bytemuck::cast_slice::<_, f32>(&pool.colors).iter().all(|channel| (0.0..=1.0).contains(channel))
            && pool.extras.iter().all(|attributes| attributes.heat.is_finite() && attributes.variant < BILLOW_VARIANTS)
    }
}
