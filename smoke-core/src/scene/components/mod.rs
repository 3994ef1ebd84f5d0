//! What an entity can hold.

pub mod body;
pub mod camera;
pub mod car_drive;
pub mod effect;
pub mod level;
pub mod light;
pub mod pursue;
pub mod watcher;
pub mod waypoints;

use crate::{ColliderSettings, EmitterSettings, GasSettings, Play, ScreenSettings, VentSettings, WorldSettings};
use body::MeshPrimitive;
use camera::Camera;
use car_drive::CarDrive;
use level::{LevelSettings, Wall};
use light::Light;
use pursue::Pursue;
use watcher::Watcher;
use waypoints::Waypoints;

/// Settings to give an entity: at the start or, over those that it has, by a `set` entry.
#[derive(Clone, Debug)]
pub enum Component {
    Mesh(MeshPrimitive),
    KeyboardInput,
    CarDrive(CarDrive),
    Pursue(Pursue),
    Waypoints(Waypoints),
    Watcher(Watcher),
    Camera(Box<Camera>),
    Screen(Box<ScreenSettings>),
    Emitter(Box<EmitterSettings>),
    Collider(Box<ColliderSettings>),
    Smoke(Box<WorldSettings>),
    Wall(Wall),
    Level(Box<LevelSettings>),
    Gas(Box<GasSettings>),
    Vent(VentSettings),
    Light(Box<Light>),
    Effect(Box<Play>),
    /// A timeline, whose entries have been merged into the scene's, or a component that was skipped.
    Nothing,
}
