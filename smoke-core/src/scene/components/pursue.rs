//! `Pursue`: chases a target for as long as it can see it.

use std::f32::consts::TAU;

use glam::Vec3;

use super::car_drive::{Chassis, GRIP, towards};
use crate::scene::values::{Amount, Offset, Reference, component, or};
use crate::{Space, WatchSettings, World};

const SPEED: f32 = 18.0;
const ACCELERATION: f32 = 24.0;
const BRAKING: f32 = 24.0;
const TURN_RATE: f32 = 2.4;
/// It pulls up this far from its target's centre, which is about bumper to bumper.
const GAP: f32 = 4.5;
/// The share of its speed that it keeps in the sharpest turn.
const CORNERING: f32 = 0.35;

component! {
    /// Chases a target, and drops the chase while blinded or out of sight.
    #[serde(deny_unknown_fields)]
    Pursue {
        /// The entity that it chases.
        target: Reference,
        /// In metres a second: 18 by default.
        speed: Amount,
        /// How hard it stops once it has dropped the chase, in m/s²: 24 by default.
        braking: Amount,
        /// How far to the target's left it aims, in metres, which keeps a pack apart: 0 by default.
        offset: Offset,
    }
}

impl Pursue {
    /// Drives one tick, and returns whether it has lost the target.
    pub fn tick(
        &self,
        entity: u64,
        sight: &WatchSettings,
        chassis: &mut Chassis,
        was_lost: bool,
        world: &World,
    ) -> bool {
        let here = chassis.to.position;
        let sight = sight.resolve(world.environment());
        let is_seen = |target: &Reference| {
            let is_hidden = |sight| world.is_hidden_with(entity, target.0, &sight, was_lost);
            !(world.is_blinded(entity) || sight.is_ok_and(is_hidden))
        };
        let seen = self.target.filter(is_seen).and_then(|target| world.pose(target.0));
        let speed = chassis.forward_speed();
        let Some(target) = seen else {
            chassis.tick(towards(-speed, or(self.braking, BRAKING)), 0.0, GRIP);
            return true;
        };

        let left = Vec3::Y.cross(Space::ThreeD.heading(target.yaw));
        let way = (target.position + left * self.offset.map_or(0.0, |offset| offset.0) - here).with_y(0.0);
        let room = (way.length() - GAP).max(0.0);
        let error = libm::remainderf(libm::atan2f(way.x, way.z) - chassis.to.yaw, TAU);
        let cruise = or(self.speed, SPEED) * libm::cosf(error).max(CORNERING);
        let wanted = cruise.min((2.0 * ACCELERATION * room).sqrt());
        let turn = if wanted > 0.0 { towards(error, TURN_RATE) } else { 0.0 };
        chassis.tick(towards(wanted - speed, ACCELERATION), turn, GRIP);
        false
    }
}
