//! Puts forward nodes in their place among the smoke, though Fyrox has drawn them already.
//!
//! They are drawn twice more, into targets of ours. The first time gives the depth of the nearest, and the smoke is drawn
//! both whole and as far as that. The second time is over the colour of the smoke behind them, which is then laid on the
//! frame as it was seen through them.

use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, GpuFrameBuffer, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::uniform::StaticUniformBuffer;
use fyrox::graphics::{CompareFunc, DrawParameters, ElementRange};
use fyrox::renderer::SceneRenderPassContext;
use fyrox::scene::camera::Exposure;
use smoke_raster::gpu::Blend;

use super::forward::{self, Writes};
use super::shaders::{Screen, Shaders, Texture, draw_parameters};
use super::targets::{Targets, color_of, depth_of, size_of_texture, whole_of};

type Drawn = Result<RenderPassStatistics, FrameworkError>;

/// One camera's smoke in one frame, as it is being drawn in two parts.
pub(super) struct Split {
    pub whole: GpuFrameBuffer,
    pub near: GpuFrameBuffer,
    /// Has the depth of all but the forward nodes.
    pub solid: GpuFrameBuffer,
    /// Has the depth of the nearest forward node, or else that of `solid`.
    pub nearest: GpuFrameBuffer,
    /// The picture of the smoke's depths and their range, once it is drawn.
    pub depths: Option<(GpuTexture, [f32; 2])>,
    backdrop: GpuFrameBuffer,
}

impl Split {
    pub fn begin(
        ctx: &mut SceneRenderPassContext,
        shaders: &mut Shaders,
        targets: &mut Targets,
    ) -> Result<(Self, RenderPassStatistics), FrameworkError> {
        let (viewport, frame_size) = (ctx.observer.viewport, size_of_texture(ctx.depth_texture));
        let [whole, near] = targets.overlays(ctx.server, [viewport.w(), viewport.h()].map(i32::unsigned_abs))?;
        let [solid, nearest, backdrop] = targets.stand_ins(ctx.server, frame_size)?;
        for overlay in [&whole, &near] {
            overlay.clear(whole_of(overlay), Some(Color::from_rgba(0, 0, 0, 0)), None, None);
        }
        // Some forward nodes are in the frame's depth already. Drawn alone, they show where, and `solid` leaves them out.
        nearest.clear(whole_of(&nearest), None, Some(1.0), None);
        let mut statistics = forward::draw(ctx, &forward::only_depth(&nearest, Writes::Depth), viewport)?;
        statistics += copy_depth(ctx, shaders, &solid, depth_of(&nearest))?;
        // `nearest` is the frame's depth as it is, with the other forward nodes added.
        statistics += copy_depth(ctx, shaders, &nearest, None)?;
        statistics += forward::draw(ctx, &forward::only_depth(&nearest, Writes::NoDepth), viewport)?;
        Ok((Self { whole, near, solid, nearest, depths: None, backdrop }, statistics))
    }

    /// `hdr_frame` is the camera's picture before it was tone-mapped.
    pub fn finish(
        &self,
        ctx: &mut SceneRenderPassContext,
        shaders: &mut Shaders,
        frame: &GpuFrameBuffer,
        hdr_frame: Option<&GpuTexture>,
    ) -> Drawn {
        let inputs = |third| {
            [
                (Texture::Scratch0, Some(color_of(&self.whole))),
                (Texture::Scratch1, Some(color_of(&self.near))),
                (Texture::Scratch2, third),
                (Texture::Scratch3, hdr_frame),
                (Texture::Depth, depth_of(&self.solid)),
                (Texture::Mask, depth_of(&self.nearest)),
            ]
        };
        let range = self.depths.as_ref().map_or([0.0; 3], |&(_, [far, near])| [far, near, 1.0]);
        let depths = self.depths.as_ref().map(|(picture, _)| picture);
        let mut statistics = run(ctx, shaders, Screen::Backdrop, &self.backdrop, &inputs(depths), range)?;
        statistics += forward::draw(ctx, &self.backdrop, ctx.observer.viewport)?;
        statistics += run(ctx, shaders, Screen::Rejoin, frame, &inputs(Some(color_of(&self.backdrop))), range)?;
        Ok(statistics)
    }
}

/// Copies the frame's depth. Where it is that of `left_out`, the g-buffer's is taken instead.
fn copy_depth(
    ctx: &mut SceneRenderPassContext,
    shaders: &mut Shaders,
    target: &GpuFrameBuffer,
    left_out: Option<&GpuTexture>,
) -> Drawn {
    let inputs = [
        (Texture::FrameDepth, depth_of(ctx.framebuffer)),
        (Texture::Depth, Some(ctx.depth_texture)),
        (Texture::Mask, left_out),
    ];
    run(ctx, shaders, Screen::Solid, target, &inputs, [0.0; 3])
}

/// `range` is that of the smoke's depths, and whether there are any.
fn run(
    ctx: &mut SceneRenderPassContext,
    shaders: &mut Shaders,
    screen: Screen,
    target: &GpuFrameBuffer,
    inputs: &[(Texture, Option<&GpuTexture>)],
    range: [f32; 3],
) -> Drawn {
    let exposure = match ctx.observer.exposure {
        Exposure::Manual(gain) => Vector3::new(gain.max(1e-6), 0.0, 0.0),
        Exposure::Auto { min_luminance, max_luminance } => Vector3::new(0.0, min_luminance, max_luminance),
    };
    let uniforms = StaticUniformBuffer::<32>::new().with(&Vector3::from(range)).with(&exposure);
    let uniforms =
        ResourceBinding::buffer(&ctx.uniform_buffer_cache.write(uniforms)?, 0, BufferDataUsage::UseEverything);
    let bindings: Vec<_> =
        inputs.iter().map(|&(slot, texture)| slot.bind(texture, ctx.renderer_resources)).chain([uniforms]).collect();
    let (viewport, parameters) = match screen {
        Screen::Rejoin => (ctx.observer.viewport, draw_parameters(Some(Blend::Over))),
        _ => (
            whole_of(target),
            DrawParameters { depth_test: Some(CompareFunc::Always), depth_write: true, ..draw_parameters(None) },
        ),
    };
    let mut statistics = RenderPassStatistics::default();
    statistics += target.draw(
        &shaders.quad(ctx.server, &[[0.0; 4]; 3], 3)?,
        viewport,
        &shaders.screen(ctx.server, screen)?,
        &parameters,
        &[ResourceBindGroup { bindings: &bindings }],
        ElementRange::Full,
    )?;
    Ok(statistics)
}
