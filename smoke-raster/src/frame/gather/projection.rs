//! Turns sixteen balls at a time into stamps. Those that need more than that are left to be taken one by one.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use smoke_core::__private::lanes::{Floats, LANES, load, load_vectors, rows};
use smoke_core::optics::{BILLOW_VARIANTS, BallColumns, CutColumns, Cuts, MIN_STRENGTH};

use crate::constants::HEAT_FADE;
use crate::frame::frustum::Frustum;
use crate::frame::{Cover, StampCuts};
use crate::{Stamp, View};

/// What the stamps of one layer take from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayerGains {
    /// What multiplies the strength, one after the other, and what the heat.
    pub gains: [f32; 2],
    pub heat_gain: f32,
    pub first_variant: f32,
    pub color: Coloring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coloring {
    Own,
    /// Its own, from 0 to 1.
    Clamped,
    White,
}

impl LayerGains {
    pub const NONE: Self = Self { gains: [1.0; 2], heat_gain: 1.0, first_variant: 0.0, color: Coloring::Own };
}

/// Sixteen balls in view space. Each mask has a bit for each lane.
pub(super) struct Projected<S: Simd> {
    center: [Floats<S>; 3],
    /// Those that are strong enough to be drawn.
    pub strong: u16,
    /// Those that are finite, and no specks.
    pub ordinary: u16,
    pub in_view: u16,
    pub hot: u16,
}

impl<S: Simd> Projected<S> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(simd: S, balls: &BallColumns, view: &View, frustum: &Frustum) -> Self {
        let [x, y, z] = &balls.center;
        let center @ [x, y, z] = view.lanes_to_view([load(simd, x), load(simd, y), load(simd, z)]);
        let radius = load(simd, &balls.radius);
        let is_finite = (x.abs() + y.abs() + z.abs() + radius).simd_lt(f32::INFINITY);
        Self {
            center,
            strong: balls.lanes & load(simd, &balls.strength).simd_ge(MIN_STRENGTH).to_bitmask() as u16,
            ordinary: (is_finite & radius.simd_ge(frustum.least_radii(z))).to_bitmask() as u16,
            in_view: frustum.holds_lanes(center, radius),
            hot: load(simd, &balls.heat).simd_gt(0.0).to_bitmask() as u16,
        }
    }

    /// Adds the `shown` lanes to what a layer covers of a 2D camera's picture.
    #[inline(always)]
    pub fn cover(&self, balls: &BallColumns, shown: u16, view: &View, cover: &mut Cover) {
        let [x, y, _] = self.center;
        cover.add_lanes([x, y], load(x.simd, &balls.radius), shown, view);
    }

    /// `fades_heat` says whether a ball's heat goes with the last of its strength.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn stamps(&self, balls: &BallColumns, finish: &LayerGains, strongest: f32, fades_heat: bool) -> Stamps {
        let ([x, y, z], simd) = (self.center, self.center[0].simd);
        let (strength, mut heat) = (load(simd, &balls.strength).min(strongest), load(simd, &balls.heat));
        if fades_heat {
            heat = at_least_zero(heat) * ((strength - MIN_STRENGTH) / HEAT_FADE).min(1.0);
        }
        let mut color = [Floats::splat(simd, 1.0); 3];
        for (color, own) in color.iter_mut().zip(&balls.color) {
            match finish.color {
                Coloring::Own => *color = load(simd, own),
                Coloring::Clamped => *color = at_least_zero(load(simd, own)).min(1.0),
                Coloring::White => {}
            }
        }
        const { assert!(BILLOW_VARIANTS.is_power_of_two()) };
        let variant = u32x16::load_array_ref(simd, &balls.variant) & u32::from(BILLOW_VARIANTS - 1);
        let variant = variant.cast_signed().to_float::<Floats<S>>() + finish.first_variant;
        Stamps([
            rows([x, y, z, load(simd, &balls.radius)]),
            rows([color[0], color[1], color[2], strength * finish.gains[0] * finish.gains[1]]),
            rows([load(simd, &balls.turn), variant, load(simd, &balls.age), heat * finish.heat_gain]),
        ])
    }
}

/// The three vectors of a [`Stamp`], for each lane.
#[repr(align(64))]
pub(super) struct Stamps([[[f32; 4]; LANES]; 3]);

impl Stamps {
    /// Vector by vector, since a whole stamp would go by way of the stack.
    #[inline(always)]
    pub fn write(&self, lane: usize, into: &mut Stamp) {
        let vectors: &mut [[f32; 4]; 3] = bytemuck::cast_mut(into);
        vectors.iter_mut().zip(&self.0).for_each(|(vector, column)| *vector = column[lane % LANES]);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Stamp {
        bytemuck::cast([self.0[0][lane % LANES], self.0[1][lane % LANES], self.0[2][lane % LANES]])
    }
}

/// The [`StampCuts`] of sixteen balls.
pub(super) struct SeenCuts {
    planes: [[[f32; 4]; LANES]; Cuts::MOST],
    used: [u16; Cuts::MOST],
    /// A bit for each ball that has any.
    pub lanes: u16,
}

impl SeenCuts {
    /// As [`StampCuts::seen`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new<S: Simd>(simd: S, balls: &BallColumns, cuts: &CutColumns, view: &View, bleed: f32) -> Self {
        let mut seen = Self { planes: [[[0.0; 4]; LANES]; _], used: cuts.used, lanes: cuts.lanes() };
        for slot in 0..Cuts::MOST {
            if cuts.used[slot] != 0 {
                let [x, y, z] = view.turn_lanes(load_vectors(simd, &cuts.planes[slot]));
                let z = z * f32::from(view.is_3d());
                let retreat = 1.0 / (1.0 - (x.abs() + y.abs()) * bleed).max(1e-3);
                let share = load(simd, &cuts.feathers[slot]) * (x * x + y * y + z * z).sqrt() * retreat;
                let scale = load(simd, &balls.radius) * retreat;
                seen.planes[slot] = rows([x * scale, y * scale, z * scale, (1.0 / share).min(StampCuts::SHARP)]);
            }
        }
        seen
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> StampCuts {
        let mut cuts = StampCuts::NONE;
        for (planes, used) in self.planes.iter().zip(self.used) {
            let (is_used, free) = (used >> lane & 1 == 1, &mut cuts.planes[cuts.count % Cuts::MOST]);
            *free = std::hint::select_unpredictable(is_used, planes[lane % LANES].into(), StampCuts::NONE.planes[0]);
            cuts.count += usize::from(is_used);
        }
        cuts
    }
}

/// A bit for each ball that is in a layer.
#[inline(always)]
pub(super) fn in_layer<S: Simd>(simd: S, balls: &BallColumns, layer: u32) -> u16 {
    u32x16::load_array_ref(simd, &balls.layer).simd_eq(layer).to_bitmask() as u16
}

/// A NaN becomes zero too, on every platform.
#[inline(always)]
fn at_least_zero<S: Simd>(values: Floats<S>) -> Floats<S> {
    values.simd_gt(0.0).select(values, Floats::splat(values.simd, 0.0))
}
