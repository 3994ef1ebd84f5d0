//! Finds the balls that a question meets, and works out only those of the producers that a question comes near.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::Simd;

use super::ball_tree::{BallTree, Descent};
use super::group::Group;
use super::query::{Groups, SightQuery};
use super::scan::Scan;
use crate::Producer;
use crate::optics::{Ball, BallColumns, CutColumns, Cuts, Look, Optics, Outline, Palette, Sink};
use crate::simulation::geometry::{Aabb, Bvh, Search};
use crate::simulation::lanes::{self, LANES};
use crate::simulation::simd::{SimdLevel, dispatch};
use crate::simulation::state::Lazy;

/// A producer with more balls than the first is scanned for that many questions, which cost about as much as its index.
const SCANS_BEFORE_INDEX: (usize, u32) = (1024, 2);
/// More producers than the first get a tree, once they have been looked through for that many questions.
const LOOKS_BEFORE_TREE: (usize, u32) = (24, 16);
/// Fewer balls than this that come side by side are sorted among the rest.
const FEWEST_FOR_A_LEAF: u32 = 5;
/// The memory of this many producers that are gone is kept for new ones.
const MOST_SPARE: usize = 32;

/// Smoke that can be visited a producer at a time.
pub(crate) trait Producers {
    /// In ascending order.
    fn producers(&self) -> impl Iterator<Item = Producer>;

    fn visit_producer(&self, producer: Producer, sink: &mut dyn Sink);
}

/// All of it is made when it is first needed, so a game that never asks pays nothing. Many threads may ask at once.
#[derive(Debug, Default)]
pub(crate) struct SightIndex(Lazy<Clouds>);

#[derive(Debug, Default)]
struct Clouds {
    /// In the order of their producers.
    all: Vec<Cloud>,
    /// Those of the last time, while they are handed their memory, and those that are gone.
    earlier: Vec<Cloud>,
    spare: Vec<Balls>,
    tree: Lazy<Bvh>,
    asked: AtomicU32,
}

/// The smoke of one producer.
#[derive(Debug)]
struct Cloud {
    producer: Producer,
    extent: OnceLock<Extent>,
    asked: AtomicU32,
    balls: Lazy<Balls>,
}

#[derive(Clone, Copy, Debug)]
struct Extent {
    bounds: Aabb,
    count: usize,
    capacity: usize,
}

#[derive(Debug, Default)]
struct Balls {
    /// The world's, and those of the pool that is coming in.
    world: Optics,
    optics: Optics,
    /// Those that did not come in groups, each with its place in `cuts` and its look.
    loose: Vec<(Ball, u32, Look)>,
    cuts: Vec<Cuts>,
    tree: BallTree,
    /// One for each of its leaves.
    groups: Vec<Group>,
    /// How many of those are in use.
    count: usize,
}

impl SightIndex {
    /// Any of the smoke may have changed.
    pub fn forget(&mut self) {
        self.0.forget();
    }

    /// One producer has changed, come or gone.
    pub fn forget_producer(&mut self, producer: Producer) {
        let Some(clouds) = self.0.get_mut() else { return };
        match clouds.all.binary_search_by_key(&producer, |cloud| cloud.producer) {
            Ok(place) => clouds.all[place].forget(),
            Err(place) => clouds.all.insert(place, Cloud::new(producer)),
        }
        clouds.forget_tree();
    }

    /// The balls within a region have other strengths.
    pub fn forget_balls_within(&mut self, region: Aabb) {
        for cloud in self.0.get_mut().into_iter().flat_map(|clouds| &mut clouds.all) {
            if cloud.extent.get().is_some_and(|extent| extent.bounds.overlaps(&region)) {
                cloud.balls.forget();
            }
        }
    }

    pub fn gather(&self, smoke: &impl Producers, query: &mut impl SightQuery) {
        let clouds = self.0.get_or_rebuild(|clouds| clouds.list(smoke));
        let (most, looks) = LOOKS_BEFORE_TREE;
        if clouds.all.len() <= most || !clouds.tree.is_built() && clouds.asked.fetch_add(1, Ordering::Relaxed) < looks {
            return clouds.all.iter().for_each(|cloud| cloud.gather(smoke, query));
        }
        // An empty box has no middle to be sorted by.
        let bounds = |place: usize| Some(clouds.all[place].extent(smoke)).filter(|it| it.count > 0).map(|it| it.bounds);
        let some = || (0..clouds.all.len()).find_map(bounds).map_or(Aabb::EMPTY, |it| Aabb::between(it.low, it.low));
        let tree = clouds.tree.get_or_rebuild(|tree| {
            let some = some();
            tree.rebuild(clouds.all.len(), |place| bounds(place).unwrap_or(some));
        });
        tree.search(&mut Near { clouds: &clouds.all, smoke, query });
    }
}

impl Clouds {
    /// Each producer takes over its own memory of the last time.
    fn list(&mut self, smoke: &impl Producers) {
        self.forget_tree();
        std::mem::swap(&mut self.all, &mut self.earlier);
        let mut earlier = self.earlier.drain(..).peekable();
        let retire = |mut gone: Cloud, spare: &mut Vec<_>| {
            spare.extend((spare.len() < MOST_SPARE).then(|| std::mem::take(gone.balls.spare())));
        };
        for producer in smoke.producers() {
            while let Some(gone) = earlier.next_if(|cloud| cloud.producer < producer) {
                retire(gone, &mut self.spare);
            }
            let mut cloud = earlier.next_if(|cloud| cloud.producer == producer).unwrap_or_else(|| Cloud::new(producer));
            cloud.forget();
            // Room is made now, so that the frame in which a ray first meets it is like any other.
            let (room, balls) = (cloud.extent(smoke).capacity.min(SCANS_BEFORE_INDEX.0), cloud.balls.spare());
            if balls.loose.capacity() < room {
                let fitting = (0..self.spare.len()).filter(|&place| self.spare[place].loose.capacity() >= room);
                let best = fitting.min_by_key(|&place| self.spare[place].loose.capacity());
                best.into_iter().for_each(|place| *balls = self.spare.swap_remove(place));
                balls.reserve(room);
            }
            self.all.push(cloud);
        }
        earlier.for_each(|gone| retire(gone, &mut self.spare));
        self.earlier.reserve(self.all.capacity());
    }

    fn forget_tree(&mut self) {
        self.tree.forget();
        *self.asked.get_mut() = 0;
    }
}

impl Cloud {
    fn new(producer: Producer) -> Self {
        Self { producer, extent: OnceLock::new(), asked: AtomicU32::new(0), balls: Lazy::default() }
    }

    fn forget(&mut self) {
        (self.extent, self.asked) = Default::default();
        self.balls.forget();
    }

    #[inline]
    fn extent(&self, smoke: &impl Producers) -> Extent {
        *self.extent.get_or_init(|| {
            let mut extent = Extent { bounds: Aabb::EMPTY, count: 0, capacity: 0 };
            smoke.visit_producer(self.producer, &mut extent);
            extent
        })
    }

    #[inline]
    fn gather(&self, smoke: &impl Producers, query: &mut impl SightQuery) {
        let (Extent { bounds, count, .. }, (most, scans)) = (self.extent(smoke), SCANS_BEFORE_INDEX);
        if count == 0 || !query.wants(&bounds) {
            return;
        }
        if count > most && !self.balls.is_built() && self.asked.fetch_add(1, Ordering::Relaxed) < scans {
            let mut scan = Scan::new(query);
            smoke.visit_producer(self.producer, &mut scan);
            return scan.flush();
        }
        let balls = self.balls.get_or_rebuild(|balls| {
            balls.clear(query.medium().optics);
            smoke.visit_producer(self.producer, balls);
            balls.index();
        });
        query.meet(&mut Leaves { descent: balls.tree.descent(query.segment(), query.reach()), groups: &balls.groups });
    }
}

/// Passes a search of the tree on to the clouds in its leaves.
struct Near<'a, P, Q> {
    clouds: &'a [Cloud],
    smoke: &'a P,
    query: &'a mut Q,
}

impl<P: Producers, Q: SightQuery> Search<usize> for Near<'_, P, Q> {
    #[inline]
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        self.query.wants(bounds).then_some(0.0)
    }

    fn meet(&mut self, &place: &usize) {
        self.clouds[place].gather(self.smoke, self.query);
    }
}

struct Leaves<'a> {
    descent: Descent<'a>,
    groups: &'a [Group],
}

impl Groups for Leaves<'_> {
    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S) -> Option<(&Group, u16)> {
        let (leaf, balls) = self.descent.next(simd)?;
        Some((&self.groups[leaf], balls))
    }
}

/// It wants no pool, and only takes note of each.
impl Sink for Extent {
    fn is_sight(&self) -> bool {
        true
    }

    fn wants(&mut self, pool: &Outline) -> bool {
        self.bounds = if pool.count > 0 { self.bounds.union(pool.bounds) } else { self.bounds };
        (self.count, self.capacity) = (self.count + pool.count, self.capacity + pool.capacity);
        false
    }

    fn take(&mut self, _: &[Ball]) {}
}

impl Balls {
    fn clear(&mut self, optics: Optics) {
        (self.world, self.optics, self.count) = (optics, optics, 0);
        self.tree.clear();
        self.loose.clear();
        self.cuts.clear();
        self.cuts.push(Cuts::default());
    }

    fn reserve(&mut self, room: usize) {
        self.clear(self.world);
        self.loose.reserve_exact(room);
        self.groups.reserve_exact(room.div_ceil(LANES).saturating_sub(self.groups.len()));
        self.tree.reserve(room);
    }

    fn make_room(&mut self, more: usize) {
        self.groups.resize_with(self.groups.len().max(self.count + more), Group::default);
    }

    fn index(&mut self) {
        self.tree.finish(&self.loose, |(ball, ..)| (ball.center, ball.radius));
        self.make_room(self.loose.len().div_ceil(LANES));
        for (group, leaf) in self.groups[self.count..].iter_mut().zip(self.tree.leaves()) {
            group.clear();
            for (lane, &(ref ball, cuts, look)) in leaf.map(|place| &self.loose[place]).enumerate() {
                group.set(lane, ball, &self.cuts[cuts as usize], &Optics { look, ..self.world });
            }
        }
    }
}

impl Sink for Balls {
    fn is_sight(&self) -> bool {
        true
    }

    fn next_palette(&mut self, palette: &Palette) {
        self.optics = palette.optics(self.world);
    }

    fn take(&mut self, balls: &[Ball]) {
        self.loose.extend(balls.iter().map(|&ball| (ball, 0, self.optics.look)));
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.loose
            .extend(balls.iter().zip(self.cuts.len() as u32..).map(|(&ball, cuts)| (ball, cuts, self.optics.look)));
        self.cuts.reserve((self.loose.capacity() + 1).saturating_sub(self.cuts.len()));
        self.cuts.extend_from_slice(cuts);
    }

    fn take_cut_columns(&mut self, simd: SimdLevel, balls: &BallColumns, cuts: &CutColumns) {
        if balls.lanes.count_ones() < FEWEST_FOR_A_LEAF {
            return lanes::each(balls.lanes).for_each(|lane| self.take_cut(&[balls.ball(lane)], &[cuts.cuts(lane)]));
        }
        self.make_room(1);
        dispatch!(simd, _ => {
            self.groups[self.count].fill(balls, cuts, &self.optics);
            self.tree.push_leaf(balls.center, balls.radius, balls.lanes);
        });
        self.count += 1;
    }
}
