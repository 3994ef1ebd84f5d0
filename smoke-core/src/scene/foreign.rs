//! Tells another tool's component from a mistake in one of ours. `Wall`, `Level`, `Gas`, `Vent`, `Effect` and `Light` are names
//! that other tools use too, and a scene may be shared with them.

use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};

use crate::text::Reader;
use crate::text::problem::nearest;

/// Whether this is plainly no `T`: it is no object, or none of its settings is like one of a `T`'s. If a `T` needs one of
/// `needed`, it is also enough that it has none of those, and some setting that is like none of ours.
pub fn is_foreign<T: DeserializeOwned>(component: Reader, needed: &[&str]) -> bool {
    let Ok(members) = component.members() else { return true };
    let mut ours = &[][..];
    _ = T::deserialize(FieldNames(&mut ours));
    let meant: Vec<_> = members.map(|(name, _)| nearest(name, ours)).collect();
    let lacks_what_it_needs = !needed.is_empty() && !meant.iter().flatten().any(|name| needed.contains(name));
    meant.contains(&None) && (lacks_what_it_needs || meant.iter().all(Option::is_none))
}

/// Notes the fields that a struct asks for, and gives it nothing.
struct FieldNames<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for FieldNames<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("only the names are read"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
