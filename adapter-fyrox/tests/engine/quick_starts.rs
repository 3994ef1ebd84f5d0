//! The examples do what they say, and the manual shows them as they are.

use tests::Example;

const EXPLOSION: Example = Example { package: "adapter-fyrox", name: "explosion" };
const SCREEN: Example = Example { name: "screen", ..EXPLOSION };
const GRENADE: Example = Example { name: "grenade", ..EXPLOSION };
const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");
const TITLE: &str = "Fyrox Game";

#[test]
fn the_manual_shows_the_first_example_as_it_is() {
    assert!(EXPLOSION.is_shown_in("docs/fyrox.md"));
}

#[test]
fn a_click_in_the_first_example_makes_an_explosion_there() {
    /// As Fyrox tone-maps it.
    const SKY: [u8; 3] = [93, 121, 155];
    let is_smoke = |color: [u8; 3]| color.iter().zip(SKY).any(|(channel, sky)| channel.abs_diff(sky) > 8);
    let (around_the_click, far_away) = ([0.2, 0.2, 0.3, 0.3], [0.7, 0.7, 1.0, 1.0]);
    let click = "mousemove --window %1 200 150 sleep 0.1 click 1";
    let mut game = EXPLOSION.start(TITLE, FOLDER);
    let shot = game.repeat_until(click, "smoke", |shot| shot.share(around_the_click, is_smoke) > 0.5).unwrap();
    assert_eq!(shot.share(far_away, is_smoke), 0.0);
}

#[test]
fn space_in_the_second_example_lays_smoke() {
    let is_smoke = |color: [u8; 3]| color.iter().all(|&channel| channel > 190);
    let mut game = SCREEN.start(TITLE, FOLDER);
    game.repeat_until("key space", "smoke", |shot| shot.share([0.0, 0.0, 1.0, 1.0], is_smoke) > 0.01).unwrap();
}

#[test]
fn five_more_lines_fill_a_closed_room_with_gas_and_no_other() {
    assert!(GRENADE.code().lines().count() <= EXPLOSION.code().lines().count() + 5);
    let is_gas = |[r, ..]: [u8; 3]| r > 120;
    let (closed_room, next_door, below) = ([0.06, 0.68, 0.29, 0.92], [0.32, 0.0, 1.0, 1.0], [0.0, 0.0, 1.0, 0.64]);
    let mut game = GRENADE.start(TITLE, FOLDER);
    let click = "mousemove --window %1 140 480 sleep 0.1 click 1 sleep 1";
    let shot = game.repeat_until(click, "a full room", |shot| shot.share(closed_room, is_gas) > 0.95).unwrap();
    assert_eq!([next_door, below].map(|room| shot.share(room, is_gas)), [0.0; 2]);
}
