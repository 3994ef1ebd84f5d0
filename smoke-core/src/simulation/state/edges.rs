use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::id_map::Listed;
use super::{IdSet, Invariants, ascending};

/// A key with more than this many after it is not removed by shifting them.
const LONGEST_SHIFT: usize = 256;

/// Whether a key joined the set or left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Came,
    Went,
}

/// A set that tells which keys came and went: keys that are down, blinded pursuers, lost lines of sight.
#[derive(Debug)]
pub(crate) struct Edges<K> {
    /// Sorted, so that no hash order can reach an event.
    keys: Vec<K>,
    /// Those of `keys` that have gone from a large set, and the others as a slice once somebody asks for that.
    removed: IdSet<K>,
    remaining: OnceLock<Vec<K>>,
    next: Vec<K>,
}

impl<K> Default for Edges<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), removed: IdSet::default(), remaining: OnceLock::new(), next: Vec::new() }
    }
}

impl<K: Copy + Ord> Clone for Edges<K> {
    fn clone(&self) -> Self {
        Self::from_iter(self.iter())
    }

    fn clone_from(&mut self, source: &Self) {
        self.keys.clear();
        self.drop_removed();
        self.keys.extend(source.iter());
    }
}

impl<K: Ord> FromIterator<K> for Edges<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut keys = Vec::from_iter(keys);
        keys.sort_unstable();
        keys.dedup();
        Self { next: Vec::with_capacity(keys.len()), keys, ..Self::default() }
    }
}

impl<K: Copy + Ord + Serialize> Serialize for Edges<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Listed(self.keys.len() - self.removed.len(), self.iter()).serialize(serializer)
    }
}

impl<'de, K: Deserialize<'de>> Deserialize<'de> for Edges<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = Vec::deserialize(deserializer)?;
        // A set that has been in use has room for a few more.
        keys.reserve(8);
        Ok(Self { next: Vec::with_capacity(keys.capacity()), keys, ..Self::default() })
    }
}

impl<K: Copy + Ord> Edges<K> {
    fn iter(&self) -> impl Iterator<Item = K> + Clone {
        self.keys.iter().copied().filter(|&key| self.removed.is_empty() || !self.removed.contains(key))
    }

    pub fn keys(&self) -> &[K] {
        if self.removed.is_empty() { &self.keys } else { self.remaining.get_or_init(|| self.iter().collect()) }
    }

    pub fn contains(&self, key: K) -> bool {
        self.keys.binary_search(&key).is_ok() && !self.removed.contains(key)
    }

    /// Returns whether the key came. It shifts the keys after it, so it is for small sets.
    pub fn insert(&mut self, key: K) -> bool {
        self.drop_removed();
        self.keys.binary_search(&key).map_err(|place| self.keys.insert(place, key)).is_err()
    }

    /// Returns whether the key went.
    pub fn remove(&mut self, key: K) -> bool {
        let Some(place) = self.keys.binary_search(&key).ok().filter(|_| !self.removed.contains(key)) else {
            return false;
        };
        self.remaining.take();
        if self.keys.len() - place > LONGEST_SHIFT {
            self.removed.insert(key);
        } else {
            self.keys.remove(place);
        }
        true
    }

    fn drop_removed(&mut self) {
        if !self.removed.is_empty() {
            self.keys.retain(|&key| !self.removed.contains(key));
            self.removed.clear();
            self.remaining.take();
        }
    }

    /// Replaces the set by what `list` pushes, given the set as it is, and reports the changes in key order.
    pub fn replace(&mut self, list: impl FnOnce(&[K], &mut Vec<K>), mut report: impl FnMut(K, Edge)) {
        self.drop_removed();
        self.next.clear();
        list(&self.keys, &mut self.next);
        self.next.sort_unstable();
        self.next.dedup();

        let mut before = self.keys.iter().copied().peekable();
        for &key in &self.next {
            while let Some(gone) = before.next_if(|&old| old < key) {
                report(gone, Edge::Went);
            }
            if before.next_if_eq(&key).is_none() {
                report(key, Edge::Came);
            }
        }
        before.for_each(|gone| report(gone, Edge::Went));
        // Copied, not swapped, so that both buffers reach their working size in the same frame.
        self.keys.clone_from(&self.next);
    }
}

impl<K: Ord> Invariants for Edges<K> {
    fn is_valid(&self) -> bool {
        ascending(&self.keys)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_are_reported_in_key_order() {
        let (mut edges, mut seen) = (Edges::default(), Vec::new());
        edges.replace(|_, next| next.extend([5, 1, 3]), |_, _| ());
        edges.replace(|_, next| next.extend([4, 3, 4]), |key, edge| seen.push((key, edge)));
        assert_eq!(seen, [(1, Edge::Went), (4, Edge::Came), (5, Edge::Went)]);
    }
}
