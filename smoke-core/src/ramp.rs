use serde::{Deserialize, Serialize};

use crate::Color;

/// One stop of a ramp over a particle's life. Between stops a ramp is linear; outside them it is level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Stop<T> {
    /// The share of the life, from 0 to 1.
    pub at: f32,
    /// The ramp's value there.
    pub value: T,
}

impl<T> Stop<T> {
    /// A stop with this value at this share of the life.
    pub const fn new(at: f32, value: T) -> Self {
        Self { at, value }
    }
}

pub(crate) trait Mix: Copy {
    /// Exactly `self` at 0 and `end` at 1, which `self + (end - self) * t` is not.
    fn mix(self, end: Self, t: f32) -> Self;
}

impl Mix for f32 {
    #[inline(always)]
    fn mix(self, end: Self, t: f32) -> Self {
        self * (1.0 - t) + end * t
    }
}

impl Mix for Color {
    #[inline(always)]
    fn mix(self, end: Self, t: f32) -> Self {
        Self::new(self.r.mix(end.r, t), self.g.mix(end.g, t), self.b.mix(end.b, t), self.a.mix(end.a, t))
    }
}

/// The value at `t` of a ramp that has stops.
#[inline(always)]
pub(crate) fn sample<T: Mix>(stops: &[Stop<T>], t: f32) -> Option<T> {
    let passed = stops.iter().filter(|stop| stop.at <= t).count();
    let before = stops.get(passed.saturating_sub(1))?;
    Some(match stops.get(passed) {
        Some(after) if passed > 0 => before.value.mix(after.value, (t - before.at) / (after.at - before.at)),
        _ => before.value,
    })
}

/// Rises smoothly from 0 to 1 as `x` does.
#[inline(always)]
pub(crate) fn ease(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}
