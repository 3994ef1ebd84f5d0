//! Texts, which count once they are entered.

use super::egui::{Align, Key, TextEdit, Ui, text::CCursor, text_selection::CCursorRange, vec2};

/// Returns the new text when Enter is pressed or the field is left. Escape drops it.
pub fn text_field(ui: &mut Ui, width: f32, old: &str) -> Option<String> {
    let id = ui.id().with("text");
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let was_typing = typed.is_some();
    let mut text = typed.unwrap_or_else(|| old.into());
    let field = TextEdit::singleline(&mut text).id(id).hint_text("none").vertical_align(Align::Center);
    let response = ui.add_sized(vec2(width, ui.spacing().interact_size.y), field);
    if response.has_focus() {
        // Typing replaces it all, as in a number.
        if let Some(mut state) = TextEdit::load_state(ui.ctx(), id).filter(|_| !was_typing) {
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
            state.store(ui.ctx(), id);
        }
        if was_typing || super::is_at_rest(ui.ctx()) {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        return None;
    }
    (text != old && !ui.input(|input| input.key_pressed(Key::Escape))).then(|| text.trim().into())
}

/// A text field with a menu of texts to choose from. Returns the new text once it is entered or chosen.
pub fn with_offers(ui: &mut Ui, old: &str, offers: impl FnOnce() -> Vec<String>) -> Option<String> {
    let width = ui.available_width() - ui.spacing().interact_size.y - 4.0 - ui.spacing().item_spacing.x;
    let mut new = text_field(ui, width, old);
    super::menu(ui, "⏷", |ui| {
        for offer in [String::new()].into_iter().chain(offers()) {
            if ui.selectable_label(offer == old, if offer.is_empty() { "none" } else { &offer }).clicked() {
                new = Some(offer);
                ui.close_menu();
            }
        }
    });
    new
}
