//! Installs what the engines and the tests need from the system.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use devkit::{say, workspace};

use super::{cargo, run};

/// Without these, Fyrox's sound does not compile. The names are Debian's.
pub const TO_BUILD_FYROX: &str = "libasound2-dev pkg-config";

/// To run the engines with no screen, and press their keys.
const TO_RUN_ENGINES: &str = "libegl-mesa0 libegl1 libgl1 libgl1-mesa-dri libgles2 libglx-mesa0 libvulkan1 libx11-6 \
    libxcursor1 libxi6 libxkbcommon-x11-0 libxkbcommon0 libxrandr2 mesa-vulkan-drivers x11-apps x11-utils xauth \
    xdotool xvfb";

/// For the editor's tests of Japanese names.
const FONT: &str = "fonts-droid-fallback";

pub fn install_missing() -> Result<()> {
    install(&format!("{TO_BUILD_FYROX} {TO_RUN_ENGINES} {FONT} shellcheck"))
}

/// The linter of GitHub workflows. Debian has none, so unless it is on the path it goes into `target/tools`.
pub fn actionlint() -> Result<PathBuf> {
    let tools = workspace().join("target/tools/actionlint");
    let fetched = tools.join("bin/actionlint");
    let runs = |program: &PathBuf| output(Command::new(program).arg("--version")).is_some();
    if let Some(ready) = ["actionlint".into(), fetched.clone()].into_iter().find(runs) {
        return Ok(ready);
    }
    if runs(&"micromamba".into()) {
        run(xtask::toolchain::conda_forge(&tools).arg("actionlint"))?;
    } else {
        if output(Command::new("go").arg("version")).is_none() {
            install("golang-go")?;
        }
        let source = "github.com/rhysd/actionlint/cmd/actionlint@v1.7.4";
        run(Command::new("go").args(["install", source]).env("GOBIN", tools.join("bin")))
            .context("put actionlint, micromamba or Go on the path, then try again")?;
    }
    Ok(fetched)
}

/// Apart from the rest, since Ubuntu has no package of that name, and one bad name fails a whole call of apt.
pub fn install_missing_browser() {
    if xtask::web::chrome().is_none() && install("chromium").is_err() {
        say("The web tests will fail until Chrome or Chromium is on the path, or named in CHROMIUM.");
    }
}

/// Installs those of some Debian packages that are missing.
pub fn install(packages: &str) -> Result<()> {
    let packages = packages.split_whitespace();
    if output(Command::new("apt-get").arg("--version")).is_none() {
        let names = packages.collect::<Vec<_>>().join(" ");
        say(format_args!("There is no apt here. This command needs this system's equivalents of: {names}"));
        return Ok(());
    }
    let missing: Vec<_> = packages.filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    say(format_args!("Installing the missing system packages: {names}"));
    // One unreachable source fails the update, though the others may have all that is wanted.
    _ = run(apt_get().arg("update"));
    run(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(&missing))
        .with_context(|| format!("install these packages, then try again: {names}"))
}

pub fn install_missing_components() -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if output(cargo().args([command, "--version"])).is_none() {
            run(Command::new("rustup").args(["component", "add", component]))?;
        }
    }
    Ok(())
}

fn is_installed(package: &str) -> bool {
    let states = output(Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\n", package]));
    states.is_some_and(|states| states.lines().any(|state| state == "installed"))
}

fn apt_get() -> Command {
    let is_root = output(Command::new("id").arg("-u")).is_some_and(|id| id.trim() == "0");
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]);
    command
}

/// What a command prints, if it can be run and succeeds.
fn output(command: &mut Command) -> Option<String> {
    let output = command.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}
