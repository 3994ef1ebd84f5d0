use std::fmt;

use super::Blend;
use super::instances::{DETAILS, PIECE};
use super::source::Source;

/// A pair of GLSL functions that a [`Renderer`](super::Renderer) draws with. They compile as GLSL 100 and as every later
/// version.
///
/// Both stages need `highp` floats, and these declared before them:
///
/// - `vec4 smoke_uniforms[Draw::UNIFORM_VECTORS]`;
/// - if it has any [`details`](Self::details), `vec4 smoke_details[details]`, which holds the instance's attributes after
///   `a`, `b` and `c` by the time that the function is called.
///
/// It displays as a name, such as `volume_detailed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    source: Source,
    is_detailed: bool,
}

impl Shader {
    /// Every shader. The list grows with the library.
    pub const ALL: &[Self] = &[
        Self::plain(Source::Coverage),
        Self::plain(Source::Sprite),
        Self::plain(Source::Flash),
        Self::plain(Source::Billow),
        Self::plain(Source::BillowTinge),
        Self::plain(Source::Volume),
        Self::plain(Source::Totals),
        Self::new(Source::Coverage, true),
        Self::new(Source::Sprite, true),
        Self::new(Source::Flash, true),
        Self::new(Source::Billow, true),
        Self::new(Source::BillowTinge, true),
        Self::new(Source::ClassicTinge, true),
        Self::new(Source::Volume, true),
        Self::new(Source::Totals, true),
        Self::plain(Source::Holes),
        Self::plain(Source::Picks),
        Self::plain(Source::Tint),
        Self::plain(Source::Copy),
        Self::plain(Source::Light),
        Self::plain(Source::Scale),
        Self::plain(Source::Beam),
        Self::plain(Source::Shadow),
    ];

    pub(super) const fn new(source: Source, is_detailed: bool) -> Self {
        Self { source, is_detailed }
    }

    pub(super) const fn plain(source: Source) -> Self {
        Self::new(source, false)
    }

    /// Its place in [`ALL`](Self::ALL).
    pub fn index(self) -> usize {
        Self::ALL.iter().position(|&shader| shader == self).expect("every shader is listed")
    }

    /// How many `vec4`s an instance has after `a`, `b` and `c`. It is never more than 12.
    pub const fn details(self) -> usize {
        match (self.is_detailed, self.source) {
            (true, _) => DETAILS,
            (false, Source::Volume | Source::Totals) => PIECE,
            (false, _) => 0,
        }
    }

    /// How many `vec4`s an instance has in all.
    pub const fn attributes(self) -> usize {
        3 + self.details()
    }

    /// Defines `vec2 smoke_vertex(vec2 corner, vec4 a, vec4 b, vec4 c)`, the vertex's x and y in clip space.
    pub fn vertex_glsl(self) -> String {
        self.with_features(self.source.vertex())
    }

    /// Defines `vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c)`, the fragment's premultiplied colour. `clip` is
    /// what `smoke_vertex` gave, and it and all the instance's attributes are passed on as varyings.
    ///
    /// These must be defined before it. None uses mipmaps.
    ///
    /// - `vec4 smoke_read_scratch0(vec2 uv)` to `smoke_read_scratch3`, where `uv` is `clip * 0.5 + 0.5`. A draw never reads
    ///   its own target, so bind any other texture in that one's place.
    /// - `float smoke_read_depth(vec2 uv)`, the unfiltered depth buffer, with the same `uv`. It is called only
    ///   [`with_depth`](super::Device::with_depth).
    /// - `vec4 smoke_read_atlas(vec2 uv)`, `smoke_read_image` and `smoke_read_sheet`, the textures that a
    ///   [`Draw`](super::Draw) names.
    pub fn fragment_glsl(self) -> String {
        self.with_features(self.source.fragment())
    }

    /// The blending of every draw with it.
    pub const fn blend(self) -> Blend {
        self.source.blend()
    }

    fn with_features(self, glsl: &str) -> String {
        ["#define SMOKE_RENDERER\n", if self.is_detailed { "#define SMOKE_DETAILED\n" } else { "" }, glsl].concat()
    }
}

impl fmt::Display for Shader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = format!("{:?}", self.source).to_lowercase();
        write!(formatter, "{name}{}", if self.is_detailed { "_detailed" } else { "" })
    }
}
