//! How much of the picture each piece covers.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec4};
use smoke_core::__private::lanes::{self, Floats, LANES};
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::{GRID, Pass};
use crate::frame::{Piece, PieceShape, Quad, Volume};
use crate::rect::Rect;
use crate::{Capsule, Stamp, View};

#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub bounds: Rect,
    /// In pixels.
    pub area: f32,
}

#[derive(Debug, Default)]
pub(super) struct Footprints {
    /// For each stamp, and some to spare. Radii are in pixels.
    bounds: Vec<[Rect; LANES]>,
    radii: Vec<[f32; LANES]>,
    largest_radius: f32,
    /// For each quad, under a 3D camera.
    quads: Vec<Footprint>,
}

impl Footprints {
    pub fn measure(&mut self, volume: &Volume) {
        let batches = volume.stamps.len().div_ceil(LANES);
        if self.bounds.len() < batches {
            self.bounds.resize(batches.next_power_of_two(), [Rect::EMPTY; LANES]);
            self.radii.resize(self.bounds.len(), [0.0; LANES]);
        }
        let batches = volume.stamps.chunks(LANES).zip(self.bounds.iter_mut().zip(&mut self.radii));
        self.largest_radius = dispatch!(SimdLevel::new(), simd => {
            let mut largest = Floats::splat(simd, 0.0);
            for (stamps, (bounds, radii)) in batches {
                let pixels = project(simd, stamps, volume.view, bounds);
                pixels.store_array(radii);
                largest = largest.max(pixels);
            }
            largest.reduce_max()
        });
        // Each layer under a 2D camera shows only some of the quads, and those once.
        let quads = if volume.view.is_3d() { volume.quads } else { &[] };
        self.quads.clear();
        self.quads.reserve(quads.len().next_power_of_two());
        self.quads.extend(quads.iter().map(|quad| of_quad(quad, volume.view)));
    }

    #[inline(always)]
    pub fn of(&self, piece: &Piece, volume: &Volume) -> Footprint {
        match piece.shape {
            PieceShape::Stamp(index) => {
                let bounds = self.bounds.as_flattened()[index as usize];
                Footprint { bounds, area: bounds.area() }
            }
            PieceShape::Quad(index) => match self.quads.get(index as usize) {
                Some(&footprint) => footprint,
                None => of_quad(&volume.quads[index as usize], volume.view),
            },
            PieceShape::Stroke(index) => of_stroke(&volume.strokes[index as usize].part(piece.span), volume.view),
        }
    }

    /// That of a stamp, in pixels.
    #[inline(always)]
    pub fn radius(&self, index: usize) -> f32 {
        self.radii.as_flattened()[index]
    }

    pub fn largest_radius(&self) -> f32 {
        self.largest_radius
    }

    /// The pass that draws a run of the volume's pieces.
    pub fn pass(&self, volume: &Volume, pieces: Range<usize>, divisor: u32) -> Pass {
        let (mut bounds, mut area, picture) = (Rect::EMPTY, 0.0, Rect::of(volume.view));
        for piece in &volume.pieces[pieces.clone()] {
            let footprint = self.of(piece, volume);
            (bounds, area) = (bounds.union(footprint.bounds), area + f64::from(footprint.area));
        }
        // Scaling up spreads a layer's pixel over its neighbours, and pixel art spreads it further.
        let bounds = if volume.style.pixel_art.is_some() { picture } else { bounds.padded(2.0 * divisor as f32, GRID) };
        Pass { pieces, divisor, bounds: bounds.within(picture), area: area as f32, is_window: false }
    }
}

/// Finds the boxes of up to sixteen stamps, and gives their radii in pixels.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn project<S: Simd>(simd: S, stamps: &[Stamp], view: &View, bounds: &mut [Rect; LANES]) -> Floats<S> {
    let mut columns = [[0.0; LANES]; 4];
    for (lane, stamp) in (0..LANES).zip(stamps) {
        let [x, y, z, radius] = &mut columns;
        (x[lane], y[lane], z[lane], radius[lane]) = (stamp.center.x, stamp.center.y, stamp.center.z, stamp.radius);
    }
    let (z, radius) = (Floats::load_array_ref(simd, &columns[2]), Floats::load_array_ref(simd, &columns[3]));
    let (mut sides, picture) = ([z; 4], Rect::of(view).0);
    for axis in 0..2 {
        let across = Floats::load_array_ref(simd, &columns[axis]);
        let reach = (across * across + z * z - radius * radius).max(0.0).sqrt();
        for (side, across) in [(axis, across), (axis + 2, -across)] {
            // As `View::bounds`, with the far side seen in a mirror.
            let run = z * reach + across * radius;
            let touches = reach.simd_gt(0.0) & run.simd_gt(0.0);
            let slope = match view.is_perspective() {
                true => touches.select((across * reach - z * radius) / run, Floats::splat(simd, f32::MIN)),
                false => across - radius,
            };
            let middle = if side == axis { view.principal[axis] } else { -view.principal[axis] };
            sides[side] = (slope * view.focal[axis] + middle).max(picture[side]);
        }
    }
    for (bounds, sides) in bounds.iter_mut().zip(lanes::rows(sides)) {
        *bounds = Rect(Vec4::from(sides));
    }
    let pixels = radius * view.focal.min_element();
    if view.is_perspective() { pixels / z.max(view.near()) } else { pixels }
}

#[inline(never)]
fn of_quad(quad: &Quad, view: &View) -> Footprint {
    let zoom = view.zoom_at(quad.ends[0].z.min(quad.ends[1].z).max(view.near()));
    let width = 2.0 * quad.across[0].length_squared().max(quad.across[1].length_squared()).sqrt();
    let area = (quad.ends[0].distance(quad.ends[1]) * zoom + 2.0) * (width * zoom + 2.0);
    clipped(Rect::new(quad.bounds(view)), area, view)
}

#[inline(never)]
fn of_stroke(stroke: &Capsule, view: &View) -> Footprint {
    let [from, to] = [stroke.from, stroke.to].map(|end| Rect::new(view.bounds(end, stroke.radius)));
    clipped(Rect(from.union(to).0 - 2.0), stroke_area(view, [stroke.from, stroke.to], stroke.radius), view)
}

fn clipped(bounds: Rect, area: f32, view: &View) -> Footprint {
    let bounds = bounds.within(Rect::of(view));
    Footprint { bounds, area: area.min(bounds.area()) }
}

/// In pixels, of the box along a stroke that `glsl/vertex.glsl` makes. It may be infinite, or NaN.
pub(crate) fn stroke_area(view: &View, ends: [Vec3; 2], radius: f32) -> f32 {
    let [first, last] = ends.map(|end| view.bounds(end, radius));
    let width = first[0].distance(first[1]).max(last[0].distance(last[1])) + 4.0;
    width * (width + 0.5 * Vec2::distance(first[0] + first[1], last[0] + last[1]))
}

/// The depths of the scene between which it hides a part of a piece.
#[inline]
pub(super) fn depths(piece: &Piece, volume: &Volume) -> [f32; 2] {
    match piece.shape {
        PieceShape::Stamp(index) => {
            let stamp = &volume.stamps[index as usize];
            [stamp.center.z - stamp.radius, stamp.center.z + stamp.radius]
        }
        PieceShape::Stroke(index) => {
            let stroke = &volume.strokes[index as usize];
            [stroke.from.z.min(stroke.to.z) - 2.0 * stroke.radius, stroke.from.z.max(stroke.to.z)]
        }
        PieceShape::Quad(index) => {
            let quad = &volume.quads[index as usize];
            let depths = Vec4::from(quad.corners().map(|corner| corner.z));
            [depths.min_element() - quad.lead, depths.max_element() + quad.softness]
        }
    }
}
