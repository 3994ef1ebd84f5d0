//! The blast and the beam. Each carves the smoke, and sends the police that it hits spinning.

use adapter_macroquad::raster::View;
use adapter_macroquad::scene::{Body, Playback, Role};
use adapter_macroquad::{Pose, Space};
use macroquad::prelude::*;

use super::traffic::Traffic;

const BLAST_RADIUS: f32 = 4.5;
/// How far a blast throws cars.
const BLAST_REACH: f32 = 7.5;
const BEAM_LENGTH: f32 = 60.0;
const BEAM_RADIUS: f32 = 1.6;
const BEAM_SECONDS: f64 = 0.45;
const HOLE_SECONDS: f64 = 2.5;
const SHOVE: f32 = 20.0;

/// A weapon's wait between shots.
pub struct Reload {
    seconds: f32,
    left: f32,
}

impl Reload {
    /// From 0, just fired, to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.left / self.seconds
    }

    fn fire(&mut self) -> bool {
        let is_ready = self.left == 0.0;
        if is_ready {
            self.left = self.seconds;
        }
        is_ready
    }
}

pub struct Weapons {
    pub blast: Reload,
    pub beam: Reload,
}

impl Weapons {
    pub fn new() -> Self {
        Self { blast: Reload { seconds: 1.2, left: 0.0 }, beam: Reload { seconds: 0.6, left: 0.0 } }
    }

    pub fn step(&mut self, dt: f32) {
        for weapon in [&mut self.blast, &mut self.beam] {
            weapon.left = (weapon.left - dt).max(0.0);
        }
    }

    pub fn blast(&mut self, playback: &mut Playback, traffic: &mut Traffic, place: Vec3) {
        if !self.blast.fire() {
            return;
        }
        let center = place + Vec3::Y * BLAST_RADIUS / 3.0;
        playback.world_mut().carve(center, center, BLAST_RADIUS, HOLE_SECONDS);
        playback.world_mut().explosion(center, BLAST_RADIUS);
        for car in police(playback).filter(|car| car.pose.position.distance(place) < BLAST_REACH) {
            traffic.spin_out(&car, (car.pose.position - place).with_y(0.0).normalize_or(Vec3::X) * SHOVE);
        }
    }

    /// Fires from `gun` towards `aim`, or straight ahead.
    pub fn beam(&mut self, playback: &mut Playback, traffic: &mut Traffic, gun: Pose, aim: Option<Vec3>) {
        if !self.beam.fire() {
            return;
        }
        let ahead = gun.heading(Space::ThreeD);
        let way = aim.map_or(ahead, |aim| (aim - gun.position).with_y(0.0).normalize_or(ahead));
        let from = gun.position + Vec3::Y * 0.5 + way * 2.0;
        let along = |car: &Body| (car.pose.position - from).dot(way).clamp(0.0, BEAM_LENGTH);
        let is_hit = |car: &Body| car.pose.position.distance(from + way * along(car)) < BEAM_RADIUS + car.size.x / 2.0;
        let hit = police(playback).filter(is_hit).min_by(|a, b| along(a).total_cmp(&along(b)));
        let to = from + way * hit.as_ref().map_or(BEAM_LENGTH, along);
        playback.fire_beam(from, to, BEAM_SECONDS);
        playback.world_mut().carve(from, to, BEAM_RADIUS, HOLE_SECONDS);
        if let Some(car) = hit {
            playback.world_mut().explosion(to, BLAST_RADIUS / 2.0);
            traffic.spin_out(&car, way * SHOVE / 2.0);
        }
    }
}

fn police(playback: &Playback) -> impl Iterator<Item = Body> {
    playback.bodies().filter(|body| body.role == Role::Pursuer)
}

/// The place on the ground under a pixel, unless that is sky.
pub fn ground_under(view: &View, pixel: Vec2) -> Option<Vec3> {
    const DEPTH: f32 = 100.0;
    let (eye, far) = (view.unproject(pixel, 0.0), view.unproject(pixel, DEPTH));
    let share = eye.y / (eye.y - far.y);
    (share > 0.0 && share.is_finite()).then(|| eye.lerp(far, share))
}
