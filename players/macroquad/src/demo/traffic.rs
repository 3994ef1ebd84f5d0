//! What the game adds to a scene's driving: bumping into things, and spinning out.

use adapter_macroquad::scene::{Body, Playback, Primitive, Role};
use macroquad::prelude::*;

const CAR_RADIUS: f32 = 1.6;
/// An overlap pushes apart at this many times its depth a second.
const SPRING: f32 = 10.0;
const SPIN_OUT_SECONDS: f32 = 1.8;
/// In radians for each metre of a skid.
const SPIN: f32 = 0.6;
/// How fast a skid dies away, per second.
const FRICTION: f32 = 2.5;

/// The cars that are not under their drivers' control.
#[derive(Default)]
pub struct Traffic {
    skids: Vec<Skid>,
}

struct Skid {
    car: u64,
    position: Vec3,
    yaw: f32,
    velocity: Vec3,
    seconds_left: f32,
}

impl Traffic {
    /// Keeps a car where it is for one more step.
    pub fn hold(&mut self, car: &Body) {
        match self.skids.iter_mut().find(|skid| skid.car == car.entity) {
            Some(skid) => skid.seconds_left = skid.seconds_left.max(0.1),
            None => self.skid(car, Vec3::ZERO, 0.1),
        }
    }

    pub fn spin_out(&mut self, car: &Body, velocity: Vec3) {
        self.skid(car, velocity.with_y(0.0), SPIN_OUT_SECONDS);
    }

    fn skid(&mut self, car: &Body, velocity: Vec3, seconds_left: f32) {
        self.skids.retain(|skid| skid.car != car.entity);
        self.skids.push(Skid {
            car: car.entity,
            position: car.pose.position,
            yaw: car.pose.yaw,
            velocity,
            seconds_left,
        });
    }

    pub fn step(&mut self, playback: &mut Playback, dt: f32) {
        for skid in &mut self.skids {
            let next = skid.position + skid.velocity * dt;
            if is_open(playback, next.xz(), CAR_RADIUS) {
                skid.position = next;
            }
            skid.yaw += SPIN * skid.velocity.length() * dt;
            skid.velocity /= 1.0 + FRICTION * dt;
            skid.seconds_left -= dt;
            playback.teleport(skid.car, skid.position, skid.yaw);
        }
        self.skids.retain(|skid| skid.seconds_left > 0.0);
    }
}

/// Turns every car's velocity away from whatever it touches, but for the `ghosts`.
pub fn collide(playback: &mut Playback, ghosts: &[u64]) {
    let solids: Vec<_> = playback.bodies().filter(|body| is_solid(body) && !ghosts.contains(&body.entity)).collect();
    for car in solids.iter().filter(|body| body.role != Role::Scenery) {
        let mut velocity = car.velocity.xz();
        for other in solids.iter().filter(|other| other.entity != car.entity) {
            let (gap, away) = gap(other, car.pose.position.xz());
            if gap < CAR_RADIUS {
                let wanted = SPRING * (CAR_RADIUS - gap);
                velocity += away * (wanted - velocity.dot(away)).max(0.0);
            }
        }
        if velocity != car.velocity.xz() {
            playback.set_velocity(car.entity, vec3(velocity.x, 0.0, velocity.y));
        }
    }
}

/// Whether no scenery lies within `room` of a place on the ground.
pub fn is_open(playback: &Playback, place: Vec2, room: f32) -> bool {
    playback
        .bodies()
        .filter(|body| is_solid(body) && body.role == Role::Scenery)
        .all(|body| gap(&body, place).0 >= room)
}

fn is_solid(body: &Body) -> bool {
    body.primitive != Primitive::Ground
}

/// How far a place on the ground is from a body's outline, and which way leads away from it.
fn gap(body: &Body, place: Vec2) -> (f32, Vec2) {
    let (offset, half) = (place - body.pose.position.xz(), body.size.xz() / 2.0);
    if body.primitive != Primitive::Box || body.role != Role::Scenery {
        let radius = if body.role == Role::Scenery { half.x } else { CAR_RADIUS };
        return (offset.length() - radius, offset.normalize_or(Vec2::X));
    }
    let local = Vec2::from_angle(body.pose.yaw).rotate(offset);
    let outside = local.abs() - half;
    let nearest_side = if outside.x > outside.y { Vec2::X } else { Vec2::Y };
    let away = outside.max(Vec2::ZERO).normalize_or(nearest_side) * local.signum();
    (outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0), Vec2::from_angle(-body.pose.yaw).rotate(away))
}
