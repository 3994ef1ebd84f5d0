//! The layers under a 2D camera. `glsl/ball.glsl` finds the same hits on a GPU.

mod billow;
mod classic;
mod coverage;
mod tinge;

use bytemuck::Pod;
use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};
use smoke_core::__private::simd::out_of_line;
use smoke_core::optics::{Layer, Mixing};

use super::Canvas;
use super::colors::Colors;
use super::depth::SceneDepth;
use super::holes::Stretch;
use super::lanes::{Line, SIDE, VECTORS, Vectors, by_column, by_row, centers, smooth, splat};
use super::layer::{Content, LayerPainter, Placement};
use super::rays::BallHits;
use super::strip::{BANDS, TileState, Tiles};
use crate::frame::{Details, StampCuts, StampLight};
use crate::{Batch, Stamp, View};
use billow::Billows;
use classic::{Flashes, Sprites};
use coverage::{Coverage, LitCoverage};
use tinge::{ColorChannels, Tinge, lit_color, spot_lit_colors};

/// Only a stamp with a radius of this many pixels looks for saturated tiles; for a smaller one it does not pay.
const LARGE: f32 = 64.0;

pub(super) fn paint(painter: &mut LayerPainter, batch: &Batch, canvas: &mut Canvas) {
    fn with<K: Kernel>(
        kernel: K,
        painter: &mut LayerPainter,
        batch @ Batch { details, .. }: &Batch,
        canvas: &mut Canvas,
    ) {
        let (view, has_holes) = (batch.layer_view(), details.is_pierced());
        let content = Flat { kernel, stamps: batch.stamps, details, view, has_holes };
        let (divisor, grid) = (batch.style.resolution.divisor(), batch.pixel_grid());
        painter.paint(content, Placement { divisor, grid, windows: &[], lobes: None }, canvas);
    }

    match (batch.layer_optics().mixing, batch.has_colors()) {
        (Mixing::Density, true) => with(Billows::<7>::new(batch), painter, batch, canvas),
        (Mixing::Density, false) => with(Billows::<3>::new(batch), painter, batch, canvas),
        (Mixing::Coverage, true) => with(LitCoverage::new(batch), painter, batch, canvas),
        (Mixing::Coverage, false) if batch.layer == Layer::Bottom => {
            with(Coverage::<true>::new(batch), painter, batch, canvas)
        }
        (Mixing::Coverage, false) => with(Coverage::<false>::new(batch), painter, batch, canvas),
        (Mixing::Light, _) => with(Flashes(batch.style.flash_of(batch.optics.look)), painter, batch, canvas),
        _ => with(Sprites, painter, batch, canvas),
    }
}

/// What makes one kind of layer differ from another: how it adds a stamp to a tile, and how it shades the sums.
trait Kernel: Copy + Sync {
    /// Whether it wants the highest stamp first, as those do that keep [`ColorChannels`].
    const FROM_THE_TOP: bool = false;
    /// The sums of one tile.
    type Tile: Pod;
    /// What it works out once for each stamp.
    type Brush: Copy;

    /// `radius` is in the layer's pixels.
    fn brush(&self, stamp: &Stamp, light: Option<&StampLight>, radius: f32) -> Self::Brush;

    /// Adds a stamp to a tile, given how the tile's rays hit it.
    fn add<S: Simd>(
        &self,
        brush: &Self::Brush,
        hits: &[BallHits<S>; VECTORS],
        tinge: &impl Tinge<S>,
        tile: &mut Self::Tile,
    );

    /// Adds a stamp with no cut, hole or spot, given how many radii the tile's columns and rows are from its centre.
    #[inline(always)]
    fn add_plain<S: Simd>(&self, brush: &Self::Brush, xs: Line<S>, ys: Line<S>, color: Vec3, tile: &mut Self::Tile) {
        self.add(brush, &hits(xs, ys), &color, tile);
    }

    /// Whether no further stamp could change the tile.
    #[inline(always)]
    fn is_saturated<S: Simd>(&self, _simd: S, _tile: &Self::Tile) -> bool {
        false
    }

    /// Whether a stamp changes even such a tile.
    #[inline(always)]
    fn shines_through(_brush: &Self::Brush) -> bool {
        false
    }

    /// The colours of a tile. `corner` is the tile's first pixel in the layer.
    fn shade<S: Simd>(&self, simd: S, tile: &Self::Tile, corner: [usize; 2]) -> [Colors<S>; VECTORS];
}

#[inline(always)]
fn hits<S: Simd>(xs: Line<S>, ys: Line<S>) -> [BallHits<S>; VECTORS] {
    let (x, rooms) = (by_column(xs), 1.0 - ys * ys);
    let mut hits = [BallHits { x, y: x, q: x, share: splat(x.simd, 1.0) }; VECTORS];
    for (vector, hit) in hits.iter_mut().enumerate() {
        (hit.y, hit.q) = (by_row(ys, vector), (by_row(rooms, vector) - x * x).max(0.0));
    }
    hits
}

/// A cut is a straight edge in the picture, and a hole is clear over its whole width, but for a billow's soft edge.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn trim<S: Simd>(hits: &mut [BallHits<S>; VECTORS], cuts: &StampCuts, covers: &[Stretch], is_billow: bool) {
    for (vector, BallHits { x, y, share, .. }) in hits.iter_mut().enumerate() {
        for plane in &cuts.planes[..cuts.count] {
            *share *= smooth((1.0 - *x * plane.x - *y * plane.y) * plane.w);
        }
        for cover in covers {
            *share *= (1.0 - cover[usize::from(is_billow)].get(x.simd, vector)).max(0.0);
        }
    }
}

#[derive(Clone, Copy)]
struct Flat<'a, K> {
    kernel: K,
    stamps: &'a [Stamp],
    details: &'a Details<'a>,
    view: View,
    has_holes: bool,
}

impl<K: Kernel> Content for Flat<'_, K> {
    const FROM_THE_TOP: bool = K::FROM_THE_TOP;
    type Tile = K::Tile;

    fn count(&self) -> usize {
        self.stamps.len()
    }

    fn view(&self) -> &View {
        &self.view
    }

    fn has_holes(&self) -> bool {
        self.has_holes
    }

    #[inline]
    fn rows(&self, index: usize) -> [f32; 2] {
        let Stamp { center, radius, .. } = self.stamps[index];
        let row = |y: f32| y * self.view.focal.y + self.view.principal.y;
        [row(center.y - radius), row(center.y + radius)]
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, tile: &K::Tile, corner: [usize; 2]) -> [Colors<S>; VECTORS] {
        self.kernel.shade(simd, tile, corner)
    }

    /// Touches only the tiles that the stamp's circle does.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add<S: Simd>(&self, simd: S, index: usize, _: Option<&SceneDepth>, tiles: &mut Tiles<K::Tile>) {
        let (kernel, stamp, light) = (&self.kernel, &self.stamps[index], self.details.lights.get(index));
        let center = stamp.center.truncate() * self.view.focal + self.view.principal - Vec2::Y * tiles.top as f32;
        let radius = self.view.focal * stamp.radius;
        let (step, is_large) = (radius.recip(), radius.x > LARGE);
        let (brush, color) = (kernel.brush(stamp, light, radius.max_element()), lit_color(stamp, light));
        let tag = self.details.tags.get(index);
        let is_pierced = self.has_holes && tag.is_some_and(|tag| tag.is_pierced);
        let is_detailed = tag.is_some_and(|tag| tag.cuts.is_some()) || light.is_some_and(StampLight::has_spots);

        // The first half of the lanes find where each band's span starts, and the second half where it ends.
        const { assert!(2 * BANDS == SIDE) };
        let middles = Line::load_array(simd, std::array::from_fn(|lane| (lane % BANDS * SIDE + SIDE / 2) as f32));
        let sides = Line::load_array(simd, std::array::from_fn(|lane| if lane < BANDS { -1.0 } else { 1.0 }));
        let nearest = ((middles - center.y).abs() - 3.5).max(0.0) * step.y;
        let edges = (1.0 - nearest * nearest).max(0.0).sqrt() * (sides * radius.x) + (sides * 3.5 + (center.x + 4.0));
        let edges = (edges * (1.0 / SIDE as f32)).max(0.0).min(tiles.columns as i32 as f32);
        let edges = edges.to_int::<i32x8<S>>().to_array();
        let mut bands = nearest.simd_lt(1.0).to_bitmask() % (1 << tiles.bands);
        while bands != 0 {
            let band = bands.trailing_zeros() as usize % BANDS;
            bands &= bands - 1;
            let columns = edges[band] as usize..edges[BANDS + band] as usize;
            let ys = (centers(simd, band * SIDE) - center.y) * step.y;
            let mut xs = centers(simd, columns.start * SIDE);
            let span = band * tiles.columns + columns.start..band * tiles.columns + columns.end;
            let sums = tiles.sums[span.clone()].iter_mut().zip(&mut tiles.states[span.clone()]);
            for ((tile, state), place) in sums.zip(span.start..) {
                let x = (xs - center.x) * step.x;
                xs += SIDE as f32;
                if *state == TileState::Saturated && !K::shines_through(&brush) {
                    continue;
                }
                let stretches =
                    if is_pierced { tiles.holes.of_tile(simd, self.details.holes, &self.view, place) } else { &[] };
                if is_detailed || !stretches.is_empty() {
                    self.add_detailed(index, &brush, [x, ys], stretches, tile);
                } else {
                    kernel.add_plain(&brush, x, ys, color, tile);
                }
                *state = TileState::after_adding(is_large && kernel.is_saturated(simd, tile));
            }
        }
    }
}

impl<K: Kernel> Flat<'_, K> {
    /// It is compiled by itself, so that it takes no registers from plain stamps.
    #[inline(never)]
    fn add_detailed<S: Simd>(
        &self,
        index: usize,
        brush: &K::Brush,
        [xs, ys]: [Line<S>; 2],
        stretches: &[Stretch],
        tile: &mut K::Tile,
    ) {
        let (hits, colors) = detailed_hits(&self.stamps[index], self.details, index, [xs, ys], stretches);
        out_of_line(
            xs.simd,
            #[inline(always)]
            || self.kernel.add(brush, &hits, &colors, tile),
        );
    }
}

/// How a tile's rays hit a stamp that has cuts, holes or a spot's light, and its colour at each of them.
fn detailed_hits<S: Simd>(
    stamp: &Stamp,
    details: &Details,
    index: usize,
    [xs, ys]: [Line<S>; 2],
    stretches: &[Stretch],
) -> ([BallHits<S>; VECTORS], [Vectors<S>; VECTORS]) {
    out_of_line(
        xs.simd,
        #[inline(always)]
        || {
            let mut hits = hits(xs, ys);
            let tag = &details.tags[index];
            trim(&mut hits, details.cuts_of(tag).unwrap_or(&StampCuts::NONE), stretches, tag.kind.is_billow());
            (hits, spot_lit_colors(stamp, details.lights.get(index), details.spots, &hits))
        },
    )
}
