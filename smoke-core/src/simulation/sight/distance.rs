//! How far along a ray can one see? Sixteen rays from one eye are asked at once.

use fearless_simd::prelude::*;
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

/// Two distances along a ray, each with the optical depth before it, and where to look between them.
#[derive(Clone, Copy, Default)]
struct Bracket {
    clear: [f32; 2],
    hidden: [f32; 2],
    guess: f32,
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
        let crossing =
            |[from, least]: [f32; 2], [to, most]: [f32; 2]| from + (to - from) * ((deepest - least) / (most - least));
        let (mut distances, mut brackets) = (self.lengths, [Bracket::default(); LANES]);
        self.probes = [self.lengths; 2];
        let [_, whole] = self.sound(gather);
        self.rays &= (0..LANES).fold(0, |hidden, lane| hidden | u16::from(whole[lane] > deepest) << lane);
        for lane in lanes::each(self.rays) {
            let clear = [self.extents[0][lane].max(0.0), 0.0];
            let hidden = [self.extents[1][lane].min(self.lengths[lane]), whole[lane]];
            brackets[lane] = Bracket { clear, hidden, guess: crossing(clear, hidden) };
        }
        for step in 0..=STEPS[1] {
            for lane in lanes::each(self.rays) {
                let Bracket { clear, hidden, guess } = brackets[lane];
                if hidden[0] - clear[0] <= precision || step == STEPS[1] {
                    distances[lane] = crossing(clear, hidden).max(clear[0]).min(hidden[0]);
                    self.rays ^= 1 << lane;
                }
                let is_sound = step < STEPS[0] && clear[0] < guess && guess < hidden[0];
                let middle = if is_sound { guess } else { 0.5 * (clear[0] + hidden[0]) };
                self.probes[0][lane] = (middle - 0.49 * precision).max(clear[0]);
                self.probes[1][lane] = (middle + 0.49 * precision).min(hidden[0]);
            }
            if self.rays == 0 {
                break;
            }
            let depths = self.sound(gather);
            for lane in lanes::each(self.rays) {
                let ([near, far], bracket) =
                    ([0, 1].map(|it| [self.probes[it][lane], depths[it][lane]]), &mut brackets[lane]);
                (bracket.clear, bracket.hidden) = match [near[1] > deepest, far[1] > deepest] {
                    [true, _] => (bracket.clear, near),
                    [false, true] => (near, far),
                    [false, false] => (far, bracket.hidden),
                };
                bracket.guess = crossing(near, far);
            }
        }
        distances
    }

    /// The optical depths before the probes.
    fn sound(&mut self, gather: &dyn Fn(&mut Self)) -> [Column; 2] {
        let ends = || lanes::each(self.rays).map(|lane| self.direction(lane) * self.probes[1][lane]);
        let way = ends().sum::<Vec3>().normalize_or_zero();
        let (mut span, mut squared) = ([0.0_f32; 2], 0.0_f32);
        for end in ends() {
            let along = end.dot(way);
            (span, squared) =
                ([span[0].min(along), span[1].max(along)], squared.max(end.distance_squared(way * along)));
        }
        (self.axis, self.reach) = (Segment::new(self.axis.start, way, span), 1.001 * squared.sqrt());
        (self.sums, self.extents) = (Default::default(), [[f32::MAX; LANES], [f32::MIN; LANES]]);
        gather(self);
        let mut depths = [[0.0; LANES]; 2];
        dispatch!(self.medium.simd, simd => for (depth, sums) in depths.iter_mut().zip(&self.sums) {
            *depth = Sums::load(simd, sums).optical_depths(&self.medium.optics).to_array();
        });
        depths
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
