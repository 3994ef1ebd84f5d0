use serde::{Deserialize, Serialize};

use crate::ScreenRecipe;
use crate::simulation::step::Ticks;

/// The charges, and the clock that earns them back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Charges {
    pub charges: u32,
    earned: Ticks,
}

impl Charges {
    pub fn full(recipe: &ScreenRecipe) -> Self {
        Self { charges: recipe.max_charges, earned: Ticks::ZERO }
    }

    /// Returns whether there was a charge to spend.
    pub fn spend(&mut self) -> bool {
        self.charges.checked_sub(1).inspect(|&left| self.charges = left).is_some()
    }

    /// Runs the clock, and reports what the rack holds after each charge that comes back.
    pub fn recharge(&mut self, recipe: &ScreenRecipe, dt: Ticks, mut report: impl FnMut(u32)) {
        let price = Ticks::of_span(recipe.recharge_seconds);
        self.earned += dt;
        while self.charges < recipe.max_charges && self.earned >= price {
            self.earned = self.earned - price;
            self.charges += 1;
            report(self.charges);
        }
        self.fit(recipe);
    }

    /// A full rack stores no time, and holds no more than it has room for. Nor is time stored beyond the next charge,
    /// so a recharge that is made shorter brings back one at once, and no more.
    pub fn fit(&mut self, recipe: &ScreenRecipe) {
        self.earned = self.earned.min(Ticks::of_span(recipe.recharge_seconds));
        if self.charges >= recipe.max_charges {
            *self = Self::full(recipe);
        }
    }

    pub fn progress(&self, recipe: &ScreenRecipe) -> f32 {
        self.earned.share_of(Ticks::of_span(recipe.recharge_seconds)).min(1.0)
    }
}
