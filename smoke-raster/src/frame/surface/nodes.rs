//! Adds the stamps up at the surface's nodes, a block of sixteen at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec4};
use smoke_core::__private::lanes::{Column, Floats, LANES, dot, load, load_vectors, rows, splat_vector};

use super::splats::{Ball, Splat};
use super::{BLOCK, Surface, rise};
use crate::View;
use crate::cpu::saturation;
use crate::frame::group::Group;
use crate::frame::{Quad, StampKind};
use crate::rect::Rect;

/// In metres before a ball's centre, and in radii more at its middle: where its smoke seems to begin.
const LEAD: f32 = 1.0;
const BULGE: f32 = 0.35;
/// In metres: from inside, wisps lie about this far away.
const NEAREST: f32 = 0.8;
/// A node counts in full once the stamps that its ray passes add up to this much of one's middle.
const KNOWN: f32 = 0.5;
/// A surface that is steep to the eye would comb its detail into streaks. Past the first of these slopes it loses the finest,
/// as if a pixel covered the second number of metres more for each unit of slope.
const STEEP: [f32; 2] = [1.1, 0.075];

/// For each of a block's nodes: its first vector with no weight, and the weight.
pub(super) type Places = [(Vec4, f32); LANES];
pub(super) const NOWHERE: Places = [(Vec4::ZERO, 0.0); LANES];

/// The sums of a block's nodes, each but the last three weighted by nearness.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Sums {
    weight: Column,
    distance: Column,
    light: [Column; 3],
    share: Column,
    firmness: Column,
    shift: [Column; 3],
    cover: Column,
    optical_depth: Column,
    /// That of other things before the gas, which are to get no lobes.
    veil: Column,
}

/// The rays of a block's nodes: their directions under perspective, and else where they start.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Rays([Column; 3]);

impl Surface {
    #[inline(always)]
    pub(super) fn add_gases<S: Simd>(&mut self, simd: S, view: &View) {
        let is_shifted = self.splats.iter().any(|splat| splat.shift != Vec3::ZERO);
        for index in 0..self.splats.len() {
            let Splat { ball, weight, light, share, firmness, shift } = self.splats[index];
            let cover = share * (4.0 * ball.optical_depth).min(1.0);
            let [columns, rows] = self.blocks_under(&ball, view);
            for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
                let block = row * self.columns + column;
                if !std::mem::replace(&mut self.is_reached[block], true) {
                    (self.sums[block], self.rays[block]) = (Sums::default(), self.rays_of(simd, [column, row], view));
                }
                let (q, sums) = (self.rays[block].meet(simd, &ball, view), &mut self.sums[block]);
                let weight = q * q * weight;
                add(&mut sums.optical_depth, q * q * ball.optical_depth);
                add(&mut sums.cover, q * cover);
                add(&mut sums.weight, weight);
                add(&mut sums.distance, weight * (ball.distance - q * (BULGE * ball.radius)));
                add(&mut sums.share, weight * share);
                add(&mut sums.firmness, weight * firmness);
                for axis in 0..3 {
                    add(&mut sums.light[axis], weight * light[axis]);
                }
                for axis in 0..if is_shifted { 3 } else { 0 } {
                    add(&mut sums.shift[axis], weight * shift[axis]);
                }
            }
        }
    }

    /// A coarse pass takes the lobes on all that is in it, and only what is wider than a cell is ever in one.
    #[inline(always)]
    pub(super) fn add_others<S: Simd>(&mut self, simd: S, group: &mut Group, quads: &[Quad], view: &View) {
        let (per_cell, per_metre) = (self.cell_side().recip(), self.metre.recip());
        let width =
            |center: Vec3, radius: f32| rise([1.0, 2.0], radius * view.zoom_at(center.z.max(view.near())) * per_cell);
        let stamps = group.stamps.iter().zip(&mut group.tags).filter(|(_, tag)| tag.lobed == 0.0);
        let stamps = stamps.map(|(it, tag)| {
            tag.under_lobes = if tag.kind.is_billow() { width(it.center, it.radius) } else { 0.0 };
            (it.center, it.radius, it.strength, tag.kind != StampKind::Flash)
        });
        let quads = quads.iter().map(|quad| {
            let (center, radius) = quad.ball();
            (center, radius, quad.colors[0].max(quad.colors[1]).max_element(), false)
        });
        for (center, radius, strength, hides) in stamps.chain(quads) {
            let width = width(center, radius);
            if width == 0.0 {
                continue;
            }
            let ball = self.ball(center, radius, 0.7 * strength * width, view);
            let [columns, rows] = self.blocks_under(&ball, view);
            let blocks = rows.flat_map(|row| row * self.columns + columns.start..row * self.columns + columns.end);
            for block in blocks.filter(|&block| self.is_reached[block]) {
                let (q, sums) = (self.rays[block].meet(simd, &ball, view), &mut self.sums[block]);
                let gas = load(simd, &sums.distance) / load(simd, &sums.weight).max(f32::MIN_POSITIVE);
                let is_before = ((gas - ball.distance) * per_metre + 0.5).max(0.0).min(1.0);
                add(&mut sums.veil, q * q * is_before * ball.optical_depth);
                add(&mut sums.optical_depth, q * q * if hides { ball.optical_depth } else { 0.0 });
            }
        }
    }

    #[inline(always)]
    pub(super) fn finish<S: Simd>(&mut self, simd: S, view: &View) {
        let (zero, one, side) = (Floats::splat(simd, 0.0), Floats::splat(simd, 1.0), self.cell_side());
        let pixel = self.divisor as f32 / view.zoom_at(1.0);
        self.bounds = Rect::EMPTY;
        for block in (0..self.sums.len()).filter(|&block| self.is_reached[block]) {
            let sums = &self.sums[block];
            let has_gas = load(simd, &sums.weight).simd_gt(1e-30);
            let known = has_gas.select((load(simd, &sums.cover) * KNOWN.recip()).min(1.0), zero);
            let per_weight = has_gas.select(1.0 / load(simd, &sums.weight), zero);
            let mut metres = load(simd, &sums.distance) * per_weight * self.metre.recip() - LEAD;
            let mut footprint = one * (pixel / self.metre);
            if view.is_perspective() {
                metres = (metres + (metres * metres + 4.0 * NEAREST * NEAREST).sqrt()) * 0.5;
                footprint = metres * pixel;
            }
            let ([x, y, z], [across, up, along]) = (load_vectors(simd, &sums.shift), load_vectors(simd, &sums.light));
            let places = rows([x * per_weight, y * per_weight, z * per_weight, metres]);
            let per_weight = per_weight * known;
            let share = load(simd, &sums.share) * per_weight * (1.0 - saturation(load(simd, &sums.veil)));
            let vectors = [
                rows([across * per_weight, up * per_weight, along * per_weight, load(simd, &sums.optical_depth)]),
                rows([share, load(simd, &sums.firmness) * per_weight, footprint * known, known]),
            ];
            for (lane, node) in self.nodes[block].iter_mut().enumerate() {
                let [place, light, last] = [places[lane], vectors[0][lane], vectors[1][lane]].map(Vec4::from);
                (*node, self.places[block][lane]) = ([place * last.w, light, last], (place, last.w));
            }
            let first = Vec2::new((block % self.columns) as f32, (block / self.columns) as f32) * BLOCK as f32;
            self.bounds = self.bounds.union(Rect::new([(first - 1.0) * side, (first + BLOCK as f32) * side]));
        }
        self.bounds = self.bounds.within(Rect::of(view));
    }

    pub(super) fn blur_slopes(&mut self) {
        let per_cell = (self.cell as f32).recip();
        for block in (0..self.nodes.len()).filter(|&block| self.is_reached[block]) {
            let places =
                |block: usize| self.is_reached.get(block).filter(|&&it| it).map_or(&NOWHERE, |_| &self.places[block]);
            let (own, right, below) = (places(block), places(block + 1), places(block + self.columns));
            for (lane, [_, _, last]) in self.nodes[block].iter_mut().enumerate() {
                let right = if lane % BLOCK == BLOCK - 1 { right[lane + 1 - BLOCK] } else { own[lane + 1] };
                let below = if lane >= LANES - BLOCK { below[lane % BLOCK] } else { own[lane + BLOCK] };
                let [across, down] = [right, below].map(|(place, known)| (place - own[lane].0) * known);
                let rise = (across * across + down * down).element_sum().sqrt() * last.w;
                last.z = last.z.max(last.w * STEEP[1] * (rise * per_cell / last.z.max(1e-6) - STEEP[0]));
            }
        }
    }

    /// The columns and the rows of the blocks that a ball may reach.
    #[inline(always)]
    fn blocks_under(&self, ball: &Ball, view: &View) -> [Range<usize>; 2] {
        let ([low, high], most) =
            (view.bounds(ball.center, ball.radius), Vec2::from(self.size.map(|side| side as i32 as f32)));
        let nodes = Vec4::from((low, high)) * self.cell_side().recip() + Vec4::new(1.0, 1.0, 0.0, 0.0);
        let blocks =
            nodes.max(Vec4::ZERO).min(Vec4::from((most, most))).as_ivec4().to_array().map(|node| node as usize / BLOCK);
        [blocks[0]..blocks[2] + 1, blocks[1]..blocks[3] + 1]
    }

    #[inline(always)]
    fn rays_of<S: Simd>(&self, simd: S, block: [usize; 2], view: &View) -> Rays {
        let lanes =
            [std::array::from_fn(|lane| (lane % BLOCK) as f32), std::array::from_fn(|lane| (lane / BLOCK) as f32)];
        let mut ray = [Floats::splat(simd, 1.0); 3];
        for axis in 0..2 {
            let pixels = (load(simd, &lanes[axis]) + (block[axis] * BLOCK) as f32) * self.cell_side();
            ray[axis] = (pixels - view.principal[axis]) * view.focal[axis].recip();
        }
        let scale = if view.is_perspective() { 1.0 / dot(ray, ray).sqrt() } else { ray[2] };
        Rays([(ray[0] * scale).to_array(), (ray[1] * scale).to_array(), scale.to_array()])
    }
}

impl Rays {
    /// 1 - r² for each one's nearest point to a ball's centre, or 0 for a miss.
    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, ball: &Ball, view: &View) -> Floats<S> {
        let rays @ [x, y, _] = load_vectors(simd, &self.0);
        let squared = if view.is_perspective() {
            let along = dot(rays, splat_vector(simd, ball.center)).max(0.0);
            ball.distance * ball.distance - along * along
        } else {
            (x - ball.center.x) * (x - ball.center.x) + (y - ball.center.y) * (y - ball.center.y)
        };
        (1.0 - squared * (ball.radius * ball.radius).recip()).max(0.0).min(1.0)
    }
}

#[inline(always)]
fn add<S: Simd>(sums: &mut Column, values: Floats<S>) {
    *sums = (load(values.simd, sums) + values).to_array();
}
