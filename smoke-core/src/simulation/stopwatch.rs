//! Times the stages of a frame. Nothing that it reads goes into a world's state.

use std::time::Duration;

/// Gives the seconds since any fixed moment, as macroquad's `get_time` does.
pub type Clock = fn() -> f64;

/// Says how long each stage took since the one before.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    /// The system's at first.
    pub clock: Clock,
    last: f64,
}

impl Stopwatch {
    /// The first stage begins.
    pub fn start(&mut self) {
        self.last = (self.clock)();
    }

    /// One stage ends, and the next begins.
    pub fn lap(&mut self) -> Duration {
        let began = self.last;
        self.start();
        Duration::try_from_secs_f64(self.last - began).unwrap_or_default()
    }
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { clock: system_clock, last: 0.0 }
    }
}

/// In a browser the standard library has none, so time stands still.
fn system_clock() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    if cfg!(all(target_family = "wasm", target_os = "unknown")) { 0.0 } else { START.elapsed().as_secs_f64() }
}
