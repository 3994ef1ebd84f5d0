use glam::Vec3;

use crate::Environment;
use crate::simulation::geometry::Geometry;
use crate::simulation::particles::random::join;
use crate::simulation::settings::{rule, settings};

settings! {
    /// A fan or an extractor. Its draught finds its way through rooms and doors, and never through a wall.
    ///
    /// It carries loose gas and particles that have drag, and wears held gas away.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let (mut world, extractor) = (World::new(Space::ThreeD), 7);
    /// world.add_vent(extractor, VentSettings::default().with_flow(-3.0))?;
    /// world.place(extractor, [0.3, 2.5, 3.0], 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    plain VentSettings => VentRecipe, |_, environment: &Environment| {
        "Vent" {
            /// The air that it moves each second, in the units of a gas's `volume`. Above 0 it blows fresh air in, along
            /// its entity's heading. Below 0 it sucks, and takes away the gas that reaches it. Default 1 m³, and in 2D
            /// 1 m², which is 400 square pixels. It moves at most 1,000 m³ a second.
            flow, with_flow(value): f32 = environment.unit_volume(), rule::FLOW;
        }
    }
}

/// A vent as it stands at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vent {
    pub position: Vec3,
    pub heading: Vec3,
    /// In cubic metres a second, or in 2D square metres.
    pub flow: f32,
}

impl Vent {
    /// Where it meets the air. One that is sunk in a wall comes out on the side that it faces.
    pub fn mouth(&self, walls: &Geometry) -> Vec3 {
        let is_in_the_open = walls.keeping_sides(true).surface(self.position, Vec3::ZERO) == self.position;
        if is_in_the_open { self.position } else { walls.surface(self.position, self.heading) }
    }

    /// Tells one list from another. That of none is 0.
    pub fn hash(vents: &[Self]) -> u64 {
        let numbers = vents
            .iter()
            .flat_map(|it| it.position.to_array().into_iter().chain(it.heading.to_array()).chain([it.flow]));
        numbers.fold(0, |hash, number| join(hash, number.to_bits().into()))
    }
}
