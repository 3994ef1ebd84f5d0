//! Plays scenes and stills in Fyrox. `cargo xtask render`, `trace` and `demo` start it for `--backend fyrox`.

#[path = "../game/camera.rs"]
mod camera;
mod demo;
mod host;
mod render;
mod rig;
mod sheet;

use std::process::ExitCode;

use anyhow::Result;
use xtask::{Play, Trace};

use host::NodeHost;

fn main() -> ExitCode {
    xtask::exit(run())
}

fn run() -> Result<()> {
    match Play::from_args() {
        Play::Render(options) => render::run(&options),
        Play::Demo(options) => demo::run(&options),
        Play::Trace(options) => {
            let mut host = NodeHost::new()?;
            let mut trace = Trace::open(&options, &mut host)?;
            while trace.step(&mut host)? {}
            trace.finish()
        }
    }
}
