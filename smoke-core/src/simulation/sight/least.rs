//! The least smoke that any line through a tube can meet, for sixteen parts of the tube at once.
//!
//! Each ball counts as it would for the line that is furthest from its centre, and deepest into each of its cuts. No one
//! line is that for all balls, so this is less than any line's, and nearer to that the narrower the part is.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::chord::{Chords, OneBall, Sums, cut, rounded};
use super::group::Group;
use super::query::{Groups, SightQuery};
use super::{Medium, Segment};
use crate::optics::{Cuts, Hole};
use crate::simulation::geometry::{Aabb, Tube, TubeParts};
use crate::simulation::lanes::{self, Column, Floats, LANES, load, mask};
use crate::simulation::settings::ramp::ease_lanes;
use crate::simulation::simd::dispatch;

/// A tube that more holes cross counts as clear.
const MOST_HOLES: usize = 48;
/// Each ball gives up this share of its smoke, since shares are fitted curves.
const DOUBT: f32 = 1.0 / 128.0;
/// A cut that is steeper than this has no feather.
const HARD: f32 = 1e8;

pub(crate) struct LeastSmoke<'a> {
    medium: Medium<'a>,
    parts: &'a TubeParts,
    /// No part's middle is further than `reach` from this.
    axis: Segment,
    reach: f32,
    /// The optical depth that is enough, and a bit for each part that has less.
    enough: f32,
    thin: u16,
    /// Found when the first ball is met, so holes cost nothing in clear air.
    crossings: ArrayVec<Crossing, MOST_HOLES>,
    has_crossings: bool,
    sums: [Column; 3],
}

/// How the parts of a tube run.
struct Course<S: Simd> {
    /// Along x and y: each one's middle at the start, and what that gains in a unit of length.
    middle: [Floats<S>; 2],
    drift: [Floats<S>; 2],
    /// What half their size gains in a unit of length, and what it gains besides past an end, where lines spread out.
    flare: Vec2,
    spread: Vec2,
    /// That of each one's steepest line.
    slope: Floats<S>,
}

impl<S: Simd> Course<S> {
    #[inline(always)]
    fn of(simd: S, TubeParts { whole, half: [near, far], middles: [start, end] }: &TubeParts) -> Self {
        let (middle, per_length) = ([load(simd, &start[0]), load(simd, &start[1])], 1.0 / whole.length);
        let drift = [(load(simd, &end[0]) - middle[0]) * per_length, (load(simd, &end[1]) - middle[1]) * per_length];
        let [x, y] = [drift[0].abs() + (near.x + far.x) * per_length, drift[1].abs() + (near.y + far.y) * per_length];
        let (flare, spread) = ((*far - *near) * per_length, 2.0 * near.max(*far) * per_length);
        Self { middle, drift, flare, spread, slope: (x * x + y * y).sqrt() }
    }
}

/// A hole that lines of the tube may pass through.
struct Crossing {
    /// How far along each part any line may enter it, and leave it.
    ends: [Column; 2],
    /// The most of a line that it may hold.
    longest: Column,
}

impl<'a> LeastSmoke<'a> {
    /// It stops once each of the `wanted` parts has `enough` optical depth.
    pub fn new(medium: Medium<'a>, parts: &'a TubeParts, wanted: u16, enough: f32) -> Self {
        let (tube, crossings, sums) = (&parts.whole, ArrayVec::new(), Default::default());
        let axis = Segment::between(tube.middle(0.0), tube.middle(tube.length));
        let [near, far] = [0, 1].map(|end| (0.5 * tube.ends[end].size() - parts.half[end]).length());
        Self { medium, parts, axis, reach: near.max(far), enough, thin: wanted, crossings, has_crossings: false, sums }
    }

    /// A bit for each wanted part that may have less than enough.
    pub fn thin(&self) -> u16 {
        self.thin
    }

    #[inline(never)]
    fn find_crossings(&mut self) {
        self.has_crossings = true;
        for hole in self.medium.holes {
            if self.crossing(hole).is_some_and(|crossing| self.crossings.try_push(crossing).is_err()) {
                return self.enough = f32::INFINITY;
            }
        }
    }

    #[inline]
    fn crossing(&self, hole: &Hole) -> Option<Crossing> {
        let whole @ Tube { axes, length, .. } = &self.parts.whole;
        let [from, to] = [hole.from, hole.to].map(|it| axes.local(if self.medium.is_2d { it.with_z(0.0) } else { it }));
        // A ray joins holes that nearly meet.
        let radius = 1.002 * hole.radius + 1e-3 + 1e-4 * length;
        whole.clip(from, to, radius)?;
        let sine = (to - from).normalize_or_zero().cross(Vec3::Z).length();
        let mut crossing = Crossing { ends: [[0.0; LANES]; 2], longest: [0.0; LANES] };
        for (lane, tube) in lanes::each(self.thin).map(|lane| (lane, self.parts.get(lane))) {
            if let Some([one, other]) = tube.clip(from, to, radius).map(|it| it.map(|share| from.lerp(to, share).z)) {
                (crossing.ends[0][lane], crossing.ends[1][lane]) = (one.min(other) - radius, one.max(other) + radius);
                crossing.longest[lane] = 2.0 * radius / (sine - tube.steepest().length()).max(1e-6);
            }
        }
        Some(crossing)
    }

    #[inline(never)]
    fn add_group(&mut self, group: &Group, balls: u16) {
        if !self.has_crossings {
            self.find_crossings();
        }
        dispatch!(self.medium.simd, simd => {
            let (course, mut sums) = (Course::of(simd, self.parts), Sums::load(simd, &self.sums));
            for ball in lanes::each(balls & group.hiding(self.medium.lowest_layer)) {
                self.add(&course, group, ball, &mut sums);
            }
            self.sums = sums.store();
            self.thin &= !sums.optical_depths(&self.medium.optics).simd_ge(self.enough).to_bitmask() as u16;
        });
    }

    /// Adds one ball to each part.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add<S: Simd>(&self, course: &Course<S>, group: &Group, ball: usize, sums: &mut Sums<S>) {
        let (&Course { middle, drift, flare, spread, slope }, simd) = (course, course.slope.simd);
        let (Tube { axes, length, .. }, splat) = (self.parts.whole, |value: f32| Floats::splat(simd, value));
        let (center, squared) = (axes.local(group.center(ball)), group.squared[ball]);
        let (radius, zero) = (squared.sqrt(), splat(0.0));
        let past_an_end = ((-center.z).max(center.z - length) + radius).max(0.0);
        // From each part's middle to the centre, and half its size there.
        let aside = [center.x - middle[0] - drift[0] * center.z, center.y - middle[1] - drift[1] * center.z];
        let half = self.parts.half[0] + flare * center.z + spread * past_an_end;
        // The squares of how far the lines pass from the centre, at most and at least.
        let (mut farthest, mut nearest) = (zero, zero);
        for axis in 0..2 {
            let (far, near) = (aside[axis].abs() + half[axis], (aside[axis].abs() - half[axis]).max(0.0));
            (farthest, nearest) = (farthest + far * far, nearest + near * near);
        }
        let mut is_met = farthest.simd_lt(squared) & mask(simd, self.thin);
        if is_met.to_bitmask() == 0 {
            return;
        }
        let inside = is_met.select(squared - farthest, splat(1.0));
        let (reach, q) = (inside.sqrt(), inside * (1.0 / squared));
        // A line that slants has its chord's middle this far from where it passes the centre's z.
        let shift = slope * (farthest.sqrt() + slope * (0.5 * radius));

        // In distances along z from the centre: what the cuts leave of every line, and of any.
        let (mut inner, mut outer) = ([splat(-f32::MAX), splat(f32::MAX)], [splat(-f32::MAX), splat(f32::MAX)]);
        let (mut gaps, mut soft) = ([[zero; 2]; Cuts::MOST], 0);
        for slot in (0..Cuts::MOST).filter(|&slot| group.used[slot] >> ball & 1 == 1) {
            let [x, y, z] = &group.planes[slot];
            let plane = axes.turn(Vec3::new(x[ball], y[ball], z[ball]));
            let (gap, approach) =
                (aside[0] * plane.x + aside[1] * plane.y + 1.0, drift[0] * plane.x + drift[1] * plane.y + plane.z);
            let Vec3 { x, y, .. } = plane.abs();
            let (width, widening) = (half[0] * x + half[1] * y, flare[0] * x + flare[1] * y);
            gaps[slot] = [gap - width, approach + widening];
            (inner, outer) = (cut(inner, gaps[slot]), cut(outer, [gap + width, approach - widening]));
            is_met &= gaps[slot][0].simd_gt(0.0) | gaps[slot][1].abs().simd_gt(0.0);
            soft |= u16::from(group.steepness[slot][ball] < HARD) << slot;
        }
        let mut stamp = q * q * group.weight[ball];
        if soft != 0 {
            // A soft cut weakens a chord by how near to it the middle of what is left lies.
            let longest = (squared - nearest * (1.0 - slope * slope).max(0.0)).sqrt() + shift;
            let [near, far] = [inner[0].max(shift - reach), inner[1].min(reach - shift)];
            let middles = [(outer[0].max(-longest) + far) * 0.5, (near + outer[1].min(longest)) * 0.5];
            for slot in lanes::each(soft) {
                let [gap, approach] = gaps[slot];
                let least = gap - (approach * middles[0]).max(approach * middles[1]);
                // It is also at least half as far as any other point of it.
                let half_of_most = near.simd_lt(far).select((gap - (approach * near).min(approach * far)) * 0.5, zero);
                stamp *= ease_lanes(least.max(half_of_most) * group.steepness[slot][ball]);
            }
        }
        let ends =
            [(inner[0].max(-center.z) + shift).max(-reach), (inner[1].min(length - center.z) - shift).min(reach)];
        let chords = Chords::of_reach(splat(center.z), reach, ends, stamp);
        let (chords, mut lost) = (chords.in_layers(&self.medium.optics, group, OneBall(ball), q, is_met), splat(DOUBT));
        for Crossing { ends: [from, to], longest } in &self.crossings {
            let within = chords.share_between(load(simd, from) - shift, load(simd, to) + shift);
            // Rounded, so that the order of the holes cannot matter.
            lost += rounded(within.min(chords.most_share_in(load(simd, longest))).max(0.0));
        }
        chords.add(chords.share_before(splat(length)) - lost, sums);
    }
}

impl SightQuery for LeastSmoke<'_> {
    fn medium(&self) -> &Medium<'_> {
        &self.medium
    }

    fn segment(&self) -> &Segment {
        &self.axis
    }

    fn reach(&self) -> f32 {
        self.reach
    }

    #[inline]
    fn wants(&self, bounds: &Aabb) -> bool {
        self.thin != 0 && self.axis.may_cross(&bounds.grown(self.reach))
    }

    fn meet(&mut self, groups: &mut impl Groups) {
        dispatch!(self.medium.simd, simd => while self.thin != 0 && let Some((group, balls)) = groups.next(simd) {
            self.add_group(group, balls);
        });
    }
}
