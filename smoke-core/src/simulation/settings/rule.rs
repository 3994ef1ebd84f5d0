//! What a setting may be. A rule's error completes the sentence "it must be …".

use std::fmt::Debug;

use glam::Vec3;

use crate::limits::{MAX_CHARGES, MAX_LIST, MAX_MAGNITUDE, MAX_PARTICLES, MAX_PUFFS, MAX_SECONDS};
use crate::simulation::space::in_range;
use crate::{Color, Error, List, Stop};

pub(crate) type Verdict = Result<(), &'static str>;

pub(crate) struct Rule<T> {
    /// The least and the most of each number in a value, for an editor to show.
    pub range: Option<[f64; 2]>,
    pub test: fn(&T) -> Verdict,
}

impl<T: Debug> Rule<T> {
    #[inline]
    pub fn check(&self, value: &T) -> Verdict {
        (self.test)(value)
    }

    #[inline]
    pub fn allows(&self, value: &T) -> bool {
        self.check(value).is_ok()
    }

    /// Checks a setting, if it is given. It is compiled once for each type, however many settings have that type.
    #[inline(never)]
    pub fn check_given(&self, name: &'static str, value: &Option<T>) -> Result<(), Error> {
        value.as_ref().map_or(Ok(()), |value| self.check_setting(name, value))
    }

    #[inline]
    pub fn check_setting(&self, name: &'static str, value: &T) -> Result<(), Error> {
        self.check(value).map_err(|expected| broken(name, value, expected))
    }
}

#[cold]
pub(crate) fn broken(name: &'static str, value: &dyn Debug, expected: &'static str) -> Error {
    Error::Setting { name, value: format!("{value:?}"), expected }
}

pub(crate) fn require(holds: bool, expected: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(expected) }
}

/// The rule of a number that lies between two others, or on one.
macro_rules! between {
    ($least:expr, $most:expr, $expected:literal) => {
        $crate::simulation::settings::rule::Rule {
            range: Some([$least as f64, $most as f64]),
            test: |value| $crate::simulation::settings::rule::require(($least..=$most).contains(value), $expected),
        }
    };
}

pub(crate) use between;

const MOST: f64 = MAX_MAGNITUDE as f64;

pub(crate) const AMOUNT: Rule<f32> = between!(0.0, MAX_MAGNITUDE, "from 0 to 1e9");
pub(crate) const POSITIVE: Rule<f32> = between!(1e-9, MAX_MAGNITUDE, "from 1e-9 to 1e9");
pub(crate) const SIGNED: Rule<f32> = between!(-MAX_MAGNITUDE, MAX_MAGNITUDE, "from -1e9 to 1e9");
pub(crate) const SHARE: Rule<f32> = between!(0.0, 1.0, "from 0 to 1");
pub(crate) const FACTOR: Rule<f32> = between!(-1000.0, 1000.0, "from -1000 to 1000");
pub(crate) const SCALE: Rule<f32> = between!(1e-6, 1e6, "from 1e-6 to 1e6");
pub(crate) const LEANING: Rule<f32> = between!(-1.0, 1.0, "from -1 to 1");
pub(crate) const THICKNESS: Rule<f32> = between!(0.0, 10.0, "from 0 to 10");
pub(crate) const VOLUME: Rule<f32> = between!(0.0, 1e27, "from 0 to 1e27");
pub(crate) const FLOW: Rule<f32> = between!(-1e27, 1e27, "from -1e27 to 1e27");
pub(crate) const RATE: Rule<f64> = between!(0.0, MOST, "from 0 to 1e9");
pub(crate) const SECONDS: Rule<f64> = between!(0.0, MAX_SECONDS, "from 0 to 1e9 seconds");
pub(crate) const SIGNED_SECONDS: Rule<f64> = between!(-MAX_SECONDS, MAX_SECONDS, "from -1e9 to 1e9 seconds");
pub(crate) const CAPACITY: Rule<u32> = between!(0, MAX_PARTICLES, "at most 16 million");
pub(crate) const CELLS: Rule<u32> = between!(1, 256, "from 1 to 256");
pub(crate) const CELL: Rule<u32> = between!(0, 65_536, "at most 65,536");
pub(crate) const CHARGES: Rule<u32> = between!(0, MAX_CHARGES, "at most 1 million");
pub(crate) const PUFFS: Rule<u32> = between!(0, MAX_PUFFS, "at most 100,000");

pub(crate) const VECTOR: Rule<Vec3> =
    Rule { range: SIGNED.range, test: |&vector| require(in_range(vector), "a vector of numbers from -1e9 to 1e9") };

pub(crate) const EXTENT: Rule<Vec3> = Rule {
    range: AMOUNT.range,
    test: |&size| require(in_range(size) && size.min_element() >= 0.0, "a vector of numbers from 0 to 1e9"),
};

pub(crate) const DIRECTION: Rule<Vec3> = Rule {
    range: SIGNED.range,
    test: |&way| require(in_range(way) && way.try_normalize().is_some(), "a finite vector other than zero"),
};

pub(crate) const COLOR: Rule<Color> = Rule {
    range: SHARE.range,
    test: |color| require(color.to_array().iter().all(|it| SHARE.allows(it)), "a colour with channels from 0 to 1"),
};

const GROWTH: Rule<f32> = between!(0.0, 1000.0, "a list of stops with values from 0 to 1000");

pub(crate) const SIZE_RAMP: Rule<List<Stop<f32>>> =
    Rule { range: GROWTH.range, test: |stops| ramp(stops, GROWTH.test) };

pub(crate) const COLOR_RAMP: Rule<List<Stop<Color>>> = Rule {
    range: COLOR.range,
    test: |stops| ramp(stops, |color| require(COLOR.allows(color), "a list of stops with channels from 0 to 1")),
};

fn ramp<T>(stops: &[Stop<T>], value: impl Fn(&T) -> Verdict) -> Verdict {
    require(stops.len() <= MAX_LIST, "a list of at most 64 stops")?;
    let in_order = stops.is_sorted_by_key(|stop| stop.at) && stops.iter().all(|stop| SHARE.allows(&stop.at));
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
