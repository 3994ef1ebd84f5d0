//! The example does what it says, and the manual shows it as it is.

use tests::Example;

const EXPLOSION: Example = Example { package: "adapter-wgpu", name: "first_explosion" };

#[test]
fn the_manual_shows_the_example_as_it_is_and_under_ten_of_its_lines_are_ours() {
    assert!(EXPLOSION.is_shown_in("docs/wgpu.md"));
    let is_ours = |line: &&str| ["smoke", "world", "painter"].iter().any(|word| line.contains(word));
    assert!(EXPLOSION.code().lines().filter(is_ours).count() < 10);
}

#[test]
fn a_click_makes_an_explosion_there() {
    let is_smoke = |[r, g, b]: [u8; 3]| r.abs_diff(84).max(g.abs_diff(107)).max(b.abs_diff(135)) > 1;
    let mut game = EXPLOSION.start("Explosion", env!("CARGO_TARGET_TMPDIR"));
    let click = "mousemove --window %1 200 150 click 1";
    let shot = game.repeat_until(click, "smoke", |shot| shot.share([0.23, 0.22, 0.27, 0.28], is_smoke) > 0.9).unwrap();
    assert_eq!(shot.share([0.7, 0.7, 1.0, 1.0], is_smoke), 0.0);
}
