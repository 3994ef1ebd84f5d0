//! `MeshPrimitive`: what an entity looks like, and where it starts.

use glam::Vec3;
use serde::Deserialize;

use crate::Color;
use crate::scene::values::{Amount, Angle, Place, component, or};

component! {
    /// A body and its starting pose.
    MeshPrimitive {
        /// Its shape: a box by default.
        primitive: Primitive,
        /// Along x, in metres: 1 by default.
        width: Amount,
        /// Along y, in metres: 1 by default.
        height: Amount,
        /// Along its heading, in metres: 1 by default.
        depth: Amount,
        /// Its centre.
        position: Place,
        /// Radians about +y. The heading is (sin yaw, 0, cos yaw).
        yaw: Angle,
        /// By default it follows the entity's role.
        color: Color,
    }
}

impl MeshPrimitive {
    pub fn size(&self) -> Vec3 {
        let is_flat = self.primitive == Some(Primitive::Ground);
        Vec3::new(or(self.width, 1.0), or(self.height, if is_flat { 0.0 } else { 1.0 }), or(self.depth, 1.0))
    }
}

/// The shape of a body. It fills the body's width, height and depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Primitive {
    /// A box. One that moves and has a car's proportions is drawn as a car.
    #[default]
    Box,
    /// A ball.
    #[serde(alias = "capsule")]
    Sphere,
    /// An upright cylinder.
    Cylinder,
    /// An upright cone.
    Cone,
    /// A level sheet, such as a piece of road.
    #[serde(alias = "plane")]
    Ground,
    /// A car.
    Car,
    /// A winged ship.
    Ship,
}
