//! Finds or fetches a compiler for another platform.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, bail};
use devkit::{say, workspace};

/// A cargo that can build for `target`. Where rustup cannot add it, conda-forge's Rust goes into `target/toolchains`.
pub fn cargo_for(target: &str) -> Result<Command> {
    let cache = workspace().join("target/toolchains");
    fs::create_dir_all(&cache)?;
    // Tests build side by side, and only one of them may install.
    let lock = fs::File::create(cache.join("lock"))?;
    lock.lock()?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(workspace()).env("RUSTC", rustc(target, &cache.join(target))?).env("CARGO_BUILD_TARGET", target);
    // The linter of `cargo xtask test` belongs to the host's compiler, which this one may not be.
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER");
    Ok(cargo)
}

fn rustc(target: &str, cache: &Path) -> Result<PathBuf> {
    let own = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let fetched = cache.join("bin").join("rustc");
    if let Some(ready) = [&own, &fetched].into_iter().find(|rustc| has_target(rustc, target)) {
        return Ok(ready.clone());
    }

    say(format_args!("Adding the {target} target with rustup"));
    if succeeds(Command::new("rustup").args(["target", "add", target])) && has_target(&own, target) {
        return Ok(own);
    }

    say(format_args!("rustup could not add it; fetching conda-forge's Rust into {}", cache.display()));
    // It picks the newest Rust that has the target.
    if succeeds(conda_forge(cache).arg("rust").arg(format!("rust-std-{target}"))) && has_target(&fetched, target) {
        return Ok(fetched);
    }
    bail!("Rust has no {target} target, and neither rustup nor micromamba could fetch it; install one of them")
}

/// A command that installs conda-forge's packages into a folder, once their names are added to it.
pub fn conda_forge(folder: &Path) -> Command {
    let mut micromamba = Command::new("micromamba");
    micromamba.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    micromamba.arg(folder);
    micromamba
}

fn has_target(rustc: &Path, target: &str) -> bool {
    let answer = Command::new(rustc).args(["--print", "target-libdir", "--target", target]).output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}

fn succeeds(command: &mut Command) -> bool {
    command.stdout(std::io::stderr()).status().is_ok_and(|status| status.success())
}
