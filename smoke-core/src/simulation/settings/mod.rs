//! Every kind of settings comes as a pair, made from one table.
//!
//! In `*Settings` each field is optional, because a default may follow the world's scale, a preset or another field.
//! Resolving fills in the rest and checks it all, which gives the `*Recipe` that the simulation reads.

mod color;
#[cfg(feature = "text")]
pub(crate) mod css;
pub mod fields;
mod key;
mod list;
pub(crate) mod ramp;
pub(crate) mod rule;
pub(crate) mod table;
pub(crate) mod value;

pub use color::Color;
pub use key::Key;
pub use list::List;
pub use ramp::Stop;

/// Declares a pair, with its setters, checks, JSON Schema and [`Field`](fields::Field)s. Rows stand in named groups:
///
/// ```text
/// ColliderSettings => ColliderRecipe, |given, environment: &Environment| {
///     "Shape" {
///         /// What it means. Default 1 m.
///         radius, with_radius(value): f32 = environment.metre(), rule::AMOUNT;
///     }
/// }
/// ```
///
/// That is the field, its setter, how the setter takes its value (`value`, `into`, `color` or `point`), the type, the
/// default, and the rule unless any value will do. A default may read the two parameters, and the rows above it by name.
///
/// Where nothing must hold between fields, put `plain` before the pair. Otherwise write `resolve` by hand beside it:
/// `self.over(self.with_defaults(environment))`, and then those checks.
macro_rules! settings {
    ($(#[$doc:meta])* plain $Settings:ident => $Recipe:ident, $($table:tt)*) => {
        $crate::simulation::settings::settings! { $(#[$doc])* $Settings => $Recipe, $($table)* }

        impl $Settings {
            /// Checks the settings and fills in the defaults.
            ///
            /// # Errors
            /// Names the first setting that has an impossible value.
            pub fn resolve(&self, environment: &$crate::Environment) -> Result<$Recipe, $crate::Error> {
                self.over(self.with_defaults(environment))
            }
        }
    };
    (
        $(#[$doc:meta])*
        $Settings:ident => $Recipe:ident, |$given:pat_param, $context:ident: $Context:ty| {
            $($group:literal {$(
                $(#[doc = $line:literal])*
                $field:ident, $setter:ident($takes:ident $(, $schema:literal)?): $ty:ty = $default:expr $(, $rule:expr)?;
            )*})*
        }
    ) => {
        $(#[$doc])*
        #[derive(Debug, Default, serde::Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $Settings {
            $($(
                $(#[doc = $line])*
                $(#[cfg_attr(feature = "schema", schemars(with = $schema))])?
                pub $field: Option<$ty>,
            )*)*
        }

        #[doc = concat!("[`", stringify!($Settings), "`] with every default filled in.")]
        #[derive(Debug, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $Recipe {
            $($($(#[doc = $line])* pub $field: $ty,)*)*
        }

        impl $Settings {
            $($($crate::simulation::settings::setter!($takes, $field, $setter, $ty);)*)*

            /// Takes over the fields that `changes` gives, and keeps the others.
            #[must_use]
            pub fn overlay(mut self, changes: &Self) -> Self {
                $($(if changes.$field.is_some() {
                    self.$field.clone_from(&changes.$field);
                })*)*
                self
            }

            /// The given fields, unchecked, and the table's defaults for the others.
            #[inline(never)]
            pub(crate) fn with_defaults(&self, $context: $Context) -> $Recipe {
                let $given = self;
                $($(let $field: $ty = if let Some(value) = &self.$field { Clone::clone(value) } else { $default };)*)*
                $Recipe { $($($field,)*)* }
            }

            /// Checks the given fields and writes them over `defaults`.
            fn over(&self, mut defaults: $Recipe) -> Result<$Recipe, $crate::Error> {
                $($($($rule.check_given(stringify!($field), &self.$field)?;)?)*)*
                $($(if let Some(value) = &self.$field {
                    defaults.$field.clone_from(value);
                })*)*
                Ok(defaults)
            }
        }

        impl $crate::simulation::settings::Sealed for $Settings {}

        impl $crate::fields::Settings for $Settings {
            const FIELDS: &[$crate::fields::Field] = &[$($($crate::fields::Field {
                name: stringify!($field),
                doc: concat!($($line),*).trim_ascii(),
                group: $group,
                kind: <$ty as $crate::simulation::settings::value::Plain>::KIND,
                range: $crate::simulation::settings::range!($($rule)?),
            },)*)*];

            fn get(&self, name: &str) -> Option<$crate::fields::Value> {
                match name {
                    $($(stringify!($field) => $crate::simulation::settings::value::given(&self.$field),)*)*
                    _ => None,
                }
            }

            fn set(&mut self, name: &str, value: Option<$crate::fields::Value>) -> Result<(), $crate::Error> {
                match name {
                    $($(stringify!($field) => $crate::simulation::settings::value::assign(stringify!($field), &mut self.$field, value),)*)*
                    _ => Err($crate::Error::UnknownSetting(name.to_owned())),
                }
            }

            fn in_force(&self, environment: &$crate::Environment) -> Result<Self, $crate::Error> {
                self.resolve(environment.into()).map(Self::from)
            }
        }

        $crate::simulation::settings::table::table! {
            $Settings { $($($field)*)* },
            keys: &[$($($crate::simulation::settings::table::key!($field),)*)*],
            is_strict: true,
            blank: Self::default()
        }

        // The defaults supply the fields that a save is too old to have. A loaded world then resolves its settings
        // again, so that those fields follow its own space and scale.
        $crate::simulation::settings::table::table! {
            $Recipe { $($($field)*)* },
            keys: <$Settings as $crate::simulation::settings::table::Table>::KEYS,
            is_strict: false,
            blank: $Settings::default().with_defaults((&$crate::Environment::new($crate::Space::ThreeD)).into())
        }

        impl $crate::simulation::state::Invariants for $Settings {
            fn is_valid(&self) -> bool {
                true $($($(&& self.$field.as_ref().is_none_or(|value| $rule.allows(value)))?)*)*
            }
        }

        impl $crate::simulation::state::Invariants for $Recipe {
            fn is_valid(&self) -> bool {
                true $($($(&& $rule.allows(&self.$field))?)*)*
            }
        }

        /// Gives every field, so that none follows another any more.
        impl From<$Recipe> for $Settings {
            fn from(recipe: $Recipe) -> Self {
                Self { $($($field: Some(recipe.$field),)*)* }
            }
        }
    };
}

/// Other crates cannot name it, so `Settings` can gain methods.
pub trait Sealed {}

macro_rules! range {
    () => {
        None
    };
    ($rule:expr) => {
        $rule.range
    };
}

macro_rules! setter {
    (value, $field:ident, $setter:ident, $ty:ty) => {
        $crate::simulation::settings::setter!(@ $field, $setter, [], $ty, $field);
    };
    (into, $field:ident, $setter:ident, $ty:ty) => {
        $crate::simulation::settings::setter!(@ $field, $setter, [], impl Into<$ty>, $field.into());
    };
    (color, $field:ident, $setter:ident, $ty:ty) => {
        $crate::simulation::settings::setter!(@ $field, $setter, [], impl Into<[f32; 4]>, $field.into().into());
    };
    (point, $field:ident, $setter:ident, $ty:ty) => {
        $crate::simulation::settings::setter!(@ $field, $setter, [const N: usize], impl $crate::Point<N>, $field.into_vec3());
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

        $crate::simulation::settings::value::plain_choice!($Name: $($variant)*);
    };
}

pub(crate) use {choice, range, setter, settings};
