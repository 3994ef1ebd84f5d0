//! Levels from the files that editors export. Nothing here opens a file: it takes bytes, and asks the caller for more.

#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "tiled")]
mod tiled;

use std::borrow::Cow;
use std::fmt::Display;

#[cfg(feature = "gltf")]
pub(crate) use gltf::read_gltf;
#[cfg(feature = "obj")]
pub(crate) use obj::read_obj;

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

/// A mesh's triangles, as they are gathered.
#[cfg(any(feature = "obj", feature = "gltf"))]
#[derive(Default)]
struct Triangles(Vec<[glam::Vec3; 3]>);

#[cfg(any(feature = "obj", feature = "gltf"))]
impl Triangles {
    fn expect(count: usize) -> Result<()> {
        match count <= crate::limits::MAX_LEVEL_PIECES {
            true => Ok(()),
            false => Err(ImportError::new("the mesh has more than the limit of 4 million triangles")),
        }
    }

    fn push(&mut self, corners: [glam::Vec3; 3]) -> Result<()> {
        Self::expect(self.0.len() + 1)?;
        if let Some(corner) = corners.into_iter().find(|&corner| !crate::simulation::space::in_range(corner)) {
            return Err(ImportError::new(format_args!(
                "a corner is at {corner}, but coordinates must be from -1e9 to 1e9"
            )));
        }
        self.0.push(corners);
        Ok(())
    }

    fn finish(self, format: &str) -> Result<Vec<[glam::Vec3; 3]>> {
        match self.0.is_empty() {
            true => Err(ImportError::new(format_args!("the file has no faces, read as {format}"))),
            false => Ok(self.0),
        }
    }
}
