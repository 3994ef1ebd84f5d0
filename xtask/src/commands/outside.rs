//! `outside`: builds and plays a game outside the checkout, from each place that a user may get Smoke.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;
use devkit::{Playtest, Screenshot, say, workspace};
use tempfile::TempDir;

use super::new::{self, Engine, Origin, path_key};
use super::{LIBRARIES, cargo};

#[derive(clap::Args)]
pub struct Options {
    /// Only this engine [default: all]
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
            play(&builds.join("debug").join(&name), &game, &picture)
                .with_context(|| format!("{name} failed; its last screen is {}", picture.display()))?;
            say(format_args!("{name} draws smoke and reloads its scene: {}", picture.display()));
        }
    }
    Ok(())
}

/// Plays a new game as its owner would: presses Space, looks for smoke, edits the scene, and looks again.
fn play(program: &Path, folder: &Path, screenshot: &Path) -> Result<()> {
    /// The share of the window that a wall of smoke fills at the least. Text and lamps fill far less. The colours
    /// allow for smoke that is lit, and so shaded on one side.
    const WALL: f32 = 0.02;
    let wall =
        |is_smoke: fn([u8; 3]) -> bool| move |shot: &Screenshot| shot.share([0.0, 0.0, 1.0, 1.0], is_smoke) > WALL;
    let mut game = Playtest::start(Command::new(program).current_dir(folder), "Smoke", screenshot.into())?;
    game.repeat_until("key space", "white smoke", wall(|[r, g, b]| r.min(g).min(b) > 160))?;

    let scene = folder.join("scene.json");
    fs::write(&scene, fs::read_to_string(&scene)?.replace("\"blindRadius\"", "color: 'lime', blindRadius"))?;
    game.repeat_until("key space", "green smoke after an edit", wall(|[r, g, b]| g > 150 && r.max(b) < 80)).map(drop)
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
    let mut tables = String::from("\n[patch.crates-io]\n");
    let shared = ["smoke-core", "smoke-raster"].into_iter().chain((engine == Engine::Bevy).then_some("adapter-wgpu"));
    for library in shared {
        tables += &format!("{library} = {{ {} }}\n", path(library)?);
    }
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
