//! The compositor of one drawing call.

use std::cell::OnceCell;

use macroquad::miniquad::{PassAction, UniformsSource};
use smoke_raster::gpu::{Device, Instance, Pass, Target};
use smoke_raster::{Batch, Capsule, Compositor, View};

use super::Gpu;
use super::camera::Camera;
use super::depth::Depth;
use super::gl::{self, Context};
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

    fn run<'b, P: IntoIterator<Item = Pass<'b>>>(&mut self, passes: impl FnOnce(Device) -> P) {
        gl::with_context(|context| {
            let depth = self.depth(context);
            let has_floats = self.gpu.scratch[0].holds_floats();
            for pass in passes(Device::new().with_depth(depth.is_some()).with_float_scratch(has_floats)) {
                self.draw(context, &pass, depth);
            }
        });
    }

    fn draw(&mut self, context: &mut Context, pass: &Pass, depth: Option<Depth>) {
        let gpu = &mut *self.gpu;
        let atlas = if pass.program.reads_atlas() { gpu.atlas(context) } else { gpu.blank };
        // This also turns the scissor on, which the clearing below relies on.
        context.apply_pipeline(&gpu.shaders[pass.program as usize].pipeline);
        let [scratch0, scratch1] = match pass.target {
            Target::Scratch { index, size } => {
                gpu.scratch[index].begin(context, size);
                context.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None);
                [gpu.blank; 2]
            }
            Target::Frame => {
                context.begin_pass(self.camera.pass, PassAction::Nothing);
                let [x, y, width, height] = self.camera.viewport;
                context.apply_viewport(x, y, width, height);
                let [x, y, width, height] = self.camera.scissor;
                context.apply_scissor_rect(x, y, width, height);
                gpu.scratch.each_ref().map(|scratch| scratch.texture)
            }
        };
        let (depth, depth_window) = depth.map_or((gpu.blank, [0.0; 4]), |depth| (depth.texture, depth.window));
        let windows = [gpu.scratch[0].window(), gpu.scratch[1].window(), depth_window];
        context.apply_uniforms(UniformsSource::table(&Uniforms { shared: pass.uniforms, windows }));
        let width = Instance::default().len();
        gpu.quads.draw(context, pass.instances.as_flattened(), width, &[scratch0, scratch1, depth, atlas]);
        context.end_render_pass();
    }
}

impl Compositor for Frame<'_> {
    fn layer(&mut self, batch: &Batch) {
        self.run(|device| device.layer(batch));
    }

    fn beam(&mut self, view: &View, strokes: &[Capsule]) {
        self.run(|device| [device.beam(view, strokes)]);
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        if let Some(&Some(depth)) = self.depth.get() {
            gl::with_context(|context| depth.give_back(context));
        }
    }
}
