//! A spatial index: which of many balls does a segment touch? It is scratch, built anew when the balls have moved.

use std::array;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Segment;
use crate::simulation::geometry::morton;
use crate::simulation::lanes::{self, Column, Floats, LANES};
use crate::simulation::simd::{SimdLevel, dispatch};

/// Enough levels for any number of balls that fits a `u32`.
const MOST_LEVELS: usize = 8;
/// No more leaves than this are all tested, with no branches over them.
const FEW_LEAVES: usize = 12;

/// The low corner of a box, and the high one.
type Corners = [Vec3; 2];

/// Sixteen balls, side by side. An empty lane has a NaN radius, which touches nothing.
#[derive(Clone, Copy, Debug)]
struct Leaf {
    center: [Column; 3],
    radius: Column,
}

impl Leaf {
    fn of(balls: impl Iterator<Item = (Vec3, f32)>) -> Self {
        let mut leaf = Self { center: [[0.0; LANES]; 3], radius: [f32::NAN; LANES] };
        for (lane, (center, radius)) in balls.enumerate().take(LANES) {
            let [x, y, z] = &mut leaf.center;
            (x[lane], y[lane], z[lane], leaf.radius[lane]) = (center.x, center.y, center.z, radius * 1.000_01);
        }
        leaf
    }

    fn corners(&self) -> Corners {
        let edges = |side: f32| self.center.map(|at| array::from_fn(|lane| at[lane] + side * self.radius[lane]));
        Branch([edges(-1.0), edges(1.0)]).corners()
    }

    /// A bit for each ball that comes within `reach` of the segment.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn touched<S: Simd>(&self, simd: S, segment: &Segment, reach: f32) -> u16 {
        let Segment { start, direction: way, ends: [near, far], .. } = *segment;
        let [x, y, z] = &self.center;
        let x = Floats::from_slice(simd, x) - start.x;
        let y = Floats::from_slice(simd, y) - start.y;
        let z = Floats::from_slice(simd, z) - start.z;
        let along = (x * way.x + y * way.y + z * way.z).max(near).min(far);
        let (x, y, z) = (x - along * way.x, y - along * way.y, z - along * way.z);
        let radius = Floats::from_slice(simd, &self.radius) + reach;
        (x * x + y * y + z * z).simd_le(radius * radius).to_bitmask() as u16
    }
}

/// The low corners of sixteen boxes, and the high ones. An empty lane's box is inside out, and touches nothing.
///
/// Where Morton order jumps, a group is long and thin, and a ball around it would be mostly air.
#[derive(Clone, Copy, Debug)]
struct Branch([[Column; 3]; 2]);

impl Branch {
    fn of(boxes: impl Iterator<Item = Corners>) -> Self {
        let mut sides = [[[f32::INFINITY; LANES]; 3], [[f32::NEG_INFINITY; LANES]; 3]];
        for (lane, corners) in boxes.enumerate().take(LANES) {
            for ([x, y, z], corner) in sides.iter_mut().zip(corners) {
                (x[lane], y[lane], z[lane]) = corner.into();
            }
        }
        Self(sides)
    }

    /// It ignores NaNs.
    fn corners(&self) -> Corners {
        let lowest = |lanes: Column| lanes.into_iter().fold(f32::INFINITY, |low, at| if at < low { at } else { low });
        let [low, high] = self.0;
        [low.map(lowest).into(), high.map(|lanes| -lowest(lanes.map(|at| -at))).into()]
    }

    /// A bit for each box that the segment passes through, once it is grown by `reach`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn touched<S: Simd>(&self, simd: S, segment: &Segment, reach: f32) -> u16 {
        let (mut enters, mut leaves) = (Floats::splat(simd, segment.ends[0]), Floats::splat(simd, segment.ends[1]));
        for (axis, inv_direction) in segment.inv_direction.to_array().into_iter().enumerate() {
            let (first, start) = (usize::from(inv_direction < 0.0), segment.start[axis]);
            let reach = reach.copysign(inv_direction);
            enters = enters.max((Floats::from_slice(simd, &self.0[first][axis]) - (start + reach)) * inv_direction);
            leaves = leaves.min((Floats::from_slice(simd, &self.0[1 - first][axis]) - (start - reach)) * inv_direction);
        }
        (enters.simd_le(leaves) & enters.simd_lt(f32::INFINITY)).to_bitmask() as u16
    }
}

/// Balls in Morton order, sixteen to a leaf, under levels of branches that each bound sixteen below.
#[derive(Debug, Default)]
pub(crate) struct BallTree {
    /// Each ball's Morton code above its index, sorted.
    order: Vec<u64>,
    leaves: Vec<Leaf>,
    /// Level by level, from the leaves up. The last is the root.
    branches: Vec<Branch>,
    /// Where each level begins in `branches`.
    starts: [usize; MOST_LEVELS],
    top: usize,
}

impl BallTree {
    pub fn rebuild<T>(&mut self, items: &[T], ball: impl Fn(&T) -> (Vec3, f32)) {
        self.clear();
        self.finish(items, ball);
    }

    /// Begins a tree some of whose leaves are ready made.
    pub fn clear(&mut self) {
        self.leaves.clear();
    }

    /// Makes room for this many balls.
    pub fn reserve(&mut self, balls: usize) {
        (self.order, self.leaves) = (Vec::with_capacity(balls), Vec::with_capacity(balls.div_ceil(LANES)));
        self.branches = Vec::with_capacity(balls / (LANES * FEW_LEAVES) + 1);
    }

    /// Adds some `lanes` of balls that lie close together already.
    #[inline(always)]
    pub fn push_leaf(&mut self, center: [Column; 3], mut radius: Column, lanes: u16) {
        for (lane, radius) in radius.iter_mut().enumerate() {
            *radius = if lanes >> lane & 1 == 1 { *radius * 1.000_01 } else { f32::NAN };
        }
        self.leaves.push(Leaf { center, radius });
    }

    /// Sorts the other balls into leaves after those, and ends the tree.
    pub fn finish<T>(&mut self, items: &[T], ball: impl Fn(&T) -> (Vec3, f32)) {
        let centers = items.iter().map(|item| ball(item).0);
        let (low, high) = centers.clone().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let cells_per_unit = 1023.0 / (high - low).max_element();
        self.order.clear();
        self.order.extend((0..).zip(centers).map(|(index, at)| morton((at - low) * cells_per_unit) << 32 | index));
        self.order.sort_unstable();

        let leaf = |keys: &[u64]| Leaf::of(keys.iter().map(|&key| ball(&items[key as u32 as usize])));
        self.leaves.extend(self.order.chunks(LANES).map(leaf));
        self.branches.clear();
        if self.leaves.len() <= FEW_LEAVES {
            return;
        }
        self.branches.extend(self.leaves.chunks(LANES).map(|leaves| Branch::of(leaves.iter().map(Leaf::corners))));
        self.top = 0;
        while self.branches.len() - self.starts[self.top] > 1 {
            let below = self.starts[self.top]..self.branches.len();
            self.top += 1;
            self.starts[self.top] = below.end;
            for first in below.clone().step_by(LANES) {
                let branch = Branch::of(self.branches[first..below.end].iter().map(Branch::corners));
                self.branches.push(branch);
            }
        }
    }

    /// The indices of the balls in each leaf that was not ready made.
    pub fn leaves(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.order.chunks(LANES).map(|keys| keys.iter().map(|&key| key as u32 as usize))
    }

    /// Calls `found` once with the index of each ball within `reach` of the segment, and of a few that just miss.
    pub fn search(&self, level: SimdLevel, segment: &Segment, reach: f32, mut found: impl FnMut(usize)) {
        let mut leaves = self.descent(segment, reach);
        dispatch!(level, simd => while let Some((leaf, balls)) = leaves.next(simd) {
            lanes::each(balls).for_each(|lane| found(self.order[leaf * LANES + lane] as u32 as usize));
        });
    }

    /// The same search, a leaf at a time.
    #[inline]
    pub fn descent(&self, segment: &Segment, reach: f32) -> Descent<'_> {
        // A margin for rounding, so that the index never hides a ball that an exact test would count.
        let length = if segment.ends[1].is_finite() { segment.ends[1] } else { 0.0 };
        let reach = reach + 4e-6 * (segment.start.abs().max_element() + length + reach);
        let is_valid = segment.start.is_finite() && segment.ends[0] <= segment.ends[1] && reach.is_finite();
        let mut waiting = [(0, 0); _];
        let level = if self.leaves.len() <= FEW_LEAVES { 0 } else { self.top + 1 };
        waiting[level].1 = lanes::first(if level == 0 { self.leaves.len() } else { 1 }) * u16::from(is_valid);
        Descent { tree: self, segment: *segment, reach, waiting, level, highest: level }
    }
}

/// A search that is under way.
pub(crate) struct Descent<'a> {
    tree: &'a BallTree,
    segment: Segment,
    reach: f32,
    /// For the leaves and then each level of branches: the place of the first of sixteen, and those still to look at.
    waiting: [(u32, u16); MOST_LEVELS + 1],
    level: usize,
    highest: usize,
}

impl Descent<'_> {
    /// The next leaf that has any of the balls, with a bit for each.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Option<(usize, u16)> {
        loop {
            let (first, left) = &mut self.waiting[self.level];
            if *left == 0 {
                self.level = (self.level < self.highest).then_some(self.level + 1)?;
                continue;
            }
            let place = (*first + left.trailing_zeros()) as usize;
            *left &= *left - 1;
            if self.level > 0 {
                self.level -= 1;
                let branch = &self.tree.branches[self.tree.starts[self.level] + place];
                let touched = branch.touched(simd, &self.segment, self.reach);
                self.waiting[self.level] = ((place * LANES) as u32, touched);
            } else if let balls @ 1.. = self.tree.leaves[place].touched(simd, &self.segment, self.reach) {
                return Some((place, balls));
            }
        }
    }
}
