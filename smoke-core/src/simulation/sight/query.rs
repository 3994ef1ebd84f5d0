//! What one question gathers from the balls that it meets.
//!
//! Sums are kept in integers. Their order then cannot matter, so an index gives the very answer that a scan does.

use glam::Vec3;

use super::Segment;
use super::chord::{Chord, Gaps};
use crate::optics::{Ball, Cuts, Hole, Layer, Mixing, Optics, Sink};

pub(crate) trait SightQuery {
    /// A ball that does not touch this adds nothing.
    fn segment(&self) -> Segment;

    /// Whether a ball could change the answer. One that could not need not be cut.
    fn wants(&self, center: Vec3, radius: f32) -> bool {
        self.segment().may_touch(center, radius)
    }

    fn meet(&mut self, ball: &Ball, cuts: Option<&Cuts>);
}

/// Shows a query every ball.
pub(super) struct Scan<'a, P>(pub &'a mut P);

impl<P: SightQuery> Sink for Scan<'_, P> {
    fn is_sight(&self) -> bool {
        true
    }

    fn wants(&self, center: Vec3, radius: f32) -> bool {
        self.0.wants(center, radius)
    }

    fn take(&mut self, balls: &[Ball]) {
        balls.iter().for_each(|ball| self.0.meet(ball, None));
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        balls.iter().zip(cuts).for_each(|(ball, cuts)| self.0.meet(ball, Some(cuts)));
    }
}

/// What all the questions about one world's smoke share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Medium<'a> {
    pub optics: Optics,
    pub holes: &'a [Hole],
    pub is_2d: bool,
    /// The layers under this one hide nothing.
    pub lowest_layer: Layer,
}

impl Medium<'_> {
    #[inline]
    fn hides(&self, ball: &Ball) -> bool {
        ball.layer as u8 >= self.lowest_layer as u8 && self.optics.layer(ball.layer).mixing != Mixing::Light
    }

    pub fn is_in_a_hole(&self, point: Vec3) -> bool {
        self.holes.iter().any(|hole| hole.stretch(point, Vec3::ZERO).is_some())
    }

    /// A ball's density at a point, per unit of length.
    #[inline]
    pub fn density(&self, ball: &Ball, cuts: Option<&Cuts>, point: Vec3) -> f32 {
        let (weight, squared) = self.optics.weight_and_reach(ball);
        let q = 1.0 - ball.center.distance_squared(point) / squared;
        if !(q > 0.0 && self.hides(ball)) {
            return 0.0;
        }
        let (layer, kept) = (self.optics.layer(ball.layer), cuts.map_or(1.0, |cuts| cuts.keeps(point - ball.center)));
        layer.opacity * weight * layer.profile.density(q) * kept / squared.sqrt()
    }
}

#[derive(Clone, Copy, Default)]
struct Total(i64);

impl Total {
    const ONE: f32 = (1u64 << 32) as f32;

    /// A negative amount or a NaN is nothing.
    #[inline]
    fn of(amount: f32) -> Self {
        Self((amount.max(0.0) * Self::ONE) as i64)
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }

    fn value(self) -> f32 {
        self.0 as f32 / Self::ONE
    }
}

/// Smoke along a line, combined as the picture's layers are.
#[derive(Clone, Copy, Default)]
pub(super) struct Hiding {
    /// The coverage of the two classic layers.
    bottom: Total,
    top: Total,
    /// Everything else multiplies, so it is summed as a logarithm.
    depth: Total,
}

impl Hiding {
    /// Adds what a ball hides with `amount` of its smoke, over what it hid with `before`.
    #[inline]
    fn add(&mut self, optics: &Optics, layer: Layer, before: f32, amount: f32) {
        let (rule, depth) = (optics.layer(layer), |alpha: f32| -libm::logf(1.0 - alpha.clamp(0.0, 1.0)));
        match rule.mixing {
            Mixing::Density => self.depth.add(Total::of(rule.opacity * (amount - before))),
            Mixing::Coverage if layer == Layer::Bottom => self.bottom.add(Total::of(amount - before)),
            Mixing::Coverage => self.top.add(Total::of(amount - before)),
            Mixing::Over => self.depth.add(Total::of(depth(amount) - if before > 0.0 { depth(before) } else { 0.0 })),
            Mixing::Light => {}
        }
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.bottom.add(other.bottom);
        self.top.add(other.top);
        self.depth.add(other.depth);
        self
    }

    pub fn transmittance(&self, optics: &Optics) -> f32 {
        (1.0 - optics.bottom_opacity * self.bottom.value().min(1.0))
            * (1.0 - optics.top_opacity * self.top.value().min(1.0))
            * libm::expf(-self.depth.value())
    }
}

/// The smoke along a stretch of a line of sight, in `BINS` equal parts.
pub(crate) struct Ray<'a, const BINS: usize = 1> {
    medium: Medium<'a>,
    segment: Segment,
    /// Where the line of sight itself begins.
    eye: f32,
    /// Found when the first ball is met, so holes cost nothing in clear air.
    gaps: Option<Gaps>,
    pub(super) bins: [Hiding; BINS],
}

impl<'a, const BINS: usize> Ray<'a, BINS> {
    pub fn new(medium: Medium<'a>, segment: Segment) -> Self {
        Self { medium, segment, eye: segment.ends[0], gaps: None, bins: [Hiding::default(); BINS] }
    }

    /// Only a part of the line, further along.
    pub(super) fn between(&self, ends: [f32; 2]) -> Self {
        Self { segment: Segment { ends, ..self.segment }, bins: [Hiding::default(); BINS], gaps: None, ..*self }
    }

    /// Where a bin begins.
    #[inline]
    pub(super) fn edge(&self, bin: usize) -> f32 {
        let [from, to] = self.segment.ends;
        if bin == BINS { to } else { from + (to - from) * (bin as f32 / BINS as f32) }
    }

    /// Goes on among other holes, which it cannot keep.
    pub(super) fn pass_through(&mut self, holes: &[Hole]) {
        self.gaps = Some(Gaps::of(holes, &self.segment, self.medium.is_2d));
    }

    pub fn optics(&self) -> Optics {
        self.medium.optics
    }

    pub fn transmittance(&self) -> f32 {
        self.bins.into_iter().fold(Hiding::default(), Hiding::plus).transmittance(&self.medium.optics)
    }
}

impl<const BINS: usize> SightQuery for Ray<'_, BINS> {
    fn segment(&self) -> Segment {
        self.segment
    }

    #[inline]
    fn meet(&mut self, ball: &Ball, cuts: Option<&Cuts>) {
        let Self { medium, segment, eye, .. } = *self;
        let Some(chord) = Chord::new(&medium.optics, &segment, ball, cuts).filter(|_| medium.hides(ball)) else {
            return;
        };
        let whole = Segment { ends: [eye, segment.ends[1]], ..segment };
        if self.gaps.is_none() {
            self.gaps = Some(Gaps::of(medium.holes, &whole, medium.is_2d));
        }
        let Some(gaps) = &self.gaps else { return };
        if BINS == 1 {
            return self.bins[0].add(&medium.optics, ball.layer, 0.0, chord.amount(whole.ends, gaps));
        }
        let ([from, to], [near, far]) = (segment.ends, chord.extent());
        let [first, last] = [near, far].map(|at| (((at - from) / (to - from) * BINS as f32) as usize).min(BINS - 1));
        let mut before = chord.amount([eye, self.edge(first)], gaps);
        for bin in first..=last {
            let amount = chord.amount([eye, self.edge(bin + 1)], gaps);
            self.bins[bin].add(&medium.optics, ball.layer, std::mem::replace(&mut before, amount), amount);
        }
    }
}

/// The density at a point: the share of light that thin smoke would take over a given length.
pub(crate) struct PointDensity<'a> {
    medium: Medium<'a>,
    point: Vec3,
    length: f32,
    total: Total,
}

impl<'a> PointDensity<'a> {
    pub fn new(medium: Medium<'a>, point: Vec3, length: f32) -> Self {
        Self { medium, point, length, total: Total::default() }
    }

    pub fn density(&self) -> f32 {
        if self.total.0 == 0 || self.medium.is_in_a_hole(self.point) { 0.0 } else { self.total.value() }
    }
}

impl SightQuery for PointDensity<'_> {
    fn segment(&self) -> Segment {
        Segment::between(self.point, self.point)
    }

    #[inline]
    fn meet(&mut self, ball: &Ball, cuts: Option<&Cuts>) {
        self.total.add(Total::of(self.medium.density(ball, cuts, self.point) * self.length));
    }
}
