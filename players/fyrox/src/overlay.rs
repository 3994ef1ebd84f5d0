//! A render pass that lays given pixels on the picture. Fyrox lights and tone-maps its own nodes, so this is how a
//! still's ships and a scene's stage come out as on every other back end.

use std::any::TypeId;

use fyrox::core::algebra::Matrix4;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::gpu_texture::{GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::renderer::cache::shader::{PropertyGroup, RenderMaterial, RenderPassContainer, binding, property};
use fyrox::renderer::{SceneRenderPass, SceneRenderPassContext};

pub struct Overlay {
    /// Premultiplied RGBA, top row first. With none, nothing is drawn.
    pub pixels: Vec<u8>,
    /// How far ahead of the camera each pixel is. With none, they are all endlessly far.
    pub depth: Vec<f32>,
    shader: RenderPassContainer,
}

impl Overlay {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        let shader = RenderPassContainer::from_str(server, include_str!("overlay.shader"))?;
        Ok(Self { pixels: Vec::new(), depth: Vec::new(), shader })
    }
}

impl SceneRenderPass for Overlay {
    fn on_ldr_render(&mut self, ctx: SceneRenderPassContext) -> Result<RenderPassStatistics, FrameworkError> {
        let mut statistics = RenderPassStatistics::default();
        if self.pixels.is_empty() {
            return Ok(statistics);
        }
        let viewport = ctx.observer.viewport;
        let (width, height) = (viewport.w() as usize, viewport.h() as usize);
        self.depth.resize(width * height, f32::INFINITY);
        let upload = |pixel_kind: PixelKind, data: &[u8]| {
            let kind = GpuTextureKind::Rectangle { width, height };
            ctx.server.create_texture(GpuTextureDescriptor { kind, pixel_kind, data: Some(data), ..Default::default() })
        };
        let pixels = upload(PixelKind::RGBA8, &self.pixels)?;
        let depth = upload(PixelKind::R32F, bytemuck::cast_slice(&self.depth))?;

        let stock = ctx.renderer_resources;
        let projection: &Matrix4<f32> = &ctx.observer.position.projection_matrix;
        let properties = PropertyGroup::from([property("projection", projection)]);
        let material = RenderMaterial::from([
            binding("pixels", (&pixels, &stock.nearest_clamp_sampler)),
            binding("depth", (&depth, &stock.nearest_clamp_sampler)),
            binding("properties", &properties),
        ]);
        statistics += self.shader.run_pass(
            1,
            &"Primary".into(),
            ctx.framebuffer,
            &stock.quad,
            viewport,
            &material,
            ctx.uniform_buffer_cache,
            Default::default(),
            None,
        )?;
        Ok(statistics)
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
