//! A round of a shooter at its busiest.

use std::f32::consts::TAU;

use anyhow::Result;
use smoke_core::{GasSettings, Look, Space, Stock, Vec3, WatchSettings, World, WorldSettings};
use smoke_raster::gpu::Renderer;
use smoke_raster::{Light, View};

use crate::rooms::{ROOM, mesh};
use crate::{FRAME, Idle, Lap, replay, roll, time};

/// The frame by which every gas has filled its space and every effect is playing.
pub const BUSIEST: u32 = 240;
/// How many frames are played again.
pub const ROLLBACK: u32 = 8;
const PLAYERS: u32 = 10;
const HEAD: Vec3 = Vec3::new(0.0, 1.6, 0.0);
/// Each effect, how many of it there are, and how many frames before the busiest they begin.
const EFFECTS: [(Stock, u32, u32); 5] = [
    (Stock::Campfire, 4, BUSIEST),
    (Stock::Molotov, 2, 120),
    (Stock::FragGrenade, 2, 30),
    (Stock::BulletImpact, 8, 12),
    (Stock::MuzzleFlash, 4, 2),
];

/// The middle of the floor of one of the twelve rooms that are fought over.
fn room(index: u32) -> Vec3 {
    Vec3::new((index % 4) as f32 + 2.5, 0.0, (index / 4 % 3) as f32 + 2.5) * ROOM as f32
}

/// The world as a frame begins: ten players who all watch each other, and eight gases, among 10,000 triangles.
pub fn world_at(frame: u32) -> Result<World> {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(Look::Billow))?;
    world.add_level(mesh(10_000).level())?;
    let eye_to_eye = WatchSettings::default().with_eye_offset(HEAD).with_target_offset(HEAD);
    for player in 0..u64::from(PLAYERS) {
        for other in (0..PLAYERS.into()).filter(|&other| other != player) {
            world.watch_with(player, other, eye_to_eye.clone())?;
        }
    }
    for gas in [1, 2, 3, 5, 6, 8, 10, 11] {
        world.add_gas_at(room(gas) + Vec3::new(0.5, 0.2, 0.5), GasSettings::default())?;
    }
    (0..frame).try_for_each(|frame| play(&mut world, frame))?;
    Ok(world)
}

/// Does what a game does in one frame. Each player fires ten times a second, which keeps 150 holes open.
pub fn play(world: &mut World, frame: u32) -> Result<()> {
    for player in 0..PLAYERS {
        let at = position(player, frame);
        world.place(player.into(), at, 0.0);
        if (frame + player).is_multiple_of(6) {
            let miss = Vec3::from([0, 1, 2].map(|axis| roll(frame * PLAYERS + player, axis) - 0.5));
            world.pierce(at + HEAD, position((player + 3) % PLAYERS, frame) + HEAD + miss, 0.1, 1.5);
        }
    }
    for (kind, &(stock, count, _)) in (0..).zip(&EFFECTS).filter(|(_, (.., before))| frame + before == BUSIEST) {
        for copy in 0..count {
            let aside = Vec3::new(roll(copy, 2 * kind) - 0.5, 0.02, roll(copy, 2 * kind + 1) - 0.5) * 6.0;
            world.play_at(room(5 * copy + kind) + aside, stock)?;
        }
    }
    world.update(FRAME);
    Ok(())
}

/// The players run up and down the three rows of rooms, in line with the doors.
fn position(player: u32, frame: u32) -> Vec3 {
    let swing = (frame as f32 * FRAME * 0.3 + roll(player, 0) * TAU).sin();
    room(player % 3 * 4) + Vec3::X * (1.0 + swing) * 1.5 * ROOM as f32
}

/// The sky, a sun with its shadow, and a lamp in each of eight rooms.
pub fn lights() -> impl Iterator<Item = Light> {
    let lamps = (0..8).map(|lamp| Light::point(room(lamp) + Vec3::Y * 2.7, 12.0));
    [Light::ambient(), Light::sun([-1.0, -2.0, 0.5])].into_iter().chain(lamps)
}

/// From a clear room, through its door into the smoke.
pub fn view(size: [u32; 2]) -> Result<View> {
    Ok(View::look_at(size, room(4) + HEAD - Vec3::X * 2.0, room(6) + HEAD, 1.0)?)
}

/// An update and a lit listing, in the frames round the busiest.
pub(crate) fn frames() -> Result<Lap> {
    let (view, mut renderer, frames) = (view([1280, 720])?, Renderer::new(), BUSIEST - 2..BUSIEST + 2);
    renderer.lights_mut().extend(lights());
    Ok(replay(world_at(frames.start)?, frames, move |world, frame| {
        Ok(time(|| (play(world, frame), renderer.draw(world, [], &view, &mut Idle))))
    }))
}

/// Going back, and playing the frames up to the busiest again.
pub(crate) fn rollbacks() -> Result<Lap> {
    let (earlier, mut world) = (world_at(BUSIEST - ROLLBACK)?, world_at(BUSIEST)?);
    Ok(Box::new(move || {
        Ok(time(|| {
            world.clone_from(&earlier);
            (BUSIEST - ROLLBACK..BUSIEST).try_for_each(|frame| play(&mut world, frame))
        }))
    }))
}
