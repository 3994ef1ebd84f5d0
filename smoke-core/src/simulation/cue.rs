use serde::{Deserialize, Serialize};

use crate::Error;
use crate::simulation::particles::random::join;
use crate::simulation::settings::rule;
use crate::simulation::step::Ticks;

/// What makes smoke the same on two machines that have not played the same things: a key, and an age.
///
/// Give it to [`World::cued`](crate::World::cued). A bare `u64` is a key with no age.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// The game's own number for the smoke, which decides its randomness. Without one, that comes from how much the
    /// world has played before.
    ///
    /// Each kind of smoke has keys of its own. What is started under a key that is in use takes the place of what had
    /// it, and keeps its handle, so a server's word replaces a client's guess.
    pub key: Option<u64>,
    /// How many seconds ago it began. The next update makes that time up.
    pub age: f64,
}

impl Cue {
    /// This key, and no age.
    pub fn new(key: u64) -> Self {
        Self { key: Some(key), age: 0.0 }
    }

    /// Sets [`age`](Self::age).
    #[must_use]
    pub fn with_age(self, seconds: impl Into<f64>) -> Self {
        Self { age: seconds.into(), ..self }
    }

    pub(crate) fn checked_age(&self) -> Result<Ticks, Error> {
        rule::SECONDS.check_setting("age", &self.age).map(|()| Ticks::of_frame(self.age).unwrap_or_default())
    }
}

impl From<u64> for Cue {
    fn from(key: u64) -> Self {
        Self::new(key)
    }
}

/// The stream of random numbers for a key. Games count their keys up, as a world counts what has none, so they are kept apart.
pub(crate) fn stream_of(key: u64) -> u64 {
    join(u64::from_le_bytes(*b"cue     "), key)
}
