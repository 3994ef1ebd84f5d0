//! Lends the starter's window to the adapter's example. A new game gets every file but this one.

pub mod window;
