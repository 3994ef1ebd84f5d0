//! Reads the MessagePack that a save holds.
//!
//! `rmp_serde` reads it too, but compiles a reader of every MessagePack type for every Rust type, and that is half of
//! all the code in this crate. A save has each type in only one form, so each method here reads just that form.

use std::fmt::Display;

use rmp::{Marker, decode};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use super::Allowance;

/// State is nested far less deeply. This keeps a forged save from using up the stack.
const MAX_DEPTH: u32 = 64;
/// A list takes up to this many times the size of its items, as it grows and is then made into something else.
const GROWTH: usize = 4;
/// What an allocation takes beside its bytes.
const OVERHEAD: usize = 32;
/// The most items that room is made for before they have been read.
const MOST_AHEAD: u32 = 16;
/// Baking one takes dozens of times its bytes. No save that is opened on an allowance has any.
const LEVEL: &str = "PlacedLevel";

pub(super) fn decode<T: DeserializeOwned>(body: &[u8], allowance: &mut Allowance) -> Option<T> {
    let mut decoder = Decoder { unread: body, depth: 0, allowance: *allowance };
    let value = T::deserialize(&mut decoder).ok();
    *allowance = decoder.allowance;
    value
}

/// It holds no cause: the checksum was right, so the save is forged, and no user can mend it.
#[derive(Debug, thiserror::Error)]
#[error("the save is damaged")]
struct Damaged;

impl de::Error for Damaged {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

type Decoded<T> = Result<T, Damaged>;

struct Decoder<'de> {
    unread: &'de [u8],
    depth: u32,
    allowance: Allowance,
}

impl<'de> Decoder<'de> {
    fn peek(&self) -> Decoded<Marker> {
        self.unread.first().map(|&byte| Marker::from_u8(byte)).ok_or(Damaged)
    }

    fn take(&mut self, length: u32) -> Decoded<&'de [u8]> {
        self.unread.split_off(..length as usize).ok_or(Damaged)
    }

    /// Takes a nil, if one comes next.
    fn take_nil(&mut self) -> bool {
        matches!(self.peek(), Ok(Marker::Null)) && self.take(1).is_ok()
    }

    fn unsigned(&mut self) -> Decoded<u64> {
        decode::read_int(&mut self.unread).or(Err(Damaged))
    }

    fn signed(&mut self) -> Decoded<i64> {
        decode::read_int(&mut self.unread).or(Err(Damaged))
    }

    fn float(&mut self) -> Decoded<f64> {
        match self.peek()? {
            Marker::F32 => decode::read_f32(&mut self.unread).map(f64::from).or(Err(Damaged)),
            _ => decode::read_f64(&mut self.unread).or(Err(Damaged)),
        }
    }

    fn text(&mut self) -> Decoded<&'de str> {
        let length = decode::read_str_len(&mut self.unread).or(Err(Damaged))?;
        str::from_utf8(self.take(length)?).or(Err(Damaged))
    }

    fn bytes(&mut self) -> Decoded<&'de [u8]> {
        let length = decode::read_bin_len(&mut self.unread).or(Err(Damaged))?;
        self.take(length)
    }

    fn kept_text(&mut self) -> Decoded<&'de str> {
        let text = self.text()?;
        self.spend(2 * (text.len() + OVERHEAD)).map(|()| text)
    }

    fn kept_bytes(&mut self) -> Decoded<&'de [u8]> {
        let bytes = self.bytes()?;
        self.spend(bytes.len() + OVERHEAD).map(|()| bytes)
    }

    #[inline(never)]
    fn spend(&mut self, bytes: usize) -> Decoded<()> {
        self.allowance.take(bytes, 1).or(Err(Damaged))
    }

    fn open_array(&mut self) -> Decoded<Items<'_, 'de>> {
        let length = decode::read_array_len(&mut self.unread).or(Err(Damaged))?;
        self.open(length)
    }

    fn open_map(&mut self) -> Decoded<Items<'_, 'de>> {
        let length = decode::read_map_len(&mut self.unread).or(Err(Damaged))?;
        self.open(length)
    }

    /// Every item takes a byte or more, so a forged length is refused before any memory is reserved for it.
    fn open(&mut self, length: u32) -> Decoded<Items<'_, 'de>> {
        self.depth += 1;
        let is_possible = self.depth <= MAX_DEPTH && length as usize <= self.unread.len();
        is_possible.then_some(Items { decoder: self, left: length }).ok_or(Damaged)
    }

    /// Passes over one value: a field that the state no longer has.
    fn skip(&mut self) -> Decoded<()> {
        let (items, values_each) = match self.peek()? {
            Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => (self.open_array()?, 1),
            Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => (self.open_map()?, 2),
            Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => return self.text().map(drop),
            Marker::Bin8 | Marker::Bin16 | Marker::Bin32 => return self.bytes().map(drop),
            Marker::Null | Marker::True | Marker::False => return self.take(1).map(drop),
            Marker::F32 | Marker::F64 => return self.float().map(drop),
            Marker::U64 => return self.unsigned().map(drop),
            _ => return self.signed().map(drop),
        };
        (0..values_each * u64::from(items.left)).try_for_each(|_| items.decoder.skip())?;
        Items { left: 0, ..items }.close()
    }
}

/// Methods that read one value, and hand it to one method of the visitor.
macro_rules! scalars {
    ($($read:ident => $visit:ident: $($method:ident)+;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )+)*};
}

impl<'de> de::Deserializer<'de> for &mut Decoder<'de> {
    type Error = Damaged;

    scalars! {
        unsigned => visit_u64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        signed => visit_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        float => visit_f64: deserialize_f32 deserialize_f64;
        text => visit_borrowed_str: deserialize_char deserialize_identifier;
        kept_text => visit_borrowed_str: deserialize_str deserialize_string;
        kept_bytes => visit_borrowed_bytes: deserialize_bytes deserialize_byte_buf;
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    /// No state asks for this, as `untagged` and `flatten` would: a save could then not be read.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Decoded<V::Value> {
        Err(Damaged)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        self.skip()?;
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_bool(decode::read_bool(&mut self.unread).or(Err(Damaged))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        if self.take_nil() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        if self.take_nil() { visitor.visit_unit() } else { Err(Damaged) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Decoded<V::Value> {
        self.open_array()?.close()?;
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Decoded<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        let mut items = self.open_array()?;
        let value = visitor.visit_seq(&mut items)?;
        items.close().map(|()| value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Decoded<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Decoded<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        let mut items = self.open_map()?;
        let value = visitor.visit_map(&mut items)?;
        items.close().map(|()| value)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, _: &[&str], visitor: V) -> Decoded<V::Value> {
        if name == LEVEL && !self.allowance.is_endless() {
            return Err(Damaged);
        }
        self.deserialize_map(visitor)
    }

    /// A variant with no data is its name. Any other is a map from its name to its data.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Decoded<V::Value> {
        let has_data = self.peek()? == Marker::FixMap(1);
        let items = if has_data { self.open_map()? } else { self.open(0)? };
        let value = visitor.visit_enum(Variant { decoder: items.decoder, has_data })?;
        Items { left: 0, ..items }.close().map(|()| value)
    }
}

/// What is left of an array or a map.
struct Items<'a, 'de> {
    decoder: &'a mut Decoder<'de>,
    left: u32,
}

impl Items<'_, '_> {
    fn close(self) -> Decoded<()> {
        self.decoder.depth -= 1;
        if self.left == 0 { Ok(()) } else { Err(Damaged) }
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Damaged;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Decoded<Option<T::Value>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.decoder.spend(GROWTH * size_of::<T::Value>())?;
        seed.deserialize(&mut *self.decoder).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left.min(MOST_AHEAD) as usize)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = Damaged;

    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Decoded<Option<T::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    #[inline(never)]
    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Decoded<T::Value> {
        seed.deserialize(&mut *self.decoder)
    }
}

struct Variant<'a, 'de> {
    decoder: &'a mut Decoder<'de>,
    has_data: bool,
}

impl<'a, 'de> Variant<'a, 'de> {
    fn data(self) -> Decoded<&'a mut Decoder<'de>> {
        if self.has_data { Ok(self.decoder) } else { Err(Damaged) }
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Damaged;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Decoded<(T::Value, Self)> {
        Ok((seed.deserialize(&mut *self.decoder)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Damaged;

    fn unit_variant(self) -> Decoded<()> {
        if self.has_data { Err(Damaged) } else { Ok(()) }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Decoded<T::Value> {
        seed.deserialize(self.data()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Decoded<V::Value> {
        de::Deserializer::deserialize_seq(self.data()?, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Decoded<V::Value> {
        de::Deserializer::deserialize_map(self.data()?, visitor)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Marked;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Bare,
        Wrapped(Box<Shape>),
        Pair(i8, f64),
        Named { text: String },
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Everything {
        whole: (u8, u64, i32, i64),
        real: (f32, f64),
        others: (bool, char, (), Marked, Option<u8>, Option<u8>),
        shapes: Vec<Shape>,
        by_name: BTreeMap<String, Vec<u16>>,
        #[serde(with = "crate::simulation::save::bytes")]
        records: Vec<u32>,
        last: u8,
    }

    fn everything() -> Everything {
        let named = Shape::Named { text: "é".repeat(200) };
        Everything {
            whole: (255, u64::MAX, -40_000, i64::MIN),
            real: (f32::MIN_POSITIVE / 3.0, 0.1),
            others: (true, 'ß', (), Marked, None, Some(0)),
            shapes: vec![Shape::Bare, Shape::Wrapped(Shape::Bare.into()), Shape::Pair(-1, -2.5), named],
            by_name: (0..20).map(|number| (number.to_string(), vec![number; number.into()])).collect(),
            records: vec![7; 100],
            last: 9,
        }
    }

    fn decode<T: DeserializeOwned>(body: &[u8]) -> Option<T> {
        super::decode(body, &mut { Allowance::ENDLESS })
    }

    fn encoded(value: &impl Serialize) -> Vec<u8> {
        let mut bytes = rmp::encode::ByteBuf::new();
        crate::simulation::save::encode(value, &mut bytes);
        bytes.into_vec()
    }

    #[test]
    fn the_encoder_writes_what_another_library_of_messagepack_does() {
        assert_eq!(encoded(&everything()), rmp_serde::to_vec_named(&everything()).unwrap());
    }

    #[test]
    fn every_form_that_the_encoder_writes_is_read_back_and_no_shorter_part_of_it_is() {
        let bytes = encoded(&everything());
        assert_eq!(decode(&bytes), Some(everything()));
        assert!((0..bytes.len()).all(|length| decode::<Everything>(&bytes[..length]).is_none()));
    }

    #[test]
    fn fields_of_every_form_are_skipped_once_the_state_no_longer_has_them() {
        #[derive(Deserialize)]
        struct Last {
            last: u8,
        }
        assert_eq!(decode::<Last>(&encoded(&everything())).unwrap().last, 9);
    }

    #[test]
    fn values_of_the_wrong_size_or_nested_without_end_are_refused() {
        assert_eq!(decode::<u8>(&encoded(&256)), None);
        assert_eq!(decode::<[u8; 2]>(&encoded(&[1, 2, 3])), None);
        assert_eq!(decode::<Vec<u8>>(&[0xdd, 0xff, 0xff, 0xff, 0xff, 1]), None);
        assert_eq!(decode::<de::IgnoredAny>(&[0x91; 1 << 20]), None);
        assert_eq!(decode::<Shape>(&b"\x81\xa7Wrapped".repeat(1 << 16)), None);
    }
}
