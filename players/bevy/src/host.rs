//! Plays a scene as a game would: each of its entities is one of Bevy's, with components and keyboard messages.

use std::collections::BTreeMap;
use std::mem;

use adapter_bevy::prelude::*;
use adapter_bevy::scene::{Direct, Host};
use adapter_bevy::{Error, GasId, Key, Level, LevelId, Pose, World};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use player_bevy::rig::Rig;

pub struct EntityHost {
    rig: Rig,
    entities: BTreeMap<u64, Entity>,
    levels: BTreeMap<LevelId, Entity>,
    has_met_world: bool,
}

impl EntityHost {
    pub fn new() -> Self {
        Self {
            rig: Rig::server(SmokePlugin::new_3d()),
            entities: BTreeMap::new(),
            levels: BTreeMap::new(),
            has_met_world: false,
        }
    }

    fn smoke(&mut self) -> &mut Smoke {
        self.rig.world_mut().resource_mut::<Smoke>().into_inner()
    }

    /// The playback owns its world, so the plugin has it for the length of one call.
    fn lend<T>(&mut self, world: &mut World, call: impl FnOnce(&mut Rig) -> T) -> T {
        mem::swap(world, self.smoke());
        let result = call(&mut self.rig);
        mem::swap(world, self.smoke());
        result
    }

    /// The calls of one instant must take effect in their order.
    fn sync(&mut self, world: &mut World) -> Result<(), Error> {
        self.lend(world, |rig| rig.world_mut().run_system_cached(adapter_bevy::sync).expect("the plugin is there"))
    }

    fn insert(&mut self, id: u64, component: impl Bundle) {
        if let Some(&entity) = self.entities.get(&id) {
            self.rig.world_mut().entity_mut(entity).insert(component);
        }
    }

    /// Changes a component, which is added first if the entity has none.
    fn change<C>(&mut self, world: &mut World, id: u64, change: impl FnOnce(&mut C)) -> Result<(), Error>
    where
        C: Component<Mutability = Mutable> + Default,
    {
        if let Some(&entity) = self.entities.get(&id) {
            change(&mut self.rig.world_mut().entity_mut(entity).entry().or_default().get_mut());
        }
        self.sync(world)
    }

    fn order(&mut self, world: &mut World, id: u64, order: fn(&mut Smoke, Entity)) {
        if let Some(&entity) = self.entities.get(&id) {
            order(self.smoke(), entity);
            self.settle(world);
        }
    }

    /// No setting has changed, so none can be refused.
    fn settle(&mut self, world: &mut World) {
        self.sync(world).ok();
    }
}

impl Host for EntityHost {
    fn spawn(&mut self, world: &mut World, id: u64, name: &str, pose: Pose) {
        // An emitter's randomness comes from its id, so with the scene's ids the smoke is that of every back end.
        self.entities.insert(id, self.rig.world_mut().spawn((SmokeId(id), Name::new(name.to_owned()))).id());
        self.teleport(world, id, pose);
    }

    fn place(&mut self, _: &mut World, id: u64, pose: Pose) {
        // A yaw of 0 faces +z, and Bevy's forward is -z. This half turn adds no rounding.
        let turn = Quat::from_rotation_y(pose.yaw) * Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
        self.insert(id, Transform::from_translation(pose.position.to_array().into()).with_rotation(turn));
    }

    fn teleport(&mut self, world: &mut World, id: u64, pose: Pose) {
        self.place(world, id, pose);
        self.order(world, id, Smoke::teleport);
    }

    fn set_tags(&mut self, _: &mut World, id: u64, tags: &[String]) {
        self.insert(id, SmokeTags::new(tags));
    }

    fn set_screen(&mut self, world: &mut World, id: u64, changes: &ScreenSettings) -> Result<(), Error> {
        self.change(world, id, |screen: &mut SmokeScreen| screen.tune(|settings| settings.overlay(changes)))
    }

    fn set_emitter(&mut self, world: &mut World, id: u64, changes: &EmitterSettings) -> Result<(), Error> {
        self.change(world, id, |emitter: &mut SmokeEmitter| emitter.tune(|settings| settings.overlay(changes)))
    }

    fn set_wall(&mut self, world: &mut World, id: u64, settings: WallSettings) -> Result<(), Error> {
        self.change(world, id, |wall| *wall = SmokeWall::new(settings))
    }

    fn set_vent(&mut self, world: &mut World, id: u64, changes: &VentSettings) -> Result<(), Error> {
        let settings = world.vent(id).cloned().unwrap_or_default().overlay(changes);
        self.change(world, id, |vent| *vent = SmokeVent::new(settings))
    }

    fn set_gas(
        &mut self,
        world: &mut World,
        id: u64,
        live: Option<GasId>,
        changes: &GasSettings,
    ) -> Result<GasId, Error> {
        let Some(&entity) = self.entities.get(&id) else { return Direct.set_gas(world, id, live, changes) };
        let settings = live.and_then(|gas| world.gas(gas)).map(|gas| gas.settings().clone()).unwrap_or_default();
        if live.is_none() {
            self.rig.world_mut().entity_mut(entity).remove::<SmokeGas>();
            self.settle(world);
        } else if live != self.smoke().gas_id(entity) {
            // It came with a save, and has no component.
            return Direct.set_gas(world, id, live, changes);
        }
        self.change(world, id, |gas| *gas = SmokeGas::new(settings.overlay(changes)))?;
        Ok(self.smoke().gas_id(entity).expect("its settings were accepted"))
    }

    fn add_level(&mut self, world: &mut World, level: Level) -> Result<LevelId, Error> {
        let entity = self.rig.world_mut().spawn(SmokeLevel::new(level)).id();
        self.sync(world)?;
        let level = self.smoke().level_id(entity).expect("it was accepted");
        self.levels.insert(level, entity);
        Ok(level)
    }

    fn remove_level(&mut self, world: &mut World, level: LevelId) {
        match self.levels.remove(&level) {
            Some(entity) => _ = self.rig.world_mut().despawn(entity),
            None => world.remove_level(level),
        }
        self.settle(world);
    }

    fn key(&mut self, world: &mut World, key: Key, down: bool) {
        self.rig.key(key, down);
        self.rig.world_mut().run_schedule(PreUpdate);
        self.settle(world);
    }

    fn deploy(&mut self, world: &mut World, id: Option<u64>) {
        match id {
            Some(id) => self.order(world, id, Smoke::deploy),
            None => world.deploy_all(),
        }
    }

    fn remove(&mut self, world: &mut World, id: u64) {
        if let Some(entity) = self.entities.remove(&id) {
            self.rig.world_mut().despawn(entity);
            self.settle(world);
        }
    }

    fn update(&mut self, world: &mut World, seconds: f64) {
        if !mem::replace(&mut self.has_met_world, true) {
            // A resumed playback has set the entities up on a copy. Now they take over what the real world has.
            self.smoke().replace(world.clone());
        }
        self.lend(world, |rig| rig.tick(seconds));
    }
}
