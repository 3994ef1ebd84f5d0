use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use fearless_simd::Level;

use super::probe::{Probe, scan};
use crate::optics::{Ball, Sink, Source};
use crate::sight::ball_tree::BallTree;

/// Building the index costs about as much as this many scans.
const SCANS_BEFORE_INDEX: usize = 2;

/// Answers questions about one state of the smoke. The first few scan it, and more than that build an index, so a game
/// that never asks pays nothing. Many threads may ask at once.
#[derive(Debug, Default)]
pub(crate) struct Sight {
    asked: AtomicUsize,
    index: RwLock<Index>,
}

#[derive(Debug, Default)]
struct Index {
    fresh: bool,
    balls: Vec<Ball>,
    tree: BallTree,
}

impl Sight {
    /// The smoke has changed.
    pub fn forget(&mut self) {
        *self.asked.get_mut() = 0;
        self.index.get_mut().unwrap_or_else(PoisonError::into_inner).fresh = false;
    }

    /// This many questions are about to be asked, one by one. If the index is worth building, the first builds it.
    pub fn expect(&mut self, questions: usize) {
        if questions > SCANS_BEFORE_INDEX {
            *self.asked.get_mut() = questions;
        }
    }

    /// Fills `answers` from `probes`, in order.
    pub fn ask<P: Probe>(
        &self,
        smoke: &impl Source,
        simd: Level,
        probes: impl Iterator<Item = P>,
        answers: &mut [f32],
    ) {
        if self.asked.fetch_add(answers.len(), Ordering::Relaxed).saturating_add(answers.len()) <= SCANS_BEFORE_INDEX {
            return probes.zip(answers).for_each(|(probe, answer)| *answer = scan(smoke, probe));
        }
        let read = || self.index.read().unwrap_or_else(PoisonError::into_inner);
        if !read().fresh {
            self.index.write().unwrap_or_else(PoisonError::into_inner).refresh(smoke);
        }
        let Index { balls, tree, .. } = &*read();
        for (mut probe, answer) in probes.zip(answers) {
            tree.search(simd, &probe.segment(), 0.0, |index| probe.meet(&balls[index]));
            *answer = probe.answer();
        }
    }
}

impl Index {
    fn refresh(&mut self, smoke: &impl Source) {
        // Another thread may have got here first.
        if !self.fresh {
            self.balls.clear();
            smoke.visit(self);
            self.tree.rebuild(&self.balls, |ball| (ball.center, ball.radius));
            self.fresh = true;
        }
    }
}

impl Sink for Index {
    fn is_sight(&self) -> bool {
        true
    }

    fn take(&mut self, balls: &[Ball]) {
        self.balls.extend_from_slice(balls);
    }
}
