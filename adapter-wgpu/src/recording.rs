use std::ops::Range;

use smoke_raster::View;
use smoke_raster::gpu::{Backend, Device, Draw, Shader, Sheet, Target};

/// A uniform buffer is bound at multiples of 256 bytes.
const UNIFORM_STRIDE: usize = Draw::UNIFORM_VECTORS.next_multiple_of(16);

/// Into how many [`Overlays`](crate::Overlays) the smoke goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layering {
    /// All of it is in the top one.
    #[default]
    Together,
    /// What lies under a 2D game's own drawing is in the bottom one.
    BottomApart,
}

/// One camera's draws in one frame. It is plain data, so it can be filled on one thread and drawn on another.
///
/// It keeps its buffers, so keep it from frame to frame.
#[derive(Debug, Default)]
pub struct Recording {
    pub(crate) size: [u32; 2],
    pub(crate) is_3d: bool,
    device: Device,
    layering: Layering,
    pub(crate) draws: Vec<Recorded>,
    /// The data of all the draws, back to back, as it goes into the GPU's buffers.
    pub(crate) instances: Vec<[f32; 4]>,
    pub(crate) uniforms: Vec<[f32; 4]>,
    pub(crate) images: Vec<u8>,
}

/// A [`Draw`], with places in its [`Recording`] for what it borrowed.
#[derive(Debug)]
pub(crate) struct Recorded {
    pub shader: Shader,
    pub target: Target,
    pub is_bottom: bool,
    pub instances: Range<usize>,
    pub uniforms: usize,
    pub reads_atlas: bool,
    pub image: Option<([u32; 2], Range<usize>)>,
    pub sheet: Option<Sheet>,
}

impl Recording {
    /// Empties it for what a renderer is about to draw through this view. [`Abilities`](crate::Abilities) gives the device.
    pub fn begin(&mut self, view: &View, device: Device, layering: Layering) {
        (self.size, self.is_3d, self.device, self.layering) = (view.size(), view.is_3d(), device, layering);
        self.draws.clear();
        self.instances.clear();
        self.uniforms.clear();
        self.images.clear();
    }

    /// Whether it has nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.draws.is_empty()
    }
}

impl Backend for Recording {
    fn device(&mut self) -> Device {
        self.device
    }

    fn run(&mut self, draw: &Draw) {
        self.draws.push(Recorded {
            shader: draw.shader,
            target: draw.target,
            is_bottom: draw.is_under_game && self.layering == Layering::BottomApart,
            instances: append(&mut self.instances, draw.instances),
            uniforms: append(&mut self.uniforms, draw.uniforms).start,
            reads_atlas: draw.reads_atlas,
            image: draw.image.map(|image| (image.size, append(&mut self.images, image.rgba))),
            sheet: draw.sheet.cloned(),
        });
        self.uniforms.resize(self.uniforms.len().next_multiple_of(UNIFORM_STRIDE), [0.0; 4]);
    }
}

fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    all.extend_from_slice(more);
    all.len() - more.len()..all.len()
}
