//! miniquad's boilerplate around the shared GLSL functions.

use macroquad::miniquad::*;
use smoke_raster::gpu::{Blend, Draw, Shader};

use super::gl::Context;
use crate::GraphicsError;

/// The samplers, in the order in which textures are bound.
const IMAGES: [&str; 9] = [
    "smoke_scratch0",
    "smoke_scratch1",
    "smoke_scratch2",
    "smoke_scratch3",
    "smoke_scratch4",
    "smoke_depth_buffer",
    "smoke_atlas",
    "smoke_image",
    "smoke_sheet",
];
/// miniquad keeps the names of attributes for good.
const ATTRIBUTES: [&str; 15] = [
    "in_a", "in_b", "in_c", "in_0", "in_1", "in_2", "in_3", "in_4", "in_5", "in_6", "in_7", "in_8", "in_9", "in_10",
    "in_11",
];

/// The uniforms of every shader, as miniquad reads them.
#[repr(C)]
pub(super) struct Uniforms {
    pub shared: [[f32; 4]; Draw::UNIFORM_VECTORS],
    /// Which part of each scratch target, and of the depth buffer, holds this frame.
    pub scratch_windows: [[f32; 4]; Draw::SCRATCH_TARGETS],
    pub depth_window: [f32; 4],
}

pub(super) struct Compiled {
    id: ShaderId,
    pub pipeline: Pipeline,
}

/// The vertex stage and the fragment stage.
fn stages(shader: Shader) -> [String; 2] {
    let mut head =
        format!("#version 100\nprecision highp float;\nuniform vec4 smoke_uniforms[{}];\n", Draw::UNIFORM_VECTORS);
    if shader.details() > 0 {
        head += &format!("varying vec4 smoke_details[{}];\n", shader.details());
    }
    let details = || ATTRIBUTES[3..shader.attributes()].iter().enumerate();
    let declared: String = details().map(|(_, name)| format!("attribute vec4 {name};\n")).collect();
    let passed_on: String = details().map(|(index, name)| format!("smoke_details[{index}] = {name};\n")).collect();
    let vertex = include_str!("vertex.glsl").replace("#include <details>", &passed_on);
    [
        [&head, &declared, &vertex.replace("#include <smoke>", &shader.vertex_glsl())].map(String::as_str).concat(),
        head + &include_str!("fragment.glsl").replace("#include <smoke>", &shader.fragment_glsl()),
    ]
}

impl Compiled {
    pub(super) fn new(context: &mut Context, shader: Shader, step_func: VertexStep) -> Result<Self, GraphicsError> {
        let [vertex, fragment] = &stages(shader);
        let vectors = |name, count| UniformDesc::new(name, UniformType::Float4).array(count);
        let uniforms = vec![
            vectors("smoke_uniforms", Draw::UNIFORM_VECTORS),
            vectors("smoke_scratch_windows", Draw::SCRATCH_TARGETS),
            vectors("smoke_depth_window", 1),
        ];
        let meta = ShaderMeta { images: IMAGES.map(String::from).into(), uniforms: UniformBlockLayout { uniforms } };
        let id = (context.new_shader(ShaderSource::Glsl { vertex, fragment }, meta))
            .map_err(|error| GraphicsError::Shader { log: format!("{shader}: {error}") })?;

        let keep = match shader.blend() {
            Blend::Add => BlendFactor::One,
            Blend::Over => BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        };
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, keep));
        let buffers = [BufferLayout::default(), BufferLayout { step_func, ..Default::default() }];
        // The corner comes from the first buffer, and the rest from the second.
        let of_instance = ATTRIBUTES[..shader.attributes()]
            .iter()
            .map(|name| VertexAttribute::with_buffer(name, VertexFormat::Float4, 1));
        let attributes = Vec::from_iter(
            [VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0)].into_iter().chain(of_instance),
        );
        let pipeline =
            context.new_pipeline(&buffers, &attributes, id, PipelineParams { color_blend, ..Default::default() });
        Ok(Self { id, pipeline })
    }

    pub(super) fn delete(&self, context: &mut Context) {
        context.delete_pipeline(self.pipeline);
        context.delete_shader(self.id);
    }
}
