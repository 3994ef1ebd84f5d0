//! The camera that the game has set, read back from macroquad.

use macroquad::miniquad::{RenderPass, window};
use macroquad::window::{InternalGlContext, screen_height, screen_width};
use smoke_raster::{ClipDepth, View};

use super::gl::{self, Context};
use super::screens::Output;

/// Where the game is drawing.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub view: View,
    pub output: Output,
}

impl Camera {
    /// Draws all that macroquad has batched, so that the smoke lies over it. `None` if the camera shows nothing.
    pub(super) fn flush(engine: &mut InternalGlContext<'static>) -> Option<Self> {
        // macroquad has no getter for its scissor, and that for its viewport is ambiguous. But a draw, even of
        // nothing, leaves both in OpenGL.
        engine.quad_gl.geometry(&[], &[]);
        engine.flush();
        let pass = engine.quad_gl.get_active_render_pass();
        let viewport = gl::rectangle(gl::VIEWPORT).unwrap_or_else(|| likely_viewport(engine, pass));
        let scissor = gl::rectangle(gl::SCISSOR_BOX).unwrap_or(viewport);

        let size = [viewport[2].try_into().ok()?, viewport[3].try_into().ok()?];
        let matrix = engine.quad_gl.get_projection_matrix();
        let has_perspective = matrix.row(3).truncate() != smoke_core::Vec3::ZERO;
        let view = if has_perspective || engine.quad_gl.is_depth_test_enabled() {
            View::from_matrix_3d_with_depth(size, matrix.to_cols_array(), ClipDepth::MinusOneToOne).ok()?
        } else {
            // A `Camera2D` puts the top of the picture in a render target's first row.
            let view = View::from_matrix_2d(size, matrix.to_cols_array()).ok()?;
            if pass.is_some() { view.upside_down() } else { view }
        };
        Some(Self { view, output: Output { pass, viewport, scissor } })
    }

    pub(super) fn target_size(&self, context: &Context) -> [u32; 2] {
        target_size(context, self.output.pass)
    }

    /// The scale and offset from the viewport to a texture of this size that lies over the target.
    pub(super) fn window_in(&self, size: [u32; 2]) -> [f32; 4] {
        let ([x, y, width, height], [across, up]) =
            (self.output.viewport.map(|it| it as f32), size.map(|it| it as f32));
        [width / across, height / up, x / across, y / up]
    }
}

/// For a page without our script. With no viewport set, macroquad answers with the window in logical pixels.
fn likely_viewport(engine: &InternalGlContext<'static>, pass: Option<RenderPass>) -> [i32; 4] {
    let viewport = engine.quad_gl.get_viewport().into();
    if viewport != [0, 0, screen_width() as i32, screen_height() as i32] {
        return viewport;
    }
    let [width, height] = target_size(&*engine.quad_context, pass);
    [0, 0, width as i32, height as i32]
}

fn target_size(context: &Context, pass: Option<RenderPass>) -> [u32; 2] {
    match pass {
        Some(pass) => context.texture_size(context.render_pass_texture(pass)).into(),
        None => [window::screen_size().0 as u32, window::screen_size().1 as u32],
    }
}
