//! The parts of the workbench that its tests call too.

pub mod breaks;
pub mod gallery;
pub mod toolchain;
pub mod web;
