//! The command line, as `cargo xtask` and the engines' players both read it.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Parser, ValueEnum};
use smoke_core::limits::MAX_SECONDS;
use smoke_core::scene::Playback;
use smoke_core::{Key, Look};
use smoke_raster::View;

/// The commands that play a scene.
#[derive(Clone, Debug, Parser)]
pub enum Play {
    /// Draw a scene or a still into a PNG or WebP file. With no file: the showcase, animated
    Render(RenderOptions),
    /// Print a scene's events as JSON lines
    Trace(TraceOptions),
    /// Play a scene in a window. With no scene: a choice of small games
    Demo(DemoOptions),
}

impl Play {
    /// Reads the program's arguments, or ends it with a message.
    pub fn from_args() -> Self {
        Self::parse()
    }
}

/// What plays and draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    /// No engine and no window
    Cpu,
    /// The real macroquad, through its adapter
    Macroquad,
    /// The real Fyrox, through its adapter
    Fyrox,
    /// The real Bevy, through its adapter
    Bevy,
    /// wgpu, through its adapter, with no window
    Wgpu,
}

/// The options of `render`.
#[derive(Clone, Debug, Args)]
pub struct RenderOptions {
    /// A scene, or a still: a file with a top-level numeric `width`
    pub file: Option<PathBuf>,
    /// Where the picture goes [default: target/renders/NAME.png]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Draw every frame, into an animation, rather than the last
    #[arg(long, conflicts_with = "time")]
    pub animate: bool,
    /// How the scene is played.
    #[command(flatten)]
    pub timing: Timing,
    /// The picture's size in pixels [default: 960x540, 768x432 in an animation, or a still's own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// classic or billow [default: the file's]
    #[arg(long, value_name = "NAME", value_parser = look)]
    pub look: Option<Look>,
    /// Repaint the picture N times, and print the median milliseconds
    #[arg(long, value_name = "N")]
    pub time: Option<NonZero<u32>>,
    /// How many threads paint on the CPU [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// What draws it
    #[arg(long, value_enum, default_value = "cpu")]
    pub backend: Backend,
}

/// The options of `trace`.
#[derive(Clone, Debug, Args)]
pub struct TraceOptions {
    /// The scene file
    pub scene: PathBuf,
    /// How the scene is played.
    #[command(flatten)]
    pub timing: Timing,
    /// Write the playback's state to this file at the end
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on from a state that --save wrote
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
    /// What plays it
    #[arg(long, value_enum, default_value = "cpu")]
    pub backend: Backend,
}

/// The options of `demo`.
#[derive(Clone, Debug, Args)]
pub struct DemoOptions {
    /// The scene file, which is loaded again whenever it is saved
    pub scene: Option<PathBuf>,
    /// How the scene is played.
    #[command(flatten)]
    pub timing: Timing,
    /// classic or billow [default: the scene's]
    #[arg(long, value_name = "NAME", value_parser = look)]
    pub look: Option<Look>,
    /// The engine
    #[arg(long, value_enum, default_value = "macroquad")]
    pub backend: Backend,
    /// One of the built-in games, in its own engine
    #[arg(long, value_enum, conflicts_with_all = ["scene", "backend", "look", "seconds", "fps", "presses"])]
    pub game: Option<Game>,
}

impl DemoOptions {
    /// The engine that plays it.
    pub fn engine(&self) -> Backend {
        if self.game == Some(Game::Walk) { Backend::Bevy } else { self.backend }
    }

    /// Whether nothing says what to play, so that the player is asked.
    pub fn is_open_ended(&self) -> bool {
        let Timing { seconds, fps, presses } = &self.timing;
        self.game.is_none()
            && self.scene.is_none()
            && self.look.is_none()
            && seconds.or(*fps).is_none()
            && presses.is_empty()
    }
}

/// The built-in games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Game {
    /// A car chase with smoke screens, and a panel that tunes them
    Getaway,
    /// A stealth game, seen from above
    BreakIn,
    /// A first-person walk through a lit building, in Bevy
    Walk,
}

/// How long and how finely a scene is played, and which keys are pressed.
#[derive(Clone, Debug, Default, Args)]
pub struct Timing {
    /// The scene time at which to stop [default: a little after the last entry, waypoint or press]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Frames a second, as 60, 0.5 or 30000/1001 [default: 60, or 30 in an animation]
    #[arg(long, value_name = "N", value_parser = fps, allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// Tap a key at a time (Space@1), or hold it (KeyW@0..4). May be repeated
    #[arg(long = "press", value_name = "KEY@T[..U]")]
    pub presses: Vec<Press>,
}

impl Timing {
    /// Plans the presses.
    pub fn press_keys(&self, playback: &mut Playback) {
        if !self.presses.is_empty() && !playback.has_keyboard() {
            crate::say("warning: --press does nothing until some entity has KeyboardInput");
        }
        for press in &self.presses {
            playback.press(press.key, press.from, press.until);
        }
    }
}

/// A key that is held between two scene times, or tapped if they are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    /// The key.
    pub key: Key,
    /// In seconds.
    pub from: f64,
    /// In seconds.
    pub until: f64,
}

impl FromStr for Press {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, times) = text.split_once('@').context("expected KEY@T or KEY@T..U, as in Space@1")?;
        let (from, until) = times.split_once("..").unwrap_or((times, times));
        let press = Self { key: key.parse()?, from: seconds(from)?, until: seconds(until)? };
        ensure!(press.from <= press.until, "the hold ends before it starts");
        Ok(press)
    }
}

fn seconds(text: &str) -> Result<f64> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.with_context(|| format!("{text:?} is not a number of seconds from 0 to 1e9"))
}

fn fps(text: &str) -> Result<f64> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let fps = frames.parse().ok().zip(seconds.parse().ok()).map(|(frames, seconds): (f64, f64)| frames / seconds);
    fps.filter(|&fps| fps > 0.0 && fps <= 1e6).context("expected a number above 0, and at most 1000000")
}

fn size(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=View::MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.with_context(|| format!("expected WxH, as in 960x540, with each side from 1 to {}", View::MAX_SIDE))
}

fn look(name: &str) -> Result<Look> {
    match &*name.to_lowercase() {
        "classic" => Ok(Look::Classic),
        "billow" => Ok(Look::Billow),
        _ => bail!("expected classic or billow"),
    }
}
