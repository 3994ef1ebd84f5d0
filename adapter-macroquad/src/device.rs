//! Settings that suit the device.

use smoke_core::WorldSettings;

/// The world's default settings, with the smaller budget of burst particles on a phone or in a phone's browser.
///
/// Machines that share a world must share its settings, so this is for smoke that each of them keeps to itself.
///
/// ```no_run
/// # use adapter_macroquad as smoke;
/// let world = smoke::World::with_settings(smoke::Space::YDown, smoke::device_settings())?;
/// # Ok::<(), smoke::Error>(())
/// ```
pub fn device_settings() -> WorldSettings {
    if is_phone() { WorldSettings::phone() } else { WorldSettings::default() }
}

#[cfg(target_arch = "wasm32")]
use crate::page::is_phone;

#[cfg(not(target_arch = "wasm32"))]
fn is_phone() -> bool {
    cfg!(any(target_os = "android", target_os = "ios"))
}
