//! What one question gathers from the balls that it meets.
//!
//! Amounts are rounded so that their sums are exact. Their order then cannot matter, so an index gives the very answer
//! that a scan does.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Segment;
use super::chord::{Chords, EachBall, Hiding, Lines, Sums};
use super::gaps::Gaps;
use super::group::Group;
use crate::optics::{Hole, Layer, Optics};
use crate::simulation::geometry::Aabb;
use crate::simulation::lanes::{self, Floats, splat_vector};
use crate::simulation::simd::{SimdLevel, dispatch};

pub(crate) trait SightQuery {
    fn medium(&self) -> &Medium<'_>;

    /// A ball that does not come within its [`reach`](Self::reach) of this adds nothing.
    fn segment(&self) -> &Segment;

    #[inline]
    fn reach(&self) -> f32 {
        0.0
    }

    /// Whether a ball within these bounds could change the answer.
    #[inline]
    fn wants(&self, bounds: &Aabb) -> bool {
        self.segment().may_cross(&bounds.grown(self.reach()))
    }

    /// Whether this one could.
    #[inline]
    fn wants_ball(&self, center: Vec3, radius: f32) -> bool {
        self.segment().may_touch(center, radius + self.reach())
    }

    fn meet(&mut self, groups: &mut impl Groups);
}

impl<Q: SightQuery> SightQuery for &mut Q {
    fn medium(&self) -> &Medium<'_> {
        (**self).medium()
    }

    fn segment(&self) -> &Segment {
        (**self).segment()
    }

    fn reach(&self) -> f32 {
        (**self).reach()
    }

    fn wants(&self, bounds: &Aabb) -> bool {
        (**self).wants(bounds)
    }

    fn wants_ball(&self, center: Vec3, radius: f32) -> bool {
        (**self).wants_ball(center, radius)
    }

    fn meet(&mut self, groups: &mut impl Groups) {
        (**self).meet(groups);
    }
}

/// Hands over groups of balls, each with a bit for those that may matter.
pub(crate) trait Groups {
    fn next<S: Simd>(&mut self, simd: S) -> Option<(&Group, u16)>;
}

/// What all the questions about one world's smoke share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Medium<'a> {
    pub optics: Optics,
    pub holes: &'a [Hole],
    pub is_2d: bool,
    /// The layers under this one hide nothing.
    pub lowest_layer: Layer,
    pub simd: SimdLevel,
}

/// An optical depth that surely lets less than `floor` through.
#[inline]
pub(super) fn depth_that_hides(floor: f32) -> f32 {
    0.01 - libm::logf(floor)
}

/// The smoke along a line of sight.
pub(crate) struct Ray<'a> {
    medium: Medium<'a>,
    segment: Segment,
    /// Found when the first ball is met, so holes cost nothing in clear air.
    gaps: Option<Gaps>,
    /// Once it has more optical depth than this, it does not matter how much.
    deepest: f32,
    hiding: Hiding,
}

impl<'a> Ray<'a> {
    #[inline]
    pub fn new(medium: Medium<'a>, segment: Segment) -> Self {
        Self { medium, segment, gaps: None, deepest: f32::INFINITY, hiding: Hiding::default() }
    }

    /// It may give any transmittance under this one for another that is.
    #[inline]
    pub fn with_floor(self, floor: f32) -> Self {
        Self { deepest: depth_that_hides(floor), ..self }
    }

    /// Goes on among other holes, which it cannot keep.
    pub(super) fn pass_through(&mut self, holes: &[Hole]) {
        self.gaps.get_or_insert_default().find(holes, &self.segment, &self.medium);
    }

    #[inline]
    pub fn transmittance(&self) -> f32 {
        self.hiding.transmittance(&self.medium.optics)
    }

    #[inline]
    fn gaps(&mut self) -> &[[f32; 2]] {
        if self.gaps.is_none() && !self.medium.holes.is_empty() {
            self.pass_through(self.medium.holes);
        }
        self.gaps.as_ref().map_or(&[], Gaps::all)
    }
}

impl SightQuery for Ray<'_> {
    fn medium(&self) -> &Medium<'_> {
        &self.medium
    }

    fn segment(&self) -> &Segment {
        &self.segment
    }

    #[inline]
    fn wants(&self, bounds: &Aabb) -> bool {
        self.hiding.depth <= self.deepest && self.segment.may_cross(bounds)
    }

    fn meet(&mut self, groups: &mut impl Groups) {
        let (Medium { optics, lowest_layer, simd, .. }, segment) = (self.medium, self.segment);
        dispatch!(simd, simd => {
            let lines = Lines { start: segment.start, direction: splat_vector(simd, segment.direction), from: segment.ends[0] };
            let (mut sums, end) = (Sums::load(simd, &Default::default()), Floats::splat(simd, segment.ends[1]));
            while let Some((group, balls)) = groups.next(simd) {
                let Some(chords) = Chords::new(&optics, &lines, group, EachBall, balls & group.hiding(lowest_layer), end) else {
                    continue;
                };
                let mut share = chords.share_before(end);
                for &[from, to] in self.gaps() {
                    share -= chords.share_between(Floats::splat(simd, from).min(end), Floats::splat(simd, to).min(end));
                }
                chords.add(share, &mut sums);
            }
            sums.add_to(&mut self.hiding, &optics);
        });
    }
}

/// The density at a point: the share of light that thin smoke would take over a given length.
pub(crate) struct PointDensity<'a> {
    medium: Medium<'a>,
    point: Segment,
    length: f32,
    /// In whole parts of `ONE`.
    total: i64,
}

impl<'a> PointDensity<'a> {
    const ONE: f32 = (1u64 << 32) as f32;

    pub fn new(medium: Medium<'a>, point: Vec3, length: f32) -> Self {
        Self { medium, point: Segment::between(point, point), length, total: 0 }
    }

    pub fn density(&self) -> f32 {
        let is_in_a_hole = || self.medium.holes.iter().any(|it| it.stretch(self.point.start, Vec3::ZERO).is_some());
        if self.total == 0 || is_in_a_hole() { 0.0 } else { self.total as f32 / Self::ONE }
    }

    #[inline(never)]
    fn add(&mut self, group: &Group, balls: u16) {
        for lane in lanes::each(balls & group.hiding(self.medium.lowest_layer)) {
            let amount = group.density(lane, self.point.start, &self.medium.optics) * self.length;
            // A negative amount or a NaN is nothing.
            self.total = self.total.saturating_add((amount.max(0.0) * Self::ONE) as i64);
        }
    }
}

impl SightQuery for PointDensity<'_> {
    fn medium(&self) -> &Medium<'_> {
        &self.medium
    }

    fn segment(&self) -> &Segment {
        &self.point
    }

    fn meet(&mut self, groups: &mut impl Groups) {
        dispatch!(self.medium.simd, simd => while let Some((group, balls)) = groups.next(simd) {
            self.add(group, balls);
        });
    }
}
