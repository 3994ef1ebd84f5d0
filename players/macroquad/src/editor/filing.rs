//! Opening, saving and leaving, with the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use adapter_macroquad::{Effect, Stock};

use super::document::Document;
use super::{Editor, image_files};
use crate::gui::egui::{Button, Context, Id, Key, Modal, ScrollArea, TextEdit, Ui, vec2};
use crate::gui::{self, Tunable, words};
use crate::host;

const DIALOG_WIDTH: f32 = 400.0;

/// Something that ends the document.
#[derive(Clone)]
pub enum Leave {
    Quit,
    Open(PathBuf),
    /// One of the library's effects, or an empty one.
    Start(Option<Stock>),
}

pub enum Dialog {
    Library,
    Open(String),
    SaveAs(String),
    Unsaved(Leave),
    Overwrite(PathBuf, Option<Leave>),
}

impl Editor {
    /// Asks first, if there is work to lose. A file that does not open loses none.
    pub(super) fn ask_to(&mut self, leave: Leave) {
        let is_refused = || matches!(&leave, Leave::Open(path) if Document::open(path.clone()).is_err());
        if self.document.has_unsaved_work() && !is_refused() {
            self.dialog = Some(Dialog::Unsaved(leave));
        } else {
            self.leave(leave);
        }
    }

    pub(super) fn leave(&mut self, leave: Leave) {
        let (document, stock) = match leave {
            Leave::Quit => return self.is_closed = true,
            Leave::Open(path) => (Document::open(path), None),
            Leave::Start(stock) => {
                let own_name = format!("{}.effect", stock.map_or("untitled", Stock::name));
                let path = self.wanted_path.clone().filter(|_| !self.document.has_file());
                let path = path.unwrap_or_else(|| self.document.folder().join(own_name));
                (Ok(Document::new(path, stock.map_or_else(Effect::default, Stock::effect))), stock)
            }
        };
        match document {
            Ok(document) => self.adopt(document, stock),
            Err(problem) => self.refusal = Some(words::sentence(&problem)),
        }
    }

    pub(super) fn save(&mut self, path: PathBuf, then: Option<Leave>) {
        if self.document.would_overwrite(&path) {
            self.dialog = Some(Dialog::Overwrite(path, then));
        } else {
            self.write(&path, then);
        }
    }

    fn write(&mut self, path: &Path, then: Option<Leave>) {
        self.refusal = self.document.save_to(path).err().map(|why| format!("Not saved. {}", words::sentence(&why)));
        if self.refusal.is_none() {
            self.wanted_path = None;
            then.into_iter().for_each(|leave| self.leave(leave));
        }
    }

    pub(super) fn ask_for_file(&mut self) {
        if !host::pick_files() {
            self.dialog = Some(Dialog::Open(self.document.path.with_file_name("").display().to_string()));
        }
    }

    pub(super) fn ask_for_name(&mut self) {
        self.dialog = Some(Dialog::SaveAs(self.document.path.display().to_string()));
    }

    /// Opens an effect that was dropped or picked. Of images that come alone, one goes to the chosen part.
    pub(super) fn receive(&mut self, files: Vec<PathBuf>) {
        let (images, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| image_files::is_png(path));
        let Some(first) = others.iter().find(|path| has_an_effects_ending(path)).or(others.first()) else {
            return self.refusal = self.take_images(&images).err();
        };
        self.ask_to(Leave::Open(first.clone()));
        if others.len() > 1 {
            self.refusal.get_or_insert(format!(
                "Only one effect is open at a time, and only PNG images are read: {} was taken.",
                first.display()
            ));
        }
    }

    fn take_images(&mut self, images: &[PathBuf]) -> Result<(), String> {
        let folder = std::fs::canonicalize(Path::new(".").join(self.document.folder())).unwrap_or_default();
        let mut new = Vec::new();
        for image in images {
            let name = image.strip_prefix(&folder).map_err(|_| "Copy the image into the effect's folder first.")?;
            match self.image_files.named_like(name) {
                // The effect was waiting for it.
                Some((_, true)) => {}
                Some((used, false)) => new.push(used.to_owned()),
                None => new.push(name.to_string_lossy().replace('\\', "/")),
            }
        }
        let [first, rest @ ..] = &new[..] else { return Ok(()) };
        let kind = self.document.place_of_chosen().map(|place| &mut self.document.entries[place].part.kind);
        let name = adapter_macroquad::fields::Value::Text(first.as_str().into());
        kind.and_then(|kind| kind.give("image", Some(name)).ok())
            .ok_or("Only an emitter or a ring has an image. Choose one first.")?;
        if rest.is_empty() {
            Ok(())
        } else {
            Err(format!("A part has one image, and took {first}. The others are in each Image menu."))
        }
    }

    pub(super) fn show_dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let shown = Modal::new(Id::new(("dialog", std::mem::discriminant(&dialog)))).show(context, |ui| {
            ui.set_width(DIALOG_WIDTH.min(context.screen_rect().width() - 32.0));
            ui.spacing_mut().item_spacing.y = 6.0;
            gui::within_the_screen(ui, |ui| self.converse(ui, &mut dialog))
        });
        if !shown.inner && !shown.should_close() {
            self.dialog = Some(dialog);
        }
    }

    /// Returns whether the dialog has been answered.
    fn converse(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> bool {
        let answer = match dialog {
            Dialog::Library => {
                ui.heading("Start from");
                if let Some(stock) = library(ui) {
                    self.ask_to(Leave::Start(stock));
                    return true;
                }
                answers(ui, &["Open a file…"]).inspect(|it| _ = it.map(|_| self.ask_for_file()))
            }
            Dialog::Open(path) => {
                ui.heading("Open an effect");
                let answer = browse(ui, path, "Open");
                answer.inspect(|it| _ = it.map(|_| self.ask_to(Leave::Open(path.as_str().into()))))
            }
            Dialog::SaveAs(path) => {
                ui.heading("Save as");
                let answer = browse(ui, path, "Save");
                let ending = if has_an_effects_ending(Path::new(path)) { "" } else { ".effect" };
                answer.inspect(|it| _ = it.map(|_| self.save(format!("{path}{ending}").into(), None)))
            }
            Dialog::Unsaved(leave) => {
                ui.heading("Save your changes?");
                ui.label(format!("{} has changes that are not saved.", self.document.name()));
                answers(ui, &["Save", "Discard"]).inspect(|answer| match answer {
                    Some("Save") => self.save(self.document.path.clone(), Some(leave.clone())),
                    Some(_) => self.leave(leave.clone()),
                    None => {}
                })
            }
            Dialog::Overwrite(path, then) => {
                ui.heading("Replace the file?");
                let is_ours = self.document.has_file() && *path == self.document.path;
                let why = if is_ours { "was changed by another program" } else { "already exists" };
                ui.label(format!("{} {why}.", path.display()));
                answers(ui, &["Replace", "Save as…"]).inspect(|answer| match answer {
                    Some("Replace") => self.write(path, then.clone()),
                    Some(_) => self.ask_for_name(),
                    None => {}
                })
            }
        };
        answer.is_some()
    }
}

fn has_an_effects_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("effect") || ending.eq_ignore_ascii_case("json"))
}

/// The button that was clicked, which is `Some(None)` for Cancel.
type Answer = Option<Option<&'static str>>;

fn answers(ui: &mut Ui, names: &[&'static str]) -> Answer {
    ui.separator();
    let row = |ui: &mut Ui| {
        let mut answer = None;
        for name in names.iter().copied().map(Some).chain([None]) {
            if ui.add(Button::new(name.unwrap_or("Cancel")).min_size(vec2(84.0, 26.0))).clicked() {
                answer = Some(name);
            }
        }
        answer
    };
    ui.horizontal(row).inner
}

fn library(ui: &mut Ui) -> Option<Option<Stock>> {
    let mut chosen = None;
    let size = vec2((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0 - 1.0, 32.0);
    ui.horizontal_wrapped(|ui| {
        for stock in [None].into_iter().chain(Stock::ALL.iter().copied().map(Some)) {
            if ui.add_sized(size, Button::new(words::label(stock.map_or("nothing", Stock::name)))).clicked() {
                chosen = Some(stock);
            }
        }
    });
    chosen
}

/// A path to type, over the folders and effect files where it leads.
fn browse(ui: &mut Ui, path: &mut String, verb: &'static str) -> Answer {
    let field = ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    // On a phone the focus brings up a keyboard, which would cover the buttons.
    if !is_entered && !host::is_touched() && gui::is_at_rest(ui.ctx()) && !ui.ctx().wants_keyboard_input() {
        field.request_focus();
    }
    let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let has_name = !name.is_empty();
    let (mut clicked, mut is_sure) = (None, is_entered);
    if !host::IS_BROWSER {
        let entries =
            host::list(Path::new(folder)).into_iter().filter(|it| it.ends_with('/') || it.ends_with(".effect"));
        ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false).show(ui, |ui| {
            for entry in ["../".into()].into_iter().chain(entries) {
                let row = ui.selectable_label(entry == name, &entry);
                is_sure |= row.double_clicked() && entry == name;
                if row.clicked() {
                    clicked = Some(format!("{folder}{entry}{}", if entry.ends_with('/') { name } else { "" }));
                }
            }
        });
    }
    *path = clicked.unwrap_or_else(|| path.clone());
    answers(ui, &[verb]).or(is_sure.then_some(Some(verb))).filter(|answer| answer.is_none() || has_name)
}
