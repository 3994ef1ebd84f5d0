//! When births fall. Each cause of births counts its own, so a birth's number is the same at any frame rate.

use serde::{Deserialize, Serialize};

use crate::EmitterRecipe;
use crate::limits::MAX_MAGNITUDE;
use crate::state::Invariants;
use crate::step::Ticks;

/// A birth number is its cause above this many bits of count.
const COUNT_BITS: u32 = 56;
/// Later causes lie on top of earlier ones, so that a steady flow covers the burst that began it.
const BY_DISTANCE: u64 = 254;
const BY_RATE: u64 = 255;

/// Births that fall evenly within one step, in groups of one or more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub count: u64,
    cause: u64,
    first: u64,
    group: u64,
    /// Seconds into the step of the first group, and between groups.
    start: f64,
    spacing: f64,
}

impl Run {
    #[inline]
    pub fn number(&self, index: u64) -> u64 {
        self.cause << COUNT_BITS | self.first.wrapping_add(index) & ((1 << COUNT_BITS) - 1)
    }

    /// Seconds into the step.
    #[inline]
    pub fn time(&self, index: u64) -> f64 {
        let group = if self.group == 1 { index } else { index / self.group };
        self.start + group as f64 * self.spacing
    }

    /// How many of its births fall no later than `time`.
    pub fn count_until(&self, time: f64) -> u64 {
        if time < self.start {
            return 0;
        }
        let groups = if self.spacing > 0.0 { (time - self.start) / self.spacing + 1.0 } else { 1.0 };
        (groups as u64).saturating_mul(self.group).min(self.count)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub elapsed: Ticks,
    pub stopped: bool,
    /// The rate has been this since `rate_since`, when `rate_lead` of a birth (-1 to 0) was owed. Births are worked
    /// out from these three and the clock, never summed, so the way that time is cut cannot change them.
    rate: f64,
    rate_since: Ticks,
    rate_lead: f64,
    /// What is owed by distance, from -1 to 0.
    distance_lead: f64,
    by_rate: u64,
    by_distance: u64,
    /// Rounds of timed bursts before the last start.
    rounds: u64,
}

impl Schedule {
    /// Starts over, with birth numbers that have not been used.
    pub fn restart(&mut self, recipe: &EmitterRecipe) {
        let rounds =
            period(recipe).map_or(0, |period| self.elapsed.0 / period.0).wrapping_add(self.rounds).wrapping_add(1);
        *self = Self { by_rate: self.by_rate, by_distance: self.by_distance, rounds, ..Self::default() };
    }

    /// Whether no birth is still to come.
    pub fn has_ended(&self, recipe: &EmitterRecipe) -> bool {
        self.stopped || (period(recipe).is_none() && self.elapsed > Ticks::of_setting(recipe.duration))
    }

    /// Seconds since the start, or since the loop last came round, at `offset` seconds after `elapsed`.
    pub fn round_time(recipe: &EmitterRecipe, elapsed: Ticks, offset: f64) -> f64 {
        let time = elapsed + Ticks::of_frame(offset).unwrap_or_default();
        period(recipe).map_or(time, |period| Ticks(time.0 % period.0)).seconds()
    }

    /// Hands over the births from now until just before `dt` later, in which time the emitter travels `distance`.
    pub fn advance(&mut self, recipe: &EmitterRecipe, dt: Ticks, distance: f32, mut births: impl FnMut(Run)) {
        if self.stopped || recipe.paused || dt == Ticks::ZERO {
            return;
        }
        let (start, end) = (self.elapsed, self.elapsed + dt);
        self.elapsed = end;
        let mut hand_over = |run: Run| (run.count > 0).then(|| births(run));

        let (duration, period) = (Ticks::of_setting(recipe.duration), period(recipe));
        for (cause, burst) in (0..).zip(recipe.bursts.iter()) {
            let at = Ticks::of_setting(burst.at);
            let rounds_before = |time: Ticks| match period {
                _ if at > duration => 0,
                Some(period) => (time - at).0.div_ceil(period.0),
                None => u64::from(at < time),
            };
            let (round, group, period) = (rounds_before(start), u64::from(burst.count), period.unwrap_or_default());
            hand_over(Run {
                count: (rounds_before(end) - round).saturating_mul(group),
                cause,
                first: self.rounds.wrapping_add(round).wrapping_mul(group),
                group,
                start: (at + period.times(round) - start).seconds(),
                spacing: period.seconds(),
            });
        }

        let end = if period.is_some() { end } else { end.min(duration) };
        if start < end {
            let throttled = |rate: f64| (rate * f64::from(recipe.intensity)).min(MAX_MAGNITUDE.into());
            hand_over(self.rate_run(throttled(recipe.emit_rate), start, end));
            let per_second = f64::from(distance) * throttled(recipe.emit_per_unit.into()) / dt.seconds();
            hand_over(self.distance_run(per_second, end - start));
        }
    }

    fn rate_run(&mut self, rate: f64, start: Ticks, end: Ticks) -> Run {
        if rate != self.rate {
            (self.rate_lead, self.rate_since, self.rate) = (lead(self.owed_by_rate(start)), start, rate);
        }
        steady_run(BY_RATE, self.owed_by_rate(start), self.owed_by_rate(end), rate, &mut self.by_rate)
    }

    fn owed_by_rate(&self, time: Ticks) -> f64 {
        self.rate_lead + (time - self.rate_since).0 as f64 * self.rate / Ticks::PER_SECOND
    }

    fn distance_run(&mut self, per_second: f64, during: Ticks) -> Run {
        let (before, after) = (self.distance_lead, self.distance_lead + per_second * during.seconds());
        self.distance_lead = lead(after);
        steady_run(BY_DISTANCE, before, after, per_second, &mut self.by_distance)
    }
}

/// A birth falls each time that what is owed passes a whole number.
fn steady_run(cause: u64, before: f64, after: f64, per_second: f64, born: &mut u64) -> Run {
    let (first, count) = (*born, (after.ceil() - before.ceil()) as u64);
    *born = first.wrapping_add(count);
    let spacing = (1.0 / per_second).min(f64::from(f32::MAX));
    Run { count, cause, first, group: 1, start: -lead(before) * spacing, spacing }
}

fn lead(owed: f64) -> f64 {
    (owed - owed.ceil()).max(-1.0 + f64::EPSILON)
}

fn period(recipe: &EmitterRecipe) -> Option<Ticks> {
    Some(Ticks::of_setting(recipe.duration)).filter(|&duration| recipe.looping && duration > Ticks::ZERO)
}

impl Invariants for Schedule {
    fn hold(&self) -> bool {
        [self.rate_lead, self.distance_lead].iter().all(|lead| (-1.0..=0.0).contains(lead))
            && crate::settings::rule::RATE.allows(&self.rate)
    }
}
