//! How far along a ray can one see?

use fearless_simd::prelude::*;

use super::chord::{Chords, Hiding, StoredChords, Sums};
use super::query::{Groups, Ray, SightQuery};
use super::{Medium, Segment};
use crate::simulation::lanes::Floats;
use crate::simulation::simd::dispatch;

/// A ray that meets more groups of balls than this searches for them again at each step.
const MOST_KEPT: usize = 32;
/// After this many steps of Newton's method, the rest are halvings. The last would end the search of any ray.
const STEPS: [usize; 2] = [5, 64];

/// A ray that keeps its chords, so that it can be asked what lies before any distance along it.
pub(crate) struct Sounding<'a> {
    ray: Ray<'a>,
    /// Where its smoke begins and ends.
    extent: [f32; 2],
    kept: [Option<StoredChords>; MOST_KEPT],
    /// It goes past the most if they do not fit.
    count: usize,
}

/// The distance at which the transmittance from the segment's start falls below `threshold`, or else its length. It is
/// within `precision` of the true one.
pub(crate) fn distance<'a>(
    medium: Medium<'a>,
    segment: Segment,
    threshold: f32,
    precision: f32,
    gather: &dyn Fn(&mut Sounding<'a>),
) -> f32 {
    let (ray, deepest) = (Ray::new(medium, segment), -libm::logf(threshold));
    let mut sounding = Sounding { ray, extent: [f32::MAX, f32::MIN], kept: [const { None }; _], count: 0 };
    if deepest < 0.0 {
        return 0.0;
    }
    gather(&mut sounding);
    let whole = sounding.ray.hiding.optical_depth(&medium.optics);
    let is_hidden = whole > deepest;
    if !is_hidden {
        return segment.ends[1];
    }
    // Each is a distance, and the optical depth before it.
    let [begins, ends] = sounding.extent;
    let (mut clear, mut hidden) = ([begins.max(0.0), 0.0], [ends.min(segment.ends[1]), whole]);
    let crossing =
        |[from, least]: [f32; 2], [to, most]: [f32; 2]| from + (to - from) * ((deepest - least) / (most - least));
    let mut guess = crossing(clear, hidden);
    for step in 0..STEPS[1] {
        if hidden[0] - clear[0] <= precision {
            break;
        }
        let is_sound = step < STEPS[0] && clear[0] < guess && guess < hidden[0];
        let middle = if is_sound { guess } else { 0.5 * (clear[0] + hidden[0]) };
        let distances = [(middle - 0.49 * precision).max(clear[0]), (middle + 0.49 * precision).min(hidden[0])];
        let depths = sounding.depths_at(distances, gather);
        let [near, far] = [0, 1].map(|side| [distances[side], depths[side]]);
        (clear, hidden) = match depths.map(|depth| depth > deepest) {
            [true, _] => (clear, near),
            [false, true] => (near, far),
            [false, false] => (far, hidden),
        };
        guess = crossing(near, far);
    }
    crossing(clear, hidden).max(clear[0]).min(hidden[0])
}

impl<'a> Sounding<'a> {
    fn depths_at(&mut self, distances: [f32; 2], gather: &dyn Fn(&mut Self)) -> [f32; 2] {
        let Medium { optics, simd, .. } = *self.ray.medium();
        if self.count > MOST_KEPT {
            return distances.map(|distance| {
                self.ray.restart(distance);
                gather(self);
                self.ray.hiding.optical_depth(&optics)
            });
        }
        let (gaps, mut hidings) = (self.ray.gaps(), [Hiding::default(); 2]);
        dispatch!(simd, simd => {
            let mut sums = [Sums::new(simd), Sums::new(simd)];
            for stored in self.kept[..self.count].iter().flatten() {
                let chords = Chords::load(simd, stored);
                for (sums, distance) in sums.iter_mut().zip(distances) {
                    chords.add_to(sums, distance, gaps);
                }
            }
            for (sums, hiding) in sums.iter().zip(&mut hidings) {
                sums.add_to(hiding, &optics);
            }
        });
        hidings.map(|hiding| hiding.optical_depth(&optics))
    }
}

impl SightQuery for Sounding<'_> {
    fn medium(&self) -> &Medium<'_> {
        self.ray.medium()
    }

    fn segment(&self) -> &Segment {
        self.ray.segment()
    }

    fn meet(&mut self, groups: &mut impl Groups) {
        let (Medium { optics, lowest_layer, simd, .. }, segment) = (*self.medium(), *self.segment());
        dispatch!(simd, simd => {
            let mut sums = Sums::new(simd);
            let [mut begins, mut ends] = [Floats::splat(simd, self.extent[0]), Floats::splat(simd, self.extent[1])];
            while let Some((group, lanes)) = groups.next(simd) {
                let chords = Chords::new(simd, &optics, &segment, group, lanes & group.hiding(lowest_layer));
                chords.add_to(&mut sums, segment.ends[1], self.ray.gaps());
                let [near, far] = chords.extents(segment.ends[1]);
                (begins, ends) = (begins.min(near), ends.max(far));
                if let Some(free) = self.kept.get_mut(self.count) {
                    *free = Some(chords.store());
                }
                self.count += 1;
            }
            sums.add_to(&mut self.ray.hiding, &optics);
            self.extent = [begins.reduce_min(), ends.reduce_max()];
        });
    }
}
