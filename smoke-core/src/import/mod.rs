//! Levels from the files that editors export. Nothing here opens a file: it takes bytes, and asks the caller for more.

mod file;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(any(feature = "obj", feature = "gltf"))]
mod triangles;

use std::borrow::Cow;
use std::fmt::Display;

pub use file::{LevelFile, WallChoice};
#[cfg(feature = "gltf")]
pub use gltf::GltfPart;
#[cfg(feature = "ldtk")]
pub use ldtk::LdtkCell;
#[cfg(feature = "tiled")]
pub use tiled::TiledPiece;

use crate::limits::MAX_LEVEL_FILE_BYTES;

/// Why a level's file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct ImportError {
    /// Where in the file, counted from 1, if that is known.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl ImportError {
    /// A cause may quote the file, so it is cut short, and holds nothing that a terminal would act on.
    fn new(cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { line: None, message: cause.chars().take(400).map(|c| if c.is_control() { ' ' } else { c }).collect() }
    }
}

type Result<T> = std::result::Result<T, ImportError>;

fn within_limit(bytes: &[u8]) -> Result<&[u8]> {
    match bytes.len() {
        0 => Err(ImportError::new("the file is empty")),
        1..=MAX_LEVEL_FILE_BYTES => Ok(bytes),
        _ => Err(ImportError::new(format_args!(
            "the file is larger than the limit of {} MiB",
            MAX_LEVEL_FILE_BYTES >> 20
        ))),
    }
}

fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Ok(encoding_rs::UTF_8.decode(within_limit(bytes)?).0)
}

/// The names for a message: the first few, each once.
#[cfg(any(feature = "tiled", feature = "ldtk"))]
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut shown = Vec::new();
    for name in names.take(200).map(|name| format!("\"{name}\"")) {
        shown.extend((shown.len() < 20 && !shown.contains(&name)).then_some(name));
    }
    if shown.is_empty() { "none".into() } else { shown.join(", ") }
}
