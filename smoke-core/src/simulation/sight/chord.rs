//! The smoke along sixteen chords, less what walls take out of it: of one line through as many balls, or of as many lines
//! through one.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};
use glam::Vec3;

use super::group::Group;
use crate::optics::{Cuts, Layer, Look, Optics, Profile};
use crate::simulation::lanes::{Column, Floats, Vectors, dot, load, mask};
use crate::simulation::settings::ramp::ease_lanes;

/// What is added and taken off again to round an amount to 2⁻¹⁷. Sums of those are exact up to 128, so their order
/// cannot matter. Past that, nothing gets through.
const ROUNDER: f32 = 64.0;

pub(super) struct Lines<S: Simd> {
    pub start: Vec3,
    pub direction: Vectors<S>,
    /// How far along that they begin.
    pub from: f32,
}

/// Which of a group's balls each lane has.
pub(super) trait Pick: Copy {
    fn value<S: Simd>(self, simd: S, column: &Column) -> Floats<S>;

    /// From a bit for each ball to a bit for each lane.
    fn lanes(self, balls: u16) -> u16;
}

#[derive(Clone, Copy)]
pub(super) struct EachBall;

impl Pick for EachBall {
    #[inline(always)]
    fn value<S: Simd>(self, simd: S, column: &Column) -> Floats<S> {
        load(simd, column)
    }

    #[inline(always)]
    fn lanes(self, balls: u16) -> u16 {
        balls
    }
}

#[derive(Clone, Copy)]
pub(super) struct OneBall(pub usize);

impl Pick for OneBall {
    #[inline(always)]
    fn value<S: Simd>(self, simd: S, column: &Column) -> Floats<S> {
        Floats::splat(simd, column[self.0 % column.len()])
    }

    #[inline(always)]
    fn lanes(self, balls: u16) -> u16 {
        (balls >> self.0 & 1).wrapping_neg()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chords<S: Simd> {
    /// How far along its line each one's middle is.
    middle: Floats<S>,
    half: Floats<S>,
    per_half: Floats<S>,
    /// What the cuts and the line's start leave, in halves from the middle.
    ends: [Floats<S>; 2],
    /// The smoke of the whole chord, were it not cut. It is 0 for a miss.
    stamp: Floats<S>,
    /// In a world with the classic look: its bottom layer, its sprites, and the billows among them.
    classic: Option<[u16; 3]>,
}

impl<S: Simd> Chords<S> {
    /// Those of some lanes that begin before a distance. None if there are none.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(
        optics: &Optics,
        lines: &Lines<S>,
        group: &Group,
        pick: impl Pick,
        lanes: u16,
        before: Floats<S>,
    ) -> Option<Self> {
        let (way, simd) = (lines.direction, before.simd);
        let (zero, one) = (Floats::splat(simd, 0.0), Floats::splat(simd, 1.0));
        let mut aside = way;
        for (axis, aside) in aside.iter_mut().enumerate() {
            *aside = pick.value(simd, &group.center[axis]) - lines.start[axis];
        }
        let middle = dot(aside, way);
        // From the centre to the chord's middle.
        for (aside, way) in aside.iter_mut().zip(way) {
            *aside = middle * way - *aside;
        }
        let squared = pick.value(simd, &group.squared);
        let (inside, short) = (squared - dot(aside, aside), (middle - before).max(0.0));
        let is_met = inside.simd_gt(short * short) & mask(simd, lanes);
        if is_met.to_bitmask() == 0 {
            return None;
        }
        let half = is_met.select(inside, one).sqrt();

        // A plane only moves an end.
        let (mut near, mut far, mut gaps) = (-one, one, [[zero; 2]; Cuts::MOST]);
        for (slot, gaps) in gaps.iter_mut().enumerate() {
            if pick.lanes(group.used[slot]) & lanes != 0 {
                let [x, y, z] = &group.planes[slot];
                let plane = [pick.value(simd, x), pick.value(simd, y), pick.value(simd, z)];
                *gaps = [1.0 - dot(aside, plane), dot(way, plane) * half];
                [near, far] = cut([near, far], *gaps);
            }
        }
        // The weight is taken halfway between the new ends, so it does not depend on how much of the chord a ray uses.
        let (halfway, q) = ((near + far) * 0.5, inside / squared);
        let mut stamp = pick.value(simd, &group.weight) * q * q;
        for (slot, [gap, approach]) in gaps.into_iter().enumerate() {
            if pick.lanes(group.used[slot]) & lanes != 0 {
                stamp *= ease_lanes((gap - approach * halfway) * pick.value(simd, &group.steepness[slot]));
            }
        }

        let per_half = 1.0 / half;
        let ends = [near.max((lines.from - middle) * per_half), far];
        Some(Self { middle, half, per_half, ends, stamp, classic: None }.in_layers(optics, group, pick, q, is_met))
    }

    /// Chords that reach so far from their middles, and are cut to `ends` that are distances from those.
    #[inline(always)]
    pub fn of_reach(middle: Floats<S>, half: Floats<S>, [near, far]: [Floats<S>; 2], stamp: Floats<S>) -> Self {
        let per_half = 1.0 / half;
        Self { middle, half, per_half, ends: [near * per_half, far * per_half], stamp, classic: None }
    }

    /// Gives each stamp its layer's profile, and empties the chords that count for nothing.
    #[inline(always)]
    pub fn in_layers(
        self,
        optics: &Optics,
        group: &Group,
        pick: impl Pick,
        q: Floats<S>,
        is_met: mask32x16<S>,
    ) -> Self {
        let (Self { middle, ends: [near, far], .. }, simd) = (self, q.simd);
        let (zero, one) = (Floats::splat(simd, 0.0), Floats::splat(simd, 1.0));
        let bottom = pick.lanes(group.layers[Layer::Bottom as usize]);
        let peaks = |optics: Optics| [Layer::Bottom, Layer::Sprite].map(|layer| optics.profile(layer).peak);
        let [thick, thin] = peaks(optics.billow());
        let mut peak = mask(simd, bottom).select(one * thick, one * thin) * optics.extinction;
        let mut classic = None;
        if optics.look == Look::Classic {
            let (billows, [thick, thin]) = (pick.lanes(group.billows), peaks(*optics));
            peak = mask(simd, billows).select(peak, mask(simd, bottom).select(one * thick, q * thin));
            classic = Some([bottom & !billows, pick.lanes(group.layers[Layer::Sprite as usize]) & !billows, billows]);
        }
        let stamp = self.stamp * peak;

        // This also leaves out every NaN.
        let counts = is_met & near.simd_lt(far) & stamp.simd_gt(0.0);
        let ends = [counts.select(near, zero), counts.select(far, zero)];
        Self { middle: counts.select(middle, zero), ends, stamp: counts.select(stamp, zero), classic, ..self }
    }

    /// No stretch of this length has a greater share of each one's smoke.
    #[inline(always)]
    pub fn most_share_in(&self, length: Floats<S>) -> Floats<S> {
        let profile = if self.classic.is_some() { Profile::TIGHT } else { Profile::WIDE };
        self.per_half * (length * profile.share[0])
    }

    /// How far along its line each begins and ends. A miss is inside out.
    #[inline(always)]
    pub fn extents(&self) -> [Floats<S>; 2] {
        let (counts, endless) = (self.stamp.simd_gt(0.0), Floats::splat(self.stamp.simd, f32::MAX));
        let (near, far) = (self.middle + self.ends[0] * self.half, self.middle + self.ends[1] * self.half);
        [counts.select(near, endless), counts.select(far, -endless)]
    }

    /// The share of each one's smoke that lies before a distance along its line.
    #[inline(always)]
    pub fn share_before(&self, distance: Floats<S>) -> Floats<S> {
        self.share_to(self.place_of(distance)) - self.share_to(self.ends[0])
    }

    #[inline(always)]
    pub fn share_between(&self, from: Floats<S>, to: Floats<S>) -> Floats<S> {
        self.share_to(self.place_of(to)) - self.share_to(self.place_of(from))
    }

    #[inline(always)]
    fn place_of(&self, distance: Floats<S>) -> Floats<S> {
        ((distance - self.middle) * self.per_half).max(self.ends[0]).min(self.ends[1])
    }

    #[inline(always)]
    fn share_to(&self, place: Floats<S>) -> Floats<S> {
        let wide = Profile::WIDE.shares_to(place);
        let Some([bottom, _, billows]) = self.classic else { return wide };
        mask(place.simd, bottom | billows).select(wide, Profile::TIGHT.shares_to(place))
    }

    /// Adds a share of each one's smoke.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add(&self, share: Floats<S>, sums: &mut Sums<S>) {
        let (amount, simd) = (self.stamp * share.max(0.0), share.simd);
        let Some([bottom, sprites, billows]) = self.classic else { return sums.depth += rounded(amount) };
        let zero = Floats::splat(simd, 0.0);
        sums.bottom += mask(simd, bottom).select(rounded(amount), zero);
        sums.top += mask(simd, bottom | sprites | billows).select(zero, rounded(amount));
        sums.depth += mask(simd, billows).select(rounded(amount), zero);
        if sprites != 0 {
            sums.depth += mask(simd, sprites).select(rounded(optical_depth(amount)), zero);
        }
    }
}

/// What a plane leaves of some chords' ends, by their middles' gap from it, and what that loses in a unit of their length.
#[inline(always)]
pub(super) fn cut<S: Simd>([near, far]: [Floats<S>; 2], [gap, approach]: [Floats<S>; 2]) -> [Floats<S>; 2] {
    let end = gap / approach;
    [
        (approach.simd_lt(0.0) & end.simd_gt(near)).select(end, near),
        (approach.simd_gt(0.0) & end.simd_lt(far)).select(end, far),
    ]
}

/// What [`Hiding`] holds, in lanes.
pub(super) struct Sums<S: Simd> {
    bottom: Floats<S>,
    top: Floats<S>,
    depth: Floats<S>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub fn load(simd: S, [bottom, top, depth]: &[Column; 3]) -> Self {
        Self { bottom: load(simd, bottom), top: load(simd, top), depth: load(simd, depth) }
    }

    #[inline(always)]
    pub fn store(&self) -> [Column; 3] {
        [self.bottom.to_array(), self.top.to_array(), self.depth.to_array()]
    }

    /// For lanes that are all of one line.
    #[inline(always)]
    pub fn add_to(&self, hiding: &mut Hiding, optics: &Optics) {
        hiding.depth += self.depth.reduce_sum();
        if optics.look == Look::Classic {
            hiding.bottom += self.bottom.reduce_sum();
            hiding.top += self.top.reduce_sum();
        }
    }

    /// For lanes that are a line each: the optical depth of all its layers.
    #[inline(always)]
    pub fn optical_depths(&self, optics: &Optics) -> Floats<S> {
        let under = 1.0 - self.bottom.min(1.0) * optics.bottom_opacity;
        let covered = 1.0 - under * (1.0 - self.top.min(1.0) * optics.top_opacity);
        (self.depth + optical_depth(covered)).min(1.7 * ROUNDER)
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
    #[inline]
    pub fn transmittance(&self, optics: &Optics) -> f32 {
        (1.0 - optics.bottom_opacity * self.bottom.min(1.0))
            * (1.0 - optics.top_opacity * self.top.min(1.0))
            * if self.depth == 0.0 { 1.0 } else { libm::expf(-self.depth) }
    }
}

#[inline(always)]
pub(super) fn rounded<S: Simd>(amount: Floats<S>) -> Floats<S> {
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
    let square = ratio * ratio;
    let logarithm =
        power * std::f32::consts::LN_2 + ratio * (((square * (2.0 / 7.0) + 0.4) * square + 2.0 / 3.0) * square + 2.0);
    clear.simd_gt(0.0).select(-logarithm, Floats::splat(simd, 2.0 * ROUNDER))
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
