//! The adapter on a real driver, which may be one in software.

mod cameras;
mod drawing;
mod in_a_scene;
mod mistakes;
#[cfg(target_os = "linux")]
mod quick_start;
mod studio;
mod targets;
