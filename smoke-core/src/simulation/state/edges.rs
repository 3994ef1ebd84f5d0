use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::id_map::Listed;
use super::{Invariants, ascending};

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
    /// For each of `keys`, whether it has gone from a large set. It is empty until one has.
    is_removed: Vec<bool>,
    /// The keys that have not, once somebody asks for them as a slice.
    remaining: OnceLock<Vec<K>>,
    next: Vec<K>,
}

impl<K> Default for Edges<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), is_removed: Vec::new(), remaining: OnceLock::new(), next: Vec::new() }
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
        Listed(self.iter().count(), self.iter()).serialize(serializer)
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
        self.keys.iter().enumerate().filter(|&(place, _)| self.holds(place)).map(|(_, &key)| key)
    }

    fn holds(&self, place: usize) -> bool {
        self.is_removed.get(place) != Some(&true)
    }

    fn place_of(&self, key: K) -> Option<usize> {
        self.keys.binary_search(&key).ok().filter(|&place| self.holds(place))
    }

    pub fn keys(&self) -> &[K] {
        if self.is_removed.is_empty() { &self.keys } else { self.remaining.get_or_init(|| self.iter().collect()) }
    }

    pub fn contains(&self, key: K) -> bool {
        self.place_of(key).is_some()
    }

    /// Returns whether the key came. It shifts the keys after it, so it is for small sets.
    pub fn insert(&mut self, key: K) -> bool {
        self.drop_removed();
        self.keys.binary_search(&key).map_err(|place| self.keys.insert(place, key)).is_err()
    }

    /// Returns whether the key went.
    pub fn remove(&mut self, key: K) -> bool {
        let Some(place) = self.place_of(key) else { return false };
        self.remaining.take();
        if self.is_removed.is_empty() && self.keys.len() - place <= LONGEST_SHIFT {
            self.keys.remove(place);
        } else {
            self.is_removed.resize(self.keys.len(), false);
            self.is_removed[place] = true;
        }
        true
    }

    fn drop_removed(&mut self) {
        if !self.is_removed.is_empty() {
            let mut is_removed = self.is_removed.drain(..);
            self.keys.retain(|_| is_removed.next() == Some(false));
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

    #[test]
    fn keys_that_leave_a_large_set_are_gone_at_once_and_are_not_reported_again() {
        let mut edges = Edges::from_iter(0..1000);
        assert_eq!([999, 3, 3, 998].map(|key| edges.remove(key)), [true, true, false, true]);
        let left: Vec<_> = (0..998).filter(|&key| key != 3).collect();
        assert!(edges.keys() == left && edges.clone().keys() == left && !edges.contains(3) && edges.contains(4));
        edges.replace(|_, next| next.extend(&left), |key, _| panic!("{key} is reported"));
    }
}
