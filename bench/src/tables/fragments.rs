//! How many fragments a GPU shades for each pixel, in all of a frame's passes, as its driver counts them.

use std::io::Write;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use bench::building::{Building, FRAMES};
use bench::work::FRAME;
use devkit::{say, workspace};
use smoke_core::{GasSettings, Level, Look, Space, Vec3, World, WorldSettings};

use crate::report::{TextTable, figure};
use crate::rows::engines::cargo_run;

/// Six seconds, by when a grenade has settled.
const SETTLING_FRAMES: u32 = 360;
/// Panes and sprites.
const THINGS: [u32; 2] = [20, 200];

/// A pass's name, its fragments for each pixel, and its milliseconds.
type Pass = (String, f64, Option<f64>);

pub fn run() -> Result<TextTable> {
    let one = grenades(&[[0.0, 0.2, 0.0]])?;
    let three = grenades(&[[0.0, 0.2, 0.0], [0.5, 0.2, 3.0], [0.5, 0.2, 6.0]])?;
    let scenes = [
        ("a grenade from 15 m", &one, facing(0.0, 15.0)),
        ("from 7 m", &one, facing(0.0, 7.0)),
        ("at its rim", &one, facing(0.0, 4.5)),
        ("inside it", &one, facing(5.0, 6.0)),
        ("three in a row", &three, facing(0.0, 4.5)),
        ("a 2D screen full of gas", &flat_gas()?, [Vec3::new(16.0, 9.0, 32.0), Vec3::new(16.0, 9.0, 0.0)]),
        ("inside the burning building", &building()?, [Vec3::new(1.0, 1.6, 9.0), Vec3::new(8.0, 1.6, 13.0)]),
    ];
    let mut table = TextTable::new(["scene", "pass", "fragments for each pixel", "ms"]);
    let milliseconds = |time: Option<f64>| time.map(figure).unwrap_or_default();
    let among_things = scenes.into_iter().filter(|(_, world, _)| !world.space().is_2d());
    let among_things =
        among_things.map(|(name, world, camera)| (format!("{name}, among things"), world, camera, THINGS));
    let bare = scenes.map(|(name, world, camera)| (name.into(), world, camera, [0; 2]));
    for (name, world, camera, things) in bare.into_iter().chain(among_things) {
        let passes = measure(&name, world, camera, things)?;
        let (fragments, time) = (passes.iter().map(|pass| pass.1).sum(), passes.iter().map(|pass| pass.2).sum());
        table.add([name, "all".into(), figure(fragments), milliseconds(time)]);
        for (pass, fragments, time) in passes {
            table.add([String::new(), pass, figure(fragments), milliseconds(time)]);
        }
    }
    Ok(table)
}

fn measure(name: &str, world: &World, camera: [Vec3; 2], things: [u32; 2]) -> Result<Vec<Pass>> {
    let folder = workspace().join("target/renders/fragments");
    std::fs::create_dir_all(&folder)?;
    let picture = folder.join(name.replace(',', "").replace(' ', "-")).with_extension("png");
    let mut command = cargo_run(&["--quiet", "--package", "bench-wgpu"]);
    command.arg(&picture).args([serde_json::to_string(&camera)?, serde_json::to_string(&things)?]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = command.spawn()?;
    let sent = process.stdin.take().context("bench-wgpu has no input")?.write_all(&world.save());
    let output = process.wait_with_output()?;
    ensure!(sent.is_ok() && output.status.success(), "wgpu failed to draw {name}");
    let (driver, passes): (String, _) = serde_json::from_slice(&output.stdout)?;
    say(format_args!("{driver} drew {}", picture.display()));
    Ok(passes)
}

/// At the height of a player's eyes, looking along z and a little down, at a point that is `distance` away.
fn facing(z: f32, distance: f32) -> [Vec3; 2] {
    let (target, (dip, ahead)) = (Vec3::new(0.0, 1.6, z), 0.01_f32.sin_cos());
    [target + Vec3::new(0.0, dip, -ahead) * distance, target]
}

fn grenades(places: &[[f32; 3]]) -> Result<World> {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(Look::Billow))?;
    world.add_level(Level::new().with_box([0.0, -0.5, 0.0], [120.0, 1.0, 120.0]))?;
    settled(world, places.iter().copied())
}

/// 32 by 18 m from above, with a grenade in every 4 by 4.5 m.
fn flat_gas() -> Result<World> {
    let settings = WorldSettings::default().with_look(Look::Billow).with_scale(0.05).with_top_down(true);
    let places = (0..32_u8).map(|at| [2.0 + 4.0 * f32::from(at % 8), 2.25 + 4.5 * f32::from(at / 8), 0.0]);
    settled(World::with_settings(Space::YDown, settings)?, places)
}

fn settled(mut world: World, grenades: impl Iterator<Item = [f32; 3]>) -> Result<World> {
    for place in grenades {
        world.add_gas_at(place, GasSettings::default())?;
    }
    (0..SETTLING_FRAMES).for_each(|_| _ = world.update(FRAME));
    Ok(world)
}

/// At its end, when the smoke has reached every room.
fn building() -> Result<World> {
    let mut building = Building::new(Space::ThreeD, [4, 3])?;
    (0..FRAMES).for_each(|frame| building.play(frame));
    building.world.tune(|settings| settings.with_look(Look::Billow))?;
    Ok(building.world)
}
