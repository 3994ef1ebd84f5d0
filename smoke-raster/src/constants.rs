//! The numbers that shape the looks, in one place for the CPU and the shaders.

use smoke_core::optics::{self, Layer};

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
    /// In radii: no billow stamp has any smoke further out.
    BILLOW_REACH = 0.98;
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
    /// Keeps the light of the thinnest smoke level.
    LEAST_DENSITY = 0.05;
    /// How much of its heat fire shows in full shadow, beside 1 more in full light.
    SHADED_HEAT = 0.4;
    /// What a lone stamp's relief is measured against, as a layer's is against its density.
    LONE_DENSITY = 0.35;
    /// The share of its neighbours' heat that a flame has at its rim.
    RIM_HEAT = 0.6;

    /// Under lights: how far the atlas's slope bends a pixel's normal.
    BUMPS = 2.4;
    /// How far the roundness of the ball does.
    ROUNDNESS = 0.5;
    /// How far the shape of the whole cloud does.
    CLOUD_SHAPE = 0.6;
    /// How far a normal points at the eye, before it is bent.
    FLATNESS = 0.7;
    /// How much less light the hollows get than the bulges.
    HOLLOW_SHADE = 1.4;
    /// What smoke that faces a light takes of it.
    FACING_LIGHT = 1.25;
    /// What thin smoke adds to that, seen against the light.
    RIM_GLOW = 2.5;
    /// What smoke with no relief takes of a spot's light.
    SPOT_SHARE = 0.75;
    /// How much more thick smoke takes where it faces the spot, and less where it faces away.
    SPOT_RELIEF = 0.75;
    /// A chord takes a spot's light at its middle, and this share of its length before and behind that.
    SPOT_SPREAD = 0.25;
    /// The share of the direct light that is taken by what has no relief.
    FLAT_SHARE = 0.8;
    /// Where a layer's own colour lies between its tint in shadow and in light.
    ALBEDO = 0.8;

    /// Pixel art: with a hard edge, smoke shows from this opacity on.
    HARD_EDGE = 0.35;
    /// The most colours in its palette.
    MOST_PIXEL_COLORS = 64.0;
    /// Without one: how many steps of saturation there are, and how many of hue from one primary to the next mix.
    SATURATIONS = 3.0;
    HUES = 3.0;
    /// What is added before a saturation is rounded down. Under a half, it keeps greys grey.
    SATURATION_BIAS = 0.3;
    /// The darkest tone, in steps.
    DARKEST_TONE = 0.6;

    /// In a shadow map's depths: shade sets in over at least this much.
    THINNEST_SHADE = 0.004;
    /// In a shadow map's alpha: from here on, nothing stops the sun.
    UNSTOPPED = 0.998;
    /// The sine of the angle under which the sun barely lights a surface, and smoke barely shades it.
    GRAZING_SUN = 0.08;
    /// Where classic smoke hides less than about this, its colour is not scaled to its total.
    LEAST_HIDDEN = 0.01;
    /// At an outline, what each of the nine pixels around counts for beside its share by distance.
    STRAY_WEIGHT = 0.004;
    /// How many outlines' worth of a gap is put down to a slope, and so not counted.
    SLOPE_GAP = 1.0;
    /// Depths that are more than this many outlines apart are all as far apart.
    WIDEST_GAP = 1e4;
    /// Stands for no depth at all, and is safe to calculate with.
    FAR = 1e18;
    /// The stamps in a row of the atlas.
    ATLAS_COLUMNS = 4.0;
    /// The rows of the atlas.
    ATLAS_ROWS = 4.0;
    /// How many billow stamps there are, as in `optics`.
    VARIANTS = 8.0;
    /// The peak of the mean of the atlas's stamps, as in `optics`.
    MEAN_PEAK = 0.85;
}

const _: () = assert!(MEAN_PEAK == optics::Profile::BILLOW.peak);
const _: () = assert!(VARIANTS == optics::BILLOW_VARIANTS as f32 && ATLAS_COLUMNS * ATLAS_ROWS == 2.0 * VARIANTS);

/// Neighbouring pixels show different things if their depths differ by this share of the picture's height there.
pub(crate) const DEPTH_EDGE: f32 = 0.02;
/// And by this many of their own widths, or the ground in a small picture would be all outlines.
pub(crate) const STEEPEST_SLOPE: f32 = 6.0;

/// Heat fades out over this much of the least strength, so a fireball is bright before its smoke is thick.
pub(crate) const HEAT_FADE: f32 = 0.05;

/// What multiplies a billow's heat. The top layer lies over the fire of the bottom one, and is lit by it.
pub(crate) fn heat_gain(layer: Layer) -> f32 {
    if layer == Layer::Top { 2.5 } else { 1.0 }
}
