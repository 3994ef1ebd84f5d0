//! What a setting may be. A rule's error completes the sentence "it must be …".

use std::fmt::Debug;
use std::ops::RangeInclusive;

use glam::Vec3;

use crate::limits::{MAX_CHARGES, MAX_LIST, MAX_MAGNITUDE, MAX_PARTICLES, MAX_PUFFS, MAX_SECONDS};
use crate::space::in_range;
use crate::{Color, Error, List, Stop};

pub(crate) type Verdict = Result<(), &'static str>;

pub(crate) fn broken(name: &'static str, value: &dyn Debug, expected: &'static str) -> Error {
    Error::Setting { name, value: format!("{value:?}"), expected }
}

pub(crate) fn require(holds: bool, expected: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(expected) }
}

fn within<T: PartialOrd>(value: &T, range: RangeInclusive<T>, expected: &'static str) -> Verdict {
    require(range.contains(value), expected)
}

pub(crate) fn any<T>(_: &T) -> Verdict {
    Ok(())
}

pub(crate) fn amount(value: &f32) -> Verdict {
    within(value, 0.0..=MAX_MAGNITUDE, "from 0 to 1e9")
}

pub(crate) fn positive(value: &f32) -> Verdict {
    within(value, 1e-9..=MAX_MAGNITUDE, "from 1e-9 to 1e9")
}

pub(crate) fn signed(value: &f32) -> Verdict {
    within(value, -MAX_MAGNITUDE..=MAX_MAGNITUDE, "from -1e9 to 1e9")
}

pub(crate) fn share(value: &f32) -> Verdict {
    within(value, 0.0..=1.0, "from 0 to 1")
}

pub(crate) fn factor(value: &f32) -> Verdict {
    within(value, -1000.0..=1000.0, "from -1000 to 1000")
}

pub(crate) fn scale(value: &f32) -> Verdict {
    within(value, 1e-6..=1e6, "from 1e-6 to 1e6")
}

pub(crate) fn rate(value: &f64) -> Verdict {
    within(value, 0.0..=f64::from(MAX_MAGNITUDE), "from 0 to 1e9")
}

pub(crate) fn seconds(value: &f64) -> Verdict {
    within(value, 0.0..=MAX_SECONDS, "from 0 to 1e9 seconds")
}

pub(crate) fn signed_seconds(value: &f64) -> Verdict {
    within(value, -MAX_SECONDS..=MAX_SECONDS, "from -1e9 to 1e9 seconds")
}

pub(crate) fn capacity(value: &u32) -> Verdict {
    within(value, 0..=MAX_PARTICLES, "at most 16 million")
}

pub(crate) fn charges(value: &u32) -> Verdict {
    within(value, 0..=MAX_CHARGES, "at most 1 million")
}

pub(crate) fn puffs(value: &u32) -> Verdict {
    within(value, 0..=MAX_PUFFS, "at most 100,000")
}

pub(crate) fn vector(value: &Vec3) -> Verdict {
    require(in_range(*value), "a vector of numbers from -1e9 to 1e9")
}

pub(crate) fn extent(value: &Vec3) -> Verdict {
    require(in_range(*value) && value.min_element() >= 0.0, "a vector of numbers from 0 to 1e9")
}

pub(crate) fn direction(value: &Vec3) -> Verdict {
    require(in_range(*value) && value.try_normalize().is_some(), "a finite vector other than zero")
}

pub(crate) fn color(value: &Color) -> Verdict {
    require(value.to_array().iter().all(|channel| share(channel).is_ok()), "a colour with channels from 0 to 1")
}

pub(crate) fn size_ramp(stops: &List<Stop<f32>>) -> Verdict {
    ramp(stops, |value| within(value, 0.0..=1000.0, "a list of stops with values from 0 to 1000"))
}

pub(crate) fn color_ramp(stops: &List<Stop<Color>>) -> Verdict {
    ramp(stops, |value| color(value).map_err(|_| "a list of stops with channels from 0 to 1"))
}

fn ramp<T>(stops: &[Stop<T>], value: impl Fn(&T) -> Verdict) -> Verdict {
    require(stops.len() <= MAX_LIST, "a list of at most 64 stops")?;
    let in_order = stops.is_sorted_by_key(|stop| stop.at) && stops.iter().all(|stop| share(&stop.at).is_ok());
    require(in_order, "a list of stops whose `at` rises from 0 to 1")?;
    stops.iter().try_for_each(|stop| value(&stop.value))
}

/// Settles the ends of a range. An end that was left unset gives way to one that was given.
pub(crate) fn range(name: &'static str, given: [Option<f32>; 2], low: &mut f32, high: &mut f32) -> Result<(), Error> {
    match given {
        _ if low <= high => {}
        [Some(_), Some(_)] => return Err(broken(name, low, "no more than its maximum")),
        [Some(_), None] => *high = *low,
        [None, _] => *low = *high,
    }
    Ok(())
}
