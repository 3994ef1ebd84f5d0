//! The one shape that all our pipelines have: a group of bindings in order, and instances of some `vec4`s.

use wgpu::*;

pub(crate) const VECTOR_BYTES: u64 = size_of::<[f32; 4]>() as u64;
pub(crate) const UNIFORMS: BindingType =
    BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };

pub(crate) struct Recipe<'a> {
    pub name: &'a str,
    /// The WGSL of the vertex stage and of the fragment stage.
    pub stages: [&'a str; 2],
    pub bindings: &'a [BindingType],
    /// How many an instance has.
    pub vectors: usize,
    pub color: Option<ColorTargetState>,
    pub samples: u32,
    pub depth_stencil: Option<DepthStencilState>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pipeline {
    raw: RenderPipeline,
    layout: BindGroupLayout,
}

/// A pipeline with what it reads.
#[derive(Debug)]
pub(crate) struct Bound(RenderPipeline, BindGroup);

impl Pipeline {
    pub fn new(device: &Device, recipe: Recipe) -> Self {
        let label = Some(recipe.name);
        let entry = |(binding, &ty): (u32, &BindingType)| {
            let is_for_both = matches!(
                ty,
                BindingType::Buffer { .. }
                    | BindingType::Sampler(SamplerBindingType::Comparison)
                    | BindingType::Texture { sample_type: TextureSampleType::Depth, .. }
            );
            let visibility = if is_for_both { ShaderStages::VERTEX_FRAGMENT } else { ShaderStages::FRAGMENT };
            BindGroupLayoutEntry { binding, visibility, ty, count: None }
        };
        let entries = &(0..).zip(recipe.bindings).map(entry).collect::<Vec<_>>();
        let layout = device.create_bind_group_layout(&BindGroupLayoutDescriptor { label, entries });
        let layouts = PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
        let compile = |wgsl: &str| {
            device.create_shader_module(ShaderModuleDescriptor { label, source: ShaderSource::Wgsl(wgsl.into()) })
        };
        let [vertex, fragment] = recipe.stages.map(compile);
        let attribute = |shader_location: u32| VertexAttribute {
            format: VertexFormat::Float32x4,
            offset: u64::from(shader_location) * VECTOR_BYTES,
            shader_location,
        };
        let attributes = &(0..recipe.vectors as u32).map(attribute).collect::<Vec<_>>();
        let array_stride = recipe.vectors as u64 * VECTOR_BYTES;
        let instances = VertexBufferLayout { array_stride, step_mode: VertexStepMode::Instance, attributes };
        let instances = (recipe.vectors > 0).then_some(instances);
        let raw = device.create_render_pipeline(&RenderPipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&layouts)),
            vertex: VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: instances.as_slice(),
            },
            fragment: Some(FragmentState {
                module: &fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: recipe.color.map(Some).as_slice(),
            }),
            primitive: Default::default(),
            depth_stencil: recipe.depth_stencil,
            multisample: MultisampleState { count: recipe.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        Self { raw, layout }
    }

    pub fn bind<'a>(&self, device: &Device, resources: impl IntoIterator<Item = BindingResource<'a>>) -> Bound {
        let entries = (0..).zip(resources).map(|(binding, resource)| BindGroupEntry { binding, resource });
        let group =
            BindGroupDescriptor { label: Some("smoke"), layout: &self.layout, entries: &Vec::from_iter(entries) };
        Bound(self.raw.clone(), device.create_bind_group(&group))
    }
}

impl Bound {
    pub fn set(&self, pass: &mut RenderPass) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &self.1, &[]);
    }
}

pub(crate) fn texture(filterable: bool, multisampled: bool) -> BindingType {
    let sample_type = TextureSampleType::Float { filterable };
    BindingType::Texture { sample_type, view_dimension: TextureViewDimension::D2, multisampled }
}

/// A new buffer for each use, since a write to an old one would overtake the draws that are not yet submitted.
pub(crate) fn buffer(device: &Device, queue: &Queue, usage: BufferUsages, vectors: &[[f32; 4]]) -> Buffer {
    let (size, usage) = (vectors.len() as u64 * VECTOR_BYTES, usage | BufferUsages::COPY_DST);
    let buffer =
        device.create_buffer(&BufferDescriptor { label: Some("smoke"), size, usage, mapped_at_creation: false });
    queue.write_buffer(&buffer, 0, bytemuck::cast_slice(vectors));
    buffer
}

/// The whole of a texture of our own, which is cleared to zero or drawn over.
pub(crate) fn attachment(view: &TextureView, clears: bool) -> RenderPassColorAttachment<'_> {
    let load = if clears { LoadOp::Clear(Color::TRANSPARENT) } else { LoadOp::Load };
    let ops = Operations { load, store: StoreOp::Store };
    RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}
