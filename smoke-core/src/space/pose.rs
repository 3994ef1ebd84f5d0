use std::f64::consts::TAU;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_MAGNITUDE;
use crate::space::{Facing, Point, Space, in_range};

/// Where something is, and where its nose points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// In world units.
    pub position: Vec3,
    /// In radians: the angle in 2D, the turn about +y in 3D.
    pub yaw: f32,
    /// In radians, nose up. 2D ignores it.
    pub pitch: f32,
}

impl Pose {
    /// A pose in `space`, from a game's own vectors.
    pub fn new<const N: usize, const M: usize>(space: Space, position: impl Point<N>, facing: impl Facing<M>) -> Self {
        let (yaw, pitch) = facing.into_angles(space).unwrap_or_default();
        Self { position: space.confine(position.into_vec3()), yaw, pitch }
    }

    /// Where its nose points.
    pub fn heading(&self, space: Space) -> Vec3 {
        self.axes(space) * space.forward()
    }

    pub(crate) fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    pub(crate) fn axes(&self, space: Space) -> Mat3 {
        space.axes(self.yaw, self.pitch)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.yaw.is_finite() && self.pitch.is_finite()
    }

    pub(crate) fn is_valid(&self) -> bool {
        in_range(self.position) && self.yaw.abs() <= MAX_MAGNITUDE && self.pitch.abs() <= MAX_MAGNITUDE
    }
}

/// How something moves during one update: in a straight line, turning the shorter way round.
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
        let turned = |from: f32, to: f32| from + libm::remainder(f64::from(to - from), TAU) as f32 * share;
        Pose {
            position: self.position_at(share),
            yaw: turned(self.from.yaw, self.to.yaw),
            pitch: turned(self.from.pitch, self.to.pitch),
        }
    }

    pub(crate) fn position_at(&self, share: f32) -> Vec3 {
        self.from.position + self.travel() * share
    }

    pub(crate) fn travel(&self) -> Vec3 {
        self.to.position - self.from.position
    }

    pub(crate) fn turns(&self) -> bool {
        (self.from.yaw, self.from.pitch) != (self.to.yaw, self.to.pitch)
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
