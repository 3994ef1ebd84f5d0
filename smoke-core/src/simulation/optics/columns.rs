use glam::Vec3;

use super::{Ball, Cut, Cuts, Layer, Sink};
use crate::simulation::lanes::{Column, LANES, each, first};
use crate::simulation::simd::SimdLevel;

/// Up to sixteen [`Ball`]s side by side, for SIMD.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
#[doc(hidden)]
pub struct BallColumns {
    pub center: [[f32; LANES]; 3],
    pub radius: [f32; LANES],
    pub color: [[f32; LANES]; 3],
    pub strength: [f32; LANES],
    pub turn: [f32; LANES],
    pub age: [f32; LANES],
    pub heat: [f32; LANES],
    pub variant: [u32; LANES],
    /// Places in [`Layer::ALL`].
    pub layer: [u32; LANES],
    pub order: [u64; LANES],
    /// A bit for each lane that holds a ball.
    pub lanes: u16,
}

impl BallColumns {
    #[inline(always)]
    pub fn center(&self, lane: usize) -> Vec3 {
        Vec3::new(self.center[0][lane], self.center[1][lane], self.center[2][lane])
    }

    #[inline(always)]
    pub fn ball(&self, lane: usize) -> Ball {
        Ball {
            center: self.center(lane),
            radius: self.radius[lane],
            color: [self.color[0][lane], self.color[1][lane], self.color[2][lane]],
            strength: self.strength[lane],
            layer: Layer::ALL[self.layer[lane] as usize % Layer::ALL.len()],
            variant: self.variant[lane] as u8,
            turn: self.turn[lane],
            age: self.age[lane],
            heat: self.heat[lane],
            order: self.order[lane],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, ball: &Ball) {
        for axis in 0..3 {
            (self.center[axis][lane], self.color[axis][lane]) = (ball.center[axis], ball.color[axis]);
        }
        (self.radius[lane], self.strength[lane], self.turn[lane]) = (ball.radius, ball.strength, ball.turn);
        (self.age[lane], self.heat[lane], self.order[lane]) = (ball.age, ball.heat, ball.order);
        (self.variant[lane], self.layer[lane]) = (ball.variant.into(), ball.layer as u32);
    }

    /// Replaces them by the first sixteen of these.
    #[inline]
    pub fn pack(&mut self, balls: &[Ball]) {
        (0..LANES).zip(balls).for_each(|(lane, ball)| self.set(lane, ball));
        self.lanes = first(balls.len());
    }

    /// Puts the balls of some lanes at the start of `balls`, and returns those.
    #[inline]
    pub fn unpack<'a>(&self, lanes: u16, balls: &'a mut [Ball; LANES]) -> &'a mut [Ball] {
        balls.iter_mut().zip(each(lanes)).for_each(|(ball, lane)| *ball = self.ball(lane));
        &mut balls[..lanes.count_ones() as usize]
    }
}

/// The [`Cuts`] of those balls.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
#[doc(hidden)]
pub struct CutColumns {
    pub planes: [[Column; 3]; Cuts::MOST],
    pub feathers: [Column; Cuts::MOST],
    /// For each cut, a bit for each ball that has it. If any has, the others have zeros there.
    pub used: [u16; Cuts::MOST],
}

impl CutColumns {
    /// A bit for each ball that has any.
    #[inline]
    pub fn lanes(&self) -> u16 {
        self.used.iter().fold(0, |all, used| all | used)
    }

    #[inline]
    pub fn cuts(&self, lane: usize) -> Cuts {
        let mut cuts = Cuts::default();
        for slot in (0..Cuts::MOST).filter(|&slot| self.used[slot] >> lane & 1 == 1) {
            let [x, y, z] = &self.planes[slot];
            cuts.push(Cut { plane: Vec3::new(x[lane], y[lane], z[lane]), feather: self.feathers[slot][lane] });
        }
        cuts
    }

    /// Hands these balls to a sink that takes no cuts as columns.
    pub fn hand_over(&self, simd: SimdLevel, balls: &BallColumns, sink: &mut (impl Sink + ?Sized)) {
        let (cut, mut unpacked, mut cuts) = (balls.lanes & self.lanes(), Default::default(), [Cuts::default(); LANES]);
        if cut != balls.lanes {
            sink.take_columns(simd, &[BallColumns { lanes: balls.lanes ^ cut, ..*balls }]);
        }
        if cut != 0 {
            cuts.iter_mut().zip(each(cut)).for_each(|(cuts, lane)| *cuts = self.cuts(lane));
            sink.take_cut(balls.unpack(cut, &mut unpacked), &cuts[..cut.count_ones() as usize]);
        }
    }
}
