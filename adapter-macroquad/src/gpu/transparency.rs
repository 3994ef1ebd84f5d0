//! Puts the game's transparent things in their place among the smoke, with no change to their materials.
//!
//! They are drawn twice more, into targets of ours. The first time gives the depth of the nearest, and the smoke is drawn
//! both whole and as far as that. The second time is over the colour of the smoke behind them, which is then laid on the
//! frame as it was seen through them.

use macroquad::miniquad::RenderPass;
use smoke_raster::gpu::Draw;

use super::camera::Camera;
use super::gl::{self, Context};
use super::scratch::Scratch;
use super::screens::{Input, Job, Output, Screens};
use super::stand_in::StandIn;

pub(super) struct Split {
    /// All the smoke, and its part before the nearest thing.
    pub overlays: [Scratch; 2],
    pub near_scratch: [Scratch; Draw::SCRATCH_TARGETS],
    nearest: StandIn,
    backdrop: StandIn,
}

impl Split {
    pub(super) fn new(context: &mut Context) -> Self {
        Self {
            overlays: std::array::from_fn(|_| Scratch::new(context)),
            near_scratch: std::array::from_fn(|_| Scratch::new(context)),
            nearest: StandIn::new(context),
            backdrop: StandIn::new(context),
        }
    }

    /// Gives the depth of the nearest of the things, or else of the `solid` scene.
    pub(super) fn begin(
        &mut self,
        screens: &Screens,
        camera: &Camera,
        solid: Input,
        things: &mut dyn FnMut(),
    ) -> Input {
        let window = gl::with_context(|context| {
            let size = camera.target_size(context);
            [&self.nearest, &self.backdrop].into_iter().for_each(|stand_in| stand_in.fit(context, size));
            screens.run(
                context,
                Job::CopyDepth,
                &Output { pass: Some(self.nearest.pass), ..camera.output },
                &[solid],
                &[],
            );
            self.overlays.iter_mut().for_each(|overlay| overlay.clear(context, camera.view.size()));
            camera.window_in(size)
        });
        draw_into(self.nearest.pass, camera, things);
        (self.nearest.depth, window)
    }

    /// `depths` is the picture of the smoke's depths, with their range.
    pub(super) fn see_through(
        &self,
        screens: &Screens,
        camera: &Camera,
        [solid, nearest]: [Input; 2],
        depths: Option<(Input, [f32; 2])>,
        things: &mut dyn FnMut(),
    ) {
        let [whole, near] = self.overlays.each_ref().map(Scratch::input);
        let (depths, values) =
            depths.map_or((whole, [0.0; 4]), |(picture, [far, near])| (picture, [far, near, 1.0, 0.0]));
        let output = Output { pass: Some(self.backdrop.pass), ..camera.output };
        gl::with_context(|context| {
            screens.run(context, Job::Backdrop, &output, &[whole, near, depths, nearest, solid], &[values])
        });
        draw_into(self.backdrop.pass, camera, things);
    }

    /// Lays the smoke on the frame. `window` is that of the nearest depth.
    pub(super) fn lay(&self, context: &mut Context, screens: &Screens, camera: &Camera, window: [f32; 4]) {
        let [whole, near] = self.overlays.each_ref().map(Scratch::input);
        screens.run(context, Job::Rejoin, &camera.output, &[whole, near, (self.backdrop.color, window)], &[]);
    }

    pub(super) fn delete(&self, context: &mut Context) {
        self.overlays.iter().chain(&self.near_scratch).for_each(|scratch| scratch.delete(context));
        [&self.nearest, &self.backdrop].into_iter().for_each(|stand_in| stand_in.delete(context));
    }
}

/// The target has the size of the camera's own, so the game's viewport and scissor hold there too.
fn draw_into(pass: RenderPass, camera: &Camera, things: &mut dyn FnMut()) {
    gl::with_engine(|engine| engine.quad_gl.render_pass(Some(pass)));
    things();
    gl::with_engine(|engine| {
        engine.flush();
        engine.quad_gl.render_pass(camera.output.pass);
    });
}
