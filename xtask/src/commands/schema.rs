//! `schema`: the JSON Schema of scene files.

use std::path::PathBuf;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Options {
    /// Where it goes [default: scenes/scene.schema.json]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let path = options.output.clone().unwrap_or_else(|| devkit::workspace().join("scenes/scene.schema.json"));
    devkit::files::replace(&path, smoke_core::scene::json_schema().as_bytes())?;
    devkit::say(format_args!("wrote {}", path.display()));
    Ok(())
}
