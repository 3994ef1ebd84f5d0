use glam::Vec3;

use crate::simulation::settings::{choice, rule, settings};
use crate::{Environment, Point};

choice! {
    /// What a level or a wall stops.
    Stops {
        /// Smoke, sight and light.
        #[default]
        All,
        /// Only smoke, as glass does.
        Smoke,
        /// Only sight and light, as a hedge does.
        Sight,
    }
}

impl Stops {
    #[inline]
    pub(crate) fn includes(self, other: Self) -> bool {
        self == Self::All || self == other
    }
}

settings! {
    /// A solid box on an entity, which moves and turns with it: a door, a shutter, a truck.
    ///
    /// It never blocks that entity's own sight, the sight of it, or its own smoke.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let (mut world, door) = (World::new(Space::ThreeD), 7);
    /// world.add_wall(door, WallSettings::cuboid([1.0, 2.0, 0.05]).with_offset([0.5, 1.0, 0.0]))?;
    /// world.place(door, [0.0, 0.0, 4.0], 0.0);
    /// assert_eq!(world.visibility([0.5, 1.0, 0.0], [0.5, 1.0, 8.0]), 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    plain WallSettings => WallRecipe, |_, environment: &Environment| {
        "Wall" {
            /// Its whole size, along its entity's own axes. Default 2 m each way.
            size, with_size(point, "Option<[f32; 3]>"): Vec3 = Vec3::splat(2.0 * environment.metre()), rule::EXTENT;
            /// Where its centre is, along those axes. A door whose entity is its hinge has half its width here.
            offset, with_offset(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
            /// Default both smoke and sight.
            stops, with_stops(value): Stops = Stops::All;
        }
    }
}

impl WallSettings {
    /// A box of this whole size.
    pub fn cuboid<const N: usize>(size: impl Point<N>) -> Self {
        Self::default().with_size(size)
    }
}
