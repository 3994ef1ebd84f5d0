//! `test`: everything that a change must pass, from a bare machine.

use anyhow::Result;
use xtask::Display;

use super::{cargo, packages};

/// Fyrox stands apart, so that it has the same features as for its player and is built only once.
const PARTS: [&[&str]; 2] = [&["--workspace", "--exclude", "adapter-fyrox"], &["--package", "adapter-fyrox"]];

pub fn run() -> Result<()> {
    packages::install_missing()?;
    packages::install_missing_components()?;
    super::run(cargo().args(["fmt", "--all", "--check"]))?;
    // The pinned hash must not depend on the optimizer. This build shares its libraries with the workbench's own.
    super::run(cargo().args(["test", "--release", "--package", "xtask", "--test", "commands", "pinned"]))?;
    let display = Display::ensure()?;
    for part in PARTS {
        super::run(cargo().arg("clippy").args(part).args(["--all-targets", "--", "-D", "warnings"]))?;
        super::run(cargo().args(["doc", "--no-deps"]).args(part).env("RUSTDOCFLAGS", "-D warnings"))?;
        super::run(display.apply(cargo().args(["test", "--no-fail-fast"]).args(part)))?;
    }
    xtask::say("All checks passed.");
    Ok(())
}
