//! Draws a camera's forward nodes once more: its glass, sprites and particle systems.

use std::rc::Rc;
use std::sync::LazyLock;

use fyrox::core::ImmutableString;
use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{
    Attachment, DrawCallStatistics, GpuFrameBuffer, GpuFrameBufferTrait, ReadTarget, ResourceBindGroup,
};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::CubeMapFace;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, ColorMask, DrawParameters, ElementRange};
use fyrox::renderer::SceneRenderPassContext;
use fyrox::renderer::bundle::{BundleRenderContext, RenderDataBundle};
use fyrox::scene::mesh::RenderPath;

static FORWARD: LazyLock<ImmutableString> = LazyLock::new(|| ImmutableString::new("Forward"));

fn is_forward(bundle: &RenderDataBundle) -> bool {
    bundle.render_path == RenderPath::Forward
}

/// Whether the camera sees any.
pub(super) fn are_in_view(ctx: &SceneRenderPassContext) -> bool {
    ctx.bundle_storage.bundles.iter().any(is_forward)
}

pub(super) fn draw(
    ctx: &mut SceneRenderPassContext,
    target: &GpuFrameBuffer,
    viewport: Rect<i32>,
) -> Result<RenderPassStatistics, FrameworkError> {
    let context = BundleRenderContext {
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
    };
    ctx.bundle_storage.render_to_frame_buffer(
        ctx.server,
        ctx.geometry_cache,
        ctx.shader_cache,
        is_forward,
        |_| true,
        context,
    )
}

/// What a material does to the frame's depth.
#[derive(Clone, Copy)]
pub(super) enum Writes {
    Depth,
    NoDepth,
}

/// A target that takes the depth of one kind of material, and nothing else.
pub(super) fn only_depth(target: &GpuFrameBuffer, kind: Writes) -> GpuFrameBuffer {
    fn as_depth(given: &DrawParameters) -> DrawParameters {
        DrawParameters { depth_write: true, color_write: ColorMask::all(false), ..given.clone() }
    }
    match kind {
        Writes::Depth => overriding(target, |given| given.depth_write.then(|| as_depth(given))),
        Writes::NoDepth => overriding(target, |given| (!given.depth_write).then(|| as_depth(given))),
    }
}

/// A target whose alpha each material covers as it would the picture's, while adding none of its own.
pub(super) fn only_covering(target: &GpuFrameBuffer) -> GpuFrameBuffer {
    overriding(target, |given| {
        let kept = given.blend.as_ref().map_or(BlendFactor::Zero, |blend| blend.func.alpha_dfactor);
        let blend = BlendParameters { func: BlendFunc::new(BlendFactor::Zero, kept), ..BlendParameters::default() };
        Some(DrawParameters { blend: Some(blend), ..given.clone() })
    })
}

/// Gives the parameters that take the place of a material's own, or `None` to leave it undrawn.
type Override = fn(&DrawParameters) -> Option<DrawParameters>;

fn overriding(target: &GpuFrameBuffer, parameters: Override) -> GpuFrameBuffer {
    GpuFrameBuffer(Rc::new(Overriding(target.clone(), parameters)))
}

struct Overriding(GpuFrameBuffer, Override);

impl GpuFrameBufferTrait for Overriding {
    fn color_attachments(&self) -> &[Attachment] {
        self.0.color_attachments()
    }

    fn depth_attachment(&self) -> Option<&Attachment> {
        self.0.depth_attachment()
    }

    fn set_cubemap_face(&self, attachment: usize, face: CubeMapFace, level: usize) {
        self.0.set_cubemap_face(attachment, face, level);
    }

    fn blit_to(
        &self,
        to: &GpuFrameBuffer,
        from_left: i32,
        from_bottom: i32,
        from_right: i32,
        from_top: i32,
        left: i32,
        bottom: i32,
        right: i32,
        top: i32,
        color: bool,
        depth: bool,
        stencil: bool,
    ) {
        self.0.blit_to(
            to,
            from_left,
            from_bottom,
            from_right,
            from_top,
            left,
            bottom,
            right,
            top,
            color,
            depth,
            stencil,
        );
    }

    fn clear(&self, viewport: Rect<i32>, color: Option<Color>, depth: Option<f32>, stencil: Option<i32>) {
        self.0.clear(viewport, color, depth, stencil);
    }

    fn read_pixels(&self, target: ReadTarget) -> Option<Vec<u8>> {
        self.0.read_pixels(target)
    }

    fn draw(
        &self,
        geometry: &GpuGeometryBuffer,
        viewport: Rect<i32>,
        program: &GpuProgram,
        parameters: &DrawParameters,
        resources: &[ResourceBindGroup],
        elements: ElementRange,
    ) -> Result<DrawCallStatistics, FrameworkError> {
        let Some(parameters) = self.1(parameters) else { return Ok(DrawCallStatistics::default()) };
        self.0.draw(geometry, viewport, program, &parameters, resources, elements)
    }

    fn draw_instances(
        &self,
        count: usize,
        geometry: &GpuGeometryBuffer,
        viewport: Rect<i32>,
        program: &GpuProgram,
        parameters: &DrawParameters,
        resources: &[ResourceBindGroup],
        elements: ElementRange,
    ) -> Result<DrawCallStatistics, FrameworkError> {
        let Some(parameters) = self.1(parameters) else { return Ok(DrawCallStatistics::default()) };
        self.0.draw_instances(count, geometry, viewport, program, &parameters, resources, elements)
    }
}
