//! The `gpu` row: a default grenade under a sun and a sky at 1920 × 1080, seen from its `rim` or from `inside`.
//!
//! It answers each line of its input with the nanoseconds that one frame's smoke took, the GPU's work included. It is
//! built against earlier commits too, so it uses nothing but the adapter and macroquad.

use std::error::Error;
use std::time::{Duration, Instant};

use adapter_macroquad as smoke;
use macroquad::prelude::*;

const SIZE: [i32; 2] = [1920, 1080];
const FLOOR: [Vec3; 2] = [vec3(0.0, -0.5, 0.0), vec3(120.0, 1.0, 120.0)];
const PITCH: f32 = 0.01;
/// Six seconds, by when the gas has settled.
const FRAMES: u32 = 360;

fn conf() -> Conf {
    Conf { window_width: SIZE[0], window_height: SIZE[1], window_resizable: false, ..Conf::default() }
}

#[macroquad::main(conf)]
async fn main() {
    if let Err(error) = run(&std::env::args().nth(1).unwrap_or_default()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn run(case: &str) -> Result<(), Box<dyn Error>> {
    let (target, distance) = match case {
        "rim" => (vec3(0.0, 1.6, 0.0), 4.5),
        "inside" => (vec3(0.0, 1.6, 5.0), 6.0),
        _ => return Err(format!("there is no case {case:?}: name `rim` or `inside`").into()),
    };
    if [screen_width(), screen_height()] != SIZE.map(|side| side as f32) {
        return Err(format!("the window is not {} by {}", SIZE[0], SIZE[1]).into());
    }
    let position = target - vec3(0.0, -PITCH.sin(), PITCH.cos()) * distance;
    let camera = Camera3D { position, target, up: Vec3::Y, fovy: 1.2, ..Camera3D::default() };
    let (world, mut painter) = (grenade()?, smoke::Painter::new()?);
    painter.lights_mut().extend([smoke::Light::ambient().with_intensity(0.3), smoke::Light::sun([-1.0, -2.0, 0.5])]);

    // The driver compiles its shaders in the first frame, which is small because it may take half a minute at full size.
    let corner = Camera3D { viewport: Some((0, 0, SIZE[0] / 4, SIZE[1] / 4)), render_target: None, ..camera };
    frame(&corner, || painter.draw(&world));
    for line in std::io::stdin().lines() {
        line?;
        let (without, with) = (frame(&camera, || {}), frame(&camera, || painter.draw(&world)));
        println!("{}", with.saturating_sub(without).as_nanos());
    }
    Ok(())
}

fn grenade() -> Result<smoke::World, Box<dyn Error>> {
    let settings = smoke::WorldSettings::default().with_look(smoke::Look::Billow);
    let mut world = smoke::World::with_settings(smoke::Space::ThreeD, settings)?;
    world.add_level(smoke::Level::new().with_box(FLOOR[0].to_array(), FLOOR[1].to_array()))?;
    world.add_gas_at([0.0, 0.2, 0.0], smoke::GasSettings::default())?;
    (0..FRAMES).for_each(|_| _ = world.update(1.0 / 60.0));
    Ok(world)
}

/// The time from a frame's start until the GPU has drawn the floor and the smoke.
fn frame(camera: &Camera3D, draw_smoke: impl FnOnce()) -> Duration {
    let start = Instant::now();
    set_camera(camera);
    clear_background(SKYBLUE);
    draw_cube(FLOOR[0], FLOOR[1], None, BEIGE);
    draw_smoke();
    // This sends macroquad's batches on their way.
    set_default_camera();
    finish();
    start.elapsed()
}

#[expect(unsafe_code, reason = "macroquad has no safe way to wait for the GPU")]
fn finish() {
    // SAFETY: takes no pointer, and the window's context is current on this thread.
    unsafe { macroquad::miniquad::gl::glFinish() }
}
