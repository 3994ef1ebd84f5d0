//! A page that cannot draw says why.

use std::fs;

use serde_json::json;

use crate::browser::Browser;
use crate::{look, set_screen, site};

pub const LOSE_THE_CONTEXT: &str = "gl.getExtension('WEBGL_lose_context').loseContext()";

pub fn wait_for_notice(browser: &mut Browser, words: &str) {
    // What is in the middle of the window, and so in view.
    let seen = "document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest('#notice')?.innerText ?? ''";
    browser.until(seen, |text| text.as_str().unwrap().contains(words));
}

#[test]
fn no_webgl_a_lost_context_and_a_missing_or_broken_program_are_each_explained() {
    let (site, mut browser) = (site(), Browser::start());
    set_screen(&mut browser, [480, 320], false);
    let source = "HTMLCanvasElement.prototype.getContext = () => null";
    let no_webgl = browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    browser.open_page(site.path(), "getaway.html");
    wait_for_notice(&mut browser, "needs WebGL");
    browser.call("Page.removeScriptToEvaluateOnNewDocument", no_webgl);

    browser.open_page(site.path(), "getaway.html");
    browser.wait_for_log("smoke: ready");
    browser.evaluate(LOSE_THE_CONTEXT);
    wait_for_notice(&mut browser, "WebGL context");
    look(&mut browser, "web-lost-context");

    let program = site.path().join("player.wasm");
    fs::write(&program, "<html>not found</html>").unwrap();
    browser.open_page(site.path(), "getaway.html");
    wait_for_notice(&mut browser, "player.wasm could not be started");
    fs::remove_file(program).unwrap();
    browser.open_page(site.path(), "editor.html");
    wait_for_notice(&mut browser, "player.wasm could not be loaded (error 404)");
}
