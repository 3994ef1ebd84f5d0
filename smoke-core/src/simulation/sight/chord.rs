//! The smoke of one ball along one line, less what walls and holes take out of it.

use super::Segment;
use crate::Vec3;
use crate::optics::{Ball, Cuts, Hole, Optics, Profile};

/// A line with more stretches inside holes than this keeps the longest.
const MOST_GAPS: usize = 32;

pub(super) struct Chord {
    /// How far along the line its middle is.
    middle: f32,
    per_half: f32,
    /// What the cuts leave, in halves from the middle.
    ends: [f32; 2],
    /// The smoke of the whole chord, were it not cut.
    stamp: f32,
    profile: Profile,
}

impl Chord {
    #[inline]
    pub fn new(optics: &Optics, line: &Segment, ball: &Ball, cuts: Option<&Cuts>) -> Option<Self> {
        let offset = ball.center - line.start;
        let middle = offset.dot(line.direction);
        let (weight, squared) = optics.weight_and_reach(ball);
        let aside = offset - line.direction * middle;
        let inside = squared - aside.length_squared();
        (inside > 0.0).then(|| {
            let (profile, half) = (optics.profile(ball.layer), inside.sqrt());
            let (ends, kept) = cuts.map_or(([-1.0, 1.0], 1.0), |cuts| cuts.clip(-aside, line.direction * half));
            Self { middle, per_half: 1.0 / half, ends, stamp: weight * profile.stamp(inside / squared) * kept, profile }
        })
    }

    /// How far along the line it begins and ends.
    pub fn extent(&self) -> [f32; 2] {
        self.ends.map(|end| self.middle + end / self.per_half)
    }

    /// The smoke between two distances along the line.
    #[inline]
    pub fn amount(&self, [from, to]: [f32; 2], gaps: &Gaps) -> f32 {
        let share = |[from, to]: [f32; 2]| {
            let [from, to] = [from, to].map(|end| (end - self.middle) * self.per_half);
            let (from, to) = (
                if from < self.ends[0] { self.ends[0] } else { from },
                if to > self.ends[1] { self.ends[1] } else { to },
            );
            if from < to { self.profile.share_to(to) - self.profile.share_to(from) } else { 0.0 }
        };
        let holed: f32 = gaps.all().iter().map(|gap| share([gap[0].max(from), gap[1].min(to)])).sum();
        self.stamp * (share([from, to]) - holed)
    }
}

/// Whether a line passes well clear of a hole, which a plane that holds the line and misses the hole shows.
#[inline(always)]
fn is_far_from(hole: &Hole, start: Vec3, direction: Vec3, is_2d: bool) -> bool {
    let (from, to) = (hole.from - start, hole.to - start);
    let axis = if is_2d { Vec3::Z } else { to - from };
    let across = direction.cross(axis);
    let (first, second) = (from.dot(across), to.dot(across));
    // Along a hole, `across` is all rounding.
    let rounding = 1e-10 * (from.length_squared() + to.length_squared()) * axis.length_squared();
    let gap = 2.0 * hole.radius * hole.radius * across.length_squared() + rounding;
    (first * second > 0.0) & (first * first > gap) & (second * second > gap)
}

/// The stretches of a line that lie inside holes. None overlaps another.
#[derive(Clone, Copy, Default)]
pub(super) struct Gaps {
    stretches: [[f32; 2]; MOST_GAPS],
    count: usize,
}

impl Gaps {
    /// In 2D a hole is open at every depth.
    pub fn of(holes: &[Hole], line: &Segment, is_2d: bool) -> Self {
        let [start, direction] = [line.start, line.direction].map(|it| if is_2d { it.with_z(0.0) } else { it });
        let stretches = holes
            .iter()
            .filter(|hole| !is_far_from(hole, start, direction, is_2d))
            .filter_map(|hole| hole.stretch(start, direction));
        let mut gaps = Self::default();
        stretches
            .filter(|[from, to]| *to >= line.ends[0] && *from <= line.ends[1])
            .for_each(|stretch| gaps.add(stretch));
        gaps
    }

    #[inline]
    pub fn all(&self) -> &[[f32; 2]] {
        &self.stretches[..self.count]
    }

    fn add(&mut self, [mut from, mut to]: [f32; 2]) {
        for index in (0..self.count).rev() {
            let [start, end] = self.stretches[index];
            // Holes that follow each other, as a slow bullet's do, meet only to within rounding.
            let slack = 1e-5 * end.abs().min(to.abs()).min(1e9) + 1e-3 * (to - from).min(end - start).min(1e9);
            if start <= to + slack && from <= end + slack {
                (from, to, self.count) = (from.min(start), to.max(end), self.count - 1);
                self.stretches[index] = self.stretches[self.count];
            }
        }
        let length = |[from, to]: &[f32; 2]| to - from;
        if self.count < MOST_GAPS {
            self.stretches[self.count] = [from, to];
            self.count += 1;
        } else if let Some(shortest) = self.stretches.iter_mut().min_by(|a, b| length(a).total_cmp(&length(b)))
            && length(shortest) < to - from
        {
            *shortest = [from, to];
        }
    }
}
