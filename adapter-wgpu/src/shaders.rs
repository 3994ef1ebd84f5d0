//! The pipelines of `smoke-raster`'s shaders. Each is compiled in the frame that first needs it, so that no frame of a
//! flash is skipped.

use smoke_raster::gpu::{Blend, Draw, Shader};
use wgpu::*;

use crate::pipeline::{self, Bound, Pipeline, Recipe, VECTOR_BYTES};
use crate::sun::{Sun, SunInputs};
use crate::{textures, translate};

/// What one draw reads.
pub(crate) struct Inputs<'a> {
    /// The buffer, and the first of the draw's vectors in it.
    pub uniforms: (&'a Buffer, usize),
    pub depth: Option<&'a TextureView>,
    pub atlas: Option<&'a TextureView>,
    pub image: Option<&'a TextureView>,
    pub sheet: Option<&'a TextureView>,
    pub scratch: [Option<&'a TextureView>; Draw::SCRATCH_TARGETS],
    pub sun: &'a SunInputs,
}

#[derive(Debug)]
pub(crate) struct Shaders {
    format: TextureFormat,
    pipelines: Vec<Option<Pipeline>>,
    filter: Sampler,
    /// Stands in for a texture that a draw does not read.
    blank: TextureView,
    pub sun: Sun,
}

impl Shaders {
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let linear = FilterMode::Linear;
        let filter = SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        Self {
            format,
            pipelines: vec![None; Shader::ALL.len()],
            filter: device.create_sampler(&filter),
            blank: textures::upload(device, queue, [1, 1], &[0; 4]),
            sun: Sun::new(device),
        }
    }

    /// In the order of `bindings.glsl` and `sun.glsl`.
    pub fn bind(&mut self, device: &Device, shader: Shader, inputs: Inputs) -> Bound {
        let Inputs { uniforms: (buffer, first), depth, atlas, image, sheet, scratch, sun } = inputs;
        let size = BufferSize::new(Draw::UNIFORM_VECTORS as u64 * VECTOR_BYTES);
        let uniforms = BindingResource::Buffer(BufferBinding { buffer, offset: first as u64 * VECTOR_BYTES, size });
        let textures = [depth, atlas, image, sheet].into_iter().chain(scratch);
        let textures = textures.map(|texture| BindingResource::TextureView(texture.unwrap_or(&self.blank)));
        let pipeline = self.pipelines[shader.index()].get_or_insert_with(|| compile(device, shader, self.format));
        pipeline.bind(
            device,
            [uniforms, BindingResource::Sampler(&self.filter)].into_iter().chain(textures).chain(sun.resources()),
        )
    }
}

fn compile(device: &Device, shader: Shader, format: TextureFormat) -> Pipeline {
    let [exact, smooth] = [false, true].map(|filterable| pipeline::texture(filterable, false));
    let mut bindings = vec![pipeline::UNIFORMS, BindingType::Sampler(SamplerBindingType::Filtering), exact];
    bindings.resize(translate::FIRST_SCRATCH_BINDING + Draw::SCRATCH_TARGETS, smooth);
    bindings.extend(Sun::layout());
    let add = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
    let blend = Some(match shader.blend() {
        Blend::Add => BlendState { color: add, alpha: add },
        Blend::Over => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
    });
    let [vertex, fragment] = translate::stages(shader);
    let recipe = Recipe {
        name: &format!("smoke {shader}"),
        stages: [&vertex, &fragment],
        bindings: &bindings,
        vectors: shader.attributes(),
        color: Some(ColorTargetState { blend, ..format.into() }),
        samples: 1,
        depth_stencil: None,
    };
    Pipeline::new(device, recipe)
}
