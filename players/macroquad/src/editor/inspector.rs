//! The chosen part's settings.

use adapter_macroquad::{EffectPart, Environment, PartKind, Space};

use super::document::{Document, PartId};
use super::image_files::{self, ImageFiles};
use crate::gui::egui::Ui;
use crate::gui::{Filter, Form, refuse, text_field, words};

/// The part's name, and the filter.
pub fn heading(ui: &mut Ui, document: &mut Document, part: Option<PartId>, filter: &mut Filter) {
    let Some(place) = part.and_then(|part| document.place_of(part)) else { return };
    let entry = &document.entries[place];
    let row = |ui: &mut Ui| {
        ui.strong(format!("{} name", words::label(entry.part.kind.name())));
        text_field(ui, ui.available_width(), &entry.part.name)
    };
    let name = ui.push_id(entry.id, |ui| ui.horizontal(row).inner).inner;
    filter.show(ui);
    if let Some(Err(why)) = name.map(|name| document.rename(place, &name)) {
        refuse(ui.ctx(), why);
    }
}

pub fn settings(ui: &mut Ui, document: &mut Document, part: Option<PartId>, filter: &Filter, image_files: &ImageFiles) {
    let Some(place) = part.and_then(|part| document.place_of(part)) else { return };
    let old = &document.entries[place].part;
    let can_be_parent =
        |it: &&EffectPart| it.name != old.name && matches!(it.kind, PartKind::Emitter(_) | PartKind::Burst(_));
    let suggest = |field: &str| match field {
        "parent" => document.parts().filter(can_be_parent).map(|part| part.name.to_string()).collect(),
        "image" => image_files::offers(document.folder()),
        _ => Vec::new(),
    };
    let introduce = |ui: &mut Ui, group: &str| {
        if let (PartKind::Emitter(it), "Picture") = (&old.kind, group) {
            let grid = [it.columns, it.rows].map(|cells| cells.unwrap_or(1));
            image_files.show(ui, it.image.as_deref().unwrap_or_default(), grid);
        }
    };
    let form = Form { environment: &Environment::new(Space::ThreeD), filter, suggest: &suggest, introduce: &introduce };
    let mut new = old.clone();
    form.show(ui, &mut new.kind);
    form.show(ui, &mut new.settings);
    document.entries[place].part = new;
}
