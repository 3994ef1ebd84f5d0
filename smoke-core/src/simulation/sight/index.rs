use std::sync::atomic::{AtomicUsize, Ordering};

use super::query::{Scan, SightQuery};
use super::{BallTree, Lines, Segment};
use crate::optics::{Ball, Cuts, Sink};
use crate::simulation::simd::SimdLevel;
use crate::simulation::sort::sort_compactly;
use crate::simulation::state::Lazy;
use crate::{Producer, Vec3};

/// Building the index costs about as much as this many scans.
const SCANS_BEFORE_INDEX: usize = 2;
const UNCUT: u32 = u32::MAX;

/// Smoke that can be visited a producer at a time.
pub(crate) trait Producers {
    /// In ascending order.
    fn producers(&self) -> impl Iterator<Item = Producer>;

    fn visit_producer(&self, producer: Producer, sink: &mut dyn Sink);
}

/// Finds the balls that a question meets. The first few questions scan the smoke, and more than that build an index, so
/// a game that never asks pays nothing. Many threads may ask at once.
///
/// A producer that changes between questions is struck from that index, and goes into a small second one.
#[derive(Debug, Default)]
pub(crate) struct SightIndex {
    asked: AtomicUsize,
    all: Lazy<Index>,
    /// In ascending order.
    changed: Vec<Producer>,
    recent: Lazy<Index>,
    /// How many balls have gone into the second index. Past the size of the first, a fresh start is cheaper.
    spent: usize,
    /// While there are any, no question strays from them.
    pub only_along: Lines,
}

#[derive(Debug, Default)]
struct Index {
    /// In ascending order, each with whether it still counts.
    producers: Vec<(Producer, bool)>,
    balls: Vec<Ball>,
    /// For each ball, its place in `producers` and in `cuts`.
    places: Vec<[u32; 2]>,
    cuts: Vec<Cuts>,
    /// The places of the producers that have a ball which walls may have shrunk. A carve goes by its whole size.
    cramped: Vec<u32>,
    tree: BallTree,
    /// If there are such lines, it may lack the balls that touch none.
    only_along: Option<(Lines, SimdLevel)>,
}

impl SightIndex {
    /// Any of the smoke may have changed.
    pub fn forget(&mut self) {
        (*self.asked.get_mut(), self.spent) = (0, 0);
        self.changed.clear();
        self.only_along.clear();
        self.all.forget();
        self.recent.forget();
    }

    /// One producer has changed.
    pub fn forget_producer(&mut self, producer: Producer) {
        let Some(all) = self.all.get_mut() else { return };
        self.spent += self.recent.get_mut().map_or(0, |recent| recent.size()) + 1;
        if self.spent > all.size() {
            return self.forget();
        }
        if let Ok(place) = all.producers.binary_search_by_key(&producer, |&(producer, _)| producer) {
            all.producers[place].1 = false;
        }
        if let Err(place) = self.changed.binary_search(&producer) {
            self.changed.insert(place, producer);
        }
        self.recent.forget();
    }

    /// The balls within `reach` of a segment have changed.
    pub fn forget_near(&mut self, simd: SimdLevel, segment: &Segment, reach: f32) {
        let Some(all) = self.all.get_mut() else { return };
        let Index { producers, places, cramped, tree, .. } = all;
        let mut strike = |place: u32| {
            let (producer, counts) = &mut producers[place as usize];
            self.changed.extend(std::mem::take(counts).then_some(*producer));
        };
        cramped.drain(..).for_each(&mut strike);
        tree.search(simd, segment, reach, |ball| strike(places[ball][0]));
        sort_compactly(&mut self.changed, Producer::lt);
        if let Some(&any) = self.changed.first() {
            self.forget_producer(any);
        }
    }

    /// This many questions are about to be asked. If the index is worth building, the first builds it.
    pub fn expect(&self, questions: usize) {
        if questions > SCANS_BEFORE_INDEX {
            self.asked.store(SCANS_BEFORE_INDEX, Ordering::Relaxed);
        }
    }

    pub fn gather(&self, smoke: &impl Producers, simd: SimdLevel, query: &mut impl SightQuery) {
        if !self.all.is_built() && self.asked.fetch_add(1, Ordering::Relaxed) < SCANS_BEFORE_INDEX {
            return scan(smoke, query);
        }
        let rebuild = |index: &mut Index| {
            index.only_along = (!self.only_along.is_empty()).then_some((self.only_along, simd));
            index.rebuild(smoke, &mut smoke.producers());
        };
        self.all.get_or_rebuild(rebuild).gather(simd, query);
        if !self.changed.is_empty() {
            self.recent
                .get_or_rebuild(|index| index.rebuild(smoke, &mut self.changed.iter().copied()))
                .gather(simd, query);
        }
    }
}

pub(crate) fn scan(smoke: &impl Producers, query: &mut impl SightQuery) {
    smoke.producers().for_each(|producer| smoke.visit_producer(producer, &mut Scan(query)));
}

impl Index {
    fn size(&self) -> usize {
        self.balls.len() + self.producers.len()
    }

    fn rebuild(&mut self, smoke: &impl Producers, producers: &mut dyn Iterator<Item = Producer>) {
        self.producers.clear();
        self.balls.clear();
        self.places.clear();
        self.cuts.clear();
        self.cramped.clear();
        for producer in producers {
            smoke.visit_producer(producer, self);
            self.producers.push((producer, true));
        }
        self.tree.rebuild(&self.balls, |ball| (ball.center, ball.radius));
    }

    fn gather(&self, simd: SimdLevel, query: &mut impl SightQuery) {
        self.tree.search(simd, &query.segment(), 0.0, |ball| {
            let [producer, cuts] = self.places[ball];
            if self.producers[producer as usize].1 {
                query.meet(&self.balls[ball], self.cuts.get(cuts as usize));
            }
        });
    }
}

impl Sink for Index {
    fn is_sight(&self) -> bool {
        true
    }

    fn wants(&self, center: Vec3, radius: f32) -> bool {
        self.only_along.as_ref().is_none_or(|(lines, simd)| lines.may_touch(*simd, center, radius))
    }

    fn take(&mut self, balls: &[Ball]) {
        self.balls.extend_from_slice(balls);
        self.places.resize(self.balls.len(), [self.producers.len() as u32, UNCUT]);
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        let producer = self.producers.len() as u32;
        self.places.extend((self.cuts.len() as u32..).take(cuts.len()).map(|cuts| [producer, cuts]));
        self.balls.extend_from_slice(balls);
        self.cuts.extend_from_slice(cuts);
        if self.cramped.last() != Some(&producer) && cuts.iter().any(|it| it.as_slice().len() == Cuts::MOST) {
            self.cramped.push(producer);
        }
    }
}
