//! `schema`: the JSON Schema of scene files, and that of effect files.

use std::path::PathBuf;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Options {
    /// Writes only that of scenes, to here [default: scenes/scene.schema.json and scenes/effect.schema.json]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let path = options.output.clone().unwrap_or_else(|| devkit::workspace().join("scenes/scene.schema.json"));
    let effects = (path.with_file_name("effect.schema.json"), smoke_core::Effect::json_schema());
    for (path, schema) in
        [(path, smoke_core::scene::json_schema())].into_iter().chain(options.output.is_none().then_some(effects))
    {
        devkit::files::replace(&path, schema.as_bytes())?;
        devkit::say(format_args!("wrote {}", path.display()));
    }
    Ok(())
}
