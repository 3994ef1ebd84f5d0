//! The values of `smoke_uniforms`. `glsl/view.glsl` names them, in the same order.

use glam::{Vec2, Vec3};
use smoke_core::optics::{BILLOW_VARIANTS, Layer, Look, MIN_STRENGTH};

use super::Device;
use crate::billow::{Atlas, CELL, CELLS_ACROSS};
use crate::{Batch, Rgb, View};

/// The length of `smoke_uniforms`. It may grow, and what the vectors hold is the shaders' own business.
pub const UNIFORM_VECTORS: usize = 16;

/// What a shader reads as `vec4 smoke_uniforms[UNIFORM_VECTORS]`.
pub type Uniforms = [[f32; 4]; UNIFORM_VECTORS];

/// The billow sums that fill a byte.
const BYTE_RANGE: f32 = 4.0;

pub(super) fn of_view(device: Device, view: &View, target_size: [u32; 2]) -> Uniforms {
    let (size, target_size) = (floats(view.size()), floats(target_size));
    let lens = size / 2.0 / view.focal * Vec2::new(1.0, -view.clip_top);
    let mut uniforms = Uniforms::default();
    uniforms[..4].copy_from_slice(&[
        pair(lens, (size / 2.0 - view.principal) / view.focal),
        [view.is_perspective().into(), view.near(), view.is_3d().into(), (device.has_depth && view.is_3d()).into()],
        view.depth_decoding.into(),
        pair(target_size, size),
    ]);
    uniforms
}

pub(super) fn of_layer(device: Device, batch: &Batch, scratch_size: [u32; 2]) -> Uniforms {
    let Batch { view, optics, layer, style, .. } = *batch;
    let profile = optics.profile(layer);
    let mut uniforms = of_view(device, view, scratch_size);
    let range = if device.has_float_scratch { 1.0 } else { BYTE_RANGE };
    uniforms[4] = profile.share;
    uniforms[5] = [profile.peak, profile.power as f32, batch.opacity(), range];
    if layer == Layer::Flash {
        let flash = batch.flash();
        uniforms[6..9].copy_from_slice(&[flash.rim, flash.body, flash.core].map(padded));
        return uniforms;
    }
    uniforms[6..8].copy_from_slice(&batch.tint().map(padded));
    if optics.look == Look::Billow {
        uniforms[15] =
            [CELLS_ACROSS as f32, (Atlas::SIZE[1] as usize / CELL) as f32, BILLOW_VARIANTS.into(), MIN_STRENGTH];
        uniforms[7][3] = batch.heat_gain();
        uniforms[8] = pair(style.billow.light, Vec2::new((layer == Layer::Sprite).into(), batch.thickness()));
        uniforms[9] = view.plane_axes().transpose().to_cols_array();
        uniforms[10..15].copy_from_slice(&style.billow.fire.map(padded));
    } else {
        let size = floats(view.size());
        let along = size * size / (2.0 * size.length_squared());
        uniforms[8] = [along.x, -view.clip_top * along.y, 0.0, 0.0];
    }
    uniforms
}

fn floats(size: [u32; 2]) -> Vec2 {
    size.map(|side| side as f32).into()
}

fn pair(first: Vec2, second: Vec2) -> [f32; 4] {
    [first.x, first.y, second.x, second.y]
}

fn padded(color: Rgb) -> [f32; 4] {
    Vec3::from(color).extend(0.0).into()
}
