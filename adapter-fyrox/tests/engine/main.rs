//! The adapter in the real engine. These are one program, because each program links all of Fyrox.

#[cfg(not(target_os = "macos"))]
mod drawing;
#[cfg(not(target_os = "macos"))]
mod effects;
mod embedded;
mod executor;
#[cfg(not(target_os = "macos"))]
mod in_a_scene;
mod levels;
mod lifetime;
mod nodes;
mod online;
mod player;
#[cfg(target_os = "linux")]
mod quick_starts;
mod saving;
mod support;
#[cfg(not(target_os = "macos"))]
mod window;
