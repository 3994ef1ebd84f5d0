//! An adapter on the plain seam, as the first release's manual describes one. Its snapshots are that release's pictures,
//! so neither it nor they may change.

use adapter_macroquad::Look;
use adapter_macroquad::raster::gpu::{
    Atlas, Blend, CORNERS, Device, Instance, Pass, Program, SCRATCH_TARGETS, Target, UNIFORM_VECTORS,
};
use adapter_macroquad::raster::{Batch, Capsule, Compositor, DrawList, View};
use macroquad::camera::Camera;
use macroquad::miniquad::*;
use macroquad::window::{clear_background, get_internal_gl};
use tests::assert_picture;

use crate::depth;
use crate::harness::{in_window, screenshot};
use crate::scenery::{ALIKE, BACKGROUND, SIZE, Smoke, pixel_view};

const VERTEX: &str = "
attribute vec2 corner; attribute vec4 in_a; attribute vec4 in_b; attribute vec4 in_c;
void main() { v_clip = smoke_vertex(corner, in_a, in_b, in_c); v_a = in_a; v_b = in_b; v_c = in_c; gl_Position = vec4(v_clip, 0.0, 1.0); }";
const READS: &str = "
uniform highp sampler2D scratch0; uniform highp sampler2D scratch1; uniform highp sampler2D atlas; uniform highp sampler2D depth;
vec4 smoke_read_scratch0(vec2 uv) { return texture2D(scratch0, uv); }
vec4 smoke_read_scratch1(vec2 uv) { return texture2D(scratch1, uv); }
vec4 smoke_read_atlas(vec2 uv) { return texture2D(atlas, uv); }
float smoke_read_depth(vec2 uv) { return dot(floor(texture2D(depth, uv).rgb * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0)) / 16777215.0; }
";
const FRAGMENT: &str = "void main() { gl_FragColor = smoke_fragment(v_clip, v_a, v_b, v_c); }";

struct Engine {
    context: &'static mut dyn RenderingBackend,
    device: Device,
    pipelines: Vec<Pipeline>,
    scratch: [RenderPass; SCRATCH_TARGETS],
    buffers: [BufferId; 3],
    atlas: TextureId,
    depth: TextureId,
}

fn pipeline(context: &mut dyn RenderingBackend, program: Program) -> Pipeline {
    let head = format!(
        "#version 100\nprecision highp float;\nuniform vec4 smoke_uniforms[{UNIFORM_VECTORS}];\n\
         varying vec2 v_clip; varying vec4 v_a; varying vec4 v_b; varying vec4 v_c;\n"
    );
    let (vertex, fragment) =
        (&[&head, program.vertex_glsl(), VERTEX].concat(), &[&head, READS, program.fragment_glsl(), FRAGMENT].concat());
    let uniforms = vec![UniformDesc::new("smoke_uniforms", UniformType::Float4).array(UNIFORM_VECTORS)];
    let images = ["scratch0", "scratch1", "atlas", "depth"].map(String::from).into();
    let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
    let shader = context.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).unwrap();
    let kept = match program.blend() {
        Blend::Add => BlendFactor::One,
        Blend::Over => BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    };
    let [a, b, c] = ["in_a", "in_b", "in_c"].map(|name| VertexAttribute::with_buffer(name, VertexFormat::Float4, 1));
    context.new_pipeline(
        &[BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }],
        &[VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0), a, b, c],
        shader,
        PipelineParams {
            color_blend: Some(BlendState::new(Equation::Add, BlendFactor::One, kept)),
            ..Default::default()
        },
    )
}

impl Engine {
    /// `depths` are the values of a depth buffer, top row first.
    fn new(depths: &[f32]) -> Self {
        #[expect(unsafe_code, reason = "macroquad has no other way to its context")]
        // SAFETY: macroquad is not called while the engine lives.
        let mut macroquad = unsafe { get_internal_gl() };
        macroquad.flush();
        let (context, [width, height]) = (macroquad.quad_context, SIZE);
        let scratch = [(); SCRATCH_TARGETS].map(|()| {
            let texture = context.new_render_texture(TextureParams {
                width,
                height,
                format: TextureFormat::RGBA16F,
                ..Default::default()
            });
            context.new_render_pass(texture, None)
        });
        let rows = depths.rchunks(width as usize).flatten();
        let packed: Vec<u8> = rows.flat_map(|depth| (((depth * 16_777_215.0) as u32) << 8).to_be_bytes()).collect();
        let depth = context.new_texture_from_rgba8(width as u16, height as u16, &packed);
        context.texture_set_filter(depth, FilterMode::Nearest, MipmapFilterMode::None);
        Self {
            device: Device::new().with_depth(true),
            pipelines: Program::ALL.iter().map(|&program| pipeline(context, program)).collect(),
            buffers: [
                context.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(&CORNERS)),
                context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<Instance>(64)),
                context.new_buffer(
                    BufferType::IndexBuffer,
                    BufferUsage::Immutable,
                    BufferSource::slice(&[0_u16, 1, 2, 3, 4, 5]),
                ),
            ],
            atlas: context.new_texture_from_rgba8(Atlas::SIZE[0] as u16, Atlas::SIZE[1] as u16, Atlas::get().rgba()),
            scratch,
            depth,
            context,
        }
    }

    fn run(&mut self, pass: Pass) {
        let (context, [corners, instances, indices]) = (&mut *self.context, self.buffers);
        let [first, second] = match pass.target {
            Target::Scratch { index, size } => {
                assert_eq!(size, SIZE);
                context.begin_pass(Some(self.scratch[index]), PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
                [self.atlas; 2]
            }
            Target::Frame => {
                context.begin_pass(None, PassAction::Nothing);
                self.scratch.map(|pass| context.render_pass_texture(pass))
            }
        };
        context.apply_pipeline(&self.pipelines[pass.program as usize]);
        context.buffer_update(instances, BufferSource::slice(pass.instances));
        context.apply_bindings_from_slice(&[corners, instances], indices, &[first, second, self.atlas, self.depth]);
        context.apply_uniforms(UniformsSource::table(&pass.uniforms));
        context.draw(0, CORNERS.len() as i32, pass.instances.len() as i32);
        context.end_render_pass();
    }
}

impl Compositor for Engine {
    fn layer(&mut self, batch: &Batch) {
        self.device.layer(batch).for_each(|pass| self.run(pass));
    }

    fn beam(&mut self, view: &View, strokes: &[Capsule]) {
        self.run(self.device.beam(view, strokes));
    }
}

fn draw(smoke: &Smoke, view: &View, depths: &[f32]) -> Vec<u8> {
    let (mut list, mut engine) = (DrawList::new(), Engine::new(depths));
    list.draw_bottom(smoke, view, &mut engine);
    list.draw_beam(&smoke.beam(), view, &mut engine);
    list.draw_top(smoke, view, &mut engine);
    screenshot().1
}

#[test]
fn an_adapter_from_the_first_release_draws_what_it_drew() {
    in_window(crate::scenery::window(), async {
        let camera = depth::camera();
        let (view, _, depths) = depth::wall(&camera, SIZE);
        let stored = |depth: f32| camera.matrix().project_point3(view.unproject([0.0; 2], depth)).z * 0.5 + 0.5;
        let depths =
            Vec::from_iter(depths.into_iter().map(|depth| if depth.is_finite() { stored(depth) } else { 1.0 }));
        for (name, look) in [("plain_no_camera", Look::Classic), ("plain_billow", Look::Billow)] {
            clear_background(BACKGROUND.into());
            assert_picture!(name, SIZE, &draw(&Smoke::flat(look), &pixel_view(SIZE, 1.0), &depths), ALIKE);
        }
        for (name, look) in [("plain_camera_3d", Look::Classic), ("plain_camera_3d_billow", Look::Billow)] {
            depth::draw_wall(&camera);
            assert_picture!(name, SIZE, &draw(&Smoke::solid(look), &view, &depths), ALIKE);
        }
    });
}
