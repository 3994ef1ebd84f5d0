//! What differs between a desktop and a browser: files, fonts, the clipboard, and touch. Both offer the same functions.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod traced_font;

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");

/// What has come of [`ask_for_text`].
#[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "a desktop has a keyboard"))]
pub enum Typed {
    NotYet,
    Cancelled,
    Entered(String),
}
