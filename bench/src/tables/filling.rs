//! Smoke that fills the screen: stamps that are each about as tall as the picture.

use anyhow::Result;
use bench::race::{Runner, in_turns};
use bench::work::{Balls, roll};
use smoke_core::optics::Ball;
use smoke_core::{Layer, Look, Vec3};
use smoke_raster::{Canvas, CpuPainter, Resolution, View};

use crate::report::{Sheet, with_spread};

const SIZE: [u32; 2] = [1280, 720];
const KINDS: [(&str, Look, Layer); 3] = [
    ("a classic layer", Look::Classic, Layer::Bottom),
    ("classic sprites", Look::Classic, Layer::Sprite),
    ("billow sprites", Look::Billow, Layer::Sprite),
];

pub fn run() -> Result<Sheet> {
    let mut sheet = Sheet::new(["1280×720, filled with", "stamps", "full size, ms", "half, ms", "quarter, ms"]);
    let view = View::flat(SIZE, [0.0, 0.0], 1.0)?;
    for (name, look, layer) in KINDS {
        for count in [100, 1000] {
            let smoke = &Balls { balls: (0..count).map(|index| ball(layer, index)).collect(), look };
            let times = in_turns([Resolution::Full, Resolution::Half, Resolution::Quarter].map(|resolution| {
                let (mut painter, mut pixels) = (CpuPainter::new(), vec![255; (SIZE[0] * SIZE[1] * 4) as usize]);
                painter.style_mut().resolution = resolution;
                Runner::new(name, move || {
                    Canvas::new(&mut pixels, view).map(|mut canvas| painter.draw(smoke, &mut canvas))
                })
            }));
            sheet.add([name.into(), count.to_string()].into_iter().chain(times.iter().map(with_spread)));
        }
    }
    Ok(sheet)
}

fn ball(layer: Layer, index: u32) -> Ball {
    // Centres go past the edges, so that the corners are as thick as the middle.
    let [x, y] = [0, 1].map(|axis| (roll(index, axis) - 0.5) * (SIZE[axis as usize] + 200) as f32);
    let mut ball = Ball::new(layer, Vec3::new(x, y, 0.0), 300.0 + 200.0 * roll(index, 2), 0.6);
    (ball.order, ball.turn, ball.age) = (index.into(), roll(index, 3), 0.3);
    ball
}
