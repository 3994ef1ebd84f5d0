//! Buttons that stand in for the keys, from the first time that the screen is touched.

use adapter_macroquad::Key;
use macroquad::prelude::*;

use super::ui::{self, ACCENT, INK, PAPER};

const BUTTONS: [(&str, Key); 5] =
    [("LEFT", Key::KeyA), ("RIGHT", Key::KeyD), ("SMOKE", Key::Space), ("BRAKE", Key::KeyS), ("GO", Key::KeyW)];
const HEIGHT: f32 = 84.0;

#[derive(Default)]
pub struct TouchPad {
    is_shown: bool,
    held: [bool; BUTTONS.len()],
}

impl TouchPad {
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// macroquad makes a click of each touch too.
    pub fn has_mouse(&self) -> bool {
        self.is_shown && area().contains(ui::mouse())
    }

    pub fn is_tapped(&self) -> bool {
        self.is_shown && is_mouse_button_pressed(MouseButton::Left) && !self.has_mouse()
    }

    pub fn key_changes(&mut self) -> Vec<(Key, bool)> {
        let touches = touches();
        self.is_shown |= !touches.is_empty();
        let buttons = ui::cells(area(), BUTTONS.len()).zip(BUTTONS).zip(&mut self.held);
        let changes = buttons.filter_map(|((cell, (_, key)), held)| {
            let down = touches.iter().any(|touch| cell.contains(touch.position / screen_dpi_scale()));
            (std::mem::replace(held, down) != down).then_some((key, down))
        });
        changes.collect()
    }

    pub fn draw(&self) {
        for ((cell, (label, _)), held) in ui::cells(area(), BUTTONS.len()).zip(BUTTONS).zip(self.held) {
            ui::fill(cell, PAPER.with_alpha(0.6));
            ui::text(
                label,
                cell.center() - vec2(ui::text_width(label, 1), 16.0) / 2.0,
                1,
                if held { ACCENT } else { INK },
            );
        }
    }
}

fn area() -> Rect {
    Rect::new(0.0, screen_height() - HEIGHT, screen_width(), HEIGHT)
}
