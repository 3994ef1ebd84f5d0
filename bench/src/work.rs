//! The work that is timed. All of it is seeded, so every run does the same.

use std::f32::consts::TAU;

use anyhow::Result;
pub use bench_frame::{FRAME, roll};
use smoke_core::optics::{Ball, Optics, Sink, Source};
use smoke_core::{EmitterSettings, Look, ScreenSettings, Shape, Space, Vec3, World};
use smoke_raster::Still;

/// 400 particles at 1280×720, with ships and beams.
pub fn battle_400() -> Result<Still> {
    Ok(serde_json::from_str(include_str!("../stills/battle-400.json"))?)
}

/// 10,000 particles at 1920×1080.
pub fn battle_10k() -> Result<Still> {
    Ok(serde_json::from_str(include_str!("../stills/battle-10k.json"))?)
}

/// Balls that are ready to use.
#[derive(Clone, Debug, Default)]
pub struct Balls {
    /// As one pool.
    pub balls: Vec<Ball>,
    /// How they are drawn.
    pub look: Look,
}

impl Balls {
    /// Replaces them by those of `smoke`.
    pub fn gather(&mut self, smoke: &impl Source) {
        self.balls.clear();
        smoke.visit(&mut self.balls);
    }
}

impl Source for Balls {
    fn visit(&self, sink: &mut dyn Sink) {
        sink.take(&self.balls);
    }

    fn optics(&self) -> Optics {
        Optics::new(self.look)
    }
}

/// A steady state: as many particles are born as die.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// How many there are at any time.
    pub alive: u32,
    /// The shortest life and the longest, in seconds.
    pub life: [f32; 2],
}

impl Flow {
    /// 9,000 alive, with 160 born and dying in each frame.
    pub const CHURN: Self = Self { alive: 9000, life: [0.625, 1.25] };

    /// Particles that live about three seconds, as those of an explosion do.
    pub const fn of(alive: u32) -> Self {
        Self { alive, life: [2.5, 3.5] }
    }

    fn mean_life(self) -> f32 {
        (self.life[0] + self.life[1]) / 2.0
    }

    /// An emitter that has long been running, and throws its particles up in a cone against drag.
    pub fn emitter(self, metre: f32) -> EmitterSettings {
        EmitterSettings::default()
            .with_capacity(self.alive + self.alive / 20 + 16)
            .with_emit_rate(f64::from(self.alive) / f64::from(self.mean_life()))
            .with_min_life_time(self.life[0])
            .with_max_life_time(self.life[1])
            .with_min_speed(2.0 * metre)
            .with_max_speed(4.0 * metre)
            .with_prewarm(f64::from(self.life[1]))
    }

    /// A world with that emitter.
    pub fn world(self, space: Space) -> Result<World> {
        self.world_with(space, |same| same)
    }

    /// A world with this flow's emitter, after a change to its settings.
    pub fn world_with(self, space: Space, change: impl FnOnce(EmitterSettings) -> EmitterSettings) -> Result<World> {
        let mut world = World::new(space);
        world.add_emitter_at(Vec3::ZERO, change(self.emitter(20.0 * space.default_scale())))?;
        // Deaths shuffle a pool, so it is timed only after a whole life.
        run(&mut world, self.life[1]);
        Ok(world)
    }
}

/// Updates a world for this long.
pub fn run(world: &mut World, seconds: f32) {
    (0..(seconds / FRAME) as u32).for_each(|_| _ = world.update(FRAME));
}

/// A random point of a square of ground that has `room` by `room` metres for each of `count` things.
fn scatter(index: u32, purpose: u32, count: u32, room: f32) -> Vec3 {
    Vec3::new(roll(index, purpose), 0.0, roll(index, purpose + 1)) * room * (count as f32).sqrt()
}

/// A field of smoking wrecks, one to each 30 by 30 metres, with 100 particles each.
pub fn wrecks(count: u32) -> Result<World> {
    let mut world = World::new(Space::ThreeD);
    let smoke = Flow::of(100).emitter(1.0).with_shape(Shape::Disc).with_emit_radius(4.0);
    for index in 0..count {
        world.add_emitter_at(scatter(index, 0, count, 30.0), smoke.clone().with_min_size(2.0).with_max_size(4.0))?;
    }
    run(&mut world, 1.0);
    Ok(world)
}

/// Ten lines of sight for each of those wrecks, 60 metres long and 1 to 5 above the ground.
pub fn rays(wrecks: u32) -> Vec<(Vec3, Vec3)> {
    let ray = |index| {
        let (middle, (sin, cos)) = (scatter(index, 2, wrecks, 30.0), (roll(index, 4) * TAU).sin_cos());
        let (half, height) = (Vec3::new(sin, 0.0, cos) * 30.0, |end| Vec3::Y * (1.0 + 4.0 * roll(index, end)));
        (middle - half + height(5), middle + half + height(6))
    };
    (0..10 * wrecks).map(ray).collect()
}

/// Cars that have each just laid a wall of 8 puffs, one to each 60 by 60 metres, among ten times as many pursuers.
#[derive(Clone, Debug)]
pub struct Manhunt {
    /// Cars are its first entities.
    pub world: World,
    /// Each one's entity, and where it is.
    pub pursuers: Vec<(u64, Vec3)>,
    frame: u32,
}

impl Manhunt {
    /// With this many cars.
    pub fn new(cars: u32) -> Result<Self> {
        let mut world = World::new(Space::ThreeD);
        (0..cars).try_for_each(|car| world.add_screen(car.into(), ScreenSettings::default()))?;
        world.deploy_all();
        for tenth in 0..=16 {
            for car in 0..cars {
                let yaw = roll(car, 2) * TAU;
                let driven = Space::ThreeD.heading(yaw) * 2.0 * tenth as f32;
                world.place(car.into(), scatter(car, 0, cars, 60.0) + driven, yaw);
            }
            world.update(0.1);
        }
        let pursuers: Vec<_> = (cars..11 * cars).map(|index| (index.into(), scatter(index, 0, cars, 60.0))).collect();
        pursuers.iter().for_each(|&(entity, _)| world.tag(entity, "enemy"));
        Ok(Self { world, pursuers, frame: 0 })
    }

    /// Moves each pursuer a frame along a circle of its own, at 20 metres a second.
    pub fn move_pursuers(&mut self) {
        self.frame += 1;
        for (entity, at) in &mut self.pursuers {
            let yaw = roll(*entity as u32, 3) * TAU + self.frame as f32 * FRAME;
            *at += Space::ThreeD.heading(yaw) * 20.0 * FRAME;
            self.world.place(*entity, *at, yaw);
        }
    }
}
