//! `semver`: lists what no longer compiles against an earlier commit's API, and checks that the changelog names it.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use devkit::{say, workspace};
use xtask::breaks::{self, Changelog};

use super::{LIBRARIES, cargo, packages};

/// Its version is fixed, because its report is read.
const CHECKER: &str = "cargo-semver-checks@0.51.0";
/// How cargo-semver-checks ends when it has checked everything, and found breaks.
const FOUND_BREAKS: i32 = 100;

#[derive(clap::Args)]
pub struct Options {
    /// The release to compare with: a commit, a tag or a branch
    commit: String,
    /// Only this library; may be repeated [default: all]
    #[arg(short, long, value_parser = LIBRARIES)]
    package: Vec<String>,
}

pub fn run(Options { commit, package }: &Options) -> Result<()> {
    let tools = workspace().join("target/tools");
    let checker = tools.join("bin/cargo-semver-checks").with_extension(std::env::consts::EXE_EXTENSION);
    if !checker.exists() {
        // Unoptimized, it builds in a fraction of the time and is still quick on crates of this size.
        let mut install = cargo();
        install.args(["install", CHECKER, "--locked", "--debug", "--root"]).arg(&tools);
        install.args(["--config", r#"profile.dev.package."*".opt-level=0"#]);
        super::run(install.env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
    }
    let mut list = Command::new("git");
    let released = list.current_dir(workspace()).args(["ls-tree", "--name-only", commit]).output()?;
    ensure!(released.status.success(), "git does not know {commit:?}");
    // A library that came later has nothing to be compared with.
    let released = String::from_utf8_lossy(&released.stdout);
    let chosen = LIBRARIES.into_iter().filter(|library| released.lines().any(|name| name == *library));
    let chosen: Vec<_> =
        chosen.filter(|library| package.is_empty() || package.iter().any(|it| it == library)).collect();
    ensure!(!chosen.is_empty(), "{commit} has no such library to compare with");
    if chosen.contains(&"adapter-fyrox") {
        packages::install(packages::TO_BUILD_FYROX)?;
    }
    let mut check = Command::new(checker);
    // It resolves dependencies anew, and their latest versions may need a newer Rust.
    check.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
    // No version number excuses a break.
    check.current_dir(workspace()).args(["semver-checks", "--all-features", "--release-type=minor"]);
    check.args(["--color=never", &format!("--baseline-rev={commit}")]);
    let report =
        check.args(chosen.iter().map(|library| format!("--package={library}"))).stderr(Stdio::inherit()).output()?;
    let breaks = breaks::in_report(&String::from_utf8(report.stdout)?);
    ensure!(
        report.status.code() == Some(if breaks.is_empty() { 0 } else { FOUND_BREAKS }),
        "cargo-semver-checks failed ({})",
        report.status
    );

    let changelog = Changelog::since(commit, &std::fs::read_to_string(workspace().join("CHANGELOG.md"))?);
    for found in &breaks {
        println!("{} {found}", if changelog.names(found) { "named:  " } else { "UNNAMED:" });
    }
    let unnamed = breaks.iter().filter(|found| !changelog.names(found)).count();
    ensure!(unnamed == 0, "CHANGELOG.md has no upgrade step for {unnamed} of the {} breaks", breaks.len());
    say(format_args!("CHANGELOG.md names all {} breaks since {commit}.", breaks.len()));
    Ok(())
}
