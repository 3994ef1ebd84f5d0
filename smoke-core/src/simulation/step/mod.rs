//! What an update is handed: how long it lasts, and the environment that it happens in.

mod environment;
mod time;

pub use environment::{Environment, WorldRecipe, WorldSettings};
pub(crate) use time::Ticks;

use std::ops::Range;

use crate::Obstacle;
use crate::simulation::air::Air;
use crate::simulation::geometry::Geometry;
use crate::simulation::physics::Vortex;
use crate::simulation::simd::SimdLevel;

/// One update, for smoke that is kept outside a [`World`](crate::World): how long it lasts, and where it happens.
#[derive(Clone, Debug)]
pub struct Step<'a> {
    pub(crate) environment: &'a Environment,
    pub(crate) dt: Ticks,
    pub(crate) geometry: Geometry<'a>,
    /// A world's.
    pub(crate) air: Option<&'a Air>,
    pub(crate) vortices: &'a [Vortex],
    /// The share of the obstacles' paths that this step covers.
    pub(crate) span: Range<f32>,
    pub(crate) simd: SimdLevel,
    /// It comes before an emitter's start, and is no frame of the game.
    pub(crate) is_prewarm: bool,
}

impl<'a> Step<'a> {
    /// An update of `dt` seconds, unless that is negative or not finite.
    pub fn new(environment: &'a Environment, dt: impl Into<f64>) -> Option<Self> {
        Some(Self { dt: Ticks::of_frame(dt.into())?, ..Self::instant(environment) })
    }

    pub(crate) fn instant(environment: &'a Environment) -> Self {
        let geometry = Geometry::of_colliders(environment.space, environment.metre(), &[]);
        Self {
            environment,
            dt: Ticks::ZERO,
            geometry,
            air: None,
            vortices: &[],
            span: 0.0..1.0,
            simd: SimdLevel::new(),
            is_prewarm: false,
        }
    }

    /// Puts these in the smoke's way.
    #[must_use]
    pub fn with_obstacles(self, obstacles: &'a [Obstacle]) -> Self {
        Self { geometry: Geometry::of_colliders(self.environment.space, self.environment.metre(), obstacles), ..self }
    }

    /// This step as an entity's smoke takes it: the entity's own wall leaves that smoke alone.
    pub(crate) fn of(&self, entity: Option<u64>) -> Self {
        Self { geometry: self.geometry.ignoring(entity), ..self.clone() }
    }

    /// This step for sources that are on the right side of every surface already, or may not be.
    pub(crate) fn keeping_sides(&self, keeps_sides: bool) -> Self {
        Self { geometry: self.geometry.keeping_sides(keeps_sides), ..self.clone() }
    }

    /// All that is in the smoke's way, as it stands at this share of the step.
    pub(crate) fn geometry_at(&self, share: f32) -> Geometry<'a> {
        self.geometry.at(self.span_at(share))
    }

    /// The part of this step between two of its instants.
    pub(crate) fn part(&self, from: Ticks, to: Ticks) -> Self {
        Self { dt: to - from, span: self.span_at(from.share_of(self.dt))..self.span_at(to.share_of(self.dt)), ..*self }
    }

    /// A step of `dt` that comes before this one, with the obstacles at rest.
    pub(crate) fn before(&self, dt: Ticks) -> Self {
        Self { dt, span: self.span.start..self.span.start, vortices: &[], is_prewarm: true, ..*self }
    }

    pub(crate) fn span_at(&self, share: f32) -> f32 {
        self.span.start + (self.span.end - self.span.start) * share
    }
}
