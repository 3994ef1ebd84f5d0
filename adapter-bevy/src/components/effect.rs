use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use smoke_core::{Effect, Play, Stock};

use crate::EffectFile;

/// Plays an effect on its entity, from when the component is added or its file has loaded.
///
/// Changing it plays it again, and removing it stops it. [`EffectFinished`](crate::EffectFinished) says when it is over.
///
/// ```
/// # use adapter_bevy::prelude::*;
/// # use bevy::prelude::*;
/// fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(SmokeEffect::stock(Stock::Campfire));
///     commands.spawn(SmokeEffect::file(assets.load("beacon.effect")).with_size(2.0));
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct SmokeEffect {
    /// The file that it plays, if any.
    pub file: Option<Handle<EffectFile>>,
    /// Or else the name of an effect of the library.
    stock: Option<String>,
    /// What multiplies its lengths. The entity's scale does not.
    pub size: f32,
    /// What multiplies its colours.
    pub tint: Color,
    /// An effect that was built in code, which goes before the library's.
    built: Option<Built>,
}

/// A scene holds it as the text of an effect file.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[type_path = "adapter_bevy"]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Built(Effect);

impl From<Built> for String {
    fn from(Built(effect): Built) -> Self {
        effect.to_json()
    }
}

impl TryFrom<String> for Built {
    type Error = smoke_core::text::FileError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Effect::load(text.as_bytes(), "SmokeEffect").map(Self)
    }
}

impl SmokeEffect {
    /// Plays an effect that was built in code.
    pub fn new(effect: Effect) -> Self {
        Self { built: Some(Built(effect)), stock: None, ..default() }
    }

    /// Plays a file.
    pub fn file(file: Handle<EffectFile>) -> Self {
        Self { file: Some(file), stock: None, ..default() }
    }

    /// Plays an effect of the library.
    pub fn stock(stock: Stock) -> Self {
        Self { stock: Some(stock.name().into()), ..default() }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn with_size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn with_tint(self, tint: impl Into<Color>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    /// None while there is nothing to play.
    pub(crate) fn play(&self, files: Option<&Assets<EffectFile>>) -> Option<Play> {
        let effect = match (&self.file, &self.built, &self.stock) {
            (Some(file), ..) => files?.get(file)?.into(),
            (None, Some(Built(effect)), _) => effect.clone(),
            (None, None, Some(name)) => {
                let stock = Stock::ALL.iter().find(|stock| stock.name() == name);
                if stock.is_none() {
                    warn_once!("The library has no effect {name:?}");
                }
                stock?.effect()
            }
            (None, None, None) => return None,
        };
        Some(Play::new(effect).with_size(self.size).with_tint(self.tint.to_srgba().to_f32_array()))
    }
}

/// It plays the first effect of the library, so that one that is added in an inspector shows something.
impl Default for SmokeEffect {
    fn default() -> Self {
        Self { file: None, stock: Some(Stock::default().name().into()), size: 1.0, tint: Color::WHITE, built: None }
    }
}
