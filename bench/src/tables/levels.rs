//! Smoke indoors: what the size of a level costs, and a grenade, and bullet holes.

use std::time::Duration;

use anyhow::Result;
use bench::race::{Runner, in_turns, time};
use bench::rooms::{mesh, tiles};
use bench::work::{Balls, FRAME, roll};
use smoke_core::{GasSettings, Level, Look, Preset, Space, Vec3, World, WorldSettings};
use smoke_raster::{Canvas, CpuPainter, View};

use crate::report::{TextTable, figure, with_spread};

/// In the second room along both axes, so that it has doors on every side.
const GRENADE: Vec3 = Vec3::new(12.5, 0.2, 12.5);
const RAYS: u32 = 1000;
const HOLES: u32 = 150;

/// What is counted, and a level with about that many.
type Kind = (&'static str, fn(u32) -> Level);
const KINDS: [Kind; 2] = [("tiles", tiles), ("triangles", |count| mesh(count).level())];

fn world_with(level: Level) -> Result<World> {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(Look::Billow))?;
    world.add_level(level)?;
    Ok(world)
}

fn play(world: &mut World, seconds: f32) {
    (0..(seconds / FRAME) as u32).for_each(|_| _ = world.update(FRAME));
}

/// A point at chest height, in or beside the grenade's room.
fn spot(index: u32, purpose: u32) -> Vec3 {
    let [x, y, z] = [0, 1, 2].map(|axis| roll(index, 3 * purpose + axis) - 0.5);
    GRENADE + Vec3::new(12.0 * x, 1.2 + y, 12.0 * z)
}

fn cast_rays(world: &World) -> f32 {
    (0..RAYS).map(|ray| world.visibility(spot(ray, 0), spot(ray, 1))).sum()
}

/// A grenade's gas, a fire and a chimney, in a small level and in a large one.
pub fn sizes() -> Result<TextTable> {
    let mut table = TextTable::new(["the same smoke", "1,000, ms", "100,000, ms", "time"]);
    for (name, level) in KINDS {
        let smoky = |count: u32| {
            let mut world = world_with(level(count))?;
            world.add_gas_at(GRENADE, GasSettings::default())?;
            world.add_emitter_at(GRENADE + Vec3::X * 2.5, Preset::Fire)?;
            world.add_emitter_at(GRENADE - Vec3::Z * 2.5, Preset::Chimney)?;
            play(&mut world, 4.0);
            anyhow::Ok(world)
        };
        let worlds = [smoky(1000)?, smoky(100_000)?];
        type Work = fn(&mut World, &mut Balls) -> Duration;
        let works: [(&str, Work); 3] = [
            ("an update, and its balls", |world, balls| time(|| (world.update(FRAME), balls.gather(world)))),
            ("1,000 rays", |world, _| time(|| cast_rays(world))),
            ("a clone and a hash", |world, _| time(|| world.clone().hash())),
        ];
        for (work_name, work) in works {
            let times = in_turns(worlds.iter().map(|start| {
                let (mut world, mut balls) = (start.clone(), Balls::default());
                Runner::timing_itself(name, move || {
                    world.clone_from(start);
                    // Six frames span a tick of the gas.
                    (0..6).map(|_| work(&mut world, &mut balls)).sum::<Duration>() / 6
                })
            }));
            let ratio = format!("×{:.2}", times[1].milliseconds / times[0].milliseconds);
            table.add([format!("{name}: {work_name}"), with_spread(&times[0]), with_spread(&times[1]), ratio]);
        }
    }
    Ok(table)
}

/// From a game's own arrays to a level in a world.
pub fn loading() -> Result<TextTable> {
    let mut table = TextTable::new(["triangles", "ms", "ns each", "MB kept", "MB at the peak", "bytes kept each"]);
    let meshes = [10_000, 100_000, 1_000_000].map(mesh);
    let times = in_turns(meshes.iter().map(|mesh| Runner::new("loading", || world_with(mesh.level()))));
    for (mesh, time) in meshes.iter().zip(times) {
        let mut world = None;
        let heap = allocation_counter::measure(|| world = Some(world_with(mesh.level())));
        world.transpose()?;
        let (count, kept) = (mesh.indices.len() as f64, heap.bytes_current as f64);
        let figures = [time.milliseconds * 1e6 / count, kept / 1e6, heap.bytes_max as f64 / 1e6, kept / count];
        table.add([count.to_string(), with_spread(&time)].into_iter().chain(figures.map(figure)));
    }
    Ok(table)
}

/// Each frame from the throw until the gas has settled. A frame's time is its median over several throws.
pub fn grenade() -> Result<TextTable> {
    const THROWS: usize = 15;
    const FRAMES: usize = 180;
    let mut table = TextTable::new(["a grenade's first 3 s", "mean frame, ms", "worst, ms", "which is frame"]);
    let indoors = KINDS.map(|(name, level)| (format!("among 100,000 {name}"), level(100_000)));
    for (name, level) in [("in the open".into(), Level::from_rows(["."], 1.0))].into_iter().chain(indoors) {
        let (empty, mut balls) = (world_with(level)?, Balls::default());
        let mut frames = [[Duration::ZERO; THROWS]; FRAMES];
        for throw in 0..THROWS {
            let mut world = empty.clone();
            frames[0][throw] = time(|| world.add_gas_at(GRENADE, GasSettings::default()));
            for frame in &mut frames {
                frame[throw] += time(|| (world.update(FRAME), balls.gather(&world)));
            }
        }
        let frames = frames.map(|mut throws| throws.select_nth_unstable(THROWS / 2).1.as_secs_f64() * 1e3);
        let worst = (0..FRAMES).max_by(|&a, &b| frames[a].total_cmp(&frames[b])).unwrap_or_default();
        table.add([
            name,
            figure(frames.iter().sum::<f64>() / FRAMES as f64),
            figure(frames[worst]),
            (worst + 1).to_string(),
        ]);
    }
    Ok(table)
}

/// Ten machine guns' holes, beside the same gas with none.
pub fn holes() -> Result<TextTable> {
    const SIZE: [u32; 2] = [1280, 720];
    let mut table = TextTable::new(["a grenade in the open", "an update, ms", "1,000 rays, ms", "drawing, ms"]);
    let shot_at = |aside: Option<f32>| {
        let mut world = world_with(Level::from_rows(["."], 1.0))?;
        world.add_gas_at(GRENADE, GasSettings::default())?;
        play(&mut world, 3.0);
        for (hole, aside) in (0..HOLES).filter_map(|hole| Some((hole, Vec3::Z * aside?))) {
            let [muzzle, target] = [(hole % 10, 2, -15.0), (hole, 3, 15.0)]
                .map(|(index, purpose, x)| spot(index, purpose).with_x(GRENADE.x + x));
            world.pierce(muzzle + aside, target + aside, 0.1, 10.0);
        }
        world.update(FRAME);
        anyhow::Ok(world)
    };
    let cases = [("no holes", None), ("150 that miss it", Some(20.0)), ("150 fired at it", Some(0.0))];
    let worlds = cases.iter().map(|&(_, aside)| shot_at(aside)).collect::<Result<Vec<_>>>()?;
    let view = View::look_at(SIZE, GRENADE + Vec3::new(-9.0, 1.5, -6.0), GRENADE + Vec3::Y, 1.0)?;
    let times = in_turns(worlds.iter().flat_map(|world| {
        let (mut updated, mut painter) = (world.clone(), CpuPainter::new());
        let mut pixels = vec![255; (SIZE[0] * SIZE[1] * 4) as usize];
        [
            Runner::timing_itself("update", move || {
                updated.clone_from(world);
                time(|| updated.update(FRAME))
            }),
            Runner::new("rays", || cast_rays(world)),
            Runner::new("drawing", move || {
                Canvas::new(&mut pixels, view).map(|mut canvas| painter.draw(world, &mut canvas))
            }),
        ]
    }));
    for ((name, _), times) in cases.into_iter().zip(times.chunks(3)) {
        table.add([name.into()].into_iter().chain(times.iter().map(with_spread)));
    }
    Ok(table)
}
