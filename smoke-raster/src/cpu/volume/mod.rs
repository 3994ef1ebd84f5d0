//! All that a 3D camera sees, from the front to the back, so that a tile which is full takes no more.
//! `glsl/volume.glsl` does the same on a GPU, from the back.

mod chords;
mod occlusion;
mod quads;
mod shading;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};
use smoke_core::__private::simd::out_of_line;

use super::Canvas;
use super::beam::{Nearest, Outline};
use super::colors::Colors;
use super::depth::{Gaps, SceneDepth};
use super::lanes::{Channel, Floats, LANES, OPAQUE, SIDE, VECTORS, Vectors, splat, splat3, unit};
use super::layer::{Content, LayerPainter, Placement};
use super::lobe_layer::{LobeLayer, Lobes};
use super::rays::{between, fogged, middle_rays, rays_at, tile_slack};
use super::strip::{TileState, Tiles};
use crate::constants::LEAST_HIDDEN;
use crate::frame::{Piece, PieceShape, Plan, StampCuts, StampKind, Volume};
use crate::rect::Rect;
use crate::{Capsule, Stamp, View};
use chords::{Chords, Limits};
use occlusion::Occlusion;
use shading::Brush;

/// The channels after red, green and blue: the share of the background that is hidden.
const HIDDEN: usize = 3;
/// With classic bottom or top stamps: what each of those two layers adds up to, and the share that all else hides.
const BOTTOM: usize = 4;
const TOP: usize = 5;
const REST: usize = 6;

type Tile = [Channel; 7];

/// What a pass costs for each pixel that it covers, in stamps' pixels. Those are cheap here, as a full tile takes no more.
const PASS_COST: f32 = 2.0;

#[derive(Debug, Default)]
pub(super) struct VolumePainter {
    plan: Plan,
    occlusion: Occlusion,
    lobes: LobeLayer,
}

impl VolumePainter {
    pub fn paint(&mut self, painter: &mut LayerPainter, volume: &Volume, canvas: &mut Canvas) {
        let (Self { plan, occlusion, lobes }, size) = (self, canvas.view.size().map(|side| side as usize));
        let scene = canvas.depth.map(|values| SceneDepth { values, size });
        plan.make(volume, PASS_COST, &mut |bounds| {
            if let Some(scene) = scene {
                occlusion.shrink(painter, scene, volume, bounds);
            }
        });
        painter.small_depth.gaps = Gaps::new(plan.outlines(volume.view), volume.view);
        if let Some(surface) = volume.surface {
            lobes.paint(surface, volume.view, painter.level, &mut painter.workers);
        }
        let mut filled_at = 1;
        for pass in plan.passes() {
            let (divisor, windows) = (pass.divisor, plan.windows_in(pass));
            if let Some(scene) = scene.filter(|_| divisor > 1 && divisor != filled_at) {
                let [top, bottom] = plan.bounds_at(divisor).corners().map(|corner| corner.y as usize);
                let LayerPainter { small_depth, level, workers, .. } = painter;
                small_depth.fill(scene, divisor as usize, top..bottom, *level, workers);
                filled_at = divisor;
            }
            let view = volume.view.reduced(divisor);
            let stamps_take_lobes = volume.surface.map(|surface| surface.is_for_stamps_at(divisor));
            let content = Ordered {
                volume,
                pieces: plan.pieces(pass, volume),
                stamp_bounds: plan.stamp_bounds(),
                scale: (divisor as f32).recip(),
                view,
                lobes: (stamps_take_lobes == Some(true)).then_some(&*lobes),
                has_holes: volume.details.is_pierced(),
                bounds: if pass.is_window { pass.bounds } else { Rect::of(&view) },
                windows: if divisor == 1 { windows } else { &[] },
            };
            let lobes = (stamps_take_lobes == Some(false)).then_some(&*lobes);
            painter.paint(content, Placement { divisor, grid: volume.pixel_grid(), windows, lobes }, canvas);
        }
    }
}

#[derive(Clone, Copy)]
struct Ordered<'a> {
    volume: &'a Volume<'a>,
    pieces: &'a [Piece],
    /// In the frame's pixels, and what takes those to the layer's.
    stamp_bounds: &'a [Rect],
    scale: f32,
    view: View,
    /// If the stamps take them, and not the layer as it is laid on the frame.
    lobes: Option<&'a LobeLayer>,
    has_holes: bool,
    /// The part of the layer that is painted, but for the windows.
    bounds: Rect,
    windows: &'a [Rect],
}

impl Content for Ordered<'_> {
    const FROM_THE_TOP: bool = true;
    type Tile = Tile;

    fn count(&self) -> usize {
        self.pieces.len()
    }

    fn view(&self) -> &View {
        &self.view
    }

    fn has_holes(&self) -> bool {
        self.has_holes
    }

    fn rows(&self, index: usize) -> [f32; 2] {
        let Piece { shape, span } = self.pieces[index];
        match shape {
            PieceShape::Stamp(index) => self.corners_of(index as usize).map(|corner| corner.y),
            PieceShape::Quad(index) => self.volume.quads[index as usize].bounds(&self.view).map(|corner| corner.y),
            PieceShape::Stroke(index) => {
                let rows = Outline::of(&[self.volume.strokes[index as usize].part(span)], &self.view)
                    .rows(self.view.size()[1] as usize);
                [rows.start as f32, rows.end as f32]
            }
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, index: usize, scene: Option<&SceneDepth>, tiles: &mut Tiles<Tile>) {
        let Piece { shape, span } = self.pieces[index];
        match shape {
            PieceShape::Stamp(index) => self.add_stamp(simd, index as usize, span, scene, tiles),
            PieceShape::Quad(index) => self.add_quad(simd, &self.volume.quads[index as usize], span, scene, tiles),
            PieceShape::Stroke(index) => {
                self.add_stroke(simd, &self.volume.strokes[index as usize], span, scene, tiles)
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shade<S: Simd>(&self, simd: S, tile: &Tile, [x, y]: [usize; 2]) -> [Colors<S>; VECTORS] {
        let (mut colors, first) = ([Colors::clear(simd); VECTORS], Vec2::new(x as f32, y as f32) + 0.5);
        if !self.bounds.holds(first) || self.windows.iter().any(|window| window.holds(first)) {
            return colors;
        }
        for (vector, colors) in colors.iter_mut().enumerate() {
            let (mut alpha, mut scale) = (tile[HIDDEN].get(simd, vector), splat(simd, 1.0));
            if let Some([bottom, top]) = self.volume.ceilings {
                let clear =
                    (1.0 - tile[BOTTOM].get(simd, vector).min(bottom)) * (1.0 - tile[TOP].get(simd, vector).min(top));
                let total = 1.0 - clear * (1.0 - tile[REST].get(simd, vector));
                (alpha, scale) = (total, (total + LEAST_HIDDEN) / (alpha + LEAST_HIDDEN));
            }
            let mut color = [scale; 3];
            for (color, sums) in color.iter_mut().zip(tile) {
                *color = unit(sums.get(simd, vector) * scale);
            }
            *colors = Colors::premultiplied(color, unit(alpha));
        }
        colors
    }
}

impl Ordered<'_> {
    #[inline(always)]
    fn corners_of(&self, stamp: usize) -> [Vec2; 2] {
        // The middle of a smaller layer's last pixel may lie beyond the frame.
        Rect(self.stamp_bounds[stamp].0 * self.scale - (1.0 - self.scale)).within(self.bounds).corners()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_stamp<S: Simd>(
        &self,
        simd: S,
        index: usize,
        span: [f32; 2],
        scene: Option<&SceneDepth>,
        tiles: &mut Tiles<Tile>,
    ) {
        let (view, details) = (&self.view, &self.volume.details);
        let (stamp @ &Stamp { center, radius, .. }, tag) = (&self.volume.stamps[index], &details.tags[index]);
        let (cuts, profile) = (details.cuts_of(tag).unwrap_or(&StampCuts::NONE), tag.kind.profile());
        let [low, high] = self.corners_of(index);
        let (stretch, offset) = (view.spread(center.z) / radius, center.truncate() / radius);
        // No ray of a tile passes further than this, in radii, from where its middle one does.
        let slack = tile_slack(view) * view.spread(center.length()) / radius;
        let (leans, columns) = (f32::from(view.is_perspective()), between(low.x, high.x, tiles.columns));
        // A stamp that is wholly hidden never needs one.
        let mut brush = None;

        for band in between(low.y - tiles.top as f32, high.y - tiles.top as f32, tiles.bands) {
            let top = tiles.top + band * SIDE;
            for first in columns.clone().step_by(LANES) {
                // Sixteen tiles are tested at once, each by its middle ray.
                let (x, y) = middle_rays(simd, view, [first * SIDE, top]);
                let (spot_x, spot_y, lean_x, lean_y) =
                    (x * stretch - offset.x, y * stretch - offset.y, x * leans, y * leans);
                let excess = spot_x * spot_x + (spot_y * spot_y - (1.0 + slack) * (1.0 + slack));
                let along = spot_x * lean_x + spot_y * lean_y;
                let missed = (excess * (lean_x * lean_x + (1.0 + lean_y * lean_y))).simd_gt(along * along);
                let mut reached = tiles.open_from(simd, band * tiles.columns + first) & !missed.to_bitmask();
                reached %= 1 << LANES.min(columns.end - first);
                while reached != 0 {
                    let column = first + reached.trailing_zeros() as usize;
                    reached &= reached - 1;
                    let (place, corner) = (band * tiles.columns + column, [column * SIDE, top]);
                    let rays = &mut tiles.rays[place];
                    let [nearest, farthest] = rays.prepare(simd, view, scene, corner);
                    if center.z - radius >= farthest {
                        continue;
                    }
                    let brush = brush.get_or_insert_with(|| Brush::new(self.volume, index, view));
                    let is_pierced = self.has_holes && tag.is_pierced;
                    let stretches =
                        if is_pierced { tiles.holes.of_tile(simd, details.holes, view, place) } else { &[] };
                    let mut chords = Chords::through(simd, stamp, view, rays, corner);
                    let is_bounded = center.z + radius > nearest || center.z - radius < view.near();
                    if is_bounded || cuts.count > 0 || !stretches.is_empty() || brush.has_spots() {
                        chords.limit(stamp, view, rays, &Limits { cuts, stretches, profile });
                        if chords.are_empty() {
                            continue;
                        }
                    }
                    let lobes = match self.lobes {
                        Some(layer) if tag.under_lobes > 0.0 => {
                            Some((layer.tint, rays.lobes(simd, layer, corner, self.scale.recip() as usize)))
                        }
                        _ => None,
                    };
                    let tile = &mut tiles.sums[place];
                    brush.shade(
                        &chords,
                        view,
                        #[inline(always)]
                        |vector, color, alpha| {
                            let color = match &view.fog {
                                Some(fog) => fog.over(color, alpha, splat(simd, center.length())),
                                None => color,
                            };
                            let (color, alpha) = match lobes {
                                Some((tint, [shade, thicker])) => {
                                    let (shade, thicker) = (shade.get(simd, vector), thicker.get(simd, vector));
                                    Lobes { shade: shade * tag.under_lobes, thicker: thicker * tag.under_lobes }
                                        .apply(tint, color, alpha)
                                }
                                None => (color, alpha),
                            };
                            self.lay_under(tile, vector, color, alpha, span, tag.kind)
                        },
                    );
                    tiles.states[place] = self.state_of(simd, tile);
                }
            }
        }
    }

    fn add_stroke<S: Simd>(
        &self,
        simd: S,
        stroke: &Capsule,
        span: [f32; 2],
        scene: Option<&SceneDepth>,
        tiles: &mut Tiles<Tile>,
    ) {
        let (view, outline) = (&self.view, Outline::of(&[stroke.part(span)], &self.view));
        let (rows, last) =
            (outline.rows(self.view.size()[1] as usize), if span[1] < 1.0 { span[1] } else { f32::INFINITY });
        let own = Vec3::from(stroke.color).max(Vec3::ZERO).min(Vec3::ONE);
        out_of_line(
            simd,
            #[inline(always)]
            || {
                for band in
                    between(rows.start as f32 - tiles.top as f32, rows.end as f32 - tiles.top as f32, tiles.bands)
                {
                    let top = tiles.top + band * SIDE;
                    let pixels = outline.columns(top..top + SIDE, tiles.columns * SIDE);
                    for column in pixels.start / SIDE..pixels.end.div_ceil(SIDE) {
                        let (place, corner) = (band * tiles.columns + column, [column * SIDE, top]);
                        if tiles.states[place] == TileState::Saturated {
                            continue;
                        }
                        let (rays, tile) = (&mut tiles.rays[place], &mut tiles.sums[place]);
                        rays.prepare(simd, view, scene, corner);
                        for vector in 0..VECTORS {
                            let ways = rays_at(simd, view, corner, vector);
                            let nearest = Nearest::of(stroke, view, ways);
                            let is_here = nearest.along.simd_ge(span[0]) & nearest.along.simd_lt(last);
                            let alpha =
                                is_here.select(nearest.alpha(stroke, rays.depth.get(simd, vector)), splat(simd, 0.0));
                            let [red, green, blue] = splat3(simd, own);
                            self.lay_under(
                                tile,
                                vector,
                                fogged([red * alpha, green * alpha, blue * alpha], alpha, view, ways, nearest.depth),
                                alpha,
                                [0.0, 1.0],
                                StampKind::Beam,
                            );
                        }
                        tiles.states[place] = self.state_of(simd, tile);
                    }
                }
            },
        );
    }

    /// Lays part of a premultiplied colour under what the tile has. All the parts together are exactly the whole.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn lay_under<S: Simd>(
        &self,
        tile: &mut Tile,
        vector: usize,
        color: Vectors<S>,
        alpha: Floats<S>,
        [from, to]: [f32; 2],
        kind: StampKind,
    ) {
        let simd = alpha.simd;
        let part = if from > 0.0 { (to - from) / (1.0 - alpha * from).max(1e-6) } else { splat(simd, to) };
        let shown = part * (1.0 - tile[HIDDEN].get(simd, vector));
        for (sums, level) in tile.iter_mut().zip([color[0], color[1], color[2], alpha]) {
            sums.add(vector, shown * level);
        }
        match kind {
            _ if self.volume.ceilings.is_none() => {}
            StampKind::ClassicBottom => tile[BOTTOM].add(vector, alpha * (to - from)),
            StampKind::ClassicTop => tile[TOP].add(vector, alpha * (to - from)),
            _ => tile[REST].add(vector, alpha * part * (1.0 - tile[REST].get(simd, vector))),
        }
    }

    #[inline(always)]
    fn state_of<S: Simd>(&self, simd: S, tile: &Tile) -> TileState {
        TileState::after_adding(
            tile[if self.volume.ceilings.is_some() { REST } else { HIDDEN }].is_at_least(simd, OPAQUE),
        )
    }
}
