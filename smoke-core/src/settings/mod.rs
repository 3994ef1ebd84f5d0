//! Every kind of settings comes as a pair, made from one table.
//!
//! In `*Settings` each field is optional, because a default may follow the world's scale, a preset or another field.
//! Resolving fills in the rest and checks it all, which gives the `*Recipe` that the simulation reads.

mod color;
mod key;
mod list;
pub(crate) mod ramp;
pub(crate) mod rule;

pub use color::Color;
pub use key::Key;
pub use list::List;
pub use ramp::Stop;

/// Declares a pair. A row is `field, setter(how it takes its value, its schema if it needs one): Type = rule;`.
///
/// `$fields!(then! { head })` is exported too, and expands to `then! { head /** doc */ field: Type, ... }`. An adapter
/// mirrors the settings in its engine's reflection with it, and so can never miss one. `$d` is a dollar sign.
macro_rules! settings {
    (
        $(#[$doc:meta])*
        $Settings:ident => $Recipe:ident, $d:tt $fields:ident {
            $(
                $(#[doc = $line:literal])*
                $field:ident, $setter:ident($takes:ident $(, $schema:literal)?): $ty:ty = $rule:expr;
            )*
        }
    ) => {
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $fields {
            ($d then:ident ! { $d($d head:tt)* }) => {
                $d then! { $d($d head)* $($(#[doc = $line])* $field: $ty,)* }
            };
        }

        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $Settings {
            $(
                $(#[doc = $line])*
                $(#[cfg_attr(feature = "schema", schemars(with = $schema))])?
                pub $field: Option<$ty>,
            )*
        }

        #[doc = concat!("[`", stringify!($Settings), "`] with every default filled in.")]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $Recipe {
            $($(#[doc = $line])* pub $field: $ty,)*
        }

        impl $Settings {
            $($crate::settings::setter!($takes, $field, $setter, $ty);)*

            /// Takes over the fields that `changes` gives, and keeps the others.
            #[must_use]
            pub fn overlay(mut self, changes: &Self) -> Self {
                $(if changes.$field.is_some() {
                    self.$field.clone_from(&changes.$field);
                })*
                self
            }

            /// Checks the given fields and writes them over `defaults`.
            fn over(&self, mut defaults: $Recipe) -> Result<$Recipe, $crate::Error> {
                $(if let Some(value) = &self.$field {
                    $rule(value).map_err(|expected| $crate::settings::rule::broken(stringify!($field), value, expected))?;
                    defaults.$field.clone_from(value);
                })*
                Ok(defaults)
            }
        }

        impl $crate::state::Invariants for $Settings {
            fn hold(&self) -> bool {
                $(self.$field.as_ref().is_none_or(|value| $rule(value).is_ok()))&&*
            }
        }

        impl $crate::state::Invariants for $Recipe {
            fn hold(&self) -> bool {
                $($rule(&self.$field).is_ok())&&*
            }
        }

        /// Gives every field, so that none follows another any more.
        impl From<$Recipe> for $Settings {
            fn from(recipe: $Recipe) -> Self {
                Self { $($field: Some(recipe.$field),)* }
            }
        }
    };
}

macro_rules! setter {
    (value, $field:ident, $setter:ident, $ty:ty) => {
        $crate::settings::setter!(@ $field, $setter, [], $ty, $field);
    };
    (into, $field:ident, $setter:ident, $ty:ty) => {
        $crate::settings::setter!(@ $field, $setter, [], impl Into<$ty>, $field.into());
    };
    (color, $field:ident, $setter:ident, $ty:ty) => {
        $crate::settings::setter!(@ $field, $setter, [], impl Into<[f32; 4]>, $field.into().into());
    };
    (point, $field:ident, $setter:ident, $ty:ty) => {
        $crate::settings::setter!(@ $field, $setter, [const N: usize], impl $crate::Point<N>, $field.into_vec3());
    };
    (@ $field:ident, $setter:ident, [$($generics:tt)*], $argument:ty, $value:expr) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter<$($generics)*>(mut self, $field: $argument) -> Self {
            self.$field = Some($value);
            self
        }
    };
}

/// Declares a choice among named values, with `ALL` for panels and inspectors to list.
macro_rules! choice {
    ($(#[$doc:meta])* $Name:ident { $($(#[$variant_meta:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub enum $Name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $Name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

pub(crate) use {choice, setter, settings};
