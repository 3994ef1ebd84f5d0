use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An entity's tags, in order, so that the order of the calls is no part of the hash. Copies share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tags(Option<Arc<BTreeSet<Arc<str>>>>);

impl Tags {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn contains(&self, tag: &str) -> bool {
        self.0.as_ref().is_some_and(|tags| tags.contains(tag))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.as_ref().map(|tags| tags.iter()).unwrap_or_default().map(|tag| &**tag)
    }

    pub fn insert(&mut self, tag: &str) {
        if !self.contains(tag) {
            Arc::make_mut(self.0.get_or_insert_default()).insert(tag.into());
        }
    }

    pub fn remove(&mut self, tag: &str) {
        if let Some(tags) = self.0.as_mut().filter(|tags| tags.contains(tag)) {
            Arc::make_mut(tags).remove(tag);
            self.0.take_if(|tags| tags.is_empty());
        }
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tags = Self::default();
        Vec::<Arc<str>>::deserialize(deserializer)?.iter().for_each(|tag| tags.insert(tag));
        Ok(tags)
    }
}
