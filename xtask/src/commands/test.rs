//! `test`: everything that a change must pass, from a bare machine.

use anyhow::Result;
use xtask::Display;

use super::{cargo, packages};

pub fn run() -> Result<()> {
    packages::install_missing()?;
    packages::install_missing_components()?;
    super::run(cargo().args(["fmt", "--all", "--check"]))?;
    super::run(cargo().args(["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]))?;
    super::run(cargo().args(["doc", "--workspace", "--no-deps"]).env("RUSTDOCFLAGS", "-D warnings"))?;
    let display = Display::ensure()?;
    super::run(display.apply(cargo().args(["test", "--workspace", "--no-fail-fast"])))?;
    // The pinned hash must not depend on the optimizer. This build shares its libraries with the workbench's own.
    super::run(cargo().args(["test", "--release", "--package", "xtask", "--test", "commands", "pinned"]))?;
    xtask::say("All checks passed.");
    Ok(())
}
