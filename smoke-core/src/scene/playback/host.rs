//! The seam between a playback and an engine.

use crate::adapter::{Attachment, Counted};
use crate::{
    Cue, EmitterSettings, Error, GasId, GasSettings, Key, Level, LevelId, Pose, ScreenSettings, VentSettings,
    WallSettings, World,
};

/// Carries a [`Playback`](super::Playback)'s poses, keys and steps to its world.
///
/// Each method by default calls the world directly. An engine's player overrides those that should go through its
/// own nodes, scripts and input events. It may queue them until the next [`update`](Self::update), in order.
pub trait Host {
    /// An entity appears. This comes before any other call about it.
    fn spawn(&mut self, world: &mut World, entity: u64, _name: &str, pose: Pose) {
        world.teleport(entity, pose.position, pose.yaw);
    }

    /// An entity's pose at the end of the next update.
    fn place(&mut self, world: &mut World, entity: u64, pose: Pose) {
        world.place(entity, pose.position, pose.yaw);
    }

    /// An entity jumps, and leaves no trail.
    fn teleport(&mut self, world: &mut World, entity: u64, pose: Pose) {
        world.teleport(entity, pose.position, pose.yaw);
    }

    /// Replaces an entity's tags.
    fn set_tags(&mut self, world: &mut World, entity: u64, tags: &[String]) {
        let old: Vec<String> = world.tags(entity).map(Into::into).collect();
        for tag in old.iter().filter(|tag| !tags.contains(tag)) {
            world.untag(entity, tag);
        }
        for tag in tags {
            world.tag(entity, tag);
        }
    }

    /// Gives an entity a screen, or lays the changes over the one that it has.
    fn set_screen(&mut self, world: &mut World, entity: u64, changes: &ScreenSettings) -> Result<(), Error> {
        ScreenSettings::add_or_tune(world, entity, Cue::default(), |settings| settings.overlay(changes))
    }

    /// Gives an entity an emitter, or lays the changes over the one that it has.
    fn set_emitter(&mut self, world: &mut World, entity: u64, changes: &EmitterSettings) -> Result<(), Error> {
        let emitter = super::emitter_of(world, entity);
        EmitterSettings::add_or_tune(world, entity, emitter, Cue::default(), |settings| settings.overlay(changes))
            .map(drop)
    }

    /// Gives an entity a wall, in place of any that it has.
    fn set_wall(&mut self, world: &mut World, entity: u64, settings: WallSettings) -> Result<(), Error> {
        world.add_wall(entity, settings)
    }

    /// Gives an entity a new gas, or lays the changes over the one of its that is still `live`.
    fn set_gas(
        &mut self,
        world: &mut World,
        entity: u64,
        live: Option<GasId>,
        changes: &GasSettings,
    ) -> Result<GasId, Error> {
        GasSettings::add_or_tune(world, entity, live, Cue::default(), |settings| settings.overlay(changes))
    }

    /// Gives an entity a vent, or lays the changes over the one that it has.
    fn set_vent(&mut self, world: &mut World, entity: u64, changes: &VentSettings) -> Result<(), Error> {
        VentSettings::add_or_tune(world, entity, Cue::default(), |settings| settings.overlay(changes))
    }

    /// Adds a level.
    fn add_level(&mut self, world: &mut World, level: Level) -> Result<LevelId, Error> {
        world.add_level(level)
    }

    /// Takes a level away.
    fn remove_level(&mut self, world: &mut World, level: LevelId) {
        world.remove_level(level);
    }

    /// A key goes down, repeats, or comes up.
    fn key(&mut self, world: &mut World, key: Key, down: bool) {
        if down {
            world.key_down(key);
        } else {
            world.key_up(key);
        }
    }

    /// Deploys one entity's screen, or every screen.
    fn deploy(&mut self, world: &mut World, entity: Option<u64>) {
        if let Some(entity) = entity {
            world.deploy(entity);
        } else {
            world.deploy_all();
        }
    }

    /// An entity is gone.
    fn remove(&mut self, world: &mut World, entity: u64) {
        world.remove(entity);
    }

    /// Updates the world exactly once: for each part of a frame, and by 0 seconds after the calls of each instant.
    /// In a large scene the world has been told of corners within that part, so it must be this world that is updated.
    fn update(&mut self, world: &mut World, seconds: f64) {
        world.update(seconds);
    }
}

/// The host with no engine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Direct;

impl Host for Direct {}
