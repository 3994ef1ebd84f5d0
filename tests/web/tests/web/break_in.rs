//! The stealth game, by touch.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::browser::Browser;
use crate::{look, set_screen, site};

const SCREEN: [u32; 2] = [390, 700];

fn touch(browser: &mut Browser, kind: &str, points: &[[u32; 2]]) {
    let points: Vec<_> = points.iter().map(|[x, y]| json!({ "x": x, "y": y })).collect();
    browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    browser.settle();
}

/// Waits until the pixels, with their places, pass a test.
fn wait_until(browser: &mut Browser, what: &str, is_seen: impl Fn(&[([u32; 2], [u8; 4])]) -> bool) {
    let start = Instant::now();
    loop {
        browser.settle();
        let ([width, _], rgba) = look(browser, "web-break-in");
        let places = (0..).map(|index| [index % width, index / width]);
        if is_seen(&places.zip(rgba.as_chunks().0.iter().copied()).collect::<Vec<_>>()) {
            return;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "no {what} in web-break-in.png\n{:#?}", browser.console);
    }
}

#[test]
fn fingers_start_the_game_walk_and_throw_a_grenade() {
    let (site, mut browser) = (site(), Browser::start());
    set_screen(&mut browser, SCREEN, true);
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    browser.open_page(site.path(), "break-in.html");
    browser.wait_for_log("smoke: ready");
    browser.settle();
    look(&mut browser, "web-break-in-briefing");
    browser.stroke(&[[195, 400]]);

    // The view stops at the map's corner, so he crosses it as he walks.
    let thief_x = |pixels: &[([u32; 2], [u8; 4])]| {
        let mut in_the_map = pixels.iter().filter(|([_, y], _)| (130..400).contains(y));
        in_the_map.find(|(_, [r, g, b, _])| *r < 130 && *g.min(b) > 230).map(|([x, _], _)| *x)
    };
    wait_until(&mut browser, "thief", |pixels| thief_x(pixels).is_some_and(|x| x < 120));
    touch(&mut browser, "touchStart", &[[100, 500]]);
    touch(&mut browser, "touchMove", &[[170, 500]]);
    wait_until(&mut browser, "walking", |pixels| thief_x(pixels).is_some_and(|x| x > 140));
    touch(&mut browser, "touchEnd", &[]);

    // The share of the first room that is paler than its floor.
    let pale = |pixels: &[([u32; 2], [u8; 4])]| {
        let room = pixels.iter().filter(|([x, y], _)| (25..170).contains(x) && (155..260).contains(y));
        room.filter(|(_, color)| color[..3].iter().all(|&it| it > 80)).count() as f32 / (145.0 * 105.0)
    };
    wait_until(&mut browser, "clear air", |pixels| pale(pixels) < 0.1);
    browser.stroke(&[[120, 190]]);
    wait_until(&mut browser, "smoke", |pixels| pale(pixels) > 0.7);
}
