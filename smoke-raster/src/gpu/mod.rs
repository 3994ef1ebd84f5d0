//! All of a GPU back end that is not the engine's own calls.
//!
//! A layer or a beam becomes a few [`Pass`]es, and every pass is the same kind of draw: the two triangles of
//! [`CORNERS`], once for each [`Instance`], with no culling and no depth test. An adapter wraps the functions of each
//! [`Program`] in its engine's shader boilerplate, and runs the passes in order.
//!
//! ```
//! use smoke_raster::{Batch, Capsule, Compositor, View, gpu};
//!
//! struct Engine;
//!
//! impl Engine {
//!     fn run(&mut self, pass: gpu::Pass) { /* bind, upload and draw */ }
//! }
//!
//! impl Compositor for Engine {
//!     fn layer(&mut self, batch: &Batch) {
//!         gpu::Device::new().layer(batch).for_each(|pass| self.run(pass));
//!     }
//!
//!     fn beam(&mut self, view: &View, strokes: &[Capsule]) {
//!         self.run(gpu::Device::new().beam(view, strokes));
//!     }
//! }
//! ```

mod program;
mod uniforms;

use smoke_core::optics::{Layer, Look};

pub use crate::billow::Atlas;
use crate::{Batch, Capsule, View};
pub use program::Program;
pub use uniforms::{UNIFORM_VECTORS, Uniforms};

/// The `corner` attribute of the six vertices that every instance is drawn with.
pub const CORNERS: [[f32; 2]; 6] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

/// How many scratch targets there are. All but the first are used by billow sprites alone.
pub const SCRATCH_TARGETS: usize = 2;

/// The attributes `a`, `b` and `c` of one instance.
pub type Instance = [[f32; 4]; 3];

/// One instanced draw.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pass<'a> {
    /// The shader.
    pub program: Program,
    /// What is drawn into.
    pub target: Target,
    /// How it is blended there.
    pub blend: Blend,
    /// Never empty.
    pub instances: &'a [Instance],
    /// The value of `smoke_uniforms`.
    pub uniforms: Uniforms,
}

/// What a [`Pass`] draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The whole of an RGBA texture, with linear filtering and clamped edges, which is first cleared to zero.
    Scratch {
        /// Below [`SCRATCH_TARGETS`].
        index: usize,
        /// In pixels.
        size: [u32; 2],
    },
    /// The camera's viewport in the game's own target.
    Frame,
}

/// The blending of a [`Pass`], for colour and alpha alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    /// One, one.
    Add,
    /// One, one minus source alpha.
    Over,
}

/// What an engine can offer, from which the passes follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    has_depth: bool,
    has_float_scratch: bool,
}

impl Device {
    /// An engine with RGBA16F scratch targets, and no depth to read.
    pub const fn new() -> Self {
        Self { has_depth: false, has_float_scratch: true }
    }

    /// Says whether `smoke_read_depth` gives the scene's depth. A 2D view never reads it.
    #[must_use]
    pub const fn with_depth(self, has_depth: bool) -> Self {
        Self { has_depth, ..self }
    }

    /// Says whether the scratch targets hold floats. With bytes, thin smoke shows terraces and thick billows flatten.
    #[must_use]
    pub const fn with_float_scratch(self, has_float_scratch: bool) -> Self {
        Self { has_float_scratch, ..self }
    }

    /// The passes of a layer: one or two into scratch targets, with the same instances, and then one onto the frame.
    pub fn layer<'a>(self, batch: &Batch<'a>) -> impl Iterator<Item = Pass<'a>> + use<'a> {
        let (accumulate, composite): (&[Program], _) = match (batch.optics.look, batch.layer) {
            (_, Layer::Flash) => (&[Program::Flash], Program::Copy),
            (Look::Billow, Layer::Sprite) => (&[Program::Billow, Program::BillowColor], Program::Light),
            (Look::Billow, _) => (&[Program::Billow], Program::Light),
            (_, Layer::Sprite) => (&[Program::Sprite], Program::Copy),
            _ => (&[Program::Coverage], Program::Tint),
        };
        let size = batch.view.reduced(batch.style.resolution.divisor()).size();
        let uniforms = uniforms::of_layer(self, batch, size);
        let instances = bytemuck::cast_slice(batch.stamps);
        let pass = move |program: Program, target: Target, instances: &'a [Instance]| Pass {
            program,
            target,
            blend: program.blend(),
            instances,
            uniforms,
        };
        (accumulate.iter().enumerate())
            .map(move |(index, &program)| pass(program, Target::Scratch { index, size }, instances))
            .chain([pass(composite, Target::Frame, &[[[0.0; 4]; 3]])])
    }

    /// The one pass of a beam.
    pub fn beam<'a>(self, view: &View, strokes: &'a [Capsule]) -> Pass<'a> {
        Pass {
            program: Program::Beam,
            target: Target::Frame,
            blend: Program::Beam.blend(),
            instances: bytemuck::cast_slice(strokes),
            uniforms: uniforms::of_view(self, view, view.size()),
        }
    }
}

impl Default for Device {
    fn default() -> Self {
        Self::new()
    }
}
