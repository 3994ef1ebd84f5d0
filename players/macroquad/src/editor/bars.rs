//! The rows of buttons: the file's at the top, the view's over the preview, and the clock's under it.

use adapter_macroquad::Look;

use super::filing::{Dialog, Leave};
use super::staging::Projection;
use super::{Editor, scenery};
use crate::gui::egui::{
    Align, Button, Context, Event, Key, Label, Layout, Modifiers, RichText, Sense, Slider, Ui, vec2,
};
use crate::gui::{self, ACCENT, Travel};
use crate::host;

const FRAME: f64 = 1.0 / 60.0;
const SAVE: &str = if host::IS_BROWSER { "Download" } else { "Save" };
/// In points. With less room beside the buttons, the file's name has a row of its own.
const LEAST_NAME_WIDTH: f32 = 170.0;

pub type Command = fn(&mut Editor);

impl Editor {
    /// The command is carried out after the settings are laid out, so that a number which was being typed counts.
    pub(super) fn file_bar(&self, ui: &mut Ui) -> Option<Command> {
        let (command, has_room) = ui
            .horizontal(|ui| {
                let command = self.file_buttons(ui);
                let has_room = ui.available_width() > LEAST_NAME_WIDTH;
                has_room.then(|| self.file_name(ui));
                (command, has_room)
            })
            .inner;
        if !has_room {
            ui.horizontal(|ui| self.file_name(ui));
        }
        command
    }

    fn file_buttons(&self, ui: &mut Ui) -> Option<Command> {
        let mut command = None;
        gui::menu(ui, "File", |ui| {
            let mut item = |name: &str, keys: &str, act: Command| {
                if ui.add(Button::new(name).shortcut_text(keys)).clicked() {
                    ui.close_menu();
                    command = Some(act);
                }
            };
            item("New…", "", |it| it.dialog = Some(Dialog::Library));
            item("Open…", "Ctrl+O", Self::ask_for_file);
            item(&format!("{SAVE} as…"), "Ctrl+Shift+S", Self::ask_for_name);
            if host::IS_BROWSER {
                item("Add an image…", "", Self::ask_for_file);
            } else {
                item("Quit", "Ctrl+Q", |it| it.ask_to(Leave::Quit));
            }
        });
        if ui.button(SAVE).on_hover_text("Ctrl+S").clicked() {
            command = Some(|it| it.save(it.document.path.clone(), None));
        }
        match self.document.history.buttons(ui) {
            Some(Travel::Undo) => Some(|it| it.document.travel(Travel::Undo)),
            Some(Travel::Redo) => Some(|it| it.document.travel(Travel::Redo)),
            None => command,
        }
    }

    fn file_name(&self, ui: &mut Ui) {
        let state = match (self.document.has_unsaved_work(), self.document.has_file()) {
            (true, _) => RichText::new("not saved").color(ACCENT),
            (false, true) => RichText::new("saved"),
            (false, false) => RichText::new("new"),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(state);
            ui.add(Label::new(RichText::new(self.document.name()).strong()).truncate());
        });
    }

    pub(super) fn view_bar(&mut self, ui: &mut Ui) {
        let (staging, scenery) = (&mut self.staging, &mut self.scenery);
        for (projection, name, tip) in [
            (Projection::ThreeD, "3D", "In metres"),
            (Projection::Side, "2D side", "In pixels, as in a platform game"),
            (Projection::Top, "2D top", "In pixels, seen from above"),
        ] {
            ui.selectable_value(&mut staging.projection, projection, name).on_hover_text(tip);
        }
        ui.separator();
        ui.toggle_value(&mut scenery.is_night, "Night");
        ui.toggle_value(&mut staging.has_wall, "Wall");
        gui::menu(ui, "More", |ui| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut staging.look, Look::Billow, "Billow");
                ui.selectable_value(&mut staging.look, Look::Classic, "Classic");
                ui.separator();
                ui.toggle_value(&mut scenery.is_pixel_art, "Pixel art");
            });
            ui.add(Slider::new(&mut staging.height, 0.05..=6.0).suffix(" m").text("Height"));
            ui.add(Slider::new(&mut staging.speed, 0.0..=30.0).suffix(" m/s").text("Travel"));
            ui.add(Slider::new(&mut staging.wind, -8.0..=8.0).suffix(" m/s").text("Wind"));
            ui.add(Slider::new(&mut staging.wall_distance, 0.5..=10.0).suffix(" m").text("To the wall"));
            ui.add(Slider::new(&mut staging.seed, 0..=20).text("Seed"));
            ui.add(Slider::new(&mut self.timeline.rate, 0.05..=2.0).logarithmic(true).suffix("×").text("Playback"));
            ui.weak("None of this is saved in the effect.");
        });
        self.wants_fit |= ui.button("Fit").on_hover_text("Brings the effect into view (F)").clicked();
    }

    pub(super) fn time_bar(&mut self, ui: &mut Ui) {
        let timeline = &mut self.timeline;
        let size = vec2(30.0, ui.spacing().interact_size.y);
        if ui.add_sized(size, Button::new("⏮")).on_hover_text("To the start (Home)").clicked() {
            timeline.seek(0.0);
        }
        let icon = if timeline.is_playing { "⏸" } else { "⏵" };
        timeline.is_playing ^= ui.add_sized(size, Button::new(icon)).on_hover_text("Play or pause (Space)").clicked();
        let (extent, mut time) = (timeline.extent(), timeline.time());
        let end = if extent.is_endless { "∞".into() } else { format!("{:.2} s", extent.seconds) };
        ui.spacing_mut().slider_width = (ui.available_width() - 112.0).max(40.0);
        let slider = ui.add(Slider::new(&mut time, 0.0..=extent.seconds).show_value(false));
        // A slider by itself misses a click that is shorter than a frame.
        let grip = ui.interact(slider.rect, slider.id.with("grip"), Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = grip.interact_pointer_pos() {
            let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
            timeline.is_playing = false;
            timeline.seek(f64::from((pointer.x - rail.min) / rail.span()) * extent.seconds);
        }
        ui.label(format!("{time:.2} / {end}"));
    }

    pub(super) fn caption(&self) -> String {
        let (particles, tile) = (self.timeline.world().counts().particles, scenery::tile_size(&self.orbit));
        format!("{particles} particles   Squares of {tile} m")
    }

    /// Leaves the field that is being typed in when a key asks for the file, so that what was typed counts.
    pub(super) fn finish_typing(context: &Context) {
        let is_filing = context.input(|input| {
            let mut keys = input.events.iter().filter_map(|event| match event {
                Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => Some(key),
                _ => None,
            });
            keys.any(|key| [Key::S, Key::O, Key::Q].contains(key))
        });
        if is_filing || macroquad::input::is_quit_requested() {
            context.memory_mut(|memory| memory.stop_text_input());
        }
    }

    pub(super) fn obey_keys(&mut self, context: &Context) {
        let pressed = |with, key| context.input_mut(|input| input.consume_key(with, key));
        if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::S) {
            self.ask_for_name();
        } else if pressed(Modifiers::COMMAND, Key::S) {
            self.save(self.document.path.clone(), None);
        } else if pressed(Modifiers::COMMAND, Key::O) {
            self.ask_for_file();
        } else if pressed(Modifiers::COMMAND, Key::Q) && !host::IS_BROWSER {
            self.ask_to(Leave::Quit);
        }
        Travel::by_keys(context).into_iter().for_each(|travel| self.document.travel(travel));
        if context.wants_keyboard_input() {
            return;
        }
        let timeline = &mut self.timeline;
        timeline.is_playing ^= pressed(Modifiers::NONE, Key::Space);
        self.wants_fit |= pressed(Modifiers::NONE, Key::F);
        if pressed(Modifiers::NONE, Key::Home) {
            timeline.seek(0.0);
        }
        for (key, step) in [(Key::ArrowLeft, -FRAME), (Key::ArrowRight, FRAME)] {
            if pressed(Modifiers::NONE, key) {
                timeline.is_playing = false;
                timeline.seek(timeline.time() + step);
            }
        }
    }
}
