//! Runs a recording's draws.

use smoke_raster::gpu::{self, CORNERS, Draw};
use wgpu::{Buffer, BufferUsages, CommandEncoder, DepthStencilState, Device, Queue};

use crate::depth::DepthReader;
use crate::meter::Meter;
use crate::overlay::OverlayPipelines;
use crate::pipeline::{self, VECTOR_BYTES};
use crate::recording::{Instances, Recorded};
use crate::shaders::{Inputs, Shaders};
use crate::textures::{self, Lease, Pool, Uploads};
use crate::{Abilities, GraphicsError, Overlays, PassCost, Recording, Target};

/// The half of a [`Painter`](crate::Painter) that lives on the GPU. One serves every camera.
#[derive(Debug)]
pub struct Gpu {
    context: Context,
    uploads: Uploads,
    shaders: Shaders,
    depth_reader: DepthReader,
    overlay_pipelines: OverlayPipelines,
}

/// What every pass needs.
#[derive(Debug)]
pub(crate) struct Context {
    pub device: Device,
    pub queue: Queue,
    pub abilities: Abilities,
    pub pool: Pool,
    pub meter: Meter,
}

/// What the draws of one recording share.
struct Frame<'a> {
    recording: &'a Recording,
    instances: Buffer,
    uniforms: Buffer,
    depth: Option<Lease>,
    scratch: [Option<Lease>; Draw::SCRATCH_TARGETS],
    bottom: Option<Lease>,
    top: Option<Lease>,
}

impl Gpu {
    /// It compiles each shader when that is first drawn with.
    pub fn new(abilities: Abilities, device: &Device, queue: &Queue) -> Self {
        let (pool, meter) = Default::default();
        Self {
            context: Context { device: device.clone(), queue: queue.clone(), abilities, pool, meter },
            uploads: Uploads::default(),
            shaders: Shaders::new(device, queue, abilities.format()),
            depth_reader: DepthReader::new(device),
            overlay_pipelines: OverlayPipelines::default(),
        }
    }

    pub(crate) fn context(&self) -> &Context {
        &self.context
    }

    /// Draws a recording onto a target.
    pub fn draw(
        &mut self,
        recording: &Recording,
        target: &Target,
        encoder: &mut CommandEncoder,
    ) -> Result<(), GraphicsError> {
        let Overlays { bottom, top } = self.prepare(recording, target, None, encoder)?;
        if !recording.is_empty() || target.is_cleared_or_resolved() {
            let Context { device, meter, .. } = &mut self.context;
            meter.pass(device, encoder, &"overlay", target.attachment.clone(), |pass| {
                bottom.iter().chain(&top).for_each(|overlay| overlay.lay(pass, 0.0));
                // WebGL 2 would keep the viewport for the next pass.
                pass.set_viewport(
                    0.0,
                    0.0,
                    target.texture().width() as f32,
                    target.texture().height() as f32,
                    0.0,
                    1.0,
                );
            });
        }
        Ok(())
    }

    /// Draws a recording into overlays, for a later pass of the game's own onto this target. If that pass has a depth
    /// attachment, `depth_stencil` says how the overlays are tested against it.
    pub fn prepare(
        &mut self,
        recording: &Recording,
        target: &Target,
        depth_stencil: Option<DepthStencilState>,
        encoder: &mut CommandEncoder,
    ) -> Result<Overlays, GraphicsError> {
        target.check(recording.size, self.context.abilities, self.context.device.features())?;
        let bytes = recording.largest.max(size_of_val(&*recording.instances) as u64);
        let limit = self.context.device.limits().max_buffer_size;
        if bytes > limit {
            return Err(GraphicsError::TooMuchSmoke { bytes, limit });
        }
        self.context.pool.next_recording();
        if recording.is_empty() {
            return Ok(Overlays::default());
        }
        let mut frame = self.begin(recording, target, encoder);
        recording.draws.iter().for_each(|draw| self.run(draw, &mut frame, encoder));
        let [bottom, top] = [frame.bottom, frame.top].map(|picture| {
            Some(self.overlay_pipelines.overlay(&self.context.device, picture?, target, depth_stencil.clone()))
        });
        Ok(Overlays { bottom, top })
    }

    /// Has the driver count the fragments and the time of every pass from now on, as far as the device's features allow.
    pub fn start_measuring(&mut self) {
        self.context.meter.start();
    }

    /// Waits for the GPU, and gives what each pass has cost. Those passes must have been submitted. A browser cannot wait.
    pub fn finish_measuring(&mut self) -> Result<Vec<PassCost>, GraphicsError> {
        self.context.meter.finish(&self.context.device, &self.context.queue)
    }

    fn begin<'a>(&mut self, recording: &'a Recording, target: &Target, encoder: &mut CommandEncoder) -> Frame<'a> {
        let Context { device, queue, .. } = &self.context;
        let instances = pipeline::buffer(device, queue, BufferUsages::VERTEX, &recording.instances);
        let uniforms = pipeline::buffer(device, queue, BufferUsages::UNIFORM, &recording.uniforms);
        let depth = target.depth.filter(|_| recording.is_3d);
        let viewport = [target.origin, recording.size];
        let depth = depth.map(|depth| self.depth_reader.read(&mut self.context, depth, viewport, encoder));
        Frame { recording, instances, uniforms, depth, scratch: Default::default(), bottom: None, top: None }
    }

    fn run(&mut self, draw: &Recorded, frame: &mut Frame, encoder: &mut CommandEncoder) {
        let (target, clears) = frame.target_of(draw, &mut self.context);
        let Context { device, queue, meter, .. } = &mut self.context;
        let atlas = draw.reads_atlas.then(|| self.uploads.atlas(device, queue));
        let sheet = draw.sheet.as_ref().map(|sheet| self.uploads.sheet(device, queue, sheet));
        let images = &frame.recording.images;
        let image = draw.image.clone().map(|(size, bytes)| textures::upload(device, queue, size, &images[bytes]));
        let inputs = Inputs {
            uniforms: (&frame.uniforms, draw.uniforms),
            depth: frame.depth.as_deref(),
            atlas: atlas.as_ref(),
            image: image.as_ref(),
            sheet: sheet.as_ref(),
            scratch: frame.scratch.each_ref().map(|scratch| scratch.as_deref().filter(|&it| *it != *target)),
        };
        let bound = self.shaders.bind(device, draw.shader, inputs);
        let instances = match &draw.instances {
            Instances::Shared(vectors) => frame.instances.slice(vectors.start as u64 * VECTOR_BYTES..),
            Instances::Own(buffer) => buffer.slice(..),
        };
        meter.pass(device, encoder, &draw.shader, pipeline::attachment(&target, clears), |pass| {
            bound.set(pass);
            pass.set_vertex_buffer(0, instances);
            pass.draw(0..CORNERS.len() as u32, 0..draw.count);
        });
    }
}

impl Frame<'_> {
    /// The texture that a draw goes into, and whether that is cleared first.
    fn target_of(&mut self, draw: &Recorded, Context { device, abilities, pool, .. }: &mut Context) -> (Lease, bool) {
        let (slot, size) = match draw.target {
            gpu::Target::Scratch { index, size } => {
                // Given back first, it is the one that the pool lends again.
                self.scratch[index] = None;
                (&mut self.scratch[index], size)
            }
            gpu::Target::Frame => (if draw.is_bottom { &mut self.bottom } else { &mut self.top }, self.recording.size),
        };
        let is_fresh = slot.is_none();
        (slot.get_or_insert_with(|| pool.lease(device, size, abilities.format())).clone(), is_fresh)
    }
}
