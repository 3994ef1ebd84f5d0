//! Mutates the project's scenes. Each mutant is refused with a message, or it plays, draws and resumes.

use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;
use smoke_core::World;
use smoke_core::scene::{Document, Host, Playback, Scene, json_schema};
use smoke_raster::CpuPainter;
use smoke_raster::stage::Stage;

use crate::support::{Rng, fuzz_setting, scene_files};

const ROUNDS: u64 = 600;
/// A round takes milliseconds, and about a second if it fills a pool of a million. The rest is for a busy machine.
const HANG: Duration = Duration::from_secs(20);
/// A huge rate gives honest work that is no hang. Past this many particles, the world's time stands still.
const HEAVY: u64 = 50_000;
/// Five frames of 5.6 s in all, at 60 ticks a second, and what the scene's entries and spins add.
const MOST_UPDATES: u32 = 6000;
const VALUES: &str = r#"[0, 0, 1, -1, 0.5, 2, 1e-9, 1e-40, 0.001, 100, 1e5, 1e9, -1e9, 1e38, 1e300, 4294967296, true,
    false, null, "", "Car", "red", "Space", "top", "sphere", "fire", [], {}, [0, 0, 0], [1e9, -1e9, 1e9], [1e-30, 0, 0],
    ["Car"], [{"at": 0, "value": 0}], [{"at": 0, "count": 5}]]"#;
const SCRAPS: [&[u8]; 10] = [b"{", b"]", b",", b"'", b"\\", b"/*", b"NaN", b"\xff\xfe", b"\r", "é\u{2028}".as_bytes()];

/// Changes one value somewhere, or gives a component one of the settings that the schema has for it.
fn mutate(value: &mut Value, name: &str, rng: &mut Rng, values: &[Value], schema: &Value) {
    let reference = schema["Components"]["properties"][name]["anyOf"][0]["$ref"].as_str().unwrap_or_default();
    let settings = schema[reference.rsplit('/').next().unwrap()]["properties"].as_object();
    match (value, settings.filter(|settings| !settings.is_empty() && rng.below(4) > 0)) {
        (Value::Object(members), Some(settings)) if !["Timeline", "Waypoints"].contains(&name) => {
            // Most settings take a number, and a mutant that is refused never reaches the playback.
            let choices = if rng.below(3) > 0 { &values[..12] } else { values };
            members.insert(settings.keys().nth(rng.below(settings.len())).unwrap().clone(), rng.pick(choices).clone());
        }
        (Value::Object(members), _) if !members.is_empty() && rng.below(30) > 0 => {
            let index = rng.below(members.len());
            let (name, member) = members.iter_mut().nth(index).unwrap();
            mutate(member, name, rng, values, schema);
        }
        (Value::Array(items), _) if !items.is_empty() && rng.below(30) > 0 => {
            let index = rng.below(items.len());
            mutate(&mut items[index], "", rng, values, schema);
        }
        (value @ Value::Number(_), _) => *value = rng.pick(&values[..16]).clone(),
        (value, _) => *value = rng.pick(values).clone(),
    }
}

/// Counts a playback's steps, since too many of them are how it would hang.
struct Meter(u32);

impl Host for Meter {
    fn update(&mut self, world: &mut World, seconds: f64) {
        self.0 += 1;
        assert!(self.0 <= MOST_UPDATES, "the frames never end");
        world.update(if world.counts().particles < HEAVY { seconds } else { 0.0 });
    }
}

/// Returns whether the scene was accepted.
fn try_out(bytes: &[u8]) -> bool {
    let scene = match Scene::load(bytes, "mutant.json") {
        Ok(scene) => scene,
        Err(error) => {
            assert!(error.to_string().starts_with("mutant.json") && !error.message.is_empty());
            return false;
        }
    };
    let mut playback = Playback::new(&scene).expect("what loads should start");
    let mut meter = Meter(0);
    for seconds in [0.0, 0.013, 0.7, 1.9, 3.0] {
        assert!(!playback.advance_with(seconds, &mut meter).is_ignored(), "what loads should play");
    }
    Stage::default().draw(&playback, [32, 18], &mut CpuPainter::new()).expect("what plays should draw");
    let resumed = Playback::resume(&scene, &playback.save()).expect("what is saved should resume");
    assert_eq!(resumed.world().hash(), playback.world().hash());
    true
}

#[test]
fn no_mutated_scene_panics_or_hangs() {
    let (rounds, seed) = (ROUNDS * fuzz_setting("FUZZ_SCALE", 1), fuzz_setting("FUZZ_SEED", 0));
    let read = |text: &str| -> Value { Document::parse(text.as_bytes(), "seed").unwrap().read().unwrap() };
    let scenes: Vec<_> = scene_files().iter().map(|(_, text)| read(text)).collect();
    let (values, schema) = (read(VALUES), read(&json_schema()));
    let mut accepted = 0;
    for round in 0..rounds {
        let rng = &mut Rng(seed << 32 | round);
        let mut scene = rng.pick(&scenes).clone();
        for _ in 0..=rng.below(4) / 2 {
            mutate(&mut scene, "", rng, values.as_array().unwrap(), &schema["definitions"]);
        }
        let mut bytes = format!("{scene:#}").into_bytes();
        if rng.below(5) == 0 {
            let at = rng.below(bytes.len());
            bytes.splice(at..(at + rng.below(9)).min(bytes.len()), rng.pick(&SCRAPS).iter().copied());
        }
        let (report, outcome) = mpsc::channel();
        std::thread::spawn(move || report.send(try_out(&bytes)));
        let outcome = outcome.recv_timeout(HANG);
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("round {round} panics or hangs on {scene}")));
    }
    assert!(
        (rounds / 10..rounds * 9 / 10).contains(&accepted),
        "{accepted} played: both the loader and playback must be tried"
    );
}
