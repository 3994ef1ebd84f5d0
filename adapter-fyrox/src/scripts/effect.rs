use fyrox::asset::Resource;
use fyrox::core::color::Color;
use fyrox::core::log::Log;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::plugin::error::GameResult;
use fyrox::script::{ScriptContext, ScriptTrait};
use smoke_core::{Effect, Play, Stock};

use super::choice::Choice;
use super::{Switched, subscribe};
use crate::effect_file::{EffectFile, EffectFiles};

/// Plays an effect on its node, from the tick in which the script is added or its file has loaded.
///
/// Changing it plays it again, and removing it stops it. A node's first one counts.
///
/// ```
/// # use adapter_fyrox::{SmokeEffect, Stock};
/// # use fyrox::scene::base::BaseBuilder;
/// let fire = BaseBuilder::new().with_script(SmokeEffect::stock(Stock::Campfire));
/// let beacon = BaseBuilder::new().with_script(SmokeEffect::file("data/beacon.effect").with_size(2.0));
/// ```
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7d20e94-6c51-4f38-a0e7-19c8f3a5d426")]
#[visit(optional)]
pub struct SmokeEffect {
    /// Switching it off acts as removing it does.
    pub enabled: InheritableVariable<bool>,
    /// The path of the file that it plays, unless it is empty.
    pub file: InheritableVariable<String>,
    /// Or else an effect of the library.
    stock: InheritableVariable<Choice<Stock>>,
    /// What multiplies its lengths. The node's scale does not.
    pub size: InheritableVariable<f32>,
    /// What multiplies its colours.
    pub tint: InheritableVariable<Color>,
    #[reflect(hidden)]
    built: Built,
    /// The file, and the path that it was asked for by.
    #[visit(skip)]
    #[reflect(hidden)]
    requested: Option<(String, Resource<EffectFile>)>,
}

/// An effect that was built in code. A scene holds it as the text of an effect file.
#[derive(Clone, Debug, Default, PartialEq)]
struct Built(Option<Effect>);

impl Visit for Built {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut text = self.0.as_ref().map_or_else(String::new, Effect::to_json);
        text.visit(name, visitor)?;
        if visitor.is_reading() && !text.is_empty() {
            // Fyrox drops the errors of an optional field.
            self.0 = Effect::load(text.as_bytes(), "SmokeEffect").inspect_err(|error| Log::err(error.to_string())).ok();
        }
        Ok(())
    }
}

impl SmokeEffect {
    /// Plays an effect that was built in code.
    pub fn new(effect: Effect) -> Self {
        Self { built: Built(Some(effect)), ..Self::default() }
    }

    /// Plays a file.
    pub fn file(path: impl Into<String>) -> Self {
        Self { file: path.into().into(), ..Self::default() }
    }

    /// Plays an effect of the library.
    pub fn stock(stock: Stock) -> Self {
        let (size, tint, built, requested) = (1.0.into(), Color::WHITE.into(), Built(None), None);
        Self {
            enabled: true.into(),
            file: Default::default(),
            stock: Choice(stock).into(),
            size,
            tint,
            built,
            requested,
        }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn with_size(self, size: f32) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn with_tint(self, tint: Color) -> Self {
        Self { tint: tint.into(), ..self }
    }

    /// None while there is nothing to play.
    pub(crate) fn play(&self, files: &mut EffectFiles) -> Option<Play> {
        let effect = match self.file.is_empty() {
            true => self.built.0.clone().unwrap_or_else(|| self.stock.0.effect()),
            false => files.effect(&self.requested.as_ref()?.1)?,
        };
        Some(Play::new(effect).with_size(*self.size).with_tint(self.tint.as_frgba()))
    }
}

/// It plays the first effect of the library, so that a script that is added in the editor shows something.
impl Default for SmokeEffect {
    fn default() -> Self {
        Self::stock(Stock::default())
    }
}

impl Switched for SmokeEffect {
    fn is_enabled(&self) -> bool {
        *self.enabled
    }
}

impl ScriptTrait for SmokeEffect {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        subscribe(ctx)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !self.file.is_empty() && self.requested.as_ref().is_none_or(|(path, _)| *path != *self.file) {
            self.requested = Some((self.file.to_string(), ctx.resource_manager.request(&*self.file)));
        }
        Ok(())
    }
}
