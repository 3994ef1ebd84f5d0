//! A copy of what there is to see of a world that the game keeps.

use smoke_core::optics::{Ball, Optics, Sink, Source};

#[derive(Default)]
pub(crate) struct Snapshot {
    balls: Vec<Ball>,
    /// Where in `balls` each pool begins.
    pools: Vec<usize>,
    optics: Optics,
}

impl Snapshot {
    pub fn copy(&mut self, source: &(impl Source + ?Sized)) {
        self.balls.clear();
        self.pools.clear();
        self.next_pool();
        self.optics = source.optics();
        source.visit(self);
    }
}

impl Sink for Snapshot {
    fn next_pool(&mut self) {
        self.pools.push(self.balls.len());
    }

    fn take(&mut self, balls: &[Ball]) {
        self.balls.extend_from_slice(balls);
    }
}

impl Source for Snapshot {
    fn visit(&self, sink: &mut dyn Sink) {
        let ends = self.pools.iter().copied().skip(1).chain([self.balls.len()]);
        for (&start, end) in self.pools.iter().zip(ends) {
            sink.next_pool();
            sink.take(&self.balls[start..end]);
        }
    }

    fn optics(&self) -> Optics {
        self.optics
    }
}
