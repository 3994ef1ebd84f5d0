//! A layer that is smaller than the frame. `glsl/upscale.glsl` scales it up in the same way on a GPU.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};
use glam::Vec2;
use smoke_core::__private::simd::{SimdLevel, dispatch, out_of_line};

use super::colors::{Colors, Pairs};
use super::depth::{SceneDepth, SmallDepth};
use super::lanes::{Line, SIDE, VECTORS, by_column, by_row, splat, unit, words_by_row};
use super::lobe_layer::LobeLayer;
use super::output::{FORESIGHT, FrameStrip};
use super::strip::{self, BANDS};
use crate::constants::{SLOPE_GAP, STRAY_WEIGHT, WIDEST_GAP};
use crate::rect::Rect;

/// The spare pixels at each end of a row, so that a vector can be loaded from anywhere in it.
const MARGIN: usize = SIDE;

/// Premultiplied pixels, in whole strips and tiles.
#[derive(Debug, Default)]
pub(super) struct SmallLayer {
    pixels: Vec<u32>,
    /// For each tile, whether it was drawn in. All the others are clear.
    touched: Vec<bool>,
    size: [usize; 2],
    columns: usize,
}

/// What a smaller layer is laid on.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    /// The frame's, and the layer's.
    pub depths: Option<(SceneDepth<'a>, &'a SmallDepth)>,
    /// The parts of the frame that are left alone.
    pub windows: &'a [Rect],
    pub lobes: Option<&'a LobeLayer>,
}

pub(super) struct SmallStrip<'a> {
    pixels: &'a mut [u32],
    touched: &'a mut [bool],
    columns: usize,
}

impl SmallStrip<'_> {
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, tile: &[Colors<S>; VECTORS], x: usize, y: usize) {
        for (y, colors) in (y..).step_by(2).zip(tile) {
            let ((upper, lower), start) = (colors.pack().split(), y * stride(self.columns) + MARGIN + x);
            upper.store_slice(&mut self.pixels[start..][..SIDE]);
            lower.store_slice(&mut self.pixels[start + stride(self.columns)..][..SIDE]);
        }
        self.touched[y / SIDE * self.columns + x / SIDE] = true;
    }
}

fn stride(columns: usize) -> usize {
    columns * SIDE + 2 * MARGIN
}

impl SmallLayer {
    /// Clears it at a new size, to be drawn in.
    pub fn strips(
        &mut self,
        size: [u32; 2],
    ) -> impl DoubleEndedIterator<Item = SmallStrip<'_>> + ExactSizeIterator + Send {
        // Only the bands that were drawn in are not clear.
        let bands = self.pixels.chunks_mut(SIDE * stride(self.columns)).zip(self.touched.chunks(self.columns.max(1)));
        bands.filter(|(_, touched)| touched.contains(&true)).for_each(|(pixels, _)| pixels.fill(0));
        self.size = size.map(|side| side as usize);
        self.columns = self.size[0].div_ceil(SIDE);
        let (columns, strips) = (self.columns, self.size[1].div_ceil(strip::HEIGHT));
        self.pixels.resize(strips * strip::HEIGHT * stride(columns), 0);
        self.touched.clear();
        self.touched.resize(strips * BANDS * columns, false);
        (self.pixels.chunks_mut(strip::HEIGHT * stride(columns)).zip(self.touched.chunks_mut(BANDS * columns)))
            .map(move |(pixels, touched)| SmallStrip { pixels, touched, columns })
    }

    /// Repeats the first and last pixel of each row beyond it, as a clamped texture does.
    pub fn extend_edges(&mut self) {
        let end = MARGIN + self.size[0];
        for row in self.pixels.chunks_mut(stride(self.columns)) {
            (row[MARGIN - 1], row[end]) = (row[MARGIN], row[end - 1]);
        }
    }

    /// Scales it up by 2, 4 or 8, and lays it over the strip of the frame that starts at the row `top`.
    pub fn composite(&self, level: SimdLevel, frame: &mut FrameStrip, top: usize, by: u32, scene: Scene) {
        match by {
            2 => dispatch!(level, simd => self.composite_by::<_, 2, 6>(simd, frame, top, scene)),
            4 => dispatch!(level, simd => self.composite_by::<_, 4, 4>(simd, frame, top, scene)),
            _ => dispatch!(level, simd => self.composite_by::<_, 8, 3>(simd, frame, top, scene)),
        }
    }

    /// A tile of the frame reads a square of `SPAN` by `SPAN` of the small layer's pixels.
    #[inline(always)]
    fn composite_by<S: Simd, const BY: usize, const SPAN: usize>(
        &self,
        simd: S,
        frame: &mut FrameStrip,
        top: usize,
        Scene { depths, windows, lobes }: Scene,
    ) {
        let Taps { before, share } = const { Taps::new(BY) };
        let bytes = u32x8::load_array(simd, before) * 0x0404_0404 + 0x0302_0100;
        let sides: [u8x32<S>; 2] = [bytes.bitcast(), (bytes + 0x0404_0404).bitcast()];
        let (zero, shares) = (u32x8::splat(simd, 0), u32x8::load_array(simd, share));
        for y in (0..frame.pixels.len() / frame.width).step_by(SIDE) {
            let rows: [usize; SPAN] = std::array::from_fn(|row| ((top + y) / BY + row).clamp(1, self.size[1]) - 1);
            let lines = rows.map(|row| &self.pixels[row * stride(self.columns) + MARGIN - 1..]);
            let touched = [rows[0], rows[SPAN - 1]].map(|row| &self.touched[row / SIDE * self.columns..]);
            if !touched.iter().any(|band| band[..self.columns].contains(&true)) {
                continue;
            }
            for x in (0..frame.width).step_by(SIDE) {
                let left = x / BY;
                let [first, last] = [left, left + SPAN - 1].map(|at| (at.clamp(1, self.size[0]) - 1) / SIDE);
                if !(touched[0][first] | touched[0][last] | touched[1][first] | touched[1][last]) {
                    continue;
                }
                frame.prefetch(x + FORESIGHT * SIDE, y);
                if windows.iter().any(|window| window.holds(Vec2::new(x as f32, (top + y) as f32) + 0.5)) {
                    continue;
                }
                // The small layer's pixels to the left and right of each of the frame's, row by row.
                let (mut pixels, mut any) = ([[zero; 2]; SPAN], zero);
                for (pixels, line) in pixels.iter_mut().zip(lines) {
                    let line = u32x8::from_slice(simd, &line[left..left + SIDE]);
                    *pixels = [line.swizzle_dyn(sides[0]), line.swizzle_dyn(sides[1])];
                    any |= pixels[0] | pixels[1];
                }
                if any.simd_eq(0).all_true() {
                    continue;
                }
                if let Some((own, small)) = depths
                    && rows.iter().any(|&row| small.has_outline(left, SPAN, row))
                {
                    let colors = self.at_outline(simd, (own, small), [x, top + y], BY);
                    frame.blend(&lobes.map_or(colors, |lobes| lobed(colors, lobes, [x, top + y])), x, y);
                    continue;
                }
                let mut colors = [Colors::clear(simd); VECTORS];
                for (vector, colors) in colors.iter_mut().enumerate() {
                    let [a, b, c, d] = corners(&pixels, &before, vector);
                    let above = Pairs::unpack(a).mix(Pairs::unpack(b), shares.combine(shares), 16);
                    let below = Pairs::unpack(c).mix(Pairs::unpack(d), shares.combine(shares), 16);
                    *colors = Colors::from_pairs(above.mix(below, words_by_row(shares, vector), 16));
                }
                match lobes {
                    Some(lobes) => frame.blend(&lobed(colors, lobes, [x, top + y]), x, y),
                    None => frame.blend(&colors, x, y),
                }
            }
        }
    }

    /// A tile of the frame near the outline of a solid thing. Of the nine pixels around each of its own, those that saw
    /// another depth count for next to nothing.
    #[inline(never)]
    fn at_outline<S: Simd>(
        &self,
        simd: S,
        (frame, small): (SceneDepth, &SmallDepth),
        [x, y]: [usize; 2],
        by: usize,
    ) -> [Colors<S>; VECTORS] {
        out_of_line(
            simd,
            #[inline(always)]
            || {
                let (left, gaps, mut colors) = (x / by, small.gaps, [Colors::clear(simd); VECTORS]);
                let blocks = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) >> by.ilog2();
                // How far each pixel is past the middle of its block, in blocks.
                let past = Line::load_array(simd, std::array::from_fn(|lane| (lane & (by - 1)) as f32 + 0.5));
                let past = past / by as f32 - 0.5;
                for (vector, colors) in colors.iter_mut().enumerate() {
                    let own = gaps.limited(frame.rows(simd, x, y + 2 * vector));
                    let mut sums = [splat(simd, 0.0); 5];
                    for down in 0..3 {
                        let row = ((y + 2 * vector) / by + down).clamp(1, self.size[1]) - 1;
                        let pixels = &self.pixels[row * stride(self.columns) + MARGIN - 1 + left..][..SIDE];
                        let (pixels, depths) =
                            (u32x8::from_slice(simd, pixels), small.depths().row(simd, left as isize - 1, row));
                        let share = by_row((1.0 - (past - (down as f32 - 1.0)).abs()).max(0.0), vector);
                        for across in 0..3 {
                            let bytes: u8x32<S> = ((blocks + across) * 0x0404_0404 + 0x0302_0100).bitcast();
                            let (pixels, depths) = (pixels.swizzle_dyn(bytes), depths.swizzle_dyn(bytes));
                            let depths = gaps.limited(by_column(depths));
                            let outline = gaps.outline(own, depths);
                            let likeness = 1.0 / ((own - depths).abs() / outline - SLOPE_GAP).max(1.0).min(WIDEST_GAP);
                            let share = share * by_column((1.0 - (past - (across as f32 - 1.0)).abs()).max(0.0));
                            let weight = (share + STRAY_WEIGHT) * (likeness * likeness) * (likeness * likeness);
                            let levels = Pairs::unpack(pixels.combine(pixels)).to_floats();
                            for (sum, level) in sums.iter_mut().zip(levels) {
                                *sum += level * weight;
                            }
                            sums[4] += weight;
                        }
                    }
                    // Whole levels were read as 256ths of one.
                    let ([red, green, blue, alpha, _], scale) = (sums, 256.0 / sums[4]);
                    let color = [unit(red * scale), unit(green * scale), unit(blue * scale)];
                    *colors = Colors::premultiplied(color, unit(alpha * scale));
                }
                colors
            },
        )
    }
}

/// A tile of the frame, as the lobes change it.
#[inline(never)]
fn lobed<S: Simd>(mut colors: [Colors<S>; VECTORS], layer: &LobeLayer, corner: [usize; 2]) -> [Colors<S>; VECTORS] {
    let simd = colors[0].simd();
    out_of_line(
        simd,
        #[inline(always)]
        || {
            let Some(lobes) = layer.of_tile(simd, corner, 1) else { return colors };
            for (colors, lobes) in colors.iter_mut().zip(lobes) {
                let [red, green, blue, alpha] = colors.to_floats();
                let ([red, green, blue], alpha) = lobes.apply(layer.tint, [red, green, blue], alpha);
                *colors = Colors::premultiplied([unit(red), unit(green), unit(blue)], unit(alpha));
            }
            colors
        },
    )
}

/// The four values around each pixel of one of a tile's vectors: left and right above it, and then below.
#[inline(always)]
fn corners<S: Simd, V: SimdCombine<S>>(lines: &[[V; 2]], before: &[u32; SIDE], vector: usize) -> [V::Combined; 4] {
    let (upper, lower) = (&lines[before[2 * vector] as usize..], &lines[before[2 * vector + 1] as usize..]);
    [
        upper[0][0].combine(lower[0][0]),
        upper[0][1].combine(lower[0][1]),
        upper[1][0].combine(lower[1][0]),
        upper[1][1].combine(lower[1][1]),
    ]
}

/// For eight pixels of the frame in a line, where each lies among those of the small layer.
struct Taps {
    /// The pixel before it, counted from the one before the tile.
    before: [u32; SIDE],
    /// How far it is towards the next, in sixteenths.
    share: [u32; SIDE],
}

impl Taps {
    const fn new(divisor: usize) -> Self {
        let (mut taps, mut lane) = (Self { before: [0; SIDE], share: [0; SIDE] }, 0);
        while lane < SIDE {
            let sixteenths = ((16 * lane + 8) / divisor + 8) as u32;
            (taps.before[lane], taps.share[lane]) = (sixteenths / 16, sixteenths % 16);
            lane += 1;
        }
        taps
    }
}
