use super::contents::{Contents, Item, Key};
use super::{Aabb, Changes, Geometry, Hull, Revision};
use crate::simulation::particles::random::join;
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
    revision: Revision,
}

clone_by_field!(BroadPhase { space, metre, contents, moving, counts, revision });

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
        let (contents, moving, counts, revision) = Default::default();
        Self { space: Space::ThreeD, metre: 1.0, contents, moving, counts, revision }
    }
}

impl BroadPhase {
    pub(crate) fn rebuild(&mut self, environment: &Environment, items: impl Iterator<Item = (Key, Item)>) {
        (self.space, self.metre, self.counts) = (environment.space, environment.metre(), Counts::default());
        self.contents.refill(items);
        self.moving.clear();
        self.moving.reserve(self.contents.len());
        (0..self.contents.len()).for_each(|place| self.count_in(place));
        let digests = (0..self.contents.len()).filter_map(|place| self.contents.get(place)).map(Item::digest);
        self.revision.reset(digests.fold(join(self.metre.to_bits().into(), self.space as u64), u64::wrapping_add));
    }

    fn count_in(&mut self, place: usize) {
        *self.counts.of(self.contents.key(place)) += 1;
        self.moving.extend(self.obstacle(place).is_some_and(Obstacle::moves).then_some(place));
    }

    /// Stops sharing the levels, until it is rebuilt.
    pub(crate) fn release_levels(&mut self) {
        self.contents.clear();
    }

    /// One thing comes, changes or goes, as a whole or `within` some bounds. Returns whether that is done; if not, it must
    /// be rebuilt.
    #[must_use]
    pub(crate) fn set(&mut self, key: Key, item: Option<Item>, within: Option<Aabb>) -> bool {
        let gone = self.contents.remove(key).inspect(|_| *self.counts.of(key) -= 1);
        if matches!(key, Key::Level(_) | Key::Floor(..)) {
            let whole = gone.iter().chain(&item).map(Item::bounds).fold(Aabb::EMPTY, Aabb::union);
            self.revision.change([&gone, &item].map(|it| it.as_ref().map_or(0, Item::digest)), within.unwrap_or(whole));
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
            revision: Some(&self.revision),
            has_levels: levels > 0,
            has_entity_walls: walls > 0,
            has_walls: levels + walls > 0,
            has_colliders: colliders > 0,
            has_motion: !self.moving.is_empty(),
            ..Geometry::of_colliders(self.space, self.metre, &[])
        }
    }

    /// The walls that stop light, as the last update left them.
    fn opaque(&self) -> Geometry<'_> {
        self.geometry().for_sight().at(0.0).without_colliders()
    }

    /// How far light gets.
    pub(crate) fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.opaque().clearance(self.space.confine(from), self.space.confine(to))
    }

    /// How far light gets past the levels alone.
    pub fn clearance_of_levels(&self, from: Vec3, to: Vec3) -> f32 {
        self.opaque().only_levels().clearance(self.space.confine(from), self.space.confine(to))
    }

    /// Finds the lines that a wall on an entity stops light along.
    pub(crate) fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.opaque().without_levels().trace(lines, are_clear);
    }

    pub(crate) fn has_movable_walls(&self, within: Aabb) -> bool {
        self.opaque().entity_walls_near(within).is_some()
    }

    /// Clears the flag of each line that a level stops light along.
    pub fn trace_levels(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.opaque().only_levels().trace(lines, are_clear);
    }

    /// Whether a level that stops light may pass through a box.
    pub fn levels_cross(&self, region: Aabb) -> bool {
        self.opaque().only_levels().crosses(region)
    }

    /// A hull, once it is kept out of those levels too. None if its centre is inside one.
    pub fn narrow_by_levels(&self, hull: &Hull) -> Option<Hull> {
        self.opaque().only_levels().narrow(hull)
    }

    /// It is the same for the same levels.
    pub fn digest(&self) -> u64 {
        self.revision.digest
    }

    /// Where the levels have changed since they had a digest. None if they have not.
    pub fn changes_since(&self, digest: u64) -> Option<Changes<'_>> {
        self.revision.since(digest)
    }
}
