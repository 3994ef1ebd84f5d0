//! The editor's page: files come by drop or by picker, and go by download.

use std::fs;
use std::path::Path;

use serde_json::json;
use smoke_core::{Effect, PartKind};
use tempfile::TempDir;

use crate::browser::Browser;
use crate::failures::{LOSE_THE_CONTEXT, wait_for_notice};
use crate::{look, set_screen, site};

const EFFECT: &str = "{ version: 1, parts: [{ name: 'a', emitter: { image: 'art/sheet.png', color: '#fff', lit: false, emitRate: 2 } }] }";
const EMIT_RATE: [u32; 2] = [575, 235];

fn rate_in_download(browser: &mut Browser, folder: &Path) -> Option<f64> {
    let name = browser.wait_for_event("Browser.downloadWillBegin")["suggestedFilename"].take();
    assert_eq!(name, "fumée.effect");
    while browser.wait_for_event("Browser.downloadProgress")["state"] != "completed" {}
    let path = folder.join("fumée.effect");
    let effect = Effect::load(&fs::read(&path).unwrap(), "download").unwrap();
    fs::remove_file(path).unwrap();
    let PartKind::Emitter(emitter) = &effect.parts()[0].kind else { panic!("{effect:?}") };
    emitter.emit_rate
}

#[test]
fn an_effect_and_its_sheet_are_opened_changed_and_downloaded_and_nothing_is_lost() {
    let (site, files, downloads) = (site(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let [effect, sheet] = ["fumée.effect", "sheet.png"].map(|name| files.path().join(name));
    fs::write(&effect, EFFECT).unwrap();
    devkit::picture::write_png(&sheet, [4, 4], &[0, 255, 0, 255].repeat(16)).unwrap();
    let mut browser = Browser::start();
    set_screen(&mut browser, [700, 360], false);
    let allow = json!({ "behavior": "allow", "downloadPath": downloads.path(), "eventsEnabled": true });
    browser.call("Browser.setDownloadBehavior", allow);
    browser.call("Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
    browser.open_page(site.path(), "editor.html");
    browser.until("document.querySelector('#notice').hidden", |is_hidden| is_hidden == true);
    browser.settle();
    look(&mut browser, "web-editor-start");

    let data = json!({ "items": [], "files": [effect], "dragOperationsMask": 1 });
    for kind in ["dragEnter", "dragOver", "drop"] {
        browser.call("Input.dispatchDragEvent", json!({ "type": kind, "x": 100, "y": 200, "data": data }));
    }
    let shows = |browser: &mut Browser, is_wanted: fn(&&[u8]) -> bool| {
        (0..60).any(|_| look(browser, "web-editor").1.chunks(4).filter(is_wanted).count() > 1000)
    };
    assert!(shows(&mut browser, |pixel| pixel[..3] == [0x6b, 0x12, 0x16]), "it says that the sheet is missing");
    browser.shortcut("KeyO");
    let picker = browser.wait_for_event("Page.fileChooserOpened");
    browser.call("DOM.setFileInputFiles", json!({ "files": [sheet], "backendNodeId": picker["backendNodeId"] }));
    assert!(shows(&mut browser, |pixel| pixel[1] > 200 && pixel[0] < 60));

    browser.enter(EMIT_RATE, "33");
    browser.shortcut("KeyS");
    assert_eq!(rate_in_download(&mut browser, downloads.path()), Some(33.0));

    browser.enter(EMIT_RATE, "44");
    browser.send("Page.navigate", json!({ "url": "about:blank" }));
    assert_eq!(browser.wait_for_event("Page.javascriptDialogOpening")["type"], "beforeunload");
    browser.call("Page.handleJavaScriptDialog", json!({ "accept": false }));

    browser.evaluate(LOSE_THE_CONTEXT);
    wait_for_notice(&mut browser, "unsaved work");
    let button = browser
        .evaluate("(({ x, y }) => [x + 9 | 0, y + 9 | 0])(document.querySelector('button').getBoundingClientRect())");
    browser.click(serde_json::from_value(button).unwrap());
    assert_eq!(rate_in_download(&mut browser, downloads.path()), Some(44.0));
}
