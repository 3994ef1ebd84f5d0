//! A picture of the gases' lobes, and what it does to their colours. `glsl/lobed.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};
use glam::{Vec2, Vec3};
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::lanes::{Floats, Line, SIDE, VECTORS, Vectors, by_row, mix, optical_depth, saturation, splat};
use super::lobes;
use super::workers::Workers;
use crate::View;
use crate::constants::MOST_CLEARING;
use crate::frame::Surface;
use crate::rect::Rect;

/// What is added to the 1 that multiplies the colour of sixteen pixels, and to that for their optical depth.
#[derive(Clone, Copy)]
pub(super) struct Lobes<S: Simd> {
    pub shade: Floats<S>,
    pub thicker: Floats<S>,
}

impl<S: Simd> Lobes<S> {
    /// Changes premultiplied colours and their alpha. They may pass white, or a layer would differ from its stamps one by one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn apply(self, tint: Vec3, mut color: Vectors<S>, before: Floats<S>) -> (Vectors<S>, Floats<S>) {
        let alpha = saturation(optical_depth(before) * (self.thicker + 1.0)).max(1.0 - (1.0 - before) * MOST_CLEARING);
        let gain = (alpha + 1e-4) / (before + 1e-4);
        for (channel, color) in color.iter_mut().enumerate() {
            *color *= gain * (self.shade * tint[channel] + 1.0);
        }
        (color, alpha)
    }
}

#[derive(Debug, Default)]
pub(super) struct LobeLayer {
    /// Each row has its shades and then its thickenings, each with a tile to spare at both ends.
    values: Vec<f32>,
    /// For each tile, whether it holds anything but zeros.
    is_used: Vec<bool>,
    size: [usize; 2],
    divisor: usize,
    /// In the frame's pixels.
    bounds: Rect,
    pub tint: Vec3,
}

impl LobeLayer {
    fn stride(&self) -> usize {
        self.size[0].next_multiple_of(SIDE) + 2 * SIDE
    }

    pub fn paint(&mut self, surface: &Surface, view: &View, level: SimdLevel, workers: &mut Workers) {
        let view = &view.reduced(surface.divisor);
        let size = view.size().map(|side| side as usize);
        let [columns, bands] = size.map(|side| side.div_ceil(SIDE));
        if std::mem::replace(&mut self.size, size) != size {
            self.values.clear();
            self.values.resize(2 * self.stride() * bands * SIDE, 0.0);
            self.is_used.clear();
            self.is_used.resize(columns * bands, false);
        }
        (self.divisor, self.bounds, self.tint) = (surface.divisor as usize, surface.bounds, surface.tint);
        let (stride, cell) = (self.stride(), surface.cell as usize);
        let bands = self.values.chunks_mut(2 * stride * SIDE).zip(self.is_used.chunks_mut(columns)).enumerate();
        workers.share(bands, |_, (band, (values, used))| {
            dispatch!(level, simd => for (column, is_used) in used.iter_mut().enumerate() {
                let corner = [column * SIDE, band * SIDE];
                let corners = surface.corners(corner.map(|pixel| pixel / cell));
                let was_used = std::mem::replace(is_used, corners.is_some());
                let tile = match corners {
                    Some(corners) => lobes::of_tile(simd, surface, corners, view, corner),
                    None if was_used => [Lobes { shade: splat(simd, 0.0), thicker: splat(simd, 0.0) }; VECTORS],
                    None => continue,
                };
                for (rows, Lobes { shade, thicker }) in values.chunks_mut(4 * stride).zip(tile) {
                    let (shade, thicker) = (shade.split(), thicker.split());
                    for (line, values) in rows.chunks_mut(stride).zip([shade.0, thicker.0, shade.1, thicker.1]) {
                        values.store_slice(&mut line[SIDE + corner[0]..][..SIDE]);
                    }
                }
            });
            // As a clamped texture does.
            for line in values.chunks_mut(stride) {
                (line[SIDE - 1], line[SIDE + size[0]]) = (line[SIDE], line[SIDE + size[0] - 1]);
            }
        });
    }

    /// Those of the tile whose first pixel is `corner`, in a layer that is no coarser than this. None if it has none.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of_tile<S: Simd>(&self, simd: S, corner: [usize; 2], divisor: usize) -> Option<[Lobes<S>; VECTORS]> {
        let middle = Vec2::from(corner.map(|pixel| ((pixel + SIDE / 2) * divisor) as f32));
        if !Rect(self.bounds.0 - (SIDE * divisor) as f32).holds(middle) {
            return None;
        }
        let (by, stride) = (self.divisor / divisor, self.stride());
        let [left, top] = corner.map(|pixel| pixel / by);
        // Where each of a line's pixels lies among this layer's, from the one before the tile.
        let places = (Line::load_array(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) / by as f32) + 0.5;
        let (befores, shares) = (places.to_int::<u32x8<S>>(), places - places.floor());
        let bytes: u8x32<S> = (befores * 0x0404_0404 + 0x0302_0100).bitcast();
        let mut lines = [[shares; 2]; SIDE + 2];
        for (row, line) in lines.iter_mut().enumerate().take(SIDE / by + 2) {
            for (channel, line) in line.iter_mut().enumerate() {
                let values =
                    &self.values[(2 * ((top + row).clamp(1, self.size[1]) - 1) + channel) * stride + SIDE + left - 1..];
                let next = Line::from_slice(simd, &values[1..=SIDE]);
                *line = match by {
                    1 => next,
                    _ => {
                        let before = Line::from_slice(simd, &values[..SIDE]).swizzle_dyn(bytes);
                        before + (next.swizzle_dyn(bytes) - before) * shares
                    }
                };
            }
        }
        let (befores, mut lobes) = (befores.to_array(), [[splat(simd, 0.0); 2]; VECTORS]);
        for (vector, lobes) in lobes.iter_mut().enumerate() {
            let [upper, lower] = [befores[2 * vector] as usize, befores[2 * vector + 1] as usize];
            for (channel, lobes) in lobes.iter_mut().enumerate() {
                let above = lines[upper][channel].combine(lines[lower][channel]);
                *lobes =
                    mix(above, lines[upper + 1][channel].combine(lines[lower + 1][channel]), by_row(shares, vector));
            }
        }
        Some(lobes.map(|[shade, thicker]| Lobes { shade, thicker }))
    }
}
