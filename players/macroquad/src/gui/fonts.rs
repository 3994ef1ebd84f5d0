//! egui's own fonts have few scripts. Letters that they lack, as in a Japanese file's name, are taken from the system.

use std::collections::BTreeSet;

use super::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use super::egui::{Context, FontData, FontFamily, FontId};
use crate::host;

#[derive(Default)]
pub struct Fallbacks {
    /// Each letter is looked for once.
    seen: BTreeSet<char>,
}

impl Fallbacks {
    /// They show from the next frame on.
    pub fn find_missing(&mut self, context: &Context) {
        let mut new = Vec::new();
        super::each_text(context, |text, _| {
            new.extend(text.galley.text().chars().filter(|&letter| !letter.is_ascii() && self.seen.insert(letter)));
        });
        new.retain(|&letter| !context.fonts(|fonts| fonts.has_glyph(&FontId::default(), letter)));
        let Some(first) = new.first() else { return };
        for (place, (bytes, index)) in host::fonts_with(&new).into_iter().enumerate() {
            let families = [FontFamily::Proportional, FontFamily::Monospace];
            let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            let font = FontData { index, ..FontData::from_owned(bytes) };
            context.add_font(FontInsert::new(&format!("{first} {place}"), font, families.into()));
        }
    }
}
