//! One frame with nothing random left in it, to compare back ends with each other and with a browser.

use glam::Vec2;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use smoke_core::optics::{BILLOW_VARIANTS, Ball, Layer, Look, Optics, Sink, Source};

use crate::{Beam, Canvas, CpuPainter, DrawError, View};

/// A frame to draw. It is a [`Source`], so it takes the same way to the screen as a live world.
///
/// A player fills the [`background`](Self::background), draws the bottom layer, the [`ships`](Self::ships) and the
/// [`beams`](Self::beams), and then the top, as [`paint`](Self::paint) does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Still {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// RGBA; CSS text in a file.
    #[serde(deserialize_with = "css")]
    pub background: [u8; 4],
    /// `pixel = (point - center) * zoom + size / 2`, with y down.
    #[serde(default)]
    pub camera: Camera,
    /// How the smoke is drawn.
    #[serde(default)]
    pub look: Look,
    /// The game's own drawing, between the layers.
    #[serde(default)]
    pub ships: Vec<Ship>,
    #[serde(default)]
    particles: Vec<Particle>,
    #[serde(default)]
    beams: Vec<StillBeam>,
    #[serde(default)]
    sprites: Vec<StillSprite>,
}

/// The camera of a [`Still`].
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Camera {
    /// The point in the middle of the picture.
    pub center: Vec2,
    /// Pixels per unit.
    pub zoom: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Vec2::ZERO, zoom: 1.0 }
    }
}

/// A solid rectangle.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ship {
    /// RGBA; CSS text in a file.
    #[serde(deserialize_with = "css")]
    pub color: [u8; 4],
    /// x, y, width and height, in pixels whatever the camera.
    pub rect: [f32; 4],
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Particle {
    kind: Layer,
    position: Vec2,
    size: f32,
    shrink: f32,
    alpha: f32,
    age: f32,
    lifetime: f32,
    #[serde(default)]
    heat: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct StillBeam {
    from: Vec2,
    to: Vec2,
    fade: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct StillSprite {
    position: Vec2,
    radius: f32,
    color: [f32; 4],
}

impl Still {
    /// Its camera, or why its size or camera cannot be used.
    pub fn view(&self) -> Result<View, DrawError> {
        View::flat([self.width, self.height], self.camera.center, self.camera.zoom)
    }

    /// Its beams, in drawing order.
    pub fn beams(&self) -> impl Iterator<Item = Beam<'static>> {
        self.beams.iter().map(|line| Beam::new(line.from, line.to).with_fade(line.fade))
    }

    /// Paints the whole frame on the CPU, onto a canvas made with its [`view`](Self::view).
    pub fn paint(&self, painter: &mut CpuPainter, canvas: &mut Canvas) {
        painter.clear(self.background, canvas);
        painter.draw_bottom(self, canvas);
        self.ships.iter().for_each(|ship| canvas.fill_rect(ship.rect, ship.color));
        self.beams().for_each(|beam| painter.draw_beam(&beam, canvas));
        painter.draw_top(self, canvas);
    }
}

impl Source for Still {
    fn visit(&self, sink: &mut dyn Sink) {
        hand_over(&self.particles, sink, |particle| {
            let age = if particle.lifetime > 0.0 { (particle.age / particle.lifetime).clamp(0.0, 1.0) } else { 1.0 };
            let center = particle.position.extend(0.0);
            let mut ball = Ball::of_burst(particle.kind, center, particle.size, particle.shrink, particle.alpha, age);
            ball.heat = particle.heat;
            ball
        });
        hand_over(&self.sprites, sink, |sprite| {
            let [color @ .., alpha] = sprite.color;
            let mut ball = Ball::new(Layer::Sprite, sprite.position.extend(0.0), sprite.radius, alpha);
            ball.color = color;
            ball
        });
    }

    fn optics(&self) -> Optics {
        Optics::new(self.look)
    }
}

/// Hands over one pool, in which an item's place in the file stands for its birth number.
fn hand_over<T>(items: &[T], sink: &mut dyn Sink, to_ball: impl Fn(&T) -> Ball) {
    const CHUNK: usize = 64;
    /// Steps of this share of a turn never line up.
    const GOLDEN_TURN: f32 = 0.381_966;
    sink.next_pool();
    let mut balls = [Ball::default(); CHUNK];
    for (chunk, first) in items.chunks(CHUNK).zip((0_u32..).step_by(CHUNK)) {
        for ((ball, item), birth) in balls.iter_mut().zip(chunk).zip(first..) {
            *ball = to_ball(item);
            ball.order = birth.into();
            ball.variant = birth as u8 % BILLOW_VARIANTS;
            ball.turn = f32::from(birth as u8) * GOLDEN_TURN;
        }
        sink.take(&balls[..chunk.len()]);
    }
}

fn css<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u8; 4], D::Error> {
    let text = String::deserialize(deserializer)?;
    let color = csscolorparser::parse(&text).map_err(|_| D::Error::custom(format!("{text:?} is not a CSS colour")))?;
    Ok(color.to_rgba8())
}
