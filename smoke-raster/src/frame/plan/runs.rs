//! The cheapest way to cut a volume's pieces into runs of one size each, by Viterbi's algorithm.

use std::ops::Range;

use glam::{Vec4, Vec4Swizzles};

use super::softness::COARSEST;

/// Each vector here has a lane for each number of halvings. These are the fragments for each of the picture's pixels.
const FRAGMENTS: Vec4 = Vec4::new(1.0, 1.0 / 4.0, 1.0 / 16.0, 1.0 / 64.0);
const HALVINGS: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);
const _: () = assert!(COARSEST == 1 << 3);
/// What a pass costs, beside a smaller one, which must be scaled up.
const PASSES: Vec4 = Vec4::new(0.5, 1.0, 1.0, 1.0);

/// What a pass of some size costs beside a smaller one.
pub(super) fn weight(divisor: u32) -> f32 {
    PASSES[divisor.ilog2() as usize]
}

#[derive(Debug, Default)]
pub(super) struct Runs {
    /// For each piece: a bit for each size that was the cheapest so far, and above those one for each whose run begins here.
    steps: Vec<u8>,
    /// The last comes first.
    found: Vec<(Range<usize>, u32)>,
}

impl Runs {
    /// Each run's pieces and its divisor, in drawing order. `needs` has each piece's area, and how often it may be halved.
    pub fn find(
        &mut self,
        needs: impl ExactSizeIterator<Item = (f32, u8)>,
        pass_cost: f32,
        may_split: bool,
    ) -> impl Iterator<Item = (Range<usize>, u32)> {
        let mut costs = PASSES * pass_cost;
        let change = if may_split { costs } else { Vec4::INFINITY };
        self.steps.clear();
        self.steps.reserve(needs.len().next_power_of_two());
        self.steps.extend(needs.map(|(area, halvings)| {
            let least = least_of(costs);
            let step = costs.cmpeq(least).bitmask() | costs.cmpgt(least + change).bitmask() << 4;
            // Costs count from the least, so that a small piece is not lost in the rounding of a large sum.
            let added = (costs - least).min(change) + FRAGMENTS * area;
            let is_too_coarse = HALVINGS.cmpgt(Vec4::splat(halvings.into()));
            costs = Vec4::select(is_too_coarse, Vec4::INFINITY, added);
            step as u8
        }));

        self.found.clear();
        self.found.reserve(64);
        let finest = |sizes: u32| sizes.trailing_zeros() % 4;
        let (mut halvings, mut end) = (finest(costs.cmpeq(least_of(costs)).bitmask()), self.steps.len());
        for (place, &step) in self.steps.iter().enumerate().rev() {
            if step >> 4 >> halvings & 1 == 1 || place == 0 {
                self.found.push((place..end, 1 << halvings));
                (halvings, end) = (finest(step.into()), place);
            }
        }
        self.found.iter().rev().cloned()
    }
}

/// The least lane, in all of them.
#[inline(always)]
fn least_of(costs: Vec4) -> Vec4 {
    let pairs = costs.min(costs.zwxy());
    pairs.min(pairs.yxwz())
}
