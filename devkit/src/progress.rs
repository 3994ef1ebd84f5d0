//! Shows how far a long run has come. A short one stays silent.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

const SILENCE: Duration = Duration::from_secs(1);
const ON_A_TERMINAL: Duration = Duration::from_millis(100);
const IN_A_LOG: Duration = Duration::from_secs(3);

pub struct Progress {
    doing: &'static str,
    start: Instant,
    next: Instant,
    /// Whether it rewrites one line, rather than adding lines.
    in_place: bool,
}

impl Progress {
    /// `has_terminal_to_itself` is false if other lines go to the terminal meanwhile.
    pub fn new(doing: &'static str, has_terminal_to_itself: bool) -> Self {
        let start = Instant::now();
        Self { doing, start, next: start + SILENCE, in_place: has_terminal_to_itself && stderr().is_terminal() }
    }

    pub fn report(&mut self, done: u64, total: u64) {
        let now = Instant::now();
        if now < self.next || done == 0 {
            return;
        }
        self.next = now + if self.in_place { ON_A_TERMINAL } else { IN_A_LOG };
        let share = done as f64 / total as f64;
        let left = (now - self.start).as_secs_f64() * (1.0 - share) / share;
        let ending = if self.in_place { "\x1b[K\r" } else { "\n" };
        _ = write!(stderr(), "{} frame {done} of {total}, {:.0}%, {left:.0} s left{ending}", self.doing, share * 100.0);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.in_place {
            _ = write!(stderr(), "\x1b[K");
        }
    }
}
