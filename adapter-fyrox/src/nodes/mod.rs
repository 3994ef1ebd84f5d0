//! Keeps a world in step with a graph.
//!
//! Scripts hold settings and do nothing; each tick, the graph is compared with what the world was last given. So however
//! a script or a tag goes away, its smoke goes with it, although Fyrox tells a script of only some of those ways.

mod follower;
mod pose;

use std::collections::BTreeMap;

use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use smoke_core::{Error, World, WorldSettings};

use crate::scripts::{SmokeCollider, SmokeEmitter, SmokeScreen, SmokeWatcher, SmokeWorld, enabled};
use follower::{Follower, Orphans};

#[derive(Default)]
pub(crate) struct Nodes {
    followers: BTreeMap<NodeKey, Follower>,
    by_entity: BTreeMap<u64, Handle<Node>>,
    orphans: Orphans,
    /// The nodes that a restored world knows of, until the next sync has found which are left.
    restored: Vec<NodeKey>,
    /// The scene's `SmokeWorld`, and the settings that the world had without it.
    tuning: Option<(SmokeWorld, WorldSettings)>,
    /// The sorted pairs of watcher and target that scripts have asked for, and room for the next such list.
    watches: Vec<(u64, u64)>,
    next_watches: Vec<(u64, u64)>,
    has_scripts: bool,
}

impl Nodes {
    pub fn entity(&self, node: Handle<Node>) -> u64 {
        self.followers.get(&NodeKey::of(node)).map_or_else(|| NodeKey::of(node).0, |follower| follower.entity)
    }

    pub fn node(&self, entity: u64) -> Option<Handle<Node>> {
        self.by_entity.get(&entity).copied()
    }

    pub fn has_scripts(&self) -> bool {
        self.has_scripts
    }

    pub fn bottom_z(&self) -> Option<f32> {
        self.tuning.as_ref().and_then(|(script, _)| *script.bottom_z)
    }

    /// Follows a node for as long as it lives.
    pub fn pin(&mut self, node: Handle<Node>) -> u64 {
        let follower = self.follow(node);
        // The game may now give the world things under this id.
        (follower.is_pinned, follower.is_present) = (true, true);
        follower.entity
    }

    pub fn bind(&mut self, node: Handle<Node>, entity: u64, world: &mut World) {
        if self.node(entity) != Some(node) {
            for handle in [Some(node), self.node(entity)].into_iter().flatten() {
                if let Some(mut follower) = self.followers.remove(&NodeKey::of(handle)) {
                    self.by_entity.remove(&follower.entity);
                    follower.release(world);
                }
            }
            self.followers.insert(NodeKey::of(node), Follower::new(entity));
            self.by_entity.insert(entity, node);
        }
        self.pin(node);
    }

    pub fn teleport(&mut self, node: Handle<Node>, graph: &Graph, world: &mut World) {
        if let (Some(follower), Some(at)) =
            (self.followers.get_mut(&NodeKey::of(node)), pose::placement(graph, node, world.space()))
        {
            follower.is_present = true;
            world.teleport(follower.entity, at.position, at.heading);
        }
    }

    /// Forgets what the last world was given.
    pub fn start_over(&mut self, world: &World) {
        self.followers.values_mut().for_each(Follower::start_over);
        self.orphans = Orphans::of(world);
        self.tuning = None;
        self.watches.clear();
        self.restored = world.entities().filter_map(NodeKey::of_entity).collect();
    }

    /// The world's settings, without those of a `SmokeWorld`.
    pub fn unscripted_settings<'a>(&'a self, world: &'a World) -> &'a WorldSettings {
        self.tuning.as_ref().map_or(world.settings(), |(_, own)| own)
    }

    pub fn sync(&mut self, graph: &Graph, world: &mut World) -> Result<(), Error> {
        let mut first_error = None;
        let mut check = |node: &Node, result: Result<(), Error>| {
            if let Err(error) = result {
                let message =
                    format!("The smoke settings of {:?} {} are not used: {error}", node.name(), node.handle());
                Log::err_once(std::ptr::from_ref(node).addr(), message);
                first_error.get_or_insert(error);
            }
        };

        for key in self.restored.drain(..).filter(|key| !graph.is_valid_handle(key.handle())) {
            if !self.by_entity.contains_key(&key.0) {
                world.remove(key.0);
            }
        }
        let tuner = self.survey(graph, world);
        let tuned = self.tune(tuner.and_then(|node| enabled(node).next()), world);
        check(tuner.unwrap_or(&graph[graph.get_root()]), tuned);
        for (key, follower) in &mut self.followers {
            let handle = key.handle();
            let is_wanted = std::mem::take(&mut follower.is_wanted) || follower.is_pinned;
            follower.is_pinned &= graph.is_valid_handle(handle);
            match pose::placement(graph, handle, world.space()).filter(|_| is_wanted) {
                Some(at) => check(&graph[handle], follower.sync(&graph[handle], &at, world, &mut self.orphans)),
                None => follower.release(world),
            }
        }
        self.orphans = Orphans::default();
        self.sync_watchers(graph, world);
        first_error.map_or(Ok(()), Err)
    }

    /// Released nodes are remembered until the events that name them have been sent.
    pub fn forget_released(&mut self) {
        for (_, gone) in self.followers.extract_if(.., |_, follower| !follower.is_present && !follower.is_pinned) {
            self.by_entity.remove(&gone.entity);
        }
    }

    /// Marks the nodes that the world must know of, and finds the one with the world's settings.
    fn survey<'a>(&mut self, graph: &'a Graph, world: &World) -> Option<&'a Node> {
        let mut tuner = None;
        self.has_scripts = false;
        for (handle, node) in graph.pair_iter() {
            let mut is_wanted = !node.tag().is_empty();
            if node.script_count() > 0 {
                self.has_scripts = true;
                is_wanted |= enabled::<SmokeScreen>(node).next().is_some()
                    || enabled::<SmokeEmitter>(node).next().is_some()
                    || enabled::<SmokeCollider>(node).next().is_some();
                for watcher in enabled::<SmokeWatcher>(node).filter(|watcher| graph.is_valid_handle(*watcher.target)) {
                    is_wanted = true;
                    self.follow(*watcher.target).is_wanted = true;
                }
                if enabled::<SmokeWorld>(node).next().is_some()
                    && pose::placement(graph, handle, world.space()).is_some()
                {
                    tuner.get_or_insert(node);
                }
            }
            if is_wanted {
                self.follow(handle).is_wanted = true;
            }
        }
        tuner
    }

    fn follow(&mut self, node: Handle<Node>) -> &mut Follower {
        self.followers.entry(NodeKey::of(node)).or_insert_with(|| {
            self.by_entity.insert(NodeKey::of(node).0, node);
            Follower::new(NodeKey::of(node).0)
        })
    }

    fn tune(&mut self, script: Option<&SmokeWorld>, world: &mut World) -> Result<(), Error> {
        if script == self.tuning.as_ref().map(|(script, _)| script) {
            return Ok(());
        }
        let own = self.tuning.take().map_or_else(|| world.settings().clone(), |(_, own)| own);
        let mut settings = own.clone();
        if let Some(script) = script {
            settings = settings.overlay(&script.settings());
            self.tuning = Some((script.clone(), own));
        }
        world.tune(|_| settings)
    }

    /// Runs once every node is in the world or out of it, since a watcher needs both of its ends.
    fn sync_watchers(&mut self, graph: &Graph, world: &mut World) {
        let Self { followers, watches, next_watches, .. } = self;
        let present =
            |node: Handle<Node>| followers.get(&NodeKey::of(node)).filter(|it| it.is_present).map(|it| it.entity);
        next_watches.clear();
        for (key, follower) in followers.iter().filter(|(_, follower)| follower.is_present) {
            let targets = enabled::<SmokeWatcher>(&graph[key.handle()]).filter_map(|watcher| present(*watcher.target));
            next_watches.extend(targets.map(|target| (follower.entity, target)));
        }
        next_watches.sort_unstable();
        for &(entity, target) in watches.iter().filter(|pair| next_watches.binary_search(pair).is_err()) {
            world.unwatch(entity, target);
        }
        for &(entity, target) in next_watches.iter().filter(|pair| watches.binary_search(pair).is_err()) {
            world.watch(entity, target);
        }
        std::mem::swap(watches, next_watches);
    }
}

/// A whole handle, which is also a node's id unless the game chooses one. Fyrox orders handles by their slots alone, so
/// as keys they would mistake a new node for a deleted one. Generations start at 1, so ids below 2³² are the game's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NodeKey(u64);

impl NodeKey {
    fn of(node: Handle<Node>) -> Self {
        Self(u64::from(node.generation()) << u32::BITS | u64::from(node.index()))
    }

    fn of_entity(entity: u64) -> Option<Self> {
        (entity >> u32::BITS > 0).then_some(Self(entity))
    }

    fn handle(self) -> Handle<Node> {
        Handle::new(self.0 as u32, (self.0 >> u32::BITS) as u32)
    }
}
