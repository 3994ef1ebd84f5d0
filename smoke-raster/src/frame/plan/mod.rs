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

use super::{Piece, Volume};
use crate::constants::{DEPTH_EDGE, FAR, STEEPEST_SLOPE};
use crate::rect::Rect;
use crate::{Resolution, View};
pub(crate) use footprints::stroke_area;
use footprints::{Extent, Footprints};
use runs::{Need, Runs};
use softness::{Rating, Segment, Softness};
pub(crate) use softness::{WORTH_SAVING, coarsest_divisor, halvings_of};
pub(crate) use windows::MOST_WINDOWS;

/// Bounds and windows begin and end at multiples of this many pixels, as the CPU's tiles and the coarsest layer's do.
const GRID: f32 = 8.0;
/// However little a pass covers, it costs as much as this share of the picture more.
const PASS_OVERHEAD: f32 = 0.1;
/// A run that begins among some segments is taken to cover what this many of them do.
const NEIGHBOURHOOD: usize = 16;
/// Windows that cost this share of a layout leave too little to save.
const DEAREST_WINDOWS: f32 = 0.6;
/// Few plans have more passes than this.
const USUAL_PASSES: usize = 64;

/// Chooses among segments, by their places and ratings.
type Choice<'a> = &'a dyn Fn(usize, Rating) -> bool;

/// Some pieces that are drawn into one layer, which is then laid on the frame.
#[derive(Clone, Debug)]
pub(crate) struct Pass {
    /// Their places in the list that they are taken from.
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
    fn new(pieces: Range<usize>, divisor: u32, extent: Extent, view: &View) -> Self {
        // Scaling up spreads a layer's pixel over its neighbours.
        let bounds = extent.bounds.padded(2.0 * divisor as f32, GRID).within(Rect::of(view));
        Self { pieces, divisor, bounds, area: extent.area, is_window: false }
    }

    /// How many fragments its pieces take.
    pub fn fragments(&self) -> f32 {
        self.area / (self.divisor * self.divisor) as f32
    }
}

/// Tells the outlines of solid things in the scene's depth.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlines {
    /// The depths between which there is smoke. All that lies beyond one of them is alike.
    pub depths: [f32; 2],
    /// Two depths belong to different things if they are this far apart, under perspective at a depth of 1.
    pub gap: f32,
}

/// One way to draw a volume.
#[derive(Debug, Default)]
struct Layout {
    passes: Vec<Pass>,
    windows: Vec<Rect>,
}

impl Layout {
    fn clear(&mut self) {
        self.passes.clear();
        self.passes.reserve(USUAL_PASSES);
        self.windows.clear();
        self.windows.reserve(MOST_WINDOWS);
    }

    /// In stamps' fragments.
    fn cost(&self, view: &View, pass_cost: f32) -> f32 {
        let laying = |pass: &Pass| runs::weight(pass.divisor) * pass_cost * with_overhead(pass.bounds, view);
        self.passes.iter().map(|pass| pass.fragments() + laying(pass)).sum()
    }
}

fn with_overhead(bounds: Rect, view: &View) -> f32 {
    bounds.area() + PASS_OVERHEAD * Rect::of(view).area()
}

/// The passes of one volume. It keeps its buffers from one to the next.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    best: Layout,
    trial: Layout,
    footprints: Footprints,
    /// If so, the passes take their pieces from `softness`.
    is_rated: bool,
    softness: Softness,
    runs: Runs,
    in_windows: Vec<Piece>,
}

impl Plan {
    /// `pass_cost` is what scaling a layer up costs, in stamps' fragments for each pixel that it covers. If the stamps cover
    /// much, `hide` may shrink the box of each to what the scene leaves of it.
    pub fn make(
        &mut self,
        volume @ Volume { view, style, .. }: &Volume,
        pass_cost: f32,
        hide: &mut dyn FnMut(&mut [Rect]),
    ) {
        self.footprints.measure(volume, hide);
        let may_save = style.resolution == Resolution::Auto && style.pixel_art.is_none() && coarsest_divisor(view) > 1;
        self.is_rated = may_save && self.footprints.are_worth_saving(view);
        self.best.clear();
        if self.is_rated {
            self.softness.rate(volume, &self.footprints);
            self.search(volume, pass_cost);
        } else {
            let extent = self.footprints.of_volume(volume);
            // Pixel art spreads a stamp over whole cells of its grid.
            let extent = if style.pixel_art.is_some() { Extent { bounds: Rect::of(view), ..extent } } else { extent };
            self.best.passes.push(Pass::new(0..volume.pieces.len(), volume.divisor, extent, view));
        }
        self.best.passes.retain(|pass| pass.bounds.area() > 0.0 && !pass.pieces.is_empty());
    }

    /// In drawing order.
    pub fn passes(&self) -> &[Pass] {
        &self.best.passes
    }

    pub fn pieces<'a>(&'a self, pass: &Pass, volume: &Volume<'a>) -> &'a [Piece] {
        let listed = if self.is_rated { self.softness.pieces() } else { volume.pieces };
        &(if pass.is_window { &self.in_windows } else { listed })[pass.pieces.clone()]
    }

    /// The parts of the picture that a pass is not laid on, since each has a pass of its own at full size.
    pub fn windows_in(&self, pass: &Pass) -> &[Rect] {
        if pass.is_window { &[] } else { &self.best.windows }
    }

    /// The box around all the passes of one size.
    pub fn bounds_at(&self, divisor: u32) -> Rect {
        let passes = self.passes().iter().filter(|pass| pass.divisor == divisor);
        passes.fold(Rect::EMPTY, |all, pass| all.union(pass.bounds))
    }

    /// For each stamp, the box around what may show of it.
    pub fn stamp_bounds(&self) -> &[Rect] {
        self.footprints.stamp_bounds()
    }

    pub fn outlines(&self, view: &View) -> Outlines {
        Outlines {
            depths: self.footprints.depths().map(|depth| depth.max(view.near()).min(FAR)),
            gap: (DEPTH_EDGE * view.size()[1] as f32).max(STEEPEST_SLOPE) / view.focal.y,
        }
    }

    fn search(&mut self, volume: &Volume, pass_cost: f32) {
        let (view, segments) = (volume.view, self.softness.segments());
        self.best.passes.push(Pass::new(0..self.softness.pieces().len(), 1, extent_of(segments), view));
        self.runs.reserve(volume.pieces.len(), USUAL_PASSES);
        let is_soft = |segment: &Segment| segment.rating.halvings > 0;
        let Some((first, last)) = segments.iter().position(is_soft).zip(segments.iter().rposition(is_soft)) else {
            return;
        };
        self.trial.clear();
        windows::around_holes(volume, &self.footprints, &mut self.trial.windows);
        let mut around_holes = [Rect::EMPTY; MOST_WINDOWS];
        around_holes.iter_mut().zip(&self.trial.windows).for_each(|(copy, &window)| *copy = window);
        if !self.try_runs(volume, pass_cost, &|_, _| false) {
            return;
        }

        // Fire behind smoke holds its runs together, and sparks among it break them up, unless they have windows too.
        let fire = |place: usize, rating: Rating| rating.glows && place < last;
        let flames = |place: usize, rating: Rating| fire(place, rating) && rating.halvings == 0;
        let sparks = |place: usize, rating: Rating| rating.halvings == 0 && (first..last).contains(&place);
        let choices: [Choice; 3] =
            [&flames, &|place, rating| flames(place, rating) || sparks(place, rating), &|place, rating| {
                fire(place, rating) || sparks(place, rating)
            }];
        let mut tried = 0;
        for in_windows in choices {
            // Each holds all that the one before does.
            let chosen =
                (0..).zip(self.softness.segments()).filter(|(place, it)| in_windows(*place, it.rating)).count();
            if mem::replace(&mut tried, chosen) < chosen {
                self.trial.clear();
                self.trial.windows.extend(around_holes.into_iter().filter(|&window| window != Rect::EMPTY));
                windows::around_pieces(volume, &self.footprints, &self.softness, in_windows, &mut self.trial.windows);
                if !self.try_runs(volume, pass_cost, in_windows) {
                    break;
                }
            }
        }
        self.fill_windows(volume);
    }

    /// Makes a layout with the trial's windows, which hold some of the segments, and keeps the cheaper. Says whether
    /// the windows were small enough to be worth trying.
    fn try_runs(&mut self, volume: &Volume, pass_cost: f32, in_windows: Choice) -> bool {
        let Self { best, trial, footprints, softness, runs, .. } = self;
        let (view, segments, least) = (volume.view, softness.segments(), best.cost(volume.view, pass_cost));
        let pieces_each = softness.pieces().len() as f32 / volume.stamps.len() as f32;
        for &bounds in &trial.windows {
            let area =
                footprints.stamp_bounds().iter().map(|stamp| stamp.within(bounds).area()).sum::<f32>() * pieces_each;
            trial.passes.push(Pass { pieces: 0..0, divisor: 1, bounds, area, is_window: true });
        }
        if trial.cost(view, pass_cost) >= DEAREST_WINDOWS * least {
            return false;
        }
        // Classic layers are scaled as a whole to what they may hide, so they are one run.
        let (mut may_split, mut covered) = (volume.ceilings.is_none(), 0.0);
        let hidden = Rating { halvings: coarsest_divisor(view).ilog2() as u8, glows: false };
        let needs = segments.iter().enumerate().map(|(place, &Segment { rating, extent, .. })| {
            if place % NEIGHBOURHOOD == 0 {
                let near = &segments[place..segments.len().min(place + NEIGHBOURHOOD)];
                covered = with_overhead(extent_of(near).bounds, view);
            }
            let Rating { halvings, glows } = if in_windows(place, rating) { hidden } else { rating };
            let pass_cost = if may_split { pass_cost * covered } else { f32::INFINITY };
            may_split &= !glows;
            Need { area: extent.area, halvings, pass_cost }
        });
        let mut end = 0;
        for (run, divisor) in runs.find(needs) {
            let (start, run) = (end, &segments[run]);
            end += run.iter().map(|segment| segment.count).sum::<usize>();
            trial.passes.push(Pass::new(start..end, divisor, extent_of(run), view));
        }
        if trial.cost(view, pass_cost) < least {
            mem::swap(best, trial);
        }
        true
    }

    fn fill_windows(&mut self, volume: &Volume) {
        self.in_windows.clear();
        for pass in self.best.passes.iter_mut().filter(|pass| pass.is_window) {
            let (first, mut area) = (self.in_windows.len(), 0.0);
            self.in_windows.reserve(volume.pieces.len().next_power_of_two());
            self.in_windows.extend(self.softness.pieces().iter().filter(|piece| {
                let extent = self.footprints.of(piece, volume);
                let shared = extent.bounds.within(pass.bounds).area();
                area += if shared < extent.area { shared } else { extent.area };
                shared > 0.0
            }));
            (pass.pieces, pass.area) = (first..self.in_windows.len(), area);
        }
    }
}

fn extent_of(segments: &[Segment]) -> Extent {
    segments.iter().fold(Extent::EMPTY, |all, segment| all.with(segment.extent))
}
