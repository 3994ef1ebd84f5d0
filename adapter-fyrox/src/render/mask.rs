//! Finds how much of the bottom layer shows through a 2D game's nodes.
//!
//! A depth test would leave a square hole around each sprite, because its clear pixels write depth too. So the forward
//! nodes are drawn once more, over a white plane at the layer's z, and the alpha that they leave of it is the mask.

use fyrox::core::algebra::Point3;
use fyrox::core::color::Color;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::renderer::SceneRenderPassContext;

use super::forward;
use super::targets::{Targets, color_of, whole_of};

#[derive(Clone)]
pub(super) struct Mask {
    pub texture: GpuTexture,
    /// The layer's. Meshes in the g-buffer are solid, so their depth alone says what they cover.
    pub depth: f32,
}

impl Mask {
    pub fn draw(
        ctx: &mut SceneRenderPassContext,
        targets: &mut Targets,
        bottom_z: f32,
    ) -> Result<(Self, RenderPassStatistics), FrameworkError> {
        let (camera, viewport) = (&ctx.observer.position, ctx.observer.viewport);
        let ahead = Point3::new(camera.translation.x, camera.translation.y, bottom_z);
        let depth = (camera.view_projection_matrix.transform_point(&ahead).z * 0.5 + 0.5).clamp(0.0, 1.0);

        let target = targets.mask(ctx.server, [viewport.w(), viewport.h()].map(i32::unsigned_abs))?;
        target.clear(whole_of(&target), Some(Color::WHITE), Some(depth), None);
        let statistics = forward::draw(ctx, &forward::only_covering(&target), whole_of(&target))?;
        Ok((Self { texture: color_of(&target).clone(), depth }, statistics))
    }
}
