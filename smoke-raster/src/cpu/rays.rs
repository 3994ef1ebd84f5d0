//! Where the rays of a strip's pixels meet a ball. `glsl/ball.glsl` does the same on a GPU.

use std::ops::Range;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use smoke_core::optics::Profile;

use super::intrinsics::prefetch;
use super::lanes::{Floats, LANES, Line, Plane, SIDE, VECTORS, by_column, by_row, centers, splat};
use super::strip::{BANDS, Kernel, TileState, Tiles};
use crate::{Stamp, View};

/// In 2D only a stamp with a radius of this many pixels looks for saturated tiles; for a smaller one it does not pay.
const LARGE: f32 = 64.0;
/// Stands for no depth at all, and is safe to calculate with.
const FAR: f32 = 1e18;

/// Sixteen rays and a ball.
#[derive(Clone, Copy)]
pub(super) struct Hit<S: Simd> {
    /// Each ray's nearest point, in radii from the centre.
    pub x: Floats<S>,
    pub y: Floats<S>,
    /// 1 - r², or 0 for a miss.
    pub q: Floats<S>,
    /// The share of the smoke along the ray that lies between the near plane and the scene.
    pub share: Floats<S>,
}

/// The scene's depth, as a layer of any size sees it.
#[derive(Clone, Copy)]
pub(super) struct SceneDepth<'a> {
    pub values: &'a [f32],
    pub size: [usize; 2],
    pub divisor: usize,
}

impl SceneDepth<'_> {
    /// Asks for the depths of a tile of the frame.
    #[inline(always)]
    pub fn expect<S: Simd>(&self, simd: S, left: usize, top: usize) {
        for row in 0..SIDE {
            prefetch(simd, self.values, (top + row) * self.size[0] + left);
        }
    }

    /// The depths of two rows of a tile.
    #[inline(always)]
    pub fn rows<S: Simd>(&self, simd: S, left: usize, top: usize) -> Floats<S> {
        self.row(simd, left as isize, top).combine(self.row(simd, left as isize, top + 1))
    }

    /// For eight pixels of the layer, the depth of a pixel of the frame near the middle of each.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, left: isize, y: usize) -> Line<S> {
        let (middle, [width, height]) = ((self.divisor - 1) / 2, self.size);
        let line = &self.values[(y * self.divisor + middle).min(height - 1) * width..][..width];
        let inside =
            usize::try_from(left).ok().and_then(|left| line.get(left * self.divisor..)?.get(..SIDE * self.divisor));
        let depths = match (inside, self.divisor) {
            (Some(depths), 1) => Line::from_slice(simd, depths),
            (Some(depths), 2) => {
                Line::from_slice(simd, &depths[..SIDE]).unzip_low(Line::from_slice(simd, &depths[SIDE..]))
            }
            _ => Line::from_fn(simd, |lane| {
                line[(lane.saturating_add_signed(left) * self.divisor + middle).min(width - 1)]
            }),
        };
        depths.simd_lt(FAR).select(depths, Line::splat(simd, FAR))
    }
}

/// What the rays of a tile have in common for all balls. It is worked out when the first one comes.
#[derive(Clone, Debug, Default)]
pub(super) struct TileRays {
    depth: Plane,
    /// The cosine of a ray's angle to the z axis.
    cosine: Plane,
    /// `cosine / (1 + cosine)`.
    fold: Plane,
    /// The least and the greatest depth.
    range: Option<[f32; 2]>,
}

impl TileRays {
    pub fn forget(&mut self) {
        self.range = None;
    }
}

/// A layer's camera.
#[derive(Clone, Copy)]
pub(super) struct Rays<'a> {
    pub view: View,
    pub depth: Option<SceneDepth<'a>>,
    pub profile: Profile,
}

impl Rays<'_> {
    /// Adds a stamp under a 2D camera, touching only the tiles that its circle does.
    #[inline(always)]
    pub fn add_flat<S: Simd, K: Kernel>(&self, simd: S, kernel: &K, stamp: &Stamp, tiles: &mut Tiles<K::Tile>) {
        let center = stamp.center.truncate() * self.view.focal + self.view.principal - Vec2::Y * tiles.top as f32;
        let radius = self.view.focal * stamp.radius;
        let (step, is_large) = (radius.recip(), radius.x > LARGE);
        let brush = kernel.brush(stamp, radius.max_element());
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
            for (tile, state) in tiles.sums[span.clone()].iter_mut().zip(&mut tiles.states[span]) {
                let x = (xs - center.x) * step.x;
                xs += SIDE as f32;
                if *state == TileState::Saturated {
                    continue;
                }
                kernel.add_flat(&brush, x, ys, tile);
                *state = state_after(is_large && kernel.is_saturated(simd, tile));
            }
        }
    }

    /// Adds a stamp under a 3D camera, from each pixel's own ray.
    #[inline(always)]
    pub fn add_deep<S: Simd, K: Kernel>(&self, simd: S, kernel: &K, stamp: &Stamp, tiles: &mut Tiles<K::Tile>) {
        let (view, Stamp { center, radius, .. }) = (&self.view, *stamp);
        let [low, high] = view.bounds(center, radius);
        let pixels = radius * view.zoom_at(center.z.max(view.near()));
        let brush = kernel.brush(stamp, pixels);
        let (lens, leans) = (view.focal.recip(), f32::from(view.is_perspective()));
        let (stretch, offset) = (view.spread(center.z) / radius, center.truncate() / radius);
        // No ray of a tile passes further than this, in radii, from where its middle one does.
        let slack = (lens * 3.5).length() * view.spread(center.length()) / radius;
        let crosses_near = center.z - radius < view.near();

        for band in between(low.y - tiles.top as f32, high.y - tiles.top as f32, tiles.bands) {
            let top = tiles.top + band * SIDE;
            let ray_ys = (centers(simd, top) - view.principal.y) * lens.y;
            let (ys, lean_ys) = (ray_ys * stretch - offset.y, ray_ys * leans);
            let (alongs, squares) = (ys * lean_ys, ys * ys);
            let middle_y = (top as i32 as f32 + 4.0 - view.principal.y) * lens.y;
            let (spot_y, lean_y) = (middle_y * stretch - offset.y, middle_y * leans);
            let (columns, mut first, mut reached) = (between(low.x, high.x, tiles.columns), 0, 0);
            let mut groups = columns.clone().step_by(LANES);
            loop {
                if reached == 0 {
                    let Some(next) = groups.next() else { break };
                    first = next;
                    // Sixteen tiles are tested at once, each by its middle ray.
                    let middles = Floats::load_array(simd, std::array::from_fn(|lane| (lane * SIDE + SIDE / 2) as f32));
                    let middle_x = (middles + ((first * SIDE) as i32 as f32 - view.principal.x)) * lens.x;
                    let (spot_x, lean_x) = (middle_x * stretch - offset.x, middle_x * leans);
                    let excess = spot_x * spot_x + (spot_y * spot_y - (1.0 + slack) * (1.0 + slack));
                    let along = spot_x * lean_x + spot_y * lean_y;
                    let missed = (excess * (lean_x * lean_x + (1.0 + lean_y * lean_y))).simd_gt(along * along);
                    reached = tiles.open_from(simd, band * tiles.columns + first) & !missed.to_bitmask();
                    reached %= 1 << LANES.min(columns.end - first);
                    continue;
                }
                let column = first + reached.trailing_zeros() as usize;
                reached &= reached - 1;
                let (index, left) = (band * tiles.columns + column, column * SIDE);
                let ray_x = (by_column(centers(simd, left)) - view.principal.x) * lens.x;
                let (x, lean_x) = (ray_x * stretch - offset.x, ray_x * leans);
                let rays = &mut tiles.rays[index];
                let [nearest, farthest] = match rays.range {
                    Some(range) => range,
                    None => self.prepare(rays, [left, top], lean_x, lean_ys),
                };
                if center.z - radius >= farthest {
                    continue;
                }
                let mut hits = [Hit { x, y: x, q: x, share: splat(simd, 1.0) }; VECTORS];
                let mut pasts = [x; VECTORS];
                let (along, room) = (x * lean_x, 1.0 - x * x);
                for (vector, (hit, past)) in hits.iter_mut().zip(&mut pasts).enumerate() {
                    // A ray that leans passes nearer to the centre than it is at the centre's depth.
                    *past = (along + by_row(alongs, vector)) * rays.cosine.get(simd, vector);
                    hit.q = (room - by_row(squares, vector) + *past * *past).max(0.0);
                    let back = *past * rays.fold.get(simd, vector);
                    (hit.x, hit.y) = (x - lean_x * back, by_row(ys, vector) - back * by_row(lean_ys, vector));
                }
                let crosses_scene = center.z + radius > nearest;
                if crosses_scene || crosses_near {
                    for (vector, (hit, past)) in hits.iter_mut().zip(pasts).enumerate() {
                        let depth_per_radius = rays.cosine.get(simd, vector) * radius;
                        let middle = center.z - past * depth_per_radius;
                        let per_depth = 1.0 / (hit.q.max(1e-12).sqrt() * depth_per_radius);
                        let (mut from, mut to) = (splat(simd, -0.5), splat(simd, 0.5));
                        if crosses_near {
                            from = self.share_to((view.near() - middle) * per_depth);
                        }
                        if crosses_scene {
                            to = self.share_to((rays.depth.get(simd, vector) - middle) * per_depth);
                        }
                        hit.share = (to - from).max(0.0);
                    }
                }
                let tile = &mut tiles.sums[index];
                kernel.add(&brush, &hits, tile);
                tiles.states[index] = state_after(kernel.is_saturated(simd, tile));
            }
        }
    }

    #[inline(always)]
    fn prepare<S: Simd>(&self, rays: &mut TileRays, [left, top]: [usize; 2], x: Floats<S>, ys: Line<S>) -> [f32; 2] {
        let (mut nearest, mut farthest) = (splat(x.simd, FAR), splat(x.simd, -FAR));
        for vector in 0..VECTORS {
            let secant = (x * x + by_row(1.0 + ys * ys, vector)).sqrt();
            rays.cosine.set(vector, 1.0 / secant);
            rays.fold.set(vector, 1.0 / (secant + 1.0));
            let depth = match &self.depth {
                Some(depth) => depth.rows(x.simd, left, top + 2 * vector),
                None => splat(x.simd, FAR),
            };
            rays.depth.set(vector, depth);
            (nearest, farthest) = (nearest.min(depth), farthest.max(depth));
        }
        *rays.range.insert([nearest.reduce_min(), farthest.reduce_max()])
    }

    /// [`Profile::share_to`], in lanes.
    #[inline(always)]
    fn share_to<S: Simd>(&self, chords: Floats<S>) -> Floats<S> {
        let s = chords.max(-1.0).min(1.0);
        let (square, [a, b, c, d]) = (s * s, self.profile.share);
        s * (a + square * (b + square * (c + square * d)))
    }
}

#[inline(always)]
fn state_after(is_saturated: bool) -> TileState {
    if is_saturated { TileState::Saturated } else { TileState::Touched }
}

/// Of `count` tiles in a line, those that have a pixel's centre between two places.
#[inline(always)]
fn between(low: f32, high: f32, count: usize) -> Range<usize> {
    let tile = |place: f32| ((place * (1.0 / SIDE as f32)) as i32).clamp(0, count as i32) as usize;
    let end = tile(high + (SIDE as f32 - 0.5));
    tile(low + 0.5).min(end)..end
}
