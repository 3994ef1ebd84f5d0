//! Plays the busy scene in WebAssembly. `xtask/tests/web` calls it from a browser.
#![expect(unsafe_code, reason = "JavaScript finds the functions by name")]

use smoke_core::scene::{Playback, Scene};

/// The world's hash after six seconds at 60 frames a second.
#[unsafe(no_mangle)]
pub extern "C" fn busy_hash() -> u64 {
    let scene = Scene::load(include_bytes!("../../scenes/busy.json"), "busy.json").unwrap();
    let mut playback = Playback::new(&scene).unwrap();
    let nanos_at = |frame: u32| (f64::from(frame) * 1e9 / 60.0).round();
    for frame in 0..360 {
        playback.advance((nanos_at(frame + 1) - nanos_at(frame)) / 1e9);
    }
    playback.world().hash()
}

/// Whether this build has `simd128`.
#[unsafe(no_mangle)]
pub extern "C" fn has_simd() -> bool {
    cfg!(target_feature = "simd128")
}

/// `cargo xtask platforms` runs this on Arm.
#[test]
fn the_busy_scene_has_its_pinned_hash() {
    assert_eq!(format!("{:016x}", busy_hash()), include_str!("../../scenes/busy.hash").trim());
}
