//! One part of an effect, as it is given.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{HoleSettings, LightSettings, RingSettings, VortexSettings};
use crate::fields::{Field, Settings, Value};
use crate::optics::Palette;
use crate::simulation::settings::ramp::sample;
use crate::simulation::settings::rule::{self, between};
use crate::simulation::settings::{choice, settings};
use crate::{BlastSettings, BurstSettings, Color, EmitterSettings, Environment, Error, GasSettings, List, Stop};

/// One part of an [`Effect`](crate::Effect).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EffectPart {
    /// No other part of its effect has it.
    pub name: Arc<str>,
    /// When it begins, and its colours.
    pub settings: PartSettings,
    /// What it is.
    pub kind: PartKind,
}

impl EffectPart {
    /// A part that begins with its effect. Its kind is any of the settings that a [`PartKind`] holds.
    pub fn new(name: impl Into<Arc<str>>, kind: impl Into<PartKind>) -> Self {
        Self { name: name.into(), settings: PartSettings::default(), kind: kind.into() }
    }

    /// Sets its [`delay`](PartSettings::delay).
    #[must_use]
    pub fn with_delay(self, seconds: impl Into<f64>) -> Self {
        self.with_settings(|settings| settings.with_delay(seconds))
    }

    /// Has a copy of it born wherever something happens to a particle of another part.
    #[must_use]
    pub fn with_parent(self, parent: impl Into<Arc<str>>, on: Trigger) -> Self {
        self.with_settings(|settings| settings.with_parent(parent).with_on(on))
    }

    /// Changes any of its [`settings`](Self::settings).
    #[must_use]
    pub fn with_settings(self, change: impl FnOnce(PartSettings) -> PartSettings) -> Self {
        Self { settings: change(self.settings), ..self }
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        Error::Part { part: self.name.to_string(), cause: Box::new(error) }
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $Kind:ident($Settings:ty) = $name:literal,)*) => {
        /// What a part is, with the settings of that kind. Their lengths are metres, and y is up.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(clippy::large_enum_variant, reason = "most parts are emitters")]
        pub enum PartKind {
            $($(#[$doc])* $Kind($Settings),)*
        }

        impl PartKind {
            /// What files call each kind.
            pub const NAMES: &[&str] = &[$($name),*];

            /// The members of a part in a file that are not its settings.
            #[cfg(feature = "text")]
            pub(crate) const NAME_AND_KINDS: &[&str] = &["name", $($name),*];

            /// The kind that has one of the [`NAMES`](Self::NAMES), with no setting given.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$Kind(Default::default())),)*
                    _ => None,
                }
            }

            /// What files call its kind.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$Kind(_) => $name,)*
                }
            }

            /// The [`FIELDS`](Settings::FIELDS) of its settings.
            pub fn fields(&self) -> &'static [Field] {
                match self {
                    $(Self::$Kind(_) => <$Settings>::FIELDS,)*
                }
            }

            /// The value of one of its settings, if that was given. See [`Settings::get`].
            pub fn get(&self, name: &str) -> Option<Value> {
                match self {
                    $(Self::$Kind(settings) => settings.get(name),)*
                }
            }

            /// Gives or unsets one of its settings. See [`Settings::set`].
            ///
            /// # Errors
            /// Says that there is no such field, or that the value is of another kind.
            pub fn set(&mut self, name: &str, value: Option<Value>) -> Result<(), Error> {
                match self {
                    $(Self::$Kind(settings) => settings.set(name, value),)*
                }
            }

            /// Its settings with every default filled in, in metres. See [`Settings::in_force`].
            ///
            /// # Errors
            /// Names the first setting that has an impossible value.
            pub fn in_force(&self) -> Result<Self, Error> {
                let environment = &Environment::new(crate::Space::ThreeD);
                match self {
                    $(Self::$Kind(settings) => settings.in_force(environment).map(Self::$Kind),)*
                }
            }
        }

        $(impl From<$Settings> for PartKind {
            fn from(settings: $Settings) -> Self {
                Self::$Kind(settings)
            }
        })*
    };
}

kinds! {
    /// Smoke, sparks or pictures over time. Without a `duration` it goes on until the effect is stopped.
    Emitter(EmitterSettings) = "emitter",
    /// A puff, a cloud or an explosion.
    Burst(BurstSettings) = "burst",
    /// Smoke with a volume. The world holds it as any other gas.
    Gas(GasSettings) = "gas",
    /// A shock wave.
    Ring(RingSettings) = "ring",
    /// A flash of light, or a steady one.
    Light(LightSettings) = "light",
    /// A hole in any smoke that is there.
    Hole(HoleSettings) = "hole",
    /// A blast, which throws other smoke outwards.
    Blast(BlastSettings) = "blast",
    /// A vortex, which sucks other smoke in.
    Vortex(VortexSettings) = "vortex",
}

impl PartKind {
    /// Whether it was given any heat, which only the billow look shows.
    pub(super) fn burns(&self) -> bool {
        match self {
            Self::Emitter(it) => it.heat.is_some_and(|heat| heat > 0.0),
            Self::Gas(it) => it.heat.is_some_and(|heat| heat > 0.0),
            _ => false,
        }
    }

    pub(super) fn can_be_a_parent(&self) -> bool {
        matches!(self, Self::Emitter(_) | Self::Burst(_) | Self::Gas(_))
    }
}

choice! {
    /// What happens to a parent's particle for a copy of a part to be born.
    Trigger {
        /// It is born. The copy goes with it until it dies, as a trail does.
        #[default]
        Birth,
        /// It dies.
        Death,
        /// It runs into a wall or a collider for the first time. The copy faces away from that.
        Hit,
    }
}

const COPIES: rule::Rule<u32> = between!(0, 1024, "at most 1024");
const TONES: rule::Rule<u32> = between!(0, 16, "at most 16");

settings! {
    /// What every part of an effect has, whatever its kind.
    plain PartSettings => PartRecipe, |_, _environment: &Environment| {
        "Part" {
            /// Seconds from the effect's start, or from what it is born of, to its own. Default 0.
            delay, with_delay(into): f64 = 0.0, rule::SECONDS;
            /// Whether its particles, rings and light are kept from view and from sight. It still has its children.
            hidden, with_hidden(value): bool = false;
        }
        "Parent" {
            /// The emitter or burst at whose particles copies of this part are born. Of a gas, each cubic metre is
            /// such a particle. Default none.
            parent, with_parent(into): Arc<str> = Arc::default();
            /// When a copy is born. Default with the particle.
            on, with_on(value): Trigger = Trigger::Birth;
            /// The share of the parent's particles that have a copy. Default 1.
            chance, with_chance(value): f32 = 1.0, rule::SHARE;
            /// The most copies at one time. Each counts until all that it made is gone. Default 32.
            limit, with_limit(value): u32 = 32, COPIES;
        }
        "Events" {
            /// Whether each of its particles raises an event at the first wall or collider that it runs into.
            report_hits, with_report_hits(value): bool = false;
            /// Whether each of its particles raises an event when it dies.
            report_deaths, with_report_deaths(value): bool = false;
        }
        "Own look" {
            /// Whether its smoke is in the billow look, whatever the world's is. Default true if it is given `heat`.
            billow, with_billow(value): bool = false;
            /// Gives its smoke and fire a hard edge and this many flat tones, as in a cartoon. They are then in the billow
            /// look. Default 0, which is soft.
            tones, with_tones(value): u32 = 0, TONES;
            /// What its heat glows in under the billow look, from cold at 0 to hottest at 1. Default the painter's.
            fire_colors, with_fire_colors(into): List<Stop<Color>> = List::default(), rule::COLOR_RAMP;
            /// The colour of its particles on the flash layer. With no alpha, the default, it is the painter's.
            flash_color, with_flash_color(color): Color = Color::new(1.0, 0.4, 0.08, 0.0), rule::COLOR;
        }
    }
}

impl PartRecipe {
    pub(super) fn palette(&self, tint: Color) -> Palette {
        let rgb = |Color { r, g, b, .. }| [r, g, b];
        let step = |index: usize| rgb(sample(&self.fire_colors, index as f32 / 4.0).unwrap_or_default());
        Palette {
            fire: (!self.fire_colors.is_empty()).then(|| std::array::from_fn(step)),
            flash: (self.flash_color.a > 0.0).then(|| rgb(self.flash_color)),
            tint: Some(rgb(tint)).filter(|&tint| tint != [1.0; 3]),
            is_billow: self.billow || self.tones > 0,
            tones: self.tones as u8,
        }
    }
}
