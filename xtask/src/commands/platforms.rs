//! `platforms`: checks from Linux what can be checked of other machines.

use anyhow::Result;
use clap::ValueEnum;
use devkit::{builds, say, workspace};
use xtask::toolchain::cargo_for;

use super::packages;

#[derive(clap::Args)]
pub struct Options {
    /// Only these [default: all]
    #[arg(value_enum)]
    platforms: Vec<Platform>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Platform {
    /// The pinned hash is the same on 64-bit Arm, under qemu
    Aarch64,
    /// Everything compiles for Windows, tests included
    Windows,
    /// Everything compiles for macOS, tests included
    Macos,
    /// A Bevy game draws smoke in Chromium
    Web,
    /// Bevy's adapter compiles with fewer features, as a server or a 2D game has it
    Lean,
}

pub fn run(Options { platforms }: &Options) -> Result<()> {
    for platform in if platforms.is_empty() { Platform::value_variants() } else { platforms } {
        match platform {
            Platform::Aarch64 => hash_on_arm()?,
            Platform::Windows => check("x86_64-pc-windows-msvc", &[])?,
            Platform::Macos => check("aarch64-apple-darwin", &["--config", "paths=['xtask/silent-audio']"])?,
            Platform::Web => bevy_in_a_browser()?,
            Platform::Lean => bevy_with_fewer_features()?,
        }
    }
    say("All platforms passed.");
    Ok(())
}

fn check(target: &str, options: &[&str]) -> Result<()> {
    say(format_args!("Checking for {target}"));
    builds::ALL.into_iter().try_for_each(|packages| {
        let mut cargo = cargo(target)?;
        cargo.args(["check", "--all-targets", "--keep-going"]).args(packages).args(options);
        // There is no C compiler for these systems. Criterion needs one, and Bevy's blake3 does unless it is told.
        cargo.args((packages == builds::REST).then_some("--exclude=bench")).env("CARGO_FEATURE_PURE", "1");
        // An import that only Linux uses is a warning, and would fail `cargo xtask test` there.
        super::run(cargo.env("RUSTFLAGS", "-D warnings"))
    })
}

fn hash_on_arm() -> Result<()> {
    packages::install("gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user")?;
    let mut cargo = cargo("aarch64-unknown-linux-gnu")?;
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu");
    // conda-forge's Rust for this target may be a version behind.
    super::run(cargo.args(["test", "--release", "--ignore-rust-version", "--package", "wasm-probe", "--lib"]))
}

fn bevy_in_a_browser() -> Result<()> {
    packages::install_missing_browser();
    super::run(super::cargo().arg("test").args(builds::REST).args(["--test", "web", "--", "--ignored"]))
}

/// In the workspace's builds, the player turns on more of Bevy than the adapter asks for.
fn bevy_with_fewer_features() -> Result<()> {
    ["", "mesh", "render"].into_iter().try_for_each(|features| {
        let arguments = ["clippy", "--package=adapter-bevy", "--no-default-features", "--features", features];
        super::run(super::cargo().args(arguments).args(["--", "--deny=warnings"]))
    })
}

/// Each target may have a compiler of its own, and so has a folder of its own.
fn cargo(target: &str) -> Result<std::process::Command> {
    let mut cargo = cargo_for(target)?;
    cargo.env("CARGO_TARGET_DIR", workspace().join("target/platforms").join(target));
    Ok(cargo)
}
