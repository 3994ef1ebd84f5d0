//! The engine as the player runs it, which is how the adapter's tests run it too.

pub mod rig;
