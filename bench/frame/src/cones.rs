//! A game from above: ten guards, each with a vision cone, in rooms round a grenade.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use smoke_core::{GasSettings, Level, Look, Space, Vec2, World, WorldSettings};

use crate::{FRAME, Lap, replay, time};

/// In pixels, which is a metre. A room is twelve of them.
const TILE: f32 = 20.0;
/// In a doorway.
const GRENADE: Vec2 = Vec2::new(24.5 * TILE, 18.0 * TILE);
const STANDING: std::ops::Range<u32> = 300..780;

/// An update, and the cones.
pub fn frames() -> Result<Lap> {
    let is_wall = |across: u32, along: u32| across.is_multiple_of(12) && !(5..7).contains(&(along % 12));
    let is_solid = |x: u32, y: u32| is_wall(x, y) || is_wall(y, x) || x % 6 == 3 && y % 6 == 3;
    let mut world = World::with_settings(Space::YDown, WorldSettings::default().with_look(Look::Billow))?;
    world.add_level(Level::from_tiles([49, 37], TILE, is_solid))?;
    let clear = area_seen(&world, 0);
    world.add_gas_at(GRENADE, GasSettings::default())?;
    (0..STANDING.start).for_each(|_| _ = world.update(FRAME));
    ensure!(area_seen(&world, 0) < 0.8 * clear, "the smoke hides next to nothing from the guards");
    Ok(replay(world, STANDING, |world, frame| Ok(time(|| (world.update(FRAME), area_seen(world, frame))))))
}

/// Each guard stands 8 m from the grenade, and sweeps his cone across it.
fn area_seen(world: &World, frame: u32) -> f32 {
    let cone = |guard: u32| {
        let angle = (guard % 5) as f32 * 0.27 - 0.54 + (guard / 5) as f32 * 0.5 * TAU;
        let eye = GRENADE + Vec2::from_angle(angle) * 8.0 * TILE;
        let facing = Vec2::from_angle(angle + 0.4 * (frame as f32 * FRAME + guard as f32).sin()) * -1.0;
        let corners = world.sight().polygon(eye, facing, 1.2, 15.0 * TILE, 0.3, 64);
        corners.map(|corner: Vec2| corner.distance_squared(eye)).sum::<f32>()
    };
    (0..10).map(cone).sum()
}
