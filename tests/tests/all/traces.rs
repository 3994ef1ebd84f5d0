//! What scenes report, and that the frame rate has no say in it.

use std::collections::BTreeMap;

use smoke_core::scene::Playback;
use smoke_core::{Event, Vec3};

use crate::support::{Rng, frames, play, scene_text, start};

const SECONDS: f64 = 9.0;

#[test]
fn each_scene_reports_the_events_of_its_snapshot() {
    for name in ["chase", "leaving", "racks", "slide", "carved", "target-gone", "pursuit"] {
        let mut playback = start(&scene_text(name));
        let mut lines = String::new();
        for seconds in frames(SECONDS, 50.0) {
            playback.advance(seconds);
            playback.events().iter().for_each(|event| lines += &(devkit::event_line(&playback, event) + "\n"));
        }
        insta::assert_snapshot!(name, lines, name);
    }
}

/// Each entity's events in order, the places of its puffs, and where every body ends up.
#[derive(Default)]
struct Story {
    events: BTreeMap<Option<u64>, Vec<Event>>,
    places: BTreeMap<u64, Vec<Vec3>>,
    spawned: u64,
}

fn story(mut playback: Playback, frames: impl IntoIterator<Item = f64>) -> Story {
    let mut story = Story::default();
    for (_, event) in play(&mut playback, frames) {
        match event {
            Event::Dropped { entity, position } => story.places.entry(entity).or_default().push(position),
            _ => story.events.entry(event.entity()).or_default().push(event),
        }
    }
    playback.bodies().for_each(|body| story.places.entry(body.entity).or_default().push(body.pose.position));
    Story { spawned: playback.world().counts().spawned, ..story }
}

#[test]
fn any_way_of_cutting_time_into_frames_gives_the_same_events_and_places() {
    let mut rng = Rng(1);
    for name in ["chase", "leaving", "racks", "slide", "by-distance", "pursuit"] {
        let playback = start(&scene_text(name));
        let expected = story(playback.clone(), frames(SECONDS, 60.0));
        let mut cuts: Vec<Vec<f64>> = [10.0, 144.0].map(|fps| frames(SECONDS, fps).collect()).into();
        // Blinding is looked at once an update, so no frame is longer than a pursuer's shortest stay in the smoke.
        cuts.extend([2_000_000, 30_000_000, 100_000_000].map(|longest| {
            let mut left = (SECONDS * 1e9) as usize;
            let mut next = || (left > 0).then(|| rng.below(longest).min(left)).inspect(|nanos| left -= nanos);
            std::iter::from_fn(&mut next).map(|nanos| nanos as f64 / 1e9).collect()
        }));
        for cut in cuts {
            let context = format!("{name} in {} frames", cut.len());
            let story = story(playback.clone(), cut);
            assert_eq!(story.events, expected.events, "{context}");
            assert!(story.spawned.abs_diff(expected.spawned) <= 1, "{context}: {}", story.spawned);
            assert!(story.places.values().map(Vec::len).eq(expected.places.values().map(Vec::len)), "{context}");
            for (place, expected) in story.places.values().flatten().zip(expected.places.values().flatten()) {
                assert!(place.distance(*expected) < 1e-3, "{context}: {place} is not {expected}");
            }
        }
    }
}
