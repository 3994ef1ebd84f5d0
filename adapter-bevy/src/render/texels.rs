//! Reads the few texels that the smoke needs of Bevy's images.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

/// In linear light. None if the image is compressed, or is only on the GPU.
pub(super) fn texel(image: &Image, at: UVec3) -> Option<Vec3> {
    if image.texture_descriptor.format != TextureFormat::Rgb9e5Ufloat {
        return Some(image.get_color_at_3d(at.x, at.y, at.z).ok()?.to_linear().to_vec3());
    }
    // Three mantissas of nine bits, and the exponent that they share.
    let bits = u32::from_le_bytes(image.pixel_bytes(at).ok()?.try_into().ok()?);
    Some((uvec3(bits, bits >> 9, bits >> 18) & 0x1ff).as_vec3() * ((bits >> 27) as f32 - 24.0).exp2())
}

/// The mean over all the faces of a cube map.
pub(super) fn mean(image: &Image) -> Option<Vec3> {
    const ACROSS: u32 = 4;
    let (size, count) = (image.texture_descriptor.size, 6 * ACROSS * ACROSS);
    let texels = (0..count).map(|index| {
        let spot =
            (uvec2(index % ACROSS, index / ACROSS % ACROSS) * 2 + 1) * uvec2(size.width, size.height) / (2 * ACROSS);
        texel(image, spot.extend(index / (ACROSS * ACROSS) % size.depth_or_array_layers.max(1)))
    });
    Some(texels.sum::<Option<Vec3>>()? / count as f32)
}
