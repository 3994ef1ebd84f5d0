//! What lights add to the work of getting a frame ready for the GPU: gathering, sorting, lighting and packing.

use anyhow::Result;
use bench::Idle;
use bench::race::{Race, Runner, in_turns};
use bench::work::{Balls, roll};
use smoke_core::optics::Ball;
use smoke_core::{Layer, Look, Vec3};
use smoke_raster::gpu::Renderer;
use smoke_raster::{Light, View};

use crate::report::{TextTable, with_spread};

const BALLS: u32 = 5000;
const CLOUDS: u32 = 10;
/// What is lit, whether there is a sun with its shadow, and the lamps with their range.
type Case = (&'static str, bool, u32, f32);
const CASES: [Case; 4] = [
    ("no lights", false, 0, 0.0),
    ("a sun", true, 0, 0.0),
    ("a sun and 8 lamps of 12 m", true, 8, 12.0),
    ("60 lamps of 4 m", false, 60, 4.0),
];

/// A sun and 8 lamps, beside no lights.
pub fn race() -> Result<Race> {
    Ok(Race::run([listing(CASES[2])?], [listing(CASES[0])?]))
}

fn listing((name, has_sun, lamps, range): Case) -> Result<Runner<'static>> {
    let smoke = Balls { balls: (0..BALLS).map(ball).collect(), look: Look::Billow };
    let view = View::look_at([1280, 720], [0.0, 25.0, -60.0], [0.0; 3], 0.8)?;
    let mut renderer = Renderer::new();
    let lights = renderer.lights_mut();
    lights.extend((has_sun || lamps > 0).then(Light::ambient));
    lights.extend(has_sun.then(|| Light::sun([-1.0, -2.0, 0.5])));
    lights.extend((0..lamps).map(|lamp| Light::point(ball(lamp * 83).center + Vec3::Y, range)));
    Ok(Runner::new(name, move || renderer.draw(&smoke, [], &view, &mut Idle)))
}

pub fn run() -> Result<TextTable> {
    let times = in_turns(CASES.into_iter().map(listing).collect::<Result<Vec<_>>>()?);
    let mut table = TextTable::new(["5,000 balls in 10 clouds, under", "ms", "against no lights"]);
    for ((name, ..), time) in CASES.into_iter().zip(&times) {
        table.add([name.into(), with_spread(time), format!("×{:.1}", time.milliseconds / times[0].milliseconds)]);
    }
    Ok(table)
}

fn ball(index: u32) -> Ball {
    let cloud = index / (BALLS / CLOUDS);
    let scatter = |key: u32, first: u32| Vec3::from([0, 1, 2].map(|axis| roll(key, first + axis) - 0.5));
    let center = scatter(cloud, 0) * Vec3::new(60.0, 0.0, 40.0) + scatter(index, 3) * Vec3::new(9.0, 5.0, 9.0);
    let mut ball = Ball::new(Layer::Sprite, center, 0.8 + roll(index, 6), 0.6);
    (ball.order, ball.age) = (index.into(), 0.3);
    ball
}
