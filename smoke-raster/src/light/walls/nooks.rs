//! Which corners of its cell the levels leave a ball joined to.
//!
//! A ball sees what a probe near it does: the middle of its nook, which is a sixty-fourth of a cell, or else a point
//! towards the nook's nearest corner. Only one that a wall parts from both is traced by itself.

use glam::{IVec3, Vec3};
use smoke_core::__private::{Aabb, Bits, Changes, Hull, Memo};
use smoke_core::optics::Source;

use super::lattice::{Lattice, SIDE};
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

    #[inline]
    pub fn joined(&mut self, center: Vec3, nook: IVec3, levels: &mut Levels) -> u32 {
        let key = Bits(bytemuck::cast(nook));
        let whole = self.whole.get(&key).copied().unwrap_or_else(|| {
            let found = levels.survey(nook);
            self.whole.keep(key, found);
            found
        });
        whole.unwrap_or_else(|| self.joined_by_a_wall(center, nook, levels))
    }

    #[inline(never)]
    fn joined_by_a_wall(&mut self, center: Vec3, nook: IVec3, levels: &mut Levels) -> u32 {
        let octant = center.cmpgt(levels.point_in(nook, Vec3::ZERO));
        let aside = Vec3::select(octant, Vec3::splat(ASIDE), Vec3::splat(-ASIDE));
        for (which, offset) in [(8, Vec3::ZERO), (octant.bitmask(), aside)] {
            let key = Bits(bytemuck::cast([nook.x, nook.y, nook.z, which as i32]));
            let lends = |probe: &Option<(Hull, u32)>| probe.as_ref().filter(|it| it.0.holds(center)).map(|it| it.1);
            let joined = self.probes.get(&key).map(|probe| lends(probe)).unwrap_or_else(|| {
                let probe = levels.probe(nook, offset);
                self.probes.keep(key, probe);
                lends(&probe)
            });
            if let Some(joined) = joined {
                return joined;
            }
        }
        levels.seen_from(center, nook)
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
