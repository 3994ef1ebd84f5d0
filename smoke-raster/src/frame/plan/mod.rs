//! Chooses the sizes at which a volume is drawn.
//!
//! A stamp that is hundreds of pixels wide, or that lies behind thick smoke, has no detail that needs them all. So the
//! pieces, which stay in their order, are cut into runs, and each run is drawn no larger than its finest piece needs and
//! is then laid on the frame. Every piece has all the pixels that it can use in any plan, so a change of plan is not seen.

mod burial;
mod footprints;
mod runs;
mod softness;
mod windows;

use std::mem;
use std::ops::Range;

use glam::Vec2;

use super::{Piece, Volume};
use crate::Resolution;
use crate::constants::{DEPTH_EDGE, FAR};
use crate::rect::Rect;
use footprints::Footprints;
pub(crate) use footprints::stroke_area;
use runs::Runs;
use softness::Softness;
pub(crate) use softness::{WORTH_SAVING, coarsest_divisor, least_radius};
pub(crate) use windows::MOST_WINDOWS;

/// Bounds and windows begin and end at multiples of this many pixels, as the CPU's tiles and the coarsest layer's do.
const GRID: f32 = 8.0;
/// However little a pass covers, it costs as much as this share of the picture more.
const PASS_OVERHEAD: f32 = 0.1;

/// Some pieces that are drawn into one layer, which is then laid on the frame.
#[derive(Clone, Debug)]
pub(crate) struct Pass {
    /// Among the volume's pieces, or for a window among those in windows.
    pieces: Range<usize>,
    /// How many times smaller than the picture it is drawn.
    pub divisor: u32,
    /// All of the picture that it changes.
    pub bounds: Rect,
    /// The sum of its pieces' areas, in the picture's pixels.
    pub area: f32,
    pub is_window: bool,
}

impl Pass {
    /// How many fragments its pieces take.
    pub fn fragments(&self) -> f32 {
        self.area / (self.divisor * self.divisor) as f32
    }
}

/// Tells the outlines of solid things in the scene's depth.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlines {
    /// The depths between which the smaller layers have smoke. All that lies beyond one of them is alike.
    pub depths: [f32; 2],
    /// Two depths belong to different things if they are this far apart, under perspective at a depth of 1.
    pub gap: f32,
}

/// The passes of one volume.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// In drawing order.
    pub passes: Vec<Pass>,
    /// Parts of the picture that each have a pass of their own, at full size. No other pass is laid there.
    windows: Vec<Rect>,
    in_windows: Vec<Piece>,
}

impl Plan {
    pub fn pieces<'a>(&'a self, pass: &Pass, volume: &Volume<'a>) -> &'a [Piece] {
        &(if pass.is_window { &self.in_windows } else { volume.pieces })[pass.pieces.clone()]
    }

    /// The windows that a pass is not laid on.
    pub fn windows_in(&self, pass: &Pass) -> &[Rect] {
        if pass.is_window { &[] } else { &self.windows }
    }

    /// The box around all the passes of one size.
    pub fn bounds_at(&self, divisor: u32) -> Rect {
        let passes = self.passes.iter().filter(|pass| pass.divisor == divisor);
        passes.fold(Rect::EMPTY, |all, pass| all.union(pass.bounds))
    }

    pub fn outlines(&self, volume: &Volume) -> Outlines {
        let (view, mut depths) = (volume.view, Vec2::splat(FAR));
        for pass in self.passes.iter().filter(|pass| pass.divisor > 1) {
            for piece in self.pieces(pass, volume) {
                let [nearest, farthest] = footprints::depths(piece, volume);
                depths = depths.min(Vec2::new(nearest, -farthest));
            }
        }
        Outlines {
            depths: [depths.x, -depths.y].map(|depth| depth.max(view.near()).min(FAR)),
            gap: DEPTH_EDGE * view.size()[1] as f32 / view.focal.y,
        }
    }

    fn clear(&mut self, volume: &Volume) {
        self.passes.clear();
        self.windows.clear();
        self.in_windows.clear();
        self.passes.reserve(if volume.view.is_3d() { 64 } else { 1 });
    }

    /// In stamps' fragments.
    fn cost(&self, volume: &Volume, pass_cost: f32) -> f32 {
        let overhead = PASS_OVERHEAD * Rect::of(volume.view).area();
        let of =
            |pass: &Pass| pass.fragments() + runs::weight(pass.divisor) * pass_cost * (pass.bounds.area() + overhead);
        self.passes.iter().map(of).sum()
    }
}

/// Makes plans, and keeps its buffers.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    best: Plan,
    trial: Plan,
    footprints: Footprints,
    softness: Softness,
    runs: Runs,
}

impl Planner {
    /// `pass_cost` is what scaling a layer up costs, in stamps' fragments for each pixel that it covers.
    pub fn plan(&mut self, volume @ Volume { view, style, .. }: &Volume, pass_cost: f32) -> &Plan {
        self.footprints.measure(volume);
        let whole = self.footprints.pass(volume, 0..volume.pieces.len(), volume.divisor);
        let may_save = style.resolution == Resolution::Auto && style.pixel_art.is_none() && view.is_3d();
        let is_worth_it = whole.area > WORTH_SAVING * Rect::of(view).area() && coarsest_divisor(view) > 1;
        self.best.clear(volume);
        self.best.passes.push(whole);
        if may_save && is_worth_it && self.softness.rate(volume, &self.footprints) {
            self.trial.clear(volume);
            windows::around_holes(volume, &self.softness, &mut self.trial.windows);
            self.try_runs(volume, pass_cost);
            // Sparks among the smoke break its runs up, unless they have a window.
            self.trial.clear(volume);
            if windows::around_sharp_pieces(volume, &self.footprints, &self.softness, &mut self.trial.windows) {
                windows::around_holes(volume, &self.softness, &mut self.trial.windows);
                self.try_runs(volume, pass_cost);
            }
        }
        self.best.passes.retain(|pass| pass.bounds.area() > 0.0);
        &self.best
    }

    /// Makes a plan with the trial's windows, and keeps it if it is the cheapest yet.
    fn try_runs(&mut self, volume: &Volume, pass_cost: f32) {
        let Self { best, trial, footprints, softness, runs } = self;
        let least = best.cost(volume, pass_cost);
        for &bounds in &trial.windows {
            let (first, mut area) = (trial.in_windows.len(), 0.0);
            trial.in_windows.reserve(volume.pieces.len().next_power_of_two());
            for piece in volume.pieces {
                let footprint = footprints.of(piece, volume);
                let shared = footprint.bounds.within(bounds).area();
                if shared > 0.0 {
                    trial.in_windows.push(*piece);
                    area += shared.min(footprint.area);
                }
            }
            if first < trial.in_windows.len() {
                trial.passes.push(Pass {
                    pieces: first..trial.in_windows.len(),
                    divisor: 1,
                    bounds,
                    area,
                    is_window: true,
                });
            }
        }
        if trial.cost(volume, pass_cost) >= least {
            return;
        }
        let needs = volume.pieces.iter().zip(softness.halvings()).map(|(piece, &halvings)| {
            let footprint = footprints.of(piece, volume);
            let is_in_window = windows::holds(&trial.windows, footprint.bounds, volume.view);
            (footprint.area, if is_in_window { softness.most_halvings() } else { halvings })
        });
        let covered = softness.bounds().area() + PASS_OVERHEAD * Rect::of(volume.view).area();
        // Classic layers are scaled as a whole to what they may hide.
        let found = runs.find(needs, pass_cost * covered, volume.ceilings.is_none());
        trial.passes.extend(found.map(|(pieces, divisor)| footprints.pass(volume, pieces, divisor)));
        if trial.cost(volume, pass_cost) < least {
            mem::swap(best, trial);
        }
    }
}
