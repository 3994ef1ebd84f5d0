//! The back end of one drawing call.

use macroquad::miniquad::UniformsSource;
use smoke_raster::gpu::{Backend, Device, Draw, Role, Target};

use super::Gpu;
use super::camera::Camera;
use super::depth::Depth;
use super::gl::{self, Context};
use super::scratch::Scratch;
use super::screens::Input;
use super::shaders::Uniforms;
use super::transparency::Split;

pub(super) struct Frame<'a> {
    gpu: &'a mut Gpu,
    camera: Camera,
    /// Draws the game's transparent things, until that has been done onto the frame.
    things: Option<&'a mut dyn FnMut()>,
    /// Found when the first thing is drawn, so that no smoke costs nothing.
    scene: Option<Scene>,
    /// The picture of the smoke's depths, and their range.
    depths: Option<(Input, [f32; 2])>,
}

#[derive(Clone, Copy)]
struct Scene {
    solid: Option<Depth>,
    /// If the smoke is drawn among transparent things, the depth of the nearest.
    nearest: Option<Input>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(gpu: &'a mut Gpu, camera: Camera, things: Option<&'a mut dyn FnMut()>) -> Self {
        Self { gpu, camera, things, scene: None, depths: None }
    }

    pub(super) fn finish(mut self) {
        let Some(Scene { solid, nearest }) = self.scene else { return self.draw_things() };
        let (gpu, camera) = (&*self.gpu, &self.camera);
        if let (Some((solid, nearest)), Some(split), Some(screens), Some(things)) =
            (solid.zip(nearest), &gpu.split, &gpu.screens, &mut self.things)
        {
            split.see_through(screens, camera, [solid.input, nearest], self.depths, things);
        }
        gl::with_context(|context| solid.into_iter().for_each(|solid| solid.give_back(context)));
        self.draw_things();
        if let (Some((_, window)), Some(split), Some(screens)) = (nearest, &self.gpu.split, &self.gpu.screens) {
            gl::with_context(|context| split.lay(context, screens, &self.camera, window));
        }
    }

    fn draw_things(&mut self) {
        if let Some(things) = self.things.take() {
            things();
            gl::with_engine(|engine| engine.flush());
        }
    }

    fn scene(&mut self) -> Scene {
        if let Some(scene) = self.scene {
            return scene;
        }
        let (Gpu { depth, screens, split, .. }, camera) = (&mut *self.gpu, &self.camera);
        let solid =
            gl::with_context(|context| camera.view.is_3d().then(|| depth.take(context, screens.as_ref(), camera))?);
        let nearest = solid.zip(screens.as_ref()).zip(self.things.as_mut()).map(|((solid, screens), things)| {
            split.get_or_insert_with(|| gl::with_context(Split::new)).begin(screens, camera, solid.input, things)
        });
        if nearest.is_none() {
            // All the smoke then lies over them, which uncovers nothing.
            self.draw_things();
        }
        *self.scene.insert(Scene { solid, nearest })
    }

    /// `overlay` is the part of the smoke that it is run for, if that is drawn in two.
    fn draw(&mut self, context: &mut Context, draw: &Draw, depth: Option<Input>, overlay: Option<usize>) {
        let gpu = &mut *self.gpu;
        let atlas = if draw.reads_atlas { gpu.atlas(context) } else { gpu.blank };
        let image = draw.image.map_or(gpu.blank, |image| gpu.upload(context, image));
        let sheet = draw.sheet.map_or(gpu.blank, |sheet| gpu.sheet(context, sheet));
        let Some(shader) = &gpu.shaders[draw.shader.index()] else { return };
        let (frame, targets) = match overlay.zip(gpu.split.as_mut()) {
            Some((0, split)) => (split.overlays[0].output(), &mut gpu.scratch),
            Some((_, split)) => (split.overlays[1].output(), &mut split.near_scratch),
            None => (self.camera.output, &mut gpu.scratch),
        };
        let mut scratch = targets.each_ref().map(|scratch| scratch.texture);
        context.apply_pipeline(&shader.pipeline);
        match draw.target {
            Target::Scratch { index, size } => {
                targets[index].clear(context, size);
                targets[index].output().begin(context);
                scratch[index] = gpu.blank;
                if let Role::Depths { range } = draw.role {
                    self.depths = Some((targets[index].input(), range));
                }
            }
            Target::Frame => frame.begin(context),
        }
        let (depth, depth_window) = depth.unwrap_or((gpu.blank, [0.0; 4]));
        let scratch_windows = targets.each_ref().map(Scratch::window);
        context.apply_uniforms(UniformsSource::table(&Uniforms {
            shared: *draw.uniforms,
            scratch_windows,
            depth_window,
        }));
        let [first, second, third, fourth, fifth] = scratch;
        let textures = [first, second, third, fourth, fifth, depth, atlas, image, sheet];
        gpu.quads.draw(context, draw.instances, draw.shader.attributes(), &textures);
        context.end_render_pass();
    }
}

impl Backend for Frame<'_> {
    fn device(&mut self) -> Device {
        let Scene { solid, nearest } = self.scene();
        let device = Device::new().with_depth(solid.is_some()).with_smoke_depths(nearest.is_some());
        device.with_float_scratch(self.gpu.scratch[0].holds_floats()).with_details(self.gpu.has_details)
    }

    fn run(&mut self, draw: &Draw) {
        let Scene { solid, nearest } = self.scene();
        gl::with_context(|context| {
            self.draw(context, draw, solid.map(|solid| solid.input), nearest.map(|_| 0));
            if nearest.is_some() && draw.role == Role::Smoke {
                self.draw(context, draw, nearest, Some(1));
            }
        });
    }
}
