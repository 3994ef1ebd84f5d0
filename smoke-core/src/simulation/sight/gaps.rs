//! The stretches of a line that lie inside bullet holes.

use super::Segment;
use crate::Vec3;
use crate::optics::Hole;

/// A line with more stretches inside holes than this keeps the longest.
const MOST_GAPS: usize = 31;

/// They are in order, and none overlaps another.
#[derive(Clone, Copy, Default)]
pub(super) struct Gaps {
    stretches: [[f32; 2]; MOST_GAPS + 1],
    count: usize,
}

impl Gaps {
    /// In 2D a hole is open at every depth.
    #[inline(never)]
    pub fn find(&mut self, holes: &[Hole], line: &Segment, is_2d: bool) {
        let [start, direction] = [line.start, line.direction].map(|it| if is_2d { it.with_z(0.0) } else { it });
        let near = holes.iter().filter(|hole| !is_far_from(hole, start, direction, is_2d));
        self.count = 0;
        near.filter_map(|hole| hole.stretch(start, direction))
            .filter(|[from, to]| *to >= line.ends[0] && *from <= line.ends[1])
            .for_each(|stretch| self.add(stretch));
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
        if self.count > MOST_GAPS {
            let length = |&place: &usize| self.stretches[place][1] - self.stretches[place][0];
            let shortest = (0..self.count).min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default();
            self.stretches.copy_within(shortest + 1.., shortest);
            self.count -= 1;
        }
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
