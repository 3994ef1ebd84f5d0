//! Lines of sight through the very balls that are drawn.

mod ball_tree;
mod carve;
mod chord;
mod distance;
mod gaps;
mod grid;
mod group;
mod holes;
mod index;
mod least;
mod least_chord;
mod query;
mod scan;
mod segment;

pub(crate) use ball_tree::BallTree;
pub(crate) use carve::{Carve, Carves};
pub(crate) use distance::Fan;
pub(crate) use grid::DensityGrid;
pub(crate) use holes::Holes;
pub(crate) use index::{Producers, SightIndex};
pub(crate) use least::LeastSmoke;
pub(crate) use query::{Medium, PointDensity, Ray, SightQuery};
pub(crate) use scan::Scan;
pub(crate) use segment::Segment;

use crate::Point;
use crate::optics::{Ball, Cuts, Hole, Layer, Optics, Outline, Palette, Sink, Source};
use crate::simulation::simd::SimdLevel;

/// The share of the background that shows through any smoke between two points: 1 in clear air.
///
/// This tests every particle. [`World::transmittance`](crate::World::transmittance) gives the same answers, and is
/// much faster for many rays. To ask about one emitter of a world, give its [`smoke_of`](crate::World::smoke_of). In 2D, give this one
/// points with no z.
pub fn transmittance<const N: usize>(smoke: &(impl Source + ?Sized), from: impl Point<N>, to: impl Point<N>) -> f32 {
    let is_2d = smoke.surroundings().is_some_and(|around| around.space.is_2d());
    let (optics, simd) = (smoke.optics(), SimdLevel::new());
    let medium = Medium { optics, holes: &[], is_2d, lowest_layer: Layer::Bottom, simd };
    let ray = Ray::new(medium, Segment::between(from.into_vec3(), to.into_vec3()));
    let mut worlds = ThroughWorlds { medium, scan: Scan::new(ray), earlier: 1.0 };
    smoke.visit(&mut worlds);
    worlds.scan.flush();
    worlds.earlier * worlds.scan.query.transmittance()
}

/// Worlds in one look share their layers, as they do in the picture.
struct ThroughWorlds {
    medium: Medium<'static>,
    scan: Scan<Ray<'static>>,
    /// What the worlds in other looks let through.
    earlier: f32,
}

impl Sink for ThroughWorlds {
    fn next_world(&mut self, optics: Optics, holes: &[Hole]) {
        self.scan.flush();
        let ray = &mut self.scan.query;
        if optics != ray.medium().optics {
            self.earlier *= ray.transmittance();
            *ray = Ray::new(Medium { optics, ..self.medium }, *ray.segment());
        }
        ray.pass_through(holes);
    }

    fn is_sight(&self) -> bool {
        true
    }

    fn wants(&mut self, pool: &Outline) -> bool {
        self.scan.wants(pool)
    }

    fn next_palette(&mut self, palette: &Palette) {
        self.scan.next_palette(palette);
    }

    fn take(&mut self, balls: &[Ball]) {
        self.scan.take(balls);
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.scan.take_cut(balls, cuts);
    }
}
