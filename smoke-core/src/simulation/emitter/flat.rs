//! Flat smoke. Each ball is cut softly above and below its centre, which sight and every painter already know how to do.

use glam::Vec3;

use crate::optics::{Ball, Cut, Cuts, Outline, Sink};
use crate::simulation::lanes::LANES;

/// The share of its height that the flattest ball keeps.
const THINNEST: f32 = 0.02;

/// Hands balls on to another sink, flattened.
pub(super) struct Flattener<'a> {
    pub sink: &'a mut dyn Sink,
    pub up: Vec3,
    pub flatness: f32,
}

impl Flattener<'_> {
    fn flatten(&self, ball: &mut Ball, cuts: &mut Cuts) {
        let half_height = ball.radius * (1.0 - self.flatness).max(THINNEST);
        // Among walls that leave it no cut, a ball shrinks to the height that it may have.
        if !cuts.push(Cut::new(self.up, half_height, half_height)) {
            ball.radius = half_height;
        }
        cuts.push(Cut::new(-self.up, half_height, half_height));
    }
}

impl Sink for Flattener<'_> {
    fn is_sight(&self) -> bool {
        self.sink.is_sight()
    }

    fn wants(&mut self, pool: &Outline) -> bool {
        self.sink.wants(pool)
    }

    fn next_pool(&mut self) {
        self.sink.next_pool();
    }

    fn take(&mut self, balls: &[Ball]) {
        balls.chunks(LANES).for_each(|balls| self.take_cut(balls, &[Cuts::default(); LANES]));
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        for (balls, cuts) in balls.chunks(LANES).zip(cuts.chunks(LANES)) {
            let (mut flat_balls, mut flat_cuts) = ([Ball::default(); LANES], [Cuts::default(); LANES]);
            for (lane, (&ball, &cuts)) in balls.iter().zip(cuts).enumerate() {
                (flat_balls[lane], flat_cuts[lane]) = (ball, cuts);
                self.flatten(&mut flat_balls[lane], &mut flat_cuts[lane]);
            }
            self.sink.take_cut(&flat_balls[..balls.len()], &flat_cuts[..balls.len()]);
        }
    }
}
