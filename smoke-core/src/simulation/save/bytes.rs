//! For `#[serde(with)]`: an array of plain numbers as one run of little-endian bytes, which saves and hashes at the
//! speed of memory. Check the values when they are loaded: a float may be any NaN.

use std::fmt;
use std::marker::PhantomData;

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::Serializer;

pub(crate) fn serialize<S: Serializer, T: NoUninit>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(items))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: CheckedBitPattern, Items: From<Vec<T>> + AsRef<[T]>>(
    deserializer: D,
) -> Result<Items, D::Error> {
    deserializer.deserialize_byte_buf(Records(PhantomData)).map(Items::from)
}

struct Records<T>(PhantomData<T>);

impl<'de, T: CheckedBitPattern> Visitor<'de> for Records<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the bytes of an array of {}", std::any::type_name::<T>())
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Vec<T>, E> {
        let mut items = Vec::with_capacity(bytes.len() / size_of::<T>());
        for record in bytes.chunks(size_of::<T>()) {
            items.push(bytemuck::checked::try_pod_read_unaligned(record).map_err(E::custom)?);
        }
        Ok(items)
    }

    /// JSON has no bytes, and writes them as numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, bytes: A) -> Result<Vec<T>, A::Error> {
        self.visit_bytes(&Vec::deserialize(de::value::SeqAccessDeserializer::new(bytes))?)
    }
}
