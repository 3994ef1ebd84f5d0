use wgpu::util::DeviceExt;
use wgpu::*;

use crate::Headless;

/// A target and a depth buffer that are filled from a picture made on the CPU, so that back ends can be compared.
#[derive(Debug)]
pub struct Backdrop {
    /// The target.
    pub color: TextureView,
    /// The depth buffer.
    pub depth: TextureView,
    pipeline: RenderPipeline,
}

impl Backdrop {
    /// With one sample, in bytes that are as the screen shows them.
    pub fn new(gpu: &Headless, size: [u32; 2]) -> Self {
        Self::with_formats(gpu, size, [TextureFormat::Rgba8Unorm, TextureFormat::Depth32Float], 1)
    }

    /// With these formats of colour and of depth.
    pub fn with_formats(gpu: &Headless, size: [u32; 2], [color, depth]: [TextureFormat; 2], samples: u32) -> Self {
        let module = &gpu.device.create_shader_module(include_wgsl!("backdrop.wgsl"));
        let pipeline = gpu.device.create_render_pipeline(&RenderPipelineDescriptor {
            label: Some("backdrop"),
            layout: None,
            vertex: VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
            fragment: Some(FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(color.into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(DepthStencilState {
                format: depth,
                depth_write_enabled: Some(true),
                depth_compare: Some(CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        Self { color: gpu.texture(size, color, samples), depth: gpu.texture(size, depth, samples), pipeline }
    }

    /// Fills both, top row first. The pixels are sRGB, and the depths are as the buffer holds them.
    pub fn fill(&self, gpu: &Headless, rgba: &[u8], depths: impl IntoIterator<Item = f32>) {
        let target = self.color.texture();
        let upload = |format: TextureFormat, bytes: &[u8]| {
            let shape = Headless::describe([target.width(), target.height()], format, TextureUsages::TEXTURE_BINDING);
            let texture = gpu.device.create_texture_with_data(&gpu.queue, &shape, Default::default(), bytes);
            texture.create_view(&Default::default())
        };
        let is_linear = target.format().is_srgb() || target.format() == TextureFormat::Rgba16Float;
        let sources = [
            upload(if is_linear { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm }, rgba),
            upload(TextureFormat::R32Uint, bytemuck::cast_slice(&Vec::from_iter(depths))),
        ];
        let entry = |binding: u32| BindGroupEntry {
            binding,
            resource: BindingResource::TextureView(&sources[binding as usize]),
        };
        let (layout, entries) = (&self.pipeline.get_bind_group_layout(0), &[0, 1].map(entry));
        let bindings = gpu.device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries });
        gpu.submit(|encoder| {
            let mut pass = self.begin_pass(encoder);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.draw(0..3, 0..1);
        });
    }

    /// A pass over what both hold.
    pub fn begin_pass<'a>(&self, encoder: &'a mut CommandEncoder) -> RenderPass<'a> {
        let (view, store) = (&self.color, StoreOp::Store);
        let ops = Operations { load: LoadOp::Load, store };
        encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations { load: LoadOp::Load, store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
