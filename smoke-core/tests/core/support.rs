use proptest::test_runner::{Config, RngSeed};
use smoke_core::optics::{Ball, Source};
use smoke_core::*;

/// Seeded and quick. `FUZZ_SCALE=100` runs a hundred times the cases, and `FUZZ_SEED` picks others.
pub fn cases(count: u32) -> Config {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let rng_seed = RngSeed::Fixed(number("FUZZ_SEED", 1).into());
    Config { cases: count * number("FUZZ_SCALE", 1), rng_seed, failure_persistence: None, ..Config::default() }
}

/// Random numbers that follow from a seed.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes());
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f32) as usize].clone()
    }

    /// From -1 to 1 along each axis.
    pub fn in_cube(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-1.0, 1.0)))
    }
}

pub fn balls(smoke: &impl Source) -> Vec<Ball> {
    let mut balls = Vec::new();
    smoke.visit(&mut balls);
    balls
}

/// In an order that the way of cutting time cannot change.
pub fn sorted_balls(smoke: &impl Source) -> Vec<Ball> {
    let mut balls = balls(smoke);
    balls.sort_by(|a, b| (a.order, a.variant).cmp(&(b.order, b.variant)).then(a.radius.total_cmp(&b.radius)));
    balls
}

pub fn mean_center(smoke: &impl Source) -> Vec3 {
    let balls = balls(smoke);
    assert!(!balls.is_empty());
    balls.iter().map(|ball| ball.center).sum::<Vec3>() / balls.len() as f32
}

/// Runs for `seconds` at `fps`, and returns every event.
pub fn run(world: &mut World, seconds: f64, fps: f64) -> Vec<Event> {
    run_with(world, seconds, fps, |_, _| ())
}

/// `before` is given the time at which each frame will end.
pub fn run_with(world: &mut World, seconds: f64, fps: f64, mut before: impl FnMut(&mut World, f64)) -> Vec<Event> {
    let (mut events, mut now) = (Vec::new(), 0.0);
    for frame in 1.. {
        let end = ((f64::from(frame) / fps).min(seconds) * 1e9).round() / 1e9;
        before(world, end);
        world.update(end - now);
        events.extend(world.events());
        now = end;
        if now >= seconds - 1e-9 {
            break;
        }
    }
    events
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_close(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

pub const CAR: u64 = 1;
pub const COP: u64 = 2;

/// A world with one of everything.
pub fn busy_world(space: Space) -> World {
    let settings = WorldSettings::default().with_seed(7).with_scale(0.05).with_wind([0.6, 0.0, 0.3]);
    let mut world = World::with_settings(space, settings).unwrap();
    world.add_screen(CAR, ScreenSettings::default().with_recharge_seconds(2.0).with_turbulence(0.3)).unwrap();
    world.add_collider(CAR, ColliderSettings::cuboid([2.0, 1.0, 4.0]).with_response(Response::Pass)).unwrap();
    world.add_collider(3, ColliderSettings::sphere(2.0).with_response(Response::Bounce)).unwrap();
    world.place(3, [4.0, 4.0, 0.0], 0.0);
    world.tag(COP, "enemy");
    world.watch(COP, CAR);
    world.add_emitter(CAR, Preset::Exhaust.settings().with_local(true)).unwrap();
    world.add_emitter(COP, Preset::Dust).unwrap();
    world.add_emitter_at([4.0, 0.0, 0.0], Preset::Fire).unwrap();
    let pulses =
        EmitterSettings::default().with_duration(0.5).with_looping(true).with_bursts([TimedBurst::new(0.1, 5)]);
    world.add_emitter_at([-4.0, 0.0, 0.0], pulses).unwrap();
    world
}

/// One sixtieth of a second of a chase round a circle. It repeats every 240 frames.
pub fn busy_frame(world: &mut World, frame: u32) {
    let space = world.space();
    for (entity, lag) in [(CAR, 0), (COP, 210)] {
        let turn = ((frame + lag) % 240) as f32 / 240.0 * std::f32::consts::TAU;
        world.place(entity, space.heading(turn) * 10.0, turn + 1.57);
    }
    match frame % 120 {
        5 => world.key_down(Key::Space),
        9 => world.key_up(Key::Space),
        20 => assert_eq!(world.explosion([3.0, 1.0, 2.0], 3.0), Outcome::Done),
        50 => assert_eq!(world.carve([-12.0, 0.5, 0.0], [12.0, 0.5, 0.0], 1.0, 0.8), Outcome::Done),
        _ => {}
    }
    world.update(1.0 / 60.0);
}

pub fn busy_after(space: Space, frames: u32) -> World {
    let mut world = busy_world(space);
    (0..frames).for_each(|frame| busy_frame(&mut world, frame));
    world
}
