//! Plays scenes and stills in Bevy. `cargo xtask render`, `trace` and `demo` start it for `--backend bevy`.

mod backdrop;
mod demo;
mod host;
mod render;

use std::process::ExitCode;

use anyhow::Result;
use devkit::{Play, Trace};

use host::EntityHost;

fn main() -> ExitCode {
    devkit::exit(run())
}

fn run() -> Result<()> {
    match Play::from_args() {
        Play::Render(options) => render::run(&options),
        Play::Demo(options) => demo::run(&options),
        Play::Trace(options) => {
            let mut host = EntityHost::new();
            let mut trace = Trace::open(&options, &mut host)?;
            while trace.step(&mut host)? {}
            trace.finish()
        }
    }
}
