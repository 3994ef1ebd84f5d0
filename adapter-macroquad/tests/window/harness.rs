//! macroquad allows a process one window, so each test starts its own binary again, to run that test alone.

use std::process::Command;
use std::{env, thread};

use macroquad::prelude::*;
use xtask::Display;

const IS_CHILD: &str = "SMOKE_TEST_WINDOW";
const PASSED: &str = "the test in the window ran to its end";

/// Runs the calling test's body in a window.
pub fn in_window(window: Conf, test: impl Future<Output = ()> + 'static) {
    in_prepared_window(window, |_, _| {}, test);
}

/// The same, after setting up the display or the process. In the parent, it returns what the window's process logged.
pub fn in_prepared_window(
    window: Conf,
    prepare: fn(&Display, &mut Command),
    test: impl Future<Output = ()> + 'static,
) -> Option<String> {
    if env::var_os(IS_CHILD).is_some() {
        macroquad::Window::from_config(window, async {
            test.await;
            println!("{PASSED}");
        });
        return None;
    }
    let display = Display::private().unwrap();
    let mut child = Command::new(env::current_exe().unwrap());
    child.args([thread::current().name().unwrap(), "--exact", "--nocapture"]).env(IS_CHILD, "1");
    prepare(&display, display.apply(&mut child));
    let output = child.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    print!("{stdout}{stderr}");
    assert!(output.status.success() && stdout.contains(PASSED), "the window's process ended with {}", output.status);
    Some(stderr.into_owned())
}

/// Sends real input through the X server, with the window in focus.
pub fn xdotool(commands: &str) {
    let focus = ["search", "--onlyvisible", "--class", "miniquad", "windowfocus", "--sync"];
    for arguments in [focus.to_vec(), commands.split_whitespace().collect()] {
        assert!(Command::new("xdotool").args(arguments).status().expect("xdotool is installed").success());
    }
}

/// The window's size in real pixels, and those pixels, top row first.
pub fn screenshot() -> ([u32; 2], Vec<u8>) {
    let image = get_screen_data();
    let rows: Vec<_> = image.bytes.rchunks(4 * image.width()).collect();
    ([image.width.into(), image.height.into()], rows.concat())
}
