//! A spatial index: which of many balls does a segment touch? It is scratch, built anew when the balls have moved.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use glam::Vec3;

const WIDTH: usize = 8;
/// Enough levels for any number of balls that fits a `u32`.
const MOST_LEVELS: usize = 11;

/// A stretch of a line. With no length it is a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub start: Vec3,
    /// A unit vector, or zero.
    pub direction: Vec3,
    /// How far along the direction it begins and ends.
    pub ends: [f32; 2],
}

impl Segment {
    pub fn between(start: Vec3, end: Vec3) -> Self {
        Self { start, direction: (end - start).normalize_or_zero(), ends: [0.0, start.distance(end)] }
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        let offset = point - self.start;
        offset.distance(self.direction * offset.dot(self.direction).max(self.ends[0]).min(self.ends[1]))
    }

    /// The whole line through a point, along one of the world's axes.
    pub fn line(start: Vec3, axis: Vec3) -> Self {
        Self { start, direction: axis, ends: [f32::NEG_INFINITY, f32::INFINITY] }
    }
}

/// Eight balls, side by side. An empty lane has a NaN radius, which touches nothing.
#[derive(Clone, Copy, Debug)]
struct Node {
    center: [[f32; WIDTH]; 3],
    radius: [f32; WIDTH],
}

impl Node {
    fn of(balls: impl Iterator<Item = (Vec3, f32)>) -> Self {
        let mut node = Self { center: [[0.0; WIDTH]; 3], radius: [f32::NAN; WIDTH] };
        for (lane, (center, radius)) in balls.enumerate().take(WIDTH) {
            let [x, y, z] = &mut node.center;
            (x[lane], y[lane], z[lane], node.radius[lane]) = (center.x, center.y, center.z, radius);
        }
        node
    }

    /// A ball that holds all of its balls.
    fn bound(&self) -> (Vec3, f32) {
        let [x, y, z] = &self.center;
        let middle = |along: &[f32; WIDTH]| {
            let low = lowest(std::array::from_fn(|lane| along[lane] - self.radius[lane]));
            0.5 * (low - lowest(std::array::from_fn(|lane| -along[lane] - self.radius[lane])))
        };
        let center = Vec3::new(middle(x), middle(y), middle(z));
        let reach = |lane: usize| center.distance(Vec3::new(x[lane], y[lane], z[lane])) + self.radius[lane];
        let radius = -lowest(std::array::from_fn(|lane| -reach(lane)));
        if center.is_finite() { (center, radius * 1.000_01) } else { (Vec3::ZERO, f32::INFINITY) }
    }

    /// A bit for each ball that comes within `reach` of the segment.
    #[inline(always)]
    fn touched<S: Simd>(&self, simd: S, segment: &Segment, reach: f32) -> u8 {
        let Segment { start, direction: way, ends: [near, far] } = *segment;
        let [x, y, z] = &self.center;
        let x = f32x8::from_slice(simd, x) - start.x;
        let y = f32x8::from_slice(simd, y) - start.y;
        let z = f32x8::from_slice(simd, z) - start.z;
        let along = (x * way.x + y * way.y + z * way.z).max(near).min(far);
        let (x, y, z) = (x - along * way.x, y - along * way.y, z - along * way.z);
        let radius = f32x8::from_slice(simd, &self.radius) * 1.000_01 + reach;
        (x * x + y * y + z * z).simd_le(radius * radius).to_bitmask() as u8
    }
}

/// Ignores NaNs.
fn lowest(lanes: [f32; WIDTH]) -> f32 {
    lanes.into_iter().fold(f32::INFINITY, |low, value| if value < low { value } else { low })
}

/// Balls in Morton order, eight to a node, under levels of nodes that each bound eight below.
#[derive(Debug, Default)]
pub(crate) struct BallTree {
    /// Each ball's Morton code above its index, sorted.
    order: Vec<u64>,
    /// The leaves, then each level above them. The last is the root.
    nodes: Vec<Node>,
    /// Where each level begins in `nodes`.
    starts: [usize; MOST_LEVELS],
    levels: usize,
}

impl BallTree {
    pub fn rebuild<T>(&mut self, items: &[T], ball: impl Fn(&T) -> (Vec3, f32)) {
        let centers = items.iter().map(|item| ball(item).0);
        let (low, high) = centers.clone().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let cells_per_unit = 1023.0 / (high - low).max_element();
        self.order.clear();
        self.order.extend((0..).zip(centers).map(|(index, at)| morton((at - low) * cells_per_unit) << 32 | index));
        self.order.sort_unstable();

        self.nodes.clear();
        let leaf = |keys: &[u64]| Node::of(keys.iter().map(|&key| ball(&items[key as u32 as usize])));
        self.nodes.extend(self.order.chunks(WIDTH).map(leaf));
        self.levels = 1;
        while self.nodes.len() - self.starts[self.levels - 1] > 1 {
            let below = self.starts[self.levels - 1]..self.nodes.len();
            self.starts[self.levels] = below.end;
            self.levels += 1;
            for first in below.clone().step_by(WIDTH) {
                let node = Node::of(self.nodes[first..below.end].iter().map(Node::bound));
                self.nodes.push(node);
            }
        }
    }

    /// Calls `found` once with the index of each ball within `reach` of the segment, and of a few that just miss.
    pub fn search(&self, level: Level, segment: &Segment, reach: f32, mut found: impl FnMut(usize)) {
        // A margin for rounding, so that the index never hides a ball that an exact test would count.
        let length = if segment.ends[1].is_finite() { segment.ends[1] } else { 0.0 };
        let reach = reach + 4e-6 * (segment.start.abs().max_element() + length + reach);
        if !self.nodes.is_empty() {
            dispatch!(level, simd => self.descend(simd, segment, reach, &mut found));
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, segment: &Segment, reach: f32, found: &mut impl FnMut(usize)) {
        let mut waiting = [(0u32, 0u32); WIDTH * MOST_LEVELS];
        waiting[0] = (self.levels as u32 - 1, 0);
        let mut count = 1;
        while count > 0 {
            count -= 1;
            let (level, place) = waiting[count];
            let mut lanes = self.nodes[self.starts[level as usize] + place as usize].touched(simd, segment, reach);
            while lanes != 0 {
                let child = place * WIDTH as u32 + lanes.trailing_zeros();
                lanes &= lanes - 1;
                if level == 0 {
                    found(self.order[child as usize] as u32 as usize);
                } else {
                    waiting[count] = (level - 1, child);
                    count += 1;
                }
            }
        }
    }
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
