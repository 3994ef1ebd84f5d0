//! The part of an effect that sucks other smoke in.

use super::Instance;
use crate::simulation::physics::{Swirl, Vortex};
use crate::simulation::settings::{rule, settings};
use crate::simulation::step::Ticks;
use crate::{Environment, Path, Vec3};

settings! {
    /// The part of an effect that draws all smoke towards itself and turns it round. It does not reach through a wall.
    plain VortexSettings => VortexRecipe, |_, environment: &Environment| {
        "Vortex" {
            /// How far it reaches. Default 8 m.
            radius, with_radius(value): f32 = 8.0 * environment.metre(), rule::AMOUNT;
            /// The speed at which smoke is drawn in, or below 0 driven out. Default 3 m/s.
            pull, with_pull(value): f32 = 3.0 * environment.metre(), rule::SIGNED;
            /// The speed at which smoke circles it, against the clock when seen from above. Default 5 m/s.
            orbit, with_orbit(value): f32 = 5.0 * environment.metre(), rule::SIGNED;
            /// The gas that it swallows each second, in the units of a gas's `volume`. Default 0.
            flow, with_flow(value): f32 = 0.0, rule::VOLUME;
            /// How long it lasts. Default 3, and 1e9 is for ever.
            seconds, with_seconds(into): f64 = 3.0, rule::SECONDS;
            /// Its centre, in the effect's own axes.
            offset, with_offset(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
        }
    }
}

impl VortexRecipe {
    /// One copy through an update of `dt`, which begins at `now` on its effect's clock.
    pub(super) fn vortex(
        &self,
        copy: &Instance,
        path: Path,
        [now, dt]: [Ticks; 2],
        environment: &Environment,
    ) -> Vortex {
        let between = |from: Ticks, to: Ticks| ((to - from).seconds() - (from - to).seconds()) as f32;
        let end = copy.stop.min(copy.start + Ticks::of_span(self.seconds));
        Vortex {
            swirl: Swirl::new(path, self.offset, self.pull, self.orbit, environment),
            radius: self.radius,
            flow: self.flow / environment.unit_volume(),
            age: [now, now + dt].map(|time| between(copy.start, time)),
            left: [now, now + dt].map(|time| between(time, end)),
        }
    }
}
