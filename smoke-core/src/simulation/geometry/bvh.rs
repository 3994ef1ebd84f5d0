//! A bounding volume hierarchy over things of any size, built from their Morton order.

use std::ops::Range;

use glam::Vec3;

use super::Aabb;
use crate::simulation::state::clone_by_field;

const LEAF_SIZE: usize = 4;
/// One level for each bit of a code, and of an index among equal codes.
const MOST_LEVELS: usize = 63 + 32;

/// What a search looks for. It may narrow as it goes.
pub(crate) trait Search<T: ?Sized> {
    /// How soon to look inside `bounds`, lowest first, if at all.
    fn rank(&self, bounds: &Aabb) -> Option<f32>;

    fn meet(&mut self, item: &T);
}

/// A node's first child follows it.
#[derive(Clone, Debug)]
struct Node {
    bounds: Aabb,
    /// Its items, as places in `order`.
    items: Range<u32>,
    /// 0 in a leaf.
    second: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Bvh {
    /// Each item's Morton code and its index, sorted.
    order: Vec<(u64, u32)>,
    /// Each item's place in `order`.
    places: Vec<u32>,
    nodes: Vec<Node>,
}

clone_by_field!(Bvh { order, places, nodes });

impl Bvh {
    pub fn rebuild(&mut self, count: usize, bounds: impl Fn(usize) -> Aabb) {
        let centers = (0..count).map(|index| bounds(index).center());
        let all = Aabb::of(centers.clone());
        let cells_per_unit = f32::from(u16::MAX) * 32.0 / (all.high - all.low).max_element();
        self.order.clear();
        self.order.extend(centers.zip(0..).map(|(at, index)| (morton((at - all.low) * cells_per_unit), index)));
        self.order.sort_unstable();
        self.places.resize(count, 0);
        (0..).zip(&self.order).for_each(|(place, &(_, index))| self.places[index as usize] = place);
        self.nodes.clear();
        // The most that there can be, so that moving things never make it grow.
        self.nodes.reserve(2 * count);
        if count > 0 {
            self.branch(0..count, &bounds);
        }
    }

    fn branch(&mut self, items: Range<usize>, bounds: &impl Fn(usize) -> Aabb) -> Aabb {
        let (own, keys) = (self.nodes.len(), &self.order[items.clone()]);
        self.nodes.push(Node { bounds: Aabb::EMPTY, items: items.start as u32..items.end as u32, second: 0 });
        self.nodes[own].bounds = if keys.len() <= LEAF_SIZE {
            keys.iter().fold(Aabb::EMPTY, |all, &(_, index)| all.union(bounds(index as usize)))
        } else {
            let highest_difference = (keys[0].0 ^ keys[keys.len() - 1].0).checked_ilog2();
            let before = highest_difference.map(|bit| keys.partition_point(|(code, _)| code >> bit & 1 == 0));
            let split = items.start + before.unwrap_or(keys.len() / 2);
            let first = self.branch(items.start..split, bounds);
            self.nodes[own].second = self.nodes.len() as u32;
            first.union(self.branch(split..items.end, bounds))
        };
        self.nodes[own].bounds
    }

    /// Gives back what only a rebuild or [`enlarge`](Self::enlarge) would use.
    pub fn freeze(&mut self) {
        self.places = Vec::new();
        self.nodes.shrink_to_fit();
    }

    pub fn bounds(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::EMPTY, |root| root.bounds)
    }

    /// Makes room for an item that has moved. Searches slow down as the boxes grow, until the next rebuild.
    pub fn enlarge(&mut self, index: usize, bounds: Aabb) {
        let mut at = 0;
        loop {
            self.nodes[at].bounds = self.nodes[at].bounds.union(bounds);
            at = match self.nodes[at].second {
                0 => return,
                _ if self.nodes[at + 1].items.contains(&self.places[index]) => at + 1,
                second => second as usize,
            };
        }
    }

    /// Shows the search the index of each item in a leaf that it ranks.
    #[inline]
    pub fn search(&self, search: &mut impl Search<usize>) {
        if self.nodes.first().and_then(|root| search.rank(&root.bounds)).is_none() {
            return;
        }
        let (mut waiting, mut count, mut at) = ([0_u32; MOST_LEVELS], 0, 0);
        loop {
            let Node { ref items, second, .. } = self.nodes[at as usize];
            if second == 0 {
                let leaf = &self.order[items.start as usize..items.end as usize];
                leaf.iter().for_each(|&(_, index)| search.meet(&(index as usize)));
            } else if let Some((sooner, later)) = in_order([self.ranked(at + 1, search), self.ranked(second, search)]) {
                if let Some(later) = later {
                    waiting[count] = later;
                    count += 1;
                }
                at = sooner;
                continue;
            }
            // What was met since may have ruled the others out.
            let wanted = |&node: &u32| search.rank(&self.nodes[node as usize].bounds).is_some();
            let Some(next) = waiting[..count].iter().rposition(wanted) else { return };
            (at, count) = (waiting[next], next);
        }
    }

    #[inline(always)]
    fn ranked(&self, node: u32, search: &impl Search<usize>) -> (u32, Option<f32>) {
        (node, search.rank(&self.nodes[node as usize].bounds))
    }
}

#[inline]
fn in_order([(first, first_rank), (second, second_rank)]: [(u32, Option<f32>); 2]) -> Option<(u32, Option<u32>)> {
    match (first_rank, second_rank) {
        (Some(a), Some(b)) if b < a => Some((second, Some(first))),
        (Some(_), _) => Some((first, second_rank.map(|_| second))),
        (None, _) => second_rank.map(|_| (second, None)),
    }
}

/// Interleaves 21 bits of each coordinate, so that neighbours in space are mostly neighbours in order.
pub(crate) fn morton(cell: Vec3) -> u64 {
    let spread = |coordinate: f32| {
        let bits = u64::from((coordinate as u32).min(0x1f_ffff));
        let bits = (bits | bits << 32) & 0x001f_0000_0000_ffff;
        let bits = (bits | bits << 16) & 0x001f_0000_ff00_00ff;
        let bits = (bits | bits << 8) & 0x100f_00f0_0f00_f00f;
        let bits = (bits | bits << 4) & 0x10c3_0c30_c30c_30c3;
        (bits | bits << 2) & 0x1249_2492_4924_9249
    };
    spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2
}
