//! Somebody at the editor's page, with a folder of files and one for downloads.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use crate::browser::Browser;
use crate::{look, site, visitors_browser};

pub type Pixel = [u8; 3];

pub const IS_COMPLAINT: fn(Pixel) -> bool = |pixel| pixel == [0x6b, 0x12, 0x16];
pub const IS_GREEN: fn(Pixel) -> bool = |[red, green, blue]| green > 150 && red.max(blue) < green / 3;

pub struct Artist {
    pub browser: Browser,
    files: TempDir,
    downloads: TempDir,
    _site: TempDir,
}

impl Artist {
    pub fn at(screen: [u32; 2], is_phone: bool) -> Self {
        let (site, mut browser, downloads) = (site(), visitors_browser(screen, is_phone), TempDir::new().unwrap());
        let allow = json!({ "behavior": "allow", "downloadPath": downloads.path(), "eventsEnabled": true });
        browser.call("Browser.setDownloadBehavior", allow);
        browser.call("Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
        browser.open_page(site.path(), "editor.html");
        browser.until("document.querySelector('#notice').hidden", |is_hidden| is_hidden == true);
        browser.settle();
        Self { browser, files: TempDir::new().unwrap(), downloads, _site: site }
    }

    pub fn file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.files.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        let paths: Vec<_> = files.iter().map(|(name, bytes)| self.file(name, bytes)).collect();
        let data = json!({ "items": [], "files": paths, "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.browser.call("Input.dispatchDragEvent", json!({ "type": kind, "x": 100, "y": 200, "data": data }));
        }
    }

    /// Drops an effect, and waits until the top bar names it.
    pub fn open(&mut self, name: &str, text: &str) {
        let before = self.rows(0..72);
        self.drop_files(&[(name, text.as_bytes())]);
        assert!((0..60).any(|_| self.rows(0..72) != before), "{name} did not open");
        (0..3).for_each(|_| self.browser.settle());
    }

    /// The name and the text of the next download.
    pub fn downloaded(&mut self) -> (String, String) {
        let begun = self.browser.wait_for_event("Browser.downloadWillBegin");
        let name = begun["suggestedFilename"].as_str().unwrap();
        while self.browser.wait_for_event("Browser.downloadProgress")["state"] != "completed" {}
        let path = self.downloads.path().join(name);
        let text = fs::read_to_string(&path).unwrap();
        fs::remove_file(path).unwrap();
        (name.into(), text)
    }

    pub fn saved(&mut self) -> String {
        self.browser.shortcut("KeyS");
        self.downloaded().1
    }

    pub fn rows(&mut self, rows: Range<usize>) -> Vec<Vec<Pixel>> {
        let name = std::thread::current().name().unwrap().replace("::", "-");
        let ([width, _], pixels) = look(&mut self.browser, &name);
        let row = |row: &[u8]| row.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        pixels.chunks(4 * width as usize).take(rows.end).skip(rows.start).map(row).collect()
    }

    pub fn count(&mut self, is_wanted: fn(Pixel) -> bool) -> usize {
        self.rows(0..usize::MAX).into_iter().flatten().filter(|&pixel| is_wanted(pixel)).count()
    }

    /// Whether there come to be many such pixels.
    pub fn comes_to_show(&mut self, is_wanted: fn(Pixel) -> bool) -> bool {
        (0..60).any(|_| self.count(is_wanted) > 1000)
    }
}
