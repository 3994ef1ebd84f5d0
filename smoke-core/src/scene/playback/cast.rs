//! The entities of a running scene, and all that its components have told them so far.

use std::mem;

use serde::{Deserialize, Serialize};

use crate::scene::components::Component;
use crate::scene::components::body::{MeshPrimitive, Primitive};
use crate::scene::components::camera::Camera;
use crate::scene::components::car_drive::{CarDrive, Chassis, Controls, tick_around};
use crate::scene::components::level::{LevelSettings, SceneLevel, Wall};
use crate::scene::components::light::Light;
use crate::scene::components::pursue::Pursue;
use crate::scene::components::watcher::Watcher;
use crate::scene::components::waypoints::{Route, between};
use crate::scene::load::Scene;
use crate::scene::timeline::Action;
use crate::scene::values::Nanos;
use crate::{ColliderSettings, ColliderShape, GasSettings, Pose, Vec3, WatchSettings, World};

/// All of it but the [`Motion`]s follows from the scene and the time, so only they are saved.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// By id. One that is removed keeps its place, so that no other has to move.
    actors: Vec<Actor>,
    /// The places of those that have been given a way to move, in order.
    movers: Vec<usize>,
    keyboards: usize,
    pub camera: Camera,
}

#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub id: u64,
    pub mesh: Option<MeshPrimitive>,
    pub route: Route,
    pub car: Option<CarDrive>,
    pub pursue: Option<Pursue>,
    pub watcher: Option<Box<Watcher>>,
    pub wall: Option<Wall>,
    pub level: Option<Box<LevelSettings>>,
    pub gas: Option<Box<GasSettings>>,
    pub light: Option<Box<Light>>,
    has_keyboard: bool,
    has_vent: bool,
    is_removed: bool,
    collider: Option<Box<ColliderSettings>>,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Motion {
    pub pose: Pose,
    pub chassis: Chassis,
    /// A pursuer that has dropped the chase.
    pub lost: bool,
}

/// How closely a step follows what moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Exact,
    /// The frame has had all its ticks. Cars and pursuers wait for the next, and spins take the shorter way.
    Skipping,
}

impl Cast {
    /// The cast as the first `entries` of the timeline leave it.
    pub fn after(scene: &Scene, entries: usize) -> Self {
        let actors = scene.0.index.iter().map(|&(id, _)| Actor { id, ..Actor::default() }).collect();
        let mut cast = Self { actors, ..Self::default() };
        for entity in &scene.0.entities {
            cast.set(entity.id, &entity.components, 0);
        }
        for entry in &scene.0.entries[..entries] {
            match &entry.action {
                Action::Remove(remove) => _ = cast.remove(remove.entity_id.0),
                Action::Set { entity, components, .. } => cast.set(*entity, components, entry.at),
                _ => {}
            }
        }
        cast
    }

    fn index_of(&self, entity: u64) -> Option<usize> {
        let index = self.actors.binary_search_by_key(&entity, |actor| actor.id).ok()?;
        (!self.actors[index].is_removed).then_some(index)
    }

    pub fn actors(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.actors.iter().filter(|actor| !actor.is_removed)
    }

    pub fn actors_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.actors.iter_mut().filter(|actor| !actor.is_removed)
    }

    /// Visits those that have waypoints or drive, in the order of their ids.
    pub fn for_each_mover(&mut self, mut visit: impl FnMut(&mut Actor)) {
        self.movers.retain(|&index| !self.actors[index].is_removed);
        self.movers.iter().for_each(|&index| visit(&mut self.actors[index]));
    }

    pub fn has_keyboard(&self) -> bool {
        self.keyboards > 0
    }

    pub fn get(&self, entity: u64) -> Option<&Actor> {
        self.index_of(entity).map(|index| &self.actors[index])
    }

    pub fn get_mut(&mut self, entity: u64) -> Option<&mut Actor> {
        self.index_of(entity).map(|index| &mut self.actors[index])
    }

    /// Returns whether it was there.
    pub fn remove(&mut self, entity: u64) -> bool {
        let Some(index) = self.index_of(entity) else { return false };
        let gone = mem::replace(&mut self.actors[index], Actor { id: entity, is_removed: true, ..Actor::default() });
        self.keyboards -= usize::from(gone.has_keyboard);
        true
    }

    pub fn set(&mut self, entity: u64, components: &[Component], now: Nanos) {
        let Some(index) = self.index_of(entity) else { return };
        let actor = &mut self.actors[index];
        let (mut pose, mut waypoints) = (actor.motion.pose, None);
        for component in components {
            match component {
                Component::Mesh(mesh) => {
                    actor.mesh.get_or_insert_default().overlay(mesh);
                    pose.position = mesh.position.map_or(pose.position, |position| position.0);
                    pose.yaw = mesh.yaw.map_or(pose.yaw, |yaw| yaw.0);
                }
                Component::KeyboardInput => self.keyboards += usize::from(!mem::replace(&mut actor.has_keyboard, true)),
                Component::CarDrive(car) => actor.car.get_or_insert_default().overlay(car),
                Component::Pursue(pursue) => actor.pursue.get_or_insert_default().overlay(pursue),
                Component::Waypoints(points) => waypoints = Some(points),
                Component::Watcher(watcher) => actor.watcher.get_or_insert_default().overlay(watcher),
                Component::Wall(wall) => {
                    actor.mesh.get_or_insert_default();
                    actor.wall.get_or_insert_default().overlay(wall);
                }
                Component::Level(level) => actor.level.get_or_insert_default().change(level),
                Component::Gas(gas) => actor.gas = Some(actor.gas.take().unwrap_or_default().overlay(gas).into()),
                Component::Light(light) => actor.light.get_or_insert_default().overlay(light),
                Component::Collider(collider) => {
                    actor.collider = Some(actor.collider.take().unwrap_or_default().overlay(collider).into());
                }
                Component::Camera(camera) => self.camera.change(camera),
                Component::Vent(_) => actor.has_vent = true,
                Component::Screen(_)
                | Component::Emitter(_)
                | Component::Effect(_)
                | Component::Smoke(_)
                | Component::Nothing => {}
            }
        }
        if let Some(waypoints) = waypoints {
            actor.route = Route::new(waypoints, actor.mesh.as_ref().and_then(|mesh| mesh.yaw).map_or(0.0, |yaw| yaw.0));
        }
        let pose = actor.route.leaving(now).unwrap_or(pose);
        if pose != actor.motion.pose {
            actor.motion.jump(pose);
        }
        if let (true, Err(place)) = (!actor.route.is_empty() || actor.is_driven(), self.movers.binary_search(&index)) {
            self.movers.insert(place, index);
        }
    }
}

impl Motion {
    pub fn jump(&mut self, pose: Pose) {
        (self.pose, self.chassis) = (pose, Chassis::parked(pose));
    }

    pub fn is_valid(&self) -> bool {
        let Chassis { from, to, velocity, wheel } = self.chassis;
        let is_finite = |pose: &Pose| pose.position.is_finite() && pose.yaw.is_finite();
        [self.pose, from, to].iter().all(is_finite) && velocity.is_finite() && wheel.abs() <= 1.01
    }
}

impl Actor {
    /// Waypoints come first, then `Pursue`, then `CarDrive`.
    pub fn is_driven(&self) -> bool {
        self.route.is_empty() && (self.pursue.is_some() || self.car.is_some())
    }

    pub fn watching(&self) -> Option<u64> {
        Some(self.watcher.as_ref()?.target?.0)
    }

    /// How it looks, whether it watches or pursues.
    pub fn sight(&self) -> WatchSettings {
        self.watcher.as_deref().map(Watcher::settings).unwrap_or_default()
    }

    /// A level stands at its `MeshPrimitive`'s position, wherever the entity goes from there.
    pub fn scene_level(&self) -> Option<SceneLevel> {
        let position = self.mesh.as_ref().and_then(|mesh| mesh.position).map_or(Vec3::ZERO, |position| position.0);
        Some(self.level.as_ref()?.at(self.id, position))
    }

    /// Decides where it goes from `now`, and returns how far one straight step may reach.
    pub fn plan(&mut self, now: Nanos, controls: Controls, world: &World, pace: Pace) -> Option<Nanos> {
        if pace == Pace::Skipping {
            return self.route.next_stop(now);
        }
        if !self.is_driven() {
            return self.route.next_corner(now);
        }
        let sight = self.sight();
        let Motion { chassis, lost, .. } = &mut self.motion;
        // A parked car needs no ticks, so that it leaves a long frame whole.
        if self.pursue.is_none() && chassis.is_parked() && controls == Controls::default() {
            return None;
        }
        let (start, end) = tick_around(now);
        match (&self.pursue, &self.car) {
            (Some(pursue), _) if start == now => *lost = pursue.tick(self.id, &sight, chassis, *lost, world),
            (None, Some(car)) if start == now => car.tick(chassis, controls),
            _ => {}
        }
        Some(end)
    }

    /// Moves its `motion` from `now` to `until`.
    pub fn travel(&self, motion: &mut Motion, now: Nanos, until: Nanos, pace: Pace) {
        if let Some(pose) = self.route.arriving(until) {
            let start = self.route.stop_before(until).map_or(now, |stop| stop.max(now));
            let before = self.route.leaving(start).filter(|_| start > now).unwrap_or(motion.pose);
            motion.jump(pose);
            motion.chassis.velocity = (pose.position - before.position) / ((until - start) as f32 / 1e9);
        } else if pace == Pace::Skipping {
            // It keeps its velocity, and drives on from here.
            (motion.chassis.from, motion.chassis.to) = (motion.pose, motion.pose);
        } else if self.is_driven() {
            let (start, end) = tick_around(now);
            motion.pose = between((start, motion.chassis.from), (end, motion.chassis.to), until);
        }
    }

    /// Whether its way through an update matters to no smoke but its own.
    pub fn is_quiet(&self) -> bool {
        self.collider.is_none() && self.wall.is_none() && self.level.is_none() && self.gas.is_none() && !self.has_vent
    }

    pub fn size(&self) -> Vec3 {
        self.mesh.as_ref().map_or(Vec3::ONE, MeshPrimitive::size)
    }

    /// Its collider, which has the body's shape unless it says otherwise.
    pub fn collider(&self) -> Option<ColliderSettings> {
        let given = self.collider.as_ref()?;
        let mut settings = ColliderSettings::default();
        if let Some(mesh) = &self.mesh {
            let is_round = mesh.primitive == Some(Primitive::Sphere);
            settings.shape = Some(if is_round { ColliderShape::Sphere } else { ColliderShape::Box });
            settings.radius = Some(mesh.size().max_element() / 2.0);
            settings.size = Some(mesh.size());
        }
        settings = settings.overlay(given);
        Some(settings)
    }
}
