//! Where one frame of a chase goes, in a game that rolls back and draws on the CPU.

use anyhow::Result;
use bench::race::{Runner, in_turns, time};
use bench::work::Chase;
use smoke_core::{Look, World};
use smoke_raster::{Batch, Canvas, Capsule, Compositor, CpuPainter, DrawList, Resolution, View};

use crate::report::{Sheet, with_spread};

const SIZE: [u32; 2] = [1280, 720];
const NOW: u32 = Chase::THICKEST;
const ROLLBACK: u32 = 8;

pub fn run() -> Result<Sheet> {
    let (world, earlier) = (&Chase::world_at(NOW)?, &Chase::world_at(NOW - ROLLBACK)?);
    let [eye, target] = Chase::camera(NOW);
    let view = View::look_at(SIZE, eye, target, 1.0)?;
    let depth = &ground(&view, eye.y);
    let mut billowing = world.clone();
    billowing.tune(|settings| settings.with_look(Look::Billow))?;

    let drawing = |name: &str, world: &World, resolution: Resolution| {
        let (mut painter, mut pixels, world) = (CpuPainter::new(), vec![255; depth.len() * 4], world.clone());
        painter.style_mut().resolution = resolution;
        Runner::new(name, move || {
            Canvas::new(&mut pixels, view)?.with_depth(depth).map(|mut canvas| painter.draw(&world, &mut canvas))
        })
    };
    let (mut updated, mut copy, mut replayed) = (world.clone(), world.clone(), world.clone());
    let mut list = DrawList::new();
    let times = in_turns([
        Runner::timing_itself("an update, with blinding and 8 watchers", || {
            updated.clone_from(world);
            time(|| Chase::play(&mut updated, NOW))
        }),
        Runner::new("a clone", || copy.clone_from(world)),
        Runner::new("a hash", || world.hash()),
        Runner::new("going back, and 8 frames again", || {
            replayed.clone_from(earlier);
            (NOW - ROLLBACK..NOW).for_each(|frame| Chase::play(&mut replayed, frame));
        }),
        Runner::new("projecting and sorting", || list.draw(world, &view, &mut Nowhere)),
        drawing("that and drawing, at half size", world, Resolution::Half),
        drawing("or at full size", world, Resolution::Full),
        drawing("or at quarter size", world, Resolution::Quarter),
        drawing("or in the billow look, at half size", &billowing, Resolution::Half),
    ]);
    let mut sheet = Sheet::new([format!("a chase of {} particles", world.counts().particles), "ms".into()]);
    times.iter().for_each(|time| sheet.add([time.name.clone(), with_spread(time)]));
    Ok(sheet)
}

/// The depth of level ground, from an eye at this height.
fn ground(view: &View, height: f32) -> Vec<f32> {
    let depth = |x: u32, y: u32| {
        let drop = height - view.unproject([x as f32 + 0.5, y as f32 + 0.5], 1.0).y;
        if drop > 0.0 { height / drop } else { f32::INFINITY }
    };
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| depth(x, y))).collect()
}

struct Nowhere;

impl Compositor for Nowhere {
    fn layer(&mut self, _: &Batch) {}

    fn beam(&mut self, _: &View, _: &[Capsule]) {}
}
