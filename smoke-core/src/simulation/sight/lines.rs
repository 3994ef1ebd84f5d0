use fearless_simd::prelude::*;
use glam::Vec3;

use super::Segment;
use crate::simulation::lanes::{self, Floats, LANES};
use crate::simulation::simd::{SimdLevel, dispatch};

/// A few segments, side by side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lines {
    groups: [Group; Self::MOST / LANES],
    count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Group {
    start: [[f32; LANES]; 3],
    direction: [[f32; LANES]; 3],
    length: [f32; LANES],
}

impl Lines {
    const MOST: usize = 64;

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds the segment between two finite points, if there is room for it.
    pub fn push(&mut self, from: Vec3, to: Vec3) -> bool {
        let Some(group) = self.groups.get_mut(self.count / LANES) else { return false };
        let (Segment { start, direction, ends }, lane) = (Segment::between(from, to), self.count % LANES);
        (0..3).for_each(|axis| (group.start[axis][lane], group.direction[axis][lane]) = (start[axis], direction[axis]));
        (group.length[lane], self.count) = (ends[1], self.count + 1);
        true
    }

    /// Whether any of them [may touch](Segment::may_touch) a ball.
    pub fn may_touch(&self, level: SimdLevel, center: Vec3, radius: f32) -> bool {
        dispatch!(level, simd => {
            let mut touching = 0;
            for (group, first) in self.groups.iter().zip((0..self.count).step_by(LANES)) {
                touching |= !group.missing(simd, center, radius) & lanes::first(self.count - first);
            }
            touching != 0
        })
    }
}

impl Group {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn missing<S: Simd>(&self, simd: S, center: Vec3, radius: f32) -> u16 {
        let zero = Floats::splat(simd, 0.0);
        let ([mut offset, mut direction], [mut along, mut whole, mut aside]) = ([[zero; 3]; 2], [zero; 3]);
        for axis in 0..3 {
            offset[axis] = center[axis] - Floats::load_array_ref(simd, &self.start[axis]);
            direction[axis] = Floats::load_array_ref(simd, &self.direction[axis]);
            (along, whole) = (along + offset[axis] * direction[axis], whole + offset[axis] * offset[axis]);
        }
        let along = along.max(0.0).min(Floats::load_array_ref(simd, &self.length));
        for axis in 0..3 {
            let gap = offset[axis] - direction[axis] * along;
            aside += gap * gap;
        }
        aside.simd_gt(whole * 1e-8 + 1.01 * radius * radius).to_bitmask() as u16
    }
}
