//! Air that is drawn towards a point and turns round it.

use glam::Vec3;

use crate::simulation::geometry::Aabb;
use crate::simulation::settings::ramp::ease;
use crate::{Environment, Path};

/// In metres: within about this of the centre the air slows down, so that nothing overshoots or spins without end.
const CORE: f32 = 0.3;
/// A vortex takes this many seconds to spin up, and as many to die down.
const SPIN_UP: f32 = 0.4;

/// Its speeds are on top of a particle's own, as those of eddies are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swirl {
    /// At the start of a step, and at its end.
    centers: [Vec3; 2],
    axis: Vec3,
    pull: f32,
    orbit: f32,
    core: f32,
}

impl Swirl {
    /// One whose centre is at an `offset`, in its own axes, from what goes along a path.
    pub fn new(path: Path, offset: Vec3, pull: f32, orbit: f32, environment: &Environment) -> Self {
        let space = environment.space;
        let centers = [path.from, path.to].map(|pose| pose.position + pose.axes(space) * space.confine(offset));
        // In 2D it turns against the clock as the player sees it.
        let axis = if space.is_2d() { Vec3::X.cross(space.up()) } else { Vec3::Y };
        Self { centers, axis, pull, orbit, core: CORE * environment.metre() }
    }

    pub fn center(&self, share: f32) -> Vec3 {
        self.centers[0] + (self.centers[1] - self.centers[0]) * share
    }

    /// How far it carries a particle in some `seconds`, from a `point` at a `share` of the step. The particle goes along an
    /// arc, since steps along the tangent would fling it outwards.
    pub fn carry(&self, point: Vec3, share: f32, seconds: f32) -> Vec3 {
        let offset = point - self.center(share);
        let kept = |distance: f32| libm::expf((-self.pull * seconds / (distance + self.core)).min(1.0));
        let halfway = 0.5 + 0.5 * kept(offset.length());
        let (height, around) = (self.axis * offset.dot(self.axis), self.axis.cross(offset));
        let (sin, cos) = libm::sincosf(self.orbit * seconds / (around.length() * halfway + self.core));
        (height + (offset - height) * cos + around * sin) * kept(offset.length() * halfway) - offset
    }
}

/// A swirl that moves all smoke within its reach, through one update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vortex {
    pub swirl: Swirl,
    pub radius: f32,
    /// The cubic metres of gas that it swallows in a second.
    pub flow: f32,
    /// The seconds since it began and until it ends, at the start of the update and at its end.
    pub age: [f32; 2],
    pub left: [f32; 2],
}

impl Vortex {
    pub fn bounds(&self) -> Aabb {
        Aabb::between(self.swirl.centers[0], self.swirl.centers[1]).grown(self.radius)
    }

    /// How far it has spun up, from 0 to 1.
    pub fn strength(&self, share: f32) -> f32 {
        let eased = |[first, last]: [f32; 2]| ease((first + (last - first) * share) / SPIN_UP);
        eased(self.age) * eased(self.left)
    }

    /// The share of the swirl's speeds that the air has at a point, walls aside.
    pub fn grip(&self, point: Vec3, share: f32) -> f32 {
        let outwards = point.distance(self.swirl.center(share)) / self.radius;
        if outwards < 1.0 { ease(2.0 - 2.0 * outwards) * self.strength(share) } else { 0.0 }
    }
}
