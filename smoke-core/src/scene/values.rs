//! The kinds of value that scene files have besides the core's, and the scene's clock.

use glam::Vec3;
use serde::{Deserialize, Deserializer, de};

use crate::limits::{MAX_MAGNITUDE, MAX_SECONDS};

pub fn id_of(name: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(name.as_bytes())
}

/// Scene time, in whole nanoseconds.
pub type Nanos = u64;

/// A time from a file or an option, taken to the nearest microsecond.
pub fn instant(seconds: f64) -> Nanos {
    (seconds.min(MAX_SECONDS) * 1e6).round() as Nanos * 1000
}

pub fn seconds(nanos: Nanos) -> f64 {
    nanos as f64 / 1e9
}

/// Declares a component whose settings are all optional, and can be laid over earlier ones.
macro_rules! component {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* pub $field: Option<$type>,)*
        }

        impl $name {
            pub fn overlay(&mut self, changes: &Self) {
                $(self.$field = changes.$field.clone().or(self.$field.take());)*
            }
        }
    };
}
pub(super) use component;

/// Declares a value that is checked or converted as it is read, so that an error falls on the value itself.
macro_rules! checked {
    ($(#[$meta:meta])* $name:ident($type:ty): |$read:ident: $raw:ty| $value:expr, $expected:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name(pub $type);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $read = <$raw>::deserialize(deserializer)?;
                $value.map(Self).ok_or_else(|| de::Error::invalid_value(de::Unexpected::Other("that"), &$expected))
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                <$raw>::json_schema(generator)
            }
        }
    };
}

checked! {
    /// A length, a speed or a rate.
    Amount(f32): |read: f32| (0.0..=MAX_MAGNITUDE).contains(&read).then_some(read), "a number from 0 to 1e9"
}
checked! {
    /// A length to either side.
    Offset(f32): |read: f32| (read.abs() <= MAX_MAGNITUDE).then_some(read), "a number from -1e9 to 1e9"
}
checked! {
    Angle(f32): |read: f32| (read.abs() <= 1e5).then_some(read), "radians from -100000 to 100000"
}
checked! {
    FieldOfView(f32): |read: f32| (0.01..=3.0).contains(&read).then_some(read), "radians from 0.01 to 3"
}
checked! {
    Length(f32): |read: f32| (1e-3..=1e4).contains(&read).then_some(read), "metres from 0.001 to 10000"
}
checked! {
    Factor(f32): |read: f32| (1e-6..=1e6).contains(&read).then_some(read), "a number from 1e-6 to 1e6"
}
checked! {
    ConeAngle(f32): |read: f32| (0.0..=3.15).contains(&read).then_some(read), "radians from 0 to π"
}
checked! {
    Heading(Vec3): |read: [f32; 3]| Vec3::from(read).try_normalize(), "a direction other than zero"
}
checked! {
    Place(Vec3): |read: [f32; 3]| Some(Vec3::from(read)).filter(|place| place.abs().max_element() <= MAX_MAGNITUDE),
    "coordinates from -1e9 to 1e9"
}
checked! {
    Time(Nanos): |read: f64| (0.0..=MAX_SECONDS).contains(&read).then(|| instant(read)), "seconds from 0 to 1e9"
}
checked! {
    /// An entity, by name. The loader checks that it exists.
    Reference(u64): |read: String| Some(id_of(&read)), "an entity's name"
}

pub fn or(amount: Option<Amount>, default: f32) -> f32 {
    amount.map_or(default, |amount| amount.0)
}
