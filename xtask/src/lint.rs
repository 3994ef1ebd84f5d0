//! Stands in for the compiler while `test` builds the workspace's own crates, and lints each one as it is compiled.
//!
//! `cargo clippy` and `cargo doc` would check every dependency in a build of their own, which for the engines takes
//! minutes. Here both read the libraries that the tests are built with, and cargo runs them only on what has changed.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// The compiler and its arguments, if cargo has started this program as its `RUSTC_WORKSPACE_WRAPPER`.
pub fn wrapped_call() -> Option<(OsString, Vec<OsString>)> {
    let mut arguments = std::env::args_os().skip(1);
    let rustc = arguments.next().filter(|first| Path::new(first).file_stem() == Some("rustc".as_ref()))?;
    Some((rustc, arguments.collect()))
}

/// Compiles a crate with clippy and then checks its docs, with warnings denied.
pub fn run(rustc: &OsStr, arguments: &[OsString]) -> Result<ExitCode> {
    let mut clippy = Command::new("clippy-driver");
    let mut passed = succeeds(clippy.arg(rustc).args(arguments).arg("--deny=warnings"))?;
    // Cargo also calls it to ask questions, and those name no folder for output.
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if passed && has("--out-dir") && !has("--test") {
        let pages = tempfile::tempdir()?;
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.args(for_rustdoc(arguments)).arg("--deny=warnings").arg("--out-dir").arg(pages.path());
        if has("bin") {
            rustdoc.args(["--document-private-items", "--allow=rustdoc::private_intra_doc_links"]);
        }
        passed = succeeds(&mut rustdoc)?;
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The compiler's arguments, less those that say what code to make and where to put it.
fn for_rustdoc(arguments: &[OsString]) -> Vec<&OsString> {
    let (mut kept, mut arguments) = (Vec::new(), arguments.iter());
    while let Some(argument) = arguments.next() {
        match argument.to_str().unwrap_or_default() {
            "-C" | "--out-dir" => _ = arguments.next(),
            flag if flag.starts_with("--emit=") || flag.starts_with("--json=") => {}
            _ => kept.push(argument),
        }
    }
    kept
}

fn succeeds(command: &mut Command) -> Result<bool> {
    Ok(command.status().with_context(|| format!("cannot run {}", command.get_program().display()))?.success())
}
