//! Finds or fetches a compiler for WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use devkit::say;

pub(super) const TARGET: &str = "wasm32-unknown-unknown";

/// A `rustc` that can build for [`TARGET`]. Where rustup cannot add the target, conda-forge's Rust goes into `cache`.
pub(super) fn rustc(cache: &Path) -> Result<PathBuf> {
    let own = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let fetched = cache.join("bin").join("rustc");
    if let Some(ready) = [&own, &fetched].into_iter().find(|rustc| has_target(rustc)) {
        return Ok(ready.clone());
    }

    say(format_args!("Adding the {TARGET} target with rustup"));
    if succeeds(Command::new("rustup").args(["target", "add", TARGET])) && has_target(&own) {
        return Ok(own);
    }

    say(format_args!("rustup could not add it; fetching conda-forge's Rust into {}", cache.display()));
    let mut micromamba = Command::new("micromamba");
    micromamba.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    micromamba.arg(cache).arg(concat!("rust>=", env!("CARGO_PKG_RUST_VERSION"))).arg(format!("rust-std-{TARGET}"));
    if succeeds(&mut micromamba) && has_target(&fetched) {
        return Ok(fetched);
    }
    bail!("Rust has no {TARGET} target, and neither rustup nor micromamba could fetch it; install one of them")
}

fn has_target(rustc: &Path) -> bool {
    let answer = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}

fn succeeds(command: &mut Command) -> bool {
    command.stdout(std::io::stderr()).status().is_ok_and(|status| status.success())
}
