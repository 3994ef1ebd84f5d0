//! Draws the game's own triangles, and keeps the depth buffer that they fill.

use adapter_wgpu::raster::stage;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::*;

use crate::set::Set;
use crate::window::{Frame, Window};

const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const PAVING_PIXELS: u32 = 512;

/// As `solids.wgsl` takes it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub color: [f32; 3],
    /// How much of the ground's texture is added to the colour.
    pub paving: [f32; 3],
}

pub struct Solids {
    pipeline: RenderPipeline,
    camera: Buffer,
    bindings: BindGroup,
    depth: Option<TextureView>,
}

impl Solids {
    pub fn new(window @ Window { device, .. }: &Window) -> Self {
        let pipeline = pipeline(window);
        let camera = buffer(device, BufferUsages::UNIFORM | BufferUsages::COPY_DST, &[0.0_f32; 16]);
        let repeating = device.create_sampler(&SamplerDescriptor {
            address_mode_u: AddressMode::Repeat,
            address_mode_v: AddressMode::Repeat,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: MipmapFilterMode::Linear,
            ..Default::default()
        });
        let bindings = device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                BindGroupEntry { binding: 0, resource: camera.as_entire_binding() },
                BindGroupEntry { binding: 1, resource: BindingResource::TextureView(&paving(window)) },
                BindGroupEntry { binding: 2, resource: BindingResource::Sampler(&repeating) },
            ],
        });
        Self { pipeline, camera, bindings, depth: None }
    }

    /// Draws the sky and the set, and gives their depth.
    pub fn draw(&mut self, window: &Window, frame: &mut Frame, set: &Set, matrix: [f32; 16]) -> &TextureView {
        self.depth.take_if(|depth| depth.texture().size() != frame.color.texture().size());
        let depth = self.depth.get_or_insert_with(|| {
            // The smoke's shaders read it.
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            window.device.create_texture(&texture(frame.size, DEPTH_FORMAT, usage)).create_view(&Default::default())
        });
        window.queue.write_buffer(&self.camera, 0, bytemuck::cast_slice(&matrix));
        let mut pass = frame.clear(set.sky(), Some(depth));
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, buffer(&window.device, BufferUsages::VERTEX, &set.vertices).slice(..));
        pass.draw(0..set.vertices.len() as u32, 0..1);
        depth
    }
}

fn pipeline(window: &Window) -> RenderPipeline {
    let module = &window.device.create_shader_module(include_wgsl!("solids.wgsl"));
    let compilation_options =
        PipelineCompilationOptions { constants: &[("PAVING_METRES", stage::GROUND_TILE.into())], ..Default::default() };
    let buffers = &[VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
    }];
    let targets = &[Some(window.format().into())];
    window.device.create_render_pipeline(&RenderPipelineDescriptor {
        label: Some("solids"),
        layout: None,
        vertex: VertexState { module, entry_point: None, compilation_options: compilation_options.clone(), buffers },
        fragment: Some(FragmentState { module, entry_point: None, compilation_options, targets }),
        primitive: Default::default(),
        depth_stencil: Some(DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn paving(Window { device, queue, .. }: &Window) -> TextureView {
    let shape = TextureDescriptor {
        mip_level_count: PAVING_PIXELS.ilog2() + 1,
        ..texture([PAVING_PIXELS; 2], TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING)
    };
    let levels = (0..shape.mip_level_count).flat_map(|level| stage::ground_texture(PAVING_PIXELS >> level));
    let texture = device.create_texture_with_data(queue, &shape, Default::default(), &Vec::from_iter(levels));
    texture.create_view(&Default::default())
}

fn buffer(device: &Device, usage: BufferUsages, items: &[impl bytemuck::Pod]) -> Buffer {
    device.create_buffer_init(&BufferInitDescriptor { label: None, contents: bytemuck::cast_slice(items), usage })
}

fn texture([width, height]: [u32; 2], format: TextureFormat, usage: TextureUsages) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
