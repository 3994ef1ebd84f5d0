//! How a gas's balls look at one moment: they swell, churn, roll in and stream with the air.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use glam::Vec3;

use super::Gas;
use super::parcel::CATCHING_UP;
use super::puffs::PuffGroup;
use crate::optics::{BallColumns, Layer};
use crate::simulation::air::TICK_SECONDS;
use crate::simulation::geometry::HullColumns;
use crate::simulation::lanes::{Floats, LANES, Vectors, dot, load, load_vectors};
use crate::simulation::settings::ramp::{ease_lanes, mix_lanes};
use crate::simulation::step::Ticks;

/// In metres: how far the churning takes a ball along each axis.
pub(super) const WANDER: f32 = 0.26;
/// Along all three axes together.
pub(super) const FARTHEST: f32 = 1.74 * WANDER;
/// In rounds a second: its waves along each axis.
const CHURN: Vec3 = Vec3::new(0.11, 0.14, 0.09);
/// How much larger a ball is at the height of its pulse, and when it has all but faded.
const SWELL: f32 = 0.06;
const FADED_GROWTH: f32 = 0.15;
/// A ball of loose gas streams with the air for this many seconds, and goes back unseen in the last share of them.
const STREAM_SECONDS: f32 = 1.1;
const RETURN: f32 = 0.25;
/// A round is 2³² of a phase, and time goes in beats. Both wrap, so an old gas moves as smoothly as a new one.
const ROUND: f32 = (1_u64 << 32) as f32;
const BEAT: Ticks = Ticks(100_000);

/// A share of the time between two ticks, and the gas's age in beats.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub phase: f32,
    beats: u32,
}

impl Moment {
    pub fn new(phase: f32, age: Ticks) -> Self {
        Self { phase, beats: (age.0 / BEAT.0) as u32 }
    }

    /// How far it is through a round that it began at `start`, from 0 to 1.
    pub fn round(self, start: f32, per_second: f32) -> f32 {
        (phase_of(start).wrapping_add(self.passed(per_second)) >> 8) as f32 * (256.0 / ROUND)
    }

    #[inline(always)]
    fn passed(self, per_second: f32) -> u32 {
        pace_of(per_second).wrapping_mul(self.beats)
    }
}

/// Sixteen things that go round, each at its own pace.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cycles {
    start: [u32; LANES],
    pace: [u32; LANES],
}

impl Cycles {
    #[inline]
    pub fn set(&mut self, lane: usize, start: f32, per_second: f32) {
        (self.start[lane], self.pace[lane]) = (phase_of(start), pace_of(per_second));
    }

    #[inline(always)]
    fn rounds<S: Simd>(&self, simd: S, now: Moment) -> Floats<S> {
        share_of_round(u32x16::load_array_ref(simd, &self.start) + u32x16::load_array_ref(simd, &self.pace) * now.beats)
    }
}

#[inline(always)]
pub(super) fn phase_of(rounds: f32) -> u32 {
    (rounds * ROUND) as i64 as u32
}

#[inline(always)]
fn pace_of(per_second: f32) -> u32 {
    phase_of(per_second * (BEAT.0 as f32 * 1e-9))
}

#[inline(always)]
fn share_of_round<S: Simd>(phases: u32x16<S>) -> Floats<S> {
    (phases >> 8).cast_signed().to_float::<Floats<S>>() * (256.0 / ROUND)
}

/// Much like a sine over one round from 0 to 1, and cheaper.
#[inline(always)]
fn wave<S: Simd>(round: Floats<S>) -> Floats<S> {
    let side = 1.0 - round * 2.0;
    side * 4.0 * (1.0 - side.abs())
}

/// The most that multiplies a ball's full radius.
pub(super) fn largest(is_fading: bool) -> f32 {
    (1.0 + SWELL) * if is_fading { 1.0 + FADED_GROWTH } else { 1.0 }
}

/// How far from its anchor a ball streams in air of this speed.
pub(super) fn farthest_stream(speed: f32) -> f32 {
    0.5 * (1.0 - RETURN) * STREAM_SECONDS * speed
}

pub(super) struct Motion<S: Simd> {
    /// From where each would be at rest.
    pub away: Vectors<S>,
    /// The metres that it has yet to roll in, or has been thrown.
    rolled: Floats<S>,
    /// What multiplies its strength.
    presence: Floats<S>,
}

/// Each ball of a loose gas runs with the air and slips back at its own time, so that the haze is seen to move on while it
/// stays where the gas is.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn motion<S: Simd>(simd: S, puffs: &PuffGroup, now: Moment, metre: f32) -> Motion<S> {
    let round = share_of_round(u32x16::load_array_ref(simd, &puffs.stream) + now.passed(1.0 / STREAM_SECONDS));
    let back = (round - (1.0 - RETURN)) * (1.0 / RETURN);
    let along = back.simd_lt(0.0).select(round * (1.0 / (1.0 - RETURN)), 1.0 - ease_lanes(back));
    let (mut lag, mut offset) = (load_vectors(simd, &puffs.lag), load_vectors(simd, &puffs.offset));
    let (mut way, mut away) = (load_vectors(simd, &puffs.drift), lag);
    for axis in 0..3 {
        lag[axis] *= 1.0 - CATCHING_UP * now.phase;
        offset[axis] += load(simd, &puffs.speed[axis]) * (now.phase * TICK_SECONDS);
        way[axis] *= (1.0 - RETURN) * STREAM_SECONDS;
        away[axis] = lag[axis] + offset[axis] + way[axis] * (along - 0.5) * metre;
    }
    // A short way back need not be hidden.
    let hidden = (dot(way, way).sqrt() * 2.0).min(1.0);
    let from_the_turn = (round - (1.0 - 0.5 * RETURN)).abs().min(round + 0.5 * RETURN);
    let seen = ease_lanes(from_the_turn * (1.0 / RETURN) - 0.25) * (1.0 / (1.0 - 1.5 * RETURN));
    let rolled = (dot(lag, lag).sqrt() + dot(offset, offset).sqrt()) * (1.0 / metre);
    Motion { away, rolled, presence: 1.0 + (seen - 1.0) * hidden }
}

impl Gas {
    /// Works out some balls, and their hulls among the levels. A ball's strength is the cubic metres of gas that it stands
    /// for, and its place and size are yet to be those of its hull.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn churn<S: Simd>(
        &self,
        simd: S,
        puffs: &PuffGroup,
        (now, metre): (Moment, f32),
        (balls, hulls): (&mut BallColumns, &mut HullColumns),
    ) {
        let (zero, one, is_loose) = (Floats::splat(simd, 0.0), Floats::splat(simd, 1.0), self.recipe.loose);
        let (last, next) = (load(simd, &puffs.shown[0]), load(simd, &puffs.shown[1]));
        let amount = last + (next - last) * now.phase;
        let filling = (amount / load(simd, &puffs.capacity)).min(1.0);
        let unfaded = self
            .fading(self.age)
            .map_or(one, |[middle, slope]| ease_lanes(middle - load(simd, &puffs.outwards) * slope));
        let (swell, wear) = (wave(puffs.swell.rounds(simd, now)), wave(puffs.wear.rounds(simd, now)));
        let Motion { away: mut travel, rolled, presence } = match puffs.is_moving {
            true => motion(simd, puffs, now, metre),
            false => Motion { away: [zero; 3], rolled: zero, presence: one },
        };
        // Each step that a cramped one strays would shrink it by as much.
        let spare = (load(simd, &puffs.hulls.reach) - load(simd, &puffs.radius)) * (1.0 / (FARTHEST * metre));
        let freedom = spare.max(0.25).min(1.0);
        for (axis, travel) in travel.iter_mut().enumerate() {
            let round = share_of_round(u32x16::load_array_ref(simd, &puffs.waves[axis]) + now.passed(CHURN[axis]));
            *travel += wave(round) * load(simd, &puffs.wander[axis]) * freedom - load(simd, &puffs.step[axis]);
        }
        let (fullness, erosion) = match is_loose {
            true => (one, filling * 0.25 + 0.15),
            false => (filling.sqrt() * 0.6 + 0.4, 0.8 - filling * 0.45),
        };
        let radius =
            load(simd, &puffs.radius) * fullness * (swell * SWELL + 1.0) * ((1.0 - unfaded) * FADED_GROWTH + 1.0);
        puffs.hulls.move_within(travel, radius, hulls);

        let strength = amount * load(simd, &puffs.share) * presence * unfaded * if is_loose { one } else { unfaded };
        // It tumbles as it rolls in, or is thrown.
        let goes_back = u32x16::load_array_ref(simd, &puffs.turn.pace).cast_signed().simd_lt(0);
        let tumble = goes_back.select(rolled, -rolled) * 0.08;
        for (color, channel) in balls.color.iter_mut().zip(self.recipe.color.to_array()) {
            *color = (load(simd, &puffs.shade) * channel).to_array();
        }
        (balls.radius, balls.strength) = (radius.to_array(), strength.to_array());
        balls.turn = (puffs.turn.rounds(simd, now) + tumble).to_array();
        balls.age = mix_lanes(erosion + wear * 0.15, one * 0.9, 1.0 - unfaded).to_array();
        balls.heat =
            (unfaded * self.recipe.heat * if is_loose { filling } else { one } * (swell * 0.4 + 0.6)).to_array();
        (balls.variant, balls.order, balls.layer) = (puffs.variant, puffs.order, [Layer::Sprite as u32; LANES]);
        balls.lanes = puffs.lanes & strength.simd_gt(0.0).to_bitmask() as u16;
    }
}
