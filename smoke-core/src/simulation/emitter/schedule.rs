//! When births fall. Each cause of births counts its own, so a birth's number is the same at any frame rate.

use std::mem;

use serde::{Deserialize, Serialize};

use crate::EmitterRecipe;
use crate::limits::MAX_MAGNITUDE;
use crate::simulation::state::Invariants;
use crate::simulation::step::Ticks;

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

    /// Without its births by rate that fall no later than `time`.
    pub fn steady_only_after(self, time: f64) -> Self {
        let skipped = if self.cause == BY_RATE { self.count_until(time) } else { 0 };
        Self { count: self.count - skipped, first: self.first.wrapping_add(skipped), start: self.time(skipped), ..self }
    }

    /// With the numbers of one of the copies that share a pool.
    pub fn of_strand(self, strand: u32) -> Self {
        Self { first: self.first.wrapping_add(u64::from(strand) << super::sprites::STRAND_SHIFT), ..self }
    }

    /// Without its births that fall later than `time`.
    pub fn until(self, time: f64) -> Self {
        Self { count: self.count_until(time), ..self }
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
pub(crate) struct Schedule {
    /// Since the start, less what [`rewind`](Self::rewind) has taken off.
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
    /// Rounds of timed bursts before `elapsed` began.
    rounds: u64,
    /// The numbers that timed bursts took before their counts last changed.
    #[serde(default)]
    by_bursts: u64,
    /// A bit for each timed burst that was moved across the present: it is owed at once, or has had its turn.
    #[serde(default)]
    owed_bursts: u64,
    #[serde(default)]
    spent_bursts: u64,
}

impl Schedule {
    /// Starts over, with birth numbers that have not been used.
    pub fn restart(&mut self, recipe: &EmitterRecipe) {
        let rounds =
            period(recipe).map_or(0, |period| self.elapsed.0 / period.0).wrapping_add(self.rounds).wrapping_add(1);
        let Self { by_rate, by_distance, by_bursts, .. } = *self;
        *self = Self { by_rate, by_distance, by_bursts, rounds, ..Self::default() };
    }

    /// Goes on from the same time within the round under a new recipe. If that is past a loop's new end, the next
    /// round begins now.
    pub fn retune(&mut self, old: &EmitterRecipe, new: &EmitterRecipe) {
        if (old.duration, old.looping, &old.bursts) == (new.duration, new.looping, &new.bursts) {
            return;
        }
        self.drop_past_rounds(old);
        self.retime_bursts(old, new);
        if !old.bursts.iter().map(|burst| burst.count).eq(new.bursts.iter().map(|burst| burst.count)) {
            let most = old.bursts.iter().map(|burst| u64::from(burst.count)).max().unwrap_or(0);
            self.by_bursts = self.by_bursts.wrapping_add(self.rounds.wrapping_add(1).wrapping_mul(most));
            self.rounds = 0;
        }
        if period(new).is_some_and(|period| self.elapsed > period) {
            self.rewind(self.elapsed);
            (self.rounds, self.spent_bursts) = (self.rounds.wrapping_add(1), 0);
        }
    }

    /// Lets each burst of a loop fall once in this round, wherever it is moved. With no loop, a burst that has fallen
    /// and is moved to a later time falls again.
    fn retime_bursts(&mut self, old: &EmitterRecipe, new: &EmitterRecipe) {
        let (was_owed, was_spent) = (mem::take(&mut self.owed_bursts), mem::take(&mut self.spent_bursts));
        if old.bursts.len() != new.bursts.len() || self.has_ended(old) {
            return;
        }
        for (index, (before, after)) in old.bursts.iter().zip(&*new.bursts).enumerate() {
            let (bit, is_past) = (1 << index, |at: f64| Ticks::of_setting(at) < self.elapsed);
            let has_fallen = was_spent & bit != 0 || (is_past(before.at) && was_owed & bit == 0);
            match (has_fallen, is_past(after.at)) {
                (false, true) if after.at <= new.duration => self.owed_bursts |= bit,
                (true, false) if period(new).is_some() => self.spent_bursts |= bit,
                _ => {}
            }
        }
    }

    /// Leaves `elapsed` within the round that is under way, its last instant included.
    fn drop_past_rounds(&mut self, recipe: &EmitterRecipe) {
        if let Some(period) = period(recipe).filter(|&period| self.elapsed > period) {
            let past = (self.elapsed.0 - 1) / period.0;
            self.rewind(period.times(past));
            (self.rounds, self.spent_bursts) = (self.rounds.wrapping_add(past), 0);
        }
    }

    /// Sets the clock back, and keeps the share of a birth that is owed.
    fn rewind(&mut self, by: Ticks) {
        self.rate_lead = lead(self.owed_by_rate(self.elapsed));
        self.elapsed = self.elapsed - by;
        self.rate_since = self.elapsed;
    }

    /// Whether no birth is still to come.
    pub fn has_ended(&self, recipe: &EmitterRecipe) -> bool {
        self.stopped || (period(recipe).is_none() && self.elapsed > Ticks::of_span(recipe.duration))
    }

    /// Seconds since the start, or since the loop last came round, at `offset` seconds after `elapsed`.
    pub fn round_time(recipe: &EmitterRecipe, elapsed: Ticks, offset: f64) -> f64 {
        let time = elapsed + Ticks::of_frame(offset).unwrap_or_default();
        period(recipe).map_or(time, |period| Ticks(time.0 % period.0)).seconds()
    }

    /// Hands over the births from now until just before `dt` later, in which time the emitter travels `distance`.
    pub(super) fn advance(&mut self, recipe: &EmitterRecipe, dt: Ticks, distance: f32, mut births: impl FnMut(Run)) {
        if self.stopped || recipe.paused || dt == Ticks::ZERO {
            return;
        }
        let (start, end) = (self.elapsed, self.elapsed + dt);
        self.elapsed = end;
        let mut take = |run: Run| _ = (run.count > 0).then(|| births(run));
        self.burst_runs(recipe, start, end, &mut take);

        let last = if period(recipe).is_some() { end } else { end.min(Ticks::of_span(recipe.duration)) };
        if start < last {
            let throttled = |rate: f64| (rate * f64::from(recipe.intensity)).min(MAX_MAGNITUDE.into());
            take(self.rate_run(throttled(recipe.emit_rate), start, last));
            let per_second = f64::from(distance) * throttled(recipe.emit_per_unit.into()) / dt.seconds();
            take(self.distance_run(per_second, last - start));
        }
        if end.surplus() > Ticks::ZERO {
            self.drop_past_rounds(recipe);
            self.rewind(self.elapsed.surplus());
        }
    }

    fn burst_runs(&mut self, recipe: &EmitterRecipe, start: Ticks, end: Ticks, mut take: impl FnMut(Run)) {
        let (duration, period) = (Ticks::of_span(recipe.duration), period(recipe));
        let owed = mem::take(&mut self.owed_bursts);
        for (cause, burst) in (0..).zip(recipe.bursts.iter()) {
            let (at, group, bit) = (Ticks::of_setting(burst.at), u64::from(burst.count), 1 << cause);
            let rounds_before = |time: Ticks| match period {
                _ if at > duration => 0,
                Some(period) => (time - at).0.div_ceil(period.0),
                None => u64::from(at < time),
            };
            let first_of =
                |round: u64| self.rounds.wrapping_add(round).wrapping_mul(group).wrapping_add(self.by_bursts);
            let (mut round, last, period) = (rounds_before(start), rounds_before(end), period.unwrap_or_default());
            if owed & bit != 0 {
                let first = first_of(round.wrapping_sub(1));
                take(Run { count: group, cause, first, group, start: 0.0, spacing: 0.0 });
            }
            if self.spent_bursts & bit != 0 && round < last {
                (round, self.spent_bursts) = (round + 1, self.spent_bursts ^ bit);
            }
            take(Run {
                count: (last - round).saturating_mul(group),
                cause,
                first: first_of(round),
                group,
                start: (at + period.times(round) - start).seconds(),
                spacing: period.seconds(),
            });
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
    let duration = Ticks::of_span(recipe.duration);
    (recipe.looping && duration > Ticks::ZERO && duration < Ticks::FOREVER).then_some(duration)
}

impl Invariants for Schedule {
    fn is_valid(&self) -> bool {
        [self.rate_lead, self.distance_lead].iter().all(|lead| (-1.0..=0.0).contains(lead))
            && crate::simulation::settings::rule::RATE.allows(&self.rate)
    }
}
