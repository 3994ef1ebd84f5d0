//! Particles smaller than a pixel, which must still add up to the cloud that they are.

use smoke_core::optics::{LayerOptics, Mixing};

use crate::Stamp;

/// Weaker stamps would be lost in the rounding of a GPU's sums, so only some are drawn, at this strength.
const WEAKEST: f32 = 0.02;
/// A billow of optical depth `x` at its centre hides `1 / (1 + SATURATION * x)` of what it would if spread thin.
const SATURATION: f32 = 0.3;

/// Grows a stamp whose radius is under `least`, half a pixel, and weakens it to match. The smaller it was the wider it
/// gets, up to a whole pixel, so that it twinkles less. Says whether it is to be drawn.
#[inline(never)]
pub(super) fn grow(stamp: &mut Stamp, least: f32, optics: &LayerOptics, identity: u32) -> bool {
    let radius = 2.0 * least - stamp.radius;
    let mut share = (stamp.radius / radius).powi(2);
    if optics.mixing == Mixing::Density {
        share /= 1.0 + SATURATION * optics.opacity * optics.profile.peak * stamp.strength * (1.0 - share);
    }
    let chance = stamp.strength * share / WEAKEST.min(stamp.strength);
    let is_drawn = stamp.radius > 0.0 && f32::from(identity as u16) < chance * 65_536.0;
    let share = share / chance.min(1.0);
    *stamp = Stamp { radius, strength: stamp.strength * share, heat: stamp.heat * share, ..*stamp };
    is_drawn
}
