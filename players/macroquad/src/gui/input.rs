//! Mends the input that egui-macroquad hands to egui.

use macroquad::input::{KeyCode, get_char_pressed, is_key_down};

use super::egui::{Context, Event, Modifiers};

/// Each system counts the wheel in a unit of its own, which egui-macroquad divides by 90, or in a browser by 30.
const POINTS_PER_WHEEL_UNIT: f32 = if cfg!(target_arch = "wasm32") {
    30.0
} else if cfg!(target_os = "linux") {
    90.0 * 50.0
} else {
    40.0
};

pub fn configure(context: &Context) {
    context.options_mut(|options| {
        options.line_scroll_speed = POINTS_PER_WHEEL_UNIT;
        // Or a click that falls across one slow frame would be a drag.
        options.input_options.max_click_duration = f64::INFINITY;
        options.zoom_with_keyboard = false;
        options.max_passes = std::num::NonZero::<usize>::MIN;
    });
}

pub fn is_command_down() -> bool {
    [KeyCode::LeftControl, KeyCode::RightControl, KeyCode::LeftSuper, KeyCode::RightSuper].into_iter().any(is_key_down)
}

/// X11 gives each key the modifiers from before it, so to egui Ctrl stays down after its release, until the next key.
/// That would turn the wheel into a zoom, and swallow the next letter.
#[derive(Default)]
pub struct Repairs {
    was_ctrl_stuck: bool,
}

impl Repairs {
    pub fn apply(&mut self, context: &Context) {
        let typed: Vec<_> = std::iter::from_fn(get_char_pressed).collect();
        let is_shift_down = is_key_down(KeyCode::LeftShift) || is_key_down(KeyCode::RightShift);
        context.input_mut(|input| {
            let first_key = input.events.iter().position(|event| matches!(event, Event::Key { pressed: true, .. }));
            if self.was_ctrl_stuck
                && cfg!(target_os = "linux")
                && let Some(place) = first_key
                && matches!(input.events[place], Event::Key { modifiers: Modifiers { ctrl: false, .. }, .. })
                && !input.events[..place].iter().any(|event| matches!(event, Event::Text(_)))
                && let Some(letter) = typed.first().filter(|letter| !letter.is_control())
            {
                input.events.insert(place, Event::Text(letter.to_string()));
            }
            self.was_ctrl_stuck = input.modifiers.ctrl && !is_command_down();
            if self.was_ctrl_stuck || (input.modifiers.shift && !is_shift_down) {
                input.modifiers = Modifiers::NONE;
                for event in &input.events {
                    if let Event::MouseWheel { delta, .. } = event {
                        input.smooth_scroll_delta += *delta * POINTS_PER_WHEEL_UNIT;
                    }
                }
            }
        });
    }
}
