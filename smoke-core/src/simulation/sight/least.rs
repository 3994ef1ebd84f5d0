//! The least smoke that any line through a tube can meet, for sixteen parts of the tube at once.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::chord::{Chords, OneBall, Sums, rounded};
use super::group::Group;
use super::least_chord::{Course, LeastChord};
use super::query::{Groups, SightQuery, depth_that_hides};
use super::{Medium, Segment};
use crate::optics::Hole;
use crate::simulation::geometry::{Aabb, Tube, TubeParts};
use crate::simulation::lanes::{self, Column, Floats, LANES, load};
use crate::simulation::simd::dispatch;

/// A tube that more holes cross counts as clear.
const MOST_HOLES: usize = 48;
/// Each ball gives up this share of its smoke, since shares are fitted curves.
const DOUBT: f32 = 1.0 / 128.0;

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

/// A hole that lines of the tube may pass through.
struct Crossing {
    /// How far along each part any line may enter it, and leave it.
    ends: [Column; 2],
    /// The most of a line that it may hold.
    longest: Column,
}

impl<'a> LeastSmoke<'a> {
    /// It stops once each of the `wanted` parts lets less than `floor` through.
    pub fn new(medium: Medium<'a>, parts: &'a TubeParts, wanted: u16, floor: f32) -> Self {
        let enough = depth_that_hides(floor);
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
        let (simd, tube) = (course.slope.simd, &self.parts.whole);
        let splat = |value: f32| Floats::splat(simd, value);
        let Some(chord) = LeastChord::new(course, tube, group, ball, self.thin) else { return };
        let LeastChord { middle, half, ends, stamp, q, is_met, shift } = chord;
        let chords = Chords::of_reach(splat(middle), half, ends, stamp);
        let (chords, mut lost) = (chords.in_layers(&self.medium.optics, group, OneBall(ball), q, is_met), splat(DOUBT));
        for Crossing { ends: [from, to], longest } in &self.crossings {
            let within = chords.share_between(load(simd, from) - shift, load(simd, to) + shift);
            // Rounded, so that the order of the holes cannot matter.
            lost += rounded(within.min(chords.most_share_in(load(simd, longest))).max(0.0));
        }
        chords.add(chords.share_before(splat(tube.length)) - lost, sums);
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
