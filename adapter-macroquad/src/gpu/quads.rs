//! Draws a quad for each instance, whether or not the driver has instancing.
//!
//! On Linux and Android miniquad asks for OpenGL 2.1 or ES 2, and turns instancing off if that is what it gets. Each
//! instance is then copied to the four vertices of its quad.

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage, TextureId, VertexStep};

use super::gl::Context;

const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
/// The most copied quads in a draw call, since OpenGL ES 2 has only 16-bit indices. The last index restarts a strip.
const BATCH: usize = u16::MAX as usize / CORNERS.len();

/// One attribute of an instance.
type Vector = [f32; 4];

pub(super) struct Quads {
    corners: BufferId,
    indices: BufferId,
    instances: BufferId,
    /// Where a batch is put together. `None` with instancing.
    copies: Option<Vec<Vector>>,
}

impl Quads {
    pub(super) fn new(context: &mut Context) -> Self {
        let has_instancing = context.info().features.instancing;
        let quads = if has_instancing { 1 } else { BATCH };
        let firsts = (0..quads).map(|quad| (quad * CORNERS.len()) as u16);
        let indices: Vec<_> = firsts.flat_map(|first| INDICES.map(|index| first + index)).collect();
        let corners = CORNERS.repeat(quads);
        Self {
            corners: context.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&corners),
            ),
            indices: context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices)),
            instances: stream(context, 1),
            copies: (!has_instancing).then(Vec::new),
        }
    }

    /// How a pipeline steps through its second buffer, which holds the instances. The first holds the corners.
    pub(super) fn step(&self) -> VertexStep {
        if self.copies.is_some() { VertexStep::PerVertex } else { VertexStep::PerInstance }
    }

    /// Draws with the current pipeline and uniforms. Each instance is `width` of the `vectors`.
    pub(super) fn draw(&mut self, context: &mut Context, vectors: &[Vector], width: usize, textures: &[TextureId]) {
        let mut submit = |vectors: &[Vector], quads: usize, instances: usize| {
            if context.buffer_size(self.instances) < size_of_val(vectors) {
                context.delete_buffer(self.instances);
                self.instances = stream(context, vectors.len().next_power_of_two());
            }
            context.buffer_update(self.instances, BufferSource::slice(vectors));
            context.apply_bindings_from_slice(&[self.corners, self.instances], self.indices, textures);
            context.draw(0, (quads * INDICES.len()) as i32, instances as i32);
        };
        let Some(copies) = &mut self.copies else { return submit(vectors, 1, vectors.len() / width) };
        for batch in vectors.chunks(BATCH * width) {
            copies.clear();
            for instance in batch.chunks(width) {
                CORNERS.iter().for_each(|_| copies.extend_from_slice(instance));
            }
            submit(copies, batch.len() / width, 1);
        }
    }

    pub(super) fn delete(&self, context: &mut Context) {
        [self.corners, self.indices, self.instances].into_iter().for_each(|buffer| context.delete_buffer(buffer));
    }
}

fn stream(context: &mut Context, capacity: usize) -> BufferId {
    context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<Vector>(capacity))
}
