//! Where one frame of a firefight goes, in a game that rolls back.

use anyhow::Result;
use bench::Idle;
use bench::firefight::{self, BUSIEST, ROLLBACK};
use bench::race::{Runner, in_turns, time};
use smoke_core::World;
use smoke_core::optics::Source;
use smoke_raster::gpu::Renderer;
use smoke_raster::{Canvas, CpuPainter, Resolution, View};

use crate::report::{TextTable, with_spread};

const SIZE: [u32; 2] = [1280, 720];

pub fn run() -> Result<TextTable> {
    let (world, earlier) = (&firefight::world_at(BUSIEST)?, &firefight::world_at(BUSIEST - ROLLBACK)?);
    let mut unwatched = world.clone();
    world.watchers().for_each(|(player, other)| unwatched.unwatch(player, other));
    let view = firefight::view(SIZE)?;
    let depth = &depths(world, &view);

    let updating = |name: &str, start: &World| {
        let (start, mut world) = (start.clone(), start.clone());
        Runner::timing_itself(name, move || {
            world.clone_from(&start);
            time(|| firefight::play(&mut world, BUSIEST))
        })
    };
    let listing = |name: &str, is_lit: bool| {
        let mut renderer = Renderer::new();
        renderer.lights_mut().extend(firefight::lights().filter(|_| is_lit));
        Runner::new(name, move || renderer.draw(world, [], &view, &mut Idle))
    };
    let drawing = |name: &str, resolution: Resolution| {
        let (mut painter, mut pixels) = (CpuPainter::new(), vec![255; depth.len() * 4]);
        painter.style_mut().resolution = resolution;
        painter.lights_mut().extend(firefight::lights());
        Runner::new(name, move || {
            Canvas::new(&mut pixels, view)?.with_depth(depth).map(|mut canvas| painter.draw(world, &mut canvas))
        })
    };
    let (mut copy, mut replayed) = (world.clone(), world.clone());
    let times = in_turns([
        updating("an update, with 90 watchers", world),
        updating("the same with none", &unwatched),
        Runner::new("a clone", || copy.clone_from(world)),
        Runner::new("a hash", || world.hash()),
        Runner::new("going back, and 8 frames again", || {
            replayed.clone_from(earlier);
            (BUSIEST - ROLLBACK..BUSIEST).try_for_each(|frame| firefight::play(&mut replayed, frame))
        }),
        listing("listing for a GPU, with 9 lights", true),
        listing("the same with none", false),
        drawing("or drawing on the CPU", Resolution::Auto),
        drawing("at half size", Resolution::Half),
        drawing("at quarter size", Resolution::Quarter),
    ]);
    let (particles, effects) = (world.counts().particles, world.effects().count());
    let mut table =
        TextTable::new([format!("a firefight of {particles} particles and {effects} effects"), "ms".into()]);
    times.iter().for_each(|time| table.add([time.name.clone(), with_spread(time)]));
    Ok(table)
}

/// The depth of the level's walls, from one ray for each square of 4 by 4 pixels.
fn depths(world: &World, view: &View) -> Vec<f32> {
    const FAR: f32 = 100.0;
    let row = |y: u32| -> Vec<f32> {
        let depth = |x: u32| {
            let [near, far] = [0.0, FAR].map(|depth| view.unproject([x as f32 + 2.0, y as f32 + 2.0], depth));
            [FAR * world.clearance(near, far); 4]
        };
        (0..SIZE[0]).step_by(4).flat_map(depth).collect()
    };
    (0..SIZE[1]).step_by(4).flat_map(|y| row(y).repeat(4)).collect()
}
