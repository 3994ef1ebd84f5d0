//! A chord through one ball that has no more smoke, in any stretch, than any line of a tube has. Each lane is a tube.
//!
//! It is as far from the centre as the furthest line, and as deep into each cut as the deepest. No one line is all that
//! for every ball, so a sum of these is less than any line's, and nearer to that the narrower the tube is.

use fearless_simd::{mask32x16, prelude::*};
use glam::{Vec2, Vec3};

use super::chord::cut;
use super::group::Group;
use crate::optics::Cuts;
use crate::simulation::geometry::{Tube, TubeParts};
use crate::simulation::lanes::{self, Floats, load, mask};
use crate::simulation::settings::ramp::ease_lanes;

/// A cut that is steeper than this has no feather.
const HARD: f32 = 1e8;

/// How the parts of a tube run.
pub(super) struct Course<S: Simd> {
    /// Along x and y: each one's middle at the start, and what that gains in a unit of length.
    middle: [Floats<S>; 2],
    drift: [Floats<S>; 2],
    /// Half their size at the start, what that gains, and what it gains besides past an end, where lines spread out.
    half: Vec2,
    flare: Vec2,
    spread: Vec2,
    /// That of each one's steepest line.
    pub slope: Floats<S>,
}

impl<S: Simd> Course<S> {
    #[inline(always)]
    pub fn of(simd: S, &TubeParts { ref whole, half: [near, far], middles: [ref start, ref end] }: &TubeParts) -> Self {
        let (middle, per_length) = ([load(simd, &start[0]), load(simd, &start[1])], 1.0 / whole.length);
        let drift = [(load(simd, &end[0]) - middle[0]) * per_length, (load(simd, &end[1]) - middle[1]) * per_length];
        let [x, y] = [drift[0].abs() + (near.x + far.x) * per_length, drift[1].abs() + (near.y + far.y) * per_length];
        let (flare, spread) = ((far - near) * per_length, 2.0 * near.max(far) * per_length);
        Self { middle, drift, half: near, flare, spread, slope: (x * x + y * y).sqrt() }
    }
}

pub(super) struct LeastChord<S: Simd> {
    /// How far along the tube the centre is.
    pub middle: f32,
    pub half: Floats<S>,
    /// What the cuts and the tube's ends leave, in distances from the middle.
    pub ends: [Floats<S>; 2],
    pub stamp: Floats<S>,
    pub q: Floats<S>,
    pub is_met: mask32x16<S>,
    /// A line that slants has its own chord's middle up to this far from there.
    pub shift: Floats<S>,
}

/// A cut's gap from some lines where they pass the centre, and what that loses in a unit of length.
type Gap<S> = [Floats<S>; 2];

impl<S: Simd> LeastChord<S> {
    /// None if some line of each of the `wanted` tubes misses the ball.
    #[inline(always)]
    pub fn new(course: &Course<S>, tube: &Tube, group: &Group, ball: usize, wanted: u16) -> Option<Self> {
        let (&Course { middle, drift, flare, slope, .. }, simd) = (course, course.slope.simd);
        let (center, squared) = (tube.axes.local(group.center(ball)), group.squared[ball]);
        let (radius, endless) = (squared.sqrt(), Floats::splat(simd, f32::MAX));
        let past_an_end = ((-center.z).max(center.z - tube.length) + radius).max(0.0);
        // From each tube's middle to the centre, and half its size there.
        let aside = [center.x - middle[0] - drift[0] * center.z, center.y - middle[1] - drift[1] * center.z];
        let size = course.half + flare * center.z + course.spread * past_an_end;
        let [x, y] = [aside[0].abs() + size.x, aside[1].abs() + size.y];
        let farthest = x * x + y * y;
        let mut is_met = farthest.simd_lt(squared) & mask(simd, wanted);
        if is_met.to_bitmask() == 0 {
            return None;
        }
        let inside = is_met.select(squared - farthest, Floats::splat(simd, 1.0));
        let (half, q) = (inside.sqrt(), inside * (1.0 / squared));
        let shift = slope * (farthest.sqrt() + slope * (0.5 * radius));

        // For the deepest lines, and for the shallowest.
        let mut gaps: [[Gap<S>; 2]; Cuts::MOST] = [[[endless; 2]; 2]; _];
        let (mut inner, mut used, mut soft) = ([-endless, endless], 0, 0);
        for slot in (0..Cuts::MOST).filter(|&slot| group.used[slot] >> ball & 1 == 1) {
            let [x, y, z] = &group.planes[slot];
            let plane = tube.axes.turn(Vec3::new(x[ball], y[ball], z[ball]));
            let gap = aside[0] * plane.x + aside[1] * plane.y + 1.0;
            let approach = drift[0] * plane.x + drift[1] * plane.y + plane.z;
            let (width, widening) = (size.dot(plane.truncate().abs()), flare.dot(plane.truncate().abs()));
            let deepest = [gap - width, approach + widening];
            (gaps[slot], inner) = ([deepest, [gap + width, approach - widening]], cut(inner, deepest));
            is_met &= deepest[0].simd_gt(0.0) | deepest[1].abs().simd_gt(0.0);
            (used, soft) = (used | 1 << slot, soft | u16::from(group.steepness[slot][ball] < HARD) << slot);
        }
        let mut stamp = q * q * group.weight[ball];
        if soft != 0 {
            // A feather weakens a chord by how near to its cut the middle of what is left lies. That middle is bounded by
            // what is left of every line, and of any.
            let [x, y] = [(aside[0].abs() - size.x).max(0.0), (aside[1].abs() - size.y).max(0.0)];
            let longest = (squared - (x * x + y * y) * (1.0 - slope * slope).max(0.0)).sqrt() + shift;
            let ([near, far], mut outer) =
                ([inner[0].max(shift - half), inner[1].min(half - shift)], [-longest, longest]);
            for slot in lanes::each(used) {
                outer = cut(outer, gaps[slot][1]);
            }
            for slot in lanes::each(soft) {
                let [gap, approach] = gaps[slot][0];
                let least = gap - (approach * (outer[0] + far)).max(approach * (near + outer[1])) * 0.5;
                // It is also at least half as far from the cut as any other point of the chord.
                let half_of_most =
                    near.simd_lt(far).select((gap - (approach * near).min(approach * far)) * 0.5, -endless);
                stamp *= ease_lanes(least.max(half_of_most) * group.steepness[slot][ball]);
            }
        }
        let near = (inner[0].max(-center.z) + shift).max(-half);
        let far = (inner[1].min(tube.length - center.z) - shift).min(half);
        Some(Self { middle: center.z, half, ends: [near, far], stamp, q, is_met, shift })
    }
}
