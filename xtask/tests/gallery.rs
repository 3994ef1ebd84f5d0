//! The gallery's pictures are the snapshots of the presets.

use std::fs;

use devkit::{picture, workspace};
use tests::{Tolerance, distance};
use xtask::gallery::{EXHIBITS, SIZE, page};

const REMAKE: &str = "if that is meant, run `cargo xtask gallery` and look at the pictures";

#[test]
fn each_effect_looks_as_the_gallery_shows_it() {
    for exhibit in EXHIBITS {
        let file = workspace().join("docs/images/gallery").join(exhibit.name).with_extension("png");
        let apart = distance(SIZE, &picture::read_png(&file).unwrap().1, &exhibit.picture().unwrap());
        assert!(Tolerance::default().admits(apart), "{} has changed by {apart:?}; {REMAKE}", exhibit.name);
    }
}

#[test]
fn the_gallery_has_every_preset_and_its_page_is_current() {
    for preset in &smoke_core::Preset::ALL[1..] {
        assert!(page().contains(&format!("Preset::{preset:?})")), "{preset:?} is not in the gallery");
    }
    assert_eq!(fs::read_to_string(workspace().join("docs/gallery.md")).unwrap(), page(), "{REMAKE}");
}
