//! `edit`: an effect's parts and settings, beside the effect itself.

mod bars;
mod camera;
mod document;
mod filing;
mod image_copies;
mod image_files;
mod inspector;
mod parts;
mod scenery;
mod staging;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod timeline;

use std::path::PathBuf;

use adapter_macroquad::{Effect, Error, GraphicsError, Stock};
use macroquad::prelude::{get_frame_time, is_quit_requested, next_frame, prevent_quit};

use crate::gui::egui::{self, CentralPanel, Context, Frame, Rect, ScrollArea, Sense, SidePanel, TopBottomPanel, Ui};
use crate::gui::{self, Filter, Gui, words};
use crate::host;
use camera::Orbit;
use document::Document;
use filing::{Dialog, Leave};
use image_files::ImageFiles;
use scenery::Scenery;
use staging::Staging;
use timeline::Timeline;

/// In points. Under this the parts share a panel with the settings.
const WIDE: f32 = 1000.0;
const LONGEST_FRAME: f32 = 0.1;

/// What the editor opens with.
pub struct Start {
    document: Document,
    stock: Option<Stock>,
    /// The file that was asked for, if it is still to be made.
    wanted_path: Option<PathBuf>,
}

impl Default for Start {
    fn default() -> Self {
        Self { document: Document::new("untitled.effect".into(), Effect::default()), stock: None, wanted_path: None }
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Start {
    pub fn new(file: Option<PathBuf>, stock: Option<Stock>) -> Result<Self, String> {
        Ok(match file {
            Some(path) if path.exists() => Self { document: Document::open(path)?, ..Self::default() },
            _ => Self { stock, wanted_path: file, ..Self::default() },
        })
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub fn window() -> macroquad::window::Conf {
    macroquad::window::Conf { window_title: "Smoke effect editor".into(), window_height: 800, ..crate::demo::window() }
}

pub async fn run(start: Start) -> Result<(), GraphicsError> {
    let (mut editor, mut gui) = (Editor::new(start)?, Gui::default());
    while !editor.is_closed {
        editor.frame(&mut gui)?;
        next_frame().await;
    }
    Ok(())
}

struct Editor {
    document: Document,
    wanted_path: Option<PathBuf>,
    staging: Staging,
    timeline: Timeline,
    orbit: Orbit,
    wants_fit: bool,
    scenery: Scenery,
    image_files: ImageFiles,
    filter: Filter,
    dialog: Option<Dialog>,
    /// Why the effect cannot be played as it stands.
    fault: Option<Error>,
    /// Why the last command was not carried out. It stays until it is dismissed, or the effect is mended.
    refusal: Option<String>,
    /// The last effect that could be saved, and what the page was last told of it.
    sound: Effect,
    reported: Option<Effect>,
    is_closed: bool,
}

impl Editor {
    fn new(Start { document, stock, wanted_path }: Start) -> Result<Self, GraphicsError> {
        prevent_quit();
        let timeline = Timeline::new();
        let mut editor = Self {
            dialog: (!document.has_file() && stock.is_none()).then_some(Dialog::Library),
            document,
            wanted_path,
            staging: Staging::default(),
            orbit: Orbit::around(timeline.extent()),
            timeline,
            wants_fit: true,
            scenery: Scenery::new()?,
            image_files: ImageFiles::default(),
            filter: Filter::default(),
            fault: None,
            refusal: None,
            sound: Effect::default(),
            reported: None,
            is_closed: false,
        };
        if !editor.document.has_file() {
            editor.leave(Leave::Start(stock));
        }
        Ok(editor)
    }

    fn adopt(&mut self, document: Document, stock: Option<Stock>) {
        (self.document, self.timeline, self.wants_fit, self.refusal) = (document, Timeline::new(), true, None);
        self.staging.suit(stock);
    }

    fn frame(&mut self, gui: &mut Gui) -> Result<(), GraphicsError> {
        let area = gui.run(|context| {
            Self::finish_typing(context);
            let area = self.lay_out(context);
            if self.dialog.is_none() {
                self.obey_keys(context);
            }
            self.show_dialog(context);
            let files = host::arrivals();
            if !files.is_empty() {
                self.dialog = None;
                self.receive(files);
            }
            if is_quit_requested() {
                self.ask_to(Leave::Quit);
            }
            self.catch_up(context);
            area
        });
        self.scenery.draw(area, &self.timeline, &self.orbit)?;
        gui.draw();
        Ok(())
    }

    /// Brings all else into line with the document.
    fn catch_up(&mut self, context: &Context) {
        let heard = self.document.effect().and_then(|effect| {
            self.sound = effect;
            self.document.heard()
        });
        let fault = heard.and_then(|heard| self.timeline.show(&heard, &self.staging)).err();
        if std::mem::replace(&mut self.fault, fault).is_some() && self.fault.is_none() {
            self.refusal = None;
        }
        if self.fault.is_some() {
            _ = self.timeline.show(&self.timeline.effect().clone(), &self.staging);
        }
        if gui::is_at_rest(context) {
            self.document.history.settle(&self.document.entries);
            self.timeline.measure();
            if std::mem::take(&mut self.wants_fit) {
                self.orbit = Orbit::around(self.timeline.extent());
            }
        }
        self.timeline.advance(get_frame_time().min(LONGEST_FRAME).into());
        self.image_files.update(context, &self.sound, &self.document.path, &mut self.scenery.painter);

        let unsaved = self.document.has_unsaved_work().then(|| self.sound.clone());
        if unsaved != self.reported {
            let file = |sound: &Effect| self.document.file().unwrap_or_else(|_| sound.to_json().into());
            host::report_unsaved(&self.document.name(), &unsaved.as_ref().map(file).unwrap_or_default());
            self.reported = unsaved;
        }
    }

    /// Returns the room that is left for the preview.
    fn lay_out(&mut self, context: &Context) -> Rect {
        let screen = context.screen_rect().size();
        let bar = Frame::side_top_panel(&context.style()).inner_margin(egui::vec2(8.0, 5.0));
        let panel = bar.inner_margin(8.0);
        let command = TopBottomPanel::top("file").frame(bar).show(context, |ui| self.file_bar(ui)).inner;
        // What was being typed belongs to this part, even if the same click chooses another.
        let part = self.document.chosen;
        if screen.x >= WIDE {
            let settings = SidePanel::right("settings").frame(panel).default_width(370.0).width_range(300.0..=560.0);
            settings.show(context, |ui| {
                inspector::heading(ui, &mut self.document, part, &mut self.filter);
                ui.separator();
                scrolled(ui, |ui| inspector::settings(ui, &mut self.document, part, &self.filter, &self.image_files));
            });
            let parts = SidePanel::left("parts").frame(panel).default_width(230.0).width_range(200.0..=320.0);
            parts.show(context, |ui| scrolled(ui, |ui| self.parts(ui)));
        } else {
            let both = |ui: &mut Ui| {
                scrolled(ui, |ui| {
                    self.parts(ui);
                    ui.separator();
                    inspector::heading(ui, &mut self.document, part, &mut self.filter);
                    inspector::settings(ui, &mut self.document, part, &self.filter, &self.image_files);
                });
            };
            if screen.x > screen.y {
                SidePanel::right("beside").frame(panel).resizable(false).exact_width(340.0).show(context, both);
            } else {
                TopBottomPanel::bottom("under").frame(panel).exact_height(0.42 * screen.y).show(context, both);
            }
        }
        command.into_iter().for_each(|command| command(self));
        TopBottomPanel::top("view").frame(bar).show(context, |ui| ui.horizontal_wrapped(|ui| self.view_bar(ui)));
        TopBottomPanel::bottom("time").frame(bar).show(context, |ui| ui.horizontal(|ui| self.time_bar(ui)));
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.over_preview(ui)).inner
    }

    fn parts(&mut self, ui: &mut Ui) {
        let culprit = if let Some(Error::Part { part, .. }) = &self.fault { Some(part.as_str()) } else { None };
        parts::show(ui, &mut self.document, culprit);
    }

    fn over_preview(&mut self, ui: &mut Ui) -> Rect {
        let area = ui.max_rect();
        self.orbit.steer(&ui.interact(area, ui.id().with("preview"), Sense::DRAG), self.staging.projection);
        let (corner, font) = (area.left_bottom() + egui::vec2(8.0, -6.0), egui::TextStyle::Small.resolve(ui.style()));
        ui.painter().text(corner, egui::Align2::LEFT_BOTTOM, self.caption(), font, egui::Color32::from_gray(225));

        Frame::NONE.inner_margin(8.0).show(ui, |ui| {
            let fault = self.fault.as_ref().map(|it| format!("{} The last good effect goes on.", words::error(it)));
            fault.into_iter().chain(self.image_files.problems()).for_each(|problem| gui::complaint(ui, &problem));
            if let Some(refusal) = &self.refusal {
                gui::complaint(ui, refusal);
                if ui.button("Dismiss").clicked() {
                    self.refusal = None;
                }
            }
        });
        area
    }
}

fn scrolled(ui: &mut Ui, show: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, show);
}
