//! The code in the docs is the code of the examples.

const EXPLOSION: &str = include_str!("../../examples/explosion.rs");
const SCREEN: &str = include_str!("../../examples/screen.rs");

fn rust_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```rust").skip(1).filter_map(|block| Some(block.split_once('\n')?.1.split_once("```")?.0))
}

/// An example without its heading.
fn code(example: &str) -> &str {
    example.split_once("\n\n").unwrap().1
}

#[test]
fn the_readme_shows_the_first_example() {
    assert_eq!(rust_blocks(include_str!("../../../README.md")).next(), Some(code(EXPLOSION)));
}

#[test]
fn the_manual_shows_both_examples_and_no_other_code() {
    let blocks: Vec<_> = rust_blocks(include_str!("../../../docs/macroquad.md")).collect();
    assert_eq!(blocks, [code(EXPLOSION), code(SCREEN)]);
}

#[test]
fn the_examples_take_few_lines_of_ours() {
    let is_ours = |line: &&str| ["smoke", "world", "painter"].iter().any(|word| line.contains(word));
    assert!(code(EXPLOSION).lines().filter(is_ours).count() <= 10);
    assert!(code(SCREEN).lines().filter(is_ours).count() <= 25);
}
