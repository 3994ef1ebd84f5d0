use serde::{Deserialize, Serialize};

use crate::ScreenRecipe;
use crate::simulation::step::Ticks;

/// One press's worth of dropping puffs.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Venting {
    elapsed: Ticks,
    /// When the last puff fell, counted from the press.
    last_drop: Option<Ticks>,
}

/// The drops that fall within one step, its last instant included.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drops {
    pub count: u64,
    first: Ticks,
    interval: Ticks,
    /// From the press to the start of the step.
    pub since_press: Ticks,
}

impl Drops {
    /// How far into the step a drop falls.
    pub fn time(&self, index: u64) -> Ticks {
        self.first + self.interval.times(index)
    }

    /// No more than the last `most`.
    fn last(self, most: u64) -> Self {
        Self { count: self.count.min(most), first: self.time(self.count.saturating_sub(most)), ..self }
    }
}

impl Venting {
    pub fn is_open(&self, recipe: &ScreenRecipe) -> bool {
        self.elapsed < Ticks::of_span(recipe.vent_seconds)
    }

    pub fn advance(&mut self, recipe: &ScreenRecipe, dt: Ticks) -> Drops {
        let surplus = self.elapsed.surplus();
        (self.elapsed, self.last_drop) = (self.elapsed - surplus, self.last_drop.map(|last| last - surplus));
        let (start, interval) = (self.elapsed, Ticks::of_setting(recipe.drop_interval));
        let closes = Ticks::of_span(recipe.vent_seconds);
        self.elapsed += dt;
        // An interval that was just shortened drops at once, not in the past.
        let first = self.last_drop.map_or(start, |last| start.max(last + interval));
        if first >= closes || first > self.elapsed || self.last_drop == Some(first) {
            return Drops::default();
        }
        let latest = self.elapsed.min(closes - Ticks(1));
        let count = (latest - first).0.checked_div(interval.0).unwrap_or(0) + 1;
        let drops = Drops { count, first: first - start, interval, since_press: start };
        self.last_drop = Some(start + drops.time(count - 1));
        drops.last(recipe.max_puffs.into())
    }
}
