//! `test`: everything that a change must pass, from a bare machine.

use anyhow::Result;
use devkit::{Display, PARTS};

use super::{cargo, packages};

pub fn run() -> Result<()> {
    packages::install_missing()?;
    packages::install_missing_browser();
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
    devkit::say("All checks passed.");
    Ok(())
}
