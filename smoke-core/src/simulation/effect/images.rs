//! The image files that an effect names.

use std::sync::Arc;

use super::{Effect, EffectPart, PartKind, RingSettings};
use crate::EmitterSettings;

impl Effect {
    /// The images that it names and that are files, each once. A name with no dot in it is not a file's.
    pub fn image_files(&self) -> impl Iterator<Item = &str> {
        let all = || self.parts().iter().filter_map(EffectPart::image_file);
        all().enumerate().filter(move |&(index, name)| !all().take(index).any(|it| it == name)).map(|(_, name)| name)
    }

    /// A copy whose image files are named from where the game's paths start. `path` is that of the effect's own file.
    ///
    /// So two effects may each have a `sheet.png` beside them.
    #[must_use]
    pub fn located_at(&self, path: &str) -> Self {
        let folder = path.trim_end_matches(|c| c != '/' && c != '\\');
        let mut parts = self.parts().to_vec();
        for part in parts.iter_mut().filter(|part| part.image_file().is_some()) {
            part.image_mut().into_iter().for_each(|name| *name = joined(folder, name).into());
        }
        Self::new(parts).expect("any name will do for an image")
    }
}

impl EffectPart {
    fn image_file(&self) -> Option<&str> {
        match &self.kind {
            PartKind::Emitter(EmitterSettings { image, .. }) | PartKind::Ring(RingSettings { image, .. }) => {
                image.as_deref().filter(|name| name.contains('.'))
            }
            _ => None,
        }
    }

    fn image_mut(&mut self) -> Option<&mut Arc<str>> {
        match &mut self.kind {
            PartKind::Emitter(EmitterSettings { image, .. }) | PartKind::Ring(RingSettings { image, .. }) => {
                image.as_mut()
            }
            _ => None,
        }
    }
}

/// One spelling for each file, with the separator that every system takes.
fn joined(folder: &str, name: &str) -> String {
    let path = if name.starts_with('/') { name.into() } else { [folder, name].concat() };
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']).filter(|&step| step != ".") {
        if step != ".." || steps.pop_if(|last| !["..", ""].contains(last)).is_none() {
            steps.push(step);
        }
    }
    steps.join("/")
}
