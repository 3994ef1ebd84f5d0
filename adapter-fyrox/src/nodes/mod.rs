//! Keeps a world in step with a graph.

mod fit;
mod level;
mod pose;
mod reading;

use std::mem;

use fyrox::core::algebra::Matrix4;
use fyrox::core::pool::Handle;
use fyrox::graph::{SceneGraph, SceneGraphNode};
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLight;
use fyrox::scene::node::Node;
use smoke_core::__private::adapter::{Followers, LevelPlan, Levels, Restored, Tuning};
use smoke_core::{Error, World, WorldSettings};

use crate::effect_file::EffectFiles;
use crate::scripts::{SmokeLevel, SmokeWatcher, SmokeWorld, enabled};
use reading::{Given, Reading};

#[derive(Default)]
pub(crate) struct Nodes {
    followers: Followers<Given>,
    restored: Restored,
    levels: Levels<Plan>,
    /// Every light node, as of the last tick.
    pub lights: Vec<Handle<Node>>,
    /// The nodes that have a level in this tick.
    level_nodes: Vec<Handle<Node>>,
    tuning: Tuning<SmokeWorld>,
    has_scripts: bool,
}

/// The script and the transform that a level was read under.
#[derive(PartialEq)]
struct Plan {
    script: SmokeLevel,
    global: Matrix4<f32>,
    is_loading: bool,
}

impl LevelPlan for Plan {
    fn is_moved(&self, last: &Self) -> bool {
        self.script == last.script && self.global != last.global
    }

    fn is_loading(&self) -> bool {
        self.is_loading
    }
}

impl Nodes {
    pub fn entity(&self, node: Handle<Node>) -> u64 {
        self.followers.entity(key_of(node))
    }

    pub fn node(&self, entity: u64) -> Option<Handle<Node>> {
        self.followers.node(entity).map(handle_of)
    }

    pub fn has_scripts(&self) -> bool {
        self.has_scripts
    }

    /// The scene's one, as it was last read.
    pub fn world_script(&self) -> Option<&SmokeWorld> {
        self.tuning.script()
    }

    pub fn pin(&mut self, node: Handle<Node>) -> u64 {
        self.followers.pin(key_of(node))
    }

    pub fn bind(&mut self, node: Handle<Node>, entity: u64, world: &mut World) {
        self.followers.bind(key_of(node), entity, world);
    }

    pub fn teleport(&mut self, node: Handle<Node>, graph: &Graph, world: &mut World) {
        if let Some(at) = pose::placement(graph, node) {
            self.followers.teleport(key_of(node), at, world);
        }
    }

    /// Forgets what the last world was given.
    pub fn start_over(&mut self, world: &World) {
        self.followers.start_over(world.entities().filter(|&entity| handle_of(entity).generation() > 0));
        self.levels = Levels::restored(world);
        (self.restored, self.tuning) = (Restored::of(world), Tuning::default());
    }

    pub fn unscripted_settings<'a>(&'a self, world: &'a World) -> &'a WorldSettings {
        self.tuning.unscripted(world)
    }

    pub fn sync(&mut self, graph: &Graph, files: &mut EffectFiles, world: &mut World) -> Result<(), Error> {
        let mut reading = Reading { graph, files, restored: mem::take(&mut self.restored), first_error: None };
        let tuner = self.survey(graph);
        let tuned = self.tuning.sync(tuner.and_then(|node| enabled(node).next()), world);
        reading.check(tuner.unwrap_or(&graph[graph.get_root()]), tuned);
        self.sync_levels(&mut reading, world);
        self.followers.sync(&mut reading, world);
        reading.first_error.map_or(Ok(()), Err)
    }

    pub fn forget_released(&mut self) {
        self.followers.forget_released();
    }

    fn sync_levels(&mut self, reading: &mut Reading, world: &mut World) {
        let (graph, space) = (reading.graph, world.space());
        for handle in self.level_nodes.drain(..) {
            let node = &graph[handle];
            if let Some((script, global)) = enabled::<SmokeLevel>(node).next().zip(pose::global(graph, node)) {
                let was_whole =
                    self.levels.get(key_of(handle)).is_some_and(|(last, _)| !last.is_loading && last.script == *script);
                let plan =
                    Plan { script: script.clone(), global, is_loading: !was_whole && level::is_loading(graph, handle) };
                let read = || level::of_nodes(graph, handle, global, space, script.stops()).or_named(node.name());
                reading.check(node, self.levels.keep(key_of(handle), plan, read, world));
            }
        }
        self.levels.remove_the_rest(world);
    }

    /// Marks the nodes that the world must know of, and finds the one with the world's settings.
    fn survey<'a>(&mut self, graph: &'a Graph) -> Option<&'a Node> {
        let mut tuner = None;
        self.has_scripts = false;
        self.lights.clear();
        for (handle, node) in graph.pair_iter() {
            self.lights.extend(node.has_component::<BaseLight>().then_some(handle));
            let mut is_wanted = !node.tag().is_empty();
            if node.script_count() > 0 {
                self.has_scripts = true;
                is_wanted |= reading::has_parts(node);
                self.level_nodes.extend(enabled::<SmokeLevel>(node).next().map(|_| handle));
                for watcher in enabled::<SmokeWatcher>(node).filter(|watcher| graph.is_valid_handle(*watcher.target)) {
                    is_wanted = true;
                    self.followers.want(key_of(*watcher.target));
                }
                if enabled::<SmokeWorld>(node).next().is_some() && pose::placement(graph, handle).is_some() {
                    tuner.get_or_insert(node);
                }
            }
            if is_wanted {
                self.followers.want(key_of(handle));
            }
        }
        tuner
    }
}

/// A whole handle as one number. Fyrox orders handles by their slots alone, so as keys they would mistake a new node for
/// a deleted one. Generations start at 1, so ids below 2³² are the game's.
fn key_of(node: Handle<Node>) -> u64 {
    u64::from(node.generation()) << u32::BITS | u64::from(node.index())
}

fn handle_of(key: u64) -> Handle<Node> {
    Handle::new(key as u32, (key >> u32::BITS) as u32)
}
