//! Cuts balls by hulls that are kept from frame to frame.
//!
//! A hull depends only on the levels and on what it was asked for, so keeping it changes no answer. Walls on entities
//! may move, so they are in no hull, and each ball is cut by those near it afterwards.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::{Aabb, Geometry, Hull};
use crate::simulation::state::{Bits, Memo};

/// About 10 MB.
const MOST_HULLS: usize = 56_000;
/// In metres: the cells whose hulls particles share. They double for each doubling of a particle's radius past the second.
const CELL: [f32; 2] = [0.5, 2.0];
/// A plane that is softer than this turns as a ball passes, so a cell's would be seen to jump.
const SOFTEST: f32 = 0.25;

/// Where a gas's ball belongs, which changes far less often than where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Berth {
    /// A point on its side of all walls, and the way from there, as far as walls allow.
    pub anchor: Vec3,
    pub travel: Vec3,
    /// That of the ball at its full size.
    pub radius: f32,
    /// How far from there any part of it may get.
    pub reach: f32,
    /// Decides which way it goes aside, if it is cramped.
    pub seed: u32,
    /// In 2D: the least softness of a cut that is longer than its wall.
    pub overhang_softness: f32,
}

#[derive(Debug, Default)]
struct Kept {
    digest: u64,
    /// By the bits of a berth, and by those of a cell's centre and reach.
    berths: Memo<Bits<10>, Option<Hull>, { MOST_HULLS / 2 }>,
    cells: Memo<Bits<4>, Option<Hull>, { MOST_HULLS / 2 }>,
}

/// Many threads may ask at once.
#[derive(Debug, Default)]
pub(crate) struct Hulls(Mutex<Kept>);

impl Hulls {
    /// A frame has passed.
    pub fn age(&mut self) {
        let kept = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        kept.berths.age();
        kept.cells.age();
    }

    /// Holds them for a batch of balls, having dropped those round which the levels have changed.
    ///
    /// `movable` are those of the `walls` that are on entities, if any is near the balls.
    pub fn lock<'a>(&'a self, walls: &Geometry<'a>, movable: Option<&'a Geometry<'a>>) -> HullCutter<'a> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((revision, changes)) = walls.revision.and_then(|it| Some((it, it.since(kept.digest)?))) {
            let holds = |point: Vec3, reach: f32| !changes.reach(Aabb::around(point, Vec3::splat(reach)));
            kept.berths.retain(|&Bits(bits), _| {
                let Berth { anchor, travel, reach, .. } = bytemuck::cast(bits);
                holds(anchor, travel.length() + 2.0 * reach)
            });
            kept.cells.retain(|Bits(bits), _| {
                let [x, y, z, reach] = bits.map(f32::from_bits);
                holds(Vec3::new(x, y, z), 2.0 * reach)
            });
            kept.digest = revision.digest;
        }
        HullCutter { kept, levels: walls.only_levels(), walls: *walls, movable }
    }
}

pub(crate) struct HullCutter<'a> {
    kept: MutexGuard<'a, Kept>,
    levels: Geometry<'a>,
    walls: Geometry<'a>,
    movable: Option<&'a Geometry<'a>>,
}

impl HullCutter<'_> {
    /// The hull of a berth, among the levels. None if it is inside one.
    #[inline]
    pub fn of_berth(&mut self, berth: &Berth) -> Option<Hull> {
        let fit = || self.levels.fit(berth).map(|hull| self.levels.soften_overhangs(hull, berth));
        self.kept.berths.get_or_keep(Bits(bytemuck::cast(*berth)), fit)
    }

    /// A particle's hull. None if it is inside a wall.
    #[inline]
    pub fn of_particle(&mut self, center: Vec3, radius: f32) -> Option<Hull> {
        self.in_its_cell(center, radius).map_or_else(|| self.walls.cut(center, radius), |hull| self.among_movable(hull))
    }

    /// The hull of a ball that is near a berth. None if it is not in that one's.
    pub fn near_berth(&mut self, berth: &Berth, center: Vec3, radius: f32) -> Option<Hull> {
        let hull = self.of_berth(berth)?.around(center, radius, self.walls.margin_at(center))?;
        self.among_movable(hull)
    }

    #[inline]
    fn among_movable(&self, hull: Hull) -> Option<Hull> {
        let near = |walls: &&Geometry| walls.comes_near(Aabb::around(hull.center, Vec3::splat(hull.reach)));
        self.movable.filter(near).map_or(Some(hull), |movable| movable.narrow(&hull))
    }

    /// A particle's hull among the levels, if that of its cell will do. It does not near an edge, or in a cramped place.
    #[inline]
    fn in_its_cell(&mut self, center: Vec3, radius: f32) -> Option<Hull> {
        if !self.levels.has_walls {
            return Some(Hull::open(center, radius));
        }
        let (metre, space) = (self.walls.metre, self.walls.space);
        let size = power_of_two_above(radius / metre).max(0.5 * CELL[0]);
        let side = CELL[0] * metre * (size / CELL[1]).max(1.0);
        let middle = space.confine((round(center * (1.0 / side) - 0.5) + 0.5) * side);
        let reach = size * metre + 0.9 * side;
        let key = Bits([middle.x, middle.y, middle.z, reach].map(f32::to_bits));
        let cell = self.kept.cells.get_or_keep(key, || self.levels.roomy_hull(middle, reach))?;
        let hull = cell.around(center, radius, self.walls.margin_at(center));
        hull.filter(|hull| hull.reach == radius && hull.planes().iter().all(|plane| plane.softness <= SOFTEST))
    }
}

/// To the nearest whole numbers, within 2²² of zero. Without SSE4, `round` is a call.
#[inline]
pub(crate) fn round(vector: Vec3) -> Vec3 {
    const ROUNDER: f32 = 12_582_912.0;
    vector + ROUNDER - ROUNDER
}

/// The least that is not under a positive number.
#[inline]
fn power_of_two_above(number: f32) -> f32 {
    f32::from_bits(number.to_bits().wrapping_add(0x7f_ffff) & f32::INFINITY.to_bits())
}
