//! The examples are short, and the manual's copy is true.

const EXPLOSION: &str = include_str!("../../examples/explosion.rs");
const SCREEN: &str = include_str!("../../examples/screen.rs");

#[test]
fn the_manual_shows_the_first_example_as_it_is() {
    let (_, code) = EXPLOSION.split_once("\n\n").unwrap();
    assert!(include_str!("../../../docs/fyrox.md").contains(code));
}

#[test]
fn an_explosion_takes_ten_lines_of_ours_and_a_chase_twenty_five() {
    let ours = |example: &str| example.lines().filter(|line| line.contains("smoke") || line.contains("enemy")).count();
    assert!((1..=10).contains(&ours(EXPLOSION)) && (1..=25).contains(&ours(SCREEN)));
}
