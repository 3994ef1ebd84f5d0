//! Runs a recording's draws into pictures of their own, as often as they are needed.

use smoke_raster::gpu::{self, CORNERS, Draw, Role};
use wgpu::{Buffer, BufferUsages, CommandEncoder, TextureView};

use crate::context::Context;
use crate::pipeline::{self, VECTOR_BYTES};
use crate::recording::{Instances, Recorded};
use crate::shaders::{Inputs, Shaders};
use crate::sun::SunInputs;
use crate::textures::{self, Lease, Uploads};
use crate::{Recording, Target};

/// The smoke's own shaders, and the textures that they read.
#[derive(Debug)]
pub(crate) struct Player {
    uploads: Uploads,
    shaders: Shaders,
}

/// A recording whose data is on the GPU.
pub(crate) struct Loaded<'a> {
    recording: &'a Recording,
    instances: Buffer,
    uniforms: Buffer,
    sun: SunInputs,
}

/// What one run of the draws leaves.
#[derive(Default)]
pub(crate) struct Played {
    scratch: [Option<Lease>; Draw::SCRATCH_TARGETS],
    pub bottom: Option<Lease>,
    pub top: Option<Lease>,
    pub depths: Option<SmokeDepths>,
}

/// What a draw with [`Role::Depths`] left.
#[derive(Clone, Debug)]
pub(crate) struct SmokeDepths {
    pub picture: Lease,
    pub range: [f32; 2],
}

impl Player {
    pub fn new(Context { device, queue, abilities, .. }: &Context) -> Self {
        Self { uploads: Uploads::default(), shaders: Shaders::new(device, queue, abilities.format()) }
    }

    pub fn load<'a>(
        &self,
        Context { device, queue, .. }: &Context,
        recording: &'a Recording,
        target: &Target,
    ) -> Loaded<'a> {
        Loaded {
            recording,
            instances: pipeline::buffer(device, queue, BufferUsages::VERTEX, &recording.instances),
            uniforms: pipeline::buffer(device, queue, BufferUsages::UNIFORM, &recording.uniforms),
            sun: self.shaders.sun.inputs(device, queue, target.sun_shadow, recording.world_from_view),
        }
    }

    /// Runs the draws whose roles are `wanted`, with the smoke ending at a depth.
    pub fn play(
        &mut self,
        context: &mut Context,
        loaded: &Loaded,
        depth: Option<&TextureView>,
        wanted: fn(Role) -> bool,
        encoder: &mut CommandEncoder,
    ) -> Played {
        let mut played = Played::default();
        for draw in loaded.recording.draws.iter().filter(|draw| wanted(draw.role)) {
            let (target, clears) = played.target_of(draw, loaded.recording.size, context);
            let Context { device, queue, meter, .. } = &mut *context;
            let atlas = draw.reads_atlas.then(|| self.uploads.atlas(device, queue));
            let sheet = draw.sheet.as_ref().map(|sheet| self.uploads.sheet(device, queue, sheet));
            let images = &loaded.recording.images;
            let image = draw.image.clone().map(|(size, bytes)| textures::upload(device, queue, size, &images[bytes]));
            let inputs = Inputs {
                uniforms: (&loaded.uniforms, draw.uniforms),
                depth,
                atlas: atlas.as_ref(),
                image: image.as_ref(),
                sheet: sheet.as_ref(),
                scratch: played.scratch.each_ref().map(|scratch| scratch.as_deref().filter(|&it| *it != *target)),
                sun: &loaded.sun,
            };
            let bound = self.shaders.bind(device, draw.shader, inputs);
            let instances = match &draw.instances {
                Instances::Shared(vectors) => loaded.instances.slice(vectors.start as u64 * VECTOR_BYTES..),
                Instances::Own(buffer) => buffer.slice(..),
            };
            meter.pass(device, encoder, &draw.shader, Some(pipeline::attachment(&target, clears)), None, |pass| {
                bound.set(pass);
                pass.set_vertex_buffer(0, instances);
                pass.draw(0..CORNERS.len() as u32, 0..draw.count);
            });
            if let Role::Depths { range } = draw.role {
                played.depths = Some(SmokeDepths { picture: target, range });
            }
        }
        Played { scratch: Default::default(), ..played }
    }
}

impl Played {
    /// The texture that a draw goes into, and whether that is cleared first.
    fn target_of(&mut self, draw: &Recorded, whole: [u32; 2], context: &mut Context) -> (Lease, bool) {
        let (slot, size) = match draw.target {
            gpu::Target::Scratch { index, size } => {
                // Given back first, it is the one that the pool lends again.
                self.scratch[index] = None;
                (&mut self.scratch[index], size)
            }
            gpu::Target::Frame => (if draw.is_bottom { &mut self.bottom } else { &mut self.top }, whole),
        };
        let (is_fresh, format) = (slot.is_none(), context.abilities.format());
        (slot.get_or_insert_with(|| context.pool.lease(&context.device, size, format, 1)).clone(), is_fresh)
    }
}
