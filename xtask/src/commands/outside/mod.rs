//! `outside`: builds and plays a game outside the checkout, from each place that a user may get Smoke.

mod playtest;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;
use devkit::{say, workspace};
use tempfile::TempDir;

use super::new::{self, Engine, Origin, path_key};
use super::{LIBRARIES, cargo};

#[derive(clap::Args)]
pub struct Options {
    /// Only this engine [default: both]
    #[arg(long, value_enum)]
    engine: Option<Engine>,
}

pub fn run(options: &Options) -> Result<()> {
    super::packages::install_missing()?;
    let outside = TempDir::new()?;
    unpack_packages(outside.path())?;
    for &engine in Engine::value_variants().iter().filter(|&&it| options.engine.is_none_or(|only| only == it)) {
        let origins = [
            ("checkout", new::from_checkout(engine)?),
            ("packages", from_packages(engine, outside.path())?),
            ("git", from_git()?),
        ];
        for (source, origin) in origins {
            let name = format!("{}-from-{source}", engine.adapter());
            let game = outside.path().join(&name);
            new::create(&game, engine, &origin)?;
            // The games share a build folder, so that each engine is built once.
            let builds = workspace().join("target/outside");
            super::run(cargo().arg("build").current_dir(&game).env("CARGO_TARGET_DIR", &builds))?;
            let picture = builds.join(&name).with_extension("png");
            playtest::run(&builds.join("debug").join(&name), &game, &picture)
                .with_context(|| format!("{name} failed; its last screen is {}", picture.display()))?;
            say(format_args!("{name} draws smoke and reloads its scene: {}", picture.display()));
        }
    }
    Ok(())
}

/// The games' builds are what verifies the packages.
fn unpack_packages(into: &Path) -> Result<()> {
    let mut package = cargo();
    package.args(["package", "--no-verify", "--allow-dirty", "--target-dir"]).arg(into);
    super::run(package.args(LIBRARIES.map(|library| format!("--package={library}"))))?;
    LIBRARIES.into_iter().try_for_each(|library| {
        let archive = into.join("package").join(versioned(library) + ".crate");
        // Cargo dates the files in a package years back, which would pass for unchanged since the last build.
        super::run(Command::new("tar").arg("-xmzf").arg(archive).current_dir(into))
    })
}

fn from_packages(engine: Engine, unpacked: &Path) -> Result<Origin> {
    let path = |library: &str| path_key(&unpacked.join(versioned(library)));
    let (core, raster) = (path("smoke-core")?, path("smoke-raster")?);
    let tables = format!("\n[patch.crates-io]\nsmoke-core = {{ {core} }}\nsmoke-raster = {{ {raster} }}\n");
    Ok(Origin { keys: path(engine.adapter())?, tables })
}

/// The last commit, and so no change that is not committed.
fn from_git() -> Result<Origin> {
    let path = workspace().display().to_string().replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    Ok(Origin { keys: format!("git = {}", serde_json::to_string(&format!("file://{path}"))?), tables: String::new() })
}

fn versioned(library: &str) -> String {
    format!("{library}-{}", env!("CARGO_PKG_VERSION"))
}
