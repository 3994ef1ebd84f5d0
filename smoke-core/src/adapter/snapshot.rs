//! A copy of what there is to see of some smoke, for an engine that draws later, or on another thread.

use std::ops::Range;

use crate::optics::{Ball, Cuts, Hole, Optics, Sink, Source, Surroundings};

/// Records a [`Source`]'s calls, and makes them again. Its buffers are used over and over.
#[derive(Debug, Default)]
pub struct Snapshot {
    calls: Vec<Call>,
    balls: Vec<Ball>,
    cuts: Vec<Cuts>,
    holes: Vec<Hole>,
    optics: Optics,
    surroundings: Option<Surroundings>,
}

#[derive(Clone, Debug)]
enum Call {
    NextWorld { optics: Optics, holes: Range<usize> },
    NextPool,
    Take { balls: Range<usize> },
    TakeCut { balls: Range<usize>, cuts: Range<usize> },
}

impl Snapshot {
    /// Replaces what it holds.
    pub fn copy(&mut self, source: &(impl Source + ?Sized)) {
        self.calls.clear();
        self.balls.clear();
        self.cuts.clear();
        self.holes.clear();
        (self.optics, self.surroundings) = (source.optics(), source.surroundings());
        source.visit(self);
    }
}

fn keep<T: Clone>(kept: &mut Vec<T>, items: &[T]) -> Range<usize> {
    kept.extend_from_slice(items);
    kept.len() - items.len()..kept.len()
}

impl Sink for Snapshot {
    fn next_world(&mut self, optics: Optics, holes: &[Hole]) {
        self.calls.push(Call::NextWorld { optics, holes: keep(&mut self.holes, holes) });
    }

    fn next_pool(&mut self) {
        self.calls.push(Call::NextPool);
    }

    fn take(&mut self, balls: &[Ball]) {
        self.calls.push(Call::Take { balls: keep(&mut self.balls, balls) });
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.calls.push(Call::TakeCut { balls: keep(&mut self.balls, balls), cuts: keep(&mut self.cuts, cuts) });
    }
}

impl Source for Snapshot {
    fn visit(&self, sink: &mut dyn Sink) {
        for call in self.calls.iter().cloned() {
            match call {
                Call::NextWorld { optics, holes } => sink.next_world(optics, &self.holes[holes]),
                Call::NextPool => sink.next_pool(),
                Call::Take { balls } => sink.take(&self.balls[balls]),
                Call::TakeCut { balls, cuts } => sink.take_cut(&self.balls[balls], &self.cuts[cuts]),
            }
        }
    }

    fn optics(&self) -> Optics {
        self.optics
    }

    fn surroundings(&self) -> Option<Surroundings> {
        self.surroundings
    }
}
