//! Plays scenes and stills with wgpu. `cargo xtask render` and `trace` start it for `--backend wgpu`.

mod render;

use std::process::ExitCode;

use adapter_wgpu::scene::Direct;
use anyhow::anyhow;
use devkit::{Play, Trace};

fn main() -> ExitCode {
    devkit::exit(match Play::from_args() {
        Play::Render(options) => render::run(&options),
        Play::Trace(options) => Trace::run(&options, &mut Direct),
        Play::Demo(_) => Err(anyhow!("this player has no window")),
    })
}
