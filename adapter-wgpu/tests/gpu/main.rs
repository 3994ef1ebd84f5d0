//! The adapter on a real driver, which may be one in software.

mod cameras;
mod drawing;
mod mistakes;
#[cfg(target_os = "linux")]
mod quick_start;
mod studio;
mod targets;
