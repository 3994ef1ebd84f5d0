//! The hole that an effect blows in other smoke.

use crate::simulation::settings::{rule, settings};
use crate::{Environment, Vec3};

settings! {
    /// The part of an effect that clears other smoke.
    plain HoleSettings => HoleRecipe, |_, environment: &Environment| {
        "Hole" {
            /// Default 3 m.
            radius, with_radius(value): f32 = 3.0 * environment.metre(), rule::AMOUNT;
            /// How far it goes along the effect's facing. Default 0, which is a ball.
            length, with_length(value): f32 = 0.0, rule::AMOUNT;
            /// How long it takes to close. Default 1.5.
            seconds, with_seconds(into): f64 = 1.5, rule::SECONDS;
            /// How long it stays wide open before that. Default 0.
            hold, with_hold(into): f64 = 0.0, rule::SECONDS;
            /// Whether it is a bullet's, just as wide as it is told, rather than a blast's. It then needs a length.
            narrow, with_narrow(value): bool = false;
            /// Where it starts, in the effect's own axes.
            offset, with_offset(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
        }
    }
}
