//! macroquad's window under a 3D camera, whose depth WebGL 1 does not hand over.

use std::fs;
use std::path::Path;

use devkit::Screenshot;
use xtask::web::{Build, Simd};

use crate::browser::Browser;
use crate::{look, set_screen, site};

const PAGE: &str = "<!DOCTYPE html><link rel=icon href=data:,><body style='margin: 0; overflow: hidden'>
    <canvas id=glcanvas style='width: 160px; height: 160px'></canvas>
    <script src=gl.js></script><script src=smoke.js></script><script>load('game.wasm')</script>";
/// As a device would that has only the 8 varyings that WebGL 1 promises.
const REFUSE_LARGE_SHADERS: &str = r"const real = WebGLRenderingContext.prototype.shaderSource;
    WebGLRenderingContext.prototype.shaderSource = function (shader, source) {
        const details = Number(source.match(/varying vec4 smoke_details\[(\d+)\]/)?.[1] ?? 0);
        real.call(this, shader, details > 4 ? 'too many varyings' : source);
    };";

/// It returns what the page has logged.
fn assert_all_is_in_its_place(name: &str, script: &str) -> Vec<String> {
    let (site, mut browser) = (site(), Browser::start());
    // Beside the player, it shares the libraries that the other tests build.
    let build = Build::run(&["--package", "web-macroquad", "--package", "player-macroquad"], Simd::On).unwrap();
    fs::copy(build.wasm("web-macroquad").unwrap(), site.path().join("game.wasm")).unwrap();
    fs::write(site.path().join("index.html"), format!("{PAGE}<script>{script}</script>")).unwrap();
    set_screen(&mut browser, [160, 160], false);
    browser.open(site.path());
    browser.wait_for_log("a frame is drawn");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png");
    // A picture that flickers is right some of the time.
    for _ in 0..3 {
        look(&mut browser, name);
        let shot = Screenshot::open(&path).unwrap();
        let shares = [
            // This reaches into the post's outline, where the red beam behind the smoke must not show.
            shot.share([0.42, 0.48, 0.453, 0.52], |[r, g, b]| r.min(g).min(b) > 120),
            shot.share([0.48, 0.4, 0.52, 0.6], |[r, g, b]| r > 200 && g.max(b) < 40),
            shot.share([0.6, 0.45, 0.65, 0.55], |[r, g, _]| (60..140).contains(&r) && g > 180),
        ];
        assert!(shares.iter().all(|&it| it > 0.95), "smoke, post and pane are {shares:?} in {}", path.display());
    }
    std::mem::take(&mut browser.console)
}

#[test]
fn a_post_hides_smoke_and_a_pane_shows_it() {
    let log = assert_all_is_in_its_place("web-3d", "");
    assert!(!log.iter().any(|line| line.to_lowercase().contains("smoke:") || line.contains("INVALID")), "{log:#?}");
}

#[test]
fn a_device_that_refuses_the_larger_shaders_draws_with_the_others() {
    let log = assert_all_is_in_its_place("web-3d-small-shaders", REFUSE_LARGE_SHADERS);
    assert_eq!(log.iter().filter(|line| line.contains("drawn without")).count(), 1, "{log:#?}");
}
