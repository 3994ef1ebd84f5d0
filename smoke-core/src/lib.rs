//! Deterministic smoke for games, with no engine, clock or pixels in it.

pub mod optics;

pub use glam::{Vec2, Vec3};
