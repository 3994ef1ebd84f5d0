//! What sight needs to know of the billow stamps.

/// How many different billow stamps there are.
pub const BILLOW_VARIANTS: u8 = 8;

/// The share of a billow stamp's smoke that erosion has left, at the share `age` of its life.
#[inline]
pub fn billow_mass(age: f32) -> f32 {
    let square = age * age;
    1.0 - square * (0.8 - 0.14 * square)
}
