use fearless_simd::mask32x16;
use fearless_simd::prelude::*;
use glam::Vec4;
use smoke_core::__private::lanes::{Floats, LANES};

use crate::rect::Rect;
use crate::{Stamp, View};

/// How much of a 2D camera's picture some stamps cover. It is summed lane by lane, while they are at hand as columns.
#[derive(Debug)]
pub(crate) struct Cover {
    /// The four numbers of a [`Rect`].
    sides: [[f32; LANES]; 4],
    areas: [f32; LANES],
}

impl Default for Cover {
    fn default() -> Self {
        Self { sides: Rect::EMPTY.0.to_array().map(|side| [side; LANES]), areas: [0.0; LANES] }
    }
}

impl Cover {
    /// The box around them.
    pub fn bounds(&self) -> Rect {
        Rect(Vec4::from(self.sides.map(|lanes| lanes.into_iter().fold(f32::MAX, f32::min))))
    }

    /// In pixels, counting each as often as it is covered.
    pub fn area(&self) -> f32 {
        self.areas.iter().sum()
    }

    pub(super) fn add(&mut self, stamp: &Stamp, view: &View) {
        let own = Rect::new(view.bounds(stamp.center, stamp.radius)).within(Rect::of(view));
        self.sides.iter_mut().zip(own.0.to_array()).for_each(|(lanes, side)| lanes[0] = lanes[0].min(side));
        self.areas[0] += own.area();
    }

    /// Adds the balls in view space that have a bit in `shown`.
    #[inline(always)]
    pub(super) fn add_lanes<S: Simd>(&mut self, center: [Floats<S>; 2], radius: Floats<S>, shown: u16, view: &View) {
        let (simd, picture) = (radius.simd, Rect::of(view).0);
        let (shown, mut area) = (mask32x16::from_bitmask(simd, shown.into()), Floats::splat(simd, 1.0));
        for (axis, center) in center.into_iter().enumerate() {
            let (middle, reach) = (center * view.focal[axis] + view.principal[axis], radius * view.focal[axis]);
            let (low, negated_high) = ((middle - reach).max(picture[axis]), (-middle - reach).max(picture[axis + 2]));
            area *= (low + negated_high).min(0.0);
            for (side, own) in [(axis, low), (axis + 2, negated_high)] {
                let all = Floats::load_array(simd, self.sides[side]);
                self.sides[side] = shown.select(all.min(own), all).to_array();
            }
        }
        let all = Floats::load_array(simd, self.areas);
        self.areas = shown.select(all + area, all).to_array();
    }
}
