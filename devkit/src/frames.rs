//! Cuts scene time into frames.

use anyhow::{Result, bail};
use smoke_core::Outcome;
use smoke_core::limits::MAX_SECONDS;
use smoke_core::scene::{Host, Playback};

use crate::Timing;

/// An end this close to a frame's is that frame's, so `--seconds 1.366667` at 60 a second stops on frame 82.
const SNAP_SECONDS: f64 = 1e-6;

/// Frame `n` ends at `n / fps` however the playback got there, so a resumed run has the frames of a straight one.
/// The last is cut short at the end.
pub struct Frames {
    pub fps: f64,
    end: f64,
    first: u64,
    next: u64,
    last: u64,
}

impl Frames {
    /// `tail` is how long to go on after the last thing that is planned, if no end is given.
    pub fn new(timing: &Timing, playback: &Playback, fps: f64, tail: f64) -> Result<Self> {
        let (fps, now) = (timing.fps.unwrap_or(fps), playback.time());
        let planned =
            timing.presses.iter().map(|press| press.until).fold(playback.scene().scripted_seconds(), f64::max);
        let end = timing.seconds.unwrap_or((planned.max(now) + tail).min(MAX_SECONDS));
        let in_frames = |seconds: f64| {
            let nearest = (seconds * fps).round();
            if (nearest / fps - seconds).abs() < SNAP_SECONDS { nearest } else { seconds * fps }
        };
        if end < now - SNAP_SECONDS {
            bail!("--seconds {end} is a scene time, and the save is already at {now}");
        }
        let first = in_frames(now).floor() as u64 + 1;
        let frames = in_frames(end);
        let end = if frames.fract() == 0.0 { frames / fps } else { end };
        Ok(Self { fps, end, first, next: first, last: first.max(frames.ceil() as u64) })
    }

    /// There is always one, so that the entries at 0 are played.
    pub fn count(&self) -> u64 {
        self.last + 1 - self.first
    }

    pub fn played(&self) -> u64 {
        self.next - self.first
    }

    /// Plays the next frame, or returns false after the last.
    pub fn advance(&mut self, playback: &mut Playback, host: &mut dyn Host) -> bool {
        if self.next > self.last {
            return false;
        }
        let nanos = |seconds: f64| (seconds * 1e9).round();
        let until = (self.next as f64 / self.fps).min(self.end);
        let seconds = (nanos(until) - nanos(playback.time())).max(0.0) / 1e9;
        if let Outcome::Ignored(why) = playback.advance_with(seconds, host) {
            crate::say(format_args!("warning: in the frame that ends at {until} s, {why}"));
        }
        self.next += 1;
        true
    }
}
