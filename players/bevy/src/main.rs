//! Plays scenes and stills in Bevy. `cargo xtask render`, `trace` and `demo` start it for `--backend bevy`.

mod backdrop;
mod demo;
mod host;
mod render;
mod walk;

use std::process::ExitCode;

use anyhow::Result;
use devkit::{Game, Play, Trace};

use host::EntityHost;

fn main() -> ExitCode {
    devkit::exit(run())
}

fn run() -> Result<()> {
    match Play::from_args() {
        Play::Render(options) => render::run(&options),
        Play::Demo(options) if options.game == Some(Game::Walk) => walk::run(),
        Play::Demo(options) => demo::run(&options),
        Play::Trace(options) => Trace::run(&options, &mut EntityHost::new()),
    }
}
