//! Files that a game loads again when they are saved.

use std::fs::{self, File};

use smoke_core::text::FileWatch;

#[test]
fn a_watch_reports_its_start_and_then_each_coming_saving_and_going_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.json");
    let mut watch = FileWatch::new(&path);
    let mut polls = || [watch.poll(), watch.poll()];
    assert_eq!(polls(), [true, false]);

    fs::write(&path, "{}").unwrap();
    assert_eq!(polls(), [true, false]);

    // As on a disk that keeps only whole seconds.
    let time = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, "{ }").unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    assert_eq!(polls(), [true, false]);

    fs::remove_file(&path).unwrap();
    assert_eq!(polls(), [true, false]);
}
