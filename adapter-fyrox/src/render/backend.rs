//! Turns a renderer's draws into Fyrox's draw calls.

use fyrox::core::color::Color;
use fyrox::graphics::ElementRange;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::uniform::StaticUniformBuffer;
use fyrox::renderer::SceneRenderPassContext;
use smoke_raster::gpu::{Backend, Device, Draw, Role, Target};

use super::forward;
use super::mask::Mask;
use super::shaders::{Shaders, Texture, draw_parameters};
use super::targets::{Part, Targets, depth_of, whole_of};
use super::transparency::Split;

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
    mask: Option<Mask>,
    /// Whether there are forward nodes to draw the smoke among. The split is begun with the first draw.
    is_among_things: bool,
    split: Option<Split>,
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
        let (is_among_things, statistics) =
            (occlusion == Occlusion::Depth && forward::are_in_view(ctx), Default::default());
        Self { ctx, shaders, targets, occlusion, mask: None, is_among_things, split: None, statistics, error: None }
    }

    /// What was drawn, or the first thing that went wrong. `hdr_frame` is the picture before it was tone-mapped.
    pub fn finish(mut self, hdr_frame: Option<&GpuTexture>) -> Result<RenderPassStatistics, FrameworkError> {
        if let Some(split) = &self.split {
            let frame = self.targets.frame(self.ctx.server, self.ctx.framebuffer)?;
            self.statistics += split.finish(self.ctx, self.shaders, &frame, hdr_frame)?;
        }
        self.error.map_or(Ok(self.statistics), Err)
    }

    /// Under a 2D camera, what the game's nodes leave to be seen of a draw that lies under them.
    fn mask(&mut self, draw: &Draw) -> Result<Option<Mask>, FrameworkError> {
        let (Occlusion::Sandwich { bottom_z }, true) = (self.occlusion, draw.is_under_game) else { return Ok(None) };
        if self.mask.is_none() {
            let (mask, statistics) = Mask::draw(self.ctx, self.targets, bottom_z)?;
            self.mask = Some(mask);
            self.statistics += statistics;
        }
        Ok(self.mask.clone())
    }

    fn try_run(&mut self, draw: &Draw) -> Result<(), FrameworkError> {
        if self.is_among_things && self.split.is_none() {
            let (split, statistics) = Split::begin(self.ctx, self.shaders, self.targets)?;
            self.split = Some(split);
            self.statistics += statistics;
        }
        self.run_for(Part::Whole, draw)?;
        match (&mut self.split, draw.role, draw.target) {
            (Some(_), Role::Smoke, _) => self.run_for(Part::Near, draw)?,
            (Some(split), Role::Depths { range }, Target::Scratch { index, .. }) => {
                split.depths = self.targets.filled_scratch(Part::Whole, index).map(|picture| (picture.clone(), range));
            }
            _ => {}
        }
        Ok(())
    }

    fn run_for(&mut self, part: Part, draw: &Draw) -> Result<(), FrameworkError> {
        let mask = self.mask(draw)?;
        let (server, stock) = (self.ctx.server, self.ctx.renderer_resources);
        let (target, viewport) = match (draw.target, &self.split) {
            (Target::Scratch { index, size }, _) => {
                let target = self.targets.scratch(server, part, index, size)?;
                target.clear(whole_of(&target), Some(Color::from_rgba(0, 0, 0, 0)), None, None);
                (target.clone(), whole_of(&target))
            }
            (Target::Frame, Some(Split { whole, near, .. })) => {
                ((if part == Part::Whole { whole } else { near }).clone(), whole_of(whole))
            }
            (Target::Frame, None) => (self.targets.frame(server, self.ctx.framebuffer)?, self.ctx.observer.viewport),
        };
        let atlas = draw.reads_atlas.then(|| self.shaders.atlas(server)).transpose()?;
        let image = draw.image.map(|image| self.shaders.image(server, image)).transpose()?;
        let sheet = draw.sheet.map(|sheet| self.targets.sheet(server, sheet)).transpose()?;
        let scratch = |index: usize| {
            self.targets
                .filled_scratch(part, index)
                .filter(|_| !matches!(draw.target, Target::Scratch { index: own, .. } if own == index))
        };
        let depth = match (&self.split, part) {
            _ if mask.is_some() => Some(self.ctx.depth_texture),
            // The frame's depth has what the game's own render passes drew, which the g-buffer's lacks.
            (None, _) => depth_of(self.ctx.framebuffer),
            (Some(split), Part::Whole) => depth_of(&split.solid),
            (Some(split), Part::Near) => depth_of(&split.nearest),
        };

        let mut uniforms = StaticUniformBuffer::<{ size_of::<[[f32; 4]; Draw::UNIFORM_VECTORS + 1]>() }>::new();
        uniforms.write_bytes_with_alignment(bytemuck::cast_slice(draw.uniforms), size_of::<[f32; 4]>());
        uniforms.push(&mask.as_ref().map_or(-1.0, |mask| mask.depth));
        let bindings = [
            Texture::Scratch0.bind(scratch(0), stock),
            Texture::Scratch1.bind(scratch(1), stock),
            Texture::Scratch2.bind(scratch(2), stock),
            Texture::Scratch3.bind(scratch(3), stock),
            Texture::Scratch4.bind(scratch(4), stock),
            Texture::Image.bind(image.as_ref(), stock),
            Texture::Atlas.bind(atlas.as_ref(), stock),
            Texture::Depth.bind(depth, stock),
            Texture::Mask.bind(mask.as_ref().map(|mask| &mask.texture), stock),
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
        let device = Device::new().with_depth(self.occlusion == Occlusion::Depth);
        device.with_details(self.shaders.has_details()).with_smoke_depths(self.is_among_things)
    }

    fn run(&mut self, draw: &Draw) {
        if !self.shaders.is_refused(draw.shader)
            && let Err(error) = self.try_run(draw)
        {
            self.error.get_or_insert(error);
        }
    }
}
