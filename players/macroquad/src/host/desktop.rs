use std::fs;
use std::path::{Path, PathBuf};

pub use adapter_macroquad::text::FileVersion as Version;

const MAX_FILE_BYTES: u64 = 256 << 20;

pub fn version(path: &Path) -> Option<Version> {
    Version::of(path)
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = path.metadata().and_then(|file| match file.len() {
        // A pipe would never end.
        _ if !file.is_file() => Err(std::io::Error::other("it is not a file")),
        MAX_FILE_BYTES.. => Err(std::io::Error::other("it is too large")),
        _ => fs::read(path),
    });
    bytes.map_err(|error| format!("cannot read {}: {error}", path.display()))
}

pub fn write(path: &Path, text: &str) -> Result<(), String> {
    devkit::files::replace(path, text.as_bytes()).map_err(|error| format!("{error:#}"))
}

/// The names in a folder, in order. Those of folders end in a slash.
pub fn list(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let name = |entry: fs::DirEntry| {
        Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
    };
    let mut names: Vec<_> = entries.filter_map(name).filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

/// The files that were dropped on the window in this frame.
pub fn arrivals() -> Vec<PathBuf> {
    macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect()
}

/// Asks for files, which come as [`arrivals`]. Returns false here, where there is no picker to ask.
pub fn pick_files() -> bool {
    false
}

/// A window asks for itself before it closes, so there is nobody to tell.
pub fn report_unsaved(_name: &str, _text: &str) {}

pub fn copy(text: &str) {
    macroquad::miniquad::window::clipboard_set(text);
}

/// Whether the last [`copy`] reached the clipboard, once that is known.
pub fn was_copied() -> Option<bool> {
    Some(true)
}

pub fn is_touched() -> bool {
    false
}
