//! `CarDrive`: arcade driving with some slide, in fixed ticks so that the frame rate changes nothing.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::scene::values::{Amount, Nanos, component, or};
use crate::{Key, Pose, Space, World};

const TICKS_PER_SECOND: u64 = 60;
/// In seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

const MAX_SPEED: f32 = 24.0;
const ACCELERATION: f32 = 20.0;
const BRAKING: f32 = 32.0;
const TURN_RATE: f32 = 1.7;
pub const GRIP: f32 = 5.0;
/// Of the top speed.
const REVERSE_SHARE: f32 = 0.4;
/// How fast a car slows with no pedal down, in m/s².
const ROLLING: f32 = 7.0;
/// Below this speed the wheel turns the car less and less.
const FULL_STEERING_SPEED: f32 = 7.0;
/// The wheel goes from centre to lock in the inverse of this, in seconds.
const WHEEL_RATE: f32 = 7.0;

component! {
    /// Arcade driving with some slide, by WASD or the arrow keys.
    CarDrive {
        /// In metres a second: 24 by default.
        max_speed: Amount,
        /// From a standstill, in m/s²: 20 by default.
        acceleration: Amount,
        /// In m/s²: 32 by default.
        braking: Amount,
        /// At full lock, in radians a second: 1.7 by default.
        turn_rate: Amount,
        /// How fast a slide dies away, per second: 5 by default. Less slides more.
        grip: Amount,
    }
}

/// A driven entity during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chassis {
    pub from: Pose,
    pub to: Pose,
    pub velocity: Vec3,
    /// From -1, full right, to 1.
    pub wheel: f32,
}

impl Chassis {
    pub fn parked(pose: Pose) -> Self {
        Self { from: pose, to: pose, ..Self::default() }
    }

    pub fn is_parked(&self) -> bool {
        *self == Self::parked(self.to)
    }

    pub fn forward_speed(&self) -> f32 {
        self.velocity.dot(Space::ThreeD.heading(self.to.yaw))
    }

    /// Begins the next tick. The nose turns at once and the velocity follows it, which is the slide.
    pub fn tick(&mut self, push: f32, turn: f32, grip: f32) {
        let speed = self.forward_speed();
        let heading = Space::ThreeD.heading(self.to.yaw);
        let slide = (self.velocity - heading * speed) / (1.0 + grip * TICK);
        self.velocity = heading * (speed + push) + slide;
        if push * speed <= 0.0 && speed != 0.0 && self.velocity.length_squared() < 1e-4 {
            self.velocity = Vec3::ZERO;
        }
        self.from = Pose { yaw: self.to.yaw % TAU, ..self.to };
        self.to = Pose { position: self.from.position + self.velocity * TICK, yaw: self.from.yaw + turn, ..self.from };
    }
}

/// What the driver asks for, each from -1 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Controls {
    throttle: f32,
    wheel: f32,
}

impl Controls {
    pub fn read(world: &World) -> Self {
        let held = |letter: Key, arrow: Key| f32::from(world.is_key_down(letter) || world.is_key_down(arrow));
        Self {
            throttle: held(Key::KeyW, Key::ArrowUp) - held(Key::KeyS, Key::ArrowDown),
            wheel: held(Key::KeyA, Key::ArrowLeft) - held(Key::KeyD, Key::ArrowRight),
        }
    }
}

impl CarDrive {
    pub fn tick(&self, chassis: &mut Chassis, controls: Controls) {
        let speed = chassis.forward_speed();
        let top = or(self.max_speed, MAX_SPEED) * if controls.throttle < 0.0 { REVERSE_SHARE } else { 1.0 };
        let push = if controls.throttle == 0.0 {
            towards(-speed, ROLLING)
        } else if controls.throttle * speed < 0.0 {
            controls.throttle * or(self.braking, BRAKING) * TICK
        } else {
            // The engine pulls less as the speed rises.
            let pull = 1.0 - 0.6 * (speed.abs() / top).min(1.0);
            towards(controls.throttle * top - speed, or(self.acceleration, ACCELERATION) * pull)
        };
        chassis.wheel += towards(controls.wheel - chassis.wheel, WHEEL_RATE);
        let bite = (speed / FULL_STEERING_SPEED).clamp(-1.0, 1.0);
        let turn = chassis.wheel * bite * or(self.turn_rate, TURN_RATE) * TICK;
        chassis.tick(push, turn.clamp(-1.0, 1.0), or(self.grip, GRIP));
    }
}

/// As much of `gap` as one tick closes at `rate` a second.
pub fn towards(gap: f32, rate: f32) -> f32 {
    gap.max(-rate * TICK).min(rate * TICK)
}

/// The start and end of the tick that holds `now`. They fall where frames at 60 a second do.
pub fn tick_around(now: Nanos) -> (Nanos, Nanos) {
    const SECOND: Nanos = 1_000_000_000;
    let start_of = |tick: u64| now / SECOND * SECOND + (tick * SECOND + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
    let tick = now % SECOND * TICKS_PER_SECOND / SECOND;
    let tick = tick + u64::from(start_of(tick + 1) <= now);
    (start_of(tick), start_of(tick + 1))
}
