//! The passes that cover a viewport with one triangle: all that this adapter does beside the smoke's own shaders.

use std::collections::HashMap;

use smoke_raster::gpu::TRANSPARENCY_GLSL;
use wgpu::*;

use crate::pipeline::{self, Bound, Pipeline, Recipe};
use crate::{ColorSpace, textures, translate};

/// How many plain textures a pass can read.
const TEXTURES: usize = 5;

/// Each is a file of WGSL beside this one, which says what it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    Copy,
    /// If it `dims`, it only limits how bright the target is behind the smoke.
    Lay {
        dims: bool,
    },
    Nearest,
    Backdrop,
    Rejoin,
    Behind,
    Steady,
    Push,
}

/// All that a pipeline must know of the pass that it draws in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Output {
    pub format: Option<TextureFormat>,
    pub samples: u32,
    pub depth_stencil: Option<DepthStencilState>,
}

impl From<TextureFormat> for Output {
    fn from(format: TextureFormat) -> Self {
        Self { format: Some(format), samples: 1, depth_stencil: None }
    }
}

/// Where a camera draws in the game's textures, and what their values stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pub origin: [u32; 2],
    pub size: [u32; 2],
    pub depth_decoding: [f32; 4],
    pub color_space: ColorSpace,
}

impl Viewport {
    /// All that is drawn then lies within these depths.
    pub fn set(&self, pass: &mut RenderPass, [nearest, farthest]: [f32; 2]) {
        let ([x, y], [width, height]) = (self.origin.map(|it| it as f32), self.size.map(|it| it as f32));
        pass.set_viewport(x, y, width, height, nearest, farthest);
    }

    pub fn is_reversed(&self) -> bool {
        let [a, b, c, d] = self.depth_decoding;
        a * d < b * c
    }
}

/// One pass, with what it reads.
pub(crate) struct Screen<'a> {
    pub job: Job,
    pub viewport: Viewport,
    /// One of the game's size, with any number of samples.
    pub depth: Option<&'a TextureView>,
    pub textures: &'a [&'a TextureView],
    pub own: [f32; 4],
}

impl<'a> Screen<'a> {
    pub fn new(job: Job, viewport: Viewport, textures: &'a [&'a TextureView]) -> Self {
        Self { job, viewport, depth: None, textures, own: [0.0; 4] }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Variant {
    job: Job,
    reads_samples: bool,
    color_space: ColorSpace,
    output: Output,
}

#[derive(Debug)]
pub(crate) struct Screens {
    pipelines: HashMap<Variant, Pipeline>,
    unfiltered: Sampler,
    blank: TextureView,
}

impl Screens {
    pub fn new(device: &Device, queue: &Queue) -> Self {
        let blank = textures::upload(device, queue, [1, 1], &[0; 4]);
        Self { pipelines: HashMap::new(), unfiltered: device.create_sampler(&Default::default()), blank }
    }

    /// It is clear all over.
    pub fn blank(&self) -> TextureView {
        self.blank.clone()
    }

    pub fn bind(&mut self, device: &Device, queue: &Queue, screen: &Screen, output: Output) -> Bound {
        let &Screen { job, viewport: Viewport { origin, size, depth_decoding, color_space }, .. } = screen;
        let reads_samples = screen.depth.is_some_and(|depth| depth.texture().sample_count() > 1);
        let variant = Variant { job, reads_samples, color_space, output };
        let pipeline = self.pipelines.entry(variant).or_insert_with_key(|variant| compile(device, variant));

        let place = [origin[0], origin[1], size[0], size[1]].map(|it| it as f32);
        let uniforms = pipeline::buffer(device, queue, BufferUsages::UNIFORM, &[place, depth_decoding, screen.own]);
        let depth = screen.depth.map_or_else(|| self.blank.clone(), without_stencil);
        let first = [
            BindingResource::TextureView(&depth),
            BindingResource::Sampler(&self.unfiltered),
            uniforms.as_entire_binding(),
        ];
        let textures = screen.textures.iter().copied().chain(std::iter::repeat(&self.blank)).take(TEXTURES);
        pipeline.bind(device, first.into_iter().chain(textures.map(BindingResource::TextureView)))
    }
}

/// A shader may read only one aspect.
pub(crate) fn without_stencil(depth: &TextureView) -> TextureView {
    if !depth.texture().format().has_stencil_aspect() {
        return depth.clone();
    }
    depth.texture().create_view(&TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2),
        aspect: TextureAspect::DepthOnly,
        ..Default::default()
    })
}

fn wgsl(&Variant { job, reads_samples, color_space, .. }: &Variant) -> String {
    let conversion = match color_space {
        ColorSpace::Srgb => "smoke",
        ColorSpace::Linear => "blend_in_linear(smoke)",
        ColorSpace::Oklab => "blend_in_oklab(smoke)",
    };
    let own = match job {
        Job::Copy => include_str!("copy.wgsl").into(),
        Job::Lay { dims } => {
            let entry = if reads_samples { include_str!("lay_samples.wgsl") } else { include_str!("lay_pixels.wgsl") };
            format!("const DIMS = {dims};\n{}{entry}", include_str!("lay.wgsl"))
        }
        Job::Nearest => include_str!("nearest.wgsl").into(),
        Job::Backdrop => translate::functions(TRANSPARENCY_GLSL) + include_str!("backdrop.wgsl"),
        Job::Rejoin => translate::functions(TRANSPARENCY_GLSL) + include_str!("rejoin.wgsl"),
        Job::Behind => include_str!("behind.wgsl").into(),
        Job::Steady => include_str!("steady.wgsl").into(),
        Job::Push => include_str!("push.wgsl").into(),
    };
    let depth = if reads_samples { include_str!("multisampled.wgsl") } else { include_str!("single.wgsl") };
    let converted = format!("fn converted(smoke: vec4<f32>) -> vec4<f32> {{ return {conversion}; }}\n");
    [include_str!("screen.wgsl"), depth, include_str!("colors.wgsl"), &converted, &own].concat()
}

fn compile(device: &Device, variant: &Variant) -> Pipeline {
    let least =
        BlendComponent { dst_factor: BlendFactor::One, operation: BlendOperation::Min, ..BlendComponent::REPLACE };
    let (blend, write_mask) = match variant.job {
        Job::Lay { dims: true } => (Some(BlendState { color: least, alpha: least }), ColorWrites::COLOR),
        Job::Lay { dims: false } => (Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), ColorWrites::ALL),
        _ => (None, ColorWrites::ALL),
    };
    let unfiltered = BindingType::Sampler(SamplerBindingType::NonFiltering);
    let mut bindings = vec![pipeline::texture(false, variant.reads_samples), unfiltered, pipeline::UNIFORMS];
    bindings.extend([pipeline::texture(false, false); TEXTURES]);
    let (wgsl, Output { format, samples, depth_stencil }) = (wgsl(variant), variant.output.clone());
    let recipe = Recipe {
        name: &format!("smoke {}", variant.job),
        stages: [&wgsl; 2],
        bindings: &bindings,
        vectors: 0,
        color: format.map(|format| ColorTargetState { format, blend, write_mask }),
        samples,
        depth_stencil,
    };
    Pipeline::new(device, recipe)
}

impl std::fmt::Display for Job {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Copy => formatter.write_str("depth"),
            Self::Lay { .. } => formatter.write_str("overlay"),
            _ => formatter.write_str(&format!("{self:?}").to_lowercase()),
        }
    }
}
