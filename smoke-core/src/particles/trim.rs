//! What carves and walls leave of a ball. Every ball passes through here, so the picture and sight agree on it.

use crate::geometry::{Bounds, Geometry};
use crate::optics::{Ball, Cuts, Sink};
use crate::sight::Carve;
use crate::{Space, Vec3};

#[derive(Clone, Copy)]
pub(crate) struct Trim<'a> {
    pub carves: &'a [Carve],
    pub walls: Geometry<'a>,
    /// Whether the smoke belongs to a blast, and so is spared as fire is.
    pub is_of_a_blast: bool,
}

impl Trim<'_> {
    /// For smoke that is kept outside a world.
    pub fn none() -> Self {
        Self { carves: &[], walls: Geometry::of_colliders(Space::ThreeD, 1.0, &[]), is_of_a_blast: false }
    }

    /// For the smoke of an entity, which its own wall leaves alone.
    pub fn of(&self, entity: Option<u64>) -> Self {
        Self { walls: self.walls.ignoring(entity), ..*self }
    }

    /// The share of its strength that a ball keeps. A blast does not put out its own fire, so a hot one gives its age.
    #[inline]
    pub fn spared(&self, ball: &Ball, age_if_hot: Option<f32>) -> f32 {
        let acting = self.carves.iter().filter(|carve| age_if_hot.is_none_or(|age| carve.came_after(age)));
        acting.fold(1.0, |least, carve| match carve.spares(ball.center, ball.radius) {
            spared if spared < least && self.walls.is_clear(carve.nearest(ball.center), ball.center) => spared,
            _ => least,
        })
    }

    /// The cuts of what reaches this far from a point. None if that is inside a wall.
    #[inline]
    pub fn cuts(&self, center: Vec3, reach: f32) -> Option<Cuts> {
        if self.walls.has_walls() { Some(self.walls.cut(center, reach)?.0) } else { Some(Cuts::default()) }
    }

    /// Hands balls over, with cuts where they reach a wall.
    #[inline]
    pub fn hand_over(&self, balls: &[Ball], sink: &mut dyn Sink) {
        let around = |all: Bounds, ball: &Ball| all.union(Bounds::around(ball.center, Vec3::splat(ball.radius)));
        if !(self.walls.has_walls() && self.walls.comes_near(balls.iter().fold(Bounds::EMPTY, around))) {
            return sink.take(balls);
        }
        let mut out = CutBalls::new(sink);
        for ball in balls {
            if let Some((cuts, radius)) = self.walls.cut(ball.center, ball.radius) {
                out.push(Ball { radius, ..*ball }, cuts);
            }
        }
        out.flush();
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
