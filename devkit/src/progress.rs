//! Shows how far a long run has come, even while one frame takes long. A short run stays silent.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const SILENCE: Duration = Duration::from_secs(1);
const ON_A_TERMINAL: Duration = Duration::from_millis(100);
const IN_A_LOG: Duration = Duration::from_secs(3);

pub struct Progress {
    /// The frames that are done, and all of them.
    frames: Arc<[AtomicU64; 2]>,
    /// The reporter ends when the sender is dropped.
    reporter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `has_terminal_to_itself` is false if other lines go to the terminal meanwhile.
    pub fn new(doing: &'static str, total: u64, has_terminal_to_itself: bool) -> Self {
        let frames = Arc::new([0, total].map(AtomicU64::new));
        let (shared, start, (running, ended)) = (frames.clone(), Instant::now(), mpsc::channel());
        let in_place = has_terminal_to_itself && stderr().is_terminal();
        let reporter = thread::spawn(move || {
            let (mut pause, ending) = (SILENCE, if in_place { "\x1b[K\r" } else { "\n" });
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let [done, total] = shared.each_ref().map(|count| count.load(Relaxed));
                _ = write!(stderr(), "{doing} {}{ending}", status(done, total, start.elapsed().as_secs_f64()));
                pause = if in_place { ON_A_TERMINAL } else { IN_A_LOG };
            }
            if in_place {
                _ = write!(stderr(), "\x1b[K");
            }
        });
        Self { frames, reporter: Some((running, reporter)) }
    }

    pub fn report(&mut self, done: u64, total: u64) {
        self.frames.iter().zip([done, total]).for_each(|(count, value)| count.store(value, Relaxed));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((running, reporter)) = self.reporter.take() {
            drop(running);
            _ = reporter.join();
        }
    }
}

fn status(done: u64, total: u64, seconds: f64) -> String {
    if done == 0 {
        return format!("frame 1 of {total}, {seconds:.0} s so far");
    }
    let share = done as f64 / total as f64;
    format!("frame {done} of {total}, {:.0}%, {:.0} s left", share * 100.0, seconds * (1.0 - share) / share)
}

#[cfg(test)]
mod tests {
    use super::status;

    #[test]
    fn there_is_something_to_say_before_the_first_frame_is_done() {
        assert_eq!(status(0, 1, 4.0), "frame 1 of 1, 4 s so far");
        assert_eq!(status(10, 40, 4.0), "frame 10 of 40, 25%, 12 s left");
    }
}
