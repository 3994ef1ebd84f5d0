//! What transparent things add to a client's frame, before the GPU.

use std::hint::black_box;

use anyhow::Result;
use bench::Idle;
use bench::race::{Race, Runner};
use bench_frame::{Lap, Map, Shooter};
use smoke_raster::gpu::{Backend, Device, Draw};

/// It draws nothing, and asks for all that an adapter does while anything transparent is on screen.
struct AmongThings;

impl Backend for AmongThings {
    fn device(&mut self) -> Device {
        Idle.device().with_smoke_depths(true)
    }

    fn run(&mut self, draw: &Draw) {
        black_box(draw);
    }
}

pub fn race() -> Result<Race> {
    let shooter = || Shooter::new(Map::town(1)?);
    let runner = |name: &str, mut lap: Lap| Runner::timing_itself(name, move || lap().expect("a listing cannot fail"));
    Ok(Race::run([runner("ours", shooter()?.client(AmongThings)?)], [runner("no panes", shooter()?.client(Idle)?)]))
}
