//! What the workbench and every scene player share: the options, the frames to play, and where traces and pictures go.
//!
//! A player only draws. It takes its orders from [`Play::from_args`], and runs a [`Trace`] or a [`Render`].

mod bench;
pub mod builds;
pub mod demo;
mod display;
pub mod files;
mod frames;
mod options;
pub mod picture;
mod playtest;
mod progress;
mod render;
mod trace;
mod webp;

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use smoke_core::scene::{Document, Scene};

pub use bench::BenchOptions;
pub use display::Display;
pub use options::{Backend, DemoOptions, Game, Play, Press, RenderOptions, Timing, TraceOptions};
pub use playtest::{Playtest, Screenshot};
pub use render::{Frame, Render};
pub use trace::{Trace, event_line, probe_line};
pub use webp::WebpFilm;

/// Loads a scene file, and prints its warnings.
pub fn load_scene(path: &Path) -> Result<Scene> {
    scene_of(&Document::parse(&files::read_scene(path)?, &path.display().to_string())?, path)
}

/// The scene in a file that is parsed already, with the files beside it.
pub fn scene_beside(document: &Document, path: &Path) -> Result<Scene> {
    Ok(Scene::with_files(document, |name| files::read_named(&path.with_file_name("").join(name)))?)
}

fn scene_of(document: &Document, path: &Path) -> Result<Scene> {
    let scene = scene_beside(document, path)?;
    scene.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
    Ok(scene)
}

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("devkit lies in the workspace")
}

/// Prints a line to standard error, and carries on if nobody is listening.
pub fn say(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// Ends a program. A reader that closed its pipe has had all that it wanted, so that is no error.
pub fn exit(result: Result<()>) -> ExitCode {
    let is_closed_pipe = |error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe;
    match result {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
