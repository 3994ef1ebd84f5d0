//! The one way from the simulation to all that reads its smoke.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec3};

use super::{Ball, BallColumns, CutColumns, Cuts, EffectLight, Hole, Layer, Optics, Palette, Sprite, SpriteMaterial};
use crate::Space;
use crate::simulation::geometry::{Aabb, BroadPhase};
use crate::simulation::simd::SimdLevel;

/// What is known of a pool before its balls are worked out.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Outline {
    /// No ball reaches out of these.
    pub bounds: Aabb,
    /// About how many balls there are, and how many there may come to be.
    pub count: usize,
    pub capacity: usize,
    /// Whether any may be hot or a flash, and so give light.
    pub may_glow: bool,
}

/// How a gas as a whole has moved and grown, so that a painter's detail can stay fixed in it.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct GasBody {
    /// On its world's clock.
    pub seconds: f64,
    /// How far cabins and shifts of the origin have taken it.
    pub moved: DVec3,
    /// It swells about its source, and has this share of its full size.
    pub source: Vec3,
    pub size: f32,
    pub is_loose: bool,
    /// Its `thickness`, times its colour's alpha.
    pub thickness: f32,
}

/// Receives the balls of a [`Source`].
pub trait Sink {
    /// Another world begins. The pools that follow are in its look, and these holes go through them alone. A source
    /// that never calls this has no holes.
    fn next_world(&mut self, _optics: Optics, _holes: &[Hole]) {}

    /// Another pool begins. Its sprites lie over those of the pools before it.
    fn next_pool(&mut self) {}

    /// Whether it asks on behalf of sight. Smoke that is only for show is then left out.
    fn is_sight(&self) -> bool {
        false
    }

    /// Whether it has any use for the next pool. One that it has none for may be left out.
    #[doc(hidden)]
    fn wants(&mut self, _pool: &Outline) -> bool {
        true
    }

    /// May come straight after [`next_pool`](Self::next_pool). Most of its `count` balls are in this layer, and `births`
    /// finds the range of their [numbers](Ball::order).
    #[doc(hidden)]
    fn expect_births(&mut self, _layer: Layer, _count: usize, _births: &dyn Fn() -> RangeInclusive<u64>) {}

    /// Comes straight after [`next_pool`](Self::next_pool), if that pool is a gas.
    #[doc(hidden)]
    fn describe_gas(&mut self, _body: &GasBody) {}

    /// Takes some balls of the current pool, in no particular order.
    fn take(&mut self, balls: &[Ball]);

    /// Takes some balls of the current pool as SIMD columns, with the SIMD level that their world runs at.
    #[doc(hidden)]
    fn take_columns(&mut self, _simd: SimdLevel, groups: &[BallColumns]) {
        let mut balls = Default::default();
        groups.iter().for_each(|group| self.take(group.unpack(group.lanes, &mut balls)));
    }

    /// Takes some balls that reach a wall, each with the planes that cut it there. By default they go to
    /// [`take`](Self::take) as they are, so a sink that draws them has to apply the cuts here.
    fn take_cut(&mut self, balls: &[Ball], _cuts: &[Cuts]) {
        self.take(balls);
    }

    /// Takes some balls, of which any may reach a wall, as SIMD columns.
    #[doc(hidden)]
    fn take_cut_columns(&mut self, simd: SimdLevel, balls: &BallColumns, cuts: &CutColumns) {
        cuts.hand_over(simd, balls, self);
    }

    /// The pools that follow have these colours, and perhaps a look of their own.
    #[doc(hidden)]
    fn next_palette(&mut self, _palette: &Palette) {}

    /// A pool of sprites begins, which show the image of this name.
    #[doc(hidden)]
    fn next_sprites(&mut self, _image: &str, _material: SpriteMaterial) {}

    /// Takes some sprites of that pool, in no particular order.
    #[doc(hidden)]
    fn take_sprites(&mut self, _sprites: &[Sprite]) {}

    /// Takes a light that an effect gives.
    #[doc(hidden)]
    fn take_light(&mut self, _lamp: EffectLight) {}
}

/// Anything that has smoke to draw.
pub trait Source {
    /// Hands over every visible ball.
    fn visit(&self, sink: &mut dyn Sink);

    /// The look to draw it in.
    fn optics(&self) -> Optics {
        Optics::default()
    }

    /// Where its smoke is, if it knows.
    fn surroundings(&self) -> Option<Surroundings> {
        None
    }

    /// The share of the way between two points that light covers before it meets a wall: 1 if it meets none.
    /// It is asked only if the [`surroundings`](Self::surroundings) have walls.
    fn clearance(&self, _from: Vec3, _to: Vec3) -> f32 {
        1.0
    }

    /// Clears the flag of each line that is stopped by a wall which is in no [level](Self::each_broad_phase), and so may
    /// be elsewhere in the next frame. Neighbours should lie close.
    #[doc(hidden)]
    fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        lines.iter().zip(are_clear).for_each(|(&[from, to], is_clear)| *is_clear &= self.clearance(from, to) >= 1.0);
    }

    /// Whether there may be such a wall within some bounds.
    #[doc(hidden)]
    fn has_movable_walls(&self, _within: Aabb) -> bool {
        self.surroundings().is_some_and(|it| it.has_walls)
    }

    /// Lends the walls that [`clearance`](Self::clearance) reads, to copy them or to keep what their levels hide.
    #[doc(hidden)]
    fn each_broad_phase(&self, _visit: &mut dyn FnMut(&BroadPhase)) {}
}

/// What a painter may want to know of the place that it lights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surroundings {
    /// Which way is up.
    pub space: Space,
    /// The world units in a metre.
    pub metre: f32,
    /// Whether [`Source::clearance`] can be less than 1.
    pub has_walls: bool,
    /// Whether it is a 2D world that is seen from the side.
    pub is_from_the_side: bool,
}

impl Surroundings {
    /// Those of a 3D world, or of a 2D one that is seen from above.
    pub fn new(space: Space, metre: f32, has_walls: bool) -> Self {
        Self { space, metre, has_walls, is_from_the_side: false }
    }
}

impl<T: Source + ?Sized> Source for &T {
    fn visit(&self, sink: &mut dyn Sink) {
        (**self).visit(sink);
    }

    fn optics(&self) -> Optics {
        (**self).optics()
    }

    fn surroundings(&self) -> Option<Surroundings> {
        (**self).surroundings()
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        (**self).clearance(from, to)
    }

    fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        (**self).trace_movable(lines, are_clear);
    }

    fn has_movable_walls(&self, within: Aabb) -> bool {
        (**self).has_movable_walls(within)
    }

    fn each_broad_phase(&self, visit: &mut dyn FnMut(&BroadPhase)) {
        (**self).each_broad_phase(visit);
    }
}

/// Several sources are drawn together. The first speaks for all, but the walls of each stop light.
impl<T: Source> Source for [T] {
    fn visit(&self, sink: &mut dyn Sink) {
        for source in self {
            sink.next_world(self.optics(), &[]);
            source.visit(sink);
        }
    }

    fn optics(&self) -> Optics {
        self.first().map(T::optics).unwrap_or_default()
    }

    fn surroundings(&self) -> Option<Surroundings> {
        let known = self.iter().filter_map(T::surroundings);
        known.reduce(|first, other| Surroundings { has_walls: first.has_walls || other.has_walls, ..first })
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.iter().map(|source| source.clearance(from, to)).fold(1.0, f32::min)
    }

    fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.iter().for_each(|source| source.trace_movable(lines, are_clear));
    }

    fn has_movable_walls(&self, within: Aabb) -> bool {
        self.iter().any(|source| source.has_movable_walls(within))
    }

    fn each_broad_phase(&self, visit: &mut dyn FnMut(&BroadPhase)) {
        self.iter().for_each(|source| source.each_broad_phase(visit));
    }
}

impl<T: Source, const N: usize> Source for [T; N] {
    fn visit(&self, sink: &mut dyn Sink) {
        self.as_slice().visit(sink);
    }

    fn optics(&self) -> Optics {
        self.as_slice().optics()
    }

    fn surroundings(&self) -> Option<Surroundings> {
        self.as_slice().surroundings()
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.as_slice().clearance(from, to)
    }

    fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.as_slice().trace_movable(lines, are_clear);
    }

    fn has_movable_walls(&self, within: Aabb) -> bool {
        self.as_slice().has_movable_walls(within)
    }

    fn each_broad_phase(&self, visit: &mut dyn FnMut(&BroadPhase)) {
        self.as_slice().each_broad_phase(visit);
    }
}

impl Sink for Vec<Ball> {
    fn take(&mut self, balls: &[Ball]) {
        self.extend_from_slice(balls);
    }
}
