//! Times several things in turns, so that whatever else the machine is doing slows them alike.

use std::time::{Duration, Instant};

pub use bench_frame::time;
use serde::{Deserialize, Serialize};

/// In its turn a runner repeats its work for at least this long.
const TURN: Duration = Duration::from_millis(20);
/// There are at least this many rounds, and more until they have taken `RACE`.
const ROUNDS: usize = 5;
const RACE: Duration = Duration::from_millis(1500);

/// One side of a race.
pub struct Runner<'a> {
    name: String,
    lap: Box<dyn FnMut() -> Duration + 'a>,
}

impl<'a> Runner<'a> {
    /// Times all of `work`.
    pub fn new<T>(name: impl Into<String>, mut work: impl FnMut() -> T + 'a) -> Self {
        Self::timing_itself(name, move || time(&mut work))
    }

    /// For work that needs setting up each time: `lap` does both, and says how long the work took.
    pub fn timing_itself(name: impl Into<String>, lap: impl FnMut() -> Duration + 'a) -> Self {
        Self { name: name.into(), lap: Box::new(lap) }
    }

    /// The median lap of one turn, in milliseconds.
    fn take_turn(&mut self) -> f64 {
        let (start, mut laps) = (Instant::now(), Vec::new());
        while start.elapsed() < TURN {
            laps.push((self.lap)().as_secs_f64() * 1e3);
        }
        quartiles(&mut laps)[1]
    }
}

/// How a runner did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Time {
    /// The runner's.
    pub name: String,
    /// The median of its turns.
    pub milliseconds: f64,
    /// Half the distance between their quartiles, as a share of that.
    pub spread: f64,
}

/// Gives each runner a turn, round after round.
pub fn in_turns<'a>(runners: impl IntoIterator<Item = Runner<'a>>) -> Vec<Time> {
    let mut runners: Vec<_> = runners.into_iter().map(|runner| (runner, Vec::new())).collect();
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < ROUNDS || start.elapsed() < RACE {
        runners.iter_mut().for_each(|(runner, turns)| turns.push(runner.take_turn()));
        rounds += 1;
    }
    let result = |(runner, mut turns): (Runner, Vec<f64>)| {
        let [low, median, high] = quartiles(&mut turns);
        Time { name: runner.name, milliseconds: median, spread: (high - low) / 2.0 / median }
    };
    runners.into_iter().map(result).collect()
}

/// Us and our peers on the same work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Race {
    /// At each SIMD level, the best first.
    pub ours: Vec<Time>,
    /// The fastest first.
    pub peers: Vec<Time>,
}

impl Race {
    /// Runs it. Neither side may be empty.
    pub fn run<'a>(ours: impl IntoIterator<Item = Runner<'a>>, peers: impl IntoIterator<Item = Runner<'a>>) -> Self {
        let ours: Vec<_> = ours.into_iter().collect();
        Self::of(ours.len(), in_turns(ours.into_iter().chain(peers)))
    }

    /// From times of which the first `count` are ours.
    pub fn of(count: usize, mut ours: Vec<Time>) -> Self {
        let mut peers = ours.split_off(count);
        peers.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        Self { ours, peers }
    }

    /// The fastest peer's time over ours.
    pub fn ratio(&self) -> f64 {
        self.peers[0].milliseconds / self.ours[0].milliseconds
    }
}

fn quartiles(values: &mut [f64]) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[(values.len() - 1) * quarter / 4])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_is_to_the_fastest_peer() {
        let steady = |name, micros| Runner::timing_itself(name, move || Duration::from_micros(micros));
        let race = Race::run([steady("ours", 250)], [steady("slow", 9000), steady("fast", 1000)]);
        assert_eq!((race.ratio(), race.peers[0].name.as_str(), race.peers[0].spread), (4.0, "fast", 0.0));
    }
}
