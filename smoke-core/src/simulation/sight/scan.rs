//! Shows a question the balls of a source as they come, with no index.

use fearless_simd::Simd;

use super::group::Group;
use super::query::{Groups, SightQuery};
use crate::optics::{Ball, Cuts, Outline, Palette, Sink};
use crate::simulation::lanes::LANES;

/// It must be [flushed](Self::flush) before the question is read.
pub(crate) struct Scan<Q> {
    pub query: Q,
    group: Group,
    count: usize,
    palette: Palette,
}

impl<Q: SightQuery> Scan<Q> {
    pub fn new(query: Q) -> Self {
        Self { query, group: Group::default(), count: 0, palette: Palette::default() }
    }

    pub fn flush(&mut self) {
        if std::mem::take(&mut self.count) > 0 {
            self.query.meet(&mut Some(&self.group));
            self.group.clear();
        }
    }

    #[inline]
    fn add(&mut self, ball: &Ball, cuts: &Cuts) {
        if self.query.wants_ball(ball.center, ball.radius) {
            self.group.set(self.count, ball, cuts, &self.palette.optics(self.query.medium().optics));
            self.count += 1;
            if self.count == LANES {
                self.flush();
            }
        }
    }
}

impl<Q: SightQuery> Sink for Scan<Q> {
    fn is_sight(&self) -> bool {
        true
    }

    fn wants(&mut self, pool: &Outline) -> bool {
        self.query.wants(&pool.bounds)
    }

    fn next_palette(&mut self, palette: &Palette) {
        self.palette = *palette;
    }

    fn take(&mut self, balls: &[Ball]) {
        let uncut = Cuts::default();
        balls.iter().for_each(|ball| self.add(ball, &uncut));
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        balls.iter().zip(cuts).for_each(|(ball, cuts)| self.add(ball, cuts));
    }
}

impl Groups for Option<&Group> {
    #[inline(always)]
    fn next<S: Simd>(&mut self, _: S) -> Option<(&Group, u16)> {
        self.take().map(|group| (group, u16::MAX))
    }
}
