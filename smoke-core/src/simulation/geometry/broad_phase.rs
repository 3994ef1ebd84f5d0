use super::Geometry;
use super::contents::{Contents, Item, Key};
use crate::simulation::sort::sort_compactly;
use crate::simulation::state::clone_by_field;
use crate::{Environment, Obstacle, Path, Space, Vec3};

/// A world's walls and colliders, in one bounding volume hierarchy with its levels. It is scratch, kept from frame to
/// frame, so that what stands still costs an update nothing.
#[derive(Debug)]
pub struct BroadPhase {
    space: Space,
    metre: f32,
    contents: Contents,
    /// The places of the obstacles that are on their way somewhere. It may list one twice, or one that has stopped.
    moving: Vec<usize>,
    counts: Counts,
}

clone_by_field!(BroadPhase { space, metre, contents, moving, counts });

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    colliders: usize,
    walls: usize,
    /// Floors too.
    levels: usize,
}

impl Counts {
    fn of(&mut self, key: Key) -> &mut usize {
        match key {
            Key::Collider(_) => &mut self.colliders,
            Key::Wall(_) => &mut self.walls,
            Key::Level(_) | Key::Floor(..) => &mut self.levels,
        }
    }
}

impl Default for BroadPhase {
    fn default() -> Self {
        let (contents, moving, counts) = Default::default();
        Self { space: Space::ThreeD, metre: 1.0, contents, moving, counts }
    }
}

impl BroadPhase {
    pub(crate) fn rebuild(&mut self, environment: &Environment, items: impl Iterator<Item = (Key, Item)>) {
        (self.space, self.metre, self.counts) = (environment.space, environment.metre(), Counts::default());
        self.contents.refill(items);
        self.moving.clear();
        self.moving.reserve(self.contents.len());
        (0..self.contents.len()).for_each(|place| self.count_in(place));
    }

    fn count_in(&mut self, place: usize) {
        *self.counts.of(self.contents.key(place)) += 1;
        self.moving.extend(self.obstacle(place).is_some_and(Obstacle::moves).then_some(place));
    }

    /// Stops sharing the levels, until it is rebuilt.
    pub(crate) fn release_levels(&mut self) {
        self.contents.clear();
    }

    /// One thing comes, changes or goes. Returns whether that is done; if not, it must be rebuilt.
    #[must_use]
    pub(crate) fn set(&mut self, key: Key, item: Option<Item>) -> bool {
        if self.contents.remove(key).is_some() {
            *self.counts.of(key) -= 1;
        }
        item.is_none_or(|item| self.contents.insert(key, item).map(|place| self.count_in(place)).is_some())
    }

    fn obstacle(&self, place: usize) -> Option<&Obstacle> {
        if let Item::Obstacle(obstacle) = self.contents.get(place)? { Some(obstacle) } else { None }
    }

    /// An entity has a new way through the next update.
    pub(crate) fn follow(&mut self, entity: u64, path: Path) {
        for key in [Key::Collider(entity), Key::Wall(entity)] {
            if *self.counts.of(key) > 0
                && let Some(place) = self.contents.place_of(key)
                && let Some(Item::Obstacle(obstacle)) = self.contents.get_mut(place)
                && obstacle.path() != path
            {
                self.moving.extend((!obstacle.moves()).then_some(place));
                obstacle.follow(path);
                self.contents.has_moved(place);
            }
        }
    }

    /// Puts what moves in an order that does not depend on the calls so far.
    pub(crate) fn sort_moving(&mut self) {
        sort_compactly(&mut self.moving, |&a, &b| self.contents.key(a) < self.contents.key(b));
        self.moving.dedup();
    }

    /// The walls and colliders that move in the next update.
    pub(crate) fn moving(&self) -> impl Iterator<Item = &Obstacle> {
        self.moving.iter().filter_map(|&place| self.obstacle(place)).filter(|obstacle| obstacle.moves())
    }

    /// An update has taken everything to the end of its path.
    pub(crate) fn arrive(&mut self) {
        for place in self.moving.drain(..) {
            if let Some(Item::Obstacle(obstacle)) = self.contents.get_mut(place) {
                obstacle.follow(obstacle.path().to.into());
            }
        }
        self.contents.age();
    }

    #[inline]
    pub(crate) fn geometry(&self) -> Geometry<'_> {
        let Counts { colliders, walls, levels } = self.counts;
        Geometry {
            contents: Some(&self.contents),
            has_levels: levels > 0,
            has_walls: levels + walls > 0,
            has_colliders: colliders > 0,
            has_motion: !self.moving.is_empty(),
            ..Geometry::of_colliders(self.space, self.metre, &[])
        }
    }

    /// Finds the lines that light does not get along.
    pub(crate) fn trace(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.geometry().for_sight().at(0.0).trace(lines, are_clear);
    }

    /// How far light gets, among the walls as the last update left them.
    pub(crate) fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.geometry().for_sight().at(0.0).clearance(self.space.confine(from), self.space.confine(to))
    }
}
