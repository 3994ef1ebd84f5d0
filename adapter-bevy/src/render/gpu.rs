//! What lasts on the GPU from frame to frame.
//!
//! These pipelines do not go through Bevy's cache, which would skip their draws for the frames that it takes to compile
//! them: a flash would be over by then.

use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{
    sampler, texture_2d, texture_2d_multisampled, uniform_buffer_sized,
};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderAdapter, RenderDevice, RenderQueue};
use bevy::render::settings::Backends;
use smoke_raster::gpu::{Atlas, Blend, Device, Draw, Shader, Sheet};

use super::translate;

pub(super) const VECTOR_BYTES: u64 = size_of::<[f32; 4]>() as u64;
pub(super) const UNIFORM_BYTES: Option<BufferSize> = BufferSize::new(Draw::UNIFORM_VECTORS as u64 * VECTOR_BYTES);
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::R32Float;
const FLOAT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// What only some GPUs can do. WebGL 2 reads no multisampled texture, and needs an extension to draw into floats.
#[derive(Resource, Clone, Copy)]
pub(super) struct Abilities {
    draws_floats: bool,
    draws_depth: bool,
    reads_samples: bool,
}

impl Abilities {
    pub fn of(adapter: &RenderAdapter) -> Self {
        let draws = |format: TextureFormat| {
            adapter.get_texture_format_features(format).allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT)
        };
        let reads_samples = Backends::from(adapter.get_info().backend) != Backends::GL;
        Self { draws_floats: draws(FLOAT_FORMAT), draws_depth: draws(DEPTH_FORMAT), reads_samples }
    }

    pub fn can_read_depth(self, msaa: Msaa) -> bool {
        self.draws_depth && (self.reads_samples || msaa == Msaa::Off)
    }

    pub fn device(self) -> Device {
        Device::new().with_float_scratch(self.draws_floats)
    }

    /// Of the scratch targets and the overlays.
    pub fn format(self) -> TextureFormat {
        if self.draws_floats { FLOAT_FORMAT } else { TextureFormat::Rgba8Unorm }
    }
}

#[derive(Resource)]
pub(super) struct Gpu {
    pub device: RenderDevice,
    pub queue: RenderQueue,
    pub format: TextureFormat,
    /// In the order of the bindings in `bindings.glsl`.
    pub layout: BindGroupLayout,
    pub sampler: Sampler,
    pub depth_sampler: Sampler,
    /// Stands in for a texture that a draw does not read.
    pub blank: TextureView,
    pub instances: RawBufferVec<[f32; 4]>,
    pub uniforms: RawBufferVec<[f32; 4]>,
    atlas: Option<TextureView>,
    textures: Option<(Sheet, TextureView)>,
    pipelines: Vec<Option<RenderPipeline>>,
    /// Without MSAA, and with it.
    depth_copiers: [Option<(RenderPipeline, BindGroupLayout)>; 2],
}

impl FromWorld for Gpu {
    fn from_world(world: &mut World) -> Self {
        let (device, queue) = (world.resource::<RenderDevice>().clone(), world.resource::<RenderQueue>().clone());
        let [exact, smooth] = [false, true].map(|filterable| texture_2d(TextureSampleType::Float { filterable }));
        let uniforms = uniform_buffer_sized(true, UNIFORM_BYTES).visibility(ShaderStages::VERTEX_FRAGMENT);
        let filter = sampler(SamplerBindingType::Filtering);
        let entries = (uniforms, filter, exact, smooth, smooth, smooth, smooth, smooth, smooth, smooth);
        let linear = SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
        Self {
            format: world.resource::<Abilities>().format(),
            layout: device.create_bind_group_layout(
                "smoke",
                &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
            ),
            sampler: device.create_sampler(&linear),
            depth_sampler: device.create_sampler(&default()),
            blank: device.create_texture(&upload([1, 1])).create_view(&default()),
            instances: RawBufferVec::new(BufferUsages::VERTEX),
            uniforms: RawBufferVec::new(BufferUsages::UNIFORM),
            atlas: None,
            textures: None,
            pipelines: vec![None; Shader::ALL.len()],
            depth_copiers: [None, None],
            device,
            queue,
        }
    }
}

impl Gpu {
    pub fn atlas(&mut self) -> TextureView {
        let bake =
            || self.device.create_texture_with_data(&self.queue, &upload(Atlas::SIZE), default(), Atlas::get().rgba());
        self.atlas.get_or_insert_with(|| bake().create_view(&default())).clone()
    }

    pub fn textures(&mut self, sheet: &Sheet) -> TextureView {
        self.textures.take_if(|(uploaded, _)| uploaded != sheet);
        let texture =
            || self.device.create_texture_with_data(&self.queue, &upload(sheet.size()), default(), sheet.rgba());
        self.textures.get_or_insert_with(|| (sheet.clone(), texture().create_view(&default()))).1.clone()
    }

    pub fn pipeline(&mut self, shader: Shader) -> RenderPipeline {
        let make = || {
            let add = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
            let blend = Some(match shader.blend() {
                Blend::Add => BlendState { color: add, alpha: add },
                Blend::Over => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
            });
            let target = ColorTargetState { blend, ..self.format.into() };
            let [vertex, fragment] = translate::stages(shader);
            pipeline(&self.device, &shader.to_string(), [&vertex, &fragment], &self.layout, shader.attributes(), target)
        };
        self.pipelines[shader.index()].get_or_insert_with(make).clone()
    }

    pub fn depth_copier(&mut self, is_multisampled: bool) -> (RenderPipeline, BindGroupLayout) {
        let make = || {
            let exact = TextureSampleType::Float { filterable: false };
            let (depth, reader) = if is_multisampled {
                (texture_2d_multisampled(exact), include_str!("depth/multisampled.wgsl"))
            } else {
                (texture_2d(exact), include_str!("depth/single.wgsl"))
            };
            let wgsl = [reader, include_str!("depth/copy.wgsl")].concat();
            let nearest = sampler(SamplerBindingType::NonFiltering);
            let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, (depth, nearest));
            let layout = self.device.create_bind_group_layout("smoke_depth", &entries);
            (pipeline(&self.device, "smoke_depth", [&wgsl; 2], &layout, 1, DEPTH_FORMAT.into()), layout)
        };
        self.depth_copiers[usize::from(is_multisampled)].get_or_insert_with(make).clone()
    }
}

/// One whose instances are some `vec4`s.
fn pipeline(
    device: &RenderDevice,
    name: &str,
    stages: [&str; 2],
    layout: &BindGroupLayout,
    vectors: usize,
    target: ColorTargetState,
) -> RenderPipeline {
    let label = Some(name);
    let [vertex, fragment] = stages.map(|wgsl| {
        device.create_and_validate_shader_module(ShaderModuleDescriptor {
            label,
            source: ShaderSource::Wgsl(wgsl.into()),
        })
    });
    let attribute = |shader_location: u32| VertexAttribute {
        format: VertexFormat::Float32x4,
        offset: u64::from(shader_location) * VECTOR_BYTES,
        shader_location,
    };
    let attributes = &(0..vectors as u32).map(attribute).collect::<Vec<_>>();
    let array_stride = vectors as u64 * VECTOR_BYTES;
    let buffers = &[RawVertexBufferLayout { array_stride, step_mode: VertexStepMode::Instance, attributes }];
    let layout = PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(layout)], ..default() };
    device.create_render_pipeline(&RawRenderPipelineDescriptor {
        label,
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: RawVertexState { module: &vertex, entry_point: None, compilation_options: default(), buffers },
        fragment: Some(RawFragmentState {
            module: &fragment,
            entry_point: None,
            compilation_options: default(),
            targets: &[Some(target)],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}

/// A texture to draw into, and then read.
pub(super) fn target([width, height]: [u32; 2], format: TextureFormat) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: Some("smoke"),
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// A texture to copy bytes into, and then read.
pub(super) fn upload(size: [u32; 2]) -> TextureDescriptor<'static> {
    let usage = TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    TextureDescriptor { usage, ..target(size, TextureFormat::Rgba8Unorm) }
}
