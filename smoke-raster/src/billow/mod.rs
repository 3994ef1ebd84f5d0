//! What the CPU and the GPU share of the billow look.
//!
//! A layer is lit as a relief. The slope of a sum of stamps is the sum of their slopes, so each stamp adds its own,
//! which is baked beside its density. No pixel reads its neighbours, and so the light is the same at any resolution,
//! at any depth, and at the edge of the picture.

mod atlas;
mod cauliflower;

pub use atlas::Atlas;
pub(crate) use atlas::{CELL, CELLS_ACROSS, Cell};

/// Defines constants for Rust, and the same ones for GLSL.
macro_rules! shared_constants {
    ($($(#[$doc:meta])* $name:ident = $value:literal;)*) => {
        $($(#[$doc])* pub(crate) const $name: f32 = $value;)*

        macro_rules! glsl_constants {
            () => { concat!($("const float SMOKE_", stringify!($name), " = ", stringify!($value), ";\n"),*) };
        }
        pub(crate) use glsl_constants;
    };
}

shared_constants! {
    /// What is taken from every texel by the end of a life. `optics::billow_mass` follows from it.
    EROSION = 0.35;
    /// Under this radius in pixels a stamp has no grain, which would only shimmer.
    PLAIN_RADIUS = 2.0;
    /// From this radius on it has all its grain.
    GRAINY_RADIUS = 10.0;
    /// The share of its relief that a stamp has lost by the end of its life.
    SOFTENING = 0.4;
    /// How much darker the hollows of a stamp are than its bulges.
    OCCLUSION = 0.6;
    /// The slope of a stamp as a whole, which gives a cloud a light side and a dark one.
    DOME = 0.3;
    /// The least that a stamp's relief counts for. Some stand out, so that thick smoke keeps large shapes.
    LEAST_PROMINENCE = 0.3;
    /// How much hotter the hollows are than the bulges.
    HOLLOW_HEAT = 1.3;
    /// Heat fades out over this much of the least strength, so a fireball is bright before its smoke is thick.
    HEAT_FADE = 0.05;
    /// How deep the relief looks.
    CONTRAST = 3.0;
    /// The light on smoke with no slope.
    LEVEL_LIGHT = 0.53;
    /// How far up the fire ramp the greatest heat gets in shadow.
    SHADED_GLOW = 0.64;
    /// How much further it gets in full light.
    GLOW_RELIEF = 0.54;
    /// How bright fire is where its smoke hides nothing.
    THIN_SHINE = 0.55;
    /// How soon fire outshines the colour of its smoke.
    OUTSHINE = 1.8;
}
