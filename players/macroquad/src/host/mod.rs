//! What differs between a desktop and a browser: files, the clipboard, and touch. Both offer the same functions.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");
