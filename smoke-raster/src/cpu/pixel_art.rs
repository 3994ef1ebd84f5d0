//! Turns a layer into a game's own pixels. `glsl/pixel_art.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use glam::{IVec2, Vec2, Vec3, Vec4};

use super::colors::Colors;
use super::lanes::{SIDE, VECTORS};
use super::output::FrameStrip;
use super::strip;
use crate::constants::{DARKEST_TONE, HARD_EDGE, HUES, LIGHT_EDGE, SATURATION_BIAS, SATURATIONS};
use crate::pixel_art::PixelGrid;
use crate::style::texel;

/// Premultiplied, with 16 bits to a channel, since the colour of thin smoke is wanted too.
#[derive(Debug, Default)]
pub(super) struct FineLayer {
    pixels: Vec<[u16; 4]>,
    size: IVec2,
    stride: usize,
}

pub(super) struct FineStrip<'a> {
    pixels: &'a mut [[u16; 4]],
    stride: usize,
}

impl FineStrip<'_> {
    #[inline(never)]
    pub fn put<S: Simd>(&mut self, tile: [Colors<S>; VECTORS], x: usize, y: usize) {
        for (y, colors) in (y..).step_by(2).zip(tile) {
            for (lane, pixel) in colors.to_pixels().into_iter().enumerate() {
                self.pixels[(y + lane / SIDE) * self.stride + x + lane % SIDE] = pixel;
            }
        }
    }
}

impl FineLayer {
    /// Clears it at a new size, to be drawn in.
    pub fn strips(
        &mut self,
        size: [u32; 2],
    ) -> impl DoubleEndedIterator<Item = FineStrip<'_>> + ExactSizeIterator + Send {
        let (stride, rows) =
            ((size[0] as usize).next_multiple_of(SIDE), (size[1] as usize).next_multiple_of(strip::HEIGHT));
        (self.size, self.stride) = (size.map(|side| side as i32).into(), stride);
        self.pixels.clear();
        self.pixels.resize(stride * rows, [0; 4]);
        self.pixels.chunks_mut(stride * strip::HEIGHT).map(move |pixels| FineStrip { pixels, stride })
    }

    /// Lays it over the strip of the frame that starts at the row `top`, which has `divisor` times its size.
    pub fn composite(&self, frame: &mut FrameStrip, top: usize, divisor: u32, grid: &PixelGrid) {
        for (y, row) in (top..).zip(frame.pixels.chunks_mut(frame.width)) {
            let (mut last, mut color) = (Vec2::NAN, None);
            for (x, pixel) in row.iter_mut().enumerate() {
                let center = Vec2::new(x as f32, y as f32) + 0.5;
                let place = grid.to_grid.transform_point2(center);
                if place.floor() != last {
                    last = place.floor();
                    color = flatten(
                        self.sample((center + grid.from_grid * (last + 0.5 - place)) / divisor as f32),
                        last,
                        grid,
                    );
                }
                *pixel = color.unwrap_or(*pixel);
            }
        }
    }

    fn sample(&self, at: Vec2) -> Vec4 {
        let (corner, share) = ((at - 0.5).floor().as_ivec2(), (at - 0.5).fract_gl());
        let pixel = |step: [i32; 2]| {
            let place = corner.saturating_add(step.into()).clamp(IVec2::ZERO, self.size - 1);
            Vec4::from(self.pixels[place.y as usize * self.stride + place.x as usize].map(f32::from))
        };
        pixel([0, 0]).lerp(pixel([1, 0]), share.x).lerp(pixel([0, 1]).lerp(pixel([1, 1]), share.x), share.y)
            / super::colors::FULL
    }
}

/// The opaque colour that stands for a premultiplied one in a cell of the grid, if it shows there.
fn flatten(color: Vec4, cell: Vec2, grid: &PixelGrid) -> Option<[u8; 4]> {
    let (cover, cell) = (color.max_element(), cell.as_ivec2());
    let bayer = |cell: IVec2| (2 * (cell.x & 1) + 3 * (cell.y & 1)) % 4;
    let edge = if grid.dithers { ((4 * bayer(cell) + bayer(cell >> 1)) as f32 + 0.5) / 16.0 } else { HARD_EDGE };
    if color.w < edge && cover - color.w < LIGHT_EDGE {
        return None;
    }
    let color = color.truncate() / cover;
    let apart = |other: &&[f32; 3]| Vec3::from(**other).distance_squared(color);
    let nearest = grid.palette.iter().min_by(|a, b| apart(a).total_cmp(&apart(b))).copied();
    Some(texel(nearest.unwrap_or_else(|| flat_tone(color, grid.tones).into())))
}

fn flat_tone(color: Vec3, tones: f32) -> Vec3 {
    let (least, most) = (color.min_element(), color.max_element());
    let value = ((most * tones).floor().min(tones - 1.0) + DARKEST_TONE) / (tones - 1.0 + DARKEST_TONE);
    let saturation = ((most - least) / most.max(1e-6) * SATURATIONS + SATURATION_BIAS).floor() / SATURATIONS;
    let hue = ((color - least) / (most - least).max(1e-6) * HUES + 0.5).floor() / HUES;
    (1.0 - saturation * (1.0 - hue)) * value
}
