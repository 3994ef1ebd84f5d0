//! Settings that suit the device.

use crate::WorldSettings;

/// What each adapter's function of this name gives. A re-export would be out of cargo-semver-checks' sight.
#[cfg(any(not(target_arch = "wasm32"), feature = "js"))]
pub fn device_settings() -> WorldSettings {
    settings_for(is_phone())
}

/// The settings of a phone or of any other device, for an adapter whose engine has to be asked which it is.
pub fn settings_for(is_phone: bool) -> WorldSettings {
    if is_phone { WorldSettings::phone() } else { WorldSettings::default() }
}

#[cfg(not(target_arch = "wasm32"))]
fn is_phone() -> bool {
    cfg!(any(target_os = "android", target_os = "ios"))
}

#[cfg(all(target_arch = "wasm32", feature = "js"))]
fn is_phone() -> bool {
    use js_sys::{Reflect, global};

    let agent = Reflect::get(&global(), &"navigator".into()).and_then(|it| Reflect::get(&it, &"userAgent".into()));
    agent.ok().and_then(|agent| agent.as_string()).is_some_and(|agent| agent.contains("Mobi"))
}
