//! A scene that is played through entities, components and keys does what it does with no engine.

use adapter_bevy::scene::Playback;
use devkit::{event_line, load_scene, workspace};

use crate::support::cargo;

/// An event's name and entities, without its time and its position, which may be rounded differently.
fn gist(line: &str) -> &str {
    line.split_once(",\"event\"").unwrap().1.split(",\"position\"").next().unwrap()
}

#[test]
fn a_trace_has_the_events_of_the_cpus() {
    for scene in
        ["tests/scenes/chase.json", "tests/scenes/leaving.json", "tests/scenes/racks.json", "scenes/house.json"]
    {
        let mut playback = Playback::new(&load_scene(&workspace().join(scene)).unwrap()).unwrap();
        let mut expected = Vec::new();
        for _ in 0..80 {
            playback.advance(0.1);
            expected.extend(playback.events().iter().map(|event| event_line(&playback, event)));
        }
        let trace = cargo(&format!("run --quiet --package player-bevy -- trace {scene} --fps 10 --seconds 8"));
        let mut lines: Vec<&str> = trace.lines().filter(|line| !line.contains("\"probe\"")).map(gist).collect();
        assert!(lines.pop().unwrap().starts_with(":\"end\"") && !lines.is_empty(), "{scene}");
        assert_eq!(lines, expected.iter().map(|line| gist(line)).collect::<Vec<_>>(), "{scene}");
    }
}
