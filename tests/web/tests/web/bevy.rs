//! The Bevy adapter under WebGL 2.

use std::fs;
use std::process::Command;

use devkit::{Screenshot, workspace};
use tempfile::TempDir;

use crate::browser::Browser;

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = "<!DOCTYPE html><link rel=icon href=data:,><body style='margin: 0; overflow: hidden'>
    <script type=module>import start from './web-bevy.js'; start();</script>";

fn run(command: &mut Command) {
    assert!(command.current_dir(workspace()).status().unwrap().success(), "{command:?}");
}

fn site() -> TempDir {
    let (site, builds) = (TempDir::new().unwrap(), workspace().join("target/platforms").join(TARGET));
    let mut cargo = xtask::toolchain::cargo_for(TARGET).unwrap();
    run(cargo.args(["build", "--package", "web-bevy"]).env("CARGO_TARGET_DIR", &builds));

    // The tool must be of the very version that the game was built with.
    let id = Command::new(env!("CARGO")).args(["pkgid", "wasm-bindgen"]).output().unwrap().stdout;
    let version = str::from_utf8(&id).unwrap().trim().rsplit('@').next().unwrap();
    let install = ["install", "wasm-bindgen-cli", "--bin", "wasm-bindgen", "--debug", "--root", "target/tools"];
    run(Command::new(env!("CARGO")).args(install).args(["--version", version]));
    run(Command::new(workspace().join("target/tools/bin/wasm-bindgen"))
        .args(["--target", "web", "--no-typescript", "--out-dir"])
        .args([site.path(), &builds.join(TARGET).join("debug/web-bevy.wasm")]));
    fs::write(site.path().join("index.html"), PAGE).unwrap();
    site
}

#[test]
#[ignore = "it builds Bevy a second time, so `cargo xtask platforms` runs it before a release"]
fn bevy_draws_lit_smoke_and_fire_behind_a_post() {
    let (site, mut browser) = (site(), Browser::start());
    crate::set_screen(&mut browser, [256, 256], false);
    browser.open(site.path());
    browser.wait_for_log("twenty frames are drawn");
    browser.settle();
    let path = workspace().join("target/platforms/bevy-web.png");
    browser.screenshot(&path);

    let shot = Screenshot::open(&path).unwrap();
    let smoke = shot.share([0.35, 0.45, 0.42, 0.55], |[r, g, b]| r.min(g).min(b) > 120);
    let post = shot.share([0.48, 0.4, 0.52, 0.6], |[r, g, b]| r > 200 && g.max(b) < 40);
    let fire = shot.share([0.6, 0.7, 0.95, 1.0], |[r, g, b]| r > 200 && g > 90 && b < 110);
    assert!(smoke > 0.95 && post > 0.95 && fire > 0.01, "{smoke}, {post} and {fire} in {}", path.display());
    assert!(
        !browser.console.iter().any(|line| line.contains("ERROR") || line.starts_with("error")),
        "{:#?}",
        browser.console
    );
}
