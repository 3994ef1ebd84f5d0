//! A copy of what there is to see of some smoke, for an engine that draws later, or on another thread.

use std::ops::Range;

use crate::Vec3;
use crate::geometry::Layout;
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
    /// The walls that light meets.
    layouts: Vec<Layout>,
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
        let mut count = 0;
        source.each_layout(&mut |layout| {
            if layout.geometry().has_walls() {
                count += 1;
                self.layouts.resize_with(self.layouts.len().max(count), Layout::default);
                self.layouts[count - 1].clone_from(layout);
            }
        });
        self.layouts.truncate(count);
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

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.layouts.iter().map(|layout| layout.clearance(from, to)).fold(1.0, f32::min)
    }
}
