//! What an entity can hold, and the kinds of value that scene files have besides the core's.

use glam::Vec3;
use serde::{Deserialize, Deserializer, de};

use super::camera::Camera;
use super::car_drive::CarDrive;
use super::pursue::Pursue;
use super::waypoints::Waypoints;
use super::{MAX_SECONDS, Nanos, id_of, instant};
use crate::limits::MAX_MAGNITUDE;
use crate::{ColliderSettings, Color, EmitterSettings, ScreenSettings, WorldSettings};

/// Settings to give an entity: at the start or, over those that it has, by a `set` entry.
#[derive(Clone, Debug)]
pub enum Component {
    Mesh(MeshPrimitive),
    KeyboardInput,
    CarDrive(CarDrive),
    Pursue(Pursue),
    Waypoints(Waypoints),
    Watcher(Watcher),
    Camera(Box<Camera>),
    Screen(Box<ScreenSettings>),
    Emitter(Box<EmitterSettings>),
    Collider(Box<ColliderSettings>),
    Smoke(Box<WorldSettings>),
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

component! {
    /// A body and its starting pose.
    MeshPrimitive {
        /// Its shape: a box by default.
        primitive: Primitive,
        /// Along x, in metres: 1 by default.
        width: Amount,
        /// Along y, in metres: 1 by default.
        height: Amount,
        /// Along its heading, in metres: 1 by default.
        depth: Amount,
        /// Its centre.
        position: Place,
        /// Radians about +y. The heading is (sin yaw, 0, cos yaw).
        yaw: Angle,
        /// By default it follows the entity's role.
        color: Color,
    }
}

impl MeshPrimitive {
    pub fn size(&self) -> Vec3 {
        let is_flat = self.primitive == Some(Primitive::Ground);
        Vec3::new(or(self.width, 1.0), or(self.height, if is_flat { 0.0 } else { 1.0 }), or(self.depth, 1.0))
    }
}

/// Follows the line of sight from this entity to another.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Watcher {
    /// The entity that it looks at.
    pub target: Reference,
}

/// The shape of a body. It fills the body's width, height and depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Primitive {
    /// A box. One that moves and has a car's proportions is drawn as a car.
    #[default]
    Box,
    /// A ball.
    #[serde(alias = "capsule")]
    Sphere,
    /// An upright cylinder.
    Cylinder,
    /// An upright cone.
    Cone,
    /// A level sheet, such as a piece of road.
    #[serde(alias = "plane")]
    Ground,
    /// A car.
    Car,
    /// A winged ship.
    Ship,
}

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
