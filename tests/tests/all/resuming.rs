//! Saving a playback and going on from it.

use serde_json::Value;
use smoke_core::Key;
use smoke_core::scene::{Direct, Document, Playback, ResumeError};

use crate::support::{Rng, frames, load, play, scene_files, scene_text, start};

fn assert_resumes(name: &str, text: &str, cuts: &[usize]) {
    let all = frames(6.0, 30.0);
    let mut straight = start(text);
    straight.press(Key::KeyA, 1.0, 4.0);
    let mut saves = Vec::new();
    let mut events = Vec::new();
    for (frame, seconds) in all.clone().enumerate() {
        saves.extend(cuts.contains(&frame).then(|| (frame, events.len(), straight.save())));
        events.extend(play(&mut straight, [seconds]));
    }
    for (frame, earlier_events, save) in saves {
        let mut resumed = Playback::resume_with_host(&load(text), &save, &mut Direct).unwrap();
        assert_eq!(play(&mut resumed, all.clone().skip(frame)), events[earlier_events..], "{name}, frame {frame}");
        assert_eq!(resumed.world().hash(), straight.world().hash(), "{name}, frame {frame}");
        assert!(resumed.save() == straight.save(), "{name}, frame {frame}: the bodies or the camera differ");
    }
}

#[test]
fn every_scene_goes_on_from_a_random_frame_as_a_straight_run_does() {
    let mut rng = Rng(5);
    for (name, text) in scene_files() {
        assert_resumes(&name, &text, &[0, rng.below(180), rng.below(180)]);
    }
}

#[test]
fn emitters_may_be_removed_before_the_save_and_added_after_it() {
    // Two are removed by 3.1 s, and three are added from 3.7 s.
    assert_resumes("busy", &scene_text("busy"), &[93, 100, 111]);
}

#[test]
fn a_save_is_refused_by_a_scene_with_other_values_but_not_by_one_with_other_comments() {
    let text = scene_text("pursuit");
    let save = start(&text).save();
    assert!(Playback::resume(&load(&format!("/* tuned */ {}", text.replace("16,", "16.0,\r\n"))), &save).is_ok());
    assert_eq!(Playback::resume(&load(&text.replace("16,", "17,")), &save).unwrap_err(), ResumeError::OtherScene);
}

/// The value as text, with the keys of each object sorted forwards or backwards.
fn with_sorted_keys(value: &Value, backwards: bool) -> String {
    let written = |value| with_sorted_keys(value, backwards);
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(",")),
        Value::Object(members) => {
            let mut members: Vec<_> = members.iter().map(|(name, it)| format!("{name:?}:{}", written(it))).collect();
            members.sort_by(|a, b| if backwards { b.cmp(a) } else { a.cmp(b) });
            format!("{{{}}}", members.join(","))
        }
        scalar => scalar.to_string(),
    }
}

#[test]
fn a_scene_with_its_keys_sorted_plays_and_saves_the_same() {
    let rescaled = "{ Vent: { components: { Timeline: { entries: [{ at: 0.5, event: 'set', entityId: 'Vent',
        components: { Emitter: { emitRate: 20 }, Smoke: { scale: 3 }, SmokeScreen: {} } }] } } } }";
    let run = |text: &str| {
        let mut playback = start(text);
        (play(&mut playback, frames(4.0, 20.0)), playback.save())
    };
    for (name, text) in scene_files().into_iter().chain([("rescaled".into(), rescaled.into())]) {
        let value = Document::parse(text.as_bytes(), &name).unwrap().read().unwrap();
        let clean = run(&text);
        for backwards in [false, true] {
            assert!(run(&with_sorted_keys(&value, backwards)) == clean, "{name}, backwards: {backwards}");
        }
    }
}

#[test]
fn a_save_outlives_a_schema_key_and_settings_that_are_null() {
    let save = start("{ Car: { components: { SmokeScreen: {} } } }").save();
    let same = "{ $schema: 'scene.schema.json', Car: { tags: null, components: { SmokeScreen: { maxPuffs: null } } } }";
    assert!(Playback::resume(&load(same), &save).is_ok());
    let without_screen = load("{ Car: { components: { SmokeScreen: null } } }");
    assert_eq!(Playback::resume(&without_screen, &save).unwrap_err(), ResumeError::OtherScene);
}

#[test]
fn swapping_two_entities_makes_another_scene_only_where_their_order_counts() {
    let timeline = |at, event| format!("Timeline: {{ entries: [{{ at: {at}, event: '{event}', code: 'KeyA' }}] }}");
    for (first, second, counts) in [
        ("Smoke: { seed: 1 }".into(), "Smoke: { seed: 2 }".into(), true),
        ("Camera: { yaw: 1 }".into(), "Camera: { yaw: 2 }".into(), true),
        (timeline(1, "keyboard.keydown"), timeline(1, "keyboard.keyup"), true),
        (timeline(1, "keyboard.keydown"), timeline(2, "keyboard.keyup"), false),
        ("Smoke: { seed: 1 }".into(), "Camera: { yaw: 2 }".into(), false),
    ] {
        let (a, b) = (format!("A: {{ components: {{ {first} }} }}"), format!("B: {{ components: {{ {second} }} }}"));
        let resumed = Playback::resume(&load(&format!("{{ {b}, {a} }}")), &start(&format!("{{ {a}, {b} }}")).save());
        assert_eq!(resumed.err(), counts.then_some(ResumeError::OtherScene), "{first} and {second}");
    }
}

#[test]
fn a_cut_off_or_damaged_save_is_refused() {
    let mut playback = start(&scene_text("arcade-room"));
    playback.advance(1.0);
    let save = playback.save();
    for index in 0..save.len() {
        let mut damaged = save.clone();
        damaged[index] ^= 0x10;
        assert!(Playback::resume(playback.scene(), &damaged).is_err(), "byte {index} changed");
        assert!(Playback::resume(playback.scene(), &save[..index]).is_err(), "cut at {index}");
    }
    assert!(Playback::resume(playback.scene(), &playback.world().save()).is_err());
}
