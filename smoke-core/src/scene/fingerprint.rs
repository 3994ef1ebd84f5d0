//! Tells values apart by what they say, whatever their layout, comments, encoding and order of keys.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::text::{Kind, Reader};

/// Saves hold the result, so the encoding below is part of their format.
pub fn fingerprint<'a>(values: impl IntoIterator<Item = Reader<'a>>) -> u64 {
    let meanings: Vec<_> = values.into_iter().map(Meaning).collect();
    xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(&meanings).expect("every list has a known length"))
}

struct Meaning<'a>(Reader<'a>);

impl Serialize for Meaning<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.kind() {
            Kind::Null => b'0'.serialize(serializer),
            Kind::Bool(value) => (b'?', value).serialize(serializer),
            Kind::Whole(value) => (b'#', value).serialize(serializer),
            Kind::Real(value) => (b'.', value).serialize(serializer),
            Kind::Text(text) => (b'"', text).serialize(serializer),
            Kind::List(_) => {
                let items: Vec<_> = self.0.items().into_iter().flatten().map(Meaning).collect();
                (b'[', items).serialize(serializer)
            }
            Kind::Object(_) => {
                let given = self.0.given().into_iter().flatten();
                let by_name: BTreeMap<_, _> = given.map(|(name, member)| (name, Meaning(member))).collect();
                (b'{', by_name).serialize(serializer)
            }
        }
    }
}
