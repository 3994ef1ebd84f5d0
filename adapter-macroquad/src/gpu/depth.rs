//! Gets at the scene's depth, in whichever way the camera's target allows.

use std::sync::Once;

use macroquad::miniquad::{FilterMode, RenderPass, TextureId};

use super::camera::Camera;
use super::gl::{self, Context, Format};
use super::probe::Probe;
use super::screens::{Input, Screens, WHOLE_TEXTURE};
use crate::DepthTarget;

/// A depth buffer that a shader can read.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub input: Input,
    /// The target that it was taken from, and must go back to.
    owner: Option<RenderPass>,
}

impl Depth {
    pub(super) fn give_back(self, context: &mut Context) {
        if let Some(owner) = self.owner {
            gl::attach_depth(context, owner, Some(self.input.0));
        }
    }
}

pub(super) struct DepthReader {
    can_copy: bool,
    copy: TextureId,
    resolved: TextureId,
    resolve_pass: RenderPass,
    /// Made if there is no other way.
    probe: Option<Probe>,
}

impl DepthReader {
    pub(super) fn new(context: &mut Context) -> Self {
        let [copy, resolved] = [(); 2].map(|()| gl::new_texture(context, FilterMode::Nearest));
        let resolve_pass = context.new_render_pass_mrt(&[], None, Some(resolved));
        let can_copy = gl::can_copy_depth(context);
        if can_copy {
            gl::drop_color(context, resolve_pass);
        }
        Self { can_copy, copy, resolved, resolve_pass, probe: None }
    }

    /// The depth of what the game has drawn, unless it has none or it is out of reach.
    pub(super) fn take(&mut self, context: &mut Context, screens: Option<&Screens>, camera: &Camera) -> Option<Depth> {
        let pass = camera.output.pass;
        if let Some((pass, texture)) = pass.and_then(|pass| Some((pass, DepthTarget::depth_of(pass)?))) {
            // A texture cannot be read while it is part of the target.
            gl::attach_depth(context, pass, None);
            return Some(Depth {
                input: (texture, camera.window_in(context.texture_size(texture).into())),
                owner: Some(pass),
            });
        }
        let multisampled =
            pass.filter(|&pass| context.texture_params(context.render_pass_texture(pass)).sample_count > 1);
        let copy = match (self.can_copy, multisampled) {
            (false, _) => None,
            (true, Some(pass)) => self.resolve(context, pass, camera),
            (true, None) => gl::copy_depth(context, pass, camera.output.viewport, self.copy).then_some(self.copy),
        };
        // A render target may have no depth on purpose, but the window always has one.
        if copy.is_none() && self.can_copy && pass.is_some() && multisampled.is_none() {
            return None;
        }
        let texture = copy.or_else(|| {
            let screens = screens.filter(|_| multisampled.is_none())?;
            Some(self.probe.get_or_insert_with(|| Probe::new(context)).find(context, screens, camera))
        });
        if texture.is_none() && (pass.is_none() || multisampled.is_some()) {
            warn_of_lost_depth();
        }
        Some(Depth { input: (texture?, WHOLE_TEXTURE), owner: None })
    }

    fn resolve(&self, context: &mut Context, pass: RenderPass, camera: &Camera) -> Option<TextureId> {
        if context.texture_size(self.resolved) != camera.view.size().into() {
            gl::allocate(context, self.resolved, camera.view.size(), Format::DEPTH_16);
        }
        gl::resolve_depth(context, pass, camera.output.viewport, self.resolve_pass).then_some(self.resolved)
    }

    pub(super) fn delete(&self, context: &mut Context) {
        context.delete_texture(self.copy);
        context.delete_render_pass(self.resolve_pass);
        self.probe.iter().for_each(|probe| probe.delete(context));
    }
}

/// The driver neither hands over the depth, nor has shaders that can probe it.
fn warn_of_lost_depth() {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        macroquad::logging::warn!(
            "smoke: the driver will not copy this depth buffer, so smoke shows through walls. \
             Give the Camera3D a `DepthTarget` to draw into."
        );
    });
}
