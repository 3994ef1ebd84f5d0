//! Runs a test in a macroquad window.

use std::process::Command;

use devkit::Display;
use macroquad::prelude::*;
use tests::Isolated;

pub fn in_window(window: Conf, test: impl Future<Output = ()> + 'static) {
    in_prepared_window(window, |_, _| {}, test);
}

/// Runs a test in a macroquad window, after setting up the display or the process. Outside the window, it returns
/// what was logged there.
pub fn in_prepared_window(
    window: Conf,
    prepare: fn(&Display, &mut Command),
    test: impl Future<Output = ()> + 'static,
) -> Option<String> {
    Isolated::prepared(prepare).run(|finish| {
        macroquad::Window::from_config(window, async {
            test.await;
            finish.done();
        });
    })
}

/// Sends real input through the X server, with the window in focus.
pub fn xdotool(commands: &str) {
    tests::xdotool(["--class", "miniquad"], commands);
}

/// The window's size in real pixels, and those pixels, top row first.
pub fn screenshot() -> ([u32; 2], Vec<u8>) {
    let image = get_screen_data();
    let rows: Vec<_> = image.bytes.rchunks(4 * image.width()).collect();
    ([image.width.into(), image.height.into()], rows.concat())
}
