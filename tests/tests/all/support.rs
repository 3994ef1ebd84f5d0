//! Scenes to test with, and ways to play them.

use smoke_core::Event;
use smoke_core::scene::{Playback, Scene};
pub use tests::Rng;

/// The name and the text of every scene that the project has.
pub fn scene_files() -> Vec<(String, String)> {
    let folders = ["tests/scenes", "scenes"].map(|folder| devkit::workspace().join(folder));
    let paths = folders.iter().flat_map(|folder| folder.read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .filter_map(|path| {
            let name = path.file_name()?.to_str()?.strip_suffix(".json").filter(|name| !name.ends_with(".schema"))?;
            Some((name.to_owned(), std::fs::read_to_string(&path).unwrap()))
        })
        .collect();
    files.sort();
    files
}

pub fn scene_text(name: &str) -> String {
    scene_files().into_iter().find(|(other, _)| other == name).expect("there should be such a scene").1
}

pub fn load(text: &str) -> Scene {
    Scene::load(text.as_bytes(), "test.json").unwrap_or_else(|error| panic!("{error}"))
}

pub fn start(text: &str) -> Playback {
    Playback::new(&load(text)).unwrap()
}

/// Plays frames of these lengths, and returns each event with the end of its frame.
pub fn play(playback: &mut Playback, frames: impl IntoIterator<Item = f64>) -> Vec<(f64, Event)> {
    let mut events = Vec::new();
    for seconds in frames {
        assert!(!playback.advance(seconds).is_ignored());
        events.extend(playback.events().iter().map(|&event| (playback.time(), event)));
    }
    events
}

/// The lengths of the frames that fill `seconds` at `fps`. They add up exactly.
pub fn frames(seconds: f64, fps: f64) -> impl Iterator<Item = f64> + Clone {
    let end = move |frame: u32| ((f64::from(frame) / fps).min(seconds) * 1e9).round();
    (0..(seconds * fps).ceil() as u32).map(move |frame| (end(frame + 1) - end(frame)) / 1e9)
}

/// `FUZZ_SCALE=100` runs a hundred times the rounds, and `FUZZ_SEED` picks others.
pub fn fuzz_setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}
