//! A target of our own whose colours and depth can both be read.

use macroquad::miniquad::{FilterMode, RenderPass, TextureId};

use super::gl::{self, Context, Format};

pub(super) struct StandIn {
    pub pass: RenderPass,
    pub color: TextureId,
    pub depth: TextureId,
}

impl StandIn {
    /// One pixel until it is [fitted](Self::fit).
    pub(super) fn new(context: &mut Context) -> Self {
        let [color, depth] = [(); 2].map(|()| gl::new_texture(context, FilterMode::Nearest));
        let made = Self { pass: context.new_render_pass(color, None), color, depth };
        made.allocate(context, [1, 1]);
        gl::attach_depth(context, made.pass, Some(depth));
        made
    }

    pub(super) fn fit(&self, context: &mut Context, size: [u32; 2]) {
        if context.texture_size(self.color) != size.into() {
            self.allocate(context, size);
        }
    }

    fn allocate(&self, context: &mut Context, size: [u32; 2]) {
        gl::allocate(context, self.color, size, Format::BYTES);
        let format = Format::depth(context);
        gl::allocate(context, self.depth, size, format);
    }

    pub(super) fn delete(&self, context: &mut Context) {
        context.delete_render_pass(self.pass);
        context.delete_texture(self.depth);
    }
}
