//! Reading within limits, and writing so that a file is replaced only once the new one is whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use smoke_core::limits::MAX_LEVEL_FILE_BYTES;
use smoke_core::scene::MAX_FILE_BYTES;

/// A save of the largest world is smaller than this.
const MAX_SAVE_BYTES: u64 = 2 << 30;

/// Reads a scene or a still. Of a file that is too large it reads just enough for the loader to refuse it.
pub fn read_scene(path: &Path) -> Result<Vec<u8>> {
    read(path, MAX_FILE_BYTES as u64 + 1)
}

/// Reads a file that a scene names. It must be a plain file: a scene must not be able to wait on a pipe.
pub(crate) fn read_named(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_LEVEL_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read_save(path: &Path) -> Result<Vec<u8>> {
    let size = fs::metadata(path).map_or(0, |file| file.len());
    ensure!(size <= MAX_SAVE_BYTES, "{} is larger than any save", path.display());
    read(path, MAX_SAVE_BYTES)
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Writes a file whole, or leaves it as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let output = Output::create(path, None)?;
    output.writer()?.write_all(bytes).with_context(|| output.failure())?;
    output.commit()
}

/// A file to come. Until it is committed its bytes are in a file with no name, so an interrupt leaves nothing behind.
pub(crate) struct Output {
    shown: PathBuf,
    /// With links followed, so that a link stays a link.
    target: PathBuf,
    draft: File,
}

impl Output {
    /// Fails now, rather than after a long run, if the file cannot be written or is the run's `input`.
    pub fn create(path: &Path, input: Option<&Path>) -> Result<Self> {
        let create = || {
            let to_come = || std::path::absolute(fs::read_link(path).map_or(path.into(), |to| folder(path).join(to)));
            let target = fs::canonicalize(path).or_else(|_| to_come())?;
            ensure!(!target.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator), "it is a folder");
            ensure!(input.and_then(|input| fs::canonicalize(input).ok()).as_ref() != Some(&target), "it is the input");
            ensure!(!fs::metadata(&target).is_ok_and(|file| file.permissions().readonly()), "it is read-only");
            let draft = if is_device(&target) { tempfile::tempfile() } else { tempfile::tempfile_in(folder(&target)) }?;
            Ok(Self { shown: path.into(), target, draft })
        };
        create().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn path(&self) -> &Path {
        &self.shown
    }

    pub fn writer(&self) -> Result<File> {
        self.draft.try_clone().with_context(|| self.failure())
    }

    pub fn failure(&self) -> String {
        format!("cannot write {}", self.shown.display())
    }

    pub fn commit(mut self) -> Result<()> {
        self.put_in_place().with_context(|| self.failure())
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        self.draft.rewind()?;
        if is_device(&self.target) {
            return io::copy(&mut self.draft, &mut File::create(&self.target)?).map(drop);
        }
        let mut whole = tempfile::Builder::new().make_in(folder(&self.target), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&self.target) {
            whole.as_file().set_permissions(old.permissions())?;
        }
        io::copy(&mut self.draft, whole.as_file_mut())?;
        whole.as_file().sync_all()?;
        Ok(whole.persist(&self.target).map(drop)?)
    }
}

/// A pipe or a device, such as `/dev/null`, is written to and never replaced.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.is_file())
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
