//! Sprites and ribbons. `glsl/quad.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec4};
use smoke_core::__private::simd::out_of_line;

use super::{Ordered, Tile};
use crate::View;
use crate::cpu::colors::{Pairs, whole};
use crate::cpu::depth::SceneDepth;
use crate::cpu::lanes::{Floats, SIDE, VECTORS, Words, mix, smooth, splat, unit};
use crate::cpu::rays::{between, fogged, rays_at};
use crate::cpu::strip::{TileState, Tiles};
use crate::frame::{Quad, StampKind};
use crate::texture::Sheet;

/// Where sixteen rays meet a quad.
struct Meeting<S: Simd> {
    /// From 0 at its left to 1 at its right, and from -1 at its top to 1 at its bottom.
    along: Floats<S>,
    across: Floats<S>,
    depth: Floats<S>,
    /// 1 or 0.
    is_hit: Floats<S>,
}

impl Ordered<'_> {
    pub(super) fn add_quad<S: Simd>(
        &self,
        simd: S,
        quad: &Quad,
        span: [f32; 2],
        scene: Option<&SceneDepth>,
        tiles: &mut Tiles<Tile>,
    ) {
        let (view, Some(sheet)) = (&self.view, self.volume.sheet) else { return };
        let [low, high] = quad.bounds(view);
        out_of_line(
            simd,
            #[inline(always)]
            || {
                for band in between(low.y - tiles.top as f32, high.y - tiles.top as f32, tiles.bands) {
                    for column in between(low.x, high.x, tiles.columns) {
                        let (place, corner) = (band * tiles.columns + column, [column * SIDE, tiles.top + band * SIDE]);
                        if tiles.states[place] == TileState::Saturated {
                            continue;
                        }
                        for vector in 0..VECTORS {
                            let rays = rays_at(simd, view, corner, vector);
                            let meeting = meet(quad, view, rays);
                            if meeting.is_hit.simd_gt(0.0).all_false() {
                                continue;
                            }
                            let mut share = meeting.is_hit * uncut(quad, view, rays, meeting.depth);
                            if let Some(scene) = scene {
                                let room =
                                    scene.rows(simd, corner[0], corner[1] + 2 * vector) - meeting.depth + quad.lead;
                                share *= unit(room * quad.softness.recip());
                            }
                            let [red, green, blue, mut alpha] = shade(quad, sheet, &meeting, share);
                            if quad.is_additive {
                                alpha =
                                    (red.max(green).max(blue) - red.min(green).min(blue)) * self.volume.chroma_cover();
                            }
                            self.lay_under(
                                &mut tiles.sums[place],
                                vector,
                                fogged([red, green, blue], alpha, view, rays, meeting.depth),
                                alpha,
                                span,
                                StampKind::Quad,
                            );
                            tiles.states[place] = TileState::Touched;
                        }
                    }
                }
            },
        );
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn meet<S: Simd>(quad: &Quad, view: &View, [x, y]: [Floats<S>; 2]) -> Meeting<S> {
    let (simd, leans) = (x.simd, f32::from(view.is_perspective()));
    // For each end, as the ray sees them: the way from its middle to the ray, and the way across.
    let mut lines = [[x; 4]; 2];
    for ((line, end), across) in lines.iter_mut().zip(quad.ends).zip(quad.across) {
        let (spread, lean) = (view.spread(end.z), leans * across.z);
        *line = [x * spread - end.x, y * spread - end.y, across.x - x * lean, across.y - y * lean];
    }
    let [first, last] = lines;
    let (before, after) = (first[0] * first[3] - first[1] * first[2], last[0] * last[3] - last[1] * last[2]);
    let is_between = before.simd_ge(0.0) ^ after.simd_ge(0.0);
    let along = is_between.select(before / (before - after), splat(simd, 0.0));
    let (to_x, to_y) = (mix(first[0], last[0], along), mix(first[1], last[1], along));
    let (way_x, way_y) = (mix(first[2], last[2], along), mix(first[3], last[3], along));
    let across = (to_x * way_x + to_y * way_y) / (way_x * way_x + way_y * way_y).max(1e-30);
    let is_inside = is_between & across.abs().simd_lt(1.0);
    let across = is_inside.select(across, splat(simd, 0.0));
    let depth =
        blend(quad.ends[0].z, quad.ends[1].z, along) + across * blend(quad.across[0].z, quad.across[1].z, along);
    let is_hit = is_inside & depth.simd_ge(if view.is_3d() { view.near() } else { f32::MIN });
    Meeting { along, across, depth, is_hit: is_hit.select(splat(simd, 1.0), splat(simd, 0.0)) }
}

#[inline(always)]
fn blend<S: Simd>(from: f32, to: f32, share: Floats<S>) -> Floats<S> {
    share * (to - from) + from
}

#[inline(always)]
fn uncut<S: Simd>(quad: &Quad, view: &View, [x, y]: [Floats<S>; 2], depth: Floats<S>) -> Floats<S> {
    let mut share = splat(x.simd, 1.0);
    let spread = if view.is_perspective() { depth } else { share };
    for cut in quad.cuts.iter().take_while(|&&cut| cut != Vec4::W) {
        share *= smooth(cut.w - (x * cut.x + y * cut.y) * spread - depth * cut.z);
    }
    share
}

/// The premultiplied colour.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn shade<S: Simd>(quad: &Quad, sheet: &Sheet, meeting: &Meeting<S>, share: Floats<S>) -> [Floats<S>; 4] {
    let (edges, limits) = (quad.patch.edges, quad.patch.limits);
    let u = fixed_point(blend(edges.x, edges.z, meeting.along), Vec2::new(limits.x, limits.z), quad.is_nearest);
    let v = fixed_point(
        blend(edges.y, edges.w, meeting.across * 0.5 + 0.5),
        Vec2::new(limits.y, limits.w),
        quad.is_nearest,
    );
    let (side, texels) = (sheet.size()[0], sheet.rgba().as_chunks::<4>().0);
    let mut square = [[0; 16]; 4];
    for (lane, index) in ((v >> 8) * side + (u >> 8)).to_array().into_iter().enumerate() {
        for (corner, step) in square.iter_mut().zip([0, 1, side, side + 1]) {
            corner[lane] = texels.get((index + step) as usize).map_or(0, |&texel| u32::from_le_bytes(texel));
        }
    }
    let mut corners = [Pairs::unpack(u); 4];
    for (corner, texels) in corners.iter_mut().zip(square) {
        *corner = Pairs::unpack(Words::load_array(u.simd, texels));
    }
    let (top, bottom) =
        (corners[0].mix(corners[1], u & 0xff, 256).rounded(), corners[2].mix(corners[3], u & 0xff, 256).rounded());
    let mut color = top.mix(bottom, v & 0xff, 256).to_floats();
    for (channel, color) in color.iter_mut().enumerate() {
        *color *= blend(quad.colors[0][channel], quad.colors[1][channel], meeting.along) * share;
    }
    color
}

/// In 256ths of a texel, from the centre of the sheet's first.
#[inline(always)]
fn fixed_point<S: Simd>(place: Floats<S>, limits: Vec2, is_nearest: bool) -> Words<S> {
    let place = place.max(limits.x).min(limits.y);
    if is_nearest { whole(place) << 8 } else { whole(place * 256.0 - 128.0) }
}
