//! What sight needs to know of the billow stamps.

/// How many different billow stamps there are.
pub const BILLOW_VARIANTS: u8 = 8;

/// The share of a billow stamp's smoke that erosion has left, at the share `age` of its life.
#[inline]
#[doc(hidden)]
pub fn billow_mass(age: f32) -> f32 {
    let (height, area) = eroded(age);
    height * area
}

/// The smooth stamp that hides as much as a grainy one. Light gets through a ragged rim, so it is a little smaller.
#[inline]
pub(super) fn as_seen(age: f32) -> (f32, f32) {
    let (height, area) = eroded(age);
    (height, 0.92 * area)
}

/// Erosion takes as much from every texel, so it eats the rim as it lowers the peak. These are the shares of the
/// height and of the area that are left.
#[inline]
fn eroded(age: f32) -> (f32, f32) {
    let square = age * age;
    (1.0 - 0.41 * square, 1.0 - 0.375 * square)
}
