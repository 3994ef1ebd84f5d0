//! Lines of sight through the very balls that are drawn.

mod ball_tree;
mod carve;
mod chord;
mod distance;
mod grid;
mod holes;
mod index;
mod lines;
mod query;
mod segment;

pub(crate) use ball_tree::BallTree;
pub(crate) use carve::{Carve, Carves};
pub(crate) use distance::distance;
pub(crate) use grid::DensityGrid;
pub(crate) use holes::Holes;
pub(crate) use index::{Producers, SightIndex, scan};
pub(crate) use lines::Lines;
pub(crate) use query::{Medium, PointDensity, Ray, SightQuery};
pub(crate) use segment::Segment;

use crate::Point;
use crate::optics::{Ball, Cuts, Hole, Layer, Optics, Sink, Source};
use query::Scan;

/// The share of the background that shows through any smoke between two points: 1 in clear air.
///
/// This tests every particle. [`World::transmittance`](crate::World::transmittance) gives the same answers, and is
/// much faster for many rays. To ask about one emitter of a world, give its [`smoke_of`](crate::World::smoke_of). In 2D, give this one
/// points with no z.
pub fn transmittance<const N: usize>(smoke: &(impl Source + ?Sized), from: impl Point<N>, to: impl Point<N>) -> f32 {
    let is_2d = smoke.surroundings().is_some_and(|around| around.space.is_2d());
    let medium = Medium { optics: smoke.optics(), holes: &[], is_2d, lowest_layer: Layer::Bottom };
    let ray = Ray::new(medium, Segment::between(from.into_vec3(), to.into_vec3()));
    let mut worlds = ThroughWorlds { medium, ray, earlier: 1.0 };
    smoke.visit(&mut worlds);
    worlds.earlier * worlds.ray.transmittance()
}

/// Worlds in one look share their layers, as they do in the picture.
struct ThroughWorlds {
    medium: Medium<'static>,
    ray: Ray<'static>,
    /// What the worlds in other looks let through.
    earlier: f32,
}

impl Sink for ThroughWorlds {
    fn next_world(&mut self, optics: Optics, holes: &[Hole]) {
        if optics != self.ray.optics() {
            self.earlier *= self.ray.transmittance();
            self.ray = Ray::new(Medium { optics, ..self.medium }, self.ray.segment());
        }
        self.ray.pass_through(holes);
    }

    fn is_sight(&self) -> bool {
        true
    }

    fn take(&mut self, balls: &[Ball]) {
        Scan(&mut self.ray).take(balls);
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        Scan(&mut self.ray).take_cut(balls, cuts);
    }
}
