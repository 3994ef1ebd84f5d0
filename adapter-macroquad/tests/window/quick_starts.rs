//! The examples do what they say, and the manual shows them as they are.

use tests::Example;

const EXPLOSION: Example = Example { package: "adapter-macroquad", name: "explosion" };
const SCREEN: Example = Example { name: "screen", ..EXPLOSION };
const GRENADE: Example = Example { name: "grenade", ..EXPLOSION };
const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

#[test]
fn the_readme_and_the_manual_show_the_examples_as_they_are() {
    assert!(EXPLOSION.is_shown_in("README.md"));
    assert!([EXPLOSION, SCREEN, GRENADE].iter().all(|example| example.is_shown_in("docs/macroquad.md")));
}

#[test]
fn a_click_in_the_first_example_makes_an_explosion_there_and_it_clears() {
    let is_smoke = |color| color != [0x54, 0x6b, 0x87];
    let (around_the_click, far_away) = ([0.2, 0.2, 0.3, 0.3], [0.7, 0.7, 1.0, 1.0]);
    let mut game = EXPLOSION.start("Explosion", FOLDER);
    let click = "mousemove --window %1 200 150 click 1";
    let shot = game.repeat_until(click, "smoke", |shot| shot.share(around_the_click, is_smoke) > 0.9).unwrap();
    assert_eq!(shot.share(far_away, is_smoke), 0.0);
    game.repeat_until("", "clear sky", |shot| shot.share(around_the_click, is_smoke) == 0.0).unwrap();
}

#[test]
fn space_in_the_second_example_lays_smoke() {
    let is_smoke = |color: [u8; 3]| color.iter().all(|&channel| channel > 150);
    let mut game = SCREEN.start("Smoke screen", FOLDER);
    let input = "mousemove --window %1 500 300 key space";
    game.repeat_until(input, "smoke", |shot| shot.share([0.0, 0.1, 1.0, 1.0], is_smoke) > 0.01).unwrap();
}

#[test]
fn five_more_lines_fill_a_closed_room_with_gas_and_no_other() {
    assert!(GRENADE.code().lines().count() <= EXPLOSION.code().lines().count() + 5);
    let is_gas = |[r, ..]: [u8; 3]| r > 95;
    let (closed_room, next_door, below) = ([0.71, 0.08, 0.94, 0.32], [0.0, 0.0, 0.68, 1.0], [0.0, 0.36, 1.0, 1.0]);
    let mut game = GRENADE.start("Grenade", FOLDER);
    let click = "mousemove --window %1 660 120 sleep 0.1 click 1 sleep 1";
    let shot = game.repeat_until(click, "a full room", |shot| shot.share(closed_room, is_gas) > 0.95).unwrap();
    assert_eq!([next_door, below].map(|room| shot.share(room, is_gas)), [0.0; 2]);
}
