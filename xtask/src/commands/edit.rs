//! `edit`: hands an effect over to the editor, which is part of macroquad's player.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use devkit::{Display, files};
use smoke_core::{Effect, Stock};

#[derive(clap::Args)]
pub struct Options {
    /// An effect file. One that does not exist yet is made when you save
    file: Option<PathBuf>,
    /// Start the new file from this effect of the library [default: choose in the window]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Stock::ALL.iter().map(|it| it.name())))]
    from: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    // What is wrong is said now, and not after the editor has been built.
    match &options.file {
        Some(path) if path.exists() => {
            ensure!(options.from.is_none(), "{} exists already; --from is for a new file", path.display());
            ensure!(path.is_file(), "{} is not a file", path.display());
            Effect::load(&files::read_scene(path)?, &path.display().to_string())?;
        }
        Some(path) => {
            let folder = std::path::absolute(path)?.with_file_name("");
            ensure!(folder.is_dir(), "there is no folder {} to save in", folder.display());
        }
        None => {}
    }
    ensure!(Display::exists(), "the editor needs a window, and DISPLAY is not set");
    super::hand_over(&["--package", "player-macroquad", "--release"], 1, None)
}
