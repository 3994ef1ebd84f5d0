//! The pools that bursts and emitters keep, and how their particles become balls.

use std::f32::consts::TAU;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

use crate::carve::Carve;
use crate::optics::{BILLOW_VARIANTS, Ball, Layer, MIN_STRENGTH, Sink};
use crate::pool::life_share;
use crate::ramp::Mix;
use crate::random::Dice;
use crate::state::{Invariants, clone_by_field};
use crate::{Pool, Vec3};

/// Balls go to a sink in batches of this many, which stay in the nearest cache.
const BATCH: usize = 64;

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

/// The pool's extra column: what a particle keeps for life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    /// Its birth number, from which all its randomness comes.
    pub number: u64,
    pub heat: f32,
    /// How its stamp is turned at birth. The low byte is also how fast it spins.
    pub turn: u16,
    pub variant: u8,
    pub layer: Layer,
}

impl Mark {
    #[inline]
    pub fn new(number: u64, layer: Layer, heat: f32, dice: &mut Dice) -> Self {
        let bits = dice.bits();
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

    /// Applies any further ramps.
    fn shape(&self, _ball: &mut Ball) {}
}

/// A pool, with a tally of its births.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Particles {
    pub pool: Pool<Mark>,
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

    pub fn visit(&self, aging: &impl Aging, carves: &[Carve], sink: &mut dyn Sink) {
        let pool = &self.pool;
        if pool.is_empty() {
            return;
        }
        sink.next_pool();
        let (spin, cooling) = (aging.spin() / TAU / 127.5, 1.0 / aging.cooling().max(1e-6));
        let (mut shares, mut fades, mut balls) = ([0.0; BATCH], [0.0; BATCH], [Ball::default(); BATCH]);
        for first in (0..pool.len()).step_by(BATCH) {
            let count = BATCH.min(pool.len() - first);
            let slots = first..first + count;
            let (ages, lifetimes) = (&pool.ages[slots.clone()], &pool.lifetimes[slots.clone()]);
            let (positions, sizes) = (&pool.positions[slots.clone()], &pool.sizes[slots.clone()]);
            let (colors, marks) = (&pool.colors[slots.clone()], &pool.extras[slots]);
            // A loop of its own, which the compiler runs in SIMD lanes.
            for i in 0..count {
                shares[i] = life_share(ages[i], lifetimes[i]);
                fades[i] = aging.fade(shares[i]);
            }
            let mut visible = 0;
            for i in 0..count {
                let (t, mark) = (shares[i], &marks[i]);
                let color = colors[i][0].mix(colors[i][1], t);
                let warmth = (1.0 - t * cooling).max(0.0);
                let ball = &mut balls[visible];
                *ball = Ball {
                    center: positions[i],
                    radius: sizes[i][0].mix(sizes[i][1], t),
                    color: [color.r, color.g, color.b],
                    strength: color.a * fades[i],
                    layer: mark.layer,
                    variant: mark.variant,
                    turn: f32::from(mark.turn) / 65536.0 + (f32::from(mark.turn as u8) - 127.5) * spin * ages[i],
                    age: t,
                    heat: mark.heat * warmth * warmth,
                    order: mark.number,
                };
                aging.shape(ball);
                if !carves.is_empty() {
                    // A blast does not put out its own fire.
                    let acts = |carve: &&Carve| mark.heat == 0.0 || carve.came_after(ages[i]);
                    let spared = carves.iter().filter(acts).map(|carve| carve.spares(ball.center, ball.radius));
                    ball.strength *= spared.fold(1.0, f32::min);
                }
                visible += usize::from(ball.strength >= MIN_STRENGTH && ball.radius > 0.0);
            }
            sink.take(&balls[..visible]);
        }
    }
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
            && pool.extras.iter().all(|mark| mark.heat.is_finite() && mark.variant < BILLOW_VARIANTS)
    }
}
