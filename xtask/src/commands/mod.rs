//! The commands, and how they start other programs.

pub mod bench;
pub mod cpu;
pub mod edit;
pub mod engine;
pub mod gallery;
pub mod new;
pub mod outside;
pub mod packages;
pub mod platforms;
pub mod schema;
pub mod semver;
pub mod test;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use devkit::Display;

/// The crates that users depend on.
const LIBRARIES: [&str; 6] =
    ["smoke-core", "smoke-raster", "adapter-macroquad", "adapter-fyrox", "adapter-wgpu", "adapter-bevy"];

/// The cargo that started us, in the root of the checkout.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(devkit::workspace());
    cargo
}

/// Builds another package's program, and runs it in the user's folder with our arguments from `first` on.
fn hand_over(build: &[&str], first: usize, display: Option<&Display>) -> Result<()> {
    let mut cargo = cargo();
    cargo.current_dir(".").args(["run", "--manifest-path"]).arg(devkit::workspace().join("Cargo.toml"));
    cargo.args(build).arg("--").args(std::env::args_os().skip(first));
    display.into_iter().for_each(|display| _ = display.apply(&mut cargo));
    let status = cargo.status().context("cannot run cargo")?;
    ensure!(status.success(), "`cargo run {}` failed ({status})", build.join(" "));
    Ok(())
}

/// Says what it runs, and fails if that does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = std::path::Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    let line = words.join(" ");
    devkit::say(format_args!("$ {line}"));
    let status = command.status().with_context(|| format!("cannot run `{line}`"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}
