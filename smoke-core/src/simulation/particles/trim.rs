//! What carves and walls leave of a ball. Every ball passes through here, so the picture and sight agree on it.

use fearless_simd::prelude::*;

use crate::optics::{Ball, BallColumns, CutColumns, Cuts, Hole, Sink};
use crate::simulation::geometry::{Aabb, Geometry, HullCutter, Hulls};
use crate::simulation::lanes::{self, Floats};
use crate::simulation::sight::{Carve, Carves};
use crate::simulation::simd::{SimdLevel, dispatch};
use crate::{Space, Vec3};

#[derive(Clone, Copy)]
pub(crate) struct Trim<'a> {
    pub carves: Option<&'a Carves>,
    pub holes: &'a [Hole],
    /// No way at all in a game that is seen from above.
    pub up: Vec3,
    pub walls: Geometry<'a>,
    /// A world's. Smoke outside one has no walls.
    pub hulls: Option<&'a Hulls>,
    /// Whether the smoke belongs to a blast, and so is spared as fire is.
    pub is_of_a_blast: bool,
    pub simd: SimdLevel,
}

impl Trim<'_> {
    /// For smoke that is kept outside a world.
    pub fn none() -> Self {
        Self {
            carves: None,
            holes: &[],
            up: Vec3::Y,
            hulls: None,
            walls: Geometry::of_colliders(Space::ThreeD, 1.0, &[]),
            is_of_a_blast: false,
            simd: SimdLevel::new(),
        }
    }

    /// For the smoke of an entity, which its own wall leaves alone.
    pub fn of(&self, entity: Option<u64>) -> Self {
        Self { walls: self.walls.ignoring(entity), ..*self }
    }

    /// For smoke that stays within a region. Only the carves near that can matter.
    pub fn within(&self, region: impl FnOnce() -> Aabb) -> Self {
        Self { carves: self.carves.and_then(|carves| carves.if_near(region)), ..*self }
    }

    /// The share of its strength that a cold ball keeps.
    pub fn spared(&self, center: Vec3, radius: f32) -> f32 {
        let mut least = 1.0;
        if let Some(carves) = self.carves {
            let bounds = Aabb::around(center, Vec3::splat(radius));
            carves.each_near(bounds, &mut |carve| self.weaken(&mut least, carve, center, radius));
        }
        least
    }

    /// Lowers the share that a ball keeps to what a carve leaves of it.
    #[inline]
    pub fn weaken(&self, share: &mut f32, carve: &Carve, center: Vec3, radius: f32) {
        let spared = carve.spares(center, radius);
        if spared < *share && self.walls.is_clear(carve.nearest(center), center) {
            *share = spared;
        }
    }

    /// The cuts of what reaches this far from a point. None if that is inside a wall.
    pub fn cuts(&self, center: Vec3, reach: f32) -> Option<Cuts> {
        let Some(hulls) = self.hulls.filter(|_| self.walls.has_walls()) else { return Some(Cuts::default()) };
        let movable = self.walls.entity_walls_near(Aabb::around(center, Vec3::splat(reach)));
        Some(hulls.lock(&self.walls, movable.as_ref()).of_particle(center, reach)?.cuts(reach))
    }

    /// Lends a way to cut about `count` balls that lie within a region, and to hand them to a sink.
    pub fn cutting(&self, region: Aabb, count: usize, sink: &mut dyn Sink, cut: impl FnOnce(&mut CutBalls)) {
        let run = |movable: Option<&Geometry>| {
            let (whole, cut_ones, cuts, counts) = Default::default();
            let mut out = CutBalls { sink, trim: self, movable, cutter: None, whole, cut: cut_ones, cuts, counts };
            cut(&mut out);
            out.flush();
        };
        match self.walls.entity_walls_near(region) {
            Some(movable) => movable.focus(region, count, |movable| run(Some(movable))),
            None => run(None),
        }
    }
}

const BATCH: usize = 16;

/// Sorts balls into the whole and the cut, and hands each kind to a sink in batches.
pub(crate) struct CutBalls<'a> {
    sink: &'a mut dyn Sink,
    trim: &'a Trim<'a>,
    /// The walls on entities, if any is near.
    pub movable: Option<&'a Geometry<'a>>,
    /// It is let go before the sink is called, which may ask the world something itself.
    cutter: Option<HullCutter<'a>>,
    whole: [Ball; BATCH],
    cut: [Ball; BATCH],
    cuts: [Cuts; BATCH],
    counts: [usize; 2],
}

impl<'a> CutBalls<'a> {
    /// None if there are no walls.
    #[inline]
    pub fn cutter(&mut self) -> Option<&mut HullCutter<'a>> {
        let hulls = self.trim.hulls.filter(|_| self.trim.walls.has_walls())?;
        Some(self.cutter.get_or_insert_with(|| hulls.lock(&self.trim.walls, self.movable)))
    }

    #[inline]
    fn push(&mut self, ball: Ball, cuts: Cuts) {
        let [whole, cut] = &mut self.counts;
        if cuts.as_slice().is_empty() {
            self.whole[*whole] = ball;
            *whole += 1;
        } else {
            (self.cut[*cut], self.cuts[*cut]) = (ball, cuts);
            *cut += 1;
        }
        if self.counts.contains(&BATCH) {
            self.flush();
        }
    }

    /// Takes the balls that reach a wall out of their columns, and hands the rest on as they are.
    pub fn cut_columns(&mut self, groups: &mut [BallColumns]) {
        let Trim { ref walls, simd, .. } = *self.trim;
        for group in &mut *groups {
            let near = dispatch!(simd, simd => {
                let radius = Floats::load_array(simd, group.radius);
                let (mut low, mut high) = ([radius; 3], [radius; 3]);
                for axis in 0..3 {
                    let center = Floats::load_array(simd, group.center[axis]);
                    (low[axis], high[axis]) = (center - radius, center + radius);
                }
                walls.near_lanes(low, high)
            });
            for lane in lanes::each(group.lanes & near) {
                let (center, radius) = (group.center(lane), group.radius[lane]);
                match self.cutter().and_then(|cutter| cutter.of_particle(center, radius)) {
                    Some(hull) if hull.planes().is_empty() => continue,
                    Some(hull) => self.push(Ball { radius: hull.reach, ..group.ball(lane) }, hull.cuts(radius)),
                    None => {}
                }
                group.lanes ^= 1 << lane;
            }
        }
        self.cutter = None;
        self.sink.take_columns(simd, groups);
    }

    pub fn push_columns(&mut self, balls: &BallColumns, cuts: &CutColumns) {
        self.cutter = None;
        self.sink.take_cut_columns(self.trim.simd, balls, cuts);
    }

    fn flush(&mut self) {
        self.cutter = None;
        let [whole, cut] = std::mem::take(&mut self.counts);
        if whole > 0 {
            self.sink.take(&self.whole[..whole]);
        }
        if cut > 0 {
            self.sink.take_cut(&self.cut[..cut], &self.cuts[..cut]);
        }
    }
}
