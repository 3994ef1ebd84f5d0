//! The levels that nodes give a world. A level is on no entity, so it is followed apart from them.

use std::collections::BTreeMap;
use std::mem;

use crate::{Error, Level, LevelId, World};

/// Reading a level is slow, so each is kept with a `Version`: whatever would have it read again by changing.
#[derive(Clone)]
pub struct Levels<Version> {
    by_node: BTreeMap<u64, Given<Version>>,
    /// A restored world's levels, until the next tick's nodes have taken theirs over.
    orphans: Vec<LevelId>,
}

#[derive(Clone)]
struct Given<Version> {
    version: Version,
    /// `None` if it was refused.
    id: Option<LevelId>,
    is_kept: bool,
}

impl<Version: PartialEq> Levels<Version> {
    /// For a world that was saved with its levels. A node takes over one that is the same as its own.
    pub fn restored(world: &World) -> Self {
        Self { by_node: BTreeMap::new(), orphans: world.levels().collect() }
    }

    /// The version that a node last gave, and its level in the world.
    pub fn get(&self, node: u64) -> Option<(&Version, Option<LevelId>)> {
        self.by_node.get(&node).map(|given| (&given.version, given.id))
    }

    /// Says that a node has a level in this tick. If that is refused, the node keeps its last good one.
    pub fn keep(
        &mut self,
        node: u64,
        version: Version,
        read: impl FnOnce() -> Level,
        world: &mut World,
    ) -> Result<(), Error> {
        if let Some(given) = self.by_node.get_mut(&node).filter(|given| given.version == version) {
            given.is_kept = true;
            return Ok(());
        }
        let (old, new) = (self.by_node.get(&node).and_then(|given| given.id), self.take_over_or_add(read(), world));
        if let (Some(old), Ok(_)) = (old, &new) {
            world.remove_level(old);
        }
        self.by_node.insert(node, Given { version, id: new.as_ref().ok().copied().or(old), is_kept: true });
        new.map(drop)
    }

    /// Ends a tick, and takes away each level that was not [kept](Self::keep) in it.
    pub fn remove_the_rest(&mut self, world: &mut World) {
        let gone = self.by_node.extract_if(.., |_, given| !mem::take(&mut given.is_kept));
        gone.filter_map(|(_, given)| given.id).for_each(|id| world.remove_level(id));
        // Those that no node wanted may be the game's own.
        self.orphans.clear();
    }

    fn take_over_or_add(&mut self, level: Level, world: &mut World) -> Result<LevelId, Error> {
        let same =
            (!self.orphans.is_empty()).then(|| world.levels_like(level.clone()).find(|id| self.orphans.contains(id)));
        let Some(id) = same.flatten() else { return world.add_level(level) };
        self.orphans.retain(|&orphan| orphan != id);
        Ok(id)
    }
}

impl<Version> Default for Levels<Version> {
    fn default() -> Self {
        Self { by_node: BTreeMap::new(), orphans: Vec::new() }
    }
}
