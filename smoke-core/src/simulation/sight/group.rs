//! Balls as sight needs them, sixteen side by side.

use glam::Vec3;

use crate::optics::{Ball, BallColumns, Cut, CutColumns, Cuts, Layer, Look, Optics};
use crate::simulation::lanes::{Column, LANES};
use crate::simulation::settings::ramp::ease;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Group {
    pub center: [Column; 3],
    /// The square of the radius that its stamp spans, and what multiplies that stamp.
    pub squared: Column,
    pub weight: Column,
    /// Each cut's plane, and how steeply the smoke thickens from it. A ball that has fewer has zero planes.
    pub planes: [[Column; 3]; Cuts::MOST],
    pub steepness: [Column; Cuts::MOST],
    /// For each cut, a bit for each ball that has it. If none has, its columns mean nothing.
    pub used: [u16; Cuts::MOST],
    /// A bit for each ball of each layer.
    pub layers: [u16; Layer::ALL.len()],
    /// A bit for each that is in the billow look, as an effect's may be in any world.
    pub billows: u16,
}

impl Group {
    pub fn clear(&mut self) {
        (self.used, self.layers, self.billows) = ([0; _], [0; _], 0);
    }

    /// Puts a ball into a lane that is empty.
    #[inline]
    pub fn set(&mut self, lane: usize, ball: &Ball, cuts: &Cuts, optics: &Optics) {
        let (lane, cuts) = (lane % LANES, cuts.as_slice());
        (0..3).for_each(|axis| self.center[axis][lane] = ball.center[axis]);
        (self.weight[lane], self.squared[lane]) = optics.weight_and_reach(ball);
        self.layers[ball.layer as usize] |= 1 << lane;
        self.billows |= u16::from(optics.look == Look::Billow) << lane;
        for (slot, cut) in cuts.iter().enumerate() {
            if self.used[slot] == 0 {
                (self.planes[slot], self.steepness[slot]) = ([[0.0; _]; 3], [1.0; _]);
            }
            (0..3).for_each(|axis| self.planes[slot][axis][lane] = cut.plane[axis]);
            (self.steepness[slot][lane], self.used[slot]) = (cut.steepness(), self.used[slot] | 1 << lane);
        }
    }

    /// Replaces them all. Inlined into a kernel, its loops run in lanes.
    #[inline(always)]
    pub fn fill(&mut self, balls: &BallColumns, cuts: &CutColumns, optics: &Optics) {
        (self.center, self.used, self.layers) = (balls.center, cuts.used, [0; _]);
        self.billows = if optics.look == Look::Billow { u16::MAX } else { 0 };
        for lane in 0..LANES {
            let ball = Ball {
                radius: balls.radius[lane],
                strength: balls.strength[lane],
                age: balls.age[lane],
                ..Ball::default()
            };
            (self.weight[lane], self.squared[lane]) = optics.weight_and_reach(&ball);
        }
        for (layer, lanes) in (0..).zip(&mut self.layers) {
            *lanes = balls.lanes & (0..LANES).fold(0, |all, lane| all | u16::from(balls.layer[lane] == layer) << lane);
        }
        for slot in 0..Cuts::MOST {
            if cuts.used[slot] != 0 {
                let [x, y, z] = &cuts.planes[slot];
                self.planes[slot] = cuts.planes[slot];
                for lane in 0..LANES {
                    let cut = Cut { plane: Vec3::new(x[lane], y[lane], z[lane]), feather: cuts.feathers[slot][lane] };
                    self.steepness[slot][lane] = cut.steepness();
                }
            }
        }
    }

    /// Those that hide anything, if no layer under `lowest` does.
    #[inline]
    pub fn hiding(&self, lowest: Layer) -> u16 {
        self.layers[..Layer::Flash as usize].iter().skip(lowest as usize).fold(0, |all, lanes| all | lanes)
    }

    #[inline]
    pub fn center(&self, lane: usize) -> Vec3 {
        Vec3::new(self.center[0][lane], self.center[1][lane], self.center[2][lane])
    }

    /// One ball's density at a point, per unit of length.
    #[inline]
    pub fn density(&self, lane: usize, point: Vec3, optics: &Optics) -> f32 {
        let (offset, squared) = (point - self.center(lane), self.squared[lane]);
        let q = 1.0 - offset.length_squared() / squared;
        let Some(layer) = Layer::ALL.into_iter().find(|&it| q > 0.0 && self.layers[it as usize] >> lane & 1 == 1)
        else {
            return 0.0;
        };
        let keeps = |slot: usize| {
            let [x, y, z] = &self.planes[slot];
            ease((1.0 - offset.dot(Vec3::new(x[lane], y[lane], z[lane]))) * self.steepness[slot][lane])
        };
        let optics = if self.billows >> lane & 1 == 1 { optics.billow() } else { *optics };
        let (layer, kept) =
            (optics.layer(layer), (0..Cuts::MOST).filter(|&it| self.used[it] >> lane & 1 == 1).map(keeps));
        layer.opacity * self.weight[lane] * layer.profile.density(q) * kept.product::<f32>() / squared.sqrt()
    }
}
