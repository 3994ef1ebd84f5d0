use adapter_wgpu::{Redraw, Vec2, Vec3, View};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::*;

use crate::{Backdrop, Camera, Headless};

/// A game's panes or sprites: squares that face the camera, and are drawn in the order given.
#[derive(Debug)]
pub struct Quads {
    /// One that writes no depth, and one that does.
    pipelines: [RenderPipeline; 2],
    frame: Option<BindGroup>,
    instances: Buffer,
}

/// One of [`Quads`].
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// In the world.
    pub center: Vec3,
    /// In metres.
    pub side: f32,
    /// Premultiplied: with an alpha of 0 it is added.
    pub color: [f32; 4],
}

impl Quads {
    /// For a target like the backdrop. With a copy of the `frame`, they are glass that tints that.
    pub fn new(gpu: &Headless, backdrop: &Backdrop, view: &View, quads: &[Quad], frame: Option<&TextureView>) -> Self {
        let (module, color) = (&gpu.device.create_shader_module(include_wgsl!("quads.wgsl")), backdrop.color.texture());
        let attributes = &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
        let buffers = &[VertexBufferLayout { array_stride: 48, step_mode: VertexStepMode::Instance, attributes }];
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipelines = [false, true].map(|writes_depth| {
            gpu.device.create_render_pipeline(&RenderPipelineDescriptor {
                label: Some("quads"),
                layout: None,
                vertex: VertexState { module, entry_point: None, compilation_options: Default::default(), buffers },
                fragment: Some(FragmentState {
                    module,
                    entry_point: Some(if frame.is_some() { "refract" } else { "paint" }),
                    compilation_options: Default::default(),
                    targets: &[Some(ColorTargetState { blend, ..color.format().into() })],
                }),
                primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..Default::default() },
                depth_stencil: Some(DepthStencilState {
                    format: backdrop.depth.texture().format(),
                    depth_write_enabled: Some(writes_depth),
                    depth_compare: Some(CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: MultisampleState { count: color.sample_count(), ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        });
        let frame = frame.map(|frame| {
            let entries = &[BindGroupEntry { binding: 0, resource: BindingResource::TextureView(frame) }];
            let layout = &pipelines[1].get_bind_group_layout(0);
            gpu.device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries })
        });
        // A buffer may not be empty, and the first has no area.
        let rows: Vec<_> = [[[0.0; 4]; 3]].into_iter().chain(quads.iter().filter_map(|it| it.instance(view))).collect();
        let (contents, usage) = (bytemuck::cast_slice(&rows), BufferUsages::VERTEX);
        let instances = gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        Self { pipelines, frame, instances }
    }

    /// Glass is always drawn with its depth.
    pub fn draw(&self, pass: &mut RenderPass, how: Redraw) {
        pass.set_pipeline(&self.pipelines[usize::from(how == Redraw::Depth)]);
        self.frame.iter().for_each(|frame| pass.set_bind_group(0, frame, &[]));
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..4, 0..(self.instances.size() / 48) as u32);
    }
}

impl Quad {
    fn instance(&self, view: &View) -> Option<[[f32; 4]; 3]> {
        let (size, depth) = (Vec2::from(view.size().map(|side| side as f32)), view.to_view(self.center).z);
        let middle = (view.project(self.center)? / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let half = self.side * view.zoom_at(depth) / size;
        Some([[middle.x, middle.y, half.x, half.y], self.color, [Camera::encode_depth(depth); 4]])
    }
}
