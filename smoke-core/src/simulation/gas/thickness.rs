//! How strong a gas's balls are, so that together they hide as much as its concentration says, up to every wall.

use std::f32::consts::PI;

use fearless_simd::prelude::*;

use crate::optics::{BallColumns, CutColumns, Cuts, Layer, MIN_STRENGTH, Mixing, Optics, Profile};
use crate::simulation::air::Lattice;
use crate::simulation::geometry::HullColumns;
use crate::simulation::lanes::{self, Column, Floats, LANES, dot, load, load_vectors, mask};
use crate::simulation::particles::{CutBalls, Trim};
use crate::simulation::settings::ramp::{ease_lanes, mix_lanes};
use crate::simulation::simd::dispatch;

/// The optical depth of a metre at a thickness of 1, which lets about a tenth through. It is a little more
/// than `ln 10`, since the balls beside a wall lean away from the rest.
const DEPTH_PER_METRE: f32 = 2.7;
/// A ball between walls that are nearer to each other than this many metres is thicker, by up to the second number. It
/// may stand in a doorway, which the balls of the rooms are cut off from.
const NARROW: [f32; 2] = [1.9, 0.6];
/// The most that a ball is thickened to make up for what walls have cut off.
const MOST_PILING: f32 = 6.0;
/// The share of what a cut in open air takes that is not made up for, since the balls beyond it stand in.
const SOFT_KEEPS: f32 = 0.9;
/// No classic ball is more opaque in its middle, and this is the optical depth that such a one is worth.
const MOST_OPAQUE: [f32; 2] = [0.92, 1.33];

pub(super) struct Thickness<'a> {
    thickness: f32,
    optics: Optics,
    lattice: Lattice,
    trim: &'a Trim<'a>,
    cuts: CutColumns,
}

impl<'a> Thickness<'a> {
    pub fn new(thickness: f32, optics: Optics, lattice: Lattice, trim: &'a Trim<'a>) -> Self {
        Self { thickness, optics, lattice, trim, cuts: CutColumns::default() }
    }

    /// Fits into their hulls some balls whose strength is the cubic metres that they stand for, and hands them on as strong
    /// as that makes them. That uses them up.
    pub fn add(&mut self, balls: &mut BallColumns, hulls: &HullColumns, out: &mut CutBalls) {
        if balls.lanes == 0 {
            return;
        }
        let (mut depths, mut faint) = dispatch!(self.trim.simd, simd => {
            hulls.cuts(load(simd, &balls.radius), &mut self.cuts);
            let depths = self.depths(simd, balls) * self.clip_compensation(hulls, load(simd, &balls.radius));
            (depths.to_array(), !depths.simd_ge(MIN_STRENGTH).to_bitmask() as u16)
        });
        (balls.center, balls.radius) = (hulls.center, hulls.reach);
        for lane in lanes::each(if self.trim.carves.is_some() { balls.lanes } else { 0 }) {
            depths[lane] *= self.trim.spared(balls.center(lane), balls.radius[lane]);
            faint |= u16::from(depths[lane] < MIN_STRENGTH) << lane;
        }
        // Of those that are too faint to draw, some stand in for the rest.
        for lane in lanes::each(faint & balls.lanes) {
            let is_drawn = depths[lane] > MIN_STRENGTH * (balls.order[lane] >> 40) as f32 / (1 << 24) as f32;
            depths[lane] = if is_drawn { MIN_STRENGTH } else { 0.0 };
        }
        self.hand_on(balls, depths, out);
    }

    /// One that would be too strong is several. Stamps that are laid over each other hide more than their sum.
    fn hand_on(&self, balls: &mut BallColumns, mut depths: Column, out: &mut CutBalls) {
        let is_over = self.optics.layer(Layer::Sprite).mixing == Mixing::Over;
        let [strongest, deepest] = if is_over { MOST_OPAQUE } else { [self.optics.strongest(Layer::Sprite); 2] };
        loop {
            dispatch!(self.trim.simd, simd => {
                let (left, own) = (load(simd, &depths), load(simd, &depths).min(deepest));
                balls.strength = (own / (own * (1.0 / strongest - 1.0 / deepest) + 1.0)).max(MIN_STRENGTH).to_array();
                balls.lanes &= left.simd_ge(MIN_STRENGTH).to_bitmask() as u16;
                depths = (left - deepest).to_array();
            });
            if balls.lanes == 0 {
                return;
            }
            out.push_columns(balls, &self.cuts);
            balls.order.iter_mut().for_each(|order| *order = order.wrapping_add(1));
        }
    }

    /// The optical depth through the middle of each, if no wall cut it. Erosion changes how a stamp looks, but not that.
    #[inline(always)]
    fn depths<S: Simd>(&self, simd: S, balls: &BallColumns) -> Floats<S> {
        let ([mut height, mut area], layer) = ([[0.0; LANES]; 2], self.optics.layer(Layer::Sprite));
        for lane in 0..LANES {
            (height[lane], area[lane]) = self.optics.uneroded(balls.age[lane]);
        }
        let (Profile { peak, power, .. }, metres) =
            (layer.profile, load(simd, &balls.radius) * (1.0 / self.lattice.side));
        // What a ball of strength 1 adds up to: over its whole stamp, or in 2D along its middle.
        let mass = match self.lattice.is_2d {
            true => metres * load(simd, &area).sqrt() * if power == 2 { 16.0 / 15.0 } else { 32.0 / 35.0 },
            false => metres * metres * load(simd, &area) * (PI / (power + 1) as f32),
        };
        load(simd, &balls.strength) * (self.thickness * DEPTH_PER_METRE / (peak * layer.opacity))
            / (mass * load(simd, &height))
    }

    /// What gives each the smoke that walls have cut off, and that it lost by shrinking from `whole` to its hull.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clip_compensation<S: Simd>(&self, hulls: &HullColumns, whole: Floats<S>) -> Floats<S> {
        let (simd, one) = (whole.simd, Floats::splat(whole.simd, 1.0));
        let (per_radius, mut kept, mut width) = (1.0 / load(simd, &hulls.reach), one, one * f32::MAX);
        // Those that have at least one cut so far, two, and three.
        let mut counts = [0; 3];
        for slot in 0..Cuts::MOST {
            let (used, distance) = (hulls.used[slot], load(simd, &hulls.distances[slot]));
            if used == 0 {
                continue;
            }
            let hard = Profile::TIGHT.shares_to((distance * per_radius).min(1.0)) + 0.5;
            let share = mix_lanes(hard, one, load(simd, &hulls.softness[slot]) * SOFT_KEEPS);
            // One in a corner has the fewest neighbours of all, so its third cut counts twice.
            kept *= mask(simd, used).select(share, one) * mask(simd, used & counts[1] & !counts[2]).select(share, one);
            counts = [counts[0] | used, counts[1] | counts[0] & used, counts[2] | counts[1] & used];
            for other in 0..slot {
                let facing = dot(load_vectors(simd, &hulls.normals[slot]), load_vectors(simd, &hulls.normals[other]));
                let is_narrow = facing.simd_lt(-0.5) & mask(simd, used & hulls.used[other]);
                width = is_narrow.select(width.min(distance + load(simd, &hulls.distances[other])), width);
            }
        }
        let shrinking = whole * per_radius;
        (shrinking * if self.lattice.is_2d { one } else { shrinking } / kept).min(MOST_PILING)
            * (ease_lanes(NARROW[0] - width * (1.0 / self.lattice.side)) * NARROW[1] + 1.0)
    }
}
