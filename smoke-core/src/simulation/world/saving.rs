use serde::Deserialize;

use super::links::Links;
use super::{State, World};
use crate::simulation::save;
use crate::simulation::state::{Edges, checked};
use crate::{Error, Event, Key};

const MAGIC: [u8; 4] = *b"SMKW";
/// More events or holes than most frames have.
const USUAL_LIST: usize = 32;

impl World {
    /// A hash of the state, for two machines to compare. Which keys are down is no part of it.
    pub fn hash(&self) -> u64 {
        save::hash(&self.state)
    }

    /// The whole world, in a versioned format that every later release opens.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let mut world = World::new(Space::YDown);
    /// # world.smoke([0.0, 0.0]);
    /// let restored = World::load(&world.save())?;
    /// assert_eq!(restored.hash(), world.hash());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        save::seal(MAGIC, self)
    }

    /// Opens a [`save`](Self::save). The world goes on bit for bit as the saved one would have, handles included.
    ///
    /// # Errors
    /// Says whether the bytes are no save, a damaged or cut-off one, or one from a later release.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        save::open(MAGIC, bytes)
    }
}

/// A world as it is read, before it is ready to run.
#[derive(Deserialize)]
#[serde(rename = "World")]
pub(super) struct Saved {
    #[serde(deserialize_with = "checked")]
    state: State,
    #[serde(deserialize_with = "checked")]
    keys: Edges<Key>,
    events: Vec<Event>,
}

impl TryFrom<Saved> for World {
    type Error = Error;

    /// Resolving gives a setting that is newer than the save its default in this world, and reserves the pools.
    fn try_from(Saved { mut state, keys, events }: Saved) -> Result<Self, Error> {
        state.links = Links::of(&state);
        let mut world = Self { keys, events, ..Self::of(state) };
        let settings = world.settings().clone();
        let recipe = settings.resolve(world.space())?;
        world.adopt(settings, recipe)?;
        world.resolve_parts()?;
        world.state.air.region.index();
        world.migrate_gases();
        world.state.effects.playing.iter_mut().for_each(|playing| playing.reserve_again());
        // A world that has run for a while has this room already.
        world.events.reserve(USUAL_LIST);
        world.state.pending.reserve(USUAL_LIST);
        world.state.carves.reserve(USUAL_LIST);
        Ok(world)
    }
}

/// `clone_from` into a world with the same emitters, screens, gases and effects allocates nothing, and copies only live particles.
impl Clone for World {
    fn clone(&self) -> Self {
        let mut world = Self { keys: self.keys.clone(), events: self.events.clone(), ..Self::of(self.state.clone()) };
        (world.scratch.simd, world.scratch.stopwatch) = (self.scratch.simd, self.scratch.stopwatch);
        world
    }

    fn clone_from(&mut self, source: &Self) {
        self.invalidate_scratch().clone_from(&source.state);
        self.keys.clone_from(&source.keys);
        self.events.clone_from(&source.events);
    }
}
