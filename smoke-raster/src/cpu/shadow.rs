//! Darkens the scene where smoke lies between it and the sun. `glsl/shadow.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::colors::{Colors, Pairs, whole};
use super::depth::SceneDepth;
use super::lanes::{Floats, SIDE, Words, smooth, splat};
use super::output::FrameStrip;
use super::rays::rays_at;
use super::workers::Workers;
use super::{Canvas, strip};
use crate::View;
use crate::constants::{FAR, THINNEST_SHADE};
use crate::frame::Shadow;

pub(super) fn paint(level: SimdLevel, workers: &mut Workers, shadow: &Shadow, canvas: &mut Canvas) {
    let (view, size @ [width, _]) = (canvas.view, canvas.view.size().map(|side| side as usize));
    let scene = canvas.depth.map(|values| SceneDepth { values, size });
    if view.is_3d() && scene.is_none() {
        return;
    }
    let strips = canvas.pixels.chunks_mut(width * strip::HEIGHT).enumerate();
    workers.share(strips, |_, (index, pixels)| {
        let (rows, mut frame) = (pixels.len() / width, FrameStrip { pixels, width });
        dispatch!(level, simd => for y in (0..rows).step_by(2) {
            for x in (0..width).step_by(SIDE) {
                if let Some(alpha) = darkness(simd, shadow, &view, scene.as_ref(), [x, index * strip::HEIGHT + y]) {
                    frame.blend(&[Colors::premultiplied([splat(simd, 0.0); 3], alpha)], x, y);
                }
            }
        });
    });
}

/// For two rows of a tile, unless they all lie outside the map.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn darkness<S: Simd>(
    simd: S,
    shadow: &Shadow,
    view: &View,
    scene: Option<&SceneDepth>,
    corner: [usize; 2],
) -> Option<Floats<S>> {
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
    let [hidden, starts, ends, _] = read(shadow, [is_inside.select(u, z * 0.0), is_inside.select(v, z * 0.0)]);
    let passed = smooth((depth - starts) / (ends - starts).max(THINNEST_SHADE));
    Some(is_inside.select(hidden * passed * shadow.darkness, splat(simd, 0.0)))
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
