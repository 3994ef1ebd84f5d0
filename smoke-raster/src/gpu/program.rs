use super::Blend;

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

/// The shared declarations and some files, with the name that picks a function from them.
macro_rules! glsl {
    ($($name:literal in)? [$($file:literal),+]) => {
        concat!($("#define ", $name, "\n",)? crate::billow::glsl_constants!(), include_str!("glsl/view.glsl"), $(include_str!(concat!("glsl/", $file))),+)
    };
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
        match self {
            Self::Tint | Self::Copy | Self::Light => glsl!("SMOKE_FRAME" in ["vertex.glsl"]),
            Self::Beam => glsl!("SMOKE_BEAM" in ["vertex.glsl"]),
            _ => glsl!(["vertex.glsl"]),
        }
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
        match self {
            Self::Coverage => glsl!("SMOKE_COVERAGE" in ["depth.glsl", "ball.glsl", "classic.glsl"]),
            Self::Sprite => glsl!("SMOKE_SPRITE" in ["depth.glsl", "ball.glsl", "classic.glsl"]),
            Self::Flash => glsl!("SMOKE_FLASH" in ["depth.glsl", "ball.glsl", "classic.glsl"]),
            Self::Billow => glsl!(["depth.glsl", "ball.glsl", "billow.glsl"]),
            Self::BillowColor => glsl!("SMOKE_COLOR" in ["depth.glsl", "ball.glsl", "billow.glsl"]),
            Self::Tint => glsl!("SMOKE_TINT" in ["depth.glsl", "upscale.glsl", "composite.glsl"]),
            Self::Copy => glsl!("SMOKE_COPY" in ["depth.glsl", "upscale.glsl", "composite.glsl"]),
            Self::Light => glsl!(["depth.glsl", "upscale.glsl", "light.glsl"]),
            Self::Beam => glsl!(["depth.glsl", "beam.glsl"]),
        }
    }

    /// The blending of every pass with this program, for engines that fix it in a pipeline.
    pub const fn blend(self) -> Blend {
        match self {
            Self::Coverage | Self::Flash | Self::Billow | Self::BillowColor => Blend::Add,
            Self::Sprite | Self::Tint | Self::Copy | Self::Light | Self::Beam => Blend::Over,
        }
    }

    /// Whether it needs the atlas, which a game in the classic look then never bakes.
    pub const fn reads_atlas(self) -> bool {
        matches!(self, Self::Billow | Self::BillowColor)
    }
}
