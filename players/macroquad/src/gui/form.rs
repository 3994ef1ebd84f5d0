//! Settings in their groups: a row for each, with its doc as a tip, and a reset.

use adapter_macroquad::fields::{Field, Kind, Value};
use adapter_macroquad::{Color, Environment, Error, Stop, Style};

use super::egui::{
    self, Align, Button, CollapsingHeader, ComboBox, Label, Layout, RichText, Sense, TextEdit, Ui, vec2,
};
use super::{ACCENT, ALARM, Tunable, color, lists, number, ramp, text, words};

/// Which rows are shown.
#[derive(Default)]
pub struct Filter {
    words: String,
    only_given: bool,
}

impl Filter {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.toggle_value(&mut self.only_given, "Changed").on_hover_text("Shows only what is not at its default");
                if !self.words.is_empty() && ui.button("🗙").clicked() {
                    self.words.clear();
                }
                // With an id of its own, it keeps the focus when the button appears.
                let field = TextEdit::singleline(&mut self.words).id_salt("words").hint_text("Find a setting");
                ui.add_sized(ui.available_size(), field.vertical_align(Align::Center));
            });
        });
    }

    fn is_on(&self) -> bool {
        self.only_given || !self.words.is_empty()
    }

    fn passes(&self, field: &Field, is_given: bool) -> bool {
        let names = format!("{} {}", field.group, field.name).to_lowercase();
        (is_given || !self.only_given) && self.words.to_lowercase().split_whitespace().all(|word| names.contains(word))
    }
}

pub struct Form<'a> {
    pub environment: &'a Environment,
    pub filter: &'a Filter,
    /// What to offer for a field of text, by its name.
    pub suggest: &'a dyn Fn(&str) -> Vec<String>,
    /// Adds to the top of a group, by its name.
    pub introduce: &'a dyn Fn(&mut Ui, &str),
}

impl Form<'_> {
    /// Returns whether it changed the settings.
    pub fn show(&self, ui: &mut Ui, settings: &mut impl Tunable) -> bool {
        let filled = settings.filled_leniently(self.environment);
        let culprit = match settings.filled(self.environment) {
            Err(Error::Setting { name, .. }) => name,
            _ => "",
        };
        let mut change = None;
        for (index, group) in settings.fields().chunk_by(|a, b| a.group == b.group).enumerate() {
            let rows = group.iter().filter_map(|field| {
                let given = settings.given(field.name);
                let (is_given, is_wrong) = (given.is_some(), field.name == culprit);
                let value = given.or_else(|| filled.given(field.name))?;
                self.filter.passes(field, is_given).then_some(Row { field, value, is_given, is_wrong })
            });
            let rows: Vec<_> = rows.collect();
            if rows.is_empty() {
                continue;
            }
            let name = group[0].group;
            let header = CollapsingHeader::new(name).id_salt((name, self.filter.is_on()));
            let shown = header.default_open(index == 0 || self.filter.is_on()).show_unindented(ui, |ui| {
                (self.introduce)(ui, name);
                for row in &rows {
                    let edited = ui.push_id(row.field.name, |ui| row.show(ui, self)).inner;
                    change = edited.map(|value| (row.field.name, value)).or(change.take());
                }
                ui.add_space(4.0);
            });
            let given = rows.iter().filter(|row| row.is_given).count();
            if given > 0 {
                let color = if rows.iter().any(|row| row.is_wrong) { ALARM } else { ACCENT };
                let (at, font) =
                    (shown.header_response.rect.right_center(), egui::TextStyle::Small.resolve(ui.style()));
                ui.painter().text(at - vec2(8.0, 0.0), egui::Align2::RIGHT_CENTER, format!("{given} set"), font, color);
            }
        }
        change.map(|(name, value)| settings.change(name, value)).is_some()
    }
}

struct Row {
    field: &'static Field,
    value: Value,
    is_given: bool,
    is_wrong: bool,
}

impl Row {
    /// Returns what the field is to be given, if that has changed.
    fn show(&self, ui: &mut Ui, form: &Form) -> Option<Option<Value>> {
        let is_tall = matches!(self.value, Value::Curve(_) | Value::Gradient(_) | Value::Bursts(_) | Value::Keys(_));
        let (height, gap) = (ui.spacing().interact_size.y, ui.spacing().item_spacing.x);
        let (label_width, reset_width) = (0.38 * ui.available_width(), height);
        let control_width = ui.available_width() - label_width - reset_width - 2.0 * gap;
        // A finger cannot hover, so a tap on the label opens its tip under the row.
        let tip_id = ui.id().with("tip");
        let mut shows_tip = ui.data(|data| data.get_temp(tip_id)).unwrap_or(false);
        let (mut edited, mut is_reset) = (None, false);
        ui.horizontal(|ui| {
            shows_tip ^= cell(ui, label_width, |ui| self.label(ui)).clicked();
            edited = cell(ui, control_width, |ui| if is_tall { None } else { self.control(ui, form) });
            let reset = Button::new(RichText::new("⟲").color(ACCENT)).frame(false).min_size(vec2(reset_width, height));
            is_reset = self.is_given && ui.add(reset).on_hover_text("Back to its default").clicked();
        });
        ui.data_mut(|data| data.insert_temp(tip_id, shows_tip));
        if shows_tip {
            ui.small(words::tip(self.field.doc));
        }
        if is_tall {
            edited = self.control(ui, form);
        }
        if is_reset { Some(None) } else { edited.filter(|value| *value != self.value).map(Some) }
    }

    fn label(&self, ui: &mut Ui) -> egui::Response {
        let color = match (self.is_wrong, self.is_given) {
            (true, _) => ALARM,
            (_, true) => ui.visuals().strong_text_color(),
            _ => ui.visuals().text_color().gamma_multiply(0.85),
        };
        let label = Label::new(RichText::new(words::label(self.field.name)).color(color));
        let label = ui.add(label.truncate().sense(Sense::CLICK));
        // egui's own hover tips wait to see the pointer's speed, which under 30 frames a second they never do.
        if label.hovered() && !crate::host::is_touched() {
            label.show_tooltip_text(words::tip(self.field.doc));
        }
        label
    }

    fn control(&self, ui: &mut Ui, form: &Form) -> Option<Value> {
        let (field, width) = (self.field, ui.available_width());
        let range = field.range.unwrap_or([0.0, u32::MAX.into()]);
        match self.value.clone() {
            Value::Bool(mut it) => ui.checkbox(&mut it, "").changed().then_some(Value::Bool(it)),
            Value::U32(it) => number::drag(ui, width, it, range).map(Value::U32),
            Value::U64(it) => number::drag(ui, width, it, range).map(Value::U64),
            Value::F32(it) => number::drag(ui, width, it, range).map(Value::F32),
            Value::F64(it) if can_be_endless(field) => number::span(ui, it).map(Value::F64),
            Value::F64(it) => number::drag(ui, width, it, range).map(Value::F64),
            Value::Vector(it) => number::vector(ui, it, range).map(Value::Vector),
            Value::Text(it) => {
                text::with_offers(ui, &it, || (form.suggest)(field.name)).map(|it| Value::Text(it.into()))
            }
            Value::Choice(it) => choice(ui, field, it).map(Value::Choice),
            Value::Color(it) => {
                // A default with no alpha means none at all, and a colour that is picked is meant to show.
                let shown = |new: Color| if !self.is_given && new.a == 0.0 && it.a == 0.0 { 1.0 } else { new.a };
                color::picker(ui, width, it).map(|new| Value::Color(Color { a: shown(new), ..new }))
            }
            Value::Curve(it) => ramp::curve(ui, &it, range[1]).map(|it| Value::Curve(it.into())),
            Value::Gradient(it) => ramp::gradient(ui, &it, &first_colors(field)).map(|it| Value::Gradient(it.into())),
            Value::Bursts(it) => lists::bursts(ui, &it).map(|it| Value::Bursts(it.into())),
            Value::Keys(it) => lists::keys(ui, &it).map(|it| Value::Keys(it.into())),
            _ => {
                ui.weak("only in the file");
                None
            }
        }
    }
}

/// Room of a fixed width in a row, so that the rows line up.
fn cell<T>(ui: &mut Ui, width: f32, show: impl FnOnce(&mut Ui) -> T) -> T {
    let (_, rect) = ui.allocate_space(vec2(width, ui.spacing().interact_size.y));
    show(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center))))
}

fn can_be_endless(field: &Field) -> bool {
    field.doc.contains("for ever") || field.doc.contains("never")
}

/// What an empty gradient becomes when it is clicked, which is what it already looks like.
fn first_colors(field: &Field) -> Vec<Stop<Color>> {
    let colors = if field.name == "fire_colors" { Style::default().billow.fire.to_vec() } else { vec![[1.0; 3]; 2] };
    let last = (colors.len() - 1) as f32;
    let stop = |(index, [r, g, b]): (usize, [f32; 3])| Stop::new(index as f32 / last, Color::new(r, g, b, 1.0));
    colors.into_iter().enumerate().map(stop).collect()
}

fn choice(ui: &mut Ui, field: &Field, mut chosen: &'static str) -> Option<&'static str> {
    let Kind::Choice { choices, .. } = field.kind else { return None };
    let list = ComboBox::from_id_salt("choice").width(ui.available_width()).selected_text(words::label(chosen));
    list.show_ui(ui, |ui| choices.iter().for_each(|it| _ = ui.selectable_value(&mut chosen, it, words::label(it))));
    Some(chosen)
}

#[cfg(test)]
mod tests {
    use adapter_macroquad::limits::MAX_SECONDS;
    use adapter_macroquad::{PartKind, Space};

    use super::*;

    #[test]
    fn every_setting_of_a_part_has_a_control_and_looking_changes_none() {
        let (environment, filter) =
            (&Environment::new(Space::ThreeD), &Filter { words: " ".into(), only_given: false });
        let form = Form { environment, filter, suggest: &|_| Vec::new(), introduce: &|_, _| {} };
        for mut kind in PartKind::NAMES.iter().filter_map(|name| PartKind::named(name)) {
            let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(400.0, 5000.0)));
            let output =
                egui::Context::default().run(egui::RawInput { screen_rect, ..Default::default() }, |context| {
                    egui::CentralPanel::default().show(context, |ui| assert!(!form.show(ui, &mut kind)));
                });
            let is_shown = |text: &str| {
                output.shapes.iter().any(|it| matches!(&it.shape, egui::Shape::Text(it) if it.galley.text() == text))
            };
            assert!(!is_shown("only in the file") && !is_shown("1000000000"));
            for field in kind.fields() {
                assert!(is_shown(&words::label(field.name)), "{}", field.name);
                let is_endless = kind.in_force().unwrap().get(field.name) == Some(Value::F64(MAX_SECONDS));
                assert!(!is_endless || can_be_endless(field), "{} cannot be made endless again", field.name);
            }
        }
    }
}
