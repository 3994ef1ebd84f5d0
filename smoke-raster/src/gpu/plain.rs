//! The passes of a [`Compositor`](crate::Compositor): one layer at a time, with three `vec4`s to a stamp.

use smoke_core::optics::{Layer, Mixing};

use super::source::Source;
use super::uniforms::Table;
use super::{Blend, Device, Target};
use crate::{Batch, Capsule, View};

/// How many scratch targets there are. All but the first are used by billow sprites alone.
pub const SCRATCH_TARGETS: usize = 2;

/// The attributes `a`, `b` and `c` of one instance.
pub type Instance = [[f32; 4]; 3];

/// The length of `smoke_uniforms`. It may grow, and what the vectors hold is the shaders' own business.
pub const UNIFORM_VECTORS: usize = 16;

/// What a shader reads as `vec4 smoke_uniforms[UNIFORM_VECTORS]`.
pub type Uniforms = [[f32; 4]; UNIFORM_VECTORS];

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

impl Device {
    /// The passes of a layer: one or two into scratch targets, with the same instances, and then one onto the frame.
    pub fn layer<'a>(self, batch: &Batch<'a>) -> impl Iterator<Item = Pass<'a>> + use<'a> {
        let has_colors = batch.layer == Layer::Sprite;
        let (accumulate, composite): (&[Program], _) = match batch.layer_optics().mixing {
            Mixing::Light => (&[Program::Flash], Program::Copy),
            Mixing::Density if has_colors => (&[Program::Billow, Program::BillowColor], Program::Light),
            Mixing::Density => (&[Program::Billow], Program::Light),
            Mixing::Coverage => (&[Program::Coverage], Program::Tint),
            _ => (&[Program::Sprite], Program::Copy),
        };
        let size = batch.layer_view().size();
        let uniforms = Table::of_layer(self, batch, has_colors).plain();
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
            uniforms: Table::of_view(self, view, view.size()).plain(),
        }
    }
}

/// A pair of GLSL functions. They compile as GLSL 100 and as every later version.
///
/// Both stages need `highp` floats, and `vec4 smoke_uniforms[UNIFORM_VECTORS]` declared before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Program {
    /// Adds up a classic layer's coverage.
    Coverage,
    /// Lays classic sprites over each other.
    Sprite,
    /// Adds up flashes.
    Flash,
    /// Adds up a billow layer's density, heat and relief.
    Billow,
    /// Adds up the colours of billow sprites.
    BillowColor,
    /// Tints coverage, onto the frame.
    Tint,
    /// Copies sprites or flashes onto the frame.
    Copy,
    /// Lights billows, onto the frame.
    Light,
    /// Draws the strokes of a beam onto the frame.
    Beam,
}

impl Program {
    /// Every program. `program as usize` is its place here.
    pub const ALL: &[Self] = &[
        Self::Coverage,
        Self::Sprite,
        Self::Flash,
        Self::Billow,
        Self::BillowColor,
        Self::Tint,
        Self::Copy,
        Self::Light,
        Self::Beam,
    ];

    /// Defines `vec2 smoke_vertex(vec2 corner, vec4 a, vec4 b, vec4 c)`, the vertex's x and y in clip space.
    pub const fn vertex_glsl(self) -> &'static str {
        self.source().vertex()
    }

    /// Defines `vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c)`, the fragment's premultiplied colour. `clip`
    /// is what `smoke_vertex` gave, and the rest are the instance's attributes, all passed on as varyings.
    ///
    /// These must be defined before it. Their `uv` is `clip * 0.5 + 0.5`, but for the atlas:
    ///
    /// - `vec4 smoke_read_scratch0(vec2 uv)` and `smoke_read_scratch1`, called only in passes onto the frame;
    /// - `vec4 smoke_read_atlas(vec2 uv)`, the [`Atlas`](super::Atlas), called only if [`reads_atlas`](Self::reads_atlas);
    /// - `float smoke_read_depth(vec2 uv)`, the unfiltered depth buffer, called only [`with_depth`](super::Device::with_depth).
    pub const fn fragment_glsl(self) -> &'static str {
        self.source().fragment()
    }

    /// The blending of every pass with this program, for engines that fix it in a pipeline.
    pub const fn blend(self) -> Blend {
        self.source().blend()
    }

    /// Whether it needs the atlas, which a game in the classic look then never bakes.
    pub const fn reads_atlas(self) -> bool {
        self.source().reads_atlas()
    }

    const fn source(self) -> Source {
        match self {
            Self::Coverage => Source::Coverage,
            Self::Sprite => Source::Sprite,
            Self::Flash => Source::Flash,
            Self::Billow => Source::Billow,
            Self::BillowColor => Source::BillowColor,
            Self::Tint => Source::Tint,
            Self::Copy => Source::Copy,
            Self::Light => Source::Light,
            Self::Beam => Source::Beam,
        }
    }
}
