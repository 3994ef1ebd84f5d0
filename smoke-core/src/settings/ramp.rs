use glam::Vec4;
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
        bytemuck::cast(bytemuck::cast::<_, Vec4>(self) * (1.0 - t) + bytemuck::cast::<_, Vec4>(end) * t)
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

/// [`sample`] at each of `shares`, with no branch, so that it runs in SIMD lanes. With no stops it does nothing.
#[inline(always)]
pub(crate) fn sample_all(stops: &[Stop<f32>], shares: &[f32], values: &mut [f32]) {
    let (Some(first), Some(last)) = (stops.first(), stops.last()) else { return };
    values.fill(first.value);
    for [before, after] in stops.array_windows() {
        for (value, &t) in values.iter_mut().zip(shares) {
            let between = before.value.mix(after.value, (t - before.at) / (after.at - before.at));
            *value = if before.at <= t { between } else { *value };
        }
    }
    values.iter_mut().zip(shares).for_each(|(value, &t)| *value = if last.at <= t { last.value } else { *value });
}

/// Rises smoothly from 0 to 1 as `x` does.
#[inline(always)]
pub(crate) fn ease(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}
