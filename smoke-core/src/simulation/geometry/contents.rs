//! What a [`BroadPhase`](super::BroadPhase) holds, found by key or by place. One thing comes, goes or moves at a cost that
//! does not grow with the rest.

use super::{Aabb, Bvh, Search};
use crate::simulation::level::{Floor, PlacedLevel};
use crate::simulation::particles::random::join;
use crate::simulation::sort::sort_compactly;
use crate::simulation::state::clone_by_field;
use crate::{LevelId, Obstacle};

/// Every search tests each newcomer, so with more of them a new tree is cheaper.
const MOST_NEWCOMERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Collider(u64),
    Wall(u64),
    Level(LevelId),
    /// The bits of its height, and what it stops.
    Floor(u32, u8),
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Obstacle(Obstacle),
    Level(PlacedLevel),
    Floor(Floor),
}

impl Key {
    pub fn of_floor(floor: Floor) -> Self {
        // Adding zero makes -0 and 0 one key, as they are one floor.
        Self::Floor((floor.height + 0.0).to_bits(), floor.stops as u8)
    }
}

impl Item {
    /// What it adds to the digest of the levels.
    pub(super) fn digest(&self) -> u64 {
        match self {
            Self::Obstacle(_) => 0,
            Self::Level(level) => level.digest(),
            Self::Floor(floor) => join(floor.height.to_bits().into(), floor.stops as u64 + 1),
        }
    }

    pub(super) fn bounds(&self) -> Aabb {
        match self {
            Self::Obstacle(obstacle) => obstacle.wake_bounds(),
            Self::Level(level) => level.bounds(),
            Self::Floor(floor) => floor.bounds(),
        }
    }
}

/// What has gone leaves an empty slot, so that the others keep their places until the next rebuild.
#[derive(Debug, Default)]
pub(super) struct Contents {
    /// First those in the tree, in the order of their keys, and then the newcomers.
    slots: Vec<(Key, Option<Item>)>,
    tree: Bvh,
    /// The bounds of the last slots.
    newcomers: Vec<Aabb>,
    /// How much searches have been slowed since the tree was built.
    wear: usize,
}

clone_by_field!(Contents { slots, tree, newcomers, wear });

impl Contents {
    /// Of several items with one key, one is kept.
    pub fn refill(&mut self, items: impl Iterator<Item = (Key, Item)>) {
        self.clear();
        self.slots.extend(items.map(|(key, item)| (key, Some(item))));
        self.rebuild();
    }

    /// It must be filled again before it is searched.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.newcomers.clear();
    }

    fn rebuild(&mut self) {
        self.slots.retain(|(_, item)| item.is_some());
        sort_compactly(&mut self.slots, |a, b| a.0 < b.0);
        self.slots.dedup_by_key(|&mut (key, _)| key);
        self.newcomers.clear();
        self.wear = 0;
        self.tree.rebuild(self.slots.len(), |place| self.slots[place].1.as_ref().map_or(Aabb::EMPTY, Item::bounds));
    }

    /// A frame has passed. Once the searches have lost what a new tree costs, it is built, and places change.
    pub fn age(&mut self) {
        self.wear += self.newcomers.len();
        if self.wear > 2 * self.slots.len() {
            self.rebuild();
        }
    }

    fn in_tree(&self) -> usize {
        self.slots.len() - self.newcomers.len()
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn key(&self, place: usize) -> Key {
        self.slots[place].0
    }

    pub fn place_of(&self, key: Key) -> Option<usize> {
        let (old, new) = self.slots.split_at(self.in_tree());
        let among_the_new = || new.iter().position(|slot| slot.0 == key).map(|place| old.len() + place);
        old.binary_search_by_key(&key, |slot| slot.0).ok().or_else(among_the_new)
    }

    #[inline]
    pub fn get(&self, place: usize) -> Option<&Item> {
        self.slots[place].1.as_ref()
    }

    pub fn get_mut(&mut self, place: usize) -> Option<&mut Item> {
        self.slots[place].1.as_mut()
    }

    /// Puts an item in, in place of any with its key, and returns its place. `None` if there is no room until a refill.
    pub fn insert(&mut self, key: Key, item: Item) -> Option<usize> {
        let vacated = || (self.in_tree()..self.slots.len()).find(|&place| self.get(place).is_none());
        let place = self.place_of(key).or_else(vacated).unwrap_or(self.slots.len());
        if place == self.slots.len() {
            (self.newcomers.len() < MOST_NEWCOMERS).then(|| self.newcomers.push(Aabb::EMPTY))?;
            self.slots.push((key, None));
        }
        self.slots[place] = (key, Some(item));
        self.has_moved(place);
        Some(place)
    }

    pub fn remove(&mut self, key: Key) -> Option<Item> {
        let place = self.place_of(key)?;
        self.slots[place].1.take().inspect(|_| self.wear += 1)
    }

    /// The item may have other bounds than it had.
    pub fn has_moved(&mut self, place: usize) {
        let Some(bounds) = self.get(place).map(Item::bounds) else { return };
        match place.checked_sub(self.in_tree()) {
            Some(newcomer) => self.newcomers[newcomer] = bounds,
            None => {
                self.tree.enlarge(place, bounds);
                self.wear += 1;
            }
        }
    }

    /// Shows the search the place of each item that it may want.
    #[inline]
    pub fn search(&self, search: &mut impl Search<usize>) {
        self.tree.search(search);
        for (place, bounds) in (self.in_tree()..).zip(&self.newcomers) {
            if search.rank(bounds).is_some() {
                search.meet(&place);
            }
        }
    }
}
