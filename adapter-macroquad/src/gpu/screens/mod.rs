//! Passes of this adapter's own, which cover a viewport. Some write depth, which GLSL 100 has no word for.

use macroquad::miniquad::*;
use smoke_raster::gpu::TRANSPARENCY_GLSL;

use super::gl::{self, Context};

const IMAGES: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
const VERTEX: &str = "ATTRIBUTE vec2 corner;\nVARYING vec2 uv;\nvoid main() { uv = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0.0, 1.0); }\n";

/// Each is a file of GLSL beside this one.
#[derive(Clone, Copy)]
pub(super) enum Job {
    CopyDepth,
    CopyColors,
    Backdrop,
    Rejoin,
    Probe,
    Found,
}

/// A texture, and the scale and offset from the viewport to the part of it that is in use.
pub(super) type Input = (TextureId, [f32; 4]);

pub(super) const WHOLE_TEXTURE: [f32; 4] = [1.0, 1.0, 0.0, 0.0];

/// Where a pass draws. Rectangles are OpenGL's: x, y, width and height in real pixels, from the first row.
#[derive(Clone, Copy)]
pub(super) struct Output {
    /// `None` is the window.
    pub pass: Option<RenderPass>,
    pub viewport: [i32; 4],
    pub scissor: [i32; 4],
}

impl Output {
    pub(super) fn begin(&self, context: &mut Context) {
        context.begin_pass(self.pass, PassAction::Nothing);
        let [x, y, width, height] = self.viewport;
        context.apply_viewport(x, y, width, height);
        let [x, y, width, height] = self.scissor;
        context.apply_scissor_rect(x, y, width, height);
    }
}

#[repr(C)]
struct Uniforms {
    values: [[f32; 4]; 2],
    windows: [[f32; 4]; IMAGES.len()],
}

pub(super) struct Screens {
    programs: Vec<(ShaderId, Pipeline)>,
    corners: BufferId,
    indices: BufferId,
}

impl Screens {
    /// None on a driver whose shaders cannot write depth.
    pub(super) fn new(context: &mut Context) -> Option<Self> {
        #[cfg(target_arch = "wasm32")]
        crate::page::enable_frag_depth().then_some(())?;
        let all = [Job::CopyDepth, Job::CopyColors, Job::Backdrop, Job::Rejoin, Job::Probe, Job::Found];
        let programs = all.into_iter().map(|job| compile(context, job)).collect::<Option<_>>()?;
        let (corners, usage) = ([[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]], BufferUsage::Immutable);
        Some(Self {
            programs,
            corners: context.new_buffer(BufferType::VertexBuffer, usage, BufferSource::slice(&corners)),
            indices: context.new_buffer(BufferType::IndexBuffer, usage, BufferSource::slice(&[0_u16, 1, 2])),
        })
    }

    /// There is at least one of the `inputs`.
    pub(super) fn run(&self, context: &mut Context, job: Job, output: &Output, inputs: &[Input], values: &[[f32; 4]]) {
        let inputs: [Input; IMAGES.len()] = std::array::from_fn(|index| *inputs.get(index).unwrap_or(&inputs[0]));
        let values = std::array::from_fn(|index| values.get(index).copied().unwrap_or_default());
        context.apply_pipeline(&self.programs[job as usize].1);
        output.begin(context);
        context.apply_bindings_from_slice(&[self.corners], self.indices, &inputs.map(|(texture, _)| texture));
        context.apply_uniforms(UniformsSource::table(&Uniforms { values, windows: inputs.map(|(_, window)| window) }));
        context.draw(0, 3, 1);
        context.end_render_pass();
    }

    pub(super) fn delete(&self, context: &mut Context) {
        for &(shader, pipeline) in &self.programs {
            context.delete_pipeline(pipeline);
            context.delete_shader(shader);
        }
        [self.corners, self.indices].into_iter().for_each(|buffer| context.delete_buffer(buffer));
    }
}

/// The two stages, in the first of the driver's versions of GLSL that can write depth.
fn stages(context: &Context, fragment: &str) -> [String; 2] {
    let GlslSupport { v130, v150, v330, v300es, .. } = context.info().glsl_support;
    let is_es_2 = !v300es && gl::is_es_2(context);
    let versions = [(v300es, "300 es"), (v330, "330"), (v150, "150"), (v130, "130"), (is_es_2, "100")];
    let version = versions.into_iter().find(|(is_known, _)| *is_known).map_or("120", |(_, version)| version);
    let precision = if version == "120" { "#define highp" } else { "precision highp float;" };
    let is_old = is_es_2 || version == "120";
    let (extension, depth) = match is_es_2 {
        true => ("#extension GL_EXT_frag_depth : require", "gl_FragDepthEXT"),
        false => ("", "gl_FragDepth"),
    };
    let [vertex_words, fragment_words] = match is_old {
        true => [
            "#define ATTRIBUTE attribute\n#define VARYING varying",
            "#define VARYING varying\n#define COLOR gl_FragColor",
        ],
        false => [
            "#define ATTRIBUTE in\n#define VARYING out",
            "#define VARYING in\n#define texture2D texture\nout vec4 COLOR;",
        ],
    };
    let common = include_str!("common.glsl");
    [
        format!("#version {version}\n{precision}\n{vertex_words}\n{VERTEX}"),
        format!(
            "#version {version}\n{extension}\n{precision}\n#define DEPTH {depth}\n{fragment_words}\n{common}{fragment}"
        ),
    ]
}

fn compile(context: &mut Context, job: Job) -> Option<(ShaderId, Pipeline)> {
    let writing = |depth_test| PipelineParams { depth_test, depth_write: true, ..Default::default() };
    let blending = |kept| Some(BlendState::new(Equation::Add, BlendFactor::One, kept));
    // The game's alpha stays, since a window may have none to be put back from.
    let color_write = (true, true, true, false);
    let (shared, own, params) = match job {
        Job::CopyDepth => ("", include_str!("copy_depth.glsl"), writing(Comparison::Always)),
        Job::CopyColors => ("", include_str!("copy_colors.glsl"), PipelineParams { color_write, ..Default::default() }),
        Job::Backdrop => (TRANSPARENCY_GLSL, include_str!("backdrop.glsl"), writing(Comparison::Always)),
        Job::Rejoin => {
            let color_blend = blending(BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
            (TRANSPARENCY_GLSL, include_str!("rejoin.glsl"), PipelineParams { color_blend, ..Default::default() })
        }
        Job::Probe => {
            let params =
                PipelineParams { color_blend: blending(BlendFactor::One), color_write, ..writing(Comparison::Less) };
            (include_str!("steps.glsl"), include_str!("probe.glsl"), params)
        }
        Job::Found => (include_str!("steps.glsl"), include_str!("found.glsl"), writing(Comparison::Always)),
    };
    let [vertex, fragment] = &stages(context, &[shared, own].concat());
    let vectors = |name, count| UniformDesc::new(name, UniformType::Float4).array(count);
    let uniforms = UniformBlockLayout { uniforms: vec![vectors("values", 2), vectors("windows", IMAGES.len())] };
    let meta = ShaderMeta { images: IMAGES.map(String::from).into(), uniforms };
    let shader = context.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).ok()?;
    let attributes = [VertexAttribute::new("corner", VertexFormat::Float2)];
    Some((shader, context.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)))
}
