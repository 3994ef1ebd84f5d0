//! What an adapter needs for an engine that has a scene graph, none of which depends on the engine.
//!
//! Such an engine keeps settings on its nodes, as scripts or components that do nothing themselves. Each tick,
//! [`Followers`] compares them with what the world was last given. So however a script or a tag goes away, its smoke goes
//! with it, whether or not the engine tells of that.

mod followers;
mod levels;
mod one;
mod parts;
mod scripts;
mod snapshot;

pub use followers::{Followers, Graph, Placement};
pub use levels::Levels;
pub use one::One;
pub use parts::{Counted, Part};
pub use scripts::{Many, Orphans, Running, Script, Single, Tuning};
pub use snapshot::Snapshot;

use crate::{Error, Space, World, WorldSettings};

/// A world for an engine that measures in metres in 2D as well. Unless it is given, the scale is that of 3D.
pub fn metric_world(space: Space, mut settings: WorldSettings) -> Result<World, Error> {
    if space.is_2d() {
        settings.scale.get_or_insert(Space::ThreeD.default_scale());
    }
    World::with_settings(space, settings)
}
