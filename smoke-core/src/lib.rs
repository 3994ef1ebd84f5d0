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

// Smoke itself. It imports from none of the modules below.
mod simulation;

// Scene files, and the cars, pursuers and cameras that play them.
#[cfg(feature = "scene")]
pub mod scene;

// JSON as people save it, effect files, and the library of effects.
#[cfg(feature = "text")]
pub mod text;

// Levels from OBJ, glTF, Tiled and LDtk files.
#[cfg(feature = "import")]
mod import;

// Which files a file may name.
mod reach;

// What the engines' adapters share.
mod adapter;

#[doc(hidden)]
pub mod __private;

pub use glam::{Vec2, Vec3};
#[cfg(feature = "gltf")]
pub use import::GltfPart;
#[cfg(feature = "ldtk")]
pub use import::LdtkCell;
#[cfg(feature = "tiled")]
pub use import::TiledPiece;
#[cfg(feature = "import")]
pub use import::{ImportError, LevelFile, WallChoice};
pub use reach::{OutOfReach, Reach};
pub use simulation::air::{BlastRecipe, BlastSettings, VentRecipe, VentSettings};
pub use simulation::burst::{BurstKind, BurstRecipe, BurstSettings, Bursts};
pub use simulation::cue::Cue;
pub use simulation::effect::{
    Effect, EffectId, EffectPart, HoleRecipe, HoleSettings, LightRecipe, LightSettings, PartKind, PartRecipe,
    PartSettings, Play, RingPlane, RingRecipe, RingSettings, Trigger, VortexRecipe, VortexSettings,
};
pub use simulation::emitter::{
    Direction, Emitter, EmitterRecipe, EmitterSettings, Flipbook, Orientation, Preset, Shape, TimedBurst,
};
pub use simulation::error::{Error, Outcome};
pub use simulation::event::{EmitterId, Event};
pub use simulation::gas::{Gas, GasId, GasRecipe, GasSample, GasSettings};
pub use simulation::geometry::Hit;
pub use simulation::level::{Level, LevelId, Stops, WallRecipe, WallSettings};
pub use simulation::optics::{Layer, Look};
pub use simulation::particles::Counts;
pub use simulation::physics::{ColliderRecipe, ColliderSettings, ColliderShape, Obstacle, Response};
pub use simulation::pool::{Particle, ParticleMut, Pool};
pub use simulation::screen::{Puff, Screen, ScreenRecipe, ScreenSettings};
pub use simulation::settings::{Color, Key, List, Stop, fields};
pub use simulation::sight::transmittance;
pub use simulation::space::{Facing, Mirrored, Path, Point, Pose, Space};
pub use simulation::step::{Environment, Step, WorldRecipe, WorldSettings};
pub use simulation::stopwatch::Clock;
pub use simulation::word::{GasKind, PartName};
pub use simulation::world::{Cued, History, Past, Producer, Sight, UpdateCost, WatchRecipe, WatchSettings, World};
pub use simulation::{limits, optics};
#[cfg(feature = "text")]
pub use text::stock::Stock;
