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

/// What one step of the search must take in.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// In pixels.
    pub area: f32,
    pub halvings: u8,
    /// What a smaller pass that begins here costs, in fragments. It may be infinite.
    pub pass_cost: f32,
}

#[derive(Debug, Default)]
pub(super) struct Runs {
    /// For each need: a bit for each size that was the cheapest so far, and above those one for each whose run begins here.
    steps: Vec<u8>,
    /// The last comes first.
    found: Vec<(Range<usize>, u32)>,
}

impl Runs {
    /// Which of the needs each run has, and its divisor, in order.
    pub fn find(&mut self, needs: impl Iterator<Item = Need>) -> impl Iterator<Item = (Range<usize>, u32)> {
        let mut costs = Vec4::ZERO;
        self.steps.clear();
        for Need { area, halvings, pass_cost } in needs {
            let (least, change) = (least_of(costs), PASSES * pass_cost);
            self.steps.push((costs.cmpeq(least).bitmask() | costs.cmpgt(least + change).bitmask() << 4) as u8);
            // Costs count from the least, so that a small piece is not lost in the rounding of a large sum.
            let added = (costs - least).min(change) + FRAGMENTS * area;
            costs = Vec4::select(HALVINGS.cmpgt(Vec4::splat(halvings.into())), Vec4::INFINITY, added);
        }

        self.found.clear();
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

    /// Makes room for this many needs, and as many runs as a plan is likely to have.
    pub fn reserve(&mut self, needs: usize, runs: usize) {
        self.steps.reserve(needs.next_power_of_two().saturating_sub(self.steps.len()));
        self.found.reserve(runs.saturating_sub(self.found.len()));
    }
}

/// The least lane, in all of them.
#[inline(always)]
fn least_of(costs: Vec4) -> Vec4 {
    let pairs = costs.min(costs.zwxy());
    pairs.min(pairs.yxwz())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(needs: &[(f32, u8)], pass_cost: f32) -> Vec<(Range<usize>, u32)> {
        Runs::default().find(needs.iter().map(|&(area, halvings)| Need { area, halvings, pass_cost })).collect()
    }

    #[test]
    fn a_run_is_as_fine_as_its_finest_piece_unless_another_pass_is_cheaper() {
        let needs = [(640.0, 3), (1.0, 0), (640.0, 3), (64.0, 2)];
        assert_eq!(runs(&needs, 100.0), [(0..1, 8), (1..2, 1), (2..4, 4)]);
        assert_eq!(runs(&needs, 1.0), [(0..1, 8), (1..2, 1), (2..3, 8), (3..4, 4)]);
        assert_eq!(runs(&needs, f32::INFINITY), [(0..4, 1)]);
    }
}
