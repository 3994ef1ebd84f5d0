//! The scene player gives what the CPU gives.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use adapter_fyrox::Look;
use adapter_fyrox::raster::CpuPainter;
use adapter_fyrox::raster::stage::Stage;
use adapter_fyrox::scene::Playback;
use devkit::Display;
use serde_json::Value;

const SECONDS: u32 = 6;
const FPS: u32 = 20;

fn scene(name: &str) -> PathBuf {
    devkit::workspace().join("tests/scenes").join(name).with_extension("json")
}

/// Returns what the player printed.
fn play(command: &str, scene: &Path, seconds: u32, options: &[&OsStr]) -> String {
    let display = Display::ensure().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--package", "player-fyrox", "--", command]).arg(scene);
    cargo.args(["--seconds", &seconds.to_string(), "--fps", &FPS.to_string()]).args(options);
    let run = display.apply(&mut cargo).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

/// Plays with no engine, and returns the lines of the events too.
fn play_directly(scene: &Path, look: Option<Look>) -> (Playback, Vec<String>) {
    let mut playback = Playback::new(&devkit::load_scene(scene).unwrap()).unwrap();
    if let Some(look) = look {
        playback.world_mut().tune(|settings| settings.with_look(look)).unwrap();
    }
    let mut lines = Vec::new();
    for _ in 0..SECONDS * FPS {
        playback.advance(f64::from(FPS).recip());
        lines.extend(playback.events().iter().map(|event| devkit::event_line(&playback, event)));
    }
    (playback, lines)
}

/// A pose that has been through a node's matrix is rounded differently.
fn is_close(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(_), Value::Number(_)) => (left.as_f64().unwrap() - right.as_f64().unwrap()).abs() < 1e-3,
        (Value::Array(left), Value::Array(right)) => left.iter().zip(right).all(|(left, right)| is_close(left, right)),
        (Value::Object(left), _) => left.iter().all(|(key, value)| is_close(value, &right[key])),
        _ => left == right,
    }
}

#[test]
fn scenes_played_through_nodes_give_the_same_events() {
    for name in ["busy", "carved", "chase", "leaving", "racks", "slide", "target-gone"] {
        let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
        let mut traced: Vec<Value> = play("trace", &scene(name), SECONDS, &[]).lines().map(parse).collect();
        let (playback, wanted) = play_directly(&scene(name), None);
        assert_eq!(traced.pop().unwrap()["spawned"], playback.world().counts().spawned, "{name}");
        assert!(traced.len() == wanted.len() && !wanted.is_empty(), "{name}: {traced:?} is not {wanted:?}");
        for (traced, wanted) in traced.iter().zip(&wanted) {
            assert!(is_close(traced, &parse(wanted)), "{name}: {traced} is not {wanted}");
        }
    }
}

#[test]
fn a_resumed_trace_ends_as_a_straight_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let (busy, save) = (scene("busy"), folder.path().join("half.save"));
    play("trace", &busy, 2, &["--save".as_ref(), save.as_ref()]);
    let resumed = play("trace", &busy, SECONDS, &["--resume".as_ref(), save.as_ref()]);
    assert!(play("trace", &busy, SECONDS, &[]).ends_with(&resumed), "{resumed}");
}

fn assert_is_drawn_as_on_the_cpu(scene: &Path, mean_levels: f64) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.png");
    let options = ["--look", "billow", "--size", "320x180", "--output"].map(OsStr::new);
    play("render", scene, SECONDS, &[&options[..], &[path.as_ref()]].concat());
    let (size, drawn) = devkit::picture::read_png(&path).unwrap();
    let (playback, _) = play_directly(scene, Some(Look::Billow));
    let off = tests::distance(size, &drawn, Stage::default().draw(&playback, size, &mut CpuPainter::new()).unwrap());
    println!("off by {off:?}");
    assert!(off.mean <= mean_levels, "{off:?}");
}

#[test]
fn a_scene_in_the_billow_look_is_within_three_levels_of_the_cpus_picture() {
    assert_is_drawn_as_on_the_cpu(&scene("busy"), 3.0);
}

/// The player draws a scene's walls in a pass of its own, so the g-buffer lacks them.
#[test]
fn a_roof_that_a_render_pass_draws_hides_the_smoke_under_it() {
    const SCENE: &str = r#"{
        "View": {"components": {"Camera": {"lookAt": [0, 0, 0], "distance": 14, "pitch": 1.2}}},
        "Roof": {"components": {"MeshPrimitive": {"width": 60, "height": 1, "depth": 60, "position": [0, 6, 0]}, "Wall": {}}},
        "Grenade": {"components": {"MeshPrimitive": {"position": [0, 1, 0]}, "Gas": {}}}
    }"#;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("roof.json");
    std::fs::write(&path, SCENE).unwrap();
    assert_is_drawn_as_on_the_cpu(&path, 0.1);
}
