//! The few OpenGL calls that miniquad does not wrap. They leave its cache of bindings true.
#![expect(unsafe_code, reason = "macroquad's graphics context and raw OpenGL have no safe door")]

use macroquad::miniquad::gl::*;
use macroquad::miniquad::{FilterMode, PassAction, RawId, RenderPass, RenderingBackend, TextureId, TextureParams};
use macroquad::window::{InternalGlContext, get_internal_gl};

pub(crate) const VIEWPORT: u32 = 0x0BA2;
pub(crate) const SCISSOR_BOX: u32 = 0x0C10;
const HALF_FLOAT: u32 = 0x140B;
const HALF_FLOAT_OES: u32 = 0x8D61;

pub(crate) type Context = dyn RenderingBackend;

/// Lends macroquad's internals. `work` must not call macroquad's drawing functions.
pub(crate) fn with_engine<T>(work: impl FnOnce(&mut InternalGlContext<'static>) -> T) -> T {
    // SAFETY: macroquad checks the thread, and the borrow ends before the game runs again.
    work(&mut unsafe { get_internal_gl() })
}

/// Lends miniquad's context alone.
pub(crate) fn with_context<T>(work: impl FnOnce(&mut Context) -> T) -> T {
    with_engine(|engine| work(engine.quad_context))
}

/// A texture's format, as `glTexImage2D` takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    internal: u32,
    channels: u32,
    texel: u32,
}

impl Format {
    pub(crate) const BYTES: Self = Self { internal: GL_RGBA, channels: GL_RGBA, texel: GL_UNSIGNED_BYTE };
    /// What macroquad gives a multisampled render target.
    pub(crate) const DEPTH_16: Self = Self::depth_of(GL_DEPTH_COMPONENT16, GL_UNSIGNED_SHORT);

    /// `None` where the page cannot switch them on.
    pub(crate) fn half_floats(context: &Context) -> Option<Self> {
        #[cfg(target_arch = "wasm32")]
        if !crate::page::enable_half_floats() {
            return None;
        }
        let (internal, texel) = if is_webgl_1(context) { (GL_RGBA, HALF_FLOAT_OES) } else { (GL_RGBA16F, HALF_FLOAT) };
        Some(Self { internal, channels: GL_RGBA, texel })
    }

    pub(crate) fn depth(context: &Context) -> Self {
        Self::depth_of(if is_webgl_1(context) { GL_DEPTH_COMPONENT } else { GL_DEPTH_COMPONENT24 }, GL_UNSIGNED_INT)
    }

    const fn depth_of(internal: u32, texel: u32) -> Self {
        Self { internal, channels: GL_DEPTH_COMPONENT, texel }
    }
}

fn is_webgl_1(context: &Context) -> bool {
    context.info().gl_version_string.starts_with("WebGL 1")
}

/// Whether [`copy_depth`] and [`resolve_depth`] work, which OpenGL ES and WebGL forbid.
pub(crate) fn can_copy_depth(context: &Context) -> bool {
    !cfg!(target_arch = "wasm32") && !context.info().gl_version_string.starts_with("OpenGL ES")
}

/// A texture of one pixel, with clamped edges.
pub(crate) fn new_texture(context: &mut Context, filter: FilterMode) -> TextureId {
    let params = TextureParams { width: 1, height: 1, min_filter: filter, mag_filter: filter, ..Default::default() };
    context.new_render_texture(params)
}

/// Gives a texture new, empty storage.
pub(crate) fn allocate(context: &mut Context, texture: TextureId, [width, height]: [u32; 2], format: Format) {
    // miniquad sizes a pass from its own record of the texture.
    context.texture_resize(texture, width, height, None);
    let (width, height) = (width as i32, height as i32);
    let Format { internal, channels, texel } = format;
    with_bound(context, texture, || {
        // SAFETY: a null pointer is never read.
        unsafe { glTexImage2D(GL_TEXTURE_2D, 0, internal as i32, width, height, 0, channels, texel, std::ptr::null()) }
    });
}

/// Makes `texture` the depth buffer of `pass`, or leaves it with none.
pub(crate) fn attach_depth(context: &mut Context, pass: RenderPass, texture: Option<TextureId>) {
    let texture = texture.map_or(0, |texture| name(context, texture));
    // SAFETY: takes no pointer.
    within(context, Some(pass), || unsafe {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    });
}

pub(crate) fn can_draw_into(context: &mut Context, pass: RenderPass) -> bool {
    // SAFETY: takes no pointer.
    within(context, Some(pass), || unsafe { glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE })
}

/// Copies part of a depth buffer into a texture, and says whether there was one.
pub(crate) fn copy_depth(context: &mut Context, from: Option<RenderPass>, area: [i32; 4], into: TextureId) -> bool {
    let [x, y, width, height] = area;
    context.begin_pass(from, PassAction::Nothing);
    // SAFETY: takes no pointer.
    let copied = with_bound(context, into, || unsafe {
        // An error that the game left behind is not ours.
        glGetError();
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, x, y, width, height, 0);
        glGetError() == GL_NO_ERROR
    });
    context.end_render_pass();
    copied
}

/// The same for a multisampled render target. `into` must have the size of `area`, and [`Format::DEPTH_16`].
pub(crate) fn resolve_depth(context: &mut Context, from: RenderPass, area: [i32; 4], into: RenderPass) {
    let [x, y, width, height] = area;
    let mut source = 0;
    // SAFETY: the name has one value.
    within(context, Some(from), || unsafe { glGetIntegerv(GL_FRAMEBUFFER_BINDING, &mut source) });
    // If `from` has no depth, nothing is copied, and so nothing hides the smoke.
    context.begin_pass(Some(into), PassAction::Clear { color: None, depth: Some(1.0), stencil: None });
    // SAFETY: takes no pointer.
    unsafe {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source as u32);
        glBlitFramebuffer(x, y, x + width, y + height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    context.end_render_pass();
}

fn within<T>(context: &mut Context, pass: Option<RenderPass>, work: impl FnOnce() -> T) -> T {
    context.begin_pass(pass, PassAction::Nothing);
    let result = work();
    context.end_render_pass();
    result
}

fn with_bound<T>(context: &mut Context, texture: TextureId, work: impl FnOnce() -> T) -> T {
    let texture = name(context, texture);
    unbind_all(context);
    // SAFETY: takes no pointer.
    unsafe { glBindTexture(GL_TEXTURE_2D, texture) };
    let result = work();
    // SAFETY: as above.
    unsafe { glBindTexture(GL_TEXTURE_2D, 0) };
    result
}

/// Also needed before a texture is deleted, or miniquad would take the next one of that name for bound already.
pub(crate) fn unbind_all(context: &mut Context) {
    // Despite its name, that is all that this does on OpenGL.
    context.commit_frame();
}

fn name(context: &Context, texture: TextureId) -> u32 {
    // SAFETY: the name is used at once, and never deleted.
    match unsafe { context.texture_raw_id(texture) } {
        RawId::OpenGl(name) => name,
        #[cfg(target_vendor = "apple")]
        RawId::Metal(_) => unreachable!("Metal is refused at the start"),
    }
}

#[cfg(target_arch = "wasm32")]
pub(crate) use crate::page::rectangle;

/// The current [`VIEWPORT`] or [`SCISSOR_BOX`].
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn rectangle(name: u32) -> Option<[i32; 4]> {
    assert!(name == VIEWPORT || name == SCISSOR_BOX);
    let mut rectangle = [0; 4];
    // SAFETY: both names have four values.
    unsafe { glGetIntegerv(name, rectangle.as_mut_ptr()) };
    Some(rectangle)
}
