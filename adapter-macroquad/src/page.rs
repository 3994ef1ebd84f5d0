//! The browser's side, `js/smoke.js`. On a page without it, miniquad's loader makes each of these return 0.

use std::sync::LazyLock;

use smoke_core::__private::adapter::settings_for;
use smoke_core::WorldSettings;

// SAFETY: these are the signatures that `js/smoke.js` defines.
#[expect(unsafe_code, reason = "only an import reaches JavaScript")]
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn smoke_is_loaded() -> bool;
    safe fn smoke_is_phone() -> bool;
    safe fn smoke_enable_half_floats() -> bool;
    safe fn smoke_enable_frag_depth() -> bool;
    pub(crate) safe fn smoke_set_depth_mask(writes: bool);
    pub(crate) safe fn smoke_end_frame_with_copy();
    safe fn smoke_get_rectangle(name: u32, rectangle: &mut [i32; 4]);
}

/// The loader checks this against the script's version.
#[expect(unsafe_code, reason = "the loader finds it by name")]
#[unsafe(no_mangle)]
extern "C" fn smoke_crate_version() -> u32 {
    2
}

static HAS_SCRIPT: LazyLock<bool> = LazyLock::new(|| smoke_is_loaded());

/// The world's default settings, with the smaller budget of burst particles in a phone's browser.
pub fn device_settings() -> WorldSettings {
    // macroquad's loader cannot run wasm-bindgen's imports, through which the other adapters ask.
    settings_for(is_phone())
}

fn is_phone() -> bool {
    /// No phone's shorter side has more CSS pixels than this.
    const SHORTER_SIDE: f32 = 500.0;
    /// How wide phones lay out a page that does not name a width.
    const LAYOUT_WIDTH: f32 = 980.0;

    if *HAS_SCRIPT {
        return smoke_is_phone();
    }
    let (width, height) = (macroquad::window::screen_width(), macroquad::window::screen_height());
    width.min(height) <= SHORTER_SIDE || width.round() == LAYOUT_WIDTH
}

pub(crate) fn enable_half_floats() -> bool {
    *HAS_SCRIPT && smoke_enable_half_floats()
}

pub(crate) fn enable_frag_depth() -> bool {
    *HAS_SCRIPT && smoke_enable_frag_depth()
}

/// `glGetIntegerv` for four values, which the loader lacks.
pub(crate) fn rectangle(name: u32) -> Option<[i32; 4]> {
    HAS_SCRIPT.then(|| {
        let mut rectangle = [0; 4];
        smoke_get_rectangle(name, &mut rectangle);
        rectangle
    })
}
