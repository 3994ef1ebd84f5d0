//! Whole frames of games, for `cargo xtask bench`.
//!
//! `--against` builds this same source with an earlier commit's libraries, so it uses only what the last release has.

mod cones;
pub mod firefight;
mod idle;
mod map;
pub mod rooms;
mod shooter;
mod town;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use smoke_core::World;

pub use idle::Idle;
pub use map::{HEAD, Map};
pub use shooter::{STANDING, Shooter};

/// One frame, in seconds.
pub const FRAME: f32 = 1.0 / 60.0;
/// A lap is the mean of this many frames, so that those in which gas ticks count for their share.
const LAP: u32 = 4;

/// Plays on, and says what a frame took.
pub type Lap = Box<dyn FnMut() -> Result<Duration>>;

/// The work of a row, by its name. The map is made only if the row has one.
pub fn lap(row: &str, map: impl FnOnce() -> Result<Map>) -> Result<Lap> {
    match row {
        "server" => Shooter::new(map()?)?.server(),
        "client" => Shooter::new(map()?)?.client(Idle),
        "unseen" => Shooter::new(map()?)?.unseen(),
        "bloom" => Shooter::new(map()?)?.bloom(),
        "firefight" => firefight::frames(),
        "rollback" => firefight::rollbacks(),
        "cones" => cones::frames(),
        _ => bail!("there is no row {row:?}"),
    }
}

/// Plays some frames over and over, each time from `start`. `frame` says how long its own share took.
pub fn replay(
    start: World,
    frames: std::ops::Range<u32>,
    mut frame: impl FnMut(&mut World, u32) -> Result<Duration> + 'static,
) -> Lap {
    let (mut world, mut next) = (start.clone(), frames.start);
    Box::new(move || {
        if next + LAP > frames.end {
            world.clone_from(&start);
            next = frames.start;
        }
        next += LAP;
        Ok((next - LAP..next).map(|number| frame(&mut world, number)).sum::<Result<Duration>>()? / LAP)
    })
}

/// How long `work` takes, once.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// A number from 0 to 1 that depends on nothing but its two arguments.
pub fn roll(index: u32, purpose: u32) -> f32 {
    let scramble = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (scramble(scramble(scramble(u64::from(purpose) << 32 | u64::from(index)) + 1)) >> 40) as f32 / (1 << 24) as f32
}
