//! The workspace as four builds, each given as cargo's arguments.
//!
//! Cargo builds a dependency again whenever other packages give it other features. So Fyrox and Bevy each stand apart, with
//! the features that their players give them, and are built only once. Bevy brings wgpu and winit, so the packages of
//! wgpu go with it. They must add no feature to what Bevy uses, or its player would have Bevy built again.

/// The packages that need no engine and no browser.
pub const NO_ENGINE: &[&str] =
    &["--package=smoke-core", "--package=smoke-raster", "--package=devkit", "--package=tests", "--package=xtask"];

/// macroquad, the web and the benchmarks: all that no other build has.
pub const REST: &[&str] = &[
    "--workspace",
    "--exclude=smoke-core",
    "--exclude=smoke-raster",
    "--exclude=devkit",
    "--exclude=tests",
    "--exclude=xtask",
    "--exclude=*-fyrox",
    "--exclude=*-bevy",
    "--exclude=*-wgpu",
];

/// All that uses Fyrox.
pub const FYROX: &[&str] = &["--package=*-fyrox"];

/// All that uses Bevy or wgpu.
pub const BEVY: &[&str] = &["--package=*-bevy", "--package=*-wgpu"];

/// Every package, in exactly one of them.
pub const ALL: [&[&str]; 4] = [NO_ENGINE, REST, FYROX, BEVY];

/// The build that an engine's adapter or player is in.
pub fn of(package: &str) -> &'static [&'static str] {
    match package.rsplit('-').next() {
        Some("fyrox") => FYROX,
        Some("bevy" | "wgpu") => BEVY,
        _ => REST,
    }
}
