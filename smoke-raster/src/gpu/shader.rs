use std::fmt;

use super::Blend;
use super::instances::{DETAILS, PIECE};
use super::shader_kind::ShaderKind;

/// A pair of GLSL functions that a [`Renderer`](super::Renderer) draws with. They compile as GLSL 100 and as every later
/// version.
///
/// Both stages need `highp` floats, and these declared before them:
///
/// - `vec4 smoke_uniforms[Draw::UNIFORM_VECTORS]`;
/// - if it has any [`details`](Self::details), `vec4 smoke_details[details]`, which holds the instance's attributes after
///   `a`, `b` and `c` by the time that the function is called.
///
/// An engine with shadow maps of the brightest sun defines `SMOKE_SUN_SHADOW` in both stages, and the function
/// `float smoke_sunlight(vec3 center, float radius)`: the share of a ball in view space that the sun reaches.
/// `smoke_vertex` then changes `smoke_details`, so pass those on after it has been called.
///
/// It displays as a name, such as `volume_detailed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    kind: ShaderKind,
    is_detailed: bool,
}

impl Shader {
    /// Every shader. The list grows with the library.
    pub const ALL: &[Self] = &[
        Self::plain(ShaderKind::Coverage),
        Self::plain(ShaderKind::Sprite),
        Self::plain(ShaderKind::Flash),
        Self::plain(ShaderKind::Billow),
        Self::plain(ShaderKind::BillowTinge),
        Self::plain(ShaderKind::Smoke),
        Self::plain(ShaderKind::Volume),
        Self::plain(ShaderKind::Totals),
        Self::new(ShaderKind::Coverage, true),
        Self::new(ShaderKind::Sprite, true),
        Self::new(ShaderKind::Flash, true),
        Self::new(ShaderKind::Billow, true),
        Self::new(ShaderKind::BillowTinge, true),
        Self::new(ShaderKind::ClassicTinge, true),
        Self::new(ShaderKind::Smoke, true),
        Self::new(ShaderKind::LobedSmoke, true),
        Self::new(ShaderKind::Gas, true),
        Self::new(ShaderKind::Volume, true),
        Self::new(ShaderKind::Totals, true),
        Self::new(ShaderKind::Lobes, true),
        Self::plain(ShaderKind::Holes),
        Self::plain(ShaderKind::Picks),
        Self::plain(ShaderKind::Tint),
        Self::plain(ShaderKind::Copy),
        Self::plain(ShaderKind::Upscale),
        Self::plain(ShaderKind::Light),
        Self::plain(ShaderKind::Scale),
        Self::plain(ShaderKind::Beam),
        Self::plain(ShaderKind::Shadow),
        Self::plain(ShaderKind::Depths),
    ];

    pub(super) const fn new(kind: ShaderKind, is_detailed: bool) -> Self {
        Self { kind, is_detailed }
    }

    pub(super) const fn plain(kind: ShaderKind) -> Self {
        Self::new(kind, false)
    }

    /// Its place in [`ALL`](Self::ALL).
    pub fn index(self) -> usize {
        Self::ALL.iter().position(|&shader| shader == self).expect("every shader is listed")
    }

    /// Whether it is one of the larger ones, for stamps with light, cuts or holes, and for pictures and lobes.
    pub const fn is_detailed(self) -> bool {
        self.is_detailed
    }

    /// How many `vec4`s an instance has after `a`, `b` and `c`. It is never more than 12.
    pub const fn details(self) -> usize {
        match (self.is_detailed, self.kind) {
            (true, _) => DETAILS,
            (false, ShaderKind::Smoke | ShaderKind::Volume | ShaderKind::Totals) => PIECE,
            (false, _) => 0,
        }
    }

    /// How many `vec4`s an instance has in all.
    pub const fn attributes(self) -> usize {
        3 + self.details()
    }

    /// Defines `vec2 smoke_vertex(vec2 corner, vec4 a, vec4 b, vec4 c)`, the vertex's x and y in clip space.
    pub fn vertex_glsl(self) -> String {
        self.with_features(self.kind.vertex())
    }

    /// Defines `vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c)`, the fragment's premultiplied colour. `clip` is
    /// what `smoke_vertex` gave, and it and all the instance's attributes are passed on as varyings.
    ///
    /// These must be defined before it. None uses mipmaps.
    ///
    /// - `vec4 smoke_read_scratch0(vec2 uv)` to `smoke_read_scratch4`, where `uv` is `clip * 0.5 + 0.5`. A draw never reads
    ///   its own target, so bind any other texture in that one's place.
    /// - `float smoke_read_depth(vec2 uv)`, the unfiltered depth buffer, with the same `uv`. It is called only
    ///   [`with_depth`](super::Device::with_depth).
    /// - `vec4 smoke_read_atlas(vec2 uv)`, `smoke_read_image` and `smoke_read_sheet`, the textures that a
    ///   [`Draw`](super::Draw) names.
    pub fn fragment_glsl(self) -> String {
        self.with_features(self.kind.fragment())
    }

    /// The blending of every draw with it.
    pub const fn blend(self) -> Blend {
        self.kind.blend()
    }

    fn with_features(self, glsl: &str) -> String {
        [if self.is_detailed { "#define SMOKE_DETAILED\n" } else { "" }, glsl].concat()
    }
}

impl fmt::Display for Shader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = format!("{:?}", self.kind).to_lowercase();
        write!(formatter, "{name}{}", if self.is_detailed { "_detailed" } else { "" })
    }
}
