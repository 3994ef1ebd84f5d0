//! The web build, in headless Chromium.
#![cfg(unix)]

mod artist;
mod bevy;
mod break_in;
mod browser;
mod editor;
mod editor_by_touch;
mod failures;
mod in_3d;
mod panel;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use browser::Browser;
use serde_json::json;
use tempfile::TempDir;
use xtask::web::{Build, Simd, build_site};

const PHONE: &str = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148";

fn site() -> TempDir {
    let folder = TempDir::new().unwrap();
    build_site(folder.path()).unwrap();
    folder
}

/// The site as a game with macroquad's usual page would have it.
fn site_without_our_script() -> TempDir {
    let site = site();
    fs::write(site.path().join("smoke.js"), "").unwrap();
    site
}

fn set_screen(browser: &mut Browser, [width, height]: [u32; 2], mobile: bool) {
    let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile });
    browser.call("Emulation.setDeviceMetricsOverride", metrics);
}

/// A tab that has the focus, as a visitor's does, and on a phone takes fingers.
fn visitors_browser(screen: [u32; 2], is_phone: bool) -> Browser {
    let mut browser = Browser::start();
    set_screen(&mut browser, screen, is_phone);
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": is_phone }));
    browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
    browser
}

/// The tab's size and pixels. The picture is kept, to be looked at if the test fails.
fn look(browser: &mut Browser, name: &str) -> ([u32; 2], Vec<u8>) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png");
    browser.screenshot(&path);
    devkit::picture::read_png(&path).unwrap()
}

/// The share of the ground behind the car that is a pale grey. Paving is dark blue, and the car is yellow.
fn smoke_behind_the_car(browser: &mut Browser, name: &str) -> f64 {
    browser.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    let ([width, _], pixels) = look(browser, name);
    let middle = browser.evaluate("canvas.clientHeight").as_u64().unwrap() as u32 / 2;
    let behind = (middle..middle + 50).flat_map(|y| (width / 2 - 50..width / 2 + 50).map(move |x| y * width + x));
    let is_smoke = |&index: &u32| pixels[4 * index as usize..][..3].iter().all(|&channel| channel > 135);
    behind.filter(is_smoke).count() as f64 / 5000.0
}

fn press_space_and_find_smoke(site: &Path, name: &str) {
    let mut browser = Browser::start();
    set_screen(&mut browser, [800, 560], false);
    browser.open_page(site, "getaway.html");
    assert!(browser.wait_for_log("smoke: ready").contains("400 burst particles"));
    assert!(smoke_behind_the_car(&mut browser, name) < 0.05);

    browser.tap("Space");
    wait_for_smoke(&mut browser, name);
}

fn wait_for_smoke(browser: &mut Browser, name: &str) {
    let start = Instant::now();
    while smoke_behind_the_car(browser, name) < 0.4 {
        assert!(start.elapsed() < Duration::from_secs(90), "no smoke in {name}.png\n{:#?}", browser.console);
    }
    let is_complaint = |line: &String| line.starts_with("error") || line.contains("INVALID");
    assert!(!browser.console.iter().any(is_complaint), "{:#?}", browser.console);
}

#[test]
fn space_lays_smoke_in_the_browser() {
    press_space_and_find_smoke(site().path(), "web");
}

#[test]
fn a_page_without_our_script_still_draws_smoke() {
    press_space_and_find_smoke(site_without_our_script().path(), "web-without-script");
}

#[test]
fn a_browser_that_cannot_filter_half_floats_still_draws_smoke() {
    const HIDE_THE_EXTENSION: &str = "const real = WebGLRenderingContext.prototype.getExtension;
        WebGLRenderingContext.prototype.getExtension = function (name) {
            return name === 'OES_texture_half_float_linear' ? null : real.call(this, name);
        };";
    let site = site();
    let script = site.path().join("smoke.js");
    fs::write(&script, fs::read_to_string(&script).unwrap() + HIDE_THE_EXTENSION).unwrap();
    press_space_and_find_smoke(site.path(), "web-without-linear-half-floats");
}

#[test]
fn a_phones_browser_gets_the_smaller_budget() {
    // Our script knows a phone however large its screen; without it, the screen is all there is to go by.
    for (site, screen) in [(site(), [700, 800]), (site_without_our_script(), [390, 844])] {
        let mut browser = Browser::start();
        set_screen(&mut browser, screen, true);
        browser.call("Emulation.setUserAgentOverride", json!({ "userAgent": PHONE }));
        browser.open_page(site.path(), "getaway.html");
        assert!(browser.wait_for_log("smoke: ready").contains("150 burst particles"));
    }
}

#[test]
fn the_busy_scene_has_its_pinned_hash_in_webassembly() {
    let pinned = include_str!("../../../scenes/busy.hash").trim();
    // Beside the player, the probe shares the core that the other tests build.
    for (simd, beside) in [(Simd::Off, "wasm-probe"), (Simd::On, "player-macroquad")] {
        let site = TempDir::new().unwrap();
        let build = Build::run(&["--package", "wasm-probe", "--package", beside], simd).unwrap();
        let probe = build.wasm("wasm_probe").unwrap();
        fs::copy(probe, site.path().join("probe.wasm")).unwrap();
        fs::write(site.path().join("index.html"), "<!DOCTYPE html>").unwrap();
        let mut browser = Browser::start();
        browser.open(site.path());
        let answer = browser.evaluate(
            "WebAssembly.instantiateStreaming(fetch('probe.wasm')).then(({ instance: { exports } }) =>
                [exports.has_simd() == 1, BigInt.asUintN(64, exports.busy_hash()).toString(16).padStart(16, '0')])",
        );
        assert_eq!(answer, json!([simd == Simd::On, pinned]));
    }
}

#[test]
fn the_core_builds_for_webassembly_with_its_default_features_and_as_the_engines_ask_for_it() {
    for features in ["", "js,text"] {
        let mut cargo = xtask::toolchain::cargo_for("wasm32-unknown-unknown").unwrap();
        cargo.args(["check", "--package", "smoke-core", "--features", features, "--target-dir", "target/wasm/check"]);
        assert!(cargo.status().unwrap().success(), "with {features:?}");
    }
}

#[test]
fn a_finger_lays_smoke_on_a_phone() {
    let site = site();
    let mut browser = Browser::start();
    set_screen(&mut browser, [390, 700], true);
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    browser.open_page(site.path(), "getaway.html");
    browser.wait_for_log("smoke: ready");
    browser.call("Input.dispatchTouchEvent", json!({ "type": "touchStart", "touchPoints": [{ "x": 195, "y": 660 }] }));
    wait_for_smoke(&mut browser, "web-phone");
}
