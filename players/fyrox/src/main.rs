//! Plays scenes and stills in Fyrox. `cargo xtask render`, `trace` and `demo` start it for `--backend fyrox`.

mod demo;
mod host;
mod overlay;
mod render;

use std::process::ExitCode;

use anyhow::Result;
use devkit::{Play, Trace};

use host::NodeHost;

fn main() -> ExitCode {
    devkit::exit(run())
}

fn run() -> Result<()> {
    match Play::from_args() {
        Play::Render(options) => render::run(&options),
        Play::Demo(options) => demo::run(&options),
        Play::Trace(options) => Trace::run(&options, &mut NodeHost::new()?),
    }
}
