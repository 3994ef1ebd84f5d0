//! What lies over the panels. All of it can be reached on a small screen.

use super::complaint;
use super::egui::{Align2, Area, Context, Id, Key, Order, ScrollArea, Ui};

/// In points: what a popup's frame takes of the screen's height.
const MARGIN: f32 = 32.0;
const TALLEST: f32 = 440.0;

fn room(context: &Context) -> f32 {
    (context.screen_rect().height() - MARGIN).min(TALLEST)
}

/// It scrolls if it is taller than the screen.
pub fn within_the_screen<T>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> T) -> T {
    let room = room(ui.ctx());
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, show).inner
}

/// Returns what `show` does, while the menu is open.
pub fn menu<T>(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    ui.menu_button(title, |ui| within_the_screen(ui, show)).inner
}

fn refusal() -> Id {
    Id::new("what was typed")
}

/// Says why what was typed was not taken, until the next click or entry.
pub fn refuse(context: &Context, why: String) {
    context.data_mut(|data| data.insert_temp(refusal(), why));
}

pub(super) fn before(context: &Context) {
    if context.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Enter)) {
        context.data_mut(|data| data.remove::<String>(refusal()));
    }
    let room = room(context);
    if context.style().spacing.combo_height != room {
        context.style_mut(|style| style.spacing.combo_height = room);
    }
}

pub(super) fn after(context: &Context) {
    let Some(why) = context.data(|data| data.get_temp::<String>(refusal())) else { return };
    let area = Area::new(refusal()).order(Order::Tooltip).anchor(Align2::CENTER_TOP, [0.0, 48.0]).interactable(false);
    area.show(context, |ui| {
        ui.set_max_width((context.screen_rect().width() - MARGIN).min(360.0));
        complaint(ui, &why);
    });
}
