//! The tuning panel. It lies beside the game or under it, and every change acts at once.

use adapter_macroquad::scene::Playback;
use adapter_macroquad::{Error, Preset, Resolution, Style, Texture};
use macroquad::time::get_fps;

use super::tuning::{Mount, Setup, Subject, Tuning};
use crate::gui::egui::{
    self, Align, Align2, Area, Button, ComboBox, Context, Frame, Layout, Rect, RichText, ScrollArea, SidePanel, Slider,
    TopBottomPanel, Ui, vec2,
};
use crate::gui::{self, ACCENT, ALARM, Filter, Form, Travel, words};
use crate::host;

const WIDTH: f32 = 370.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Screen,
    Emitters,
    World,
    View,
}

const PAGES: [(Page, &str); 4] =
    [(Page::Screen, "Screen"), (Page::Emitters, "Emitters"), (Page::World, "World"), (Page::View, "View")];

#[derive(Default)]
pub struct Panel {
    pub is_open: bool,
    pub wants_restart: bool,
    pub shows_blind_radius: bool,
    pub shows_sight_lines: bool,
    pub tuning: Tuning,
    page: Page,
    /// For each page.
    chosen: [Option<Subject>; PAGES.len()],
    filter: Filter,
    copied: Option<String>,
    refusal: Option<Error>,
}

impl Panel {
    /// Returns the room that is left for the game, which begins at the window's top left corner.
    pub fn show(&mut self, context: &Context, playback: &mut Playback, style: &mut Style) -> Rect {
        let screen = context.screen_rect().size();
        let frame = Frame::side_top_panel(&context.style()).inner_margin(8.0);
        let is_open = self.is_open;
        let contents = |ui: &mut Ui| self.contents(ui, playback, style);
        if !is_open {
            Area::new("opener".into()).anchor(Align2::RIGHT_TOP, [-12.0, 12.0]).show(context, |ui| {
                self.is_open = ui.add_sized(vec2(72.0, 32.0), Button::new("⚙ Tune")).clicked();
            });
        } else if screen.x > screen.y {
            let width = WIDTH.min(screen.x / 2.0);
            SidePanel::right("beside").frame(frame).resizable(false).exact_width(width).show(context, contents);
        } else {
            TopBottomPanel::bottom("under").frame(frame).exact_height(0.56 * screen.y).show(context, contents);
        }
        if gui::is_at_rest(context) {
            self.tuning.settle();
        }
        context.available_rect()
    }

    fn contents(&mut self, ui: &mut Ui, playback: &mut Playback, style: &mut Style) {
        let mut page = self.page;
        ui.horizontal(|ui| {
            ui.heading("Tuning");
            if let Some(travel) = self.tuning.history.buttons(ui).or_else(|| Travel::by_keys(ui.ctx())) {
                self.tuning.travel(travel, playback);
                self.refusal = None;
            }
            self.wants_restart = ui.button("Restart").on_hover_text("Starts again, and keeps the tuning (R)").clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_open = !ui.button("🗙").on_hover_text("Close").clicked();
            });
        });
        ui.horizontal(|ui| PAGES.into_iter().for_each(|(it, name)| _ = ui.selectable_value(&mut page, it, name)));
        ui.separator();
        ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false).show(ui, |ui| match self.page {
            Page::Screen => {
                let screens = playback.world().screens().map(|screen| Subject::Screen(screen.entity())).collect();
                self.subjects(ui, screens, playback);
            }
            Page::Emitters => {
                ui.horizontal(|ui| self.adders(ui, playback));
                self.subjects(ui, self.tuning.emitters(playback), playback);
            }
            Page::World => self.subjects(ui, vec![Subject::World], playback),
            Page::View => self.view(ui, style, playback),
        });
        if let Some(refusal) = &self.refusal {
            let foot = Area::new("refusal".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(ui.max_rect().left_bottom());
            let width = ui.max_rect().width();
            foot.interactable(false).show(ui.ctx(), |ui| {
                ui.set_width(width);
                gui::complaint(ui, &words::error(refusal));
            });
        }
        if std::mem::replace(&mut self.page, page) != page {
            self.refusal = None;
        }
    }

    fn adders(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let here = Mount::Point(playback.camera(1.0).target.with_y(0.0));
        let on_car = playback.player().map(|car| ("Add one to the car", Mount::Entity(car), Preset::MissileTrail));
        for (name, mount, preset) in [("Add one here", here, Preset::Fire)].into_iter().chain(on_car) {
            if ui.button(name).clicked() {
                let added = self.tuning.add(mount, preset.into(), playback);
                self.chosen[self.page as usize] = added.clone().ok();
                self.refusal = added.err();
            }
        }
    }

    fn subjects(&mut self, ui: &mut Ui, all: Vec<Subject>, playback: &mut Playback) {
        let chosen = &mut self.chosen[self.page as usize];
        let Some(subject) = chosen.filter(|it| all.contains(it)).or(all.last().copied()) else {
            ui.weak("The scene has none.");
            return;
        };
        if subject != Subject::World {
            let name = |subject| self.tuning.name(subject, playback);
            ComboBox::from_id_salt("of").width(ui.available_width()).selected_text(name(subject)).show_ui(ui, |ui| {
                all.iter().for_each(|&it| _ = ui.selectable_value(chosen, Some(it), name(it)));
            });
        }
        let Some(old) = self.tuning.read(subject, playback) else { return };
        let mut new = Some(old.clone());
        let mut wants_copy = ui.input(|it| it.events.contains(&egui::Event::Copy)) && !ui.ctx().wants_keyboard_input();
        let actions = ui.horizontal_wrapped(|ui| {
            if ui.button("Try it").clicked() {
                self.tuning.try_out(subject, playback);
            }
            let original = self.tuning.original(subject).filter(|it| *it != old);
            if ui.add_enabled(original.is_some(), Button::new("Reset")).on_hover_text("Drops its tuning").clicked() {
                new = original;
            }
            if matches!(old, Setup::Emitter(_)) && ui.button("Remove").clicked() {
                new = None;
            }
            ui.button("Copy scene JSON").on_hover_text("Ctrl+C").clicked()
        });
        wants_copy |= actions.inner;
        self.copy_notice(ui, &self.tuning.scene_json(subject, &old, playback));
        self.filter.show(ui);
        if let Some(new) = &mut new {
            self.form(ui, new, playback);
        }
        if new.as_ref() != Some(&old) {
            self.refusal = self.tuning.write(subject, new, playback).err();
        }
        if let Some(setup) = self.tuning.read(subject, playback).filter(|_| wants_copy) {
            host::copy(self.copied.insert(self.tuning.scene_json(subject, &setup, playback)));
        }
    }

    /// Shows what was copied, for as long as that is what the panel holds.
    fn copy_notice(&mut self, ui: &mut Ui, json: &str) {
        self.copied.take_if(|copied| copied != json);
        match self.copied.as_ref().and_then(|_| host::was_copied()) {
            Some(true) => ui.colored_label(ACCENT, "Copied:"),
            Some(false) => ui.colored_label(ALARM, "The browser did not let this be copied:"),
            None => return,
        };
        ui.label(RichText::new(json).monospace());
    }

    fn form(&self, ui: &mut Ui, setup: &mut Setup, playback: &Playback) {
        let world = playback.world();
        let suggest = |field: &str| {
            let names: std::collections::BTreeSet<_> = match field {
                "image" => Texture::BUILT_IN.iter().copied().collect(),
                _ => world.entities().flat_map(|entity| world.tags(entity)).collect(),
            };
            names.into_iter().map(String::from).collect()
        };
        let (environment, filter) = (world.environment(), &self.filter);
        Form { environment, filter, suggest: &suggest, introduce: &|_, _| {} }.show(ui, setup);
    }

    fn view(&mut self, ui: &mut Ui, style: &mut Style, playback: &Playback) {
        ui.checkbox(&mut self.shows_blind_radius, "Blind radius");
        ui.checkbox(&mut self.shows_sight_lines, "Lines of sight");
        ui.horizontal(|ui| {
            ui.label("Layer size");
            for (size, name) in [
                (Resolution::Auto, "Auto"),
                (Resolution::Full, "Full"),
                (Resolution::Half, "Half"),
                (Resolution::Quarter, "Quarter"),
            ] {
                ui.selectable_value(&mut style.resolution, size, name);
            }
        });
        ui.add(Slider::new(&mut style.billow.light.x, -2.0..=2.0).text("Light from the right"));
        ui.add(Slider::new(&mut style.billow.light.y, -2.0..=2.0).text("Light from below"));
        let fresh = Style::default();
        if ui.add_enabled(*style != fresh, Button::new("Reset")).clicked() {
            *style = fresh;
        }
        ui.weak(format!("{} particles, {} frames a second", playback.world().counts().particles, get_fps()));
    }
}
