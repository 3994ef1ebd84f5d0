//! Keeps a world's entities in step with an engine's nodes. A node is any number that is never used again.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use crate::{Error, Producer, Space, WatchSettings, World};

/// Where a node is.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// In world units.
    pub position: [f32; 3],
    /// Its own x, y and z axes in the world, at any scale. Its nose is x in 2D, and z in 3D.
    pub axes: [[f32; 3]; 3],
    /// If the engine knows better than the way from the last tick to this one.
    pub velocity: Option<[f32; 3]>,
}

/// An engine's nodes, as they are in this tick.
pub trait Graph {
    /// What is kept for each node: a [`Single`](super::Single) or a [`Many`](super::Many) for each kind of script.
    type Given: Default;

    /// Whether a node still exists.
    fn contains(&self, node: u64) -> bool;

    /// `None` for a node that is deleted or switched off. The methods below are called for no such node.
    fn placement(&self, node: u64, space: Space) -> Option<Placement>;

    /// A node's tags.
    fn tags(&self, node: u64) -> impl Iterator<Item = &str>;

    /// Whether the engine leaves it undrawn, by its own switch or by a parent's.
    fn is_hidden(&self, node: u64) -> bool;

    /// The nodes that it watches, and how.
    fn targets(&self, node: u64) -> impl Iterator<Item = (u64, WatchSettings)>;

    /// Takes note that the world refused one of a node's settings.
    fn refuse(&mut self, node: u64, error: Error);

    /// Gives the world what has changed in a node's scripts.
    fn sync_scripts(&mut self, node: u64, given: &mut Self::Given, entity: u64, world: &mut World);
}

/// The nodes that a world follows. A node's entity is its own number, unless the game chooses another.
#[derive(Clone, Default)]
pub struct Followers<Given> {
    by_node: BTreeMap<u64, Follower<Given>>,
    nodes: BTreeMap<u64, u64>,
    /// The nodes that a restored world knows of, until the next sync has found which are left.
    restored: Vec<u64>,
    /// The sorted pairs of watcher and target that scripts have asked for, and room for the next such list.
    watches: Vec<Watch>,
    next_watches: Vec<Watch>,
    /// Whether the world may hide the smoke of any node, and room for the producers that are to be hidden or shown.
    has_hidden: bool,
    on_nodes: Vec<(Producer, bool)>,
}

#[derive(Clone)]
struct Watch {
    pair: (u64, u64),
    settings: WatchSettings,
}

#[derive(Clone, Default)]
struct Follower<Given> {
    entity: u64,
    /// The game holds its id, so it is followed whatever is on it.
    is_pinned: bool,
    /// In this tick it has a tag or a script, or is watched.
    is_wanted: bool,
    /// The world may know it.
    is_present: bool,
    /// Its velocity in the world is the engine's, and not the game's own.
    has_velocity: bool,
    /// Whether its node was hidden at the last sync, and at this one. It starts as hidden, as a restored one may be.
    hidden: [bool; 2],
    tags: Vec<String>,
    given: Given,
}

impl<Given: Default> Followers<Given> {
    /// The id by which the world knows a node, or would.
    pub fn entity(&self, node: u64) -> u64 {
        self.by_node.get(&node).map_or(node, |follower| follower.entity)
    }

    /// The node that an entity stands for.
    pub fn node(&self, entity: u64) -> Option<u64> {
        self.nodes.get(&entity).copied()
    }

    /// What the world was last given for a node.
    pub fn given(&self, node: u64) -> Option<&Given> {
        self.by_node.get(&node).map(|follower| &follower.given)
    }

    /// Follows a node in the next [`sync`](Self::sync).
    pub fn want(&mut self, node: u64) {
        self.follow(node).is_wanted = true;
    }

    /// Follows a node for as long as it lives, and returns its entity.
    pub fn pin(&mut self, node: u64) -> u64 {
        let follower = self.follow(node);
        // The game may now give the world things under this id.
        (follower.is_pinned, follower.is_present) = (true, true);
        follower.entity
    }

    /// Pins a node under an id of the game's choosing. What either had before is let go.
    pub fn bind(&mut self, node: u64, entity: u64, world: &mut World) {
        if self.node(entity) != Some(node) {
            for old in [Some(node), self.node(entity)].into_iter().flatten() {
                if let Some(mut follower) = self.by_node.remove(&old) {
                    self.nodes.remove(&follower.entity);
                    self.watches
                        .retain(|&Watch { pair: (watcher, target), .. }| ![watcher, target].contains(&follower.entity));
                    follower.release(world);
                }
            }
            self.by_node.insert(node, Follower { entity, ..Follower::default() });
            self.nodes.insert(entity, node);
        }
        self.pin(node);
    }

    /// Says that a node has jumped.
    pub fn teleport(&mut self, node: u64, to: Placement, world: &mut World) {
        if let Some(follower) = self.by_node.get_mut(&node) {
            follower.is_present = true;
            world.teleport(follower.entity, to.position, to.axes);
        }
    }

    /// Forgets what the last world was given. `restored` lists the new one's entities that are numbers of nodes.
    pub fn start_over(&mut self, restored: impl Iterator<Item = u64>) {
        self.by_node.values_mut().for_each(Follower::start_over);
        self.by_node.values_mut().for_each(|follower| follower.hidden = [true; 2]);
        self.watches.clear();
        self.restored = restored.collect();
    }

    /// Gives the world the nodes that are wanted or pinned, and takes the others out of it.
    pub fn sync(&mut self, graph: &mut impl Graph<Given = Given>, world: &mut World) {
        for gone in self.restored.drain(..).filter(|&node| !graph.contains(node) && !self.nodes.contains_key(&node)) {
            world.remove(gone);
        }
        self.has_hidden = false;
        for (&node, follower) in &mut self.by_node {
            let is_wanted = mem::take(&mut follower.is_wanted) || follower.is_pinned;
            follower.is_pinned &= graph.contains(node);
            match graph.placement(node, world.space()) {
                Some(_) if !is_wanted => {
                    // Its last script ends as any other would have.
                    graph.sync_scripts(node, &mut follower.given, follower.entity, world);
                    follower.release(world);
                }
                Some(at) => {
                    follower.is_present = true;
                    follower.hidden = [follower.hidden[1], graph.is_hidden(node)];
                    self.has_hidden |= follower.hidden != [false; 2];
                    follower.place(at, world);
                    follower.sync_tags(|| graph.tags(node), world);
                    graph.sync_scripts(node, &mut follower.given, follower.entity, world);
                }
                None => follower.release(world),
            }
        }
        self.sync_hidden(world);
        self.sync_watchers(graph, world);
    }

    /// Released nodes are remembered until this is called, for the events that name them.
    pub fn forget_released(&mut self) {
        for (_, gone) in self.by_node.extract_if(.., |_, follower| !follower.is_present && !follower.is_pinned) {
            self.nodes.remove(&gone.entity);
        }
    }

    fn follow(&mut self, node: u64) -> &mut Follower<Given> {
        self.by_node.entry(node).or_insert_with(|| {
            self.nodes.insert(node, node);
            Follower { entity: node, hidden: [true; 2], ..Follower::default() }
        })
    }

    /// What the game itself has hidden on a node that stays in view is left alone.
    fn sync_hidden(&mut self, world: &mut World) {
        if !self.has_hidden {
            return;
        }
        self.on_nodes.extend(world.producers_and_entities().filter_map(|(producer, entity)| {
            let [was_hidden, is_hidden] = self.by_node.get(self.nodes.get(&entity?)?)?.hidden;
            (was_hidden || is_hidden).then_some((producer, is_hidden))
        }));
        self.on_nodes.drain(..).for_each(|(producer, is_hidden)| world.set_hidden(producer, is_hidden));
    }

    /// Runs once every node is in the world or out of it, since a watcher needs both of its ends.
    fn sync_watchers(&mut self, graph: &mut impl Graph, world: &mut World) {
        let Self { by_node, nodes, watches, next_watches, .. } = self;
        let present = |node: u64| by_node.get(&node).filter(|it| it.is_present).map(|it| it.entity);
        next_watches.clear();
        for (&node, follower) in by_node.iter().filter(|(_, follower)| follower.is_present) {
            let watch = |(target, settings)| Some(Watch { pair: (follower.entity, present(target)?), settings });
            next_watches.extend(graph.targets(node).filter_map(watch));
        }
        next_watches.sort_unstable_by_key(|watch| watch.pair);
        next_watches.dedup_by_key(|watch| watch.pair);
        let find = |among: &[Watch], pair: (u64, u64)| among.binary_search_by_key(&pair, |watch| watch.pair).ok();
        for Watch { pair, .. } in watches.iter().filter(|watch| find(next_watches, watch.pair).is_none()) {
            world.unwatch(pair.0, pair.1);
        }
        for Watch { pair: pair @ (entity, target), settings } in &*next_watches {
            let last = find(watches, *pair).map(|place| &watches[place].settings);
            if last.is_none() {
                world.watch(*entity, *target);
            }
            // A script that says nothing leaves the settings that the game gave the pair.
            if settings != last.unwrap_or(&WatchSettings::default())
                && let Err(error) = world.watch_with(*entity, *target, settings.clone())
            {
                graph.refuse(nodes[entity], error);
            }
        }
        mem::swap(watches, next_watches);
    }
}

impl<Given: Default> Follower<Given> {
    fn start_over(&mut self) {
        self.tags.clear();
        self.given = Given::default();
    }

    fn place(&mut self, at: Placement, world: &mut World) {
        world.place(self.entity, at.position, at.axes);
        match (at.velocity, mem::replace(&mut self.has_velocity, at.velocity.is_some())) {
            (Some(velocity), _) => _ = world.set_velocity(self.entity, velocity),
            (None, true) => world.clear_velocity(self.entity),
            (None, false) => {}
        }
    }

    fn release(&mut self, world: &mut World) {
        if mem::take(&mut self.is_present) {
            world.remove(self.entity);
            self.start_over();
        }
    }

    /// Tags that the game gave through the world stay.
    fn sync_tags<'a, Tags: Iterator<Item = &'a str>>(&mut self, tags: impl Fn() -> Tags, world: &mut World) {
        if tags().eq(&self.tags) {
            return;
        }
        let kept: BTreeSet<&str> = tags().collect();
        for gone in self.tags.iter().filter(|&old| !kept.contains(&**old)) {
            world.untag(self.entity, gone);
        }
        tags().for_each(|new| world.tag(self.entity, new));
        self.tags = tags().map(String::from).collect();
    }
}
