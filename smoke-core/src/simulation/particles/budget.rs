//! The limit on particles, which counts the capacities of pools. The world and the loaders of files both count here.

use serde::{Deserialize, Serialize};

use crate::limits::MAX_PARTICLES;
use crate::{EmitterRecipe, Error, ScreenRecipe};

/// What a pool of this capacity counts for. An empty one takes memory too.
pub(crate) fn room_for(capacity: u32) -> u64 {
    u64::from(capacity.max(16))
}

/// The pools of one part: an emitter has one, and a screen one for each puff.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Claim {
    pools: u32,
    capacity: u32,
}

impl Claim {
    pub fn of_emitter(recipe: &EmitterRecipe) -> Self {
        Self { pools: 1, capacity: recipe.capacity }
    }

    pub fn of_screen(recipe: &ScreenRecipe) -> Self {
        Self { pools: recipe.max_puffs, capacity: recipe.capacity }
    }

    /// The most that a part holds once it has been tuned to `wanted`: its pools shrink only when their smoke is gone.
    #[cfg(feature = "scene")]
    pub fn grown_to(self, wanted: Self) -> Self {
        Self { pools: self.pools.max(wanted.pools), capacity: self.capacity.max(wanted.capacity) }
    }

    pub fn room(self) -> u64 {
        u64::from(self.pools) * room_for(self.capacity)
    }
}

/// The room of all pools, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Budget {
    given: u64,
    /// A lower limit, while room is taken for what came over a network.
    #[serde(skip)]
    pub ceiling: Option<u64>,
}

impl Budget {
    /// One that has given out `room`, if the limit allows.
    pub fn of(room: u64) -> Result<Self, Error> {
        let mut budget = Self::default();
        budget.exchange(0, room).map(|()| budget)
    }

    pub fn given(&self) -> u64 {
        self.given
    }

    /// Takes `wanted` in place of `held`, if the limit allows.
    pub fn exchange(&mut self, held: u64, wanted: u64) -> Result<(), Error> {
        let wanted = self.given - held + wanted;
        if wanted > u64::from(MAX_PARTICLES) || self.ceiling.is_some_and(|ceiling| wanted > ceiling) {
            return Err(Error::TooManyParticles { wanted });
        }
        self.given = wanted;
        Ok(())
    }

    pub fn give_back(&mut self, held: u64) {
        self.given -= held;
    }
}
