//! A burning building, beside 4,500 particles of macroquad-particles.

use anyhow::Result;
use bench::building::{Building, FRAMES};
use smoke_core::Space;

use crate::report::{TextTable, figure, with_spread};
use crate::rows::engines;

pub fn times() -> Result<TextTable> {
    let race = engines::macroquad("air")?;
    let mut table = TextTable::new(["an update", "ms", "times the peer's"]);
    for time in race.peers.iter().chain(&race.ours) {
        table.add([time.name.clone(), with_spread(time), figure(time.milliseconds / race.peers[0].milliseconds)]);
    }
    Ok(table)
}

pub fn sizes() -> Result<TextTable> {
    let mut table = TextTable::new(["the burning building at its end", "gas", "parcels", "a save, KB"]);
    for (name, space, unit) in [("3D", Space::ThreeD, "m³"), ("2D", Space::YUp, "m²")] {
        let mut building = Building::new(space, [4, 3])?;
        (0..FRAMES).for_each(|frame| building.play(frame));
        let world = &building.world;
        let amount: f32 = world.gases().map(|(id, _)| world.gas_amount(id)).sum();
        let (parcels, kilobytes) = (world.counts().particles, world.save().len() / 1000);
        table.add([name.into(), format!("{amount:.0} {unit}"), parcels.to_string(), kilobytes.to_string()]);
    }
    Ok(table)
}
