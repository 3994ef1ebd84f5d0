//! Reads settings and recipes with serde, straight into their fields.
//!
//! `derive(Deserialize)` would do the same. But it writes several readers for each struct, with a variable for each
//! field, and settings have so many fields that those were a tenth of the time that this crate took to compile.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// A struct that the `settings!` macro has made.
pub(crate) trait Table: Sized {
    const NAME: &str;
    /// The names of its fields, as files and saves have them. There are at most 128.
    const KEYS: &[&str];
    /// Whether a key that it does not have is an error.
    const IS_STRICT: bool;

    /// What the fields hold that are not given.
    fn blank() -> Self;

    /// Reads the field that has this place among the [`KEYS`](Self::KEYS).
    fn read_field<'de, D: Deserializer<'de>>(&mut self, index: usize, from: D) -> Result<(), D::Error>;
}

/// Implements [`Table`], `Deserialize` through it, `Clone` and `PartialEq`.
macro_rules! table {
    ($Struct:ident { $($field:ident)* }, keys: $keys:expr, is_strict: $is_strict:expr, blank: $blank:expr) => {
        impl $crate::simulation::settings::table::Table for $Struct {
            const NAME: &str = stringify!($Struct);
            const KEYS: &[&str] = $keys;
            const IS_STRICT: bool = $is_strict;

            fn blank() -> Self {
                $blank
            }

            fn read_field<'de, D: serde::Deserializer<'de>>(&mut self, index: usize, from: D) -> Result<(), D::Error> {
                #[allow(non_camel_case_types, reason = "it numbers the fields")]
                enum Place { $($field),* }
                $(if index == Place::$field as usize {
                    return $crate::simulation::settings::table::read_into(&mut self.$field, from);
                })*
                unreachable!("there are only so many keys")
            }
        }

        // The derived ones are marked inline, and so are compiled again in each part of the crate that calls them.
        impl Clone for $Struct {
            #[inline(never)]
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }
        }

        impl PartialEq for $Struct {
            #[inline(never)]
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&*
            }
        }

        impl<'de> serde::Deserialize<'de> for $Struct {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::simulation::settings::table::read(from)
            }
        }
    };
}

/// A field's name in camelCase, as a constant.
macro_rules! key {
    ($field:ident) => {{
        const KEY: &$crate::simulation::settings::table::CamelCase =
            &$crate::simulation::settings::table::CamelCase::of(stringify!($field));
        KEY.as_str()
    }};
}

pub(crate) use {key, table};

/// The first so many of these bytes.
pub(crate) struct CamelCase([u8; 32], usize);

impl CamelCase {
    pub const fn of(snake_case: &str) -> Self {
        let (mut name, mut rest) = (Self([0; _], 0), snake_case.as_bytes());
        loop {
            (name.0[name.1], rest) = match rest {
                [b'_', letter, rest @ ..] => (letter.to_ascii_uppercase(), rest),
                [letter, rest @ ..] => (*letter, rest),
                [] => return name,
            };
            name.1 += 1;
        }
    }

    pub const fn as_str(&self) -> &str {
        let Ok(name) = str::from_utf8(self.0.split_at(self.1).0) else { panic!("a field's name is ASCII") };
        name
    }
}

pub(crate) fn read<'de, T: Table, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    const { assert!(T::KEYS.len() <= u128::BITS as usize) };
    from.deserialize_struct(T::NAME, T::KEYS, TableVisitor(PhantomData))
}

/// It is compiled once for each type, however many fields have that type.
#[inline(never)]
pub(crate) fn read_into<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: &mut T,
    from: D,
) -> Result<(), D::Error> {
    *field = T::deserialize(from)?;
    Ok(())
}

struct TableVisitor<T>(PhantomData<T>);

impl<'de, T: Table> Visitor<'de> for TableVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "struct {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let (mut table, mut seen) = (T::blank(), 0_u128);
        let mut key = KeySeed { keys: T::KEYS, is_strict: T::IS_STRICT, likeliest: 0 };
        while let Some(found) = map.next_key_seed(key)? {
            let Some(index) = found else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            if seen >> index & 1 == 1 {
                return Err(de::Error::duplicate_field(T::KEYS[index]));
            }
            (seen, key.likeliest) = (seen | 1 << index, index + 1);
            map.next_value_seed(FieldSeed(&mut table, index))?;
        }
        Ok(table)
    }

    /// For the formats that name no fields.
    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let mut table = T::blank();
        for index in 0..T::KEYS.len() {
            if fields.next_element_seed(FieldSeed(&mut table, index))?.is_none() && T::IS_STRICT {
                return Err(de::Error::invalid_length(index, &self));
            }
        }
        Ok(table)
    }
}

struct FieldSeed<'a, T>(&'a mut T, usize);

impl<'de, T: Table> DeserializeSeed<'de> for FieldSeed<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.0.read_field(self.1, from)
    }
}

/// Reads a key, and gives its place among the `keys` if it has one.
#[derive(Clone, Copy)]
struct KeySeed {
    keys: &'static [&'static str],
    is_strict: bool,
    /// A save has its fields in order, so this one is tried first.
    likeliest: usize,
}

impl<'de> DeserializeSeed<'de> for KeySeed {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Option<usize>, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for KeySeed {
    type Value = Option<usize>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the name of a setting")
    }

    #[inline(never)]
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Option<usize>, E> {
        if self.keys.get(self.likeliest) == Some(&name) {
            return Ok(Some(self.likeliest));
        }
        match self.keys.iter().position(|&key| key == name) {
            None if self.is_strict => Err(E::unknown_field(name, self.keys)),
            found => Ok(found),
        }
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<Option<usize>, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }

    /// Some formats number the fields.
    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Option<usize>, E> {
        let name = usize::try_from(index).ok().and_then(|index| self.keys.get(index));
        self.visit_str(name.unwrap_or(&""))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, from_str, to_string};

    use super::*;
    use crate::{EmitterRecipe, EmitterSettings, Environment, Preset, Space};

    #[test]
    fn what_serde_writes_is_read_back_from_formats_with_names_and_without() {
        let settings = Preset::Fire.settings().with_max_life_time(2.5);
        let recipe = settings.resolve(&Environment::new(Space::YDown)).unwrap();
        let (pair, keys) =
            ((settings, recipe), from_str::<Map<_, _>>(&to_string(&EmitterSettings::default()).unwrap()).unwrap());
        assert!(
            keys.len() == EmitterSettings::KEYS.len()
                && EmitterSettings::KEYS.iter().all(|&key| keys.contains_key(key))
        );
        assert_eq!(from_str::<(EmitterSettings, EmitterRecipe)>(&to_string(&pair).unwrap()).unwrap(), pair);
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&pair).unwrap()), Ok(pair));
    }

    #[test]
    fn settings_refuse_a_key_that_is_unknown_or_repeated_and_a_recipe_skips_an_unknown_one() {
        let refusal = |text| from_str::<EmitterSettings>(text).unwrap_err().to_string();
        assert!(refusal(r#"{ "emit_rate": 1 }"#).starts_with("unknown field `emit_rate`"));
        assert!(refusal(r#"{ "drag": 1, "spin": 1, "drag": 2 }"#).starts_with("duplicate field `drag`"));
        assert!(refusal("[null]").starts_with("invalid length 1"));
        assert_eq!(from_str::<EmitterRecipe>(r#"{ "gone": [1, {}], "drag": 7 }"#).unwrap().drag, 7.0);
    }
}
