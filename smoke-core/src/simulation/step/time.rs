use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::limits::MAX_SECONDS;

/// Whole nanoseconds, so that a timer is as exact after a month as at the start. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Ticks(pub u64);

impl Ticks {
    pub const ZERO: Self = Self(0);
    /// No sum reaches this.
    pub const FOREVER: Self = Self(u64::MAX);
    const LONGEST: Self = Self(u64::MAX - 1);
    pub const PER_SECOND: f64 = 1e9;

    /// A frame's length, unless it is negative or not finite.
    pub fn of_frame(seconds: f64) -> Option<Self> {
        (seconds.is_finite() && seconds >= 0.0)
            .then(|| Self((seconds.min(MAX_SECONDS) * Self::PER_SECOND + 0.5) as u64))
    }

    /// A setting, to the nearest microsecond: three times 0.3 is then exactly 0.9. Below zero it is zero.
    pub fn of_setting(seconds: f64) -> Self {
        Self(((seconds * 1e6 + 0.5) as u64).saturating_mul(1000))
    }

    /// A setting that says how long something lasts. At the limit, it never ends.
    pub fn of_span(seconds: f64) -> Self {
        if seconds >= MAX_SECONDS { Self::FOREVER } else { Self::of_setting(seconds) }
    }

    /// What to take from a clock so that it never fills up. What is left is still past every setting, and has the same
    /// phase in the 64 seconds after which turbulence repeats.
    pub fn surplus(self) -> Self {
        const STRIDE: u64 = 64 * Ticks::PER_SECOND as u64;
        Self(self.0.saturating_sub((2.0 * MAX_SECONDS * Self::PER_SECOND) as u64) / STRIDE * STRIDE)
    }

    /// A clock that has no end, `dt` later.
    pub fn ticked(self, dt: Self) -> Self {
        self - self.surplus() + dt
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND
    }

    /// This as a share of `whole`; none of nothing.
    pub fn share_of(self, whole: Self) -> f32 {
        if whole == Self::ZERO { 0.0 } else { (self.0 as f64 / whole.0 as f64) as f32 }
    }

    pub fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0).min(Self::LONGEST.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
