//! The few solids around one cloud. Its particles ask nearly the same question, so the trees are searched once for all.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::{Aabb, Block, Geometry, Query, Search, Solid};
use crate::simulation::lanes::{self, Floats, LANES, Vectors};
use crate::{Obstacle, Vec3};

/// A set of items, with a bit for each.
pub(super) type Set = u128;
/// A region with more solids than this is left to the trees.
pub(super) const MOST_ITEMS: usize = Set::BITS as usize;
/// The region is cut into this many slices along each axis.
const SLICES: usize = 32;
/// Fewer questions than this do not pay for the gathering.
const FEWEST_QUESTIONS: usize = 8;

#[derive(Debug)]
pub(super) struct Item<'a> {
    pub bounds: Aabb,
    /// For a wall, as it stands.
    pub solid: Solid,
    /// Unless it is part of a level.
    pub obstacle: Option<&'a Obstacle>,
}

#[derive(Debug)]
pub(super) struct Nearby<'a> {
    region: Aabb,
    /// The thickest skin in the region.
    skin: f32,
    slices_per_unit: Vec3A,
    items: ArrayVec<Item<'a>, MOST_ITEMS>,
    /// Whether there are more than those.
    overflows: bool,
    /// All but the colliders.
    pub walls: Set,
    /// By axis and slice: the items that begin in it or before it, and those that end in it or after it.
    begun: [[Set; SLICES]; 3],
    unended: [[Set; SLICES]; 3],
}

impl<'a> Geometry<'a> {
    /// Lends a geometry that gives the same answers, and gives them faster inside `region`.
    pub fn focus<T>(&self, region: Aabb, questions: usize, ask: impl FnOnce(&Geometry) -> T) -> T {
        if self.is_empty() || questions < FEWEST_QUESTIONS {
            return ask(self);
        }
        let skin_in = |region: Aabb| self.skin_at(region.low.abs().max(region.high.abs()));
        let region = region.grown(4.0 * skin_in(region));
        // It is large, so it is made where it stays.
        let mut nearby = Nearby {
            region,
            skin: skin_in(region),
            slices_per_unit: (SLICES - 1) as f32 / Vec3A::from(region.high - region.low),
            items: ArrayVec::new(),
            overflows: false,
            walls: 0,
            begun: [[0; _]; _],
            unended: [[0; _]; _],
        };
        let fits = self.gather(&mut nearby);
        ask(&Geometry { nearby: if fits { Some(&nearby) } else { self.nearby }, ..*self })
    }

    /// Fills in the solids of a region, and says whether they fit.
    fn gather(&self, nearby: &mut Nearby<'a>) -> bool {
        let region = nearby.region;
        self.search_apart(nearby, |nearby, obstacle| {
            if obstacle.wake_bounds().overlaps(&region) {
                let block =
                    obstacle.stops().map_or(Block::new(Vec3::ZERO, Vec3::ZERO), |_| obstacle.block_at(self.share));
                nearby.add(Item {
                    bounds: obstacle.wake_bounds(),
                    solid: Solid::Block(block),
                    obstacle: Some(obstacle),
                });
            }
        });
        if nearby.overflows || !nearby.slices_per_unit.is_finite() {
            return false;
        }
        for (begun, unended) in nearby.begun.iter_mut().zip(&mut nearby.unended) {
            let accumulate = |all: Set, set: &mut Set| {
                *set |= all;
                *set
            };
            begun.iter_mut().fold(0, accumulate);
            unended.iter_mut().rev().fold(0, accumulate);
        }
        true
    }

    /// Whether it is the result of a [`focus`](Self::focus).
    #[inline]
    pub fn is_focused(&self) -> bool {
        self.nearby.is_some()
    }

    /// A bit for each of sixteen boxes that may be within two skins of anything. With no focus, that is all of them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn near_lanes<S: Simd>(&self, one_corner: [Floats<S>; 3], other_corner: [Floats<S>; 3]) -> u16 {
        let Some(nearby) = self.nearby else { return u16::MAX };
        let (mut low, mut high, mut is_inside) = (one_corner, other_corner, u16::MAX);
        for axis in 0..3 {
            let (one, other, margin) = (one_corner[axis], other_corner[axis], 2.0 * nearby.skin);
            (low[axis], high[axis]) = (one.min(other) - margin, one.max(other) + margin);
            let is_within = low[axis].simd_ge(nearby.region.low[axis]) & high[axis].simd_le(nearby.region.high[axis]);
            is_inside &= (is_within & (one + other).is_finite()).to_bitmask() as u16;
        }
        let mut is_near = fearless_simd::mask32x16::splat(low[0].simd, false);
        for Item { bounds, .. } in &nearby.items {
            is_near |= low[0].simd_le(bounds.high.x)
                & high[0].simd_ge(bounds.low.x)
                & (low[1].simd_le(bounds.high.y) & high[1].simd_ge(bounds.low.y))
                & (low[2].simd_le(bounds.high.z) & high[2].simd_ge(bounds.low.z));
        }
        is_near.to_bitmask() as u16 | !is_inside
    }
}

impl<'a> Nearby<'a> {
    /// For each of sixteen lines from a point, the items that it may come within two skins of.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn along_lanes<S: Simd>(&self, from: Vec3, ends: Vectors<S>) -> [Set; LANES] {
        let (mut sets, mut paces) = ([0; LANES], ends);
        for (axis, pace) in paces.iter_mut().enumerate() {
            *pace = (1.0 / (*pace - from[axis])).max(-1e20).min(1e20);
        }
        for (index, Item { bounds, .. }) in self.items.iter().enumerate() {
            let Aabb { low, high } = bounds.grown(2.0 * self.skin).shifted(-from);
            let (mut enters, mut leaves) = (Floats::splat(ends[0].simd, 0.0), Floats::splat(ends[0].simd, 1.0));
            for (axis, &pace) in paces.iter().enumerate() {
                let (one, other) = (pace * low[axis], pace * high[axis]);
                (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
            }
            lanes::each(enters.simd_le(leaves).to_bitmask() as u16).for_each(|lane| sets[lane] |= 1 << index);
        }
        sets
    }

    fn add(&mut self, item: Item<'a>) {
        self.overflows |= self.items.is_full();
        if !self.overflows {
            let (bit, first, last) =
                (1 << self.items.len(), self.slices(item.bounds.low), self.slices(item.bounds.high));
            for axis in 0..3 {
                self.begun[axis][first[axis]] |= bit;
                self.unended[axis][last[axis]] |= bit;
            }
            self.walls |= if item.obstacle.is_none_or(|it| it.stops().is_some()) { bit } else { 0 };
            self.items.push(item);
        }
    }

    #[inline(always)]
    fn slices(&self, point: Vec3) -> [usize; 3] {
        // From 2²³ on a float is a whole number, which is in its lowest bits.
        const ROUNDER: f32 = 8_388_608.0;
        let along = (Vec3A::from(point) - Vec3A::from(self.region.low)) * self.slices_per_unit;
        let rounded = along.max(Vec3A::ZERO).min(Vec3A::splat((SLICES - 1) as f32)) + ROUNDER;
        let slice = |along: f32| along.to_bits() as usize % SLICES;
        [slice(rounded.x), slice(rounded.y), slice(rounded.z)]
    }

    /// All that overlap `bounds`, and some that nearly do. None if those reach out of the region.
    #[inline(always)]
    pub fn overlapping(&self, bounds: &Aabb) -> Option<Set> {
        let (first, last) = (self.slices(bounds.low), self.slices(bounds.high));
        let along = |axis: usize| self.begun[axis][last[axis]] & self.unended[axis][first[axis]];
        self.region.contains(bounds).then(|| along(0) & along(1) & along(2))
    }

    /// The items of a set, each with its bit's number.
    #[inline(always)]
    pub fn items(&self, mut set: Set) -> impl Iterator<Item = (usize, &Item<'a>)> {
        std::iter::from_fn(move || {
            let index = set.trailing_zeros() as usize;
            set &= set.wrapping_sub(1);
            Some((index, self.items.get(index)?))
        })
    }
}

impl Search<Solid> for Nearby<'_> {
    #[inline]
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        (!self.overflows && self.region.overlaps(bounds)).then_some(0.0)
    }

    fn meet(&mut self, solid: &Solid) {
        self.add(Item { bounds: solid.bounds(), solid: *solid, obstacle: None });
    }
}

impl Query for Nearby<'_> {
    fn region(&self) -> Aabb {
        self.region
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::optics::Source;
    use crate::simulation::geometry::Rebound;
    use crate::simulation::particles::random::Rng;
    use crate::{ColliderSettings, Level, Space, WallSettings, World};

    #[test]
    fn focusing_changes_no_answer() {
        let (mut world, mut rng) = (World::new(Space::ThreeD), Rng::new(1, 1));
        let mut point = |reach: f32| rng.in_box(Space::ThreeD) * reach + Vec3::new(4.0, 1.0, 4.0);
        let corners: Vec<_> = (0..60).map(|_| point(5.0)).collect();
        let triangles: Vec<_> = (0..20).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]).collect();
        let tiles = Level::from_tiles([9, 9], 1.0, |x, z| (x * z) % 5 == 3);
        world.add_level(tiles.with_triangles(&corners, &triangles)).unwrap();
        world.add_wall(1, WallSettings::default()).unwrap();
        world.add_collider(2, ColliderSettings::sphere(1.0)).unwrap();
        for entity in [1, 2, 1, 2] {
            world.place(entity, point(2.0), 0.3);
        }
        let moves: Vec<_> = (0..2000).map(|_| [point(4.0), point(3.0)]).collect();
        let answers = |walls: &Geometry| -> Vec<_> {
            let answer = |&[from, to]: &[Vec3; 2]| {
                let (mut position, mut velocity) = (from, to - from);
                let particle = (&mut position, &mut velocity);
                let fate = walls.sweep(particle, 0.2 * (to - from), (0.0..1.0, 1.0), Rebound::default(), |_, _| ());
                assert_eq!(walls.is_clear(from, to), walls.clearance(from, to) >= 1.0);
                (
                    walls.cut(from, 0.8).map(|hull| (hull.cuts(0.8), hull.reach)),
                    walls.clearance(from, to),
                    fate,
                    position,
                    velocity,
                )
            };
            moves.iter().map(answer).collect()
        };
        world.each_broad_phase(&mut |broad_phase| {
            let (walls, region) = (broad_phase.geometry(), Aabb::around(Vec3::new(4.0, 1.0, 4.0), Vec3::splat(4.0)));
            walls.focus(region, moves.len(), |focused| {
                assert!(focused.nearby.is_some() && answers(focused) == answers(&walls));
            });
        });
        let (eye, ways) = (moves[0][0], moves.iter().map(|[from, to]| (*to - *from).normalize()));
        let mut rays: Vec<_> = Vec3::AXES.into_iter().chain(ways).map(|way| (way, 6.0)).collect();
        world.each_broad_phase(&mut |broad_phase| broad_phase.geometry().shorten(eye, &mut rays));
        assert!(rays.iter().all(|&(way, length)| length == 6.0 * world.clearance(eye, eye + way * 6.0)));
        let mut are_clear = vec![true; moves.len()];
        world.trace_movable(&moves, &mut are_clear);
        world.each_broad_phase(&mut |broad_phase| broad_phase.trace_levels(&moves, &mut are_clear));
        assert!(moves.iter().map(|&[from, to]| world.clearance(from, to) >= 1.0).eq(are_clear));
    }
}
