//! What a guard sees, and what he does about it.

use std::f32::consts::{PI, TAU};

use adapter_macroquad::World;
use macroquad::prelude::*;

use super::map::{Map, Route};

/// His torch's cone, in radians and metres.
pub const CONE: f32 = 1.15;
pub const RANGE: f32 = 9.0;
/// Under this visibility he sees nothing.
pub const HIDDEN: f32 = 0.3;
/// Someone who comes this near is felt, even in smoke.
const TOUCH: f32 = 0.75;
/// In seconds.
const RELOAD: f32 = 0.7;
const FIRES_BLIND: f32 = 2.2;
const LOOKS_ROUND: f32 = 3.5;
const PAUSE: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    /// Walks his round.
    Calm,
    /// Goes to a noise, or to where he last saw the thief.
    Searching,
    /// Shoots at that place, until he has seen nothing there for a while.
    Firing,
    /// Out cold.
    Down,
}

pub struct Guard {
    pub id: u64,
    pub position: Vec2,
    pub angle: f32,
    pub mood: Mood,
    /// At 1 he shoots.
    pub suspicion: f32,
    /// How many tear gases he is in.
    pub gases: u32,
    round: Vec<Vec2>,
    route: Route,
    last_seen: Vec2,
    /// What is left of his pause, his search, his fire or his sleep.
    timer: f32,
    reload: f32,
}

impl Guard {
    pub fn new(id: u64, round: Vec<Vec2>, map: &Map) -> Self {
        let (position, route) = (round[0], map.route_to(round[1]));
        let (angle, mood, last_seen) = ((round[1] - position).to_angle(), Mood::Calm, position);
        Self { id, position, angle, mood, suspicion: 0.0, gases: 0, round, route, last_seen, timer: PAUSE, reload: 0.0 }
    }

    pub fn can_look(&self) -> bool {
        self.mood != Mood::Down && self.gases == 0
    }

    pub fn knock_out(&mut self, seconds: f32) {
        (self.mood, self.timer, self.suspicion) = (Mood::Down, seconds, 0.0);
    }

    pub fn hear(&mut self, noise: Vec2, map: &Map) {
        if matches!(self.mood, Mood::Calm | Mood::Searching) {
            self.search(noise, map);
        }
    }

    fn search(&mut self, place: Vec2, map: &Map) {
        (self.mood, self.timer, self.route) = (Mood::Searching, LOOKS_ROUND, map.route_to(place));
    }

    /// Returns what he shoots at, if he does. `thief` is None once there is nobody to look for.
    pub fn step(&mut self, world: &World, map: &Map, thief: Option<Vec2>, dt: f32) -> Option<Vec2> {
        self.reload -= dt;
        if self.mood == Mood::Down {
            self.timer -= dt;
            if self.timer <= 0.0 {
                self.search(self.position, map);
            }
            return None;
        }
        let sighting = thief.map(|thief| (thief, self.sight_of(world, thief))).filter(|&(_, sight)| sight > HIDDEN);
        if let Some((thief, sight)) = sighting {
            let nearness = 1.0 - self.position.distance(thief) / RANGE;
            (self.suspicion, self.last_seen) = ((self.suspicion + sight * (0.9 + 2.0 * nearness) * dt).min(1.0), thief);
            if self.suspicion == 1.0 {
                self.reload = if self.mood == Mood::Firing { self.reload } else { 0.6 * RELOAD };
                (self.mood, self.timer) = (Mood::Firing, FIRES_BLIND);
            }
        } else if self.mood != Mood::Firing {
            self.suspicion = (self.suspicion - 0.3 * dt).max(0.0);
            if self.mood == Mood::Calm && self.suspicion > 0.6 {
                self.search(self.last_seen, map);
            }
        }

        if self.gases > 0 {
            self.angle += 2.0 * dt;
        } else if self.mood == Mood::Firing {
            return self.fire(map, dt);
        } else if sighting.is_some() {
            self.turn_to(self.last_seen - self.position, dt);
        } else {
            self.walk(world, map, dt);
        }
        None
    }

    fn sight_of(&self, world: &World, thief: Vec2) -> f32 {
        match self.can_look() {
            true if self.position.distance(thief) < TOUCH => 1.0,
            true => world.sight().visibility_in_cone(self.position, self.angle, CONE, RANGE, thief),
            false => 0.0,
        }
    }

    fn fire(&mut self, map: &Map, dt: f32) -> Option<Vec2> {
        self.turn_to(self.last_seen - self.position, dt);
        self.timer -= dt;
        if self.timer <= 0.0 {
            self.search(self.last_seen, map);
        } else if self.reload <= 0.0 {
            self.reload = RELOAD;
            return Some(self.last_seen);
        }
        None
    }

    fn walk(&mut self, world: &World, map: &Map, dt: f32) {
        if let Some(heading) = self.route.heading(map, self.position) {
            let pace = if self.mood == Mood::Calm { 1.7 } else { 2.9 };
            let groping = 1.0 + 0.8 * world.density(self.position).min(1.0);
            let ahead = Vec2::from_angle(self.angle).dot(heading).max(0.0);
            self.position = map.push_out(self.position + heading * (ahead * pace / groping * dt));
            return self.turn_to(heading, dt);
        }
        self.timer -= dt;
        if self.mood == Mood::Searching {
            self.angle += TAU / LOOKS_ROUND * dt;
        }
        if self.timer <= 0.0 {
            self.round.rotate_left(usize::from(self.mood == Mood::Calm));
            (self.mood, self.timer, self.route) = (Mood::Calm, PAUSE, map.route_to(self.round[1]));
        }
    }

    fn turn_to(&mut self, way: Vec2, dt: f32) {
        let (turn, most) = ((way.to_angle() - self.angle + PI).rem_euclid(TAU) - PI, 3.5 * dt);
        self.angle += turn.clamp(-most, most);
    }
}
