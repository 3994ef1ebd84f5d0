//! Bevy's CPU particle systems, for `cargo xtask bench`.
//!
//! Given a peer, how many particles to keep alive and the range of their lifetimes, it answers each line of standard
//! input with the nanoseconds of one frame. The peers and this program are optimized, but Bevy is not. So the time of
//! the same frame with no particles is taken off.

mod enoki;
mod firework;

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

const FRAME: f32 = 1.0 / 60.0;
/// The colour at birth, halfway and at death.
const COLORS: [LinearRgba; 3] =
    [LinearRgba::WHITE, LinearRgba::rgb(1.0, 0.5, 0.2), LinearRgba::new(0.3, 0.3, 0.3, 0.5)];

/// A steady state.
#[derive(Clone, Copy)]
struct Flow {
    births_per_second: f32,
    life: [f32; 2],
}

/// An app with one spawner, and what packs that spawner's particles for a GPU and counts them.
struct Peer {
    app: App,
    spawner: Entity,
    pack: Box<dyn FnMut(EntityRef) -> usize>,
}

impl Peer {
    fn frame(&mut self) -> (Duration, usize) {
        let (world, dt) = (self.app.world_mut(), Duration::from_secs_f32(FRAME));
        world.resource_mut::<Time>().advance_by(dt);
        world.resource_mut::<Time<Virtual>>().advance_by(dt);
        let start = Instant::now();
        world.run_schedule(Update);
        let count = black_box((self.pack)(world.entity(self.spawner)));
        (start.elapsed(), count)
    }
}

/// It has clocks, and no renderer.
fn bare_app() -> App {
    let mut app = App::new();
    app.add_plugins(TaskPoolPlugin::default()).init_resource::<Time>().init_resource::<Time<Virtual>>();
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    app
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [name, alive, shortest, longest] = &words[..] else { bail!("usage: bench-bevy PEER ALIVE SHORTEST LONGEST") };
    let (alive, life): (f32, [f32; 2]) = (alive.parse()?, [shortest.parse()?, longest.parse()?]);
    let start = match name.as_str() {
        "bevy_enoki" => enoki::start,
        "bevy_firework" => firework::start,
        _ => bail!("there is no peer {name:?}"),
    };
    let mut busy = start(Flow { births_per_second: 2.0 * alive / (life[0] + life[1]), life });
    let mut idle = start(Flow { births_per_second: 0.0, life });
    let count = (0..(1.5 * life[1] / FRAME) as u32).fold(0, |_, _| busy.frame().1);
    ensure!((count as f32 / alive - 1.0).abs() < 0.03, "it has {count} particles, not {alive}");

    for line in std::io::stdin().lines() {
        line?;
        println!("{}", busy.frame().0.saturating_sub(idle.frame().0).as_nanos());
    }
    Ok(())
}
