//! `Light`: what lights the smoke and the stage. It never touches the simulation.

use glam::Vec3;
use serde::Deserialize;

use crate::scene::values::{Amount, ConeAngle, Heading, Place, component, or};
use crate::{Color, Pose, Space};

const RANGE: f32 = 10.0;
const ANGLE: f32 = 0.5;
const SUNBEAM: Vec3 = Vec3::new(-0.48, -0.8, 0.36);

component! {
    /// A light at the entity's pose. With any, the smoke and the stage have only the light that is given.
    #[serde(deny_unknown_fields)]
    Light {
        /// How it spreads. It must be given.
        kind: SceneLightKind,
        /// White by default.
        color: Color,
        /// 1, the default, is about daylight.
        intensity: Amount,
        /// The way that a sun's or a spot's light travels, which turns with the entity. A spot's is its heading by default.
        direction: Heading,
        /// How far a point or a spot reaches, in metres: 10 by default.
        range: Amount,
        /// From a spot's direction to the edge of its cone, in radians: 0.5 by default.
        angle: ConeAngle,
        /// From the entity's centre, along its own axes.
        offset: Place,
    }
}

/// How a [`SceneLight`] spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum SceneLightKind {
    /// From all round.
    Ambient,
    /// In one direction, everywhere.
    Sun,
    /// From a point, in every direction.
    Point,
    /// From a point, in a cone.
    Spot,
}

/// An entity's `Light` as it stands now, in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneLight {
    /// Its entity.
    pub entity: u64,
    /// How it spreads.
    pub kind: SceneLightKind,
    /// Its alpha means nothing.
    pub color: Color,
    /// 1 is about daylight.
    pub intensity: f32,
    /// Where a point or a spot is.
    pub position: Vec3,
    /// The way that a sun's or a spot's light travels.
    pub direction: Vec3,
    /// How far a point or a spot reaches.
    pub range: f32,
    /// From a spot's direction to the edge of its cone, in radians.
    pub angle: f32,
}

impl Light {
    pub fn at(&self, entity: u64, pose: Pose) -> Option<SceneLight> {
        let (kind, axes) = (self.kind?, pose.axes(Space::ThreeD));
        let direction = self.direction.map_or(if kind == SceneLightKind::Sun { SUNBEAM } else { Vec3::Z }, |it| it.0);
        Some(SceneLight {
            entity,
            kind,
            color: self.color.unwrap_or(Color::WHITE),
            intensity: or(self.intensity, 1.0),
            position: pose.position + axes * self.offset.map_or(Vec3::ZERO, |offset| offset.0),
            direction: axes * direction,
            range: or(self.range, RANGE),
            angle: self.angle.map_or(ANGLE, |angle| angle.0),
        })
    }
}
