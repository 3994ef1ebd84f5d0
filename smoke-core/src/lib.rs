//! Smoke for games: bursts, emitters and smoke screens, and lines of sight through the very particles that are drawn.
//!
//! This crate is the simulation. It knows no engine, clock or pixels, so it runs as well on a server. The same seed
//! and calls give the same state, bit for bit, on every platform, and the frame rate changes nothing.
//!
//! ```
//! use smoke_core::{Event, ScreenSettings, Space, World};
//!
//! let (car, cop) = (1, 2);
//! let mut world = World::new(Space::YDown);
//! world.add_screen(car, ScreenSettings::default().with_max_charges(3))?;
//! world.tag(cop, "enemy");
//! world.place(car, [200.0, 0.0], 0.0);
//! world.place(cop, [50.0, 0.0], 0.0);
//!
//! world.deploy(car);
//! world.update(1.0);
//!
//! assert!(world.events().contains(&Event::Blinded { entity: cop, owner: car }));
//! assert!(world.transmittance([50.0, 0.0], [300.0, 0.0]) < 0.3);
//! # Ok::<(), smoke_core::Error>(())
//! ```
//!
//! [`World`] is the place to start. A game with its own ECS can instead keep a [`Screen`], an [`Emitter`] or
//! [`Bursts`] in a component, and hand each a [`Step`].

#[doc(hidden)]
pub mod __private;
pub mod limits;
pub mod optics;
#[cfg(feature = "scene")]
pub mod scene;
#[cfg(feature = "text")]
pub mod text;

mod adapter;
mod burst;
mod effect;
mod emitter;
mod error;
mod event;
mod gas;
mod geometry;
#[cfg(any(feature = "gltf", feature = "obj", feature = "tiled"))]
mod import;
mod lanes;
mod level;
mod particles;
mod physics;
mod pool;
mod save;
mod screen;
mod settings;
mod sight;
mod simd;
mod space;
mod state;
mod step;
mod world;

pub use burst::{BurstKind, BurstRecipe, BurstSettings, Bursts};
#[cfg(feature = "text")]
pub use effect::Stock;
pub use effect::{
    Effect, EffectId, EffectPart, HoleRecipe, HoleSettings, LightRecipe, LightSettings, PartKind, PartRecipe,
    PartSettings, Play, RingPlane, RingRecipe, RingSettings, Trigger,
};
pub use emitter::{
    Direction, Emitter, EmitterRecipe, EmitterSettings, Flipbook, Orientation, Preset, Shape, TimedBurst,
};
pub use error::{Error, Outcome};
pub use event::{EmitterId, Event};
pub use gas::{Gas, GasId, GasKind, GasRecipe, GasSample, GasSettings};
pub use geometry::Hit;
pub use glam::{Vec2, Vec3};
#[cfg(any(feature = "gltf", feature = "obj", feature = "tiled"))]
pub use import::ImportError;
pub use level::{Level, LevelId, Stops, WallRecipe, WallSettings};
pub use optics::{Layer, Look};
pub use particles::Counts;
pub use physics::{ColliderRecipe, ColliderSettings, ColliderShape, Obstacle, Response};
pub use pool::{Particle, ParticleMut, Pool};
pub use screen::{Puff, Screen, ScreenRecipe, ScreenSettings};
pub use settings::{Color, Key, List, Stop, fields};
pub use sight::transmittance;
pub use space::{Facing, Mirrored, Path, Point, Pose, Space};
pub use step::{Environment, Step, WorldRecipe, WorldSettings};
pub use world::{Producer, Sight, WatchRecipe, WatchSettings, World};
