//! The demo's panel, as a visitor meets it. A canvas has no elements to find, so its controls are named by their places.

use serde_json::json;

use crate::browser::Browser;
use crate::{look, set_screen, site, visitors_browser};

fn open(screen: [u32; 2], is_phone: bool) -> (Browser, tempfile::TempDir) {
    let (site, mut browser) = (site(), visitors_browser(screen, is_phone));
    browser.open_page(site.path(), "getaway.html");
    browser.wait_for_log("smoke: ready");
    browser.settle();
    (browser, site)
}

/// Takes the text off the system's clipboard.
fn paste(browser: &mut Browser) -> String {
    let permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
    browser.call("Browser.grantPermissions", json!({ "permissions": permissions }));
    let text = browser.until("navigator.clipboard.readText()", |text| text != "");
    browser.evaluate("navigator.clipboard.writeText('')");
    text.as_str().unwrap().into()
}

/// Red pixels over the yellow car, short of its tail lights, in a game of 350 by 360.
fn flames_in_the_middle(browser: &mut Browser) -> usize {
    let ([width, _], pixels) = look(browser, "web-panel");
    let middle = (150..182).flat_map(|y| (150..200).map(move |x| 4 * (y * width + x) as usize));
    middle.filter(|&at| pixels[at] > 140 && pixels[at + 1] < pixels[at] / 2).count()
}

#[test]
fn the_clipboard_gets_what_the_panel_holds_and_an_added_emitter_outlasts_a_restart() {
    const TUNE: [u32; 2] = [650, 28];
    const COPY: [u32; 2] = [530, 105];
    const MAX_CHARGES: [u32; 2] = [590, 180];
    const EMITTERS: [u32; 2] = [445, 44];
    const ADD_ONE_HERE: [u32; 2] = [400, 78];
    let (mut browser, _site) = open([700, 360], false);
    browser.click(TUNE);
    browser.enter(MAX_CHARGES, "8");
    browser.click(COPY);
    let screen = paste(&mut browser);
    assert!(screen.contains(r#"components of "Car""#) && screen.contains(r#""maxCharges": 8"#), "{screen}");
    browser.shortcut("KeyZ");
    browser.shortcut("KeyC");
    assert!(paste(&mut browser).contains(r#""maxCharges": 3"#));

    browser.click(EMITTERS);
    assert_eq!(flames_in_the_middle(&mut browser), 0);
    browser.click(ADD_ONE_HERE);
    browser.tap("KeyR");
    browser.settle();
    browser.shortcut("KeyC");
    let emitter = paste(&mut browser);
    assert!(emitter.contains(r#""preset": "fire""#) && emitter.contains(r#""position": ["#), "{emitter}");
    assert!((0..60).any(|_| flames_in_the_middle(&mut browser) > 10), "it is in the new world, not only in the list");
}

#[test]
fn a_finger_works_the_panel_or_a_button_and_a_swipe_only_scrolls() {
    const TUNE: [u32; 2] = [340, 28];
    const COPY: [u32; 2] = [210, 415];
    const MAX_CHARGES: [u32; 2] = [250, 525];
    let (mut browser, _site) = open([390, 700], true);
    look(&mut browser, "web-phone-start");
    browser.evaluate("window.keys = []; canvas.addEventListener('keydown', ({ code }) => keys.push(code))");
    let edge = browser.evaluate("canvas.getBoundingClientRect().bottom").as_f64().unwrap() as u32;
    let copied = |browser: &mut Browser| {
        browser.stroke(&[COPY]);
        paste(browser)
    };
    let panel = |browser: &mut Browser| {
        let ([width, _], pixels) = look(browser, "web-phone-panel");
        pixels[(4 * width * COPY[1]) as usize..(4 * width * edge) as usize].to_vec()
    };
    browser.stroke(&[TUNE]);
    let at_first = panel(&mut browser);

    // From the buttons up onto a setting, and then from the panel's last pixel down onto the buttons.
    let [x, y] = MAX_CHARGES;
    browser.stroke(&[[195, edge + 3], [200, edge - 20], [205, y], [220, y]]);
    assert_eq!(browser.evaluate("keys"), json!(["Space"]));
    assert!(panel(&mut browser) == at_first);
    browser.stroke(&[[195, edge - 1], [195, edge + 30]]);
    assert_eq!(browser.evaluate("keys"), json!(["Space"]));

    browser.stroke(&[[x, y], [x + 15, y - 40], [x + 40, y - 80]]);
    assert!(panel(&mut browser) != at_first, "the swipe scrolls");
    browser.stroke(&[[x, y - 80], [x, y - 40], [x, y + 80]]);
    let untouched = copied(&mut browser);
    assert!(untouched.contains(r#""maxCharges": 3"#) && untouched.matches(':').count() == 3, "{untouched}");

    set_screen(&mut browser, [780, 360], true);
    browser.settle();
    look(&mut browser, "web-phone-landscape");
}

#[test]
fn an_emitter_that_is_added_to_the_car_is_one_entry_and_keeps_its_tuning_through_a_restart() {
    const TUNE: [u32; 2] = [650, 28];
    const EMITTERS: [u32; 2] = [445, 44];
    const ADD_ONE_TO_THE_CAR: [u32; 2] = [520, 78];
    const MENU: [u32; 2] = [500, 104];
    const EMIT_RATE: [u32; 2] = [570, 254];
    let (mut browser, _site) = open([700, 360], false);
    for button in [TUNE, EMITTERS, ADD_ONE_TO_THE_CAR] {
        browser.click(button);
    }
    browser.enter(EMIT_RATE, "77");
    browser.tap("KeyR");
    browser.settle();
    browser.shortcut("KeyC");
    let added = paste(&mut browser);
    assert!(added.contains(r#""emitRate": 77"#), "{added}");

    let entries = [132, 157, 182, 207].map(|y| {
        browser.click(MENU);
        browser.click([420, y]);
        browser.shortcut("KeyC");
        paste(&mut browser)
    });
    for (entry, name) in entries.iter().zip(["Brazier", "Vent", "Chimney"]) {
        assert!(entry.contains(&format!("components of {name:?}")), "{entry}");
    }
    assert_eq!(entries[3], added, "it comes straight after the scene's own");
}

#[test]
fn a_phone_types_a_number_and_the_buttons_still_drive() {
    const TUNE: [u32; 2] = [340, 28];
    const COPY: [u32; 2] = [210, 415];
    const MAX_CHARGES: [u32; 2] = [250, 525];
    const SMOKE: [u32; 2] = [195, 660];
    let (mut browser, _site) = open([390, 700], true);
    browser.stroke(&[TUNE]);
    browser.write_on_a_phone(MAX_CHARGES, "8");
    let pale_behind_the_car = |browser: &mut Browser| {
        let ([width, _], pixels) = look(browser, "web-phone-typing");
        let behind = (150..190).flat_map(|y| (160..230).map(move |x| 4 * (y * width + x) as usize));
        behind.filter(|&at| pixels[at..at + 3].iter().all(|&channel| channel > 135)).count()
    };
    assert!(pale_behind_the_car(&mut browser) < 100);
    browser.stroke(&[SMOKE]);
    assert!((0..60).any(|_| pale_behind_the_car(&mut browser) > 700));
    browser.stroke(&[COPY]);
    let screen = paste(&mut browser);
    assert!(screen.contains(r#""maxCharges": 8"#), "{screen}");
}
