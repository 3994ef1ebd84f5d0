//! The effect at any time. Going back is playing it again from the start, which comes out the same.

use adapter_macroquad::optics::{Ball, Sink, Source, Sprite};
use adapter_macroquad::{Effect, Error, World};
use macroquad::prelude::{Vec3, Vec3Swizzles};

use super::staging::{Projection, Staging};

/// A carried effect goes straight for no longer than this.
const LONGEST_STEP: f64 = 0.05;
/// An effect that has not finished by then counts as endless, and a shorter time of it is shown.
const PATIENCE: f64 = 40.0;
const ENDLESS_LENGTH: f64 = 10.0;
/// Between one round and the next.
const REST: f64 = 0.25;

/// How long an effect is, and the room that most of it takes, in metres.
#[derive(Clone, Copy)]
pub struct Extent {
    pub seconds: f64,
    pub is_endless: bool,
    pub radius: f32,
    pub top: f32,
}

pub struct Timeline {
    pub is_playing: bool,
    pub rate: f64,
    effect: Effect,
    staging: Staging,
    start: World,
    world: World,
    time: f64,
    extent: Extent,
    is_measured: bool,
}

impl Timeline {
    pub fn new() -> Self {
        let (effect, staging) = (Effect::default(), Staging::default());
        let start = staging.begin(&effect).expect("an empty effect can be played");
        let extent = Extent { seconds: 1.0, is_endless: false, radius: 0.0, top: 0.0 };
        let world = start.clone();
        Self { is_playing: true, rate: 1.0, effect, staging, start, world, time: 0.0, extent, is_measured: true }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    pub fn staging(&self) -> &Staging {
        &self.staging
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Shows another effect at the same time. If that cannot be played, the last goes on.
    pub fn show(&mut self, effect: &Effect, staging: &Staging) -> Result<(), Error> {
        if (effect, staging) != (&self.effect, &self.staging) {
            self.start = staging.begin(effect)?;
            (self.effect, self.staging, self.is_measured) = (effect.clone(), staging.clone(), false);
            let time = self.time;
            self.rewind();
            self.seek(time);
        }
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.is_playing {
            self.seek(if self.time < self.extent.seconds { self.time + seconds * self.rate } else { 0.0 });
        }
    }

    pub fn seek(&mut self, time: f64) {
        let time = time.clamp(0.0, self.extent.seconds);
        if time < self.time {
            self.rewind();
        }
        while self.time < time {
            let next = time.min(self.time + LONGEST_STEP);
            step(&mut self.world, &self.staging, [self.time, next]);
            self.time = next;
        }
    }

    fn rewind(&mut self) {
        self.world.clone_from(&self.start);
        self.time = 0.0;
    }

    /// Plays it through to find its [`Extent`], unless that is known.
    pub fn measure(&mut self) {
        if std::mem::replace(&mut self.is_measured, true) {
            return;
        }
        let (mut world, mut time) = (self.start.clone(), 0.0_f64);
        let mut survey = Survey { projection: self.staging.projection, radii: Vec::new(), tops: Vec::new() };
        let (mut radius, mut top) = (0.0_f32, 0.0_f32);
        while time < PATIENCE && world.effects().next().is_some() {
            let next = time + (0.08 * time).max(0.02);
            step(&mut world, &self.staging, [time, next]);
            time = next;
            if time < ENDLESS_LENGTH {
                world.visit(&mut survey);
                (radius, top) = (radius.max(take_most(&mut survey.radii)), top.max(take_most(&mut survey.tops)));
            }
        }
        let is_endless = world.effects().next().is_some();
        self.extent =
            Extent { seconds: if is_endless { ENDLESS_LENGTH } else { time + REST }, is_endless, radius, top };
        self.seek(self.time);
    }
}

fn step(world: &mut World, staging: &Staging, [from, to]: [f64; 2]) {
    // In the world's own whole nanoseconds, so that the steps add up to the same time however they are cut.
    let [from, to] = [from, to].map(|seconds| (seconds * 1e9).round());
    staging.carry(world, to / 1e9);
    world.update((to - from) / 1e9);
}

/// How far out and how high each particle reaches.
struct Survey {
    projection: Projection,
    radii: Vec<f32>,
    tops: Vec<f32>,
}

impl Survey {
    fn add(&mut self, center: Vec3, radius: f32) {
        let (center, radius) = (self.projection.in_metres(center), radius / self.projection.metre());
        self.radii.push(center.xz().length() + radius);
        self.tops.push(center.y + radius);
    }
}

impl Sink for Survey {
    fn take(&mut self, balls: &[Ball]) {
        balls.iter().for_each(|ball| self.add(ball.center, ball.radius));
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) {
        sprites.iter().for_each(|sprite| self.add(sprite.center, sprite.radius));
    }
}

/// What two thirds of them stay within, so that stray sparks do not push the camera away.
fn take_most(lengths: &mut Vec<f32>) -> f32 {
    lengths.sort_unstable_by(f32::total_cmp);
    let most = lengths.get(lengths.len() * 2 / 3).copied();
    lengths.clear();
    most.unwrap_or_default()
}
