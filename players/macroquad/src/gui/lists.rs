//! Settings that are lists: timed bursts and keys. Each returns the whole list if it has changed.

use adapter_macroquad::limits::{MAX_LIST, MAX_PARTICLES, MAX_SECONDS};
use adapter_macroquad::{Key, TimedBurst};

use super::egui::{ComboBox, Ui};
use super::number;

pub fn bursts(ui: &mut Ui, old: &[TimedBurst]) -> Option<Vec<TimedBurst>> {
    let fresh = TimedBurst::new(old.last().map_or(0.0, |last| last.at + 0.25), 20);
    list(ui, old, ("➕ Add a burst", fresh), |ui, burst| {
        burst.count = number::drag(ui, 60.0, burst.count, [0.0, MAX_PARTICLES.into()]).unwrap_or(burst.count);
        ui.label("particles at");
        burst.at = number::drag(ui, 60.0, burst.at, [0.0, MAX_SECONDS]).unwrap_or(burst.at);
        ui.label("s");
    })
}

pub fn keys(ui: &mut Ui, old: &[Key]) -> Option<Vec<Key>> {
    list(ui, old, ("➕ Add a key", Key::KeyE), |ui, key| {
        ComboBox::from_id_salt("key").width(140.0).selected_text(key.code()).show_ui(ui, |ui| {
            Key::ALL.iter().for_each(|&it| _ = ui.selectable_value(key, it, it.code()));
        });
    })
}

fn list<T: Clone + PartialEq>(
    ui: &mut Ui,
    old: &[T],
    (add, fresh): (&str, T),
    show: impl Fn(&mut Ui, &mut T),
) -> Option<Vec<T>> {
    let (mut new, mut index) = (old.to_vec(), 0);
    ui.indent("items", |ui| {
        new.retain_mut(|item| {
            index += 1;
            let row = |ui: &mut Ui| {
                show(ui, item);
                !ui.button("🗑").on_hover_text("Remove").clicked()
            };
            ui.push_id(index, |ui| ui.horizontal(row).inner).inner
        });
        if new.len() < MAX_LIST && ui.button(add).clicked() {
            new.push(fresh);
        }
    });
    (new != old).then_some(new)
}
