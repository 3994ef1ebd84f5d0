//! A spatial index: which of many balls does a segment touch? It is scratch, built anew when the balls have moved.

use std::array;

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::Segment;
use crate::simulation::geometry::inv_direction;
use crate::simulation::simd::{SimdLevel, dispatch};

const WIDTH: usize = 8;
/// Enough levels for any number of balls that fits a `u32`.
const MOST_LEVELS: usize = 11;

type Lanes = [f32; WIDTH];
/// The low corner of a box, and the high one.
type Corners = [Vec3; 2];

/// Eight balls, side by side. An empty lane has a NaN radius, which touches nothing.
#[derive(Clone, Copy, Debug)]
struct Leaf {
    center: [Lanes; 3],
    radius: Lanes,
}

impl Leaf {
    fn of(balls: impl Iterator<Item = (Vec3, f32)>) -> Self {
        let mut leaf = Self { center: [[0.0; WIDTH]; 3], radius: [f32::NAN; WIDTH] };
        for (lane, (center, radius)) in balls.enumerate().take(WIDTH) {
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
    fn touched<S: Simd>(&self, simd: S, segment: &Segment, reach: f32) -> u8 {
        let Segment { start, direction: way, ends: [near, far] } = *segment;
        let [x, y, z] = &self.center;
        let x = f32x8::from_slice(simd, x) - start.x;
        let y = f32x8::from_slice(simd, y) - start.y;
        let z = f32x8::from_slice(simd, z) - start.z;
        let along = (x * way.x + y * way.y + z * way.z).max(near).min(far);
        let (x, y, z) = (x - along * way.x, y - along * way.y, z - along * way.z);
        let radius = f32x8::from_slice(simd, &self.radius) + reach;
        (x * x + y * y + z * z).simd_le(radius * radius).to_bitmask() as u8
    }
}

/// The low corners of eight boxes, and the high ones. An empty lane's box is inside out, and touches nothing.
///
/// Where Morton order jumps, a group is long and thin, and a ball around it would be mostly air.
#[derive(Clone, Copy, Debug)]
struct Branch([[Lanes; 3]; 2]);

impl Branch {
    fn of(boxes: impl Iterator<Item = Corners>) -> Self {
        let mut sides = [[[f32::INFINITY; WIDTH]; 3], [[f32::NEG_INFINITY; WIDTH]; 3]];
        for (lane, corners) in boxes.enumerate().take(WIDTH) {
            for ([x, y, z], corner) in sides.iter_mut().zip(corners) {
                (x[lane], y[lane], z[lane]) = corner.into();
            }
        }
        Self(sides)
    }

    /// It ignores NaNs.
    fn corners(&self) -> Corners {
        let lowest = |lanes: Lanes| lanes.into_iter().fold(f32::INFINITY, |low, at| if at < low { at } else { low });
        let [low, high] = self.0;
        [low.map(lowest).into(), high.map(|lanes| -lowest(lanes.map(|at| -at))).into()]
    }

    /// A bit for each box that the segment passes through, once it is grown by `reach`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn touched<S: Simd>(&self, simd: S, segment: &Segment, inv_direction: Vec3, reach: f32) -> u8 {
        let (mut enters, mut leaves) = (f32x8::splat(simd, segment.ends[0]), f32x8::splat(simd, segment.ends[1]));
        for axis in 0..3 {
            let (first, start, inv_direction) =
                (usize::from(inv_direction[axis] < 0.0), segment.start[axis], inv_direction[axis]);
            let reach = reach.copysign(inv_direction);
            enters = enters.max((f32x8::from_slice(simd, &self.0[first][axis]) - (start + reach)) * inv_direction);
            leaves = leaves.min((f32x8::from_slice(simd, &self.0[1 - first][axis]) - (start - reach)) * inv_direction);
        }
        (enters.simd_le(leaves) & enters.simd_lt(f32::INFINITY)).to_bitmask() as u8
    }
}

/// Balls in Morton order, eight to a leaf, under levels of branches that each bound eight below.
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
        let centers = items.iter().map(|item| ball(item).0);
        let (low, high) = centers.clone().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let cells_per_unit = 1023.0 / (high - low).max_element();
        self.order.clear();
        self.order.extend((0..).zip(centers).map(|(index, at)| morton((at - low) * cells_per_unit) << 32 | index));
        self.order.sort_unstable();

        self.leaves.clear();
        let leaf = |keys: &[u64]| Leaf::of(keys.iter().map(|&key| ball(&items[key as u32 as usize])));
        self.leaves.extend(self.order.chunks(WIDTH).map(leaf));
        self.branches.clear();
        self.branches.extend(self.leaves.chunks(WIDTH).map(|leaves| Branch::of(leaves.iter().map(Leaf::corners))));
        self.top = 0;
        while self.branches.len() - self.starts[self.top] > 1 {
            let below = self.starts[self.top]..self.branches.len();
            self.top += 1;
            self.starts[self.top] = below.end;
            for first in below.clone().step_by(WIDTH) {
                let branch = Branch::of(self.branches[first..below.end].iter().map(Branch::corners));
                self.branches.push(branch);
            }
        }
    }

    /// Calls `found` once with the index of each ball within `reach` of the segment, and of a few that just miss.
    pub fn search(&self, level: SimdLevel, segment: &Segment, reach: f32, mut found: impl FnMut(usize)) {
        // A margin for rounding, so that the index never hides a ball that an exact test would count.
        let length = if segment.ends[1].is_finite() { segment.ends[1] } else { 0.0 };
        let reach = reach + 4e-6 * (segment.start.abs().max_element() + length + reach);
        let is_valid = segment.start.is_finite() && segment.ends[0] <= segment.ends[1] && reach.is_finite();
        if is_valid && !self.leaves.is_empty() {
            dispatch!(level, simd => self.descend(simd, segment, reach, &mut found));
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, segment: &Segment, reach: f32, found: &mut impl FnMut(usize)) {
        let inv_direction = inv_direction(segment.direction);
        let mut waiting = [(0u32, 0u32); WIDTH * MOST_LEVELS];
        waiting[0] = (self.top as u32, 0);
        let mut count = 1;
        while count > 0 {
            count -= 1;
            let (level, place) = waiting[count];
            let branch = &self.branches[self.starts[level as usize] + place as usize];
            for child in children(place, branch.touched(simd, segment, inv_direction, reach)) {
                if level > 0 {
                    waiting[count] = (level - 1, child);
                    count += 1;
                    continue;
                }
                for ball in children(child, self.leaves[child as usize].touched(simd, segment, reach)) {
                    found(self.order[ball as usize] as u32 as usize);
                }
            }
        }
    }
}

/// The places, one level down, of some lanes of the node at `place`.
#[inline(always)]
fn children(place: u32, mut lanes: u8) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros())?;
        lanes &= lanes - 1;
        Some(place * WIDTH as u32 + lane)
    })
}

/// Interleaves ten bits of each coordinate, so that neighbours in space are mostly neighbours in order.
fn morton(cell: Vec3) -> u64 {
    let spread = |coordinate: f32| {
        let bits = (coordinate as u32).min(1023);
        let bits = (bits | bits << 16) & 0x0300_00ff;
        let bits = (bits | bits << 8) & 0x0300_f00f;
        let bits = (bits | bits << 4) & 0x030c_30c3;
        (bits | bits << 2) & 0x0924_9249
    };
    u64::from(spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2)
}
