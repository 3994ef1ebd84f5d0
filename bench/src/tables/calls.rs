//! Calls that a game makes for each of many entities, for the scaling table.

use anyhow::Result;
use bench::race::time;
use smoke_core::{EmitterSettings, ScreenSettings, Space, World, WorldSettings};

use super::scaling::Lap;

/// An entity's id, in no order.
fn id(index: u32) -> u64 {
    u64::from(index).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Times `call` for each index, on a fresh copy of a world in which `prepare` has run for each.
fn each(count: u32, prepare: impl Fn(&mut World, u32) -> Result<()>, call: fn(&mut World, u32)) -> Result<Lap> {
    let settings = WorldSettings::default().with_max_particles(count).with_replace_oldest(true);
    let mut start = World::with_settings(Space::ThreeD, settings)?;
    (0..count).try_for_each(|index| prepare(&mut start, index))?;
    start.update(0.0);
    let mut world = start.clone();
    Ok(Box::new(move || {
        world.clone_from(&start);
        time(|| (0..count).for_each(|index| call(&mut world, index)))
    }))
}

fn place(world: &mut World, index: u32) {
    world.place(id(index), [index as f32 * 20.0, 0.0, 0.0], 0.0);
}

fn remove(world: &mut World, index: u32) {
    world.remove(id(index));
}

fn add_emitter(world: &mut World, index: u32) -> Result<()> {
    Ok(world.add_emitter(id(index), EmitterSettings::default().with_capacity(1)).map(drop)?)
}

fn watch(world: &mut World, index: u32, target: u32) -> Result<()> {
    world.watch(id(index), id(target));
    Ok(())
}

/// A car that is blinded by its own one puff.
fn add_screen(world: &mut World, index: u32) -> Result<()> {
    world.add_screen(id(index), ScreenSettings::default().with_max_puffs(1).with_capacity(1))?;
    world.tag(id(index), "enemy");
    place(world, index);
    world.deploy(id(index));
    Ok(())
}

pub fn placing(count: u32) -> Result<Lap> {
    each(count, |_, _| Ok(()), place)
}

pub fn removing_with_emitters(count: u32) -> Result<Lap> {
    each(count, add_emitter, remove)
}

pub fn removing_with_screens(count: u32) -> Result<Lap> {
    each(count, add_screen, remove)
}

pub fn removing_watchers(count: u32) -> Result<Lap> {
    each(count, |world, index| watch(world, index, index / 2), remove)
}

pub fn removing_the_blinded(count: u32) -> Result<Lap> {
    let prepare = |world: &mut World, index| {
        world.tag(id(index), "enemy");
        if index == 0 { add_screen(world, 0) } else { Ok(()) }
    };
    each(count, prepare, |world, index| remove(world, index + 1))
}

pub fn watching(count: u32) -> Result<Lap> {
    each(count, |_, _| Ok(()), |world, index| world.watch(id(index), id(index / 2)))
}

pub fn unwatching(count: u32) -> Result<Lap> {
    each(count, |world, index| watch(world, index, 0), |world, index| world.unwatch(id(index), 0))
}

pub fn asking_who_is_blinded(count: u32) -> Result<Lap> {
    each(count, add_screen, |world, index| assert!(world.is_blinded(id(index))))
}

pub fn listing_emitters(count: u32) -> Result<Lap> {
    each(count, add_emitter, |world, index| assert_eq!(world.emitters_of(id(index)).count(), 1))
}

pub fn replacing_the_oldest(count: u32) -> Result<Lap> {
    each(count, |_, _| Ok(()), |world, _| _ = world.smoke([0.0, 0.0, 0.0]))
}
