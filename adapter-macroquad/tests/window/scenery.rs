//! What the tests draw, and what the CPU makes of the same.

use adapter_macroquad::optics::{Ball, Optics, Sink, Source};
use adapter_macroquad::raster::{Canvas, CpuPainter, View};
use adapter_macroquad::{Beam, Layer, Look, Painter};
use macroquad::camera::Camera;
use macroquad::prelude::*;
use tests::Tolerance;

pub const SIZE: [u32; 2] = [256, 160];
pub const BACKGROUND: [u8; 4] = [84, 107, 135, 255];
/// Between two ways of doing the same arithmetic.
pub const ALIKE: Tolerance = Tolerance { mean: 0.5, block: 3.0 };

pub fn window() -> Conf {
    Conf { window_width: SIZE[0] as i32, window_height: SIZE[1] as i32, ..Default::default() }
}

/// Smoke of every layer, laid out by hand so that no change to the simulation moves it. It has no symmetry.
pub struct Smoke {
    pub balls: Vec<Ball>,
    pub look: Look,
}

impl Smoke {
    /// It fills the window under no camera.
    pub fn flat(look: Look) -> Self {
        Self::placed(look, 1.0, |at| at.extend(0.0))
    }

    /// It stands about the origin, some of it on each side of z = 0.
    pub fn solid(look: Look) -> Self {
        Self::placed(look, 0.05, |at| vec3(at.x - 128.0, 150.0 - at.y, 1.2 * (at.y - 90.0)) * 0.05)
    }

    fn placed(look: Look, scale: f32, place: fn(Vec2) -> Vec3) -> Self {
        let trails = [
            (Layer::Bottom, vec2(40.0, 40.0), vec2(220.0, 70.0), 34.0, 0.6),
            (Layer::Sprite, vec2(30.0, 130.0), vec2(150.0, 115.0), 24.0, 0.7),
            (Layer::Top, vec2(120.0, 50.0), vec2(235.0, 135.0), 26.0, 0.7),
            (Layer::Flash, vec2(50.0, 45.0), vec2(80.0, 60.0), 16.0, 0.2),
        ];
        let balls = trails.into_iter().flat_map(|(layer, from, to, radius, strength)| {
            (0..12_u8).map(move |index| {
                let along = f32::from(index) / 11.0;
                let at = from.lerp(to, along) + 9.0 * Vec2::from_angle(2.4 * f32::from(index));
                let mut ball = Ball::new(layer, place(at), scale * radius * (0.7 + 0.5 * along), strength);
                (ball.color, ball.order) = ([0.9 - 0.6 * along, 0.9, 0.3 + 0.6 * along], index.into());
                (ball.variant, ball.turn, ball.age) = (index % 4, 3.7 * along, 0.6 * along);
                ball.heat = if layer == Layer::Bottom { (1.5 - 4.0 * along).max(0.0) } else { 0.0 };
                ball
            })
        });
        Self { balls: balls.collect(), look }
    }

    pub fn beam(&self) -> Beam<'static> {
        Beam::new(self.balls[13].center, self.balls[10].center)
    }

    pub fn draw(&self, painter: &mut Painter) {
        painter.draw_bottom(self);
        painter.draw_beam(&self.beam());
        painter.draw_top(self);
    }

    /// The CPU's picture. `depth` gives each pixel's, under a 3D camera.
    pub fn on_cpu(&self, view: View, depth: Option<&[f32]>) -> Vec<u8> {
        let mut pixels = BACKGROUND.repeat(view.size().iter().product::<u32>() as usize);
        self.over(&mut pixels, view, depth);
        pixels
    }

    pub fn over(&self, pixels: &mut [u8], view: View, depth: Option<&[f32]>) {
        let canvas = Canvas::new(pixels, view).unwrap();
        let mut canvas = if let Some(depth) = depth { canvas.with_depth(depth).unwrap() } else { canvas };
        let mut painter = CpuPainter::new();
        painter.draw_bottom(self, &mut canvas);
        painter.draw_beam(&self.beam(), &mut canvas);
        painter.draw_top(self, &mut canvas);
    }
}

impl Source for Smoke {
    fn visit(&self, sink: &mut dyn Sink) {
        sink.take(&self.balls);
    }

    fn optics(&self) -> Optics {
        Optics::new(self.look)
    }
}

/// The view of no camera, with this many pixels to the unit.
pub fn pixel_view(size: [u32; 2], zoom: f32) -> View {
    View::flat(size, UVec2::from(size).as_vec2() / 2.0 / zoom, zoom).unwrap()
}

pub fn view_2d(size: [u32; 2], camera: &Camera2D) -> View {
    View::from_matrix_2d(size, camera.matrix().to_cols_array()).unwrap()
}

/// The pixels of one rectangle of a picture: x, y, width and height from the top left corner.
pub fn crop(pixels: &[u8], full_width: u32, area: [usize; 4]) -> Vec<u8> {
    let [x, y, width, height] = area;
    pixels
        .chunks(4 * full_width as usize)
        .skip(y)
        .take(height)
        .flat_map(|row| &row[4 * x..][..4 * width])
        .copied()
        .collect()
}

#[track_caller]
pub fn assert_within(tolerance: Tolerance, size: [u32; 2], drawn: &[u8], expected: &[u8]) {
    let distance = tests::distance(size, drawn, expected);
    println!("{distance:.2?}");
    assert!(tolerance.admits(distance), "the picture is off by {distance:?}");
}
