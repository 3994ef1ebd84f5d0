//! Lays finished smoke on the game's target.

use std::collections::HashMap;

use wgpu::*;

use crate::pipeline::{self, Bound, Pipeline, Recipe};
use crate::textures::Lease;
use crate::{ColorSpace, Target};

/// One camera's smoke, drawn and ready to be laid in a pass of the game's own. Keep it until that pass is encoded.
#[derive(Debug, Default)]
pub struct Overlays {
    /// What lies under a 2D game's own drawing, if anything does.
    pub bottom: Option<Overlay>,
    /// All the rest, if there is any.
    pub top: Option<Overlay>,
}

/// A picture of some of the smoke, with nothing behind it.
#[derive(Debug)]
pub struct Overlay {
    picture: Lease,
    origin: [u32; 2],
    bound: Bound,
}

impl Overlay {
    /// Blends it over what the pass has drawn. If the pass tests depth, all of it lies at this `depth`, from 0 to 1.
    ///
    /// It changes the pass's pipeline and its bind group 0, and leaves the camera's viewport set.
    pub fn lay(&self, pass: &mut RenderPass, depth: f32) {
        let (texture, depth) = (self.picture.texture(), if depth > 0.0 { depth.min(1.0) } else { 0.0 });
        let [x, y, width, height] =
            [self.origin[0], self.origin[1], texture.width(), texture.height()].map(|it| it as f32);
        // A viewport with no range of depths gives the whole triangle that depth.
        pass.set_viewport(x, y, width, height, depth, depth);
        self.bound.set(pass);
        pass.draw(0..3, 0..1);
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
    }
}

/// All that a pipeline must know of the pass that an overlay is laid in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct PassKind {
    format: TextureFormat,
    samples: u32,
    color_space: ColorSpace,
    depth_stencil: Option<DepthStencilState>,
}

#[derive(Debug, Default)]
pub(crate) struct OverlayPipelines(HashMap<PassKind, Pipeline>);

impl OverlayPipelines {
    pub fn overlay(
        &mut self,
        device: &Device,
        picture: Lease,
        target: &Target,
        depth_stencil: Option<DepthStencilState>,
    ) -> Overlay {
        let (format, samples, color_space) = (target.format, target.texture().sample_count(), target.color_space());
        let pipeline = self.0.entry(PassKind { format, samples, color_space, depth_stencil });
        let pipeline = pipeline.or_insert_with_key(|pass| compile(device, pass));
        let bound = pipeline.bind(device, [BindingResource::TextureView(&picture)]);
        Overlay { picture, origin: target.origin, bound }
    }
}

fn compile(device: &Device, pass: &PassKind) -> Pipeline {
    let conversion = match pass.color_space {
        ColorSpace::Srgb => "smoke",
        ColorSpace::Linear => "blend_in_linear(smoke)",
        ColorSpace::Oklab => "blend_in_oklab(smoke)",
    };
    let lay = include_str!("lay.wgsl");
    let wgsl = format!("{lay}\nfn converted(smoke: vec4<f32>) -> vec4<f32> {{ return {conversion}; }}");
    let recipe = Recipe {
        name: "smoke overlay",
        stages: [&wgsl; 2],
        bindings: &[pipeline::texture(false, false)],
        vectors: 0,
        color: ColorTargetState { blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..pass.format.into() },
        samples: pass.samples,
        depth_stencil: pass.depth_stencil.clone(),
    };
    Pipeline::new(device, recipe)
}
