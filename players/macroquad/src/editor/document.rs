//! The effect that is being edited, and its file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use adapter_macroquad::{Effect, EffectPart, Error, PartKind};

use super::image_copies;
use crate::gui::{History, Travel, words};
use crate::host;

/// Stays with a part through renaming, moving and undoing.
pub type PartId = u32;

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub id: PartId,
    pub part: EffectPart,
}

pub struct Document {
    pub path: PathBuf,
    /// They need not make a valid effect.
    pub entries: Vec<Entry>,
    pub chosen: Option<PartId>,
    /// These two are for looking, so they are neither saved nor undone.
    pub muted: BTreeSet<PartId>,
    pub soloed: BTreeSet<PartId>,
    pub history: History<Vec<Entry>>,
    next_id: PartId,
    /// What can be had again without this document: the file's effect, or the library's.
    kept: Effect,
    /// The file, as it was last read or written.
    bytes: Option<Vec<u8>>,
    /// The file as it was opened, in which a part's place is its id. Each save is this with the changes since.
    opened: Option<Vec<u8>>,
}

impl Document {
    /// One that has no file yet.
    pub fn new(path: PathBuf, effect: Effect) -> Self {
        let entries: Vec<_> = (0..).zip(effect.parts()).map(|(id, part)| Entry { id, part: part.clone() }).collect();
        Self {
            path,
            chosen: entries.first().map(|entry| entry.id),
            muted: BTreeSet::new(),
            soloed: BTreeSet::new(),
            history: History::new(entries.clone()),
            next_id: entries.len() as PartId,
            entries,
            kept: effect,
            bytes: None,
            opened: None,
        }
    }

    pub fn open(path: PathBuf) -> Result<Self, String> {
        let bytes = host::read(&path)?;
        let name = path.display().to_string();
        let effect = Effect::load(&bytes, &name).map_err(|error| match is_text(&bytes) {
            true => error.to_string(),
            false => format!("{name} is neither an effect nor a PNG image"),
        })?;
        Ok(Self { bytes: Some(bytes.clone()), opened: Some(bytes), ..Self::new(path, effect) })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub fn has_file(&self) -> bool {
        self.bytes.is_some()
    }

    pub fn has_unsaved_work(&self) -> bool {
        !self.parts().eq(self.kept.parts())
    }

    /// Whether saving there would replace something that this document has not seen.
    pub fn would_overwrite(&self, path: &Path) -> bool {
        let is_seen = || path == self.path && self.has_file() && host::read(path).ok() == self.bytes;
        !host::IS_BROWSER && host::version(path).is_some() && !is_seen()
    }

    /// In another folder, it takes copies of its images along.
    pub fn save_to(&mut self, path: &Path) -> Result<(), String> {
        let effect = self.effect().map_err(|error| words::error(&error))?;
        let renamed = image_copies::bring_along(&effect, &self.path, path)?;
        let rename =
            |entries: &mut Vec<Entry>| entries.iter_mut().for_each(|it| image_copies::rename(&mut it.part, &renamed));
        let mut entries = self.entries.clone();
        rename(&mut entries);
        let (effect, bytes) = self.file_of(&entries)?;
        host::write(path, &bytes)?;
        self.history.rewrite(rename);
        (self.path, self.entries, self.kept, self.bytes) = (path.into(), entries, effect, Some(bytes));
        Ok(())
    }

    /// What saving would write.
    pub fn file(&self) -> Result<Vec<u8>, String> {
        self.file_of(&self.entries).map(|(_, bytes)| bytes)
    }

    fn file_of(&self, entries: &[Entry]) -> Result<(Effect, Vec<u8>), String> {
        let effect =
            Effect::new(entries.iter().map(|entry| entry.part.clone())).map_err(|error| words::error(&error))?;
        let origins: Vec<_> = entries.iter().map(|entry| Some(entry.id as usize)).collect();
        let bytes = match &self.opened {
            Some(opened) => effect.written_over(opened, &self.name(), &origins).map_err(|error| error.to_string())?,
            None => effect.to_json().into(),
        };
        Ok((effect, bytes))
    }

    pub fn parts(&self) -> impl Iterator<Item = &EffectPart> {
        self.entries.iter().map(|entry| &entry.part)
    }

    pub fn effect(&self) -> Result<Effect, Error> {
        Effect::new(self.parts().cloned())
    }

    pub fn is_heard(&self, id: PartId) -> bool {
        let mut soloed = self.entries.iter().filter(|entry| self.soloed.contains(&entry.id)).peekable();
        if soloed.peek().is_some() { soloed.any(|entry| entry.id == id) } else { !self.muted.contains(&id) }
    }

    /// The effect as it is previewed. A muted part is only hidden, so that its children are born as ever.
    pub fn heard(&self) -> Result<Effect, Error> {
        Effect::new(self.entries.iter().filter_map(|Entry { id, part }| match part.kind {
            _ if self.is_heard(*id) => Some(part.clone()),
            PartKind::Gas(_) | PartKind::Hole(_) | PartKind::Blast(_) | PartKind::Vortex(_) => None,
            _ => Some(part.clone().with_settings(|settings| settings.with_hidden(true))),
        }))
    }

    pub fn place_of_chosen(&self) -> Option<usize> {
        self.place_of(self.chosen?)
    }

    pub fn place_of(&self, id: PartId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    pub fn travel(&mut self, travel: Travel) {
        let Some(entries) = self.history.travel(&self.entries, travel) else { return };
        // Shows the part that the step has changed.
        let changed: Vec<_> = entries.iter().filter(|it| !self.entries.contains(it)).map(|it| it.id).collect();
        self.entries = entries;
        if self.chosen.is_none_or(|id| !changed.contains(&id)) {
            self.chosen = changed.first().copied().or(self.chosen);
        }
        if self.place_of_chosen().is_none() {
            self.chosen = self.entries.last().map(|entry| entry.id);
        }
    }

    /// Puts a part after the chosen one, under a name that is free, and chooses it.
    pub fn add(&mut self, mut part: EffectPart) {
        let stem = part.name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end().to_owned();
        let mut names = [part.name.to_string()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        part.name = names.find(|name| !self.has_part(name)).unwrap_or_default().into();
        let place = self.place_of_chosen().map_or(self.entries.len(), |place| place + 1);
        self.entries.insert(place, Entry { id: self.next_id, part });
        self.chosen = Some(self.next_id);
        self.next_id += 1;
    }

    /// Its children then begin with the effect.
    pub fn remove(&mut self, place: usize) {
        let gone = self.entries.remove(place);
        self.reparent(&gone.part.name, None);
        self.chosen = self.entries.get(place).or(self.entries.last()).map(|entry| entry.id);
    }

    /// Its children follow.
    pub fn rename(&mut self, place: usize, name: &str) -> Result<(), String> {
        if name.is_empty() {
            return Err("A part needs a name.".into());
        }
        if *self.entries[place].part.name != *name && self.has_part(name) {
            return Err(format!("Another part is called “{name}”."));
        }
        let old = std::mem::replace(&mut self.entries[place].part.name, name.into());
        self.reparent(&old, Some(name));
        Ok(())
    }

    fn has_part(&self, name: &str) -> bool {
        self.parts().any(|part| *part.name == *name)
    }

    fn reparent(&mut self, old: &str, new: Option<&str>) {
        let parents = self.entries.iter_mut().map(|entry| &mut entry.part.settings.parent);
        parents.filter(|parent| parent.as_deref() == Some(old)).for_each(|parent| *parent = new.map(Into::into));
    }
}

/// Only UTF-16 has control bytes among its text, and that begins with its mark.
fn is_text(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) || !bytes.iter().take(1024).any(|&byte| byte < b'\t')
}
