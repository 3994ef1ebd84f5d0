//! Runs `smoke-raster`'s passes on miniquad. That lies under macroquad's batching, whose state is never touched.

mod camera;
mod depth;
mod frame;
pub(crate) mod gl;
mod scratch;
mod shaders;

use std::marker::PhantomData;

use macroquad::miniquad::{
    Backend, BufferId, BufferSource, BufferType, BufferUsage, ContextInfo, FilterMode, TextureId,
};
use smoke_raster::gpu::{Atlas, CORNERS, Instance, Program, SCRATCH_TARGETS};
use smoke_raster::{Compositor, View};

use crate::GraphicsError;
use camera::Camera;
use depth::DepthReader;
use frame::Frame;
use gl::Context;
use scratch::Scratch;
use shaders::Shader;

/// All that a painter holds on the GPU.
pub(crate) struct Gpu {
    shaders: Vec<Shader>,
    corners: BufferId,
    indices: BufferId,
    instances: BufferId,
    scratch: [Scratch; SCRATCH_TARGETS],
    depth: DepthReader,
    atlas: Option<TextureId>,
    /// Fills the samplers that a pass does not read.
    blank: TextureId,
    /// OpenGL belongs to the window's thread.
    not_send: PhantomData<*const ()>,
}

pub(crate) fn check_support(info: &ContextInfo) -> Result<(), GraphicsError> {
    match info.backend {
        Backend::Metal => Err(GraphicsError::NoGlsl),
        Backend::OpenGl if info.features.instancing => Ok(()),
        Backend::OpenGl => Err(GraphicsError::NoInstancing { version: info.gl_version_string.clone() }),
    }
}

impl Gpu {
    pub(crate) fn new() -> Result<Self, GraphicsError> {
        gl::with_context(|context| {
            check_support(&context.info())?;
            let indices: [u16; CORNERS.len()] = std::array::from_fn(|index| index as u16);
            Ok(Self {
                shaders: Program::ALL.iter().map(|&program| Shader::new(context, program)).collect::<Result<_, _>>()?,
                corners: context.new_buffer(
                    BufferType::VertexBuffer,
                    BufferUsage::Immutable,
                    BufferSource::slice(&CORNERS),
                ),
                indices: context.new_buffer(
                    BufferType::IndexBuffer,
                    BufferUsage::Immutable,
                    BufferSource::slice(&indices),
                ),
                instances: instance_buffer(context, 1),
                scratch: std::array::from_fn(|_| Scratch::new(context)),
                depth: DepthReader::new(context),
                atlas: None,
                blank: gl::new_texture(context, FilterMode::Nearest),
                not_send: PhantomData,
            })
        })
    }

    /// Lends the game's current view, and a compositor that draws there.
    pub(crate) fn with_frame(&mut self, draw: impl FnOnce(&View, &mut dyn Compositor)) {
        if let Some(camera) = gl::with_engine(Camera::flush) {
            draw(&camera.view, &mut Frame::new(self, camera));
        }
    }

    fn upload(&mut self, context: &mut Context, instances: &[Instance]) {
        if context.buffer_size(self.instances) < size_of_val(instances) {
            context.delete_buffer(self.instances);
            self.instances = instance_buffer(context, instances.len().next_power_of_two());
        }
        context.buffer_update(self.instances, BufferSource::slice(instances));
    }

    fn atlas(&mut self, context: &mut Context) -> TextureId {
        let [width, height] = Atlas::SIZE.map(|side| side as u16);
        *self.atlas.get_or_insert_with(|| context.new_texture_from_rgba8(width, height, Atlas::get().rgba()))
    }
}

fn instance_buffer(context: &mut Context, capacity: usize) -> BufferId {
    context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<Instance>(capacity))
}

impl Drop for Gpu {
    fn drop(&mut self) {
        gl::with_context(|context| {
            gl::unbind_all(context);
            self.shaders.iter().for_each(|shader| shader.delete(context));
            [self.corners, self.indices, self.instances].into_iter().for_each(|buffer| context.delete_buffer(buffer));
            self.scratch.iter().for_each(|scratch| scratch.delete(context));
            self.depth.delete(context);
            self.atlas.into_iter().chain([self.blank]).for_each(|texture| context.delete_texture(texture));
        });
    }
}
