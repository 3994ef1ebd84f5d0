//! The editor's page: files come by drop or by picker, and go by download. Controls are named by their places.

use serde_json::json;
use tests::sprite_sheet;

use crate::artist::{Artist, IS_COMPLAINT, IS_GREEN};
use crate::failures::{LOSE_THE_CONTEXT, wait_for_notice};

const BY_HAND: &str = "// Mine.\r\n{ \"$schema\": 'effect.schema.json', version: 1, parts: [\r\n\
    \t{ name: 'a',   emitter: { image: 'art/sheet.png', color: 'white', lit: false, emitRate: 2 /* a second */ } },\r\n] }";
const TWO_PARTS: &str = "{ version: 1, parts: [
    { name: 'a', emitter: { emitRate: 1, color: '#fff', lit: false } },
    { name: 'b', emitter: { image: 'used.png', emitRate: 1, lit: false } },
] }";
const GREEN: [u8; 4] = [0, 255, 0, 255];
const SCREEN: [u32; 2] = [700, 360];

#[test]
fn an_effect_and_its_sheet_are_opened_changed_and_downloaded_and_nothing_is_lost() {
    const EMIT_RATE: [u32; 2] = [575, 235];
    const DOWNLOAD: [u32; 2] = [80, 16];
    let with_rate = |rate: u32| ("fumée.effect".into(), BY_HAND.replace("emitRate: 2", &format!("emitRate: {rate}")));
    let mut artist = Artist::at(SCREEN, false);
    artist.open("fumée.effect", BY_HAND);
    assert!(artist.comes_to_show(IS_COMPLAINT), "it says that the sheet is missing");
    artist.browser.shortcut("KeyO");
    let picker = artist.browser.wait_for_event("Page.fileChooserOpened");
    let sheet = artist.file("sheet.png", &sprite_sheet(GREEN, GREEN));
    artist.browser.call("DOM.setFileInputFiles", json!({ "files": [sheet], "backendNodeId": picker["backendNodeId"] }));
    assert!(artist.comes_to_show(IS_GREEN));

    artist.browser.enter(EMIT_RATE, "22");
    artist.browser.shortcut("KeyS");
    assert_eq!(artist.downloaded(), with_rate(22));

    // The number is still being typed, and one script's events fall in one frame.
    artist.browser.click(EMIT_RATE);
    artist.browser.write("33");
    let [x, y] = DOWNLOAD;
    artist.browser.evaluate(&format!(
        "for (const type of ['mousemove', 'mousedown', 'mouseup'])
            canvas.dispatchEvent(new MouseEvent(type, {{ clientX: {x}, clientY: {y} }}))"
    ));
    assert_eq!(artist.downloaded(), with_rate(33));

    let browser = &mut artist.browser;
    browser.enter(EMIT_RATE, "44");
    browser.send("Page.navigate", json!({ "url": "about:blank" }));
    assert_eq!(browser.wait_for_event("Page.javascriptDialogOpening")["type"], "beforeunload");
    browser.call("Page.handleJavaScriptDialog", json!({ "accept": false }));

    browser.evaluate(LOSE_THE_CONTEXT);
    wait_for_notice(browser, "unsaved work");
    let button = browser.place_of("#notice button");
    browser.click(button);
    assert_eq!(artist.downloaded(), with_rate(44));
}

#[test]
fn whatever_is_dropped_is_taken_or_gets_an_answer() {
    let (mut artist, sheet) = (Artist::at(SCREEN, false), sprite_sheet(GREEN, GREEN));
    let with_image =
        |name: &str| TWO_PARTS.replace("'#fff', lit: false", &format!("'#fff', lit: false, image: {name:?}"));
    artist.open("two.effect", TWO_PARTS);
    assert!(artist.comes_to_show(IS_COMPLAINT));
    artist.drop_files(&[("used.png", &sheet)]);
    assert!(artist.comes_to_show(IS_GREEN) && artist.count(IS_COMPLAINT) == 0);
    assert_eq!(artist.saved(), TWO_PARTS, "the second part was waiting for it");

    artist.drop_files(&[("used.png", &sheet)]);
    (0..5).for_each(|_| artist.browser.settle());
    assert_eq!(artist.saved(), with_image("used.png"));

    artist.drop_files(&[("first.png", &sheet), ("second.png", &sheet)]);
    assert!(artist.comes_to_show(IS_COMPLAINT), "it says where the second went");
    assert_eq!(artist.saved(), with_image("first.png"));
    assert_eq!(artist.count(IS_COMPLAINT), 0);

    // The answer is a short one, however much the file holds.
    artist.drop_files(&[("photo.jpg", &b"\xff\xd8\xff\xe0\0\x10JFIF".repeat(100))]);
    assert!(artist.comes_to_show(IS_COMPLAINT) && artist.count(IS_COMPLAINT) < 15_000);
    assert_eq!(artist.saved(), with_image("first.png"));
}

#[test]
fn names_and_colours_are_taken_as_people_write_them() {
    const FILE: [u32; 2] = [24, 16];
    const DOWNLOAD_AS: [u32; 2] = [60, 96];
    const NAME: [u32; 2] = [575, 135];
    const FIND: [u32; 2] = [450, 160];
    const COLOR: [u32; 2] = [610, 210];
    let mut artist = Artist::at(SCREEN, false);
    let text = TWO_PARTS.replace("image: 'used.png', ", "");
    // As boxes, these names would look alike.
    artist.open("炎.effect", &text);
    let fire = artist.rows(0..30);
    artist.open("煙.effect", &text);
    assert!(artist.rows(0..30) != fire);

    for (name, is_taken) in [("b", false), ("c", true)] {
        artist.browser.click(NAME);
        artist.browser.shortcut("KeyA");
        artist.browser.write(name);
        artist.browser.tap("Enter");
        artist.browser.settle();
        assert_eq!(artist.count(IS_COMPLAINT) == 0, is_taken, "{name}");
    }
    artist.browser.enter(FIND, "color");
    for (color, is_taken) in [("reddish", false), ("red", true)] {
        artist.browser.enter(COLOR, color);
        assert_eq!(artist.count(IS_COMPLAINT) == 0, is_taken, "{color}");
    }

    artist.browser.click(FILE);
    artist.browser.click(DOWNLOAD_AS);
    artist.browser.shortcut("KeyA");
    artist.browser.write("boom v1.2");
    artist.browser.tap("Enter");
    let wanted = text.replace("'a'", "'c'").replace("#fff", "#ff0000");
    assert_eq!(artist.downloaded(), ("boom v1.2.effect".into(), wanted));
}
