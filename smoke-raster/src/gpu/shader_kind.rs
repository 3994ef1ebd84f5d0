//! Which files of GLSL make each shader. There is one source for every engine.
//!
//! It compiles as GLSL 100, and naga translates it. `SMOKE_DETAILED` switches on what stamps with cuts, holes and light need.

use super::Blend;

/// The constants, the uniforms and some files, with the name that picks a function from them.
macro_rules! glsl {
    ($($($name:literal)+ in)? [$($file:literal),+]) => {
        concat!(
            $($("#define ", $name, "\n",)+)?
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
    /// Only cold billows that no spot shines on, as a gas is.
    Smoke,
    /// The same, in a layer whose stamps each take the lobes.
    LobedSmoke,
    /// The same, with no relief of their own, in a layer that takes the lobes as a whole.
    Gas,
    Volume,
    Totals,
    // What those read.
    Holes,
    Lobes,
    Picks,
    // Onto the frame.
    Tint,
    Copy,
    /// A copy of a smaller layer that keeps the scene's outlines.
    Upscale,
    Light,
    Scale,
    Beam,
    Shadow,
    /// How far away the smoke is.
    Depths,
}

impl ShaderKind {
    pub const fn vertex(self) -> &'static str {
        match self {
            Self::Tint
            | Self::Copy
            | Self::Upscale
            | Self::Light
            | Self::Scale
            | Self::Picks
            | Self::Lobes
            | Self::Shadow => {
                glsl!("SMOKE_FRAME" in ["vertex"])
            }
            Self::Beam | Self::Holes => glsl!("SMOKE_BEAM" in ["vertex"]),
            Self::Smoke | Self::LobedSmoke | Self::Gas | Self::Volume | Self::Totals => {
                glsl!("SMOKE_VOLUME" in ["details", "sunlight", "vertex"])
            }
            Self::Billow => glsl!("SMOKE_BILLOW" in ["vertex"]),
            _ => glsl!(["vertex"]),
        }
    }

    pub const fn fragment(self) -> &'static str {
        match self {
            Self::Coverage => glsl!("SMOKE_COVERAGE" in ["details", "hit", "disc", "spots", "classic"]),
            Self::Sprite => glsl!("SMOKE_SPRITE" in ["details", "hit", "disc", "spots", "classic"]),
            Self::Flash => glsl!("SMOKE_FLASH" in ["details", "hit", "disc", "spots", "classic"]),
            Self::ClassicTinge => glsl!("SMOKE_TINGE" in ["details", "hit", "disc", "spots", "classic"]),
            Self::Billow => glsl!(["details", "hit", "disc", "spots", "atlas", "billow"]),
            Self::BillowTinge => glsl!("SMOKE_TINGE" in ["details", "hit", "disc", "spots", "atlas", "billow"]),
            Self::Smoke => {
                glsl!("SMOKE_ONLY_SMOKE" in ["details", "depth", "hit", "ball", "atlas", "fire", "shading", "volume"])
            }
            Self::Gas => {
                glsl!("SMOKE_ONLY_SMOKE" "SMOKE_NO_GRAIN" in ["details", "depth", "hit", "ball", "atlas", "fire", "shading", "volume"])
            }
            Self::LobedSmoke => {
                glsl!("SMOKE_ONLY_SMOKE" in ["details", "depth", "hit", "ball", "atlas", "fire", "shading", "lobed", "volume"])
            }
            Self::Volume => {
                glsl!([
                    "details", "depth", "hit", "ball", "spots", "atlas", "fire", "stroke", "quad", "shading", "lobed",
                    "volume"
                ])
            }
            Self::Totals => {
                glsl!("SMOKE_TOTALS" in ["details", "depth", "hit", "ball", "spots", "atlas", "fire", "stroke", "quad", "shading", "lobed", "volume"])
            }
            Self::Holes => glsl!(["noise", "holes"]),
            Self::Lobes => glsl!(["noise", "lobes"]),
            Self::Picks => glsl!(["depth", "picks"]),
            Self::Tint => glsl!("SMOKE_TINT" in ["sums", "composite", "pixel_art"]),
            Self::Copy => glsl!(["sums", "lobed", "composite", "pixel_art"]),
            Self::Upscale => glsl!("SMOKE_UPSCALE" in ["depth", "sums", "upscale", "lobed", "composite", "pixel_art"]),
            Self::Scale => glsl!("SMOKE_SCALE" in ["depth", "sums", "upscale", "lobed", "composite", "pixel_art"]),
            Self::Light => glsl!(["sums", "fire", "light", "pixel_art"]),
            Self::Beam => glsl!(["depth", "stroke", "beam"]),
            Self::Shadow => glsl!(["depth", "shadow"]),
            Self::Depths => glsl!("SMOKE_THROUGH_SCENE" in ["hit", "ball", "depths"]),
        }
    }

    pub const fn blend(self) -> Blend {
        match self {
            Self::Coverage | Self::Flash | Self::Billow | Self::Totals | Self::Holes | Self::Lobes | Self::Picks => {
                Blend::Add
            }
            _ => Blend::Over,
        }
    }

    /// True if this shader may sample the billow atlas.
    pub const fn reads_atlas(self) -> bool {
        matches!(self, Self::Billow | Self::BillowTinge | Self::Smoke | Self::LobedSmoke | Self::Volume | Self::Totals)
    }
}
