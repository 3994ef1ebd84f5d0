//! The strokes of a beam. `glsl/beam.glsl` does the same on a GPU.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec2;

use super::Canvas;
use super::colors::Colors;
use super::lanes::{LANES, centers, splat};
use super::rays::SceneDepth;
use crate::{Capsule, View};

#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, stroke: &Capsule, canvas: &mut Canvas) {
    let (view, Capsule { from, to, radius, color: [red, green, blue], alpha, .. }) = (canvas.view, *stroke);
    let size @ [width, height] = view.size().map(|side| side as usize);
    let scene = canvas.depth.map(|values| SceneDepth { values, size, divisor: 1 });
    let outline = Outline::of(stroke, &view);
    let (lens, zoom) = (view.focal.recip(), view.focal.max_element());
    let (spread, widening) = (view.spread(from.z), view.spread(to.z) - view.spread(from.z));
    let color = [splat(simd, red), splat(simd, green), splat(simd, blue)];

    for y in outline.rows(height) {
        let ray_y = (y as f32 + 0.5 - view.principal.y) * lens.y;
        let (start_y, run_y) = (from.y - ray_y * spread, to.y - from.y - ray_y * widening);
        for x in outline.columns(y, width).step_by(LANES) {
            // From the ray to the stroke's start, and from there to its end, each at its own depth.
            let ray_x = (centers(simd, x) - view.principal.x) * lens.x;
            let (start_x, run_x) = (from.x - ray_x * spread, to.x - from.x - ray_x * widening);
            let along = -(start_x * run_x + start_y * run_y) / (run_x * run_x + run_y * run_y).max(1e-20);
            let along = along.max(0.0).min(1.0);
            let (offset_x, offset_y) = (start_x + run_x * along, start_y + run_y * along);
            let offset = (offset_x * offset_x + offset_y * offset_y).sqrt();

            // The share of the pixel's width that lies between the stroke's two edges.
            let pixels = zoom / (along * widening + spread);
            let coverage = ((radius - offset) * pixels).min(0.5) + ((radius + offset) * pixels).min(0.5);
            let mut shows = coverage.simd_gt(0.0) & offset.simd_lt(f32::MAX);
            if let Some(scene) = &scene {
                shows &= (along * (to.z - from.z) + (from.z - radius)).simd_le(scene.row(simd, x, y));
            }
            if shows.any_true() {
                let colors = Colors::clamped(color, shows.select(coverage * alpha, splat(simd, 0.0)));
                colors.blend_onto(&mut canvas.pixels[y * width + x..(y + 1) * width]);
            }
        }
    }
}

/// A box that slides between two places, and so passes over every pixel of a stroke.
struct Outline {
    start: Vec2,
    end: Vec2,
    reach: Vec2,
}

impl Outline {
    fn of(stroke: &Capsule, view: &View) -> Self {
        let [first, last] = [stroke.from, stroke.to].map(|end| view.bounds(end, stroke.radius));
        let [start, end] = [first, last].map(|[low, high]| (low + high) / 2.0);
        let reach = (first[1] - first[0]).max(last[1] - last[0]) / 2.0 + 1.0;
        if (start + end + reach).is_finite() {
            Self { start, end, reach }
        } else {
            Self { start: Vec2::ZERO, end: Vec2::ZERO, reach: Vec2::splat(View::MAX_SIDE as f32) }
        }
    }

    fn rows(&self, height: usize) -> Range<usize> {
        pixels(self.start.y, self.end.y, self.reach.y, height)
    }

    #[inline(always)]
    fn columns(&self, y: usize, width: usize) -> Range<usize> {
        let (run, down) = (self.end - self.start, y as f32 + 0.5 - self.start.y);
        let x_at = |down: f32| self.start.x + run.x * (down / run.y).clamp(0.0, 1.0);
        if run.y.abs() < 1.0 {
            pixels(self.start.x, self.end.x, self.reach.x, width)
        } else {
            pixels(x_at(down - self.reach.y), x_at(down + self.reach.y), self.reach.x, width)
        }
    }
}

#[inline(always)]
fn pixels(a: f32, b: f32, reach: f32, limit: usize) -> Range<usize> {
    (a.min(b) - reach) as usize..((a.max(b) + reach + 1.0) as usize).min(limit)
}
