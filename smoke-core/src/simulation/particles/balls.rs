//! Works out what each particle of a pool looks like now, sixteen at a time.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use fearless_simd::{prelude::*, u32x16};

use super::{Aging, Attributes, Particles, Trim};
use crate::optics::{Ball, BallColumns, Layer, MIN_STRENGTH, Outline, Sink};
use crate::simulation::geometry::Aabb;
use crate::simulation::lanes::{self, Floats, LANES, padded};
use crate::simulation::prefetch::prefetch_run;
use crate::simulation::settings::ramp::{mix_lanes, sample_lanes};
use crate::simulation::sight::Carves;
use crate::simulation::simd::{SimdLevel, dispatch};
use crate::{Color, Vec3};

/// Balls go to a sink in batches of this many columns, which stay in the nearest cache.
const GROUPS: usize = 4;
/// A pool of this many stays in a core's own cache from frame to frame.
const CACHED: usize = 12_000;
/// How many particles ahead a larger one's channels are fetched.
const FORESIGHT: usize = 2 * GROUPS * LANES;
/// In the open, finding the bounds of a larger pool would add much to the cost of drawing it.
const MOST_TO_MEASURE: usize = 2048;

/// Where the last few particles of a pool are copied, to fill whole vectors.
#[derive(Default)]
struct Spare {
    positions: [Vec3; LANES],
    ages: [f32; LANES],
    lifetimes: [f32; LANES],
    sizes: [[f32; 2]; LANES],
    colors: [[Color; 2]; LANES],
    extras: [Attributes; LANES],
}

impl Particles {
    pub fn visit(&self, aging: &impl Aging, trim: &Trim, sink: &mut dyn Sink) {
        let Some(reach) = self.offer(aging, trim, |reach| reach, sink) else { return };
        sink.next_pool();
        if !trim.walls.comes_near(reach) {
            sink.expect_births(self.pool.extras[0].layer, self.pool.len(), &|| self.births(trim.simd));
            return self.each_group(aging, trim, false, &mut |_, groups| sink.take_columns(trim.simd, groups));
        }
        // Most are cut by hulls, so it takes many to pay for a focus.
        trim.walls.focus(reach, self.pool.len() / 8, |&walls| {
            Trim { walls, ..*trim }.cutting(reach, self.pool.len(), sink, |out| {
                self.each_group(aging, trim, false, &mut |_, groups| out.cut_columns(groups));
            });
        });
    }

    /// Its bounds, if the sink wants it. `widen` makes those of its balls into those of what is drawn.
    pub fn offer(
        &self,
        aging: &impl Aging,
        trim: &Trim,
        widen: impl FnOnce(Aabb) -> Aabb,
        sink: &mut dyn Sink,
    ) -> Option<Aabb> {
        let (count, extras) = (self.pool.len(), &self.pool.extras);
        let bounds = match count {
            0 => Aabb::EMPTY,
            _ if count <= MOST_TO_MEASURE || trim.walls.has_walls() || sink.is_sight() => widen(self.reach(aging)),
            _ => Aabb::ALL,
        };
        let may_glow = count > MOST_TO_MEASURE || extras.iter().any(|it| it.heat != 0.0 || it.layer == Layer::Flash);
        (sink.wants(&Outline { bounds, count, capacity: self.pool.capacity(), may_glow }) && count > 0)
            .then_some(bounds)
    }

    /// The least and the greatest of its particles' numbers.
    fn births(&self, level: SimdLevel) -> RangeInclusive<u64> {
        let (extras, mut firsts, mut lasts) = (&self.pool.extras[..], [u64::MAX; LANES], [0; LANES]);
        let (groups, rest) = extras.as_chunks::<LANES>();
        dispatch!(level, _ => for (index, group) in groups.iter().enumerate() {
            prefetch_run(extras, index * LANES + 2 * FORESIGHT, LANES);
            for (lane, extra) in group.iter().enumerate() {
                (firsts[lane], lasts[lane]) = (firsts[lane].min(extra.number), lasts[lane].max(extra.number));
            }
        });
        let rest = rest.iter().map(|extra| extra.number);
        rest.clone().chain(firsts).fold(u64::MAX, u64::min)..=rest.chain(lasts).fold(0, u64::max)
    }

    /// No ball reaches out of these bounds.
    fn reach(&self, aging: &impl Aging) -> Aabb {
        let largest = lanes::largest_magnitude(self.pool.sizes.as_flattened());
        let swell = aging.ramps().0.iter().map(|stop| stop.value).reduce(f32::max).unwrap_or(1.0);
        Aabb::of(self.pool.positions.iter().copied()).grown(largest * swell * 1.0001)
    }

    /// Hands over every particle as a ball, however faint, with the slot of each batch's first.
    #[inline]
    pub fn each_batch(&self, aging: &impl Aging, trim: &Trim, mut take: impl FnMut(usize, &mut [Ball])) {
        let mut balls = [Ball::default(); LANES];
        self.each_group(aging, trim, true, &mut |first, groups| {
            for (group, first) in groups.iter().zip((first..).step_by(LANES)) {
                take(first, group.unpack(group.lanes, &mut balls));
            }
        });
    }

    fn each_group(
        &self,
        aging: &impl Aging,
        trim: &Trim,
        keeps_faint: bool,
        take: &mut dyn FnMut(usize, &mut [BallColumns]),
    ) {
        let trim = &trim.within(|| self.reach(aging));
        let (mut groups, mut spare) = ([BallColumns::default(); GROUPS], Spare::default());
        for first in (0..self.pool.len()).step_by(GROUPS * LANES) {
            let groups = &mut groups[..(self.pool.len() - first).div_ceil(LANES).min(GROUPS)];
            dispatch!(trim.simd, simd => for (index, group) in groups.iter_mut().enumerate() {
                let first = first + index * LANES;
                if self.pool.len() > CACHED {
                    self.foresee(first + FORESIGHT);
                }
                self.evaluate_balls(simd, aging, first, &mut spare, group);
                if let Some(carves) = trim.carves {
                    self.carve(trim, carves, first, group);
                }
                if !keeps_faint {
                    let is_strong = Floats::load_array(simd, group.strength).simd_ge(MIN_STRENGTH);
                    group.lanes &= (is_strong & Floats::load_array(simd, group.radius).simd_gt(0.0)).to_bitmask() as u16;
                }
            });
            take(first, groups);
        }
    }

    /// The processor does not keep up with six channels by itself, since it stops at the end of every page.
    #[inline(always)]
    fn foresee(&self, first: usize) {
        let pool = &self.pool;
        prefetch_run(&pool.positions, first, LANES);
        prefetch_run(&pool.ages, first, LANES);
        prefetch_run(&pool.lifetimes, first, LANES);
        prefetch_run(&pool.sizes, first, LANES);
        prefetch_run(&pool.colors, first, LANES);
        prefetch_run(&pool.extras, first, LANES);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn evaluate_balls<S: Simd>(
        &self,
        simd: S,
        aging: &impl Aging,
        first: usize,
        spare: &mut Spare,
        into: &mut BallColumns,
    ) {
        let (pool, (swell, tint)) = (&self.pool, aging.ramps());
        into.lanes = lanes::first(pool.len() - first);
        let [x, y, z] = lanes::by_axis(simd, padded(&pool.positions, first, &mut spare.positions));
        into.center = [x.to_array(), y.to_array(), z.to_array()];

        let ages = Floats::load_array_ref(simd, padded(&pool.ages, first, &mut spare.ages));
        let lifetimes = Floats::load_array_ref(simd, padded(&pool.lifetimes, first, &mut spare.lifetimes));
        let share = ages / lifetimes;
        let t = (lifetimes.simd_gt(0.0) & share.simd_lt(1.0)).select(share.max(0.0), Floats::splat(simd, 1.0));
        into.age = t.to_array();

        let [early, late]: &[[f32; LANES]; 2] = bytemuck::cast_ref(padded(&pool.sizes, first, &mut spare.sizes));
        let (born, dying) = Floats::load_array_ref(simd, early).deinterleave(Floats::load_array_ref(simd, late));
        let growth = sample_lanes(swell, |growth| [growth], t).map_or(Floats::splat(simd, 1.0), |[growth]| growth);
        into.radius = (mix_lanes(born, dying, t) * growth).to_array();

        let colors: &[[[f32; LANES]; 4]; 2] = bytemuck::cast_ref(padded(&pool.colors, first, &mut spare.colors));
        let (early, late) = (lanes::columns(load_four(simd, &colors[0])), lanes::columns(load_four(simd, &colors[1])));
        let mut fades = into.age;
        for fade in &mut fades {
            *fade = aging.fade(*fade);
        }
        let tints = sample_lanes(tint, Color::to_array, t).unwrap_or([Floats::splat(simd, 1.0); 4]);
        for channel in 0..4 {
            let (born, dying) = early[channel].deinterleave(late[channel]);
            let mixed = mix_lanes(born, dying, t);
            match into.color.get_mut(channel) {
                Some(color) => *color = (mixed * tints[channel]).to_array(),
                None => into.strength = (mixed * Floats::load_array(simd, fades) * tints[channel]).to_array(),
            }
        }

        let extras = padded(&pool.extras, first, &mut spare.extras);
        for (order, extra) in into.order.iter_mut().zip(extras) {
            *order = extra.number;
        }
        let words: &[[f32; LANES]] = bytemuck::cast_slice(extras);
        let [_, _, heat, small] = lanes::columns(load_four(simd, &[words[0], words[1], words[2], words[3]]));
        let warmth = (1.0 - t * (1.0 / aging.cooling().max(1e-6))).max(0.0);
        into.heat = (heat * warmth * warmth).to_array();
        // The last three fields of the attributes share one word, lowest first.
        let small: u32x16<S> = small.bitcast();
        let (turn, pace) = (whole(small & 0xffff), whole(small & 0xff) - 127.5);
        into.turn = (turn * (1.0 / 65536.0) + pace * (aging.spin() / TAU / 127.5) * ages).to_array();
        (into.variant, into.layer) = ((small >> 16 & 0xff).to_array(), (small >> 24).to_array());
    }

    #[inline(never)]
    fn carve(&self, trim: &Trim, carves: &Carves, first: usize, group: &mut BallColumns) {
        let around = |lane: usize| Aabb::around(group.center(lane), Vec3::splat(group.radius[lane]));
        let (bounds, mut shares) = (lanes::each(group.lanes).map(around).fold(Aabb::EMPTY, Aabb::union), [1.0; LANES]);
        carves.each_near(bounds, &mut |carve| {
            for lane in lanes::each(group.lanes) {
                // A blast does not put out its own fire.
                let is_hot = self.pool.extras[first + lane].heat != 0.0 || trim.is_of_a_blast;
                if !is_hot || carve.came_after(self.pool.ages[first + lane]) {
                    trim.weaken(&mut shares[lane], carve, group.center(lane), group.radius[lane]);
                }
            }
        });
        group.strength.iter_mut().zip(shares).for_each(|(strength, share)| *strength *= share);
    }
}

#[inline(always)]
fn load_four<S: Simd>(simd: S, [a, b, c, d]: &[[f32; LANES]; 4]) -> [Floats<S>; 4] {
    use Floats as F;
    [F::load_array_ref(simd, a), F::load_array_ref(simd, b), F::load_array_ref(simd, c), F::load_array_ref(simd, d)]
}

/// Only signed numbers are converted in one instruction at every level.
#[inline(always)]
fn whole<S: Simd>(small: u32x16<S>) -> Floats<S> {
    small.cast_signed().to_float()
}
