//! The tuning panel: an index to click, and a page of settings that act at once.

use std::error::Error;

use adapter_macroquad::scene::{Playback, settings_json};
use adapter_macroquad::{EmitterId, EmitterSettings, Preset, Resolution, Style, World};
use macroquad::prelude::*;
use serde_json::{Value, from_value, json};

use super::controls::{self, Table};
use super::ui::{self, ACCENT, Column, FAINT, INK, Range};

const WIDTH: f32 = 380.0;
const MARGIN: f32 = 12.0;
const INDEX_HEIGHT: f32 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Screen,
    Puffs,
    Emitters,
    World,
    View,
}

const PAGES: [Page; 5] = [Page::Screen, Page::Puffs, Page::Emitters, Page::World, Page::View];

/// Something with settings.
#[derive(Clone, Copy)]
enum Subject {
    Screen(u64),
    Emitter(EmitterId, Option<u64>),
    World,
}

#[derive(Default)]
pub struct Panel {
    pub shows_blind_radius: bool,
    pub shows_sight_lines: bool,
    page: Option<Page>,
    memory: ui::Memory,
    /// Which screen or emitter.
    chosen: usize,
    shows_json: bool,
    refusal: Option<String>,
}

impl Panel {
    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    /// Draws the panel and acts on it. Returns whether the mouse is over it.
    pub fn show(&mut self, playback: &mut Playback, style: &mut Style) -> bool {
        let width = WIDTH.min(screen_width() - 2.0 * MARGIN);
        // On a narrow screen it moves down, clear of the score.
        let top = if screen_width() < 640.0 { 96.0 } else { MARGIN };
        let index = Rect::new(screen_width() - MARGIN - width, top, width, INDEX_HEIGHT);
        for (cell, page) in ui::cells(index, PAGES.len()).zip(PAGES) {
            if ui::button(cell, &format!("{page:?}"), self.page == Some(page)) {
                let page = Some(page).filter(|_| self.page != Some(page));
                (self.page, self.memory, self.refusal, self.shows_json) = (page, ui::Memory::default(), None, false);
            }
        }
        let Some(page) = self.page else { return index.contains(ui::mouse()) };

        let mut memory = std::mem::take(&mut self.memory);
        let room = Rect { y: index.bottom() + 2.0, h: screen_height() - index.bottom() - MARGIN, ..index };
        let mut column = Column::begin(&mut memory, room);
        let world = playback.world();
        let screens = || world.screens().map(|screen| Subject::Screen(screen.entity())).collect();
        match page {
            Page::Screen => self.settings(&mut column, screens(), controls::SCREEN, playback),
            Page::Puffs => self.settings(&mut column, screens(), controls::PUFFS, playback),
            Page::World => self.settings(&mut column, vec![Subject::World], controls::WORLD, playback),
            Page::Emitters => self.emitters(&mut column, playback),
            Page::View => self.view(&mut column, style, world),
        }
        let area = column.end();
        self.memory = memory;
        if let Some(refusal) = &self.refusal {
            super::hud::problem(refusal);
        }
        index.combine_with(area).contains(ui::mouse())
    }

    fn emitters(&mut self, column: &mut Column, playback: &mut Playback) {
        let all = |world: &World| world.emitters().map(|(id, entity)| Subject::Emitter(id, entity)).collect::<Vec<_>>();
        let (car, middle) = (playback.player(), playback.camera(1.0).target.with_y(0.0));
        let world = playback.world_mut();
        let added = match (column.buttons("", &[("Add one here", false), ("Add one to the car", false)]), car) {
            (Some(1), Some(car)) => world.add_emitter(car, Preset::MissileTrail).ok(),
            (Some(_), _) => world.add_emitter_at(middle, Preset::Fire).ok(),
            (None, _) => None,
        };
        self.chosen = world.emitters().position(|(id, _)| Some(id) == added).unwrap_or(self.chosen);
        self.settings(column, all(playback.world()), controls::EMITTER, playback);
    }

    fn settings(&mut self, column: &mut Column, subjects: Vec<Subject>, table: Table, playback: &mut Playback) {
        if subjects.is_empty() {
            return column.note("The scene has none.", FAINT);
        }
        self.chosen = if self.chosen < subjects.len() { self.chosen } else { 0 };
        if subjects.len() > 1 {
            let names: Vec<_> =
                (1..).zip(&subjects).map(|(place, it)| format!("{place}. {}", it.name(playback))).collect();
            self.chosen = column.choice("of", &names, &names[self.chosen]).unwrap_or(self.chosen);
        }
        let subject = subjects[self.chosen];
        let Some((recipe, json)) = subject.read(playback.world()) else { return };
        match column.buttons("", &[("Copy scene JSON", self.shows_json), ("Try it", false)]) {
            Some(0) => {
                self.shows_json = !self.shows_json;
                hand_over(&json);
            }
            Some(_) => subject.try_out(playback),
            None => {}
        }
        if self.shows_json {
            column.note("Copied and printed:", ACCENT);
            column.note(&json, INK);
        }

        let world = playback.world();
        let mut tags: Vec<_> = playback.bodies().flat_map(|body| world.tags(body.entity)).map(String::from).collect();
        tags.sort();
        tags.dedup();
        for (name, control) in table {
            if let Some(value) = control.show(column, name, &recipe[name], &tags) {
                self.refusal =
                    subject.write(json!({ *name: value }), playback.world_mut()).err().map(|it| it.to_string());
            }
        }
    }

    fn view(&mut self, column: &mut Column, style: &mut Style, world: &World) {
        for (name, shown) in
            [("blind radius", &mut self.shows_blind_radius), ("lines of sight", &mut self.shows_sight_lines)]
        {
            *shown = column.buttons(name, &[("off", !*shown), ("on", *shown)]).map_or(*shown, |on| on == 1);
        }
        let sizes = [("full", Resolution::Full), ("half", Resolution::Half), ("quarter", Resolution::Quarter)];
        if let Some(size) = column.buttons("layer size", &sizes.map(|(name, size)| (name, size == style.resolution))) {
            style.resolution = sizes[size].1;
        }
        let mut light = style.billow.light.as_dvec2().to_array();
        if column.sliders("billow light", &mut light, Range { min: -2.0, max: 2.0, step: 0.05 }) {
            style.billow.light = DVec2::from(light).as_vec2();
        }
        column.note(&format!("{} particles, {} frames a second", world.counts().particles, get_fps()), FAINT);
    }
}

impl Subject {
    fn name(self, playback: &Playback) -> &str {
        let (Self::Screen(entity) | Self::Emitter(_, Some(entity))) = self else { return "added" };
        playback.scene().name(entity).unwrap_or_default()
    }

    /// The settings in force, and those that were given as scene JSON.
    fn read(self, world: &World) -> Option<(Value, String)> {
        match self {
            Self::Screen(id) => {
                world.screen(id).map(|it| (json!(it.recipe()), settings_json("SmokeScreen", it.settings())))
            }
            Self::Emitter(id, _) => {
                world.emitter(id).map(|it| (json!(it.recipe()), settings_json("Emitter", it.settings())))
            }
            Self::World => Some((json!(world.recipe()), settings_json("Smoke", world.settings()))),
        }
    }

    fn write(self, changes: Value, world: &mut World) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Screen(id) => {
                from_value(changes).map(|changes| world.tune_screen(id, |it| it.overlay(&changes)))??
            }
            Self::World => from_value(changes).map(|changes| world.tune(|it| it.overlay(&changes)))??,
            Self::Emitter(id, _) => {
                let mut changes: EmitterSettings = from_value(changes)?;
                if changes.preset.is_none() {
                    return Ok(world.tune_emitter(id, |settings| settings.overlay(&changes))?);
                }
                // A preset is seen as it was designed, not through what was tuned for the last one.
                world.tune_emitter(id, |settings| {
                    changes.offset = settings.offset;
                    changes
                })?;
                world.restart_emitter(id);
            }
        }
        Ok(())
    }

    fn try_out(self, playback: &mut Playback) {
        let middle = playback.camera(1.0).target;
        let world = playback.world_mut();
        match self {
            Self::Screen(id) => _ = world.deploy(id),
            Self::Emitter(id, _) => world.restart_emitter(id),
            Self::World => _ = world.explosion(middle, 5.0),
        }
    }
}

/// A browser takes the clipboard's text at the next Ctrl+C.
fn hand_over(json: &str) {
    miniquad::window::clipboard_set(json);
    #[cfg(target_arch = "wasm32")]
    info!("{}", json);
    #[cfg(not(target_arch = "wasm32"))]
    {
        use std::io::Write;
        _ = writeln!(std::io::stdout(), "{json}");
    }
}

/// Gives a fresh start of a scene the settings that were tuned in the last.
pub fn carry_over(old: &World, new: &mut World) {
    // What the new world does not have yet is left to its timeline.
    _ = new.tune(|_| old.settings().clone());
    for screen in old.screens() {
        _ = new.tune_screen(screen.entity(), |_| screen.settings().clone());
    }
    for (id, emitter) in old.emitters().filter_map(|(id, _)| Some((id, old.emitter(id)?))) {
        _ = new.tune_emitter(id, |_| emitter.settings().clone());
    }
}
