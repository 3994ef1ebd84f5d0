//! A hash of anything that serializes, made with no buffer.
//!
//! Zero, `false`, `None`, an empty list and an enum's first variant all hash to 0, and a field that hashes to 0 is
//! left out. So the hash of a world stays as it is when state gains a field that the world does not use.

use std::fmt;

use serde::ser::{self, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::simulation::particles::random::join;

/// The name of a newtype that only the hasher can tell from what it holds.
const UNHASHED: &str = "Unhashed";

pub(crate) fn hash(value: &(impl Serialize + ?Sized)) -> u64 {
    value.serialize(Hasher).expect("state always serializes")
}

/// For `#[serde(serialize_with)]`: saves a field, but keeps it out of the hash. It suits what follows from other
/// fields, as a recipe does from its settings, and what a digest beside it stands for.
pub(crate) fn unhashed<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(UNHASHED, value)
}

struct Hasher;

type Hashed = Result<u64, fmt::Error>;

#[inline(always)]
fn hash_of_bytes(bytes: &[u8]) -> u64 {
    if bytes.is_empty() { 0 } else { xxh3_64(bytes) }
}

/// The parts of a struct, a tuple or a list, each mixed with its name or its place.
struct Compound {
    sum: u64,
    count: u64,
}

impl Compound {
    #[inline(always)]
    fn starting_at(sum: u64) -> Result<Self, fmt::Error> {
        Ok(Self { sum, count: 0 })
    }

    #[inline(always)]
    fn add(&mut self, label: impl FnOnce() -> u64, part: &(impl Serialize + ?Sized)) -> fmt::Result {
        let part = part.serialize(Hasher)?;
        if part != 0 {
            self.sum = self.sum.wrapping_add(join(part, label()));
        }
        Ok(())
    }

    #[inline(always)]
    fn add_next(&mut self, part: &(impl Serialize + ?Sized)) -> fmt::Result {
        self.count += 1;
        let place = self.count;
        self.add(|| place, part)
    }

    /// A list of zeros is not an empty one.
    #[inline(always)]
    fn with_length(self) -> u64 {
        if self.count == 0 { 0 } else { join(self.sum, self.count) }
    }
}

macro_rules! numbers {
    ($($method:ident($number:ident: $Type:ty) => $bits:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, $number: $Type) -> Hashed {
            Ok($bits as u64)
        }
    )*};
}

impl Serializer for Hasher {
    type Ok = u64;
    type Error = fmt::Error;
    type SerializeSeq = Compound;
    type SerializeTuple = Compound;
    type SerializeTupleStruct = Compound;
    type SerializeTupleVariant = Compound;
    type SerializeMap = Compound;
    type SerializeStruct = Compound;
    type SerializeStructVariant = Compound;

    numbers! {
        serialize_bool(it: bool) => it;
        serialize_char(it: char) => it;
        serialize_i8(it: i8) => it;
        serialize_i16(it: i16) => it;
        serialize_i32(it: i32) => it;
        serialize_i64(it: i64) => it;
        serialize_u8(it: u8) => it;
        serialize_u16(it: u16) => it;
        serialize_u32(it: u32) => it;
        serialize_u64(it: u64) => it;
        serialize_f32(it: f32) => it.to_bits();
        serialize_f64(it: f64) => it.to_bits();
        serialize_str(it: &str) => hash_of_bytes(it.as_bytes());
        serialize_bytes(it: &[u8]) => hash_of_bytes(it);
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline(always)]
    fn serialize_none(self) -> Hashed {
        Ok(0)
    }

    #[inline(never)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Hashed {
        Ok(join(value.serialize(self)?, 1))
    }

    fn serialize_unit(self) -> Hashed {
        Ok(0)
    }

    fn serialize_unit_struct(self, _: &str) -> Hashed {
        Ok(0)
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: &str, index: u32, variant: &str) -> Hashed {
        Ok(if index == 0 { 0 } else { xxh3_64(variant.as_bytes()) })
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Hashed {
        if name == UNHASHED { Ok(0) } else { value.serialize(self) }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Hashed {
        Ok(join(value.serialize(self)?, xxh3_64(variant.as_bytes())))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound, fmt::Error> {
        Compound::starting_at(0)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound, fmt::Error> {
        Compound::starting_at(0)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Compound, fmt::Error> {
        Compound::starting_at(0)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Compound, fmt::Error> {
        Compound::starting_at(xxh3_64(variant.as_bytes()))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound, fmt::Error> {
        Compound::starting_at(0)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Compound, fmt::Error> {
        Compound::starting_at(0)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Compound, fmt::Error> {
        Compound::starting_at(xxh3_64(variant.as_bytes()))
    }
}

/// Implements one of serde's traits for a compound value.
macro_rules! compound {
    ($Trait:ident, by place: $($method:ident),*; $parts:ident => $end:expr) => {
        compound!($Trait, $parts => $end, $(
            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, part: &T) -> fmt::Result {
                self.add_next(part)
            }
        )*);
    };
    ($Trait:ident, by name) => {
        compound!($Trait, parts => parts.sum,
            #[inline(always)]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, part: &T) -> fmt::Result {
                self.add(#[inline(always)] || hash_of_name(name), part)
            }
        );
    };
    ($Trait:ident, $parts:ident => $end:expr, $($methods:item)*) => {
        impl ser::$Trait for Compound {
            type Ok = u64;
            type Error = fmt::Error;

            $($methods)*

            #[inline(always)]
            fn end(self) -> Hashed {
                let $parts = self;
                Ok($end)
            }
        }
    };
}

compound!(SerializeSeq, by place: serialize_element; parts => parts.with_length());
compound!(SerializeMap, by place: serialize_key, serialize_value; parts => parts.with_length());
compound!(SerializeTuple, by place: serialize_element; parts => parts.sum);
compound!(SerializeTupleStruct, by place: serialize_field; parts => parts.sum);
compound!(SerializeTupleVariant, by place: serialize_field; parts => parts.sum);
compound!(SerializeStruct, by name);
compound!(SerializeStructVariant, by name);

/// FNV-1a, which is simple enough for the compiler to work out for a field's name.
#[inline(always)]
fn hash_of_name(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[derive(Clone, Default, serde::Serialize)]
    struct Sample {
        a: u32,
        b: u32,
        at: [f32; 2],
        maybe: Option<u32>,
        lists: Vec<Vec<u8>>,
        #[serde(serialize_with = "unhashed")]
        cache: u32,
    }

    #[test]
    fn values_that_differ_only_in_place_sign_or_length_hash_apart() {
        let changes: [fn(&mut Sample); 13] = [
            |_| (),
            |it| it.a = 1,
            |it| it.b = 1,
            |it| (it.a, it.b) = (1, 2),
            |it| (it.a, it.b) = (2, 1),
            |it| it.at[0] = 1.0,
            |it| it.at[1] = 1.0,
            |it| it.at[1] = -0.0,
            |it| it.maybe = Some(0),
            |it| it.lists = vec![vec![]],
            |it| it.lists = vec![vec![], vec![]],
            |it| it.lists = vec![vec![0], vec![]],
            |it| it.lists = vec![vec![], vec![0]],
        ];
        let hashes = changes.map(|change| {
            let mut sample = Sample::default();
            change(&mut sample);
            assert_eq!(hash(&sample), hash(&Sample { cache: 7, ..sample.clone() }));
            hash(&sample)
        });
        assert_eq!(BTreeSet::from(hashes).len(), changes.len());
    }
}
