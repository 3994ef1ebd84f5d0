//! `bench`: starts the benchmarks, which are a package of their own because of their peers.

use anyhow::{Context, Result, ensure};

pub fn run() -> Result<()> {
    let mut cargo = super::cargo();
    cargo.current_dir(".").args(["run", "--release", "--package", "bench", "--manifest-path"]);
    cargo.arg(devkit::workspace().join("Cargo.toml")).arg("--").args(std::env::args_os().skip(2));
    let status = cargo.status().context("cannot run cargo")?;
    ensure!(status.success(), "the benchmarks failed ({status})");
    Ok(())
}
