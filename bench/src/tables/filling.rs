//! Smoke that fills the screen: stamps that are each about as tall as the picture.

use anyhow::Result;
use bench::Simd;
use bench::race::{Race, Runner, in_turns};
use bench::work::{Balls, roll};
use smoke_core::optics::Ball;
use smoke_core::{Layer, Look, Vec3};
use smoke_raster::{Canvas, CpuPainter, Resolution, View};

use crate::report::{TextTable, with_spread};

const SIZE: [u32; 2] = [1280, 720];
const KINDS: [(&str, Look, Layer); 3] = [
    ("a classic layer", Look::Classic, Layer::Bottom),
    ("classic sprites", Look::Classic, Layer::Sprite),
    ("billow sprites", Look::Billow, Layer::Sprite),
];

pub fn run() -> Result<TextTable> {
    let mut table = TextTable::new(["1280×720, filled with", "stamps", "full size, ms", "half, ms", "quarter, ms"]);
    for (name, look, layer) in KINDS {
        for count in [1, 100, 1000] {
            let sizes = [Resolution::Full, Resolution::Half, Resolution::Quarter].map(|resolution| {
                let mut painter = CpuPainter::new();
                painter.style_mut().resolution = resolution;
                drawing(name, look, layer, count, painter)
            });
            let times = in_turns(sizes.into_iter().collect::<Result<Vec<_>>>()?);
            table.add([name.into(), count.to_string()].into_iter().chain(times.iter().map(with_spread)));
        }
    }
    Ok(table)
}

/// 1,000 billow stamps, beside 100.
pub fn race() -> Result<Race> {
    let billows = |name, count, painter| drawing(name, Look::Billow, Layer::Sprite, count, painter);
    let ours = Simd::all().map(|simd| billows(simd.name, 1000, simd.painter())).collect::<Result<Vec<_>>>()?;
    Ok(Race::run(ours, [billows("100 of them", 100, CpuPainter::new())?]))
}

fn drawing(name: &str, look: Look, layer: Layer, count: u32, mut painter: CpuPainter) -> Result<Runner<'static>> {
    let smoke = Balls { balls: (0..count).map(|index| ball(layer, index)).collect(), look };
    let (view, mut pixels) = (View::flat(SIZE, [0.0, 0.0], 1.0)?, vec![255; (SIZE[0] * SIZE[1] * 4) as usize]);
    Ok(Runner::new(name, move || Canvas::new(&mut pixels, view).map(|mut canvas| painter.draw(&smoke, &mut canvas))))
}

fn ball(layer: Layer, index: u32) -> Ball {
    // Centres go past the edges, so that the corners are as thick as the middle.
    let [x, y] = [0, 1].map(|axis| (roll(index, axis) - 0.5) * (SIZE[axis as usize] + 200) as f32);
    let mut ball = Ball::new(layer, Vec3::new(x, y, 0.0), 300.0 + 200.0 * roll(index, 2), 0.6);
    (ball.order, ball.turn, ball.age) = (index.into(), roll(index, 3), 0.3);
    ball
}
