//! The back end of one drawing call.

use std::cell::OnceCell;

use macroquad::miniquad::{PassAction, UniformsSource};
use smoke_raster::gpu::{Backend, Device, Draw, Target};

use super::Gpu;
use super::camera::Camera;
use super::depth::Depth;
use super::gl::{self, Context};
use super::scratch::Scratch;
use super::shaders::Uniforms;

pub(super) struct Frame<'a> {
    gpu: &'a mut Gpu,
    camera: Camera,
    /// Fetched when the first thing is drawn, so that no smoke costs no copy.
    depth: OnceCell<Option<Depth>>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(gpu: &'a mut Gpu, camera: Camera) -> Self {
        Self { gpu, camera, depth: OnceCell::new() }
    }

    fn depth(&self, context: &mut Context) -> Option<Depth> {
        *self.depth.get_or_init(|| self.camera.view.is_3d().then(|| self.gpu.depth.take(context, &self.camera))?)
    }

    fn draw(&mut self, context: &mut Context, draw: &Draw) {
        let (depth, gpu) = (self.depth(context), &mut *self.gpu);
        let atlas = if draw.reads_atlas { gpu.atlas(context) } else { gpu.blank };
        let image = draw.image.map_or(gpu.blank, |image| gpu.upload(context, image));
        let sheet = draw.sheet.map_or(gpu.blank, |sheet| gpu.sheet(context, sheet));
        let mut scratch = gpu.scratch.each_ref().map(|scratch| scratch.texture);
        // This also turns the scissor on, which the clearing below relies on.
        context.apply_pipeline(&gpu.shaders[draw.shader.index()].pipeline);
        match draw.target {
            Target::Scratch { index, size } => {
                gpu.scratch[index].begin(context, size);
                context.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None);
                scratch[index] = gpu.blank;
            }
            Target::Frame => {
                context.begin_pass(self.camera.pass, PassAction::Nothing);
                let [x, y, width, height] = self.camera.viewport;
                context.apply_viewport(x, y, width, height);
                let [x, y, width, height] = self.camera.scissor;
                context.apply_scissor_rect(x, y, width, height);
            }
        }
        let (depth, depth_window) = depth.map_or((gpu.blank, [0.0; 4]), |depth| (depth.texture, depth.window));
        let scratch_windows = gpu.scratch.each_ref().map(Scratch::window);
        context.apply_uniforms(UniformsSource::table(&Uniforms {
            shared: *draw.uniforms,
            scratch_windows,
            depth_window,
        }));
        let [first, second, third, fourth] = scratch;
        let textures = [first, second, third, fourth, depth, atlas, image, sheet];
        gpu.quads.draw(context, draw.instances, draw.shader.attributes(), &textures);
        context.end_render_pass();
    }
}

impl Backend for Frame<'_> {
    fn device(&mut self) -> Device {
        let has_depth = gl::with_context(|context| self.depth(context)).is_some();
        Device::new().with_depth(has_depth).with_float_scratch(self.gpu.scratch[0].holds_floats())
    }

    fn run(&mut self, draw: &Draw) {
        gl::with_context(|context| self.draw(context, draw));
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        if let Some(&Some(depth)) = self.depth.get() {
            gl::with_context(|context| depth.give_back(context));
        }
    }
}
