use super::{Bvh, Geometry};
use crate::simulation::level::{Floor, PlacedLevel};
use crate::simulation::sort::sort_compactly;
use crate::simulation::state::clone_by_field;
use crate::{Environment, Obstacle, Path, Space, Vec3};

/// A world's walls and colliders, in one bounding volume hierarchy with its levels. It is scratch, kept from frame to
/// frame, so that what stands still costs an update nothing.
#[derive(Debug)]
pub struct BroadPhase {
    space: Space,
    metre: f32,
    levels: Vec<PlacedLevel>,
    /// Each once, however many levels bring it.
    floors: Vec<Floor>,
    /// In the order of their entities.
    obstacles: Vec<Obstacle>,
    tree: Bvh,
    /// The obstacles that are on their way somewhere.
    moving: Vec<usize>,
    /// How often the tree has been enlarged since it was built.
    moves: usize,
    has_walls: bool,
    has_colliders: bool,
}

clone_by_field!(BroadPhase { space, metre, levels, floors, obstacles, tree, moving, moves, has_walls, has_colliders });

impl Default for BroadPhase {
    fn default() -> Self {
        let (levels, floors, obstacles, tree, moving) = Default::default();
        let (space, metre) = (Space::ThreeD, 1.0);
        Self { space, metre, levels, floors, obstacles, tree, moving, moves: 0, has_walls: false, has_colliders: false }
    }
}

impl BroadPhase {
    pub(crate) fn rebuild(
        &mut self,
        environment: &Environment,
        obstacles: impl Iterator<Item = Obstacle>,
        levels: &[PlacedLevel],
    ) {
        (self.space, self.metre) = (environment.space, environment.metre());
        self.release_levels();
        self.levels.extend_from_slice(levels);
        self.floors.clear();
        for floor in levels.iter().filter_map(PlacedLevel::floor) {
            self.floors.extend((self.floors.last() != Some(&floor)).then_some(floor));
        }
        sort_compactly(&mut self.floors, |a, b| (a.height, a.stops as u8) < (b.height, b.stops as u8));
        self.floors.dedup();
        self.obstacles.clear();
        self.obstacles.extend(obstacles);
        self.obstacles.sort_unstable_by_key(|obstacle| (obstacle.entity(), obstacle.stops().is_some()));
        self.moving.clear();
        self.moving.reserve(self.obstacles.len());
        self.moving.extend((0..self.obstacles.len()).filter(|&index| self.obstacles[index].moves()));
        self.has_walls = !levels.is_empty() || self.obstacles.iter().any(|obstacle| obstacle.stops().is_some());
        self.has_colliders = self.obstacles.iter().any(|obstacle| obstacle.stops().is_none());
        self.rebuild_tree();
    }

    /// Stops sharing the levels, until it is rebuilt.
    pub(crate) fn release_levels(&mut self) {
        self.levels.clear();
    }

    /// Some tiles of a level have changed, which leaves its bounds as they were.
    pub(crate) fn change_tiles(&mut self, place: usize, level: &PlacedLevel) {
        self.levels[place].clone_from(level);
    }

    fn rebuild_tree(&mut self) {
        let (obstacles, levels, floors) = (&self.obstacles, &self.levels, &self.floors);
        self.moves = 0;
        self.tree.rebuild(obstacles.len() + levels.len() + floors.len(), |index| match obstacles.get(index) {
            Some(obstacle) => obstacle.bounds(),
            None if index < obstacles.len() + levels.len() => levels[index - obstacles.len()].bounds(),
            None => floors[index - obstacles.len() - levels.len()].bounds(),
        });
    }

    /// An entity has a new way through the next update.
    pub(crate) fn follow(&mut self, entity: u64, path: Path) {
        let first = self.obstacles.partition_point(|obstacle| obstacle.entity() < Some(entity));
        for (index, obstacle) in self.obstacles.iter_mut().enumerate().skip(first) {
            if obstacle.entity() != Some(entity) {
                break;
            }
            if obstacle.path() != path {
                // One that was sent off and called back may be listed twice, which does no harm.
                self.moving.extend((!obstacle.moves()).then_some(index));
                obstacle.follow(path);
                self.tree.enlarge(index, obstacle.bounds());
                self.moves += 1;
            }
        }
    }

    /// The walls that move in the next update.
    pub(crate) fn moving_walls(&self) -> impl Iterator<Item = &Obstacle> {
        let moving = self.moving.iter().map(|&index| &self.obstacles[index]);
        moving.filter(|obstacle| obstacle.stops().is_some() && obstacle.moves())
    }

    /// An update has taken everything to the end of its path.
    pub(crate) fn arrive(&mut self) {
        for index in self.moving.drain(..) {
            let end = self.obstacles[index].path().to;
            self.obstacles[index].follow(end.into());
        }
        if self.moves > 2 * self.obstacles.len() {
            self.rebuild_tree();
        }
    }

    #[inline]
    pub(crate) fn geometry(&self) -> Geometry<'_> {
        Geometry {
            levels: &self.levels,
            floors: &self.floors,
            tree: Some(&self.tree),
            has_walls: self.has_walls,
            has_colliders: self.has_colliders,
            ..Geometry::of_colliders(self.space, self.metre, &self.obstacles)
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
