//! The light of an effect.

use crate::limits::MAX_SECONDS;
use crate::optics::EffectLight;
use crate::simulation::particles::random::Rng;
use crate::simulation::settings::ramp::{Mix, ease, sample};
use crate::simulation::settings::{rule, settings};
use crate::simulation::step::Ticks;
use crate::{Color, Environment, List, Stop, Vec3};

/// A flame's light takes a new strength this often.
const FLICKER: Ticks = Ticks(90_000_000);
/// At once, and then falling fast.
const FLASH: &[Stop<f32>] = &[Stop::new(0.0, 1.0), Stop::new(0.25, 0.5), Stop::new(0.6, 0.12), Stop::new(1.0, 0.0)];

settings! {
    /// The part of an effect that lights the smoke near it, once the painter has any light. It changes no sight.
    plain LightSettings => LightRecipe, |_, environment: &Environment| {
        "Light" {
            /// Default a warm white.
            color, with_color(color): Color = Color::from_hex(0xffd9a0, 1.0), rule::COLOR;
            /// 1 is about daylight. Default 4.
            intensity, with_intensity(value): f32 = 4.0, rule::AMOUNT;
            /// How far it reaches. Default 10 m.
            range, with_range(value): f32 = 10.0 * environment.metre(), rule::AMOUNT;
            /// How long it lasts. Default 0.3, and 1e9 is for ever.
            seconds, with_seconds(into): f64 = 0.3, rule::SECONDS;
            /// What multiplies its intensity over that time. By default it falls fast from 1.
            intensity_over_life, with_intensity_over_life(into): List<Stop<f32>> = List::built_in(FLASH), rule::SIZE_RAMP;
            /// The share of its intensity that comes and goes, as a flame's does. Default 0.
            flicker, with_flicker(value): f32 = 0.0, rule::SHARE;
            /// Where it is, in the effect's own axes.
            offset, with_offset(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
        }
    }
}

impl LightRecipe {
    /// How long it takes to go out once it is stopped.
    pub(super) const FADE: Ticks = Ticks(300_000_000);

    pub(super) fn is_endless(&self) -> bool {
        self.seconds >= MAX_SECONDS
    }

    /// As it is at this age, and this long after it was stopped.
    pub(super) fn lamp(&self, position: Vec3, key: u64, age: Ticks, stopped: Ticks) -> EffectLight {
        let [last, next] = [0, 1].map(|later| Rng::new(key, age.0 / FLICKER.0 + later).unit());
        let dimmed = self.flicker * last.mix(next, ease(Ticks(age.0 % FLICKER.0).share_of(FLICKER)));
        let over_life = sample(&self.intensity_over_life, age.share_of(Ticks::of_span(self.seconds))).unwrap_or(1.0);
        let share = over_life * (1.0 - dimmed) * (1.0 - ease(stopped.share_of(Self::FADE)));
        let Color { r, g, b, a } = self.color;
        EffectLight { position, range: self.range, color: [r, g, b], intensity: self.intensity * a * share }
    }
}
