//! Which files of GLSL make each shader. There is one source for every engine.
//!
//! It compiles as GLSL 100, and naga translates it. `SMOKE_DETAILED` switches on what stamps with cuts, holes and light need.

use super::Blend;

/// The constants, the uniforms and some files, with the name that picks a function from them.
macro_rules! glsl {
    ($($name:literal in)? [$($file:literal),+]) => {
        concat!(
            $("#define ", $name, "\n",)?
            crate::constants::glsl_constants!(),
            super::uniforms::glsl_uniforms!(),
            include_str!("glsl/view.glsl"),
            $(include_str!(concat!("glsl/", $file, ".glsl"))),+
        )
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ShaderKind {
    // The stamps of a flat layer.
    Coverage,
    Sprite,
    Flash,
    Billow,
    /// The stamps' colours and light, laid over each other.
    BillowTinge,
    ClassicTinge,
    // The pieces of a volume.
    Volume,
    Totals,
    // What those read.
    Holes,
    Picks,
    // Onto the frame.
    Tint,
    Copy,
    Light,
    Scale,
    Beam,
    Shadow,
}

impl ShaderKind {
    pub const fn vertex(self) -> &'static str {
        match self {
            Self::Tint | Self::Copy | Self::Light | Self::Scale | Self::Picks | Self::Shadow => {
                glsl!("SMOKE_FRAME" in ["vertex"])
            }
            Self::Beam | Self::Holes => glsl!("SMOKE_BEAM" in ["vertex"]),
            Self::Volume | Self::Totals => glsl!("SMOKE_VOLUME" in ["details", "vertex"]),
            _ => glsl!(["vertex"]),
        }
    }

    pub const fn fragment(self) -> &'static str {
        match self {
            Self::Coverage => glsl!("SMOKE_COVERAGE" in ["details", "depth", "ball", "spots", "classic"]),
            Self::Sprite => glsl!("SMOKE_SPRITE" in ["details", "depth", "ball", "spots", "classic"]),
            Self::Flash => glsl!("SMOKE_FLASH" in ["details", "depth", "ball", "spots", "classic"]),
            Self::ClassicTinge => glsl!("SMOKE_TINGE" in ["details", "depth", "ball", "spots", "classic"]),
            Self::Billow => glsl!(["details", "depth", "ball", "spots", "atlas", "billow"]),
            Self::BillowTinge => glsl!("SMOKE_TINGE" in ["details", "depth", "ball", "spots", "atlas", "billow"]),
            Self::Volume => {
                glsl!(["details", "depth", "ball", "spots", "atlas", "fire", "stroke", "quad", "shading", "volume"])
            }
            Self::Totals => {
                glsl!("SMOKE_TOTALS" in ["details", "depth", "ball", "spots", "atlas", "fire", "stroke", "quad", "shading", "volume"])
            }
            Self::Holes => glsl!(["holes"]),
            Self::Picks => glsl!(["depth", "picks"]),
            Self::Tint => glsl!("SMOKE_TINT" in ["depth", "upscale", "composite", "pixel_art"]),
            Self::Copy => glsl!(["depth", "upscale", "composite", "pixel_art"]),
            Self::Scale => glsl!("SMOKE_SCALE" in ["depth", "upscale", "composite", "pixel_art"]),
            Self::Light => glsl!(["depth", "upscale", "fire", "light", "pixel_art"]),
            Self::Beam => glsl!(["depth", "stroke", "beam"]),
            Self::Shadow => glsl!(["depth", "shadow"]),
        }
    }

    pub const fn blend(self) -> Blend {
        match self {
            Self::Coverage | Self::Flash | Self::Billow | Self::Totals | Self::Holes | Self::Picks => Blend::Add,
            _ => Blend::Over,
        }
    }

    /// True if this shader may sample the billow atlas.
    pub const fn reads_atlas(self) -> bool {
        matches!(self, Self::Billow | Self::BillowTinge | Self::Volume | Self::Totals)
    }
}
