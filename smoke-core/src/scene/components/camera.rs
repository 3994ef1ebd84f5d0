//! `Camera`: what to look at, and a rig that gets there smoothly. It never touches the simulation.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::scene::values::{Amount, Angle, FieldOfView, Offset, Place, Reference, component, or};
use crate::{Pose, Space};

const FRAMING_PITCH: f32 = 1.0;
const CHASING_PITCH: f32 = 0.55;
const FRAMING_DISTANCE: f32 = 24.0;
const CHASING_DISTANCE: f32 = 30.0;
const FIELD_OF_VIEW: f32 = 0.8;
const SMOOTHING: f32 = 0.4;
/// A followed entity pulls the view along this many times faster than it swings it round.
const FOLLOWING_STIFFNESS: f32 = 4.0;
/// Framed things stay inside this share of the picture.
const SAFE_AREA: f32 = 0.95;

component! {
    /// What to frame or follow. Without one, the action is framed from above.
    #[serde(deny_unknown_fields)]
    Camera {
        /// The entity to chase from behind.
        #[serde(alias = "target")]
        follow: Reference,
        /// The entities to keep in view, with their smoke screens.
        frame: Vec<Reference>,
        /// A fixed point to look at.
        look_at: Place,
        /// From the eye to what it looks at, in metres. When framing, the least distance.
        distance: Amount,
        /// Which way it looks, in radians about +y. When following, from the entity's heading.
        yaw: Angle,
        /// How far it looks down, in radians.
        pitch: Angle,
        /// The vertical field of view, in radians: 0.8 by default.
        fov: FieldOfView,
        /// About how many seconds it takes to catch up: 0.4 by default.
        smoothing: Amount,
        /// Walls and levels are drawn only below this height, so that it sees in under a roof.
        cutaway: Offset,
    }
}

impl Camera {
    /// Lays changes over it. A new subject replaces the old one, of whichever kind.
    pub fn change(&mut self, changes: &Self) {
        if changes.follow.is_some() || changes.frame.is_some() || changes.look_at.is_some() {
            (self.follow, self.frame, self.look_at) = (None, None, None);
        }
        self.overlay(changes);
    }
}

/// Where a camera stands and what it looks at. Up is +y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Where it stands.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// The vertical field of view, in radians.
    pub fov_y: f32,
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ShotBounds(Vec3, Vec3);

impl ShotBounds {
    pub fn around(center: Vec3, radius: f32) -> Self {
        let reach = Vec3::new(radius, 0.5 * radius, radius);
        Self(center - reach, center + reach)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

/// What a camera is after in one frame.
pub enum Subject {
    Followed(Pose),
    /// All of `wanted` should come into view, and `needed` must never leave it.
    Framed {
        wanted: ShotBounds,
        needed: Option<ShotBounds>,
    },
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rig {
    bounds: ShotBounds,
    distance: f32,
    yaw: f32,
    pitch: f32,
    fov: f32,
}

impl Rig {
    /// Moves towards the subject. An infinite `dt` cuts to it.
    pub fn track(&mut self, camera: &Camera, subject: Subject, dt: f32) {
        let (bounds, needed, yaw, pitch, distance, stiffness) = match subject {
            Subject::Followed(pose) => {
                let bounds = ShotBounds::around(pose.position, 0.0);
                (bounds, None, pose.yaw, CHASING_PITCH, CHASING_DISTANCE, FOLLOWING_STIFFNESS)
            }
            Subject::Framed { wanted, needed } => (wanted, needed, 0.0, FRAMING_PITCH, FRAMING_DISTANCE, 1.0),
        };
        let lag = dt / or(camera.smoothing, SMOOTHING).max(1e-6);
        let (ease, pull) = (1.0 - libm::expf(-lag), 1.0 - libm::expf(-lag * stiffness));
        let bounds = ShotBounds(self.bounds.0.lerp(bounds.0, pull), self.bounds.1.lerp(bounds.1, pull));
        self.bounds = needed.map_or(bounds, |needed| bounds.union(needed));
        self.yaw += libm::remainderf(yaw + camera.yaw.map_or(0.0, |yaw| yaw.0) - self.yaw, TAU) * ease;
        // Looking straight down would leave "up" with no meaning.
        self.pitch += (camera.pitch.map_or(pitch, |pitch| pitch.0.clamp(-1.56, 1.56)) - self.pitch) * ease;
        self.distance += (or(camera.distance, distance).max(0.1) - self.distance) * ease;
        self.fov += (camera.fov.map_or(FIELD_OF_VIEW, |fov| fov.0) - self.fov) * ease;
    }

    /// Backs away until the bounds fit a picture that is `aspect` times as wide as it is high.
    pub fn shot(&self, aspect: f32) -> Shot {
        let ShotBounds(low, high) = self.bounds;
        let (target, half) = ((low + high) / 2.0, (high - low) / 2.0);
        let level = Space::ThreeD.heading(self.yaw);
        let forward = level * libm::cosf(self.pitch) - Vec3::Y * libm::sinf(self.pitch);
        let right = level.cross(Vec3::Y);
        let up = right.cross(forward);
        let slope = libm::tanf(self.fov / 2.0) * SAFE_AREA;
        let sides = [right / (slope * aspect.max(0.01)), up / slope].into_iter().flat_map(|side| [side, -side]);
        let distance = sides.map(|side| (side - forward).abs().dot(half)).fold(self.distance, f32::max);
        Shot { eye: target - forward * distance, target, fov_y: self.fov }
    }

    pub fn is_valid(&self) -> bool {
        self.shot(1.0).eye.is_finite() && (0.0..=3.1).contains(&self.fov)
    }
}
