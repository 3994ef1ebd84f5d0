//! Darkens the scene where smoke lies between it and the sun. `glsl/shadow.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use glam::Vec3;
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::colors::{Colors, Pairs, whole};
use super::depth::SceneDepth;
use super::lanes::{Floats, SIDE, Words, smooth, splat};
use super::output::FrameStrip;
use super::rays::{fogged, rays_at};
use super::workers::Workers;
use super::{Canvas, strip};
use crate::View;
use crate::constants::{FAR, GRAZING_SUN, THINNEST_SHADE, UNSTOPPED};
use crate::frame::Shadow;

pub(super) fn paint(level: SimdLevel, workers: &mut Workers, shadow: &Shadow, view: &View, canvas: &mut Canvas) {
    let size @ [width, _] = view.size().map(|side| side as usize);
    let scene = canvas.depth.map(|values| SceneDepth { values, size });
    if view.is_3d() && scene.is_none() {
        return;
    }
    let strips = canvas.pixels.chunks_mut(width * strip::HEIGHT).enumerate();
    workers.share(strips, |_, (index, pixels)| {
        let (rows, mut frame) = (pixels.len() / width, FrameStrip { pixels, width });
        dispatch!(level, simd => for y in (0..rows).step_by(2) {
            for x in (0..width).step_by(SIDE) {
                if let Some(shade) = shade(simd, shadow, view, scene.as_ref(), [x, index * strip::HEIGHT + y]) {
                    frame.blend(&[shade], x, y);
                }
            }
        });
    });
}

/// For two rows of a tile, unless they all lie outside the map.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn shade<S: Simd>(
    simd: S,
    shadow: &Shadow,
    view: &View,
    scene: Option<&SceneDepth>,
    corner: [usize; 2],
) -> Option<Colors<S>> {
    let z = match scene {
        Some(scene) => scene.rows(simd, corner[0], corner[1]),
        None => splat(simd, 0.0),
    };
    let ([x, y], spread) = (rays_at(simd, view, corner, 0), if view.is_perspective() { z } else { splat(simd, 1.0) });
    let (mut place, map) = ([z; 3], &shadow.to_map);
    for (axis, place) in place.iter_mut().enumerate() {
        *place = (x * map.x_axis[axis] + y * map.y_axis[axis]) * spread + z * map.z_axis[axis] + map.translation[axis];
    }
    let [u, v, depth] = place;
    let is_inside = u.min(v).simd_gt(0.0) & u.max(v).simd_lt(1.0) & z.simd_lt(FAR);
    if is_inside.all_false() {
        return None;
    }
    let [hidden, starts, ends, stops] = read(shadow, [is_inside.select(u, z * 0.0), is_inside.select(v, z * 0.0)]);
    let passed = smooth((depth - starts) / (ends - starts).max(THINNEST_SHADE));
    let mut alpha = is_inside.select(hidden * passed * shadow.darkness, splat(simd, 0.0));
    if alpha.simd_gt(0.0).all_false() {
        return None;
    }
    if let Some(scene) = scene {
        let is_sunlit = stops.simd_gt(UNSTOPPED) | depth.simd_le(stops * shadow.farthest_stop);
        alpha = is_sunlit.select(alpha * facing_the_sun(shadow, view, scene, corner, [x, y, z]), splat(simd, 0.0));
    }
    Some(Colors::premultiplied(fogged([splat(simd, 0.0); 3], alpha, view, [x, y], z), alpha))
}

/// 1 where the scene's surface faces the sun, and 0 where it is turned away. Its slope is taken from whichever
/// neighbour is nearer in depth, since the other may be beyond an outline.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn facing_the_sun<S: Simd>(
    shadow: &Shadow,
    view: &View,
    scene: &SceneDepth,
    [left, top]: [usize; 2],
    [x, y, z]: [Floats<S>; 3],
) -> Floats<S> {
    let (simd, left, map) = (z.simd, left as isize, shadow.to_map.matrix3);
    let mut slopes = [z; 2];
    for (axis, slope) in slopes.iter_mut().enumerate() {
        let mut steps = [z; 2];
        for (step, side) in steps.iter_mut().zip([-1, 1]) {
            let (across, down) = if axis == 0 { (side, 0) } else { (0, side) };
            let rows = [top, top + 1].map(|row| row.saturating_add_signed(down));
            *step = (scene.row(simd, left + across, rows[0]).combine(scene.row(simd, left + across, rows[1])) - z)
                * side as f32;
        }
        let pixel = [x, y][axis] * view.focal[axis] + view.principal[axis];
        let is_last = pixel.simd_gt(view.size()[axis] as f32 - 1.0);
        let takes_first = steps[0].abs().simd_lt(steps[1].abs()) & pixel.simd_gt(1.0) | is_last;
        *slope = takes_first.select(steps[0], steps[1]).max(-1e6).min(1e6) * view.focal[axis];
    }
    let [across, down] = slopes;
    let ahead = if view.is_perspective() { -(z + x * across + y * down) } else { splat(simd, -1.0) };
    let to_sun = -Vec3::new(map.x_axis.z, map.y_axis.z, map.z_axis.z).normalize_or_zero();
    let length = (across * across + down * down + ahead * ahead).sqrt().max(1e-9);
    let facing = smooth((across * to_sun.x + down * to_sun.y + ahead * to_sun.z) / (length * GRAZING_SUN));
    // A coarse depth buffer has terraces, which say nothing of the slope.
    (across.simd_eq(0.0) & down.simd_eq(0.0)).select(splat(simd, 1.0), facing)
}

/// The map, filtered, at places from 0 to 1.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn read<S: Simd>(shadow: &Shadow, [u, v]: [Floats<S>; 2]) -> [Floats<S>; 4] {
    let (simd, [width, height]) = (u.simd, shadow.size);
    let across = whole((u * width as f32 - 0.5).max(0.0).min(width as f32 - 1.0) * 256.0);
    let down = whole((v * height as f32 - 0.5).max(0.0).min(height as f32 - 1.0) * 256.0);
    let indices = ((down >> 8) * width + (across >> 8)).to_array();
    let mut corners = [Pairs::unpack(across); 4];
    for (corner, step) in corners.iter_mut().zip([0, 1, width, width + 1]) {
        let mut texels = indices;
        for texel in &mut texels {
            *texel = shadow.texels.get((*texel + step) as usize).copied().map_or(0, u32::from_le_bytes);
        }
        *corner = Pairs::unpack(Words::load_array(simd, texels));
    }
    let upper = corners[0].mix(corners[1], across & 0xff, 256).rounded();
    upper.mix(corners[2].mix(corners[3], across & 0xff, 256).rounded(), down & 0xff, 256).to_floats()
}
