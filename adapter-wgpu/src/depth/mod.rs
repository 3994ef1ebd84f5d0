//! Gives the smoke's shaders a viewport's depth as a whole texture with one sample.

use std::sync::Arc;

use wgpu::*;

use crate::gpu::Context;
use crate::pipeline::{self, Pipeline, Recipe};
use crate::textures::Lease;

pub(crate) const COPY_FORMAT: TextureFormat = TextureFormat::R32Float;

#[derive(Debug)]
pub(crate) struct DepthReader {
    nearest: Sampler,
    /// Without MSAA, and with it.
    copiers: [Option<Pipeline>; 2],
}

impl DepthReader {
    pub fn new(device: &Device) -> Self {
        Self { nearest: device.create_sampler(&Default::default()), copiers: [None, None] }
    }

    /// The depth buffer itself if that will do, or else a copy.
    pub fn read(
        &mut self,
        context: &mut Context,
        depth: &TextureView,
        [origin, size]: [[u32; 2]; 2],
        encoder: &mut CommandEncoder,
    ) -> Lease {
        let (depth, texture) = (without_stencil(depth), depth.texture());
        let is_multisampled = texture.sample_count() > 1;
        if context.abilities.fetches_depth && !is_multisampled && size == [texture.width(), texture.height()] {
            return Arc::new(depth);
        }
        let Context { device, queue, pool, meter, .. } = context;
        let copier = self.copiers[usize::from(is_multisampled)].get_or_insert_with(|| copier(device, is_multisampled));
        let bound =
            copier.bind(device, [BindingResource::TextureView(&depth), BindingResource::Sampler(&self.nearest)]);
        let origin = [[origin[0] as f32, origin[1] as f32, 0.0, 0.0]];
        let origin = pipeline::buffer(device, queue, BufferUsages::VERTEX, &origin);
        let copy = pool.lease(device, size, COPY_FORMAT);
        meter.pass(device, encoder, &"depth", pipeline::attachment(&copy, true), |pass| {
            bound.set(pass);
            pass.set_vertex_buffer(0, origin.slice(..));
            pass.draw(0..3, 0..1);
        });
        copy
    }
}

/// A shader may read only one aspect.
fn without_stencil(depth: &TextureView) -> TextureView {
    if !depth.texture().format().has_stencil_aspect() {
        return depth.clone();
    }
    depth.texture().create_view(&TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2),
        aspect: TextureAspect::DepthOnly,
        ..Default::default()
    })
}

fn copier(device: &Device, is_multisampled: bool) -> Pipeline {
    let reader = if is_multisampled { include_str!("multisampled.wgsl") } else { include_str!("single.wgsl") };
    let wgsl = [reader, include_str!("copy.wgsl")].concat();
    let recipe = Recipe {
        name: "smoke depth",
        stages: [&wgsl; 2],
        bindings: &[pipeline::texture(false, is_multisampled), BindingType::Sampler(SamplerBindingType::NonFiltering)],
        vectors: 1,
        color: COPY_FORMAT.into(),
        samples: 1,
        depth_stencil: None,
    };
    Pipeline::new(device, recipe)
}
