//! What carves and walls leave of a ball. Every ball passes through here, so the picture and sight agree on it.

use fearless_simd::prelude::*;

use crate::optics::{Ball, BallColumns, Cuts, Sink};
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::lanes::{self, Floats};
use crate::simulation::sight::{Carve, Carves};
use crate::simulation::simd::{SimdLevel, dispatch};
use crate::{Space, Vec3};

#[derive(Clone, Copy)]
pub(crate) struct Trim<'a> {
    pub carves: Option<&'a Carves>,
    pub walls: Geometry<'a>,
    /// Whether the smoke belongs to a blast, and so is spared as fire is.
    pub is_of_a_blast: bool,
    pub simd: SimdLevel,
}

impl Trim<'_> {
    /// For smoke that is kept outside a world.
    pub fn none() -> Self {
        Self {
            carves: None,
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
    pub fn spared(&self, ball: &Ball) -> f32 {
        let mut least = 1.0;
        if let Some(carves) = self.carves {
            let bounds = Aabb::around(ball.center, Vec3::splat(ball.radius));
            carves.each_near(bounds, &mut |carve| self.weaken(&mut least, carve, ball.center, ball.radius));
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
    #[inline]
    pub fn cuts(&self, center: Vec3, reach: f32) -> Option<Cuts> {
        if self.walls.has_walls() { Some(self.walls.cut(center, reach)?.0) } else { Some(Cuts::default()) }
    }
}

const BATCH: usize = 16;

/// Sorts balls into the whole and the cut, and hands each kind to a sink in batches.
pub(crate) struct CutBalls<'a> {
    sink: &'a mut dyn Sink,
    whole: [Ball; BATCH],
    cut: [Ball; BATCH],
    cuts: [Cuts; BATCH],
    counts: [usize; 2],
}

impl<'a> CutBalls<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self { sink, whole: Default::default(), cut: Default::default(), cuts: Default::default(), counts: [0; 2] }
    }

    #[inline]
    pub fn push(&mut self, ball: Ball, cuts: Cuts) {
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

    /// Whether the sink has any use for a ball.
    #[inline]
    pub fn wants(&self, center: Vec3, radius: f32) -> bool {
        self.sink.wants(center, radius)
    }

    /// Takes the balls that reach a wall out of their columns, and hands the rest on as they are.
    pub fn cut_columns(&mut self, walls: &Geometry, simd: SimdLevel, groups: &mut [BallColumns]) {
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
                if !self.wants(group.center(lane), group.radius[lane]) {
                    group.lanes ^= 1 << lane;
                    continue;
                }
                match walls.cut(group.center(lane), group.radius[lane]) {
                    Some((cuts, _)) if cuts.as_slice().is_empty() => continue,
                    Some((cuts, radius)) => self.push(Ball { radius, ..group.ball(lane) }, cuts),
                    None => {}
                }
                group.lanes ^= 1 << lane;
            }
        }
        self.sink.take_columns(simd, groups);
    }

    pub fn flush(&mut self) {
        let [whole, cut] = std::mem::take(&mut self.counts);
        if whole > 0 {
            self.sink.take(&self.whole[..whole]);
        }
        if cut > 0 {
            self.sink.take_cut(&self.cut[..cut], &self.cuts[..cut]);
        }
    }
}
