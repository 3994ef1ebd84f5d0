//! Gets at the scene's depth, in whichever way the camera's target allows.

use std::sync::Once;

use macroquad::miniquad::{FilterMode, RenderPass, TextureId};

use super::camera::Camera;
use super::gl::{self, Context, Format};
use crate::DepthTarget;

/// A depth buffer that a shader can read.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub texture: TextureId,
    /// The scale and offset from the viewport to the texture.
    pub window: [f32; 4],
    /// The target that it was taken from, and must go back to.
    owner: Option<RenderPass>,
}

impl Depth {
    pub(super) fn give_back(self, context: &mut Context) {
        if let Some(owner) = self.owner {
            gl::attach_depth(context, owner, Some(self.texture));
        }
    }
}

pub(super) struct DepthReader {
    can_copy: bool,
    copy: TextureId,
    resolved: TextureId,
    resolve_pass: RenderPass,
}

impl DepthReader {
    pub(super) fn new(context: &mut Context) -> Self {
        let [copy, resolved] = [(); 2].map(|()| gl::new_texture(context, FilterMode::Nearest));
        let resolve_pass = context.new_render_pass_mrt(&[], None, Some(resolved));
        let can_copy = gl::can_copy_depth(context);
        if can_copy {
            gl::drop_color(context, resolve_pass);
        }
        Self { can_copy, copy, resolved, resolve_pass }
    }

    /// The depth of what the game has drawn, unless it has none or it is out of reach.
    pub(super) fn take(&self, context: &mut Context, camera: &Camera) -> Option<Depth> {
        if let Some((pass, texture)) = camera.pass.and_then(|pass| Some((pass, DepthTarget::depth_of(pass)?))) {
            // A texture cannot be read while it is part of the target.
            gl::attach_depth(context, pass, None);
            let (full_width, full_height) = context.texture_size(texture);
            let [x, y, width, height] = camera.viewport.map(|value| value as f32);
            let (across, up) = (full_width as f32, full_height as f32);
            return Some(Depth {
                texture,
                window: [width / across, height / up, x / across, y / up],
                owner: Some(pass),
            });
        }
        let texture = self.can_copy.then(|| self.copy(context, camera)).flatten();
        // A render target may have no depth on purpose, but the window always has one.
        if texture.is_none() && camera.pass.is_none() {
            warn_of_lost_depth();
        }
        Some(Depth { texture: texture?, window: [1.0, 1.0, 0.0, 0.0], owner: None })
    }

    fn copy(&self, context: &mut Context, camera: &Camera) -> Option<TextureId> {
        let samples = |pass| context.texture_params(context.render_pass_texture(pass)).sample_count;
        let Some(multisampled) = camera.pass.filter(|&pass| samples(pass) > 1) else {
            return gl::copy_depth(context, camera.pass, camera.viewport, self.copy).then_some(self.copy);
        };
        if context.texture_size(self.resolved) != camera.view.size().into() {
            gl::allocate(context, self.resolved, camera.view.size(), Format::DEPTH_16);
        }
        if !gl::resolve_depth(context, multisampled, camera.viewport, self.resolve_pass) {
            warn_of_lost_depth();
            return None;
        }
        Some(self.resolved)
    }

    pub(super) fn delete(&self, context: &mut Context) {
        context.delete_texture(self.copy);
        context.delete_render_pass(self.resolve_pass);
    }
}

/// OpenGL ES and WebGL never hand over the window's depth, and a desktop driver may refuse that of a multisampled one.
fn warn_of_lost_depth() {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        macroquad::logging::warn!(
            "smoke: the driver will not copy this depth buffer, so smoke shows through walls. \
             Give the Camera3D a `DepthTarget` to draw into."
        );
    });
}
