use serde::{Deserialize, Serialize};

use crate::state::{Invariants, ascending, clone_by_field};

/// Whether a key joined the set or left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Came,
    Went,
}

/// A set that tells which keys came and went: keys that are down, blinded pursuers, lost lines of sight.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Edges<K> {
    /// Sorted, so that no hash order can reach an event.
    keys: Vec<K>,
    #[serde(skip, default = "Vec::new")]
    next: Vec<K>,
}

clone_by_field!(Edges<K> { keys; ..next });

impl<K> Default for Edges<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), next: Vec::new() }
    }
}

impl<K: Copy + Ord> Edges<K> {
    pub fn keys(&self) -> &[K] {
        &self.keys
    }

    pub fn contains(&self, key: K) -> bool {
        self.keys.binary_search(&key).is_ok()
    }

    /// Returns whether the key came.
    pub fn insert(&mut self, key: K) -> bool {
        self.keys.binary_search(&key).map_err(|place| self.keys.insert(place, key)).is_err()
    }

    /// Returns whether the key went.
    pub fn remove(&mut self, key: K) -> bool {
        self.keys.binary_search(&key).map(|place| self.keys.remove(place)).is_ok()
    }

    /// Replaces the set by what `list` pushes, given the set as it is, and reports the changes in key order.
    pub fn replace(&mut self, list: impl FnOnce(&[K], &mut Vec<K>), mut report: impl FnMut(K, Edge)) {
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
    fn hold(&self) -> bool {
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
