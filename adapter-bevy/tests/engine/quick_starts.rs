//! The examples do what they say, and the manual shows them as they are.

use tests::Example;

use crate::support::cargo;

const EXPLOSION: Example = Example { package: "adapter-bevy", name: "explosion" };
const SCREEN: Example = Example { name: "screen", ..EXPLOSION };
const GRENADE: Example = Example { name: "grenade", ..EXPLOSION };
const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

fn is_pale(color: [u8; 3]) -> bool {
    color.iter().all(|&channel| channel > 140)
}

#[test]
fn the_manual_shows_the_examples_as_they_are() {
    assert!([EXPLOSION, GRENADE].iter().all(|example| example.is_shown_in("docs/bevy.md")));
}

#[test]
fn no_example_has_more_lines_of_ours_than_macroquads() {
    let count = |example: Example, words: &[&str]| {
        example.code().lines().filter(|line| words.iter().any(|word| line.contains(word))).count()
    };
    for example in [EXPLOSION, SCREEN, GRENADE] {
        let theirs =
            count(Example { package: "adapter-macroquad", ..example }, &["adapter_", "smoke::", "world", "painter"]);
        let ours = count(example, &["adapter_", "Smoke", "smoke.", "sight.", "On<"]);
        assert!(ours <= theirs, "{ours} lines, and {theirs} with macroquad");
    }
}

#[test]
fn a_click_in_the_first_example_makes_an_explosion_there() {
    // The window is black until Bevy has compiled its first shaders.
    let is_smoke = |color| color != [0x54, 0x6b, 0x87] && color != [0; 3];
    let mut game = EXPLOSION.start("explosion", FOLDER);
    let click = "mousemove --window %1 320 180 click 1";
    let shot = game.repeat_until(click, "smoke", |shot| shot.share([0.23, 0.22, 0.27, 0.28], is_smoke) > 0.9).unwrap();
    assert_eq!(shot.share([0.7, 0.7, 1.0, 1.0], is_smoke), 0.0);
}

#[test]
fn space_in_the_second_example_lays_smoke() {
    let mut game = SCREEN.start("screen", FOLDER);
    let input = "mousemove --window %1 900 400 key space";
    game.repeat_until(input, "smoke", |shot| shot.share([0.0, 0.1, 1.0, 1.0], is_pale) > 0.005).unwrap();
}

#[test]
fn a_click_in_the_third_example_fills_the_room_with_gas_and_none_gets_outside() {
    let mut game = GRENADE.start("grenade", FOLDER);
    let (room, outside) = ([0.345, 0.37, 0.445, 0.5], [0.0, 0.0, 0.33, 1.0]);
    let click = "mousemove --window %1 500 310 click 1";
    let shot = game.repeat_until(click, "gas", |shot| shot.share(room, is_pale) > 0.8).unwrap();
    assert_eq!(shot.share(outside, is_pale), 0.0);
}

#[test]
fn the_rollback_example_stays_in_sync_under_bevy_ggrs() {
    let output = cargo("run --quiet --package adapter-bevy --example rollback");
    assert!(output.starts_with("400 frames in sync. The cop was blinded 2 times"), "{output}");
}

#[test]
fn without_its_default_feature_the_adapter_builds_no_renderer() {
    let tree = cargo("tree --package adapter-bevy --no-default-features --edges normal --prefix none");
    let has = |name: &str| tree.lines().any(|line| line.split(' ').next() == Some(name));
    assert!(
        has("bevy_ecs") && !["wgpu", "naga", "bevy_render", "smoke-raster", "winit"].into_iter().any(has),
        "{tree}"
    );
}
