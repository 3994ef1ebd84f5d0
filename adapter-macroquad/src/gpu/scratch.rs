//! The offscreen targets in which layers add up.

use macroquad::math::UVec2;
use macroquad::miniquad::{FilterMode, RenderPass, TextureId};

use super::gl::{self, Context, Format};
use super::screens::{Input, Output};

/// After this many uses, a target shrinks to the largest of them.
const USES_BEFORE_SHRINKING: u32 = 64;

/// A target of which each layer uses one corner, so that cameras of several sizes share it without resizing it.
pub(super) struct Scratch {
    pub texture: TextureId,
    pass: RenderPass,
    format: Format,
    capacity: UVec2,
    in_use: UVec2,
    largest_use: UVec2,
    uses: u32,
}

impl Scratch {
    /// One pixel until it is used. It holds half floats if the device can draw into those, and bytes if not.
    pub(super) fn new(context: &mut Context) -> Self {
        let texture = gl::new_texture(context, FilterMode::Linear);
        let pass = context.new_render_pass(texture, None);
        let floats = Format::half_floats(context).filter(|&format| {
            gl::allocate(context, texture, [1, 1], format);
            gl::can_draw_into(context, pass)
        });
        let (format, one) = (floats.unwrap_or(Format::BYTES), UVec2::ONE);
        gl::allocate(context, texture, [1, 1], format);
        Self { texture, pass, format, capacity: one, in_use: one, largest_use: one, uses: 0 }
    }

    pub(super) fn holds_floats(&self) -> bool {
        self.format != Format::BYTES
    }

    /// Takes a corner of this size into use, and clears it. The scissor must be on, as any pipeline leaves it.
    pub(super) fn clear(&mut self, context: &mut Context, size: [u32; 2]) {
        self.make_room(context, size.into());
        self.output().begin(context);
        context.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None);
        context.end_render_pass();
    }

    /// The corner that is in use.
    pub(super) fn output(&self) -> Output {
        let corner = [0, 0, self.in_use.x as i32, self.in_use.y as i32];
        Output { pass: Some(self.pass), viewport: corner, scissor: corner }
    }

    pub(super) fn input(&self) -> Input {
        let [across, up, ..] = self.window();
        (self.texture, [across, up, 0.0, 0.0])
    }

    /// The scale from the corner to the whole texture, and the centre of the corner's last pixel.
    pub(super) fn window(&self) -> [f32; 4] {
        let (in_use, capacity) = (self.in_use.as_vec2(), self.capacity.as_vec2());
        let (scale, last) = (in_use / capacity, (in_use - 0.5) / capacity);
        [scale.x, scale.y, last.x, last.y]
    }

    pub(super) fn delete(&self, context: &mut Context) {
        context.delete_render_pass(self.pass);
    }

    fn make_room(&mut self, context: &mut Context, size: UVec2) {
        self.in_use = size;
        self.largest_use = self.largest_use.max(size);
        self.uses = (self.uses + 1) % USES_BEFORE_SHRINKING;
        let wanted = if self.uses == 0 { std::mem::take(&mut self.largest_use) } else { self.capacity.max(size) };
        if wanted != self.capacity {
            self.capacity = wanted;
            gl::allocate(context, self.texture, wanted.into(), self.format);
        }
    }
}
