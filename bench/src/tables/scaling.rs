//! What ten times as much costs at the same density, and a hundred times as much that is far away.

use std::time::Duration;

use anyhow::Result;
use bench::race::{Runner, in_turns, time};
use bench::work::{self, FRAME, Flow, Manhunt};
use smoke_core::{Space, World};

use super::{calls, far, scenes};
use crate::report::{TextTable, figure, with_spread};

pub type Lap = Box<dyn FnMut() -> Duration>;

/// What is counted, the smaller count, and the work for any count.
type Case = (&'static str, u32, fn(u32) -> Result<Lap>);

const CASES: &[Case] = &[
    ("particles", 1000, particles),
    ("particles", 10_000, particles),
    ("particles", 100_000, particles),
    ("emitters", 10, emitters),
    ("emitters", 100, emitters),
    ("pursuers", 100, pursuers),
    ("pursuers", 1000, pursuers),
    ("rays", 100, rays),
    ("rays", 1000, rays),
    ("`place` of new ids in no order", 10_000, calls::placing),
    ("`watch` in no order", 10_000, calls::watching),
    ("`unwatch`", 1000, calls::unwatching),
    ("`remove`, each with an emitter", 1000, calls::removing_with_emitters),
    ("`remove`, each with a screen", 1000, calls::removing_with_screens),
    ("`remove`, each with a watcher", 1000, calls::removing_watchers),
    ("`remove`, all in one screen", 1000, calls::removing_the_blinded),
    ("`is_blinded`, each with a screen", 100, calls::asking_who_is_blinded),
    ("`emitters_of`", 1000, calls::listing_emitters),
    ("bursts that replace the oldest", 1000, calls::replacing_the_oldest),
    ("entities of a scene, removed at once", 1000, scenes::removing_at_once),
    ("emitters of a scene, removed at their own times", 1000, scenes::removing),
    ("emitters of a scene, with waypoints at their own times", 100, scenes::turning),
    ("screens of a scene", 100, scenes::having_screens),
];

/// The work stays the same, and should cost at most twice as much.
const FAR_AWAY: &[Case] = &[
    ("chunks round a grenade and a fire", 4, far::among_chunks),
    ("tiles, and a `set_tile` after a snapshot", 65_536, far::setting_after_a_snapshot),
    ("far walls, and 50 `set_tile` with a puff each", 10, far::setting_among_walls),
    ("far carves round a grenade and a fire", 4, far::among_carves),
    ("chunks, while one and 50 walls come and go", 4, far::building_among_chunks),
    ("tags on an entity, and 100 more", 1000, far::tagging),
    ("finished emitters beside a grenade and a fire", 100, far::among_finished_emitters),
];

pub fn run() -> Result<TextTable> {
    let mut table = TextTable::new(["from", "times", "ms", "ms for more", "time", "MB", "MB for more", "memory"]);
    for (&(name, count, set_up), factor) in CASES.iter().map(|it| (it, 10)).chain(FAR_AWAY.iter().map(|it| (it, 100))) {
        let ((few, less), (many, more)) = (weigh(|| set_up(count))?, weigh(|| set_up(factor * count))?);
        let times = in_turns([few, many].map(|lap| Runner::timing_itself(name, lap)));
        let slower = times[1].milliseconds / times[0].milliseconds;
        let time = [with_spread(&times[0]), with_spread(&times[1]), format!("×{slower:.1}")];
        let memory = [figure(less), figure(more), format!("×{:.1}", more / less)];
        table.add([format!("{count} {name}"), factor.to_string()].into_iter().chain(time).chain(memory));
    }
    Ok(table)
}

/// Sets work up, and says how many megabytes it holds after a lap.
fn weigh(set_up: impl FnOnce() -> Result<Lap>) -> Result<(Lap, f64)> {
    let mut lap: Result<Lap> = Ok(Box::new(Duration::default));
    let heap = allocation_counter::measure(|| {
        lap = set_up();
        lap.iter_mut().for_each(|lap| _ = lap());
    });
    Ok((lap?, heap.bytes_current as f64 / 1e6))
}

fn updating(mut world: World) -> Lap {
    Box::new(move || time(|| world.update(FRAME)))
}

fn particles(count: u32) -> Result<Lap> {
    Ok(updating(Flow::of(count).world(Space::ThreeD)?))
}

fn emitters(count: u32) -> Result<Lap> {
    Ok(updating(work::wrecks(count)?))
}

fn pursuers(count: u32) -> Result<Lap> {
    let mut hunt = Manhunt::new(count / 10)?;
    Ok(Box::new(move || {
        hunt.move_pursuers();
        time(|| hunt.world.update(0.0))
    }))
}

fn rays(count: u32) -> Result<Lap> {
    let (mut world, rays, mut answers) = (work::wrecks(count / 10)?, work::rays(count / 10), vec![0.0; count as usize]);
    Ok(Box::new(move || {
        world.update(0.0);
        time(|| world.transmittances(&rays, &mut answers))
    }))
}
