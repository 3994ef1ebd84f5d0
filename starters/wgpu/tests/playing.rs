//! The game does what it says.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

use devkit::{Playtest, Screenshot, workspace};

#[test]
fn space_lays_smoke() {
    let mut game = Command::new(env!("CARGO_BIN_EXE_starter-wgpu"));
    let screenshot = Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter-wgpu.png");
    let mut game = Playtest::start(game.arg(workspace().join("scenes/arcade-room.json")), "Smoke", screenshot).unwrap();
    let has_smoke = |shot: &Screenshot| shot.share([0.0, 0.0, 1.0, 1.0], |[r, g, b]| r.min(g).min(b) > 160) > 0.02;
    game.repeat_until("key space", "smoke", has_smoke).unwrap();
}
