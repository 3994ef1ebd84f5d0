//! The editor as an artist meets it, with a real mouse and keyboard.

use std::fs;

use adapter_macroquad::optics::{Ball, Sink, Source};
use adapter_macroquad::{Space, World};
use macroquad::prelude::{Conf, get_screen_data};

use super::*;
use crate::gui::egui::vec2;
use crate::gui::robot::{Robot, in_window};

const FILE: &str = "puff.effect";
const PUFF: &str = "{ version: 1, parts: [
    { name: 'puff', emitter: { color: '#ff0000', duration: 1 } },
    { name: 'wisp', parent: 'puff', on: 'death', emitter: { color: '#ffffff', duration: 0.1 } },
] }";

struct Artist {
    editor: Editor,
    gui: Gui,
}

impl Robot for Artist {
    fn gui(&self) -> &Gui {
        &self.gui
    }

    fn frame(&mut self) {
        self.editor.frame(&mut self.gui).unwrap();
    }
}

impl Artist {
    /// The test has a working folder of its own.
    fn opening(text: &str) -> Self {
        fs::write(FILE, text).unwrap();
        Self { editor: Editor::new(Start::new(Some(FILE.into()), None).unwrap()).unwrap(), gui: Gui::default() }
    }

    fn json(&self) -> String {
        self.editor.document.effect().unwrap().to_json()
    }

    async fn look_for(&mut self, setting: &str) {
        if self.shows("🗙") {
            self.click("🗙").await;
        }
        self.click("Find a setting").await;
        self.send(&format!("type {setting}")).await;
        self.send("key Return").await;
    }
}

/// Low, so that there is little to fill.
fn small_window() -> Conf {
    Conf { window_width: 1000, window_height: 480, ..window() }
}

#[derive(Default)]
struct Colors(Vec<[f32; 3]>);

impl Sink for Colors {
    fn take(&mut self, balls: &[Ball]) {
        self.0.extend(balls.iter().map(|ball| ball.color));
    }
}

fn colors_in(world: &World) -> Vec<[f32; 3]> {
    let mut colors = Colors::default();
    world.visit(&mut colors);
    colors.0.iter_mut().for_each(|color| *color = color.map(|channel| (channel * 255.0).round()));
    colors.0.sort_by(|a, b| a.partial_cmp(b).unwrap());
    colors.0.dedup();
    colors.0
}

/// How many pixels of the window are strongly red, green or blue.
fn pixels_of(channel: usize) -> usize {
    let is_strong =
        |pixel: &&[u8]| (0..3).all(|it| it == channel || pixel[it] < pixel[channel] / 3) && pixel[channel] > 120;
    get_screen_data().bytes.chunks(4).filter(is_strong).count()
}

#[test]
fn a_colour_is_picked_undone_redone_and_saved_and_the_file_plays_with_it() {
    in_window(small_window(), async {
        let mut artist = Artist::opening(PUFF);
        let original = artist.json();
        artist.look_for("color").await;
        let code = artist.beside("Color", 0).await;
        artist.click_at(code - vec2(70.0, 0.0)).await;
        // One drag across the picker's square is one step.
        artist.drag(code + vec2(-40.0, 110.0), code + vec2(20.0, 160.0)).await;
        artist.send("key Escape").await;
        let picked = artist.json();
        assert_ne!(picked, original);
        artist.enter("Color", "#0040ff").await;
        let typed = artist.json();
        assert!(typed.contains("#0040ff"), "{typed}");

        for (keys, expected) in [("z", &picked), ("z", &original), ("y", &picked), ("shift+z", &typed)] {
            artist.send(&format!("key ctrl+{keys}")).await;
            assert_eq!(artist.json(), *expected);
            assert_eq!(artist.editor.document.has_unsaved_work(), *expected != original);
        }
        artist.until(|_| pixels_of(2) > 3000).await;
        assert_eq!(fs::read_to_string(FILE).unwrap(), PUFF);

        artist.send("key ctrl+s").await;
        assert!(!artist.shows("not saved"));
        let mut world = World::new(Space::YDown);
        world.play_at([0.0, 0.0], Effect::load(&fs::read(FILE).unwrap(), FILE).unwrap()).unwrap();
        world.update(0.8);
        assert_eq!(colors_in(&world), [[0.0, 64.0, 255.0]]);

        // The letter after a shortcut counts, and saving takes in what is still being typed.
        let name = artist.beside("Emitter name", 0).await;
        artist.click_at(name).await;
        artist.send("type cloud").await;
        artist.send("key ctrl+s").await;
        let saved = fs::read_to_string(FILE).unwrap();
        assert_eq!(saved, PUFF.replace("puff", "cloud").replace("#ff0000", "#0040ff"));
    });
}

#[test]
fn work_is_never_dropped_or_overwritten_without_asking() {
    in_window(small_window(), async {
        let mut artist = Artist::opening(PUFF);
        artist.enter("Emit rate", "33").await;
        macroquad::miniquad::window::request_quit();
        // miniquad acts on that with its next event.
        artist.send("mousemove 5 5").await;
        artist.click("Cancel").await;
        artist.click("File").await;
        artist.click("New…").await;
        artist.click("Nothing").await;
        assert!(artist.shows("Save your changes?"));
        artist.click("Cancel").await;
        assert!(artist.json().contains("33") && !artist.editor.is_closed);

        // A save that fails does not close the window.
        fs::remove_file(FILE).unwrap();
        fs::create_dir(FILE).unwrap();
        artist.send("key ctrl+q").await;
        artist.click("Save").await;
        artist.click("Replace").await;
        assert!(artist.shows("Not saved") && !artist.editor.is_closed);

        fs::remove_dir(FILE).unwrap();
        fs::write(FILE, "somebody else's work").unwrap();
        artist.send("key ctrl+q").await;
        artist.click("Save").await;
        assert!(artist.shows("changed by another program"));
        assert_eq!(fs::read_to_string(FILE).unwrap(), "somebody else's work");
        artist.click("Replace").await;
        assert!(
            artist.editor.is_closed && Effect::load(&fs::read(FILE).unwrap(), FILE).unwrap().to_json() == artist.json()
        );
    });
}

#[test]
fn an_impossible_effect_says_why_and_is_not_saved_while_the_last_good_one_plays() {
    in_window(small_window(), async {
        let mut artist = Artist::opening(PUFF);
        artist.look_for("parent").await;
        let menu = artist.beside("Parent", 1).await;
        artist.click_at(menu).await;
        artist.click("wisp").await;
        artist.send("key ctrl+s").await;
        assert!(artist.shows("would spawn itself") && artist.shows("Not saved"));
        assert_eq!(fs::read_to_string(FILE).unwrap(), PUFF);
        artist.until(|_| pixels_of(0) > 3000).await;
        artist.click("⟲").await;
        assert!(artist.editor.fault.is_none() && !artist.editor.document.has_unsaved_work());
    });
}

#[test]
fn ramps_are_dragged_a_duration_is_made_endless_again_and_time_is_scrubbed() {
    in_window(small_window(), async {
        let mut artist = Artist::opening(PUFF);
        let emitter = |artist: &Artist| match &artist.editor.document.entries[0].part.kind {
            adapter_macroquad::PartKind::Emitter(settings) => settings.clone(),
            other => panic!("{other:?}"),
        };
        artist.look_for("size_over").await;
        let plot = artist.find("None. Click to add one").await;
        artist.click_at(plot).await;
        artist.drag(plot + vec2(0.0, 50.0), plot + vec2(80.0, 0.0)).await;
        let curve = emitter(&artist).size_over_life.unwrap();
        assert!(curve.len() == 3 && (0.7..0.8).contains(&curve[1].at) && curve[1].value > 1.3, "{curve:?}");

        artist.look_for("color_over").await;
        let bar = artist.find("None. Click to add one").await;
        artist.click_at(bar).await;
        artist.drag(bar, bar - vec2(80.0, 0.0)).await;
        artist.click("#ffffff").await;
        artist.send("type 00ff00").await;
        artist.send("key Return").await;
        let gradient = emitter(&artist).color_over_life.unwrap();
        assert!((0.2..0.3).contains(&gradient[1].at) && gradient[1].value.r == 0.0, "{gradient:?}");

        artist.look_for("duration").await;
        let label = artist.find("Duration").await;
        artist.send(&format!("mousemove {:.0} {:.0}", label.x, label.y)).await;
        artist.until(|it| it.shows("Seconds of emitting")).await;
        artist.click("∞").await;
        assert!(artist.shows("for ever") && artist.editor.timeline.extent().is_endless);
        artist.click("∞").await;
        assert_eq!(emitter(&artist).duration, Some(1.0));

        let start = artist.find("⏮").await;
        for (along, shares) in [(200.0, 0.6..0.9), (100.0, 0.1..0.3)] {
            artist.click_at(start + vec2(along, 0.0)).await;
            let timeline = &artist.editor.timeline;
            assert!(!timeline.is_playing && shares.contains(&(timeline.time() / timeline.extent().seconds)));
        }
    });
}

#[test]
fn a_sheet_beside_the_file_is_drawn_and_is_read_again_when_it_changes() {
    in_window(small_window(), async {
        let paint = |side: u32, color: [u8; 4]| {
            devkit::picture::write_png("sheet.png".as_ref(), [side; 2], &color.repeat((side * side) as usize)).unwrap()
        };
        let mut artist =
            Artist::opening(&PUFF.replace("color: '#ff0000'", "image: 'sheet.png', color: '#fff', lit: false"));
        artist.until(|it| it.shows("Cannot read sheet.png")).await;
        paint(8, [0, 255, 0, 255]);
        artist.until(|it| pixels_of(1) > 3000 && !it.shows("sheet.png")).await;
        paint(9, [0, 0, 255, 255]);
        artist.until(|_| pixels_of(2) > 3000 && pixels_of(1) == 0).await;
    });
}

#[test]
fn saving_over_a_file_changes_only_what_was_changed_even_if_that_is_still_being_typed() {
    const BY_HAND: &str = "\u{feff}// Mine.\r\n{ \"$schema\": 'effect.schema.json', version: 1, parts: [\r\n\t{ name: 'puff',   \
        emitter: { color: 'tomato', emitRate: +12.0 /* a second */, duration: .5 } },\r\n] }";
    in_window(small_window(), async {
        let mut artist = Artist::opening(BY_HAND);
        let field = artist.beside("Emit rate", 0).await;
        artist.click_at(field).await;
        artist.send("type 33").await;
        artist.click("Save").await;
        assert_eq!(fs::read_to_string(FILE).unwrap(), BY_HAND.replace("+12.0", "33"));
        artist.click("Undo").await;
        artist.click("Save").await;
        assert_eq!(fs::read_to_string(FILE).unwrap(), BY_HAND);
    });
}

#[test]
fn an_effect_that_is_saved_in_another_folder_still_has_its_images_and_replaces_none() {
    in_window(small_window(), async {
        let paint = |path: &str, color: [u8; 4]| devkit::picture::write_png(path.as_ref(), [1; 2], &color).unwrap();
        ["art", "other"].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
        paint("art/a.png", [255, 0, 0, 255]);
        paint("b.png", [0, 255, 0, 255]);
        paint("other/b.png", [0, 0, 255, 255]);
        let theirs = fs::read("other/b.png").unwrap();
        let text = PUFF.replace("color: '#ff0000'", "image: 'art/a.png'").replace("color: '#ffffff'", "image: 'b.png'");
        let mut artist = Artist::opening(&text);
        artist.editor.dialog = Some(Dialog::SaveAs("other/boom v1.2".into()));
        artist.click("Save as").await;
        artist.click("Save").await;

        assert_eq!(fs::read_to_string("other/boom v1.2.effect").unwrap(), text.replace("b.png", "b 2.png"));
        for (copy, original) in [("other/art/a.png", "art/a.png"), ("other/b 2.png", "b.png")] {
            assert_eq!(fs::read(copy).unwrap(), fs::read(original).unwrap());
        }
        assert!(fs::read("other/b.png").unwrap() == theirs && artist.editor.image_files.problems().next().is_none());
    });
}

#[test]
fn what_cannot_be_taken_is_named_and_the_complaint_goes_when_it_is_mended() {
    in_window(small_window(), async {
        let mut artist = Artist::opening(&PUFF.replace("'wisp'", "'b'").replace("'puff'", "'a'"));
        for (label, wrong, complaint, right) in
            [("Emitter name", "b", "Another part is called", "c"), ("Emit rate", "lots", "is not a number", "7")]
        {
            artist.enter(label, wrong).await;
            artist.until(|it| it.shows(complaint)).await;
            artist.enter(label, right).await;
            assert!(!artist.shows(complaint));
        }
        fs::write("photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01").unwrap();
        artist.editor.ask_to(Leave::Open("photo.jpg".into()));
        artist.until(|it| it.shows("is neither an effect nor a PNG image") && !it.shows("JFIF")).await;

        artist.editor.document.rename(0, "煙").unwrap();
        let has_the_letter = |_: &Artist| {
            let mut has = false;
            egui_macroquad::cfg(|context| has = context.fonts(|fonts| fonts.has_glyph(&Default::default(), '煙')));
            has
        };
        artist.until(has_the_letter).await;
    });
}

#[test]
fn scrubbing_back_gives_the_world_that_playing_gave() {
    let mut timeline = Timeline::new();
    timeline.show(&Effect::load(PUFF.as_bytes(), FILE).unwrap(), &Staging::default()).unwrap();
    timeline.measure();
    assert!((3.0..7.0).contains(&timeline.extent().seconds));
    let state = |timeline: &Timeline| (timeline.world().hash(), timeline.world().counts().particles);
    timeline.seek(2.6);
    let played = state(&timeline);
    timeline.seek(3.5);
    assert_ne!(state(&timeline), played);
    timeline.seek(2.6);
    assert!(state(&timeline) == played && played.1 > 0);
}

#[test]
fn a_soloed_child_is_still_born_and_a_removed_parent_leaves_a_sound_effect() {
    let mut document = Document::new(FILE.into(), Effect::load(PUFF.as_bytes(), FILE).unwrap());
    let seen = |document: &Document| {
        let mut world = Staging::default().begin(&document.heard().unwrap()).unwrap();
        world.update(2.6);
        colors_in(&world)
    };
    let (red, white) = ([255.0, 0.0, 0.0], [255.0; 3]);
    assert_eq!(seen(&document), [red, white]);
    document.muted.insert(1);
    assert_eq!(seen(&document), [red]);
    document.soloed.insert(1);
    assert_eq!(seen(&document), [white]);
    assert!(!document.has_unsaved_work());

    document.add(document.entries[0].part.clone());
    assert!(document.rename(1, "wisp").is_err());
    document.remove(0);
    let names: Vec<_> = document.effect().unwrap().parts().iter().map(|part| part.name.to_string()).collect();
    assert_eq!(names, ["puff 2", "wisp"]);
}
