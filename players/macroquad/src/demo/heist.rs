//! The game's rules: a minute to take the gold, with the police behind. They apply to any scene with `loot` in it.

use std::f32::consts::TAU;

use adapter_macroquad::Key;
use adapter_macroquad::scene::{Body, Playback, Role};
use macroquad::prelude::*;

use super::traffic::{self, Traffic};

const ROUND_SECONDS: f32 = 60.0;
const LOOT_TAG: &str = "loot";
const LOOT_REACH: f32 = 3.6;
const LOOT_POINTS: u32 = 100;
/// Loot that is taken while no pursuer can see is worth this many times more.
const UNSEEN_FACTOR: u32 = 3;
const ESCAPE_POINTS: u32 = 25;
/// New loot lies within this distance of the middle, and at least half of it from the car.
const LOOT_RANGE: f32 = 54.0;
/// A pursuer that sees the car from this near is making an arrest.
const ARREST_REACH: f32 = 7.0;
const ARREST_SECONDS: f32 = 2.5;
const THROTTLE: [Key; 4] = [Key::KeyW, Key::KeyS, Key::ArrowUp, Key::ArrowDown];

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The police wait for the car to move.
    Ready,
    Running,
    Busted,
    Escaped,
}

/// A word that floats up from where points were won.
pub struct Cheer {
    pub text: String,
    pub position: Vec3,
    pub age: f32,
}

pub struct Heist {
    pub phase: Phase,
    pub seconds_left: f32,
    pub score: u32,
    /// From 0 to 1.
    pub arrest: f32,
    pub cheers: Vec<Cheer>,
    /// Set while the panel is open, so that tuning is not played against the clock.
    pub is_practice: bool,
    car: u64,
    loot: Vec<u64>,
    chasing: Vec<u64>,
}

impl Heist {
    pub fn of(playback: &Playback) -> Option<Self> {
        let is_loot = |id: &u64| playback.world().tags(*id).any(|tag| tag == LOOT_TAG);
        let loot: Vec<_> = playback.bodies().map(|body| body.entity).filter(is_loot).collect();
        Some(Self {
            phase: Phase::Ready,
            seconds_left: ROUND_SECONDS,
            score: 0,
            arrest: 0.0,
            cheers: Vec::new(),
            is_practice: false,
            car: playback.player().filter(|_| !loot.is_empty())?,
            loot,
            chasing: Vec::new(),
        })
    }

    pub fn is_unseen(&self) -> bool {
        self.phase == Phase::Running && self.chasing.is_empty()
    }

    pub fn loot<'a>(&'a self, playback: &'a Playback) -> impl Iterator<Item = Vec3> + 'a {
        self.loot.iter().filter_map(|&id| Some(playback.body(id)?.pose.position))
    }

    pub fn step(&mut self, playback: &mut Playback, traffic: &mut Traffic, dt: f32) {
        self.cheers.iter_mut().for_each(|cheer| cheer.age += dt);
        self.cheers.retain(|cheer| cheer.age < 1.0);
        let Some(car) = playback.body(self.car) else { return };
        let police: Vec<_> = playback.bodies().filter(|body| body.role == Role::Pursuer).collect();
        traffic::collide(playback, &self.loot);
        if self.phase == Phase::Running {
            self.take_loot(playback, &car);
            let has_screen = playback.world().screen(car.entity).is_some_and(|screen| screen.puffs().next().is_some());
            self.watch_police(&police, &car, has_screen, dt);
        } else {
            police.iter().for_each(|body| traffic.hold(body));
        }
        if self.phase == Phase::Busted {
            traffic.hold(&car);
        } else if self.phase == Phase::Ready && THROTTLE.iter().any(|&key| playback.world().is_key_down(key)) {
            self.phase = Phase::Running;
        }
    }

    fn take_loot(&mut self, playback: &mut Playback, car: &Body) {
        let is_reached = |loot: &Body| loot.pose.position.xz().distance(car.pose.position.xz()) < LOOT_REACH;
        let Some(loot) = self.loot.iter().filter_map(|&id| playback.body(id)).find(is_reached) else { return };
        let (points, word) =
            if self.is_unseen() { (UNSEEN_FACTOR * LOOT_POINTS, "unseen!") } else { (LOOT_POINTS, "") };
        self.win(points, word, loot.pose.position);

        let anywhere =
            || Vec2::from_angle(rand::gen_range(0.0, TAU)) * LOOT_RANGE * rand::gen_range(0.0_f32, 1.0).sqrt();
        let is_fair = |at: &Vec2| {
            at.distance(car.pose.position.xz()) > LOOT_RANGE / 2.0 && traffic::is_open(playback, *at, LOOT_REACH)
        };
        let at = std::iter::repeat_with(anywhere).take(100).find(is_fair).unwrap_or_else(anywhere);
        playback.teleport(loot.entity, vec3(at.x, loot.pose.position.y, at.y), 0.0);
    }

    fn watch_police(&mut self, police: &[Body], car: &Body, has_screen: bool, dt: f32) {
        for body in police {
            if has_screen && body.lost && self.chasing.contains(&body.entity) {
                self.win(ESCAPE_POINTS, "", body.pose.position);
            }
        }
        self.chasing = police.iter().filter(|body| !body.lost).map(|body| body.entity).collect();

        let is_close = |body: &Body| !body.lost && body.pose.position.distance(car.pose.position) < ARREST_REACH;
        let closing = if police.iter().any(is_close) && !self.is_practice { dt } else { -dt / 2.0 };
        self.arrest = (self.arrest + closing / ARREST_SECONDS).clamp(0.0, 1.0);
        self.seconds_left = (self.seconds_left - if self.is_practice { 0.0 } else { dt }).max(0.0);
        if self.arrest == 1.0 {
            self.phase = Phase::Busted;
        } else if self.seconds_left == 0.0 {
            self.phase = Phase::Escaped;
        }
    }

    fn win(&mut self, points: u32, word: &str, position: Vec3) {
        if !self.is_practice {
            self.score += points;
            self.cheers.push(Cheer { text: format!("+{points} {word}"), position, age: 0.0 });
        }
    }
}
