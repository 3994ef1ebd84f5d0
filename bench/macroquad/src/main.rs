//! Runs one row of `cargo xtask bench` in a macroquad window, and prints the race as JSON.

use std::cell::RefCell;
use std::time::Duration;

use adapter_macroquad::optics::Profile;
use adapter_macroquad::raster::compositor::{Shadow, Volume};
use adapter_macroquad::raster::{Batch, Capsule, Compositor, DrawList, View};
use adapter_macroquad::{Painter, Shape, Space, World};
use anyhow::{Result, bail, ensure};
use bench::building::{self, Building};
use bench::race::{Race, Runner, time};
use bench::work::{FRAME, Flow};
use bench::{Simd, pictures};
use macroquad::prelude::*;
use macroquad_particles::{EmissionShape, Emitter, EmitterConfig};

const SIZE: Vec2 = vec2(1280.0, 720.0);

fn conf() -> macroquad::conf::Conf {
    let miniquad_conf = Conf { window_width: SIZE.x as i32, window_height: SIZE.y as i32, ..Conf::default() };
    // The largest batches that 16-bit indices allow, for the peer's sake.
    let (draw_call_vertex_capacity, draw_call_index_capacity) = (64_000, 96_000);
    macroquad::conf::Conf { miniquad_conf, draw_call_vertex_capacity, draw_call_index_capacity, ..Default::default() }
}

#[macroquad::main(conf)]
async fn main() {
    if let Err(error) = run(&std::env::args().nth(1).unwrap_or_default()) {
        eprintln!("error: {error:#}");
        std::process::exit(1);
    }
}

fn run(task: &str) -> Result<()> {
    let race = match task {
        "update-churn" => churn(false)?,
        "frame-churn" => churn(true)?,
        "air" => air()?,
        "submit-100k" => Sprites::new()?.race()?,
        "compare-pictures" => return Sprites::new()?.compare(),
        _ => bail!("there is no row {task:?}"),
    };
    println!("{}", serde_json::to_string(&race)?);
    Ok(())
}

fn peer(Flow { alive, life: [shortest, longest] }: Flow) -> Result<Emitter> {
    // The peer takes no dt but macroquad's, so the whole race is run within the first frame.
    ensure!(get_frame_time() == FRAME, "macroquad's first frame does not last 1/60 s");
    let mut emitter = Emitter::new(EmitterConfig {
        amount: alive,
        lifetime: longest,
        lifetime_randomness: 1.0 - shortest / longest,
        emission_shape: EmissionShape::Sphere { radius: 5.0 },
        initial_direction_spread: 0.6,
        initial_velocity: 80.0,
        initial_velocity_randomness: 0.5,
        linear_accel: -1.5,
        ..EmitterConfig::default()
    });
    // It begins with all its particles at once, and takes some lives to spread their deaths out.
    (0..600).for_each(|_| emitter.draw(SIZE / 2.0));
    Ok(emitter)
}

/// Burning buildings, beside as many particles as take the peer about a millisecond.
fn air() -> Result<Race> {
    let least: [[RefCell<_>; 2]; 2] = Default::default();
    let (mut emitter, mut ours) = (peer(Flow { alive: 4500, ..Flow::CHURN })?, Vec::new());
    for ((name, space), [small, large]) in [("3D", Space::ThreeD), ("2D", Space::YUp)].into_iter().zip(&least) {
        ours.extend(Building::new(space, [4, 3])?.runners(&format!("{name}, 12 rooms"), small));
        ours.extend(Building::new(space, [12, 10])?.runners(&format!("{name}, 120 rooms"), large));
        let mut settled = Building::new(space, [4, 3])?.settled();
        ours.push(Runner::timing_itself(format!("{name}, settled"), move || mean_update(&mut settled)));
    }
    let mut full = building::at_the_limit()?;
    ours.push(Runner::timing_itself("3D, at the limit of parcels: mean", move || mean_update(&mut full)));
    Ok(Race::run(ours, [Runner::new("macroquad-particles, 4,500", || emitter.draw(SIZE / 2.0))]))
}

/// Over as many frames as have a whole number of ticks.
fn mean_update(world: &mut World) -> Duration {
    time(|| (0..15).for_each(|_| _ = world.update(FRAME))) / 15
}

/// The peer has one call, which updates its particles and submits them. We race it with and without our drawing.
fn churn(draws: bool) -> Result<Race> {
    let mut emitter = peer(Flow::CHURN)?;
    let mut world = Flow::CHURN.world(Space::YDown)?;
    world.shift_origin(SIZE / 2.0);
    let ours = Simd::all().map(|simd| {
        let (mut world, mut painter) = (simd.world(&world), Painter::new()?);
        Ok(Runner::new(simd.name, move || (world.update(FRAME), draws.then(|| painter.draw(&world)))))
    });
    let peer = Runner::new("macroquad-particles", || emitter.draw(SIZE / 2.0));
    Ok(Race::run(ours.collect::<Result<Vec<_>>>()?, [peer]))
}

/// 100,000 small sprites, all over the window.
struct Sprites {
    world: World,
    view: View,
    /// The peer has our help in working out each one's size, colour and turn to be drawn.
    list: DrawList,
    peer: EachByItself,
}

struct EachByItself(Texture2D);

impl Compositor for EachByItself {
    fn layer(&mut self, batch: &Batch) {
        for stamp in batch.stamps {
            let (corner, [r, g, b]) = (stamp.center.truncate() + SIZE / 2.0 - stamp.radius, stamp.color);
            let size = DrawTextureParams { dest_size: Some(Vec2::splat(2.0 * stamp.radius)), ..Default::default() };
            draw_texture_ex(&self.0, corner.x, corner.y, Color::new(r, g, b, stamp.strength), size);
        }
        // This sends macroquad's batches on their way.
        set_default_camera();
    }

    // The work is plain 2D sprites with no light, so nothing else comes.
    fn shadow(&mut self, _: &View, _: &Shadow) {}

    fn volume(&mut self, _: &Volume) {}

    fn beam(&mut self, _: &View, _: &[Capsule]) {}
}

impl Sprites {
    fn new() -> Result<Self> {
        let mut world = World::new(Space::YDown);
        let smoke = Flow::of(100_000).emitter(1.0).with_shape(Shape::Box).with_emit_size(SIZE.extend(0.0));
        world.add_emitter_at(SIZE / 2.0, smoke.with_min_size(4.0).with_max_size(12.0).with_rise(1.0))?;
        (0..240).for_each(|_| _ = world.update(FRAME));
        let texture = Texture2D::from_rgba8(64, 64, &pictures::bake(64, |q| [1.0, 1.0, 1.0, Profile::TIGHT.stamp(q)]));
        let view = View::flat(SIZE.as_uvec2().into(), SIZE / 2.0, 1.0)?;
        Ok(Self { world, view, list: DrawList::new(), peer: EachByItself(texture) })
    }

    fn race(self) -> Result<Race> {
        let (Self { world, view, mut list, mut peer }, mut painter) = (self, Painter::new()?);
        let ours = Runner::new("ours", || painter.draw(&world));
        Ok(Race::run([ours], [Runner::new("draw_texture_ex", || list.draw(&world, &view, &mut peer))]))
    }

    fn compare(mut self) -> Result<()> {
        clear_background(DARKBLUE);
        Painter::new()?.draw(&self.world);
        let ours = get_screen_data();
        clear_background(DARKBLUE);
        self.list.draw(&self.world, &self.view, &mut self.peer);
        ensure!(ours.bytes.chunks(4).any(|pixel| pixel != &ours.bytes[..4]), "nothing was drawn");
        pictures::check("draw_texture_ex", ours.width(), &ours.bytes, &get_screen_data().bytes)
    }
}
