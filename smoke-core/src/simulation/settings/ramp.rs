use fearless_simd::prelude::*;
use glam::Vec4;
use serde::{Deserialize, Serialize};

use crate::Color;
use crate::simulation::lanes::Floats;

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

/// [`Mix::mix`] in lanes.
#[inline(always)]
pub(crate) fn mix_lanes<S: Simd>(start: Floats<S>, end: Floats<S>, t: Floats<S>) -> Floats<S> {
    start * (1.0 - t) + end * t
}

/// [`sample`] in lanes, for each of a value's `channels`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn sample_lanes<S: Simd, T: Copy, const N: usize>(
    stops: &[Stop<T>],
    channels: impl Fn(T) -> [f32; N],
    t: Floats<S>,
) -> Option<[Floats<S>; N]> {
    let (first, last, mut values) = (channels(stops.first()?.value), stops.last()?, [t; N]);
    for channel in 0..N {
        values[channel] = Floats::splat(t.simd, first[channel]);
    }
    for [before, after] in stops.array_windows() {
        let (has_passed, share) = (t.simd_ge(before.at), (t - before.at) / (after.at - before.at));
        let (start, end) = (channels(before.value), channels(after.value));
        for channel in 0..N {
            values[channel] = has_passed.select((1.0 - share) * start[channel] + share * end[channel], values[channel]);
        }
    }
    let (has_ended, end) = (t.simd_ge(last.at), channels(last.value));
    for channel in 0..N {
        values[channel] = has_ended.select(Floats::splat(t.simd, end[channel]), values[channel]);
    }
    Some(values)
}

/// Rises smoothly from 0 to 1 as `x` does.
#[inline(always)]
pub(crate) fn ease(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

#[inline(always)]
pub(crate) fn ease_lanes<S: Simd>(x: Floats<S>) -> Floats<S> {
    let x = x.max(0.0).min(1.0);
    x * x * (3.0 - x * 2.0)
}
