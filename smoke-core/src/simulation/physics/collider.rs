use glam::Vec3;

use crate::simulation::settings::{choice, rule, settings};
use crate::{Environment, Point};

choice! {
    /// The form of a collider, which is centred on its entity and turns with it.
    ColliderShape {
        /// A ball of `radius`; in 2D a disc.
        #[default]
        Sphere,
        /// A box of `size`.
        Box,
        /// An endless, thin wall across `normal`, which stops smoke from both sides.
        Plane,
    }
}

choice! {
    /// What becomes of a particle that meets a collider.
    Response {
        /// It goes on along the surface.
        #[default]
        Slide,
        /// It comes back off it.
        Bounce,
        /// It dies.
        Kill,
        /// It goes through, and is only stirred. This suits a car.
        Pass,
    }
}

settings! {
    /// Something solid that smoke flows round. It acts on the centres of particles.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let (mut world, wall) = (World::new(Space::ThreeD), 7);
    /// world.add_collider(wall, ColliderSettings::cuboid([10.0, 3.0, 0.2]))?;
    /// world.place(wall, [0.0, 1.5, 4.0], 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    plain ColliderSettings => ColliderRecipe, |_, environment: &Environment| {
        "Shape" {
            /// Default a sphere.
            shape, with_shape(value): ColliderShape = ColliderShape::Sphere;
            /// A sphere's radius. Default 1 m.
            radius, with_radius(value): f32 = environment.metre(), rule::AMOUNT;
            /// A box's whole size, along its entity's own axes. Default 2 m each way.
            size, with_size(point, "Option<[f32; 3]>"): Vec3 = Vec3::splat(2.0 * environment.metre()), rule::EXTENT;
            /// The direction across a plane, in its entity's own axes. Default up.
            normal, with_normal(point, "Option<[f32; 3]>"): Vec3 = environment.space.up(), rule::DIRECTION;
        }
        "Response" {
            /// Default slide.
            response, with_response(value): Response = Response::Slide;
            /// The share of its speed that a bouncing particle keeps. Default 0.6.
            bounce, with_bounce(value): f32 = 0.6, rule::SHARE;
            /// How strongly a moving sphere or box drags nearby smoke along and throws it aside. Default 1.
            stir, with_stir(value): f32 = 1.0, rule::AMOUNT;
        }
    }
}

impl ColliderSettings {
    /// A sphere, or in 2D a disc.
    pub fn sphere(radius: f32) -> Self {
        Self::default().with_shape(ColliderShape::Sphere).with_radius(radius)
    }

    /// A box of this whole size.
    pub fn cuboid<const N: usize>(size: impl Point<N>) -> Self {
        Self::default().with_shape(ColliderShape::Box).with_size(size)
    }

    /// A plane across this direction.
    pub fn plane<const N: usize>(normal: impl Point<N>) -> Self {
        Self::default().with_shape(ColliderShape::Plane).with_normal(normal)
    }
}
