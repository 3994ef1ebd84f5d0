//! The gallery's pictures are the snapshots of the presets.

use std::fs;

use devkit::{picture, workspace};
use tests::{Tolerance, distance};
use xtask::gallery::{Picture, page, pictures};

const REMAKE: &str = "if that is meant, run `cargo xtask gallery` and look at the pictures";

#[test]
fn each_effect_looks_as_the_gallery_shows_it() {
    for Picture { name, size, rgba } in pictures().map(Result::unwrap) {
        let file = workspace().join("docs/images/gallery").join(name).with_extension("png");
        let apart = distance(size, &picture::read_png(&file).unwrap().1, &rgba);
        assert!(Tolerance::default().admits(apart), "{name} has changed by {apart:?}; {REMAKE}");
    }
}

#[test]
fn the_gallery_has_every_preset_and_its_page_is_current() {
    for preset in &smoke_core::Preset::ALL[1..] {
        assert!(page().contains(&format!("Preset::{preset:?})")), "{preset:?} is not in the gallery");
    }
    assert_eq!(fs::read_to_string(workspace().join("docs/gallery.md")).unwrap(), page(), "{REMAKE}");
}
