//! `Effect` and `effect`: an effect of the library, from a file, or written in place.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::level::ReadFile;
use crate::scene::values::{Heading, Place, Reference};
use crate::text::effect_file::read_parts;
use crate::text::{Problem, Reader, refusal};
use crate::{Color, Effect, Play, Reach, Stock};

/// Plays an effect on the entity. It needs one of `stock`, `file` and `parts`.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Effect"))]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// An effect of the library.
    stock: Option<Stock>,
    /// An effect file, by its path from the scene's folder.
    file: Option<String>,
    /// The parts, as an effect file has them.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<crate::text::effect_file::schema::Part>>"))]
    parts: Option<serde::de::IgnoredAny>,
    /// What multiplies its lengths: 1 by default.
    size: Option<f32>,
    /// What multiplies its colours.
    tint: Option<Color>,
}

/// Where an `effect` entry plays: at a `position`, or on an entity.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Venue {
    /// The point that it is played at.
    pub position: Option<Place>,
    /// Which way it faces there: +z by default.
    pub facing: Option<Heading>,
    /// The entity that it is played on, or with a `position` its owner.
    pub entity_id: Option<Reference>,
}

/// Plays an effect. It needs one of `stock`, `file` and `parts`, and a `position` or an `entityId`.
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[expect(dead_code, reason = "it is only described")]
pub struct EffectEntry {
    #[cfg_attr(feature = "schema", schemars(flatten))]
    choice: Choice,
    #[cfg_attr(feature = "schema", schemars(flatten))]
    venue: Venue,
}

/// The files that a scene's effects come from, by path, so that each is read once.
#[derive(Debug, Default)]
pub struct EffectFiles {
    pub effects: BTreeMap<String, Effect>,
    pub images: BTreeMap<Arc<str>, Arc<[u8]>>,
}

impl EffectFiles {
    pub fn play(&mut self, source: Reader, read_file: ReadFile) -> Result<Play, Problem> {
        let Choice { stock, file, parts, size, tint } = source.read()?;
        let effect = match (stock, file, parts) {
            (Some(stock), None, None) => stock.effect(),
            (None, Some(path), None) => self.load(&path, source.require("file")?, read_file)?,
            (None, None, Some(_)) => read_parts(source.require("parts")?)?.located_at(""),
            _ => return Err(source.error("it needs just one of \"stock\", \"file\" and \"parts\"")),
        };
        effect.refused_images().for_each(|cause| source.warn(|| source.error(format_args!("the image {cause}"))));
        for name in effect.image_files().filter(|&name| !self.images.contains_key(name)).collect::<Vec<_>>() {
            match read_file(name) {
                Ok(bytes) => _ = self.images.insert(name.into(), bytes.into()),
                Err(cause) => source.warn(|| source.error(format_args!("cannot load the image {name:?}: {cause}"))),
            }
        }
        let play = Play::new(effect).with_size(size.unwrap_or(1.0)).with_tint(tint.unwrap_or(Color::WHITE));
        play.check().map_err(|error| refusal(source, error))?;
        Ok(play)
    }

    fn load(&mut self, path: &str, name: Reader, read_file: ReadFile) -> Result<Effect, Problem> {
        let path = Reach::Anywhere.locate("", path).map_err(|cause| name.error(cause))?;
        if let Some(effect) = self.effects.get(&path) {
            return Ok(effect.clone());
        }
        let bytes = read_file(&path).map_err(|cause| name.error(format_args!("cannot load {name}: {cause}")))?;
        let effect = Effect::load(&bytes, &path).map_err(|cause| name.error(cause))?;
        let effect = effect.located_within(&path, &Reach::of_scene_file(&path));
        Ok(self.effects.entry(path).or_insert(effect).clone())
    }
}
