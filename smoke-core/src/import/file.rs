use std::{fmt, io};

use super::{ImportError, Result, within_limit};
use crate::limits::MAX_LEVEL_FILE_BYTES;
use crate::{Reach, Stops};

/// No level is made of more files than this.
const MOST_FILES: usize = 16_384;

/// A file from a level editor, from which a game takes its walls. Each format's methods need its feature.
///
/// ```no_run
/// # use smoke_core::*;
/// # #[cfg(feature = "tiled")] {
/// let mut file = LevelFile::open("assets/maps/depot.tmx", |path| std::fs::read(path))?;
/// let walls = file.tiled_with(|piece| match piece.class() {
///     "wall" => Some(Stops::All),
///     "window" => Some(Stops::Smoke),
///     _ => None,
/// })?;
/// # }
/// # Ok::<(), ImportError>(())
/// ```
pub struct LevelFile<'a> {
    pub(super) bytes: Vec<u8>,
    pub(super) others: OtherFiles<'a>,
    #[cfg(feature = "tiled")]
    pub(super) has_whole_tiles: bool,
}

type ReadFile<'a> = Box<dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a>;

/// The way to the files that one file names.
#[allow(dead_code, reason = "OBJ alone names none")]
pub(super) struct OtherFiles<'a> {
    path: String,
    reach: Reach,
    read: ReadFile<'a>,
    /// How many have been read for the current level, and their bytes.
    spent: [usize; 2],
}

impl<'a> LevelFile<'a> {
    /// Reads the file at `path` through `read`, which is later asked for the files that this one names, such as tilesets.
    ///
    /// # Errors
    /// If it cannot be read, or is empty or too large.
    pub fn open(path: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>> + 'a) -> Result<Self> {
        let bytes = read(path).map_err(|cause| unreadable(path, &cause))?;
        within_limit(&bytes)?;
        Ok(Self::of(bytes, path, Box::new(read)))
    }

    /// A file with no path. What it names is asked for from its own folder, and may not be outside that.
    #[cfg(any(feature = "gltf", feature = "tiled"))]
    pub(super) fn unnamed(bytes: &[u8], read: ReadFile<'a>) -> Result<Self> {
        Ok(Self::of(within_limit(bytes)?.into(), "", read))
    }

    fn of(bytes: Vec<u8>, path: &str, read: ReadFile<'a>) -> Self {
        Self {
            bytes,
            others: OtherFiles { path: path.into(), reach: Reach::Assets, read, spent: [0; 2] },
            #[cfg(feature = "tiled")]
            has_whole_tiles: false,
        }
    }

    /// Says where the files that it names may be. By default that is within the game's [assets](Reach::Assets).
    #[must_use]
    pub fn with_reach(mut self, reach: Reach) -> Self {
        self.others.reach = reach;
        self
    }
}

impl fmt::Debug for LevelFile<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("LevelFile").field("path", &self.others.path).finish_non_exhaustive()
    }
}

#[allow(dead_code, reason = "OBJ alone names none")]
impl OtherFiles<'_> {
    /// For the reading of another level.
    pub fn afresh(&mut self) -> &mut Self {
        self.spent = [0; 2];
        self
    }

    /// The bytes of a file, by its path from the first file's folder.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let path = self.reach.locate(&self.path, name).map_err(ImportError::new)?;
        self.spend(1, 0)?;
        let bytes = (self.read)(&path).map_err(|cause| unreadable(&path, &cause))?;
        self.spend(0, bytes.len())?;
        Ok(bytes)
    }

    fn spend(&mut self, files: usize, bytes: usize) -> Result<()> {
        self.spent = [self.spent[0] + files, self.spent[1] + bytes];
        if self.is_spent() {
            return Err(ImportError::new(
                "the files that it names come to more than the limit of 16,384 files or 256 MiB",
            ));
        }
        Ok(())
    }

    /// Whether a limit has been passed.
    pub fn is_spent(&self) -> bool {
        self.spent[0] > MOST_FILES || self.spent[1] > MAX_LEVEL_FILE_BYTES
    }
}

fn unreadable(path: &str, cause: &io::Error) -> ImportError {
    ImportError::new(format_args!("cannot read {path}: {cause}"))
}

/// What a game's closure says of one piece of a file: `true` for a wall and `false` for none, or what it [`Stops`].
pub trait WallChoice {
    /// None if it is no wall.
    fn into_stops(self) -> Option<Stops>;
}

impl WallChoice for bool {
    fn into_stops(self) -> Option<Stops> {
        self.then_some(Stops::All)
    }
}

impl WallChoice for Stops {
    fn into_stops(self) -> Option<Stops> {
        Some(self)
    }
}

impl WallChoice for Option<Stops> {
    fn into_stops(self) -> Self {
        self
    }
}
