//! The editor's page on a phone.

use serde_json::json;
use smoke_core::{Effect, PartKind};

use crate::artist::{Artist, IS_GREEN};

const EFFECT: &str = "{ version: 1, parts: [{ name: 'a', emitter: { color: '#0f0', lit: false, emitRate: 2 } }] }";
const DOWNLOAD: [u32; 2] = [98, 21];

#[test]
fn on_a_low_screen_all_can_be_reached_and_typed_into() {
    const EMIT_RATE: [u32; 2] = [615, 326];
    const FIND: [u32; 2] = [520, 185];
    const SWATCH: [u32; 2] = [570, 257];
    const MIDDLE_OF_THE_OPACITY: [u32; 2] = [545, 318];
    const ADD: [u32; 2] = [450, 66];
    const LAST_KIND: [u32; 2] = [440, 272];
    let mut artist = Artist::at([750, 340], true);
    artist.open("a.effect", EFFECT);
    let browser = &mut artist.browser;
    for (field, text) in [(EMIT_RATE, "7.5"), (FIND, "color")] {
        browser.write_on_a_phone(field, text);
        let ok = browser.place_of("#typing button");
        browser.click(ok);
    }
    for place in [SWATCH, MIDDLE_OF_THE_OPACITY, [200, 200], ADD] {
        browser.stroke(&[place]);
    }
    browser.stroke(&[[470, 300], [470, 230], [470, 60]]);
    (0..3).for_each(|_| browser.settle());
    browser.stroke(&[LAST_KIND]);
    browser.stroke(&[DOWNLOAD]);

    let effect = Effect::load(artist.downloaded().1.as_bytes(), "download").unwrap();
    let kinds: Vec<_> = effect.parts().iter().map(|part| &part.kind).collect();
    let [PartKind::Emitter(emitter), PartKind::Vortex(_)] = kinds[..] else { panic!("{kinds:?}") };
    assert!(emitter.emit_rate == Some(7.5) && (0.3..0.7).contains(&emitter.color.unwrap().a), "{emitter:?}");
}

#[test]
fn on_a_narrow_screen_the_name_covers_no_button_and_a_pinch_zooms() {
    const PAUSE: [u32; 2] = [61, 308];
    let mut artist = Artist::at([320, 568], true);
    let [short, long] = ["a.effect", "the great explosion of the second level.effect"].map(|name| {
        artist.open(name, EFFECT);
        artist.rows(0..40)
    });
    assert!(short == long);

    assert!(artist.comes_to_show(IS_GREEN));
    artist.browser.stroke(&[PAUSE]);
    let before = artist.count(IS_GREEN);
    for (kind, gap) in [("touchStart", Some(120)), ("touchMove", Some(80)), ("touchMove", Some(40)), ("touchEnd", None)]
    {
        let fingers = gap.into_iter().flat_map(|gap| [160 - gap, 160 + gap]).zip(0..);
        let fingers: Vec<_> = fingers.map(|(x, id)| json!({ "x": x, "y": 220, "id": id })).collect();
        artist.browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }));
        artist.browser.settle();
    }
    assert!((0..20).any(|_| (1..before / 4).contains(&artist.count(IS_GREEN))), "it covered {before} pixels");
}
