//! The parts of the starter game that the scene player's demo uses too.

pub mod hud;
pub mod set;
