//! Lends the starter's drawing to the scene player. A new game gets every file but this one.

pub mod camera;
pub mod hud;
mod lamps;
pub mod set;
