//! The value of any setting, as one plain type.

use std::sync::Arc;

use super::rule;
use crate::{Color, Error, Key, Layer, List, Stop, TimedBurst, Vec3};

/// The type of a setting.
pub(crate) trait Plain: Sized {
    const KIND: Kind;
    /// Completes the sentence "it must be …".
    const EXPECTED: &str;

    fn to_value(&self) -> Value;

    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $Variant:ident($Type:ty) = $expected:literal,)*) => {
        /// Which variant of [`Value`] a setting takes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $Variant,)*
            /// One of a list.
            #[non_exhaustive]
            Choice {
                /// The name of its enum, such as `Shape`.
                name: &'static str,
                /// The names of the variants, such as `Ring`.
                choices: &'static [&'static str],
            },
        }

        /// The value of any setting.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Value {
            $($(#[$doc])* $Variant($Type),)*
            /// One of the names that its [`Kind::Choice`] lists.
            Choice(&'static str),
        }

        $(impl Plain for $Type {
            const KIND: Kind = Kind::$Variant;
            const EXPECTED: &str = $expected;

            fn to_value(&self) -> Value {
                Value::$Variant(Clone::clone(self))
            }

            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$Variant(value) = value { Some(Clone::clone(value)) } else { None }
            }
        })*
    };
}

kinds! {
    /// On or off.
    Bool(bool) = "true or false",
    /// A count.
    U32(u32) = "a u32",
    /// A seed.
    U64(u64) = "a u64",
    /// Most numbers.
    F32(f32) = "an f32",
    /// A time or a rate that a clock counts by.
    F64(f64) = "an f64",
    /// A word of the game's own, such as a tag.
    Text(Arc<str>) = "text",
    /// A point, a direction or a size. 2D ignores its z.
    Vector(Vec3) = "a vector",
    /// A colour.
    Color(Color) = "a colour",
    /// Keys of the keyboard.
    Keys(List<Key>) = "a list of keys",
    /// A number over a particle's life.
    Curve(List<Stop<f32>>) = "a list of stops with numbers",
    /// A colour over a particle's life.
    Gradient(List<Stop<Color>>) = "a list of stops with colours",
    /// An emitter's timed bursts.
    Bursts(List<TimedBurst>) = "a list of bursts",
}

/// Makes an enum with no data the type of a setting.
macro_rules! plain_choice {
    ($Name:ident: $($variant:ident)*) => {
        impl $crate::simulation::settings::value::Plain for $Name {
            const KIND: $crate::fields::Kind =
                $crate::fields::Kind::Choice { name: stringify!($Name), choices: &[$(stringify!($variant)),*] };
            const EXPECTED: &str = concat!("one of:", $(" ", stringify!($variant)),*);

            fn to_value(&self) -> $crate::fields::Value {
                $crate::fields::Value::Choice(match self {
                    $(Self::$variant => stringify!($variant),)*
                })
            }

            fn from_value(value: &$crate::fields::Value) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|choice| choice.to_value() == *value)
            }
        }
    };
}
pub(crate) use plain_choice;

plain_choice!(Layer: Bottom Sprite Top Flash);

#[inline(never)]
pub(crate) fn given<T: Plain>(field: &Option<T>) -> Option<Value> {
    field.as_ref().map(T::to_value)
}

#[inline(never)]
pub(crate) fn assign<T: Plain>(name: &'static str, field: &mut Option<T>, value: Option<Value>) -> Result<(), Error> {
    let typed = |value| T::from_value(&value).ok_or_else(|| rule::broken(name, &value, T::EXPECTED));
    *field = value.map(typed).transpose()?;
    Ok(())
}
