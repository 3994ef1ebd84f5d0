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

use super::forward;
use super::shaders::{Screen, Shaders, Texture, draw_parameters};
use super::targets::{Targets, color_of, size_of_texture, whole_of};

type Drawn = Result<RenderPassStatistics, FrameworkError>;

/// One camera's smoke in one frame, as it is being drawn in two parts.
pub(super) struct Split {
    pub whole: GpuFrameBuffer,
    pub near: GpuFrameBuffer,
    /// The depth of the nearest forward node, or else of the solid scene.
    pub nearest: GpuTexture,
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
        let [nearest, backdrop] = targets.stand_ins(ctx.server, frame_size)?;
        for overlay in [&whole, &near] {
            overlay.clear(whole_of(overlay), Some(Color::from_rgba(0, 0, 0, 0)), None, None);
        }
        let mut statistics = run(ctx, shaders, Screen::Solid, &nearest, &[], [0.0; 3])?;
        statistics += forward::draw(ctx, &forward::only_depth(&nearest), viewport)?;
        let nearest = nearest.depth_attachment().expect("a stand-in has depth").texture.clone();
        Ok((Self { whole, near, nearest, depths: None, backdrop }, statistics))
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
                (Texture::Mask, Some(&self.nearest)),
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
    let textures = inputs.iter().copied().chain([(Texture::Depth, Some(ctx.depth_texture))]);
    let bindings: Vec<_> =
        textures.map(|(slot, texture)| slot.bind(texture, ctx.renderer_resources)).chain([uniforms]).collect();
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
