//! The views, the draw list and the CPU painter.

mod beams;
mod billow;
mod classic;
mod depth;
mod hidden;
mod in_a_scene;
mod levels;
mod lights;
mod lobes;
mod order;
mod own_looks;
mod pixel_art;
mod robustness;
mod savings;
mod sight;
mod snapshots;
mod specks;
mod sprites;
mod textures;
mod views;
mod walls;

use smoke_core::optics::{Ball, Optics, Sink, Source};
use smoke_core::{BurstSettings, EmitterSettings, Layer, Look, Preset, Space, Vec3, World, WorldSettings};
use smoke_raster::{Canvas, CpuPainter, Resolution, View};

use crate::support::Rng;

const SKY: [u8; 4] = [84, 107, 135, 255];
const RESOLUTIONS: [Resolution; 3] = [Resolution::Full, Resolution::Half, Resolution::Quarter];
const LOOKS: [Look; 2] = [Look::Classic, Look::Billow];

/// One pool of balls.
struct Balls(Look, Vec<Ball>);

impl Source for Balls {
    fn visit(&self, sink: &mut dyn Sink) {
        sink.next_pool();
        sink.take(&self.1);
    }

    fn optics(&self) -> Optics {
        Optics::new(self.0)
    }
}

fn within(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.between(-reach, reach)))
}

/// Balls of every layer, within `reach` of the origin, with radii up to about half of that.
fn random_balls(rng: &mut Rng, count: u64, reach: f32) -> Vec<Ball> {
    let ball = |order: u64| {
        let (center, radius) = (within(rng, reach), reach * rng.between(0.15, 0.75).powi(2));
        let mut ball = Ball::new(*rng.pick(&Layer::ALL), center, radius, rng.between(0.02, 1.0));
        ball.color = (within(rng, 0.5) + 0.5).into();
        (ball.turn, ball.age, ball.heat) = (rng.between(0.0, 1.0), rng.between(0.0, 1.0), rng.between(0.0, 1.0));
        (ball.variant, ball.order) = (rng.below(8) as u8, order);
        ball
    };
    (0..count).map(ball).collect()
}

/// Every kind of burst, an emitter on every layer, a screen and a tunnel, within about 100 pixels of the origin.
fn random_world(rng: &mut Rng, space: Space, look: Look) -> World {
    let settings = WorldSettings::default().with_look(look).with_seed(rng.below(1 << 30) as u64);
    let mut world = World::with_settings(space, settings).unwrap();
    let (scale, flatten) = (space.default_scale(), Vec3::new(1.0, 1.0, f32::from(space == Space::ThreeD)));
    let place = |rng: &mut Rng| within(rng, 90.0 * scale) * flatten;
    for layer in Layer::ALL {
        world.add_emitter_at(place(rng), EmitterSettings::from(*rng.pick(Preset::ALL)).with_layer(layer)).unwrap();
    }
    world.add_screen(1, smoke_core::ScreenSettings::default().with_vent_seconds(0.1)).unwrap();
    world.place(1, place(rng), 0.0);
    world.deploy(1);
    for burst in [BurstSettings::smoke(), BurstSettings::smoke_cloud(), BurstSettings::explosion(50.0 * scale)] {
        world.burst(place(rng), &burst);
        world.update(rng.between(0.05, 0.6));
    }
    world.carve(place(rng), place(rng), 12.0 * scale, 2.0);
    world.update(rng.between(0.01, 0.3));
    world
}

fn painter_at(resolution: Resolution) -> CpuPainter {
    let mut painter = CpuPainter::new();
    painter.style_mut().resolution = resolution;
    painter
}

/// Draws on a plain background.
fn picture(view: View, background: [u8; 4], depth: Option<&[f32]>, draw: impl FnOnce(&mut Canvas)) -> Vec<u8> {
    let mut pixels = background.repeat((view.size()[0] * view.size()[1]) as usize);
    let canvas = Canvas::new(&mut pixels, view).unwrap();
    draw(&mut if let Some(depth) = depth { canvas.with_depth(depth).unwrap() } else { canvas });
    pixels
}

fn paint(smoke: &impl Source, view: View) -> Vec<u8> {
    picture(view, SKY, None, |canvas| CpuPainter::new().draw(smoke, canvas))
}

/// The centre of each pixel, row by row.
fn centers(view: &View) -> impl Iterator<Item = [f32; 2]> + use<> {
    let [width, height] = view.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| [x as f32 + 0.5, y as f32 + 0.5]))
}

/// The depth of the ground at y = `ground`, with a wall at `wall` over the right part of the picture.
fn ground_and_wall(view: &View, ground: f32, wall: f32) -> Vec<f32> {
    let depth = |pixel: [f32; 2]| {
        let [start, ahead] = [0.0, 1.0].map(|depth| view.unproject(pixel, depth).y);
        let to_ground = Some((ground - start) / (ahead - start)).filter(|depth| *depth > 0.0);
        let to_wall = if pixel[0] > view.size()[0] as f32 * 0.6 + pixel[1] * 0.1 { wall } else { f32::INFINITY };
        to_ground.unwrap_or(f32::INFINITY).min(to_wall)
    };
    centers(view).map(depth).collect()
}

fn largest_difference(left: &[u8], right: &[u8]) -> u8 {
    assert_eq!(left.len(), right.len());
    left.iter().zip(right).map(|(left, right)| left.abs_diff(*right)).max().unwrap()
}
