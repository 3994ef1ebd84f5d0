//! Lines of sight through the very balls that are drawn.

pub(crate) mod ball_tree;
pub(crate) mod carve;
mod index;
mod probe;

pub(crate) use index::Sight;
pub(crate) use probe::{Probe, Ray, Spot};

use crate::Point;
use crate::optics::Source;
use crate::sight::ball_tree::Segment;

/// The share of the background that shows through any smoke between two points: 1 in clear air.
///
/// This tests every particle. [`World::transmittance`](crate::World::transmittance) gives the same answers, and is
/// much faster for many rays. In 2D, give this one points with no z.
pub fn transmittance<const N: usize>(smoke: &(impl Source + ?Sized), from: impl Point<N>, to: impl Point<N>) -> f32 {
    probe::scan(smoke, Ray::new(smoke.optics(), Segment::between(from.into_vec3(), to.into_vec3())))
}
