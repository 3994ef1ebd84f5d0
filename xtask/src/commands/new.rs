//! `new`: a stand-alone game, whose source is in `starters/`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use devkit::{say, workspace};

/// Cargo keeps these names for itself.
const RESERVED_NAMES: [&str; 5] = ["build", "deps", "examples", "incremental", "test"];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make, or an empty one
    dir: PathBuf,
    /// The game's engine
    #[arg(long, value_enum)]
    engine: Engine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Engine {
    Macroquad,
    Fyrox,
    Bevy,
    Wgpu,
}

impl Engine {
    pub fn adapter(self) -> &'static str {
        match self {
            Self::Macroquad => "adapter-macroquad",
            Self::Fyrox => "adapter-fyrox",
            Self::Bevy => "adapter-bevy",
            Self::Wgpu => "adapter-wgpu",
        }
    }

    fn name(self) -> &'static str {
        self.adapter().trim_start_matches("adapter-")
    }

    /// The engine's entry in a manifest and those that follow it in their table, as its starter has them.
    fn dependency(self) -> Result<String> {
        let manifest = fs::read_to_string(workspace().join("starters").join(self.name()).join("Cargo.toml"))?;
        let start = format!("{} = ", self.name());
        let lines = manifest.lines().skip_while(|line| !line.starts_with(&start)).take_while(|line| !line.is_empty());
        Some(lines.collect::<Vec<_>>().join("\n"))
            .filter(|entry| !entry.is_empty())
            .context("the starter names no engine")
    }

    /// What makes a plain `cargo run` fast enough to play.
    fn profiles(self) -> Result<String> {
        let heading = match self {
            Self::Macroquad | Self::Wgpu => {
                return Ok("[profile.dev.package.\"*\"]\nopt-level = 3\ndebug = false\n".into());
            }
            Self::Fyrox => "# The few parts of Fyrox",
            Self::Bevy => "# wgpu and Bevy spend",
        };
        let manifest = fs::read_to_string(workspace().join("Cargo.toml"))?;
        let paragraph = manifest.split("\n\n").find(|paragraph| paragraph.starts_with(heading));
        let hot_parts = paragraph.context("the workspace has no profile for the engine")?.trim_end();
        let ours = "smoke-core.opt-level = 3\nsmoke-raster.opt-level = 3";
        Ok(format!("[profile.dev]\ndebug = false\n\n[profile.dev.package]\n{ours}\n{hot_parts}\n"))
    }
}

pub fn run(Options { dir, engine }: &Options) -> Result<()> {
    create(dir, *engine, &from_checkout(*engine)?)?;
    say(format_args!("Made a game in {}. Play it with `cargo run` there, and edit its scene.json.", dir.display()));
    Ok(())
}

/// Where a game gets Smoke: the keys of its dependency on the adapter, and any tables that those need.
pub struct Origin {
    pub keys: String,
    pub tables: String,
}

pub fn from_checkout(engine: Engine) -> Result<Origin> {
    Ok(Origin { keys: path_key(&workspace().join(engine.adapter()))?, tables: String::new() })
}

pub fn path_key(path: &Path) -> Result<String> {
    // A JSON string is a TOML string too.
    Ok(format!("path = {}", serde_json::to_string(path).context("Cargo needs a path in UTF-8")?))
}

pub fn create(dir: &Path, engine: Engine, origin: &Origin) -> Result<()> {
    let failure = || format!("cannot make a game in {}", dir.display());
    match fs::read_dir(dir).map(|mut entries| entries.next()) {
        Ok(Some(_)) => bail!("{}: it holds files; choose a new or an empty folder", failure()),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error).with_context(failure),
        _ => {}
    }
    let files = files(&std::path::absolute(dir)?, engine, origin)?;
    fs::create_dir_all(dir.join("src")).with_context(failure)?;
    files.iter().try_for_each(|(name, bytes)| devkit::files::replace(&dir.join(name), bytes))
}

fn files(dir: &Path, engine: Engine, Origin { keys, tables }: &Origin) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    // With the checkout's lock file, the game starts from the versions that are tested.
    let lock = fs::read_to_string(workspace().join("Cargo.lock"))?;
    let (name, adapter) = (package_name(dir, &lock), engine.adapter());
    let (dependency, profiles) = (engine.dependency()?, engine.profiles()?);
    let manifest = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\npublish = false\n\n\
         [dependencies]\n{adapter} = {{ {keys}, features = [\"gltf\", \"obj\", \"scene\"] }}\n{dependency}\n\n\
         # It stands alone, even inside another project's folder.\n[workspace]\n\n{profiles}{tables}"
    );
    let scene = fs::read_to_string(workspace().join("scenes/arcade-room.json"))?;
    let mut files = vec![
        ("Cargo.toml".into(), manifest.into()),
        ("Cargo.lock".into(), lock.into()),
        (".gitignore".into(), b"/target\n".into()),
        ("scene.json".into(), scene.replacen('{', "{\n  \"$schema\": \"scene.schema.json\",", 1).into()),
        ("scene.schema.json".into(), smoke_core::scene::json_schema().into()),
    ];
    for source in fs::read_dir(workspace().join("starters").join(engine.name()).join("src"))? {
        let source = source?;
        // That file only lends the starter's modules to the scene player.
        if source.file_name() != "lib.rs" {
            files.push((Path::new("src").join(source.file_name()), fs::read(source.path())?));
        }
    }
    Ok(files)
}

/// The folder's name, as near as Cargo allows.
fn package_name(dir: &Path, lock: &str) -> String {
    let folder = dir.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = folder.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    let is_taken = RESERVED_NAMES.contains(&&*name) || lock.replace('_', "-").contains(&format!("name = \"{name}\""));
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_taken {
        name
    } else {
        format!("game-{name}").trim_end_matches('-').into()
    }
}
