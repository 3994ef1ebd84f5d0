//! Balls as sight needs them, sixteen side by side.

use glam::Vec3;

use crate::optics::{Ball, Cuts, Layer, Optics};
use crate::simulation::lanes::LANES;

pub(super) type Column = [f32; LANES];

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
    /// The most cuts that any has.
    pub cuts: usize,
    /// A bit for each ball of each layer.
    pub layers: [u16; Layer::ALL.len()],
}

impl Group {
    pub fn clear(&mut self) {
        (self.cuts, self.layers) = (0, [0; _]);
    }

    /// Puts a ball into a lane that is empty.
    #[inline]
    pub fn set(&mut self, lane: usize, ball: &Ball, cuts: &Cuts, optics: &Optics) {
        let (lane, cuts) = (lane % LANES, cuts.as_slice());
        (0..3).for_each(|axis| self.center[axis][lane] = ball.center[axis]);
        (self.weight[lane], self.squared[lane]) = optics.weight_and_reach(ball);
        self.layers[ball.layer as usize] |= 1 << lane;
        for unused in self.cuts..cuts.len() {
            (self.planes[unused], self.steepness[unused]) = ([[0.0; _]; 3], [1.0; _]);
        }
        self.cuts = self.cuts.max(cuts.len());
        for slot in 0..self.cuts {
            let (plane, steepness) = cuts.get(slot).map_or((Vec3::ZERO, 1.0), |cut| (cut.plane, cut.steepness()));
            (0..3).for_each(|axis| self.planes[slot][axis][lane] = plane[axis]);
            self.steepness[slot][lane] = steepness;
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
        let keeps = |([x, y, z], steepness): (&[Column; 3], &Column)| {
            let share = ((1.0 - offset.dot(Vec3::new(x[lane], y[lane], z[lane]))) * steepness[lane]).clamp(0.0, 1.0);
            share * share * (3.0 - 2.0 * share)
        };
        let (layer, kept) = (optics.layer(layer), self.planes[..self.cuts].iter().zip(&self.steepness).map(keeps));
        layer.opacity * self.weight[lane] * layer.profile.density(q) * kept.product::<f32>() / squared.sqrt()
    }
}
