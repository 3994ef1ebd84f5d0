//! What one question gathers from the balls that it meets.
//!
//! Sums are kept in integers. Their order then cannot matter, so an index gives the very answer that a scan does.

use glam::Vec3;

use crate::optics::{Ball, Layer, Mixing, Optics, Sink, Source};
use crate::sight::ball_tree::Segment;

pub(crate) trait Probe {
    /// A ball that does not touch this adds nothing.
    fn segment(&self) -> Segment;

    fn meet(&mut self, ball: &Ball);

    fn answer(&self) -> f32;
}

/// Answers by meeting every ball.
pub(super) fn scan(smoke: &(impl Source + ?Sized), probe: impl Probe) -> f32 {
    struct Scan<P>(P);

    impl<P: Probe> Sink for Scan<P> {
        fn is_sight(&self) -> bool {
            true
        }

        fn take(&mut self, balls: &[Ball]) {
            balls.iter().for_each(|ball| self.0.meet(ball));
        }
    }

    let mut scan = Scan(probe);
    smoke.visit(&mut scan);
    scan.0.answer()
}

#[derive(Clone, Copy, Default)]
struct Total(i64);

impl Total {
    const ONE: f32 = (1u64 << 32) as f32;

    /// A negative amount or a NaN adds nothing.
    #[inline]
    fn add(&mut self, amount: f32) {
        self.0 = self.0.saturating_add((amount.max(0.0) * Self::ONE) as i64);
    }

    fn value(self) -> f32 {
        self.0 as f32 / Self::ONE
    }
}

/// Transmittance along a segment, combined as the picture's layers are.
pub(crate) struct Ray {
    optics: Optics,
    segment: Segment,
    /// The coverage of the two classic layers.
    bottom: Total,
    top: Total,
    /// Everything else multiplies, so it is summed as a logarithm.
    depth: Total,
}

impl Ray {
    pub fn new(optics: Optics, segment: Segment) -> Self {
        Self { optics, segment, bottom: Total::default(), top: Total::default(), depth: Total::default() }
    }
}

impl Probe for Ray {
    fn segment(&self) -> Segment {
        self.segment
    }

    #[inline]
    fn meet(&mut self, ball: &Ball) {
        let offset = ball.center - self.segment.start;
        let nearest = offset.dot(self.segment.direction);
        let (weight, squared) = self.optics.weight_and_reach(ball);
        let inside = squared - (offset - self.segment.direction * nearest).length_squared();
        if inside <= 0.0 || ball.layer == Layer::Flash {
            return;
        }
        let (profile, per_half_chord) = (self.optics.profile(ball.layer), 1.0 / inside.sqrt());
        let [start, end] = self.segment.ends.map(|end| (end - nearest) * per_half_chord);
        let share = profile.share_to(end) - profile.share_to(start);
        let amount = weight * profile.stamp(inside / squared) * share;
        let layer = self.optics.layer(ball.layer);
        match layer.mixing {
            Mixing::Density => self.depth.add(layer.opacity * amount),
            Mixing::Coverage if ball.layer == Layer::Bottom => self.bottom.add(amount),
            Mixing::Coverage => self.top.add(amount),
            Mixing::Over => self.depth.add(-libm::logf(1.0 - amount.clamp(0.0, 1.0))),
            Mixing::Light => {}
        }
    }

    fn answer(&self) -> f32 {
        (1.0 - self.optics.bottom_opacity * self.bottom.value().min(1.0))
            * (1.0 - self.optics.top_opacity * self.top.value().min(1.0))
            * libm::expf(-self.depth.value())
    }
}

/// The density at a point: the share of light that thin smoke would take over a given length.
pub(crate) struct Spot {
    optics: Optics,
    point: Vec3,
    length: f32,
    density: Total,
}

impl Spot {
    pub fn new(optics: Optics, point: Vec3, length: f32) -> Self {
        Self { optics, point, length, density: Total::default() }
    }
}

impl Probe for Spot {
    fn segment(&self) -> Segment {
        Segment::between(self.point, self.point)
    }

    #[inline]
    fn meet(&mut self, ball: &Ball) {
        let opacity = self.optics.layer(ball.layer).opacity;
        let (weight, squared) = self.optics.weight_and_reach(ball);
        let q = 1.0 - ball.center.distance_squared(self.point) / squared;
        let per_radius = opacity * weight * self.optics.profile(ball.layer).density(q);
        self.density.add(per_radius * self.length / squared.sqrt());
    }

    fn answer(&self) -> f32 {
        self.density.value()
    }
}
