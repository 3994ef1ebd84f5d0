//! Which cameras show the smoke of each node.

use std::collections::BTreeMap;

use crate::optics::Source;
use crate::{Producer, World};

/// The producers whose nodes are not for every camera, each with the engine's mask of those that it is for.
///
/// Smoke outlives its node, and keeps the last mask that the node had.
#[derive(Debug)]
pub struct Audiences<Mask>(BTreeMap<Producer, Mask>);

impl<Mask> Audiences<Mask> {
    /// `mask_of` gives an entity's mask, if it has one of its own.
    pub fn update(&mut self, world: &World, mask_of: impl Fn(u64) -> Option<Mask>) {
        self.0.retain(|&producer, _| world.has_producer(producer));
        for (producer, entity) in world.producers_and_entities() {
            match entity.map(&mask_of) {
                Some(Some(mask)) => _ = self.0.insert(producer, mask),
                Some(None) => _ = self.0.remove(&producer),
                None => {}
            }
        }
    }

    /// Whether a camera shows any smoke that has a mask of its own.
    pub fn any(&self, shows: impl Fn(&Mask) -> bool) -> bool {
        self.0.values().any(shows)
    }

    /// What a camera shows of a world. `shows` is given `None` for smoke that has no mask of its own.
    pub fn smoke<'a>(&'a self, world: &'a World, shows: impl Fn(Option<&Mask>) -> bool + 'a) -> impl Source + 'a {
        world.smoke_where(move |producer| shows(self.0.get(&producer)))
    }
}

impl<Mask> Default for Audiences<Mask> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}
