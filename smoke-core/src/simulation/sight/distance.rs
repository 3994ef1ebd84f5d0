//! How far along a ray can one see? Sixteen rays from one eye are asked at once.

use fearless_simd::{mask32x16, prelude::*};
use glam::Vec3;

use super::chord::{Chords, Lines, OneBall, Sums};
use super::gaps::Gaps;
use super::query::{Groups, SightQuery};
use super::{Medium, Segment};
use crate::simulation::lanes::{self, Column, Floats, LANES, load, load_vectors};
use crate::simulation::simd::dispatch;

/// After this many steps of Newton's method, the rest are halvings. The last would end the search of any ray.
const STEPS: [usize; 2] = [6, 64];

/// Rays from one point, each asked what lies before two distances along it. No ray's answer depends on the others.
pub(crate) struct Fan<'a> {
    medium: Medium<'a>,
    /// No ray is further than `reach` from this.
    axis: Segment,
    reach: f32,
    directions: [Column; 3],
    lengths: Column,
    /// A bit for each ray that is still asked about.
    rays: u16,
    /// Found when the first ball is met, so holes cost nothing in clear air.
    gaps: Option<[Gaps; LANES]>,
    probes: [Column; 2],
    sums: [[Column; 3]; 2],
    /// Where each one's smoke begins and ends.
    extents: [Column; 2],
}

/// A distance along each ray, and the optical depth before it.
#[derive(Clone, Copy)]
struct Probe<S: Simd> {
    distance: Floats<S>,
    depth: Floats<S>,
}

impl<S: Simd> Probe<S> {
    /// Where the depth would be `deepest`, if it grew evenly from this probe to the `next`.
    #[inline(always)]
    fn crossing(self, next: Self, deepest: f32) -> Floats<S> {
        self.distance + (next.distance - self.distance) * ((deepest - self.depth) / (next.depth - self.depth))
    }

    /// This one in some lanes, and the `other` in the rest.
    #[inline(always)]
    fn or(self, other: Self, lanes: mask32x16<S>) -> Self {
        Self { distance: lanes.select(self.distance, other.distance), depth: lanes.select(self.depth, other.depth) }
    }
}

impl<'a> Fan<'a> {
    /// Each of up to sixteen rays has a direction of length 1, and a length.
    pub fn new(medium: Medium<'a>, eye: Vec3, rays: &[(Vec3, f32)]) -> Self {
        let (mut directions, mut lengths) = ([[0.0; LANES]; 3], [0.0; LANES]);
        for (lane, &(direction, length)) in (0..LANES).zip(rays) {
            (0..3).for_each(|axis| directions[axis][lane] = direction[axis]);
            lengths[lane] = length;
        }
        let (axis, reach, rays) = (Segment::between(eye, eye), 0.0, lanes::first(rays.len()));
        let (probes, sums, extents) = Default::default();
        Self { medium, axis, reach, directions, lengths, rays, gaps: None, probes, sums, extents }
    }

    /// For each ray, the distance at which the transmittance falls below `threshold`, to within `precision`, or else its
    /// length.
    pub fn distances(&mut self, threshold: f32, precision: f32, gather: &dyn Fn(&mut Self)) -> Column {
        let deepest = -libm::logf(threshold);
        if deepest < 0.0 {
            return [0.0; LANES];
        }
        dispatch!(self.medium.simd, simd => self.search(simd, deepest, precision, gather).to_array())
    }

    /// Closes in on the distance before which the optical depth is `deepest`, between a clear probe and a hidden one.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, deepest: f32, precision: f32, gather: &dyn Fn(&mut Self)) -> Floats<S> {
        let mut distances = load(simd, &self.lengths);
        let [half, whole] = self.sound([distances * 0.5, distances], gather);
        self.rays &= whole.depth.simd_gt(deepest).to_bitmask() as u16;
        let mut clear = Probe { distance: load(simd, &self.extents[0]).max(0.0), depth: Floats::splat(simd, 0.0) };
        let mut hidden = Probe { distance: load(simd, &self.extents[1]).min(distances), ..whole };
        let is_between = clear.distance.simd_lt(half.distance) & half.distance.simd_lt(hidden.distance);
        let is_hidden = half.depth.simd_gt(deepest);
        (clear, hidden) = (half.or(clear, is_between & !is_hidden), half.or(hidden, is_between & is_hidden));
        let mut guess = clear.crossing(hidden, deepest);
        for step in 0..=STEPS[1] {
            let (from, to) = (clear.distance, hidden.distance);
            let done = if step == STEPS[1] { u16::MAX } else { (to - from).simd_le(precision).to_bitmask() as u16 };
            let found = clear.crossing(hidden, deepest).max_precise(from).min_precise(to);
            distances = lanes::mask(simd, self.rays & done).select(found, distances);
            self.rays &= !done;
            if self.rays == 0 {
                break;
            }
            let mut middle = (from + to) * 0.5;
            if step < STEPS[0] {
                middle = (from.simd_lt(guess) & guess.simd_lt(to)).select(guess, middle);
            }
            let [near, far] =
                self.sound([(middle - 0.49 * precision).max(from), (middle + 0.49 * precision).min(to)], gather);
            let (near_is_hidden, far_is_hidden) = (near.depth.simd_gt(deepest), far.depth.simd_gt(deepest));
            clear = clear.or(near.or(far, far_is_hidden), near_is_hidden);
            hidden = near.or(far.or(hidden, far_is_hidden), near_is_hidden);
            guess = near.crossing(far, deepest);
        }
        distances
    }

    /// Finds the optical depths before a nearer and a farther distance, along the rays that are still asked about.
    #[inline(always)]
    fn sound<S: Simd>(&mut self, [near, far]: [Floats<S>; 2], gather: &dyn Fn(&mut Self)) -> [Probe<S>; 2] {
        let (simd, optics) = (near.simd, self.medium.optics);
        let (asked, zero) = (lanes::mask(simd, self.rays), Floats::splat(simd, 0.0));
        self.probes = [asked.select(near, zero).to_array(), asked.select(far, zero).to_array()];
        self.enclose_probes(simd);
        (self.sums, self.extents) = (Default::default(), [[f32::MAX; LANES], [f32::MIN; LANES]]);
        gather(self);
        [
            Probe { distance: near, depth: Sums::load(simd, &self.sums[0]).optical_depths(&optics) },
            Probe { distance: far, depth: Sums::load(simd, &self.sums[1]).optical_depths(&optics) },
        ]
    }

    /// Fits the axis and the reach round the rays, up to their farther probes.
    #[inline(always)]
    fn enclose_probes<S: Simd>(&mut self, simd: S) {
        let lengths = load(simd, &self.probes[1]);
        let [x, y, z] = load_vectors(simd, &self.directions);
        let ends @ [x, y, z] = [x * lengths, y * lengths, z * lengths];
        // Lane by lane, so that every SIMD level gives the same sums.
        let way =
            Vec3::from([x.to_array(), y.to_array(), z.to_array()].map(|axis| axis.iter().sum())).normalize_or_zero();
        let along = lanes::dot(ends, lanes::splat_vector(simd, way));
        let aside = [x - along * way.x, y - along * way.y, z - along * way.z];
        let span = [along.reduce_min().min(0.0), along.reduce_max().max(0.0)];
        self.axis = Segment::new(self.axis.start, way, span);
        self.reach = 1.001 * lanes::dot(aside, aside).reduce_max().sqrt();
    }

    fn direction(&self, lane: usize) -> Vec3 {
        Vec3::new(self.directions[0][lane], self.directions[1][lane], self.directions[2][lane])
    }

    /// Each ray's first gap, then each one's second, and so on. One that has no more gets a gap of no length.
    #[inline(never)]
    fn list_gaps(&mut self, into: &mut [[Column; 2]; Gaps::MOST]) -> usize {
        if self.gaps.is_none() {
            let mut gaps = [Gaps::default(); LANES];
            for lane in lanes::each(self.rays) {
                let line = Segment::new(self.axis.start, self.direction(lane), [0.0, self.lengths[lane]]);
                gaps[lane].find(self.medium.holes, &line, &self.medium);
            }
            self.gaps = Some(gaps);
        }
        let mut most = 0;
        for (lane, gaps) in self.gaps.iter().flatten().enumerate() {
            into.iter_mut().zip(gaps.all()).for_each(|([from, to], gap)| [from[lane], to[lane]] = *gap);
            most = most.max(gaps.all().len());
        }
        most
    }

    fn meet_among(&mut self, groups: &mut impl Groups, gaps: &[[Column; 2]]) {
        let Medium { optics, lowest_layer, simd, .. } = self.medium;
        dispatch!(simd, simd => {
            let lines = Lines { start: self.axis.start, direction: load_vectors(simd, &self.directions), from: 0.0 };
            let mut sums = [Sums::load(simd, &self.sums[0]), Sums::load(simd, &self.sums[1])];
            let probes: [Floats<_>; 2] = [load(simd, &self.probes[0]), load(simd, &self.probes[1])];
            let (mut begins, mut ends) = (load(simd, &self.extents[0]), load(simd, &self.extents[1]));
            while let Some((group, balls)) = groups.next(simd) {
                for lane in lanes::each(balls & group.hiding(lowest_layer)) {
                    let Some(chords) = Chords::new(&optics, &lines, group, OneBall(lane), self.rays, probes[1]) else {
                        continue;
                    };
                    for (sums, probe) in sums.iter_mut().zip(probes) {
                        let mut share = chords.share_before(probe);
                        for [from, to] in gaps {
                            share -= chords.share_between(load(simd, from).min(probe), load(simd, to).min(probe));
                        }
                        chords.add(share, sums);
                    }
                    let [near, far] = chords.extents();
                    (begins, ends) = (begins.min(near), ends.max(far));
                }
            }
            (self.sums, self.extents) = ([sums[0].store(), sums[1].store()], [begins.to_array(), ends.to_array()]);
        });
    }
}

impl SightQuery for Fan<'_> {
    fn medium(&self) -> &Medium<'_> {
        &self.medium
    }

    fn segment(&self) -> &Segment {
        &self.axis
    }

    fn reach(&self) -> f32 {
        self.reach
    }

    fn meet(&mut self, groups: &mut impl Groups) {
        if self.medium.holes.is_empty() {
            return self.meet_among(groups, &[]);
        }
        let mut gaps = [[[0.0; LANES]; 2]; Gaps::MOST];
        let count = self.list_gaps(&mut gaps);
        self.meet_among(groups, &gaps[..count]);
    }
}
