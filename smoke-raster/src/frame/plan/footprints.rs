//! How much of the picture each piece covers.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec4};
use smoke_core::__private::lanes::{self, Floats, LANES};
use smoke_core::__private::prefetch;
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::softness::WORTH_SAVING;
use crate::constants::{FAR, GRAINY_RADIUS};
use crate::frame::{Piece, PieceShape, Quad, Volume};
use crate::rect::Rect;
use crate::{Capsule, Stamp, View};

/// What one piece covers, or several.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub bounds: Rect,
    /// In pixels, counting each as often as it is covered.
    pub area: f32,
}

impl Extent {
    pub const EMPTY: Self = Self { bounds: Rect::EMPTY, area: 0.0 };

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), area: self.area + other.area }
    }
}

#[derive(Debug, Default)]
pub(super) struct Footprints {
    /// For each stamp, and some to spare. Radii are in pixels.
    bounds: Vec<[Rect; LANES]>,
    radii: Vec<[f32; LANES]>,
    stamps: usize,
    /// For each quad, under a 3D camera.
    quads: Vec<Extent>,
    /// The sum of the areas of the stamps that a smaller layer could show, and that of each times its radius.
    large: [f32; 2],
    depths: [f32; 2],
}

impl Footprints {
    pub fn measure(&mut self, volume @ Volume { view, .. }: &Volume, hide: &mut dyn FnMut(&mut [Rect])) {
        self.stamps = volume.stamps.len();
        if self.bounds.len() * LANES < self.stamps {
            self.bounds.resize(self.stamps.div_ceil(LANES).next_power_of_two(), [Rect::EMPTY; LANES]);
            self.radii.resize(self.bounds.len(), [0.0; LANES]);
        }
        dispatch!(SimdLevel::new(), simd => self.project_all(simd, volume.stamps, view));
        if self.are_worth_saving(view) {
            hide(&mut self.bounds.as_flattened_mut()[..self.stamps]);
        }

        // Each layer under a 2D camera shows only some of the quads, and those once.
        let quads = if view.is_3d() { volume.quads } else { &[] };
        self.quads.clear();
        self.quads.reserve(quads.len().next_power_of_two());
        let mut reach =
            |nearest: f32, farthest: f32| self.depths = [self.depths[0].min(nearest), self.depths[1].max(farthest)];
        for quad in quads {
            let depths = Vec4::from(quad.corners().map(|corner| corner.z));
            reach(depths.min_element() - quad.lead, depths.max_element() + quad.softness);
            self.quads.push(of_quad(quad, view));
        }
        for Capsule { from, to, radius, .. } in volume.strokes {
            reach(from.z.min(to.z) - 2.0 * radius, from.z.max(to.z));
        }
    }

    #[inline(always)]
    fn project_all<S: Simd>(&mut self, simd: S, stamps: &[Stamp], view: &View) {
        let [zero, mut nearest, mut farthest] =
            [Floats::splat(simd, 0.0), Floats::splat(simd, FAR), Floats::splat(simd, -FAR)];
        let (mut areas, mut weighted) = (zero, zero);
        for (stamps, (bounds, radii)) in stamps.chunks(LANES).zip(self.bounds.iter_mut().zip(&mut self.radii)) {
            let ball @ [.., z, radius] = columns(simd, stamps);
            let sides @ [left, top, right, bottom] = boxes(ball, view);
            *bounds = lanes::rows(sides).map(|sides| Rect(sides.into()));
            let pixels = radius * view.focal.min_element();
            let pixels = if view.is_perspective() { pixels / z.max(view.near()) } else { pixels };
            pixels.store_array(radii);
            let area =
                pixels.simd_ge(2.0 * GRAINY_RADIUS).select((left + right).min(0.0) * (top + bottom).min(0.0), zero);
            (areas, weighted) = (areas + area, weighted + area * radius);
            (nearest, farthest) = (nearest.min(z - radius), farthest.max(z + radius));
        }
        // Lane by lane, so that every SIMD level gives the same sums.
        self.large = [areas.to_array().iter().sum(), weighted.to_array().iter().sum()];
        self.depths = [nearest.reduce_min(), farthest.reduce_max()];
    }

    #[inline(always)]
    pub fn of(&self, piece: &Piece, volume: &Volume) -> Extent {
        match piece.shape {
            PieceShape::Stamp(index) => {
                let bounds = self.bounds.as_flattened()[index as usize];
                Extent { bounds, area: bounds.area() }
            }
            PieceShape::Quad(index) => match self.quads.get(index as usize) {
                Some(&extent) => extent,
                None => of_quad(&volume.quads[index as usize], volume.view),
            },
            PieceShape::Stroke(index) => of_stroke(&volume.strokes[index as usize], piece.span, volume.view),
        }
    }

    /// That of all its pieces. The stamps are taken in their own order, which is that of their boxes in memory.
    pub fn of_volume(&self, volume: &Volume) -> Extent {
        let (mut counts, mut all) = (volume.piece_counts(), Extent::EMPTY);
        // In batches, so that a small piece is not lost in the rounding of a large sum.
        for boxes in self.stamp_bounds().chunks(256) {
            let stamps = boxes.iter().zip(&mut counts);
            let extents = stamps.map(|(&bounds, count)| Extent { bounds, area: bounds.area() * f32::from(count) });
            all = all.with(extents.fold(Extent::EMPTY, Extent::with));
        }
        let has_others = !(volume.quads.is_empty() && volume.strokes.is_empty());
        let pieces = if has_others { volume.pieces } else { &[] };
        let others = pieces.iter().filter(|piece| !matches!(piece.shape, PieceShape::Stamp(_)));
        others.fold(Extent::EMPTY, |all, piece| all.with(self.of(piece, volume))).with(all)
    }

    pub fn stamp_bounds(&self) -> &[Rect] {
        &self.bounds.as_flattened()[..self.stamps]
    }

    /// That of a stamp, in pixels.
    #[inline(always)]
    pub fn radius(&self, index: usize) -> f32 {
        self.radii.as_flattened()[index]
    }

    pub fn are_worth_saving(&self, view: &View) -> bool {
        self.large[0] > WORTH_SAVING * Rect::of(view).area()
    }

    /// That of the stamps that fill the picture, in world units.
    pub fn typical_radius(&self) -> f32 {
        self.large[1] / self.large[0]
    }

    /// The depths of the scene between which it hides a part of some piece.
    pub fn depths(&self) -> [f32; 2] {
        self.depths
    }
}

/// The x, y, z and radius of up to sixteen stamps. The other lanes are points in the first one.
#[inline(always)]
fn columns<S: Simd>(simd: S, stamps: &[Stamp]) -> [Floats<S>; 4] {
    let mut rows = [stamps[0].center.extend(0.0).to_array(); LANES];
    for (at, (row, stamp)) in rows.iter_mut().zip(stamps).enumerate() {
        prefetch(stamps, at + 8 * LANES);
        *row = stamp.center.extend(stamp.radius).to_array();
    }
    let [a, b, c, d]: &[[f32; LANES]; 4] = bytemuck::cast_ref(&rows);
    let early = Floats::load_array_ref(simd, a).deinterleave(Floats::load_array_ref(simd, b));
    let late = Floats::load_array_ref(simd, c).deinterleave(Floats::load_array_ref(simd, d));
    let ((x, z), (y, radius)) = (early.0.deinterleave(late.0), early.1.deinterleave(late.1));
    [x, y, z, radius]
}

/// The four numbers of each ball's [`Rect`] in the picture.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn boxes<S: Simd>([x, y, z, radius]: [Floats<S>; 4], view: &View) -> [Floats<S>; 4] {
    let (simd, mut sides, picture) = (z.simd, [z; 4], Rect::of(view).0);
    for (axis, across) in [(0, x), (1, y)] {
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
    sides
}

#[inline(never)]
fn of_quad(quad: &Quad, view: &View) -> Extent {
    let zoom = view.zoom_at(quad.ends[0].z.min(quad.ends[1].z).max(view.near()));
    let width = 2.0 * quad.across[0].length_squared().max(quad.across[1].length_squared()).sqrt();
    let area = (quad.ends[0].distance(quad.ends[1]) * zoom + 2.0) * (width * zoom + 2.0);
    clipped(Rect::new(quad.bounds(view)), area, view)
}

#[inline(never)]
fn of_stroke(whole: &Capsule, span: [f32; 2], view: &View) -> Extent {
    let stroke = whole.part(span);
    let [from, to] = [stroke.from, stroke.to].map(|end| Rect::new(view.bounds(end, stroke.radius)));
    clipped(Rect(from.union(to).0 - 2.0), stroke_area(view, [stroke.from, stroke.to], stroke.radius), view)
}

fn clipped(bounds: Rect, area: f32, view: &View) -> Extent {
    let bounds = bounds.within(Rect::of(view));
    Extent { bounds, area: area.min(bounds.area()) }
}

/// In pixels, of the box along a stroke that `glsl/vertex.glsl` makes. It may be infinite, or NaN.
pub(crate) fn stroke_area(view: &View, ends: [Vec3; 2], radius: f32) -> f32 {
    let [first, last] = ends.map(|end| view.bounds(end, radius));
    let width = first[0].distance(first[1]).max(last[0].distance(last[1])) + 4.0;
    width * (width + 0.5 * Vec2::distance(first[0] + first[1], last[0] + last[1]))
}
