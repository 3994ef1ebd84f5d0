//! What the editor and the demo's panel share: egui, and a form for any settings that have field descriptors.

mod color;
mod fonts;
mod form;
mod history;
mod input;
mod keyboard;
mod lists;
mod number;
mod popups;
mod ramp;
#[cfg(all(test, target_os = "linux"))]
pub mod robot;
mod text;
mod theme;
mod tunable;
mod viewport;
pub mod words;

pub use egui_macroquad::egui;
pub use form::{Filter, Form};
pub use history::{History, Travel};
pub use input::is_command_down;
pub use popups::{menu, refuse, within_the_screen};
pub use text::text_field;
pub use theme::{ACCENT, ALARM, complaint};
pub use tunable::Tunable;
pub use viewport::Viewport;

use macroquad::miniquad::window::dpi_scale;

/// egui, with our look. The window must be open.
#[derive(Default)]
pub struct Gui {
    /// Whether the style is the one for fingers, once there is one.
    is_for_touch: Option<bool>,
    repairs: input::Repairs,
    keyboard: keyboard::ScreenKeyboard,
    fonts: fonts::Fallbacks,
    /// Every text on the screen, by which tests find what to click.
    #[cfg(all(test, target_os = "linux"))]
    texts: Vec<(String, egui::Rect)>,
}

impl Gui {
    /// Lays the interface out and acts on the input. Call it once a frame, and then [`draw`](Self::draw).
    pub fn run<T>(&mut self, show: impl FnOnce(&egui::Context) -> T) -> T {
        let is_touched = crate::host::is_touched();
        egui_macroquad::cfg(|context| {
            if self.is_for_touch.replace(is_touched) != Some(is_touched) {
                theme::apply(context, is_touched);
                input::configure(context);
            }
            context.set_pixels_per_point(dpi_scale());
        });
        let (mut show, mut outcome) = (Some(show), None);
        egui_macroquad::ui(|context| {
            self.repairs.apply(context);
            self.keyboard.before(context);
            popups::before(context);
            outcome = show.take().map(|show| show(context));
            popups::after(context);
            self.keyboard.after(context);
            self.fonts.find_missing(context);
            #[cfg(all(test, target_os = "linux"))]
            robot::read_screen(context, &mut self.texts);
        });
        outcome.expect("a frame has one pass")
    }

    pub fn draw(&self) {
        egui_macroquad::draw();
    }
}

/// Hands over each text that has been laid out in this frame, with the rectangle that it is clipped to.
fn each_text(context: &egui::Context, mut visit: impl FnMut(&egui::epaint::TextShape, egui::Rect)) {
    let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    context.graphics(|graphics| {
        let lists = [egui::LayerId::background()].into_iter().chain(layers).filter_map(|layer| graphics.get(layer));
        for clipped in lists.flat_map(|list| list.all_entries()) {
            if let egui::Shape::Text(text) = &clipped.shape {
                visit(text, clipped.clip_rect);
            }
        }
    });
}

/// Whether no drag is under way, so that what has changed so far is one step to undo.
pub fn is_at_rest(context: &egui::Context) -> bool {
    !context.input(|input| input.pointer.any_down())
}
