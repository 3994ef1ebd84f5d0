use std::f64::consts::TAU;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::facing::with_axes;
use super::rotation::Quaternion;
use crate::simulation::space::{Facing, Point, Space, in_range};

/// Where something is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// In world units.
    pub position: Vec3,
    /// In radians: the angle in 2D, the turn about +y in 3D.
    pub yaw: f32,
    /// In radians, nose up. 2D ignores it.
    pub pitch: f32,
    /// In radians about its nose, from its own x towards its own y. 2D ignores it.
    #[serde(default)]
    pub roll: f32,
    /// Whether its sideways axis is flipped: its own y in 2D, and its own x in 3D.
    #[serde(default)]
    pub mirrored: bool,
    /// In units per second, if the game knows it. Otherwise it is worked out from the way that the pose has come.
    #[serde(default)]
    pub velocity: Option<Vec3>,
}

impl Pose {
    /// A pose in `space`, from a game's own vectors.
    pub fn new<const N: usize, const M: usize>(space: Space, position: impl Point<N>, facing: impl Facing<M>) -> Self {
        Self { position: space.confine(position.into_vec3()), ..facing.into_pose(space).unwrap_or_default() }
    }

    /// Gives its [`velocity`](Self::velocity).
    #[must_use]
    pub fn with_velocity<const N: usize>(self, velocity: impl Point<N>) -> Self {
        Self { velocity: Some(velocity.into_vec3()), ..self }
    }

    /// Where its nose points.
    pub fn heading(&self, space: Space) -> Vec3 {
        self.axes(space) * space.forward()
    }

    pub(crate) fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// From its own axes to the world's.
    pub(crate) fn axes(&self, space: Space) -> Mat3 {
        let mut axes = space.axes(self.yaw, self.pitch);
        if self.roll != 0.0 && !space.is_2d() {
            let ((sin, cos), x, y) = (libm::sincosf(self.roll), axes.x_axis, axes.y_axis);
            (axes.x_axis, axes.y_axis) = (x * cos + y * sin, y * cos - x * sin);
        }
        if self.mirrored {
            *axes.col_mut(usize::from(space.is_2d())) *= -1.0;
        }
        axes
    }

    fn angles(&self) -> Vec3 {
        Vec3::new(self.yaw, self.pitch, self.roll)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.angles().is_finite() && self.velocity.is_none_or(Vec3::is_finite)
    }

    pub(crate) fn is_valid(&self) -> bool {
        in_range(self.position) && in_range(self.angles()) && self.velocity.is_none_or(in_range)
    }
}

/// How something moves during one update: in a straight line, turning the shorter way round.
///
/// Nothing lies between a pose and its mirror image, so one that flips is turned as at the end from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// The pose when the update begins.
    pub from: Pose,
    /// The pose when it ends.
    pub to: Pose,
}

impl Path {
    /// The pose at this share of the update.
    pub fn at(&self, share: f32) -> Pose {
        let Self { from, to } = self;
        let turned = |from: f32, to: f32| from + libm::remainder(f64::from(to - from), TAU) as f32 * share;
        let Pose { yaw, pitch, roll, .. } = if from.mirrored != to.mirrored {
            *to
        } else if from.roll == to.roll {
            Pose { yaw: turned(from.yaw, to.yaw), pitch: turned(from.pitch, to.pitch), ..*to }
        } else {
            // Over the top of a loop the yaw and the roll both jump, though the turn is small.
            with_axes(Quaternion::of(from).slerp(Quaternion::of(to), share).axes(), Space::ThreeD).unwrap_or(*to)
        };
        Pose { position: self.position_at(share), yaw, pitch, roll, ..*to }
    }

    /// At its end, but only half way through its turn. What is carried along is stepped there, where the world's forces
    /// meet it as they do on average.
    pub(crate) fn half_turned(&self) -> Pose {
        if self.turns() { Pose { position: self.to.position, ..self.at(0.5) } } else { self.to }
    }

    pub(crate) fn position_at(&self, share: f32) -> Vec3 {
        self.from.position + self.travel() * share
    }

    pub(crate) fn travel(&self) -> Vec3 {
        self.to.position - self.from.position
    }

    /// The velocity that the game gave, or else that of covering the path in `seconds`.
    pub(crate) fn velocity(&self, space: Space, seconds: f64) -> Vec3 {
        let per_second = if seconds > 0.0 { (1.0 / seconds) as f32 } else { 0.0 };
        self.to.velocity.map_or(self.travel() * per_second, |given| space.confine(given))
    }

    pub(crate) fn turns(&self) -> bool {
        (self.from.angles(), self.from.mirrored) != (self.to.angles(), self.to.mirrored)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.from.is_valid() && self.to.is_valid()
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.from.position += offset;
        self.to.position += offset;
    }
}

/// Standing still.
impl From<Pose> for Path {
    fn from(pose: Pose) -> Self {
        Self { from: pose, to: pose }
    }
}
