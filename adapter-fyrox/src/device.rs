//! Settings that suit the device.

use smoke_core::WorldSettings;

/// The world's default settings, with the smaller budget of burst particles on a phone or in a phone's browser.
///
/// Machines that share a world must share its settings, so this is for smoke that each of them keeps to itself.
///
/// ```
/// # use adapter_fyrox as smoke;
/// let plugin = smoke::SmokePlugin::with_settings(smoke::Space::ThreeD, smoke::device_settings())?;
/// # Ok::<(), smoke::Error>(())
/// ```
pub fn device_settings() -> WorldSettings {
    if is_phone() { WorldSettings::phone() } else { WorldSettings::default() }
}

#[cfg(target_arch = "wasm32")]
fn is_phone() -> bool {
    use fyrox::core::js_sys::{Reflect, global};

    let agent = Reflect::get(&global(), &"navigator".into()).and_then(|it| Reflect::get(&it, &"userAgent".into()));
    agent.ok().and_then(|agent| agent.as_string()).is_some_and(|agent| agent.contains("Mobi"))
}

#[cfg(not(target_arch = "wasm32"))]
fn is_phone() -> bool {
    cfg!(any(target_os = "android", target_os = "ios"))
}
