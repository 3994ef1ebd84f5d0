//! The gallery's pictures are the snapshots of the presets.

use std::fs;

use devkit::{picture, workspace};
use tests::{Tolerance, distance};
use xtask::gallery::{Picture, air, page, pictures};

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
fn each_film_is_there_and_both_its_halves_move() {
    for film in &air::FILMS {
        assert!(workspace().join("docs/images/gallery").join(film.name).with_extension("webp").is_file(), "{REMAKE}");
        let mut frames = Vec::new();
        film.shoot(30, |frame| {
            frames.push(frame.to_vec());
            Ok(())
        })
        .unwrap();
        for half in 0..2 {
            let [first, second] =
                [0, 1].map(|it| frames[it].chunks(2 * air::SIZE[0] as usize).skip(half).step_by(2).flatten());
            let changed = first.zip(second).filter(|(a, b)| a.abs_diff(**b) > 16).count();
            assert!(changed > 3000, "half {half} of {} changes in only {changed} channels", film.name);
        }
    }
}

#[test]
fn the_gallery_has_every_preset_and_its_page_is_current() {
    for preset in &smoke_core::Preset::ALL[1..] {
        assert!(page().contains(&format!("Preset::{preset:?})")), "{preset:?} is not in the gallery");
    }
    assert_eq!(fs::read_to_string(workspace().join("docs/gallery.md")).unwrap(), page(), "{REMAKE}");
}
