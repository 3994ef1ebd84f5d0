//! Which corners of its cell the levels leave a ball joined to.
//!
//! A ball sees what a probe near it does: the middle of its nook, which is a sixty-fourth of a cell, or else a point
//! towards the nook's nearest corner. Only one that a wall parts from both is traced by itself.

use glam::{IVec3, Vec3};
use smoke_core::__private::lanes::{self, LANES};
use smoke_core::__private::{Aabb, Bits, Changes, Hull, Memo};
use smoke_core::optics::Source;

use super::lattice::{Lattice, SIDE};
use crate::light::receivers::Receivers;
use crate::light::tracer::Tracer;

/// Each is a few megabytes.
const MOST_NOOKS: usize = 110_000;
const MOST_PROBES: usize = 28_000;
/// In nooks: how far from the middle the other probes are along each axis.
const ASIDE: f32 = 0.45;

/// By place, in nooks.
#[derive(Debug, Default)]
pub struct Nooks {
    /// What the middle of each sees. None if a wall may pass through it.
    whole: Memo<Bits<3>, Option<u32>, MOST_NOOKS>,
    /// For those: by place and which probe it is, the free space round that and what it sees.
    probes: Memo<Bits<4>, Option<(Hull, u32)>, MOST_PROBES>,
}

/// What a question is asked of.
pub struct Levels<'a> {
    pub lattice: Lattice,
    pub walls: &'a dyn Source,
    pub tracer: &'a mut Tracer,
}

impl Nooks {
    pub fn age(&mut self) {
        self.whole.age();
        self.probes.age();
    }

    pub fn forget(&mut self, changes: Changes, lattice: &Lattice) {
        let holds = |nook: &[u32]| {
            let cell = IVec3::from_slice(bytemuck::cast_slice(nook)) >> 2_i32;
            !changes.reach(lattice.bounds(cell, 1).grown(lattice.cell))
        };
        self.whole.retain(|Bits(nook), _| holds(nook));
        self.probes.retain(|Bits(nook), _| holds(nook));
    }

    /// The corners that each ball is joined to, given its nook.
    pub fn joined(&mut self, balls: &Receivers, nooks: &[IVec3; LANES], levels: &mut Levels) -> [u32; LANES] {
        // No branch hangs on an answer before all have been looked up, so their waits for memory overlap.
        let (mut joined, mut whole, mut left) = ([0; LANES], [None; LANES], 0);
        let key = |lane: usize| Bits(bytemuck::cast(nooks[lane]));
        lanes::each(balls.lanes).for_each(|lane| whole[lane] = self.whole.get(&key(lane)).copied());
        for lane in lanes::each(balls.lanes) {
            let seen = whole[lane].unwrap_or_else(|| self.whole.get_or_keep(key(lane), || levels.survey(nooks[lane])));
            (joined[lane], left) = (seen.unwrap_or(0), left | u16::from(seen.is_none()) << lane);
        }
        for aside in [0.0, ASIDE] {
            for lane in lanes::each(left) {
                let (center, nook) = (balls.center(lane), nooks[lane]);
                let octant = center.cmpgt(levels.point_in(nook, Vec3::ZERO));
                let offset = Vec3::select(octant, Vec3::splat(aside), Vec3::splat(-aside));
                let key = Bits(bytemuck::cast(nook.extend(if aside > 0.0 { octant.bitmask() as i32 } else { 8 })));
                if let Some((hull, seen)) = self.probes.get_or_keep(key, || levels.probe(nook, offset)) {
                    (joined[lane], left) = (seen, left ^ u16::from(hull.holds(center)) << lane);
                }
            }
        }
        lanes::each(left).for_each(|lane| joined[lane] = levels.seen_from(balls.center(lane), nooks[lane]));
        joined
    }
}

impl Levels<'_> {
    fn point_in(&self, nook: IVec3, from_the_middle: Vec3) -> Vec3 {
        self.lattice.point((nook.as_vec3() + 0.5 + from_the_middle) / SIDE as f32)
    }

    fn seen_from(&mut self, point: Vec3, nook: IVec3) -> u32 {
        self.lattice.corners_seen(point, nook >> 2_i32, |lines| self.tracer.levels(self.walls, lines))
    }

    fn cross(&self, region: Aabb) -> bool {
        let mut any = false;
        self.walls.each_broad_phase(&mut |world| any = any || world.levels_cross(region));
        any
    }

    #[inline(never)]
    fn survey(&mut self, nook: IVec3) -> Option<u32> {
        if !self.cross(self.lattice.bounds(nook >> 2_i32, 1)) {
            return Some(self.lattice.corners().iter().fold(0, |all, bit| all | 1 << bit));
        }
        let (middle, half) = (self.point_in(nook, Vec3::ZERO), 0.5 * self.lattice.cell / SIDE as f32);
        (!self.cross(Aabb::around(middle, Vec3::splat(half)))).then(|| self.seen_from(middle, nook))
    }

    /// None if it is inside a wall.
    #[inline(never)]
    fn probe(&mut self, nook: IVec3, offset: Vec3) -> Option<(Hull, u32)> {
        let point = self.point_in(nook, offset);
        let mut hull = Some(Hull::open(point, self.lattice.cell / SIDE as f32));
        self.walls.each_broad_phase(&mut |world| hull = hull.and_then(|hull| world.narrow_by_levels(&hull)));
        Some((hull?, self.seen_from(point, nook)))
    }
}
