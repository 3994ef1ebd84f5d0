//! Finds how much of the bottom layer shows through a 2D game's nodes.
//!
//! A depth test would leave a square hole around each sprite, because its clear pixels write depth too. So the nodes
//! are drawn once more, over a plane at the layer's z, and the alpha that they leave of that plane is the mask.

use std::sync::LazyLock;

use fyrox::core::ImmutableString;
use fyrox::core::algebra::{Point3, Vector3};
use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, GpuFrameBuffer, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::uniform::StaticUniformBuffer;
use fyrox::graphics::{CompareFunc, DrawParameters, ElementRange};
use fyrox::renderer::SceneRenderPassContext;
use fyrox::renderer::bundle::BundleRenderContext;
use fyrox::scene::mesh::RenderPath;

use super::shaders::{Shaders, Texture, draw_parameters};

/// The plane's alpha. Fyrox's blending adds the square of a node's alpha, which beside this is too small to see.
pub(super) const UNCOVERED: f32 = 1024.0;

static FORWARD: LazyLock<ImmutableString> = LazyLock::new(|| ImmutableString::new("Forward"));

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

    let mut statistics = ctx.bundle_storage.render_to_frame_buffer(
        ctx.server,
        ctx.geometry_cache,
        ctx.shader_cache,
        |bundle| bundle.render_path == RenderPath::Forward,
        |_| true,
        BundleRenderContext {
            texture_cache: ctx.texture_cache,
            render_pass_name: &FORWARD,
            frame_buffer: target,
            viewport,
            uniform_memory_allocator: ctx.uniform_memory_allocator,
            resource_manager: ctx.resource_manager,
            use_pom: false,
            light_position: &Vector3::zeros(),
            ambient_light: ctx.scene.rendering_options.ambient_lighting_color,
            scene_depth: Some(ctx.depth_texture),
            renderer_resources: ctx.renderer_resources,
        },
    )?;
    statistics += plane;
    Ok(statistics)
}
