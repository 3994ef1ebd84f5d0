//! Turns the passes of a layer or a beam into Fyrox's draw calls.

use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::ElementRange;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::uniform::StaticUniformBuffer;
use fyrox::renderer::SceneRenderPassContext;
use smoke_core::optics::Layer;
use smoke_raster::gpu::{Device, Pass, Target, Uniforms};
use smoke_raster::{Batch, Capsule, Compositor, View};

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
pub(super) struct GpuCompositor<'a, 'engine, 'scene> {
    ctx: &'a mut SceneRenderPassContext<'engine, 'scene>,
    shaders: &'a mut Shaders,
    targets: &'a mut Targets,
    occlusion: Occlusion,
    statistics: RenderPassStatistics,
    error: Option<FrameworkError>,
}

impl<'a, 'engine, 'scene> GpuCompositor<'a, 'engine, 'scene> {
    pub fn new(
        ctx: &'a mut SceneRenderPassContext<'engine, 'scene>,
        shaders: &'a mut Shaders,
        targets: &'a mut Targets,
        occlusion: Occlusion,
    ) -> Self {
        Self { ctx, shaders, targets, occlusion, statistics: RenderPassStatistics::default(), error: None }
    }

    /// What was drawn, or the first thing that went wrong.
    pub fn finish(self) -> Result<RenderPassStatistics, FrameworkError> {
        self.error.map_or(Ok(self.statistics), Err)
    }

    fn device(&self) -> Device {
        Device::new().with_depth(self.occlusion == Occlusion::Depth)
    }

    fn attempt(&mut self, draw: impl FnOnce(&mut Self) -> Result<(), FrameworkError>) {
        if self.error.is_none() {
            self.error = draw(self).err();
        }
    }

    fn draw_layer(&mut self, batch: &Batch) -> Result<(), FrameworkError> {
        let mask = match (self.occlusion, batch.layer) {
            (Occlusion::Sandwich { bottom_z }, Layer::Bottom) => {
                let target = self.targets.mask(self.ctx.server, batch.view.size())?;
                self.statistics += mask::draw(self.ctx, self.shaders, &target, bottom_z)?;
                Some(color_of(&target).clone())
            }
            _ => None,
        };
        // Every pass into a scratch target has the same instances, so the first upload serves them all.
        self.device().layer(batch).try_for_each(|pass| {
            if !matches!(pass.target, Target::Scratch { index: 1.., .. }) {
                self.shaders.upload(self.ctx.server, pass.instances)?;
            }
            self.run(&pass, mask.as_ref().filter(|_| pass.target == Target::Frame))
        })
    }

    fn run(&mut self, pass: &Pass, mask: Option<&GpuTexture>) -> Result<(), FrameworkError> {
        let (server, stock) = (self.ctx.server, self.ctx.renderer_resources);
        let (target, viewport) = match pass.target {
            Target::Scratch { index, size: size @ [width, height] } => {
                let target = self.targets.scratch(server, index, size)?;
                let whole = Rect::new(0, 0, width as i32, height as i32);
                target.clear(whole, Some(Color::from_rgba(0, 0, 0, 0)), None, None);
                (target, whole)
            }
            Target::Frame => (self.targets.frame(server, self.ctx.framebuffer)?, self.ctx.observer.viewport),
        };
        let atlas = pass.program.reads_atlas().then(|| self.shaders.atlas(server)).transpose()?;
        let scratch = |index: usize| self.targets.filled_scratch(index).filter(|_| pass.target == Target::Frame);
        // The g-buffer's depth lacks whatever was drawn forward.
        let depth = self.ctx.framebuffer.depth_attachment().map(|attachment| &attachment.texture);

        let mut uniforms = StaticUniformBuffer::<{ size_of::<Uniforms>() + size_of::<[f32; 4]>() }>::new();
        uniforms.write_bytes_with_alignment(bytemuck::bytes_of(&pass.uniforms), size_of::<[f32; 4]>());
        uniforms.push(&if mask.is_some() { mask::UNCOVERED } else { 1.0 });
        let bindings = [
            Texture::Scratch0.bind(scratch(0), stock),
            Texture::Scratch1.bind(scratch(1), stock),
            Texture::Atlas.bind(atlas.as_ref(), stock),
            Texture::Depth.bind(depth, stock),
            Texture::Mask.bind(mask, stock),
            ResourceBinding::buffer(&self.ctx.uniform_buffer_cache.write(uniforms)?, 0, BufferDataUsage::UseEverything),
        ];
        self.statistics += target.draw_instances(
            pass.instances.len(),
            &self.shaders.quad(server)?,
            viewport,
            &self.shaders.program(server, pass.program)?,
            &draw_parameters(Some(pass.blend)),
            &[ResourceBindGroup { bindings: &bindings }],
            ElementRange::Full,
        )?;
        Ok(())
    }
}

impl Compositor for GpuCompositor<'_, '_, '_> {
    fn layer(&mut self, batch: &Batch) {
        self.attempt(|this| this.draw_layer(batch));
    }

    fn beam(&mut self, view: &View, strokes: &[Capsule]) {
        let pass = self.device().beam(view, strokes);
        self.attempt(|this| {
            this.shaders.upload(this.ctx.server, pass.instances)?;
            this.run(&pass, None)
        });
    }
}
