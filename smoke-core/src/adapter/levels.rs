//! The levels that nodes give a world. A level is on no entity, so it is followed apart from them.

use std::collections::BTreeMap;
use std::mem;

use crate::{Error, Level, LevelId, World};

/// All that a node's level is built from. Reading a level is slow, so that is done only when this changes.
pub trait LevelPlan: PartialEq {
    /// Whether the two differ in nothing but where they are.
    fn is_moved(&self, last: &Self) -> bool;

    /// Whether some of it has yet to load.
    fn is_loading(&self) -> bool;
}

/// The level of each node.
#[derive(Clone)]
pub struct Levels<Plan> {
    by_node: BTreeMap<u64, Given<Plan>>,
    /// A restored world's levels, until the nodes have taken theirs over.
    orphans: Vec<LevelId>,
    /// In this tick, a node could not yet tell which of those is its own.
    is_waiting: bool,
}

#[derive(Clone)]
struct Given<Plan> {
    plan: Plan,
    /// `None` if it was refused.
    id: Option<LevelId>,
    is_kept: bool,
}

impl<Plan: LevelPlan> Levels<Plan> {
    /// For a world that was saved with its levels. A node takes over one that is the same as its own.
    pub fn restored(world: &World) -> Self {
        Self { orphans: world.levels().collect(), ..Self::default() }
    }

    /// The plan that a node last gave, and its level in the world.
    pub fn get(&self, node: u64) -> Option<(&Plan, Option<LevelId>)> {
        self.by_node.get(&node).map(|given| (&given.plan, given.id))
    }

    /// Says that a node has a level in this tick. If that is refused, the node keeps its last good one.
    pub fn keep(
        &mut self,
        node: u64,
        plan: Plan,
        read: impl FnOnce() -> Level,
        world: &mut World,
    ) -> Result<(), Error> {
        let last = self.by_node.get_mut(&node);
        if last.is_none() && plan.is_loading() && !self.orphans.is_empty() {
            // The saved walls stand in for it meanwhile.
            self.is_waiting = true;
            return Ok(());
        }
        let old = last.as_ref().and_then(|last| last.id);
        if let Some(last) = last {
            last.is_kept = true;
            if last.plan == plan {
                return Ok(());
            }
            if let Some(id) = old.filter(|_| plan.is_moved(&last.plan)) {
                last.plan = plan;
                return world.move_level(id, read());
            }
        }
        let new = self.take_over_or_add(read(), world);
        if let Ok(new) = new {
            world.mark_level_as_a_nodes(new);
            old.into_iter().for_each(|old| world.remove_level(old));
        }
        self.by_node.insert(node, Given { plan, id: new.as_ref().ok().copied().or(old), is_kept: true });
        new.map(drop)
    }

    /// Ends a tick, and takes away each level that was not [kept](Self::keep) in it.
    pub fn remove_the_rest(&mut self, world: &mut World) {
        let gone = self.by_node.extract_if(.., |_, given| !mem::take(&mut given.is_kept));
        gone.filter_map(|(_, given)| given.id).for_each(|id| world.remove_level(id));
        if !mem::take(&mut self.is_waiting) && !self.orphans.is_empty() {
            // The others that no node wanted are the game's own.
            let outdated: Vec<_> =
                world.levels_of_nodes().filter(|id| self.orphans.binary_search(id).is_ok()).collect();
            outdated.into_iter().for_each(|id| world.remove_level(id));
            self.orphans.clear();
        }
    }

    fn take_over_or_add(&mut self, level: Level, world: &mut World) -> Result<LevelId, Error> {
        let same =
            (!self.orphans.is_empty()).then(|| world.levels_like(level.clone()).find(|id| self.orphans.contains(id)));
        let Some(id) = same.flatten() else { return world.add_level(level) };
        self.orphans.retain(|&orphan| orphan != id);
        Ok(id)
    }
}

impl<Plan> Default for Levels<Plan> {
    fn default() -> Self {
        Self { by_node: BTreeMap::new(), orphans: Vec::new(), is_waiting: false }
    }
}
