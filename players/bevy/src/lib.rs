//! What the player shares with the adapter's tests.

pub mod rig;
