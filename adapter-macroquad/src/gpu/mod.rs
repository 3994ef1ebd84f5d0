//! Runs `smoke-raster`'s draws on miniquad. That lies under macroquad's batching, whose state is never touched.

mod camera;
mod depth;
mod frame;
pub(crate) mod gl;
mod probe;
mod quads;
mod scratch;
mod screens;
mod shaders;
mod stand_in;
mod transparency;

use std::marker::PhantomData;

use macroquad::miniquad::{Backend, ContextInfo, FilterMode, TextureId};
use smoke_raster::View;
use smoke_raster::gpu::{self, Atlas, Draw, Image, Shader, Sheet};

use crate::GraphicsError;
use camera::Camera;
use depth::DepthReader;
use frame::Frame;
use gl::Context;
use quads::Quads;
use scratch::Scratch;
use screens::Screens;
use shaders::Compiled;
use transparency::Split;

/// All that a painter holds on the GPU.
pub(crate) struct Gpu {
    /// Any of them may have been refused.
    shaders: Vec<Option<Compiled>>,
    has_details: bool,
    screens: Option<Screens>,
    /// Made when smoke is first drawn among transparent things.
    split: Option<Split>,
    quads: Quads,
    scratch: [Scratch; Draw::SCRATCH_TARGETS],
    depth: DepthReader,
    atlas: Option<TextureId>,
    image: TextureId,
    /// With what it holds.
    sheet: (TextureId, Option<Sheet>),
    /// Fills the samplers that a draw does not read.
    blank: TextureId,
    /// OpenGL belongs to the window's thread.
    not_send: PhantomData<*const ()>,
}

pub(crate) fn check_support(info: &ContextInfo) -> Result<(), GraphicsError> {
    match info.backend {
        Backend::Metal => Err(GraphicsError::NoGlsl),
        Backend::OpenGl => Ok(()),
    }
}

impl Gpu {
    pub(crate) fn new() -> Result<Self, GraphicsError> {
        gl::with_context(|context| {
            check_support(&context.info())?;
            let quads = Quads::new(context);
            let shaders: Vec<_> =
                Shader::ALL.iter().map(|&shader| Compiled::new(context, shader, quads.step())).collect();
            let refusals =
                || Shader::ALL.iter().zip(&shaders).filter_map(|(shader, it)| Some((shader, it.as_ref().err()?)));
            match refusals().next() {
                Some((_, error)) if refusals().count() == shaders.len() => return Err(error.clone()),
                Some((_, error)) => crate::log(&format!("{error}. Smoke is drawn without what that shader adds.")),
                None => {}
            }
            let has_details = !refusals().any(|(shader, _)| shader.is_detailed());
            Ok(Self {
                shaders: shaders.into_iter().map(Result::ok).collect(),
                has_details,
                screens: Screens::new(context),
                split: None,
                quads,
                scratch: std::array::from_fn(|_| Scratch::new(context)),
                depth: DepthReader::new(context),
                atlas: None,
                image: gl::new_texture(context, FilterMode::Linear),
                sheet: (gl::new_texture(context, FilterMode::Linear), None),
                blank: gl::new_texture(context, FilterMode::Nearest),
                not_send: PhantomData,
            })
        })
    }

    /// Lends the game's current view, and a back end that draws there, among any transparent `things`.
    pub(crate) fn with_frame(
        &mut self,
        things: Option<&mut dyn FnMut()>,
        draw: impl FnOnce(&View, &mut dyn gpu::Backend),
    ) {
        if let Some(camera) = gl::with_engine(Camera::flush) {
            let mut frame = Frame::new(self, camera, things.map(|things| things as _));
            draw(&camera.view, &mut frame);
            frame.finish();
        }
    }

    fn upload(&self, context: &mut Context, Image { size: [width, height], rgba, .. }: Image) -> TextureId {
        context.texture_resize(self.image, width, height, Some(rgba));
        self.image
    }

    fn sheet(&mut self, context: &mut Context, sheet: &Sheet) -> TextureId {
        if self.sheet.1.replace(sheet.clone()).as_ref() != Some(sheet) {
            context.texture_resize(self.sheet.0, sheet.size()[0], sheet.size()[1], Some(sheet.rgba()));
        }
        self.sheet.0
    }

    fn atlas(&mut self, context: &mut Context) -> TextureId {
        let [width, height] = Atlas::SIZE.map(|side| side as u16);
        *self.atlas.get_or_insert_with(|| context.new_texture_from_rgba8(width, height, Atlas::get().rgba()))
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        gl::with_context(|context| {
            gl::unbind_all(context);
            self.shaders.iter().flatten().for_each(|shader| shader.delete(context));
            self.screens.iter().for_each(|screens| screens.delete(context));
            self.split.iter().for_each(|split| split.delete(context));
            self.quads.delete(context);
            self.scratch.iter().for_each(|scratch| scratch.delete(context));
            self.depth.delete(context);
            self.atlas
                .into_iter()
                .chain([self.image, self.sheet.0, self.blank])
                .for_each(|texture| context.delete_texture(texture));
        });
    }
}
