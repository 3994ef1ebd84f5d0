use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::id_map::{IdMap, Listed};

/// An [`IdMap`] with no values. It is saved as a list.
#[derive(Debug)]
pub(crate) struct IdSet<K>(IdMap<(), K>);

impl<K> Default for IdSet<K> {
    fn default() -> Self {
        Self(IdMap::default())
    }
}

impl<K: Copy + Ord> Clone for IdSet<K> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<K: Copy + Ord> IdSet<K> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, key: K) -> bool {
        self.0.contains(key)
    }

    pub fn insert(&mut self, key: K) {
        self.0.get_or_insert_with(key, || ());
    }

    /// Returns whether the key was there.
    pub fn remove(&mut self, key: K) -> bool {
        self.0.remove(key).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = K> + Clone {
        self.0.ids()
    }
}

impl IdSet<(u64, u64)> {
    /// The second of each pair that begins with `first`, in order.
    pub fn partners(&self, first: u64) -> impl Iterator<Item = u64> {
        self.0.ids_from((first, 0)).take_while(move |pair| pair.0 == first).map(|pair| pair.1)
    }

    /// Removes the least pair that begins with `first`, and returns its second.
    pub fn pop_partner(&mut self, first: u64) -> Option<u64> {
        let second = self.partners(first).next()?;
        self.remove((first, second));
        Some(second)
    }
}

impl<K: Copy + Ord> FromIterator<K> for IdSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Self::default();
        keys.into_iter().for_each(|key| set.insert(key));
        set
    }
}

impl<K: Copy + Ord + Serialize> Serialize for IdSet<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Listed(self.len(), self.iter()).serialize(serializer)
    }
}

impl<'de, K: Copy + Ord + Deserialize<'de>> Deserialize<'de> for IdSet<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}
