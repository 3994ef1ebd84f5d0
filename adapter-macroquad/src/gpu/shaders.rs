//! miniquad's boilerplate around the shared GLSL functions.

use macroquad::miniquad::*;
use smoke_raster::gpu::{Blend, Program, UNIFORM_VECTORS};

use super::gl::Context;
use crate::GraphicsError;

/// The samplers, in the order in which textures are bound.
const IMAGES: [&str; 4] = ["smoke_scratch0", "smoke_scratch1", "smoke_depth_buffer", "smoke_atlas"];
/// The corner comes from the first buffer, and the rest from the second.
const ATTRIBUTES: [VertexAttribute; 4] = [
    VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
    VertexAttribute::with_buffer("instance_a", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("instance_b", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("instance_c", VertexFormat::Float4, 1),
];

/// The uniforms of every program, as miniquad reads them.
#[repr(C)]
pub(super) struct Uniforms {
    pub shared: smoke_raster::gpu::Uniforms,
    /// Which part of each scratch target, and of the depth buffer, holds this frame.
    pub windows: [[f32; 4]; 3],
}

pub(super) struct Shader {
    id: ShaderId,
    pub pipeline: Pipeline,
}

impl Shader {
    pub(super) fn new(context: &mut Context, program: Program, step_func: VertexStep) -> Result<Self, GraphicsError> {
        let head = format!("#version 100\nprecision highp float;\nuniform vec4 smoke_uniforms[{UNIFORM_VECTORS}];\n");
        let wrap = |stage: &str, functions: &str| head.clone() + &stage.replace("#include <smoke>", functions);
        let vertex = &wrap(include_str!("vertex.glsl"), program.vertex_glsl());
        let fragment = &wrap(include_str!("fragment.glsl"), program.fragment_glsl());
        let vectors = |name, count| UniformDesc::new(name, UniformType::Float4).array(count);
        let uniforms = vec![vectors("smoke_uniforms", UNIFORM_VECTORS), vectors("smoke_windows", 3)];
        let meta = ShaderMeta { images: IMAGES.map(String::from).into(), uniforms: UniformBlockLayout { uniforms } };
        let id = (context.new_shader(ShaderSource::Glsl { vertex, fragment }, meta))
            .map_err(|error| GraphicsError::Shader { log: format!("{program:?}: {error}") })?;

        let keep = match program.blend() {
            Blend::Add => BlendFactor::One,
            Blend::Over => BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        };
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, keep));
        let buffers = [BufferLayout::default(), BufferLayout { step_func, ..Default::default() }];
        let pipeline =
            context.new_pipeline(&buffers, &ATTRIBUTES, id, PipelineParams { color_blend, ..Default::default() });
        Ok(Self { id, pipeline })
    }

    pub(super) fn delete(&self, context: &mut Context) {
        context.delete_pipeline(self.pipeline);
        context.delete_shader(self.id);
    }
}
