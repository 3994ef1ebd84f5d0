use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Axes, Rect};
use crate::simulation::lanes::{Column, LANES};

/// The lines from one rectangle to another that faces it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tube {
    /// The first lies in this plane, and the other `length` over it.
    pub axes: Axes,
    pub length: f32,
    pub ends: [Rect; 2],
}

impl Tube {
    /// The point that is this far along its middle line.
    pub fn middle(&self, distance: f32) -> Vec3 {
        self.axes.global(self.section(distance).center()) + self.axes.z * distance
    }

    #[inline]
    pub fn section(&self, distance: f32) -> Rect {
        self.ends[0].lerp(self.ends[1], distance / self.length)
    }

    /// The most that any line moves along x and along y in a unit of length.
    #[inline]
    pub fn steepest(&self) -> Vec2 {
        let [start, end] = self.ends;
        (end.high - start.low).max(start.high - end.low) / self.length
    }

    /// Halves the longest side of its ends, four times over.
    pub fn parts(&self) -> TubeParts {
        let mut size = self.ends.map(|end| end.size());
        let mut middles = self.ends.map(|end| [[end.center().x; LANES], [end.center().y; LANES]]);
        for bit in [8, 4, 2, 1] {
            let end = usize::from(size[1].max_element() >= size[0].max_element());
            let axis = usize::from(size[end].y >= size[end].x);
            size[end][axis] *= 0.5;
            for (lane, middle) in middles[end][axis].iter_mut().enumerate() {
                *middle += size[end][axis] * if lane & bit == 0 { -0.5 } else { 0.5 };
            }
        }
        TubeParts { whole: *self, half: size.map(|size| 0.5 * size), middles }
    }

    /// Whether any of its lines, drawn on past its ends, may touch the hull of some points in its axes.
    pub fn may_touch(&self, points: &[Vec3], gap: f32) -> bool {
        let sides = |point: &Vec3| {
            let (Rect { low, high }, is_between) = (self.section(point.z), (0.0..=self.length).contains(&point.z));
            if is_between {
                point.xy().cmpgt(high + gap).bitmask() << 2 | point.xy().cmplt(low - gap).bitmask()
            } else {
                0
            }
        };
        points.iter().map(sides).fold(u32::MAX, |all, sides| all & sides) == 0
    }

    /// The shares of a segment, in its axes, between which that is within `gap` of each of its six sides.
    pub fn clip(&self, from: Vec3, to: Vec3, gap: f32) -> Option<[f32; 2]> {
        let aside = (1.0 + self.steepest()) * gap;
        let beyond = |point: Vec3| {
            let Rect { low, high } = self.section(point.z);
            let (over, under) = (point.xy() - high - aside, low - aside - point.xy());
            [over.x, over.y, under.x, under.y, -point.z - gap, point.z - self.length - gap]
        };
        beyond(from).into_iter().zip(beyond(to)).try_fold([0.0_f32, 1.0], |[first, last], (start, end)| {
            let shares = match (start > 0.0, end > 0.0) {
                (true, true) => return None,
                (true, false) => [first.max(start / (start - end)), last],
                (false, true) => [first, last.min(start / (start - end))],
                (false, false) => [first, last],
            };
            (shares[0] <= shares[1]).then_some(shares)
        })
    }
}

/// Sixteen tubes of one size, which have all the lines of a whole one. Each four of them in turn make a quarter of it.
pub(crate) struct TubeParts {
    pub whole: Tube,
    /// For each end: half their size, and their middles along x and along y.
    pub half: [Vec2; 2],
    pub middles: [[Column; 2]; 2],
}

impl TubeParts {
    #[inline]
    pub fn get(&self, part: usize) -> Tube {
        let end = |[x, y]: &[Column; 2], half: Vec2| {
            let middle = Vec2::new(x[part], y[part]);
            Rect { low: middle - half, high: middle + half }
        };
        Tube { ends: [end(&self.middles[0], self.half[0]), end(&self.middles[1], self.half[1])], ..self.whole }
    }
}
