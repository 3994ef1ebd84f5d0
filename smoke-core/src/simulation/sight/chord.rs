//! The smoke of sixteen balls along one line, less what walls and holes take out of it.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::Segment;
use super::group::{Column, Group};
use crate::optics::{Layer, Look, Mixing, Optics, Profile};
use crate::simulation::lanes::Floats;

/// What is added and taken off again to round an amount to 2⁻¹⁷. Sums of those are exact up to 128, so their order
/// cannot matter. Past that, nothing gets through.
const ROUNDER: f32 = 64.0;

/// Where a line goes through each ball of a group.
#[derive(Clone, Copy)]
pub(super) struct Chords<S: Simd> {
    /// How far along the line its middle is.
    middle: Floats<S>,
    per_half: Floats<S>,
    /// What the cuts and the line's start leave, in halves from the middle.
    ends: [Floats<S>; 2],
    /// The smoke of the whole chord, were it not cut. It is 0 for a miss.
    stamp: Floats<S>,
    /// In the classic look, those of the bottom layer and those that are sprites.
    classic: Option<[u16; 2]>,
}

/// The same, between two kernels.
pub(super) struct StoredChords([Column; 5], Option<[u16; 2]>);

impl<S: Simd> Chords<S> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(simd: S, optics: &Optics, line: &Segment, group: &Group, lanes: u16) -> Self {
        let (zero, one, way) = (Floats::splat(simd, 0.0), Floats::splat(simd, 1.0), line.direction);
        let [x, y, z] = &group.center;
        let (x, y, z) = (load(simd, x) - line.start.x, load(simd, y) - line.start.y, load(simd, z) - line.start.z);
        let middle = x * way.x + y * way.y + z * way.z;
        // From the centre to the chord's middle.
        let (x, y, z) = (middle * way.x - x, middle * way.y - y, middle * way.z - z);
        let squared = load(simd, &group.squared);
        let inside = squared - (x * x + y * y + z * z);
        let is_met = inside.simd_gt(0.0) & mask(simd, lanes);
        let half = is_met.select(inside, one).sqrt();

        // A plane only moves an end.
        let (mut near, mut far, mut gaps) = (-one, one, [[zero; 2]; 4]);
        for ([across, up, along], gaps) in group.planes[..group.cuts].iter().zip(&mut gaps) {
            let (across, up, along) = (load(simd, across), load(simd, up), load(simd, along));
            let gap = 1.0 - (x * across + y * up + z * along);
            let approach = (across * way.x + up * way.y + along * way.z) * half;
            let end = gap / approach;
            far = (approach.simd_gt(0.0) & end.simd_lt(far)).select(end, far);
            near = (approach.simd_lt(0.0) & end.simd_gt(near)).select(end, near);
            *gaps = [gap, approach];
        }
        // The weight is taken halfway between the new ends, so it does not depend on how much of the chord a ray uses.
        let (halfway, q) = ((near + far) * 0.5, inside / squared);
        let mut stamp = load(simd, &group.weight) * q * q;
        for ([gap, approach], steepness) in gaps.iter().zip(&group.steepness[..group.cuts]) {
            let share = ((*gap - *approach * halfway) * load(simd, steepness)).max(0.0).min(1.0);
            stamp *= share * share * (3.0 - share * 2.0);
        }

        let [bottom, sprites] = [group.layers[Layer::Bottom as usize], group.layers[Layer::Sprite as usize]];
        let (thick, thin) = (optics.layer(Layer::Bottom), optics.layer(Layer::Sprite));
        let is_classic = optics.look == Look::Classic;
        let gain = if thin.mixing == Mixing::Density { thin.opacity } else { 1.0 };
        let thin_peak = if is_classic { q * thin.profile.peak } else { one * thin.profile.peak };
        stamp *= mask(simd, bottom).select(one * thick.profile.peak, thin_peak) * gain;

        let per_half = 1.0 / half;
        let near = near.max((line.ends[0] - middle) * per_half);
        // This also leaves out every NaN.
        let counts = is_met & near.simd_lt(far) & stamp.simd_gt(0.0);
        let ends = [counts.select(near, zero), counts.select(far, zero)];
        let (middle, stamp) = (counts.select(middle, zero), counts.select(stamp, zero));
        Self { middle, per_half, ends, stamp, classic: is_classic.then_some([bottom, sprites]) }
    }

    #[inline(always)]
    pub fn store(&self) -> StoredChords {
        let Self { middle, per_half, ends: [near, far], stamp, classic } = *self;
        StoredChords(
            [middle.to_array(), per_half.to_array(), near.to_array(), far.to_array(), stamp.to_array()],
            classic,
        )
    }

    #[inline(always)]
    pub fn load(simd: S, StoredChords([middle, per_half, near, far, stamp], classic): &StoredChords) -> Self {
        let (middle, per_half, ends) = (load(simd, middle), load(simd, per_half), [load(simd, near), load(simd, far)]);
        Self { middle, per_half, ends, stamp: load(simd, stamp), classic: *classic }
    }

    /// How far along the line each begins and ends. One that adds nothing before `end` is inside out.
    #[inline(always)]
    pub fn extents(&self, end: f32) -> [Floats<S>; 2] {
        let (half, endless) = (1.0 / self.per_half, Floats::splat(self.stamp.simd, f32::MAX));
        let (near, far) = (self.middle + self.ends[0] * half, self.middle + self.ends[1] * half);
        let counts = self.stamp.simd_gt(0.0) & near.simd_lt(end);
        [counts.select(near, endless), counts.select(far, -endless)]
    }

    /// The share of each chord's smoke that lies before a distance along the line, less a half.
    #[inline(always)]
    fn share_to(&self, distance: f32) -> Floats<S> {
        let place = ((distance - self.middle) * self.per_half).max(self.ends[0]).min(self.ends[1]);
        let (square, simd) = (place * place, place.simd);
        let wide = polynomial(square, Profile::WIDE.share);
        match self.classic {
            Some([bottom, _]) => place * mask(simd, bottom).select(wide, polynomial(square, Profile::TIGHT.share)),
            None => place * wide,
        }
    }

    /// Adds the smoke before a distance along the line. `gaps` are in order.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add_to(&self, sums: &mut Sums<S>, distance: f32, gaps: &[[f32; 2]]) {
        let mut share = self.share_to(distance) - self.share_to(f32::NEG_INFINITY);
        for &[from, to] in gaps {
            if from >= distance {
                break;
            }
            share -= self.share_to(to.min(distance)) - self.share_to(from);
        }
        let (amount, simd) = (self.stamp * share.max(0.0), share.simd);
        let Some([bottom, sprites]) = self.classic else { return sums.depth += rounded(amount) };
        let zero = Floats::splat(simd, 0.0);
        sums.bottom += mask(simd, bottom).select(rounded(amount), zero);
        sums.top += mask(simd, bottom | sprites).select(zero, rounded(amount));
        sums.depth += mask(simd, sprites).select(rounded(optical_depth(amount)), zero);
    }
}

/// What [`Hiding`] holds, in lanes.
pub(super) struct Sums<S: Simd> {
    bottom: Floats<S>,
    top: Floats<S>,
    depth: Floats<S>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Floats::splat(simd, 0.0);
        Self { bottom: zero, top: zero, depth: zero }
    }

    #[inline(always)]
    pub fn add_to(&self, hiding: &mut Hiding, optics: &Optics) {
        hiding.depth += self.depth.reduce_sum();
        if optics.look == Look::Classic {
            hiding.bottom += self.bottom.reduce_sum();
            hiding.top += self.top.reduce_sum();
        }
    }
}

/// Smoke along a line, combined as the picture's layers are.
#[derive(Clone, Copy, Default)]
pub(super) struct Hiding {
    /// The coverage of the two classic layers.
    bottom: f32,
    top: f32,
    /// Everything else multiplies, so it is summed as a logarithm.
    pub depth: f32,
}

impl Hiding {
    /// What the two classic layers let through.
    #[inline]
    fn uncovered(&self, optics: &Optics) -> f32 {
        (1.0 - optics.bottom_opacity * self.bottom.min(1.0)) * (1.0 - optics.top_opacity * self.top.min(1.0))
    }

    /// Of all its layers.
    #[inline]
    pub fn optical_depth(&self, optics: &Optics) -> f32 {
        if self.bottom + self.top == 0.0 { self.depth } else { self.depth - libm::logf(self.uncovered(optics)) }
    }

    #[inline]
    pub fn transmittance(&self, optics: &Optics) -> f32 {
        self.uncovered(optics) * if self.depth == 0.0 { 1.0 } else { libm::expf(-self.depth) }
    }
}

#[inline(always)]
fn rounded<S: Simd>(amount: Floats<S>) -> Floats<S> {
    amount.min(2.0 * ROUNDER) + ROUNDER - ROUNDER
}

/// `-ln(1 - alpha)`, to within a millionth. What is opaque gets more than anything shows through.
#[inline(always)]
fn optical_depth<S: Simd>(alpha: Floats<S>) -> Floats<S> {
    let (clear, simd) = (1.0 - alpha, alpha.simd);
    // It is a power of two, times a number between the roots of a half and of two.
    let bits = clear.bitcast::<u32x16<S>>() + (1.0_f32.to_bits() - std::f32::consts::FRAC_1_SQRT_2.to_bits());
    let power = (bits >> 23).cast_signed().to_float::<Floats<S>>() - 127.0;
    let rest = ((bits & 0x7f_ffff) + std::f32::consts::FRAC_1_SQRT_2.to_bits()).bitcast::<Floats<S>>();
    let ratio = (rest - 1.0) / (rest + 1.0);
    let logarithm =
        power * std::f32::consts::LN_2 + ratio * polynomial(ratio * ratio, [2.0, 2.0 / 3.0, 0.4, 2.0 / 7.0]);
    clear.simd_gt(0.0).select(-logarithm, Floats::splat(simd, 2.0 * ROUNDER))
}

#[inline(always)]
fn polynomial<S: Simd>(x: Floats<S>, [a, b, c, d]: [f32; 4]) -> Floats<S> {
    ((x * d + c) * x + b) * x + a
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &Column) -> Floats<S> {
    Floats::load_array_ref(simd, column)
}

#[inline(always)]
fn mask<S: Simd>(simd: S, lanes: u16) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, lanes.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::simd::{SimdLevel, dispatch};

    #[test]
    fn the_logarithm_is_close_to_the_true_one() {
        for alpha in (0..1000).map(|step| step as f32 / 1000.0).chain([0.999_99]) {
            let ours = dispatch!(SimdLevel::new(), simd => optical_depth(Floats::splat(simd, alpha))[0]);
            assert!((ours + (1.0 - alpha).ln()).abs() < 2e-6, "{alpha}: {ours}");
        }
    }
}
