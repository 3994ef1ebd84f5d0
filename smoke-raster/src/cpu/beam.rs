//! The strokes of a beam. `glsl/stroke.glsl` does the same on a GPU.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec2;
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::colors::Colors;
use super::depth::SceneDepth;
use super::lanes::{Floats, SIDE, mix, splat, unit};
use super::output::FrameStrip;
use super::rays::{fogged, rays_at};
use super::workers::Workers;
use super::{Canvas, strip};
use crate::constants::FAR;
use crate::{Capsule, View};

pub(super) fn paint(level: SimdLevel, workers: &mut Workers, strokes: &[Capsule], view: &View, canvas: &mut Canvas) {
    let size @ [width, height] = view.size().map(|side| side as usize);
    let scene = canvas.depth.map(|values| SceneDepth { values, size });
    for strokes in strokes.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
        let line = StrokeGroup { strokes, outline: Outline::of(strokes, view), view: *view, scene };
        let rows = line.outline.rows(height);
        let Some(pixels) = canvas.pixels.get_mut(rows.start * width..rows.end * width) else { continue };
        let strips = pixels.chunks_mut(width * strip::HEIGHT).zip(rows.step_by(strip::HEIGHT));
        workers.share(strips, |_, (pixels, top)| {
            let (rows, mut frame) = (pixels.len() / width, FrameStrip { pixels, width });
            dispatch!(level, simd => for y in (0..rows).step_by(2) {
                line.paint_two_rows(simd, &mut frame, top, y);
            });
        });
    }
}

/// Strokes with the same two ends, which share the work of finding a pixel's distance from them.
struct StrokeGroup<'a> {
    strokes: &'a [Capsule],
    outline: Outline,
    view: View,
    scene: Option<SceneDepth<'a>>,
}

impl StrokeGroup<'_> {
    #[inline(always)]
    fn paint_two_rows<S: Simd>(&self, simd: S, frame: &mut FrameStrip, top: usize, y: usize) {
        for x in self.outline.columns(top + y..top + y + 2, frame.width).step_by(SIDE) {
            let rays = rays_at(simd, &self.view, [x, top + y], 0);
            let nearest = Nearest::of(&self.strokes[0], &self.view, rays);
            let scene = match &self.scene {
                Some(scene) => scene.rows(simd, x, top + y),
                None => splat(simd, FAR),
            };
            let mut sum = [splat(simd, 0.0); 4];
            for stroke @ &Capsule { color: [red, green, blue], .. } in self.strokes {
                let alpha = nearest.alpha(stroke, scene);
                if alpha.simd_gt(0.0).any_true() {
                    for (sum, level) in sum.iter_mut().zip([red, green, blue, 1.0]) {
                        *sum = mix(*sum, splat(simd, level), alpha);
                    }
                }
            }
            let color = fogged([unit(sum[0]), unit(sum[1]), unit(sum[2])], sum[3], &self.view, rays, nearest.depth);
            frame.blend(&[Colors::premultiplied(color, sum[3])], x, y);
        }
    }
}

/// The point of a line that is nearest to each of sixteen rays.
pub(super) struct Nearest<S: Simd> {
    /// From 0 to 1.
    pub along: Floats<S>,
    /// How far it is from the ray.
    offset: Floats<S>,
    pub depth: Floats<S>,
    /// The pixels in a unit there.
    zoom: Floats<S>,
}

impl<S: Simd> Nearest<S> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(&Capsule { from, to, .. }: &Capsule, view: &View, [x, y]: [Floats<S>; 2]) -> Self {
        // From the ray to the line's start, and from there to its end, each at its own depth.
        let (spread, widening) = (view.spread(from.z), view.spread(to.z) - view.spread(from.z));
        let (start_x, run_x) = (from.x - x * spread, to.x - from.x - x * widening);
        let (start_y, run_y) = (from.y - y * spread, to.y - from.y - y * widening);
        let along = unit(-(start_x * run_x + start_y * run_y) / (run_x * run_x + run_y * run_y).max(1e-20));
        let (offset_x, offset_y) = (start_x + run_x * along, start_y + run_y * along);
        let offset = (offset_x * offset_x + offset_y * offset_y).sqrt();
        let zoom = view.focal.max_element() / (along * widening + spread);
        Self { along, offset, depth: along * (to.z - from.z) + from.z, zoom }
    }

    /// The alpha of one of the line's strokes, in front of a scene at these depths.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn alpha(&self, &Capsule { radius, alpha, .. }: &Capsule, scene: Floats<S>) -> Floats<S> {
        // The share of the pixel's width that lies between the stroke's two edges.
        let inside = (radius - self.offset) * self.zoom;
        let coverage = inside.min(0.5) + ((radius + self.offset) * self.zoom).min(0.5);
        let shows = inside.simd_gt(-0.5) & (self.depth - scene).simd_le(radius);
        shows.select(coverage * alpha, splat(scene.simd, 0.0))
    }
}

/// A box that slides between two places, and so passes over every pixel of a line.
pub(super) struct Outline {
    start: Vec2,
    end: Vec2,
    reach: Vec2,
}

impl Outline {
    pub fn of(strokes: &[Capsule], view: &View) -> Self {
        let radius = strokes.iter().fold(0.0, |widest, stroke| stroke.radius.max(widest));
        let [first, last] = [strokes[0].from, strokes[0].to].map(|end| view.bounds(end, radius));
        let [start, end] = [first, last].map(|[low, high]| (low + high) / 2.0);
        let reach = (first[1] - first[0]).max(last[1] - last[0]) / 2.0 + 1.0;
        if (start + end + reach).is_finite() {
            Self { start, end, reach }
        } else {
            Self { start: Vec2::ZERO, end: Vec2::ZERO, reach: Vec2::splat(View::MAX_SIDE as f32) }
        }
    }

    pub fn rows(&self, height: usize) -> Range<usize> {
        pixels(self.start.y, self.end.y, self.reach.y, height)
    }

    /// Those of some rows.
    #[inline(always)]
    pub fn columns(&self, rows: Range<usize>, width: usize) -> Range<usize> {
        let (run, down) = (self.end - self.start, rows.start as f32 + 0.5 - self.start.y);
        let x_at = |down: f32| self.start.x + run.x * (down / run.y).clamp(0.0, 1.0);
        if run.y.abs() < 1.0 {
            pixels(self.start.x, self.end.x, self.reach.x, width)
        } else {
            pixels(x_at(down - self.reach.y), x_at(down + (rows.len() - 1) as f32 + self.reach.y), self.reach.x, width)
        }
    }
}

#[inline(always)]
fn pixels(a: f32, b: f32, reach: f32, limit: usize) -> Range<usize> {
    ((a.min(b) - reach) as usize).min(limit)..((a.max(b) + reach + 1.0) as usize).min(limit)
}
