//! The stretches of a line that lie inside bullet holes.

use fearless_simd::prelude::*;

use super::{Medium, Segment};
use crate::Vec3;
use crate::optics::Hole;
use crate::simulation::lanes::{self, Column, Floats, LANES, dot, load, load_vectors, splat_vector};
use crate::simulation::simd::dispatch;

/// They are in order, and none overlaps another.
#[derive(Clone, Copy, Default)]
pub(super) struct Gaps {
    stretches: [[f32; 2]; Gaps::MOST + 1],
    count: usize,
}

impl Gaps {
    /// A line with more stretches inside holes than this keeps the longest.
    pub const MOST: usize = 31;

    /// In 2D a hole is open at every depth.
    #[inline(never)]
    pub fn find(&mut self, holes: &[Hole], line: &Segment, medium: &Medium) {
        let [start, direction] = [line.start, line.direction].map(|it| if medium.is_2d { it.with_z(0.0) } else { it });
        let mut columns = HoleColumns::default();
        self.count = 0;
        for holes in holes.chunks(LANES) {
            let ([enters, leaves], met) = dispatch!(medium.simd, simd => {
                columns.fill(holes, start);
                let [enters, leaves] = columns.stretches(simd, direction);
                let is_met = enters.simd_lt(leaves) & leaves.simd_ge(line.ends[0]) & enters.simd_le(line.ends[1]);
                ([enters.to_array(), leaves.to_array()], is_met.to_bitmask() as u16)
            });
            lanes::each(met & lanes::first(holes.len())).for_each(|lane| self.add([enters[lane], leaves[lane]]));
        }
    }

    #[inline]
    pub fn all(&self) -> &[[f32; 2]] {
        &self.stretches[..self.count]
    }

    fn add(&mut self, [from, to]: [f32; 2]) {
        // Holes that follow each other, as a slow bullet's do, meet only to within rounding.
        let slack = 1e-5 * from.abs().max(to.abs()).min(1e9) + 1e-3 * (to - from).min(1.0);
        let first = self.all().partition_point(|&[_, end]| end + slack < from);
        let end = first + self.all()[first..].iter().take_while(|&&[start, _]| start <= to + slack).count();
        let joined =
            self.stretches[first..end].iter().fold([from, to], |[from, to], it| [from.min(it[0]), to.max(it[1])]);
        if end != first + 1 {
            self.stretches.copy_within(end..self.count, first + 1);
        }
        (self.stretches[first], self.count) = (joined, self.count + 1 - (end - first));
        if self.count > Self::MOST {
            let length = |&place: &usize| self.stretches[place][1] - self.stretches[place][0];
            let shortest = (0..self.count).min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default();
            self.stretches.copy_within(shortest + 1.., shortest);
            self.count -= 1;
        }
    }
}

/// Sixteen holes, as they lie from a line's start.
#[derive(Default)]
struct HoleColumns {
    /// From the middle of one flat end to that start, and to the other end.
    offset: [Column; 3],
    axis: [Column; 3],
    radius: Column,
}

impl HoleColumns {
    #[inline(always)]
    fn fill(&mut self, holes: &[Hole], start: Vec3) {
        for (lane, hole) in (0..LANES).zip(holes) {
            for axis in 0..3 {
                (self.offset[axis][lane], self.axis[axis][lane]) =
                    (start[axis] - hole.from[axis], hole.to[axis] - hole.from[axis]);
            }
            self.radius[lane] = hole.radius;
        }
    }

    /// As [`Hole::stretch`]. One that the line misses is inside out.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn stretches<S: Simd>(&self, simd: S, direction: Vec3) -> [Floats<S>; 2] {
        let (axis, endless) = (load_vectors(simd, &self.axis), Floats::splat(simd, f32::INFINITY));
        let (mut aside, mut drift) = (load_vectors(simd, &self.offset), splat_vector(simd, direction));
        let per_length = 1.0 / dot(axis, axis);
        let (along, pace) = (dot(aside, axis) * per_length, dot(drift, axis) * per_length);
        for at in 0..3 {
            (aside[at], drift[at]) = (aside[at] - axis[at] * along, drift[at] - axis[at] * pace);
        }
        let speed = dot(drift, drift);
        let is_across = speed.simd_gt(1e-12);
        let nearest = is_across.select(-dot(aside, drift) / speed, Floats::splat(simd, 0.0));
        for at in 0..3 {
            aside[at] += drift[at] * nearest;
        }
        let inside = load(simd, &self.radius) * load(simd, &self.radius) - dot(aside, aside);
        let half = inside.simd_gt(0.0).select(is_across.select((inside / speed).sqrt(), endless), -endless);
        let (is_level, is_between) = (pace.simd_eq(0.0), along.simd_ge(0.0) & along.simd_le(1.0));
        let (one, other, level) = (-along / pace, (1.0 - along) / pace, is_between.select(endless, -endless));
        let [first, last] = [is_level.select(-level, one.min(other)), is_level.select(level, one.max(other))];
        [(nearest - half).max(first), (nearest + half).min(last)]
    }
}
