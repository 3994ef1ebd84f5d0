//! Runs a camera's recorded draws into its overlays.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::sync_world::MainEntity;
use bevy::render::texture::TextureCache;
use bevy::render::view::ViewDepthTexture;
use smoke_raster::gpu::{CORNERS, Draw, Target};

use super::gpu::{DEPTH_FORMAT, Gpu, UNIFORM_BYTES, VECTOR_BYTES, target, upload};
use super::lay::ViewOverlays;
use super::record::{Overlay, Recorded, Recording, Recordings};

/// A camera's passes in this frame.
#[derive(Component, Default)]
pub(super) struct ViewPasses(Vec<Pass>);

struct Pass {
    target: TextureView,
    clears: bool,
    pipeline: RenderPipeline,
    bindings: BindGroup,
    uniform_offset: Option<u32>,
    vertices: usize,
    /// In the vectors of the buffer, and how many instances those are.
    instances: (Range<usize>, usize),
}

pub(super) fn prepare(
    mut views: Query<(&MainEntity, &ViewOverlays, Option<&ViewDepthTexture>, &mut ViewPasses)>,
    tape: Res<Recordings>,
    gpu: ResMut<Gpu>,
    textures: ResMut<TextureCache>,
) {
    let (gpu, textures) = (gpu.into_inner(), textures.into_inner());
    for (buffer, vectors) in [(&mut gpu.instances, &tape.instances), (&mut gpu.uniforms, &tape.uniforms)] {
        // A buffer that grew to the exact size would be made anew in each frame of a growing cloud.
        if vectors.len() > buffer.capacity() {
            buffer.reserve(vectors.len().next_power_of_two(), &gpu.device);
        }
        if let Some(buffer) = buffer.buffer().filter(|_| !vectors.is_empty()) {
            gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(vectors));
        }
    }
    for (&main_entity, overlays, depth, mut passes) in &mut views {
        passes.0.clear();
        let Some(camera) = tape.cameras.get(&*main_entity) else { continue };
        let mut planner = Planner { gpu, textures, depth: None, scratch: default(), is_begun: default() };
        passes.0.extend(depth.and_then(|depth| planner.copy_depth(camera, depth)));
        passes.0.extend(tape.draws[camera.draws.clone()].iter().filter_map(|draw| planner.plan(draw, overlays, &tape)));
    }
}

/// Finds the textures of one camera's draws.
struct Planner<'a> {
    gpu: &'a mut Gpu,
    textures: &'a mut TextureCache,
    depth: Option<TextureView>,
    scratch: [Option<([u32; 2], TextureView)>; Draw::SCRATCH_TARGETS],
    is_begun: [bool; Overlay::ALL.len()],
}

impl Planner<'_> {
    fn copy_depth(&mut self, camera: &Recording, depth: &ViewDepthTexture) -> Option<Pass> {
        let origin = camera.depth_origin?;
        let (pipeline, layout) = self.gpu.depth_copier(depth.texture.sample_count() > 1);
        let copy = self.textures.get(&self.gpu.device, target(camera.size, DEPTH_FORMAT)).default_view;
        Some(Pass {
            target: self.depth.insert(copy).clone(),
            clears: true,
            pipeline,
            bindings: self.gpu.device.create_bind_group(
                "smoke_depth",
                &layout,
                &BindGroupEntries::sequential((depth.view(), &self.gpu.depth_sampler)),
            ),
            uniform_offset: None,
            vertices: 3,
            instances: (origin..origin + 1, 1),
        })
    }

    fn plan(&mut self, draw: &Recorded, overlays: &ViewOverlays, tape: &Recordings) -> Option<Pass> {
        let (target, clears) = match draw.target {
            Target::Scratch { index, size } => (self.scratch(index, size), true),
            Target::Frame => {
                let overlay = overlays.0[draw.overlay as usize].as_ref()?;
                (overlay.texture.clone(), !std::mem::replace(&mut self.is_begun[draw.overlay as usize], true))
            }
        };
        let atlas = draw.reads_atlas.then(|| self.gpu.atlas());
        let image = draw.image.clone().map(|(size, bytes)| self.image(size, &tape.images[bytes]));
        let textures = draw.textures.as_ref().map(|sheet| self.gpu.textures(sheet));
        let scratch = self.scratch.each_ref().map(|it| it.as_ref().map(|(_, texture)| texture));
        let Gpu { device, layout, sampler, blank, uniforms, .. } = &*self.gpu;
        let [depth, atlas, image, first, second, third, fourth, textures] = [
            self.depth.as_ref(),
            atlas.as_ref(),
            image.as_ref(),
            scratch[0],
            scratch[1],
            scratch[2],
            scratch[3],
            textures.as_ref(),
        ]
        .map(|texture| texture.filter(|texture| texture.id() != target.id()).unwrap_or(blank));
        let uniforms = BufferBinding { buffer: uniforms.buffer()?, offset: 0, size: UNIFORM_BYTES };
        let entries = BindGroupEntries::sequential((
            uniforms, sampler, depth, atlas, image, first, second, third, fourth, textures,
        ));
        let bindings = device.create_bind_group("smoke", layout, &entries);
        Some(Pass {
            target,
            clears,
            bindings,
            pipeline: self.gpu.pipeline(draw.shader),
            uniform_offset: Some(draw.uniforms as u32 * VECTOR_BYTES as u32),
            vertices: CORNERS.len(),
            instances: (draw.instances.clone(), draw.instances.len() / draw.shader.attributes()),
        })
    }

    fn scratch(&mut self, index: usize, size: [u32; 2]) -> TextureView {
        self.scratch[index].take_if(|(old_size, _)| *old_size != size);
        let fetch = || (size, self.textures.get(&self.gpu.device, target(size, self.gpu.format)).default_view);
        self.scratch[index].get_or_insert_with(fetch).1.clone()
    }

    fn image(&mut self, size: [u32; 2], rgba: &[u8]) -> TextureView {
        let image = self.textures.get(&self.gpu.device, upload(size));
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(4 * size[0]), ..default() };
        self.gpu.queue.write_texture(image.texture.as_image_copy(), rgba, layout, image.texture.size());
        image.default_view
    }
}

pub(super) fn run(view: ViewQuery<&ViewPasses>, gpu: Res<Gpu>, mut context: RenderContext) {
    let Some(instances) = gpu.instances.buffer() else { return };
    for planned in &view.into_inner().0 {
        let load = if planned.clears { LoadOp::Clear(default()) } else { LoadOp::Load };
        let ops = Operations { load, store: StoreOp::Store };
        let target = RenderPassColorAttachment { view: &planned.target, depth_slice: None, resolve_target: None, ops };
        let pass = RenderPassDescriptor { label: Some("smoke"), color_attachments: &[Some(target)], ..default() };
        let mut pass = context.begin_tracked_render_pass(pass);
        let (Range { start, end }, count) = planned.instances;
        pass.set_render_pipeline(&planned.pipeline);
        pass.set_bind_group(0, &planned.bindings, planned.uniform_offset.as_slice());
        pass.set_vertex_buffer(0, instances.slice(start as u64 * VECTOR_BYTES..end as u64 * VECTOR_BYTES));
        pass.draw(0..planned.vertices as u32, 0..count as u32);
    }
}
