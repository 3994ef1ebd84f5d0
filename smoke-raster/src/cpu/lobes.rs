//! The [lobes](crate::billow::lobes) of one tile. `glsl/lobes.glsl` does the same on a GPU.

use fearless_simd::prelude::*;

use super::lanes::{
    Floats, VECTORS, Vectors, by_column, by_row, centers, dot, mix, optical_depth, saturation, smooth, splat, unit,
};
use super::lobe_layer::Lobes;
use super::noise::{centered, placed, stepped, transformed, turned, waves};
use super::rays::rays_at;
use crate::View;
use crate::constants::*;
use crate::frame::{Node, Surface};

/// How deep in a crease each place is, and how far it faces the light.
type Relief<S> = [Floats<S>; 2];

/// Those of the tile whose first pixel is `corner`, in a cell with these corners. `view` is at the lobes' size.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn of_tile<S: Simd>(
    simd: S,
    surface: &Surface,
    corners: [&Node; 4],
    view: &View,
    corner: [usize; 2],
) -> [Lobes<S>; VECTORS] {
    let (cell, zero) = (surface.cell as usize, splat(simd, 0.0));
    let across = by_column(centers(simd, corner[0] % cell)) * (1.0 / cell as f32);
    let downs = centers(simd, corner[1] % cell) * (1.0 / cell as f32);
    let corners: [&[f32; 12]; 4] = corners.map(bytemuck::cast_ref);
    let mut lobes = [Lobes { shade: zero, thicker: zero }; VECTORS];
    for (vector, lobes) in lobes.iter_mut().enumerate() {
        let (mut node, down) = ([zero; 12], by_row(downs, vector));
        for (at, node) in node.iter_mut().enumerate() {
            let top = across * (corners[1][at] - corners[0][at]) + corners[0][at];
            *node = mix(top, across * (corners[3][at] - corners[2][at]) + corners[2][at], down);
        }
        *lobes = at(surface, node, rays_at(simd, view, corner, vector), view.is_perspective());
    }
    lobes
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn at<S: Simd>(surface: &Surface, mut node: [Floats<S>; 12], [x, y]: [Floats<S>; 2], is_perspective: bool) -> Lobes<S> {
    // The share keeps its weight, so that lobes fade where the gas ends and other smoke goes on.
    let (simd, depth, share, per_known) = (x.simd, node[7], node[8], 1.0 / node[11].max(1e-4));
    for value in &mut node {
        *value *= per_known;
    }
    let [shift_x, shift_y, shift_z, metres, light_x, light_y, light_z, _, _, firmness, footprint, _] = node;
    let (light, per_footprint) = ([light_x, light_y, light_z], 1.0 / footprint.max(1e-6));
    let (leans, one, phases) = (f32::from(is_perspective), splat(simd, 1.0), &surface.phases);

    let cosine = 1.0 / ((x * x + y * y) * leans + 1.0).sqrt();
    let way = transformed(&surface.to_lattice, [x * cosine * leans, y * cosine * leans, cosine]);
    let start = transformed(&surface.to_lattice, [x, y, splat(simd, 0.0)]);
    let point = stepped([shift_x, shift_y, shift_z], start, one * ((1.0 - leans) / surface.metre));
    let point = stepped(point, way, metres);
    let closeness = smooth((ARMS_LENGTH - metres) * 0.4) * leans;
    let (bend, wisps) = wisps(surface, point, per_footprint);
    let point = stepped(point, bend, one * LOBE_BENDING);

    let frayed = turned(turned(stepped(point, [one; 3], wisps * LOBE_FRAYING)));
    let towards = turned(turned(light));
    let small = lobe(placed(frayed, SMALL_LOBE.recip(), phases[2]), towards);
    let smallest = lobe(placed(turned(frayed), SMALLEST_LOBE.recip(), phases[3]), turned(towards));
    let finest = resolved(0.5 * SMALLEST_LOBE, per_footprint) * SMALLEST_RELIEF;
    let fine = resolved(0.5 * SMALL_LOBE, per_footprint) * SMALL_RELIEF;
    let [crease, facing] = [small[0] * fine + smallest[0] * finest, small[1] * fine + smallest[1] * finest];

    let (sunk, reach) = (crease * SMALL_HEIGHT - wisps * WISP_HEIGHT, (1.0 - closeness * 0.55) * LOBE_REACH);
    let (large, past) = large_lobes(surface, point, way, light, [sunk, reach]);
    let [crease, facing] = [crease + large[0], facing + large[1]];
    let shade = facing * LOBE_LIGHT - crease * CREASE_SHADE - past * DEPTH_SHADE;
    let shade = shade * (firmness * (1.0 - HAZE_RELIEF) + HAZE_RELIEF)
        + wisps * (closeness * (CLOSE_WISPS - FAR_WISPS) + FAR_WISPS);
    let shade = (shade - MEAN_SHADE).max(-DEEPEST_SHADE);
    let shade = shade / (shade.max(0.0) * ROLL_OFF + 1.0);
    let thicker = thickening(depth, wisps * RIM_WISPS - crease * RIM_LOBES - RIM_BIAS) - 1.0;
    let tearing = firmness * firmness * (1.0 - HAZE_TEARING) + HAZE_TEARING;
    Lobes { shade: shade * share, thicker: thicker * tearing * share }
}

/// How far out of its lobe each place on a lattice is: from -0.15 at the lobe's centre to about 0.15 in a crease.
#[inline(always)]
fn crease<S: Simd>([x, y, z]: Vectors<S>) -> Floats<S> {
    let aside @ [x, y, z] = [centered(x).abs(), centered(y).abs(), centered(z).abs()];
    let nearer = 0.75 - x - y - z;
    dot(aside, aside) + (nearer - (nearer * nearer + CREASE_ROUNDING).sqrt()) * 0.5 - 0.15
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn lobe<S: Simd>(place: Vectors<S>, light: Vectors<S>) -> Relief<S> {
    let here = crease(place);
    [here, crease(stepped(place, light, splat(here.simd, LIGHT_STEP))) - here]
}

/// Detail fades before it is too fine for the pixels.
#[inline(always)]
fn resolved<S: Simd>(size: f32, per_footprint: Floats<S>) -> Floats<S> {
    unit(per_footprint * (size / PIXELS_PER_WAVE) - 0.5)
}

/// The way that the wisps bend the lobes, and the wisps themselves.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn wisps<S: Simd>(surface: &Surface, point: Vectors<S>, per_footprint: Floats<S>) -> (Vectors<S>, Floats<S>) {
    let (simd, mut place) = (per_footprint.simd, placed(point, LARGEST_WISP.recip(), glam::Vec3::ZERO));
    let (mut bend, mut sum, mut weight, mut size) = (point, splat(simd, 0.0), 1.0, LARGEST_WISP);
    for (octave, &phase) in surface.phases[4..].iter().enumerate() {
        let [x, y, z] = waves(placed(place, 1.0, phase));
        if octave == 0 {
            bend = [y, z, x];
        }
        sum += (x * y + z * 0.5) * weight * resolved(size, per_footprint);
        place = placed(turned(stepped(place, [y, z, x], splat(simd, WISP_BENDING))), 2.0, glam::Vec3::ZERO);
        (weight, size) = (weight * WISP_PERSISTENCE, size * 0.5);
    }
    (bend, sum)
}

/// Steps along the rays through the two large lattices, until their lobes hide the rest. It gives the relief of what is seen,
/// and how many metres past the point that is. The small lobes have `sunk` the surface by so many.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn large_lobes<S: Simd>(
    surface: &Surface,
    point: Vectors<S>,
    way: Vectors<S>,
    light: Vectors<S>,
    [sunk, reach]: [Floats<S>; 2],
) -> (Relief<S>, Floats<S>) {
    let first = placed(point, LARGEST_LOBE.recip(), surface.phases[0]);
    let second = placed(turned(point), LARGE_LOBE.recip(), surface.phases[1]);
    let (second_way, second_light, zero) = (turned(way), turned(light), splat(reach.simd, 0.0));
    let (mut relief, mut seen_past, mut clear) = ([zero; 2], zero, zero + 1.0);
    for index in 0..LOBE_STEPS as usize {
        let past = reach * (index as f32 * (2.0 / (LOBE_STEPS - 1.0)) - 1.0);
        let largest = lobe(stepped(first, way, past * LARGEST_LOBE.recip()), light);
        let large = lobe(stepped(second, second_way, past * LARGE_LOBE.recip()), second_light);
        let inside = past - sunk - (largest[0] + large[0] * LARGE_SHARE) * LOBE_HEIGHT;
        let hidden = if index + 1 < LOBE_STEPS as usize { clear * smooth(inside * LOBE_EDGE + 0.5) } else { clear };
        relief[0] += (largest[0] + large[0] * LARGE_RELIEF) * hidden;
        relief[1] += (largest[1] + large[1] * LARGE_RELIEF) * hidden;
        (seen_past, clear) = (seen_past + past * hidden, clear - hidden);
        if clear.simd_gt(0.0).all_false() {
            break;
        }
    }
    (relief, seen_past)
}

/// What multiplies an optical depth. A thin rim is torn into lobes, and thicker smoke only comes and goes a little.
#[inline(always)]
fn thickening<S: Simd>(depth: Floats<S>, bulge: Floats<S>) -> Floats<S> {
    let alpha = saturation(depth);
    let torn = mix(alpha, smooth((alpha - 0.5 + bulge) * RIM_EDGE + 0.5), (alpha * 4.0).min(1.0));
    let at_rim = (optical_depth(torn) / depth.max(1e-4)).max(THINNEST).min(THICKEST);
    let streaking = bulge.max(-STREAKING).min(STREAKING) * smooth((OPAQUE_DEPTH - depth) * 0.25);
    mix(at_rim, streaking + 1.0, smooth(depth * 0.5 - 1.0))
}
