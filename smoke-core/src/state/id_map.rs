use serde::{Deserialize, Serialize};

use crate::state::{Invariants, ascending, clone_by_field};

/// A map that iterates in id order on every machine, and clones into another without allocating.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct IdMap<T> {
    ids: Vec<u64>,
    values: Vec<T>,
}

clone_by_field!(IdMap<T> { ids, values });

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self { ids: Vec::new(), values: Vec::new() }
    }
}

impl<T> IdMap<T> {
    pub fn get(&self, id: u64) -> Option<&T> {
        self.ids.binary_search(&id).ok().map(|place| &self.values[place])
    }

    pub fn get_mut(&mut self, id: u64) -> Option<&mut T> {
        self.ids.binary_search(&id).ok().map(|place| &mut self.values[place])
    }

    pub fn get_or_insert_with(&mut self, id: u64, make: impl FnOnce() -> T) -> &mut T {
        let place = self.ids.binary_search(&id).unwrap_or_else(|place| {
            self.ids.insert(place, id);
            self.values.insert(place, make());
            place
        });
        &mut self.values[place]
    }

    pub fn remove(&mut self, id: u64) -> Option<T> {
        let place = self.ids.binary_search(&id).ok()?;
        self.ids.remove(place);
        Some(self.values.remove(place))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        let (mut seen, mut kept) = (0, 0);
        self.values.retain_mut(|value| {
            let id = self.ids[seen];
            let stays = keep(id, value);
            self.ids[kept] = id;
            seen += 1;
            kept += usize::from(stays);
            stays
        });
        self.ids.truncate(kept);
    }

    pub fn ids(&self) -> &[u64] {
        &self.ids
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        self.ids.iter().copied().zip(&self.values)
    }
}

impl<T> Invariants for IdMap<T> {
    fn hold(&self) -> bool {
        self.ids.len() == self.values.len() && ascending(&self.ids)
    }
}
