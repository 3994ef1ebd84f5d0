//! What a game with a server pays for ages, packs and a history.

use allocation_counter::measure;
use anyhow::{Context, Result};
use bench::building::{Building, FRAMES};
use bench::firefight::{self, BUSIEST};
use bench::race::{Runner, in_turns, time};
use bench_frame::Map;
use smoke_core::{Cue, GasSettings, History, Space, Stock, World};

use crate::report::{TextTable, figure, with_spread};

const TICKS: u32 = 64;
const TICK: f64 = 1.0 / TICKS as f64;

pub fn times() -> Result<TextTable> {
    let start = firefight::world_at(BUSIEST - TICKS / 2)?;
    let second = |name: &str, is_recording: bool| {
        let (start, mut world, mut history) = (start.clone(), start.clone(), History::new(TICKS as usize));
        Runner::timing_itself(name, move || {
            world.clone_from(&start);
            let frames = (BUSIEST - TICKS / 2..BUSIEST + TICKS / 2).map(|frame| {
                let times = [time(|| firefight::play(&mut world, frame)), time(|| history.record(&world))];
                times[usize::from(is_recording)]
            });
            frames.sum::<std::time::Duration>() / TICKS
        })
    };
    let (mut history, mut ago) = (history_of_a_firefight()?.0, 0);
    let look_back = Runner::new("going back to a tick, and a ray there", move || {
        ago = (ago + 7) % TICKS as usize;
        history.ago(ago).map(|past| past.sight().visibility([20.0, 1.6, 20.0], [36.0, 1.6, 20.0]))
    });

    let map = Map::town(1)?;
    let late = |name: &str, stock: Stock| {
        let (empty, at) = (&map.world, map.grenades[0]);
        Runner::timing_itself(format!("the update in which {name} makes up a second"), move || {
            let mut world = empty.clone();
            time(|| (world.cued(Cue::new(1).with_age(1.0)).play_at(at, stock), world.update(TICK)))
        })
    };
    let (server, mut client) = (grenades(&map)?, map.world.clone());
    let grenade = server.gas_with_key(0).context("the grenade is gone")?;
    let bytes = server.pack(grenade)?;

    let times = in_turns([
        second("an update of the firefight", false),
        second("recording it in a history", true),
        look_back,
        late("a smoke grenade", Stock::SmokeGrenade),
        late("a frag grenade", Stock::FragGrenade),
        late("a molotov", Stock::Molotov),
        Runner::new("hashing a settled grenade", || server.hash_of(grenade)),
        Runner::new("packing it", || server.pack(grenade)),
        Runner::new("unpacking it", || client.unpack(&bytes, 0.0)),
    ]);
    let mut table = TextTable::new(["work", "ms", "updates of the firefight"]);
    for time in &times {
        table.add([time.name.clone(), with_spread(time), figure(time.milliseconds / times[0].milliseconds)]);
    }
    Ok(table)
}

pub fn sizes() -> Result<TextTable> {
    let (town, mut table) = (grenades(&Map::town(1)?)?, TextTable::new(["what", "KB"]));
    let sizes = [
        ("the largest of the town's four grenades, settled", packs(&town)?.into_iter().max().unwrap_or(0)),
        ("the burning building's three gases at its end", packs(&burnt_building()?)?.into_iter().sum()),
        ("a save of the town with its grenades, that names its level", town.save_naming_levels().len()),
        ("a whole one", town.save().len()),
        ("a history of 64 ticks of the firefight", history_of_a_firefight()?.1),
    ];
    sizes.into_iter().for_each(|(name, bytes)| table.add([name.into(), figure(bytes as f64 / 1000.0)]));
    Ok(table)
}

fn grenades(map: &Map) -> Result<World> {
    let mut world = map.world.clone();
    for (key, at) in (0_u64..).zip(map.grenades) {
        world.cued(key).add_gas_at(at, GasSettings::default())?;
    }
    world.update(6.0);
    Ok(world)
}

fn burnt_building() -> Result<World> {
    let mut building = Building::new(Space::ThreeD, [4, 3])?;
    (0..FRAMES).for_each(|frame| building.play(frame));
    Ok(building.world)
}

fn packs(world: &World) -> Result<Vec<usize>> {
    world.gases().map(|(id, _)| Ok(world.pack(id)?.len())).collect()
}

/// A second of it that ends after its busiest frame, and the most bytes that it has taken, with a tick looked at.
fn history_of_a_firefight() -> Result<(History, usize)> {
    let (mut world, mut history) = (firefight::world_at(0)?, History::new(TICKS as usize));
    let (mut bytes, mut most) = (0, 0);
    for frame in 0..BUSIEST + TICKS {
        firefight::play(&mut world, frame)?;
        bytes += measure(|| history.record(&world)).bytes_current + measure(|| _ = history.ago(0)).bytes_current;
        most = most.max(bytes);
    }
    Ok((history, most as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_settled_grenade_takes_a_kilobyte_and_a_burning_building_forty() {
        let town = packs(&grenades(&Map::town(1).unwrap()).unwrap()).unwrap();
        assert!(town.len() == 4 && town.iter().all(|&bytes| bytes <= 1000), "{town:?}");
        let building = packs(&burnt_building().unwrap()).unwrap();
        assert!(building.len() == 3 && building.iter().sum::<usize>() <= 40_000, "{building:?}");
    }

    #[test]
    fn a_second_of_a_firefights_history_takes_at_most_eight_megabytes() {
        let (history, bytes) = history_of_a_firefight().unwrap();
        assert!(history.len() == 64 && bytes <= 8_000_000, "{bytes}");
    }
}
