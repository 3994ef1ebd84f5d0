//! Turns a renderer's draws into Fyrox's draw calls.

use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::ElementRange;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::uniform::StaticUniformBuffer;
use fyrox::renderer::SceneRenderPassContext;
use smoke_raster::gpu::{Backend, Device, Draw, Target};

use super::mask;
use super::shaders::{Shaders, Texture, draw_parameters};
use super::targets::{Targets, color_of};

/// How the game's own nodes hide smoke.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occlusion {
    /// In 2D: whatever is nearer than this z covers the bottom layer, and nothing covers the rest.
    Sandwich { bottom_z: f32 },
    /// In 3D: by the depth buffer.
    Depth,
}

/// Draws for one camera in one frame.
pub(super) struct GpuBackend<'a, 'engine, 'scene> {
    ctx: &'a mut SceneRenderPassContext<'engine, 'scene>,
    shaders: &'a mut Shaders,
    targets: &'a mut Targets,
    occlusion: Occlusion,
    /// Drawn when it is first needed.
    mask: Option<GpuTexture>,
    statistics: RenderPassStatistics,
    error: Option<FrameworkError>,
}

impl<'a, 'engine, 'scene> GpuBackend<'a, 'engine, 'scene> {
    pub fn new(
        ctx: &'a mut SceneRenderPassContext<'engine, 'scene>,
        shaders: &'a mut Shaders,
        targets: &'a mut Targets,
        occlusion: Occlusion,
    ) -> Self {
        let viewport = ctx.observer.viewport;
        targets.follow([viewport.w(), viewport.h()].map(i32::unsigned_abs));
        Self { ctx, shaders, targets, occlusion, mask: None, statistics: RenderPassStatistics::default(), error: None }
    }

    /// What was drawn, or the first thing that went wrong.
    pub fn finish(self) -> Result<RenderPassStatistics, FrameworkError> {
        self.error.map_or(Ok(self.statistics), Err)
    }

    /// Under a 2D camera, what the game's nodes leave to be seen of a draw that lies under them.
    fn mask(&mut self, draw: &Draw) -> Result<Option<GpuTexture>, FrameworkError> {
        let (Occlusion::Sandwich { bottom_z }, true) = (self.occlusion, draw.is_under_game) else { return Ok(None) };
        if self.mask.is_none() {
            let viewport = self.ctx.observer.viewport;
            let target = self.targets.mask(self.ctx.server, [viewport.w(), viewport.h()].map(i32::unsigned_abs))?;
            self.statistics += mask::draw(self.ctx, self.shaders, &target, bottom_z)?;
            self.mask = Some(color_of(&target).clone());
        }
        Ok(self.mask.clone())
    }

    fn try_run(&mut self, draw: &Draw) -> Result<(), FrameworkError> {
        let mask = self.mask(draw)?;
        let (server, stock) = (self.ctx.server, self.ctx.renderer_resources);
        let (target, viewport) = match draw.target {
            Target::Scratch { index, size: size @ [width, height] } => {
                let target = self.targets.scratch(server, index, size)?;
                let whole = Rect::new(0, 0, width as i32, height as i32);
                target.clear(whole, Some(Color::from_rgba(0, 0, 0, 0)), None, None);
                (target, whole)
            }
            Target::Frame => (self.targets.frame(server, self.ctx.framebuffer)?, self.ctx.observer.viewport),
        };
        let atlas = draw.reads_atlas.then(|| self.shaders.atlas(server)).transpose()?;
        let image = draw.image.map(|image| self.shaders.image(server, image)).transpose()?;
        let sheet = draw.sheet.map(|sheet| self.targets.sheet(server, sheet)).transpose()?;
        let scratch = |index: usize| {
            self.targets
                .filled_scratch(index)
                .filter(|_| !matches!(draw.target, Target::Scratch { index: own, .. } if own == index))
        };
        // The g-buffer's depth lacks whatever was drawn forward.
        let depth = self.ctx.framebuffer.depth_attachment().map(|attachment| &attachment.texture);

        let mut uniforms = StaticUniformBuffer::<{ size_of::<[[f32; 4]; Draw::UNIFORM_VECTORS + 1]>() }>::new();
        uniforms.write_bytes_with_alignment(bytemuck::cast_slice(draw.uniforms), size_of::<[f32; 4]>());
        uniforms.push(&if mask.is_some() { mask::UNCOVERED } else { 1.0 });
        let bindings = [
            Texture::Scratch0.bind(scratch(0), stock),
            Texture::Scratch1.bind(scratch(1), stock),
            Texture::Scratch2.bind(scratch(2), stock),
            Texture::Scratch3.bind(scratch(3), stock),
            Texture::Image.bind(image.as_ref(), stock),
            Texture::Atlas.bind(atlas.as_ref(), stock),
            Texture::Depth.bind(depth, stock),
            Texture::Mask.bind(mask.as_ref(), stock),
            Texture::Sheet.bind(sheet.as_ref(), stock),
            ResourceBinding::buffer(&self.ctx.uniform_buffer_cache.write(uniforms)?, 0, BufferDataUsage::UseEverything),
        ];
        self.statistics += target.draw_instances(
            draw.count(),
            &self.shaders.quad(server, draw.instances, draw.shader.attributes())?,
            viewport,
            &self.shaders.program(server, draw.shader)?,
            &draw_parameters(Some(draw.shader.blend())),
            &[ResourceBindGroup { bindings: &bindings }],
            ElementRange::Full,
        )?;
        Ok(())
    }
}

impl Backend for GpuBackend<'_, '_, '_> {
    fn device(&mut self) -> Device {
        Device::new().with_depth(self.occlusion == Occlusion::Depth)
    }

    fn run(&mut self, draw: &Draw) {
        if self.error.is_none() {
            self.error = self.try_run(draw).err();
        }
    }
}
