//! `test`: everything that a change must pass, from a bare machine.

use std::env;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use devkit::{Display, builds, say, workspace};

use super::{cargo, packages};

#[derive(clap::Args)]
pub struct Options {
    /// Check only what needs no engine and no browser
    #[arg(long)]
    quick: bool,
}

pub fn run(&Options { quick }: &Options) -> Result<()> {
    let start = Instant::now();
    packages::install_missing_components()?;
    super::run(cargo().args(["fmt", "--all", "--check"]))?;
    check_optimized_hash()?;
    if quick {
        lint_and_test(builds::NO_ENGINE, None)?;
    } else {
        packages::install_missing()?;
        packages::install_missing_browser();
        super::run(Command::new("shellcheck").arg(workspace().join(".ci/run")))?;
        super::run(Command::new(packages::actionlint()?).arg(workspace().join(".github/workflows/ci.yml")))?;
        let display = Display::ensure()?;
        builds::ALL.into_iter().try_for_each(|packages| lint_and_test(packages, Some(&display)))?;
    }
    let checks = if quick { "The quick checks" } else { "All checks" };
    say(format_args!("{checks} passed in {:.1} minutes.", start.elapsed().as_secs_f64() / 60.0));
    Ok(())
}

/// The pinned hash must not depend on the optimizer. The tests are a debug build, and this program is a release one.
fn check_optimized_hash() -> Result<()> {
    let (scene, mut trace) = (workspace().join("tests/scenes/busy"), Command::new(env::current_exe()?));
    let lines = trace.arg("trace").arg(scene.with_extension("json")).args(["--seconds", "6"]).output()?.stdout;
    let pinned = std::fs::read_to_string(scene.with_extension("hash"))?;
    let is_pinned = String::from_utf8(lines)?.lines().last().is_some_and(|end| end.contains(pinned.trim()));
    ensure!(is_pinned, "in an optimized build, tests/scenes/busy.json does not end with the hash in busy.hash");
    Ok(())
}

/// One build serves the lints and the tests, since [this program](crate::lint) stands in for the compiler.
fn lint_and_test(packages: &[&str], display: Option<&Display>) -> Result<()> {
    let run = |arguments: &[&str]| {
        let mut cargo = cargo();
        cargo.args(arguments).args(packages).env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?);
        if packages != builds::NO_ENGINE {
            // Only the quick form is run after each edit. In the other builds, this would cost more than it saves.
            cargo.env("CARGO_INCREMENTAL", "0");
        }
        display.into_iter().for_each(|display| _ = display.apply(&mut cargo));
        super::run(&mut cargo)
    };
    // `cargo test` alone would leave out the programs that no test runs, and so their lints.
    run(&["build", "--profile=test", "--keep-going", "--all-targets"])?;
    run(&["test", "--no-fail-fast"])
}
