//! Finds how much of the bottom layer shows through a 2D game's nodes.
//!
//! A depth test would leave a square hole around each sprite, because its clear pixels write depth too. So the nodes
//! are drawn once more, over a plane at the layer's z, and the alpha that they leave of that plane is the mask.

use fyrox::core::algebra::Point3;
use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, GpuFrameBuffer, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::uniform::StaticUniformBuffer;
use fyrox::graphics::{CompareFunc, DrawParameters, ElementRange};
use fyrox::renderer::SceneRenderPassContext;

use super::forward;
use super::shaders::{Shaders, Texture, draw_parameters};

/// The plane's alpha. Fyrox's blending adds the square of a node's alpha, which beside this is too small to see.
pub(super) const UNCOVERED: f32 = 1024.0;

pub(super) fn draw(
    ctx: &mut SceneRenderPassContext,
    shaders: &mut Shaders,
    target: &GpuFrameBuffer,
    bottom_z: f32,
) -> Result<RenderPassStatistics, FrameworkError> {
    let (camera, viewport) = (&ctx.observer.position, ctx.observer.viewport);
    let viewport = Rect::new(0, 0, viewport.w(), viewport.h());
    let ahead = Point3::new(camera.translation.x, camera.translation.y, bottom_z);
    let depth = camera.view_projection_matrix.transform_point(&ahead).z * 0.5 + 0.5;

    let uniforms = StaticUniformBuffer::<16>::new().with(&depth.clamp(0.0, 1.0)).with(&UNCOVERED);
    let bindings = [
        // Meshes in the g-buffer are solid, so their depth alone says what they cover.
        Texture::Depth.bind(Some(ctx.depth_texture), ctx.renderer_resources),
        ResourceBinding::buffer(&ctx.uniform_buffer_cache.write(uniforms)?, 0, BufferDataUsage::UseEverything),
    ];
    let plane = target.draw(
        &shaders.quad(ctx.server, &[[0.0; 4]; 3], 3)?,
        viewport,
        &shaders.plane(ctx.server)?,
        &DrawParameters { depth_test: Some(CompareFunc::Always), depth_write: true, ..draw_parameters(None) },
        &[ResourceBindGroup { bindings: &bindings }],
        ElementRange::Full,
    )?;

    let mut statistics = forward::draw(ctx, target, viewport)?;
    statistics += plane;
    Ok(statistics)
}
