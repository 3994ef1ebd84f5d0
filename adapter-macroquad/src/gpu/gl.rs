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

    /// `None` where they cannot be filtered, which would make every read of them black.
    pub(crate) fn half_floats(context: &Context) -> Option<Self> {
        let (internal, texel) = if is_es_2(context) { (GL_RGBA, HALF_FLOAT_OES) } else { (GL_RGBA16F, HALF_FLOAT) };
        enable_half_floats(context).then_some(Self { internal, channels: GL_RGBA, texel })
    }

    pub(crate) fn depth(context: &Context) -> Self {
        Self::depth_of(if is_es_2(context) { GL_DEPTH_COMPONENT } else { GL_DEPTH_COMPONENT24 }, GL_UNSIGNED_INT)
    }

    const fn depth_of(internal: u32, texel: u32) -> Self {
        Self { internal, channels: GL_DEPTH_COMPONENT, texel }
    }
}

/// WebGL 1 is OpenGL ES 2 too.
pub(crate) fn is_es_2(context: &Context) -> bool {
    let version = context.info().gl_version_string;
    version.starts_with("WebGL 1") || version.starts_with("OpenGL ES 2")
}

#[cfg(target_arch = "wasm32")]
fn enable_half_floats(_: &Context) -> bool {
    crate::page::enable_half_floats()
}

#[cfg(not(target_arch = "wasm32"))]
fn enable_half_floats(context: &Context) -> bool {
    if context.info().features.instancing {
        return true;
    }
    // SAFETY: before version 3 this name is valid, and gives a static C string.
    let extensions = unsafe { std::ffi::CStr::from_ptr(glGetString(GL_EXTENSIONS).cast()) }.to_string_lossy();
    let needed: &[&str] = if is_es_2(context) {
        &["GL_OES_texture_half_float_linear"]
    } else {
        &["GL_ARB_texture_float", "GL_ARB_half_float_pixel"]
    };
    needed.iter().all(|needed| extensions.split(' ').any(|name| name == *needed))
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
    let copy = || unsafe { glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, x, y, width, height, 0) };
    let copied = with_bound(context, into, || succeeds(copy));
    context.end_render_pass();
    copied
}

/// Copies part of a picture's colours, without alpha, into a texture.
pub(crate) fn copy_colors(
    context: &mut Context,
    from: Option<RenderPass>,
    [x, y, width, height]: [i32; 4],
    into: TextureId,
) {
    context.begin_pass(from, PassAction::Nothing);
    // SAFETY: takes no pointer.
    with_bound(context, into, || unsafe { glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, x, y, width, height, 0) });
    context.end_render_pass();
}

/// miniquad tests depth only where it writes it too, and leaves this alone.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn set_depth_mask(writes: bool) {
    // SAFETY: takes no pointer.
    unsafe { glDepthMask(writes.into()) }
}

/// Says that `pass` has no colour. Before OpenGL 4.1, a framebuffer with depth alone is incomplete until then.
pub(crate) fn drop_color(context: &mut Context, pass: RenderPass) {
    const NONE: u32 = 0;
    // SAFETY: the list has the one value.
    within(context, Some(pass), || unsafe {
        glDrawBuffers(1, &NONE);
        glReadBuffer(NONE);
    });
}

/// [`copy_depth`] for a multisampled render target. `into` must have the size of `area`, and [`Format::DEPTH_16`].
pub(crate) fn resolve_depth(context: &mut Context, from: RenderPass, area: [i32; 4], into: RenderPass) -> bool {
    if !can_draw_into(context, into) {
        return false;
    }
    let [x, y, width, height] = area;
    let mut source = 0;
    // SAFETY: the name has one value.
    within(context, Some(from), || unsafe { glGetIntegerv(GL_FRAMEBUFFER_BINDING, &mut source) });
    // If `from` has no depth, nothing is copied, and so nothing hides the smoke.
    context.begin_pass(Some(into), PassAction::Clear { color: None, depth: Some(1.0), stencil: None });
    // SAFETY: takes no pointer.
    let resolved = succeeds(|| unsafe {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source as u32);
        glBlitFramebuffer(x, y, x + width, y + height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    });
    context.end_render_pass();
    resolved
}

fn succeeds(calls: impl FnOnce()) -> bool {
    // SAFETY: takes no pointer.
    let take_error = || unsafe { glGetError() };
    // An error that the game left behind is not ours.
    take_error();
    calls();
    take_error() == GL_NO_ERROR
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
pub(crate) use crate::page::{rectangle, smoke_set_depth_mask as set_depth_mask};

/// The current [`VIEWPORT`] or [`SCISSOR_BOX`].
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn rectangle(name: u32) -> Option<[i32; 4]> {
    assert!(name == VIEWPORT || name == SCISSOR_BOX);
    let mut rectangle = [0; 4];
    // SAFETY: both names have four values.
    unsafe { glGetIntegerv(name, rectangle.as_mut_ptr()) };
    Some(rectangle)
}
