//! The image files that an effect names.

use std::sync::Arc;

use super::{Effect, EffectPart, PartKind, RingSettings};
use crate::{EmitterSettings, Reach};

/// It starts the name of an image that is out of reach. No path has a colon there.
const REFUSED: &str = "refused: ";

impl Effect {
    /// The images that it names and that are files, each once. A name with no dot in it is not a file's.
    pub fn image_files(&self) -> impl Iterator<Item = &str> {
        let all = || self.parts().iter().filter_map(EffectPart::image_file);
        all().enumerate().filter(move |&(index, name)| !all().take(index).any(|it| it == name)).map(|(_, name)| name)
    }

    /// A copy whose image files are named from where the game's paths start. `path` is that of the effect's own file.
    ///
    /// So two effects may each have a `sheet.png` beside them. An image that is outside the game's [assets](Reach::Assets)
    /// is no longer among the [files](Self::image_files), and a painter warns of it.
    #[must_use]
    pub fn located_at(&self, path: &str) -> Self {
        self.located_within(path, &Reach::Assets)
    }

    /// As [`located_at`](Self::located_at), for images that may be elsewhere.
    #[must_use]
    pub fn located_within(&self, path: &str, reach: &Reach) -> Self {
        let (mut parts, mut names) = (self.parts().to_vec(), Vec::<Arc<str>>::new());
        for name in parts.iter_mut().filter(|part| part.image_file().is_some()).filter_map(EffectPart::image_mut) {
            let located = reach.locate(path, name).unwrap_or_else(|cause| format!("{REFUSED}{cause}"));
            *name = names.iter().find(|other| ***other == *located).cloned().unwrap_or_else(|| located.into());
            names.push(name.clone());
        }
        Self::new(parts).expect("any name will do for an image")
    }

    /// Why each image that was out of reach is not loaded.
    #[cfg(feature = "scene")]
    pub(crate) fn refused_images(&self) -> impl Iterator<Item = &str> {
        self.parts().iter().filter_map(|part| refusal_in(part.image()?))
    }

    /// Its own copy of an image's name. That lives while anything could still show the image: a copy of this
    /// effect, settings that were taken from it, or a run of it in any world.
    #[doc(hidden)]
    pub fn own_image_name(&self, name: &str) -> Option<&Arc<str>> {
        self.parts().iter().filter_map(EffectPart::image).find(|image| ***image == *name)
    }
}

/// Why an image is not loaded, if its name says so.
pub fn refusal_in(name: &str) -> Option<&str> {
    name.strip_prefix(REFUSED)
}

impl EffectPart {
    fn image_file(&self) -> Option<&str> {
        self.image().map(|name| &**name).filter(|name| name.contains('.') && refusal_in(name).is_none())
    }

    fn image(&self) -> Option<&Arc<str>> {
        match &self.kind {
            PartKind::Emitter(EmitterSettings { image, .. }) | PartKind::Ring(RingSettings { image, .. }) => {
                image.as_ref()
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
