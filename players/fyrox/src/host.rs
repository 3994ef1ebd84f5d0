//! Plays a scene as a game would: each entity is a node, with Fyrox's own tag, scripts and key events.

use std::collections::BTreeMap;
use std::mem;

use adapter_fyrox::raster::stage;
use adapter_fyrox::scene::{Host, Playback};
use adapter_fyrox::{
    EmitterSettings, Error, Key, Pose, SceneSmoke, ScreenSettings, SmokeEmitter, SmokePlugin, SmokeScreen, Space, World,
};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{ButtonState, KeyCode, OsEvent};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::script::ScriptTrait;
use player_fyrox::rig::Rig;

pub struct NodeHost {
    pub rig: Rig,
    nodes: BTreeMap<u64, Handle<Node>>,
    has_met_world: bool,
}

impl NodeHost {
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self { rig: Rig::new(SmokePlugin::new(Space::ThreeD))?, nodes: BTreeMap::new(), has_met_world: false })
    }

    /// Makes ready for another playback.
    pub fn clear(&mut self) {
        mem::take(&mut self.nodes).into_values().for_each(|node| self.rig.graph().remove_node(node));
        self.has_met_world = false;
    }

    /// The playback owns its world, so the plugin has it for the length of one call.
    fn lend<T>(&mut self, world: &mut World, call: impl FnOnce(&mut Rig) -> T) -> T {
        let rig = &mut self.rig;
        if !mem::replace(&mut self.has_met_world, true) {
            // A resumed world has emitters for scripts to take over.
            let mut smoke = rig.smoke.scene(rig.scene);
            let idle = smoke.world().clone();
            smoke.set_world(world.clone());
            *smoke.world_mut() = idle;
        }
        mem::swap(world, rig.smoke.scene(rig.scene).world_mut());
        let result = call(rig);
        mem::swap(world, rig.smoke.scene(rig.scene).world_mut());
        result
    }

    fn with_smoke<T>(&mut self, world: &mut World, call: impl FnOnce(&mut SceneSmoke, &Graph) -> T) -> T {
        self.lend(world, |rig| call(&mut rig.smoke.scene(rig.scene), &rig.engine.scenes[rig.scene].graph))
    }

    fn node(&mut self, entity: u64) -> Option<&mut Node> {
        self.rig.graph().try_get_node_mut(*self.nodes.get(&entity)?).ok()
    }

    /// Changes a node's script, which is added first if it has none.
    fn set_script<T: ScriptTrait + Default>(&mut self, entity: u64, change: impl FnOnce(&mut T)) {
        let Some(node) = self.node(entity) else { return };
        if !node.has_script::<T>() {
            node.add_script(T::default());
        }
        node.try_get_script_mut().map(change);
    }
}

impl Host for NodeHost {
    fn spawn(&mut self, world: &mut World, entity: u64, name: &str, pose: Pose) {
        let node = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(self.rig.graph()).to_base();
        self.nodes.insert(entity, node);
        // An emitter's randomness comes from its entity, so with the scene's ids the smoke is that of every back end.
        self.with_smoke(world, |smoke, _| smoke.set_entity(node, entity));
        self.teleport(world, entity, pose);
    }

    fn place(&mut self, _: &mut World, entity: u64, pose: Pose) {
        let Some(node) = self.node(entity) else { return };
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), pose.yaw);
        node.local_transform_mut().set_position(pose.position.to_array().into()).set_rotation(turn);
    }

    fn teleport(&mut self, world: &mut World, entity: u64, pose: Pose) {
        self.place(world, entity, pose);
        if let Some(&node) = self.nodes.get(&entity) {
            self.with_smoke(world, |smoke, graph| smoke.teleport(node, graph));
        }
    }

    fn set_tags(&mut self, _: &mut World, entity: u64, tags: &[String]) {
        if let Some(node) = self.node(entity) {
            node.set_tag(tags.join(","));
        }
    }

    fn set_screen(&mut self, world: &mut World, entity: u64, changes: &ScreenSettings) -> Result<(), Error> {
        self.set_script(entity, |script: &mut SmokeScreen| script.tune(|settings| settings.overlay(changes)));
        self.with_smoke(world, SceneSmoke::sync)
    }

    fn set_emitter(&mut self, world: &mut World, entity: u64, changes: &EmitterSettings) -> Result<(), Error> {
        self.set_script(entity, |script: &mut SmokeEmitter| script.tune(|settings| settings.overlay(changes)));
        self.with_smoke(world, SceneSmoke::sync)
    }

    fn key(&mut self, world: &mut World, key: Key, down: bool) {
        let button = key.code().replace("Meta", "Super").parse().unwrap_or(KeyCode::Unknown);
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        let event = OsEvent::KeyboardInput { button, state, text: String::new() };
        self.lend(world, |rig| rig.smoke.handle_input(&event, &rig.engine.scenes));
    }

    fn remove(&mut self, world: &mut World, entity: u64) {
        if let Some(node) = self.nodes.remove(&entity) {
            self.rig.graph().remove_node(node);
            // A key at this same instant must find the screen gone. No setting has changed, so none can be refused.
            self.with_smoke(world, SceneSmoke::sync).ok();
        }
    }

    fn update(&mut self, world: &mut World, seconds: f64) {
        self.lend(world, |rig| rig.tick(seconds));
    }
}

/// Hands a playback's smoke and beams to the plugin, which between calls of the host only draws.
pub fn show(rig: &mut Rig, playback: &Playback) {
    let mut smoke = rig.smoke.scene(rig.scene);
    stage::add_images(playback, smoke.textures_mut());
    smoke.draw(playback.world());
    smoke.draw_beams(stage::beams(playback));
    smoke.set_paused(true);
    drop(smoke);
    // Beams show once their tick is over.
    rig.tick(0.0);
    rig.smoke.scene(rig.scene).set_paused(false);
}
