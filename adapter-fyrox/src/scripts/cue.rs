use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::plugin::error::GameResult;
use fyrox::script::{ScriptContext, ScriptTrait};
use smoke_core::Cue;

use super::declare::script;
use super::{Switched, subscribe};

/// The [`Cue`] on which its node's gases, emitters, effect and screen start, so that they are the same on each machine of
/// an online game. It is read whenever one of them starts. A node's first one counts.
///
/// ```
/// # use adapter_fyrox::{SmokeCue, SmokeGas};
/// # use fyrox::scene::base::BaseBuilder;
/// let heard_late = BaseBuilder::new().with_script(SmokeCue::new(7).with_age(0.15)).with_script(SmokeGas::default());
/// ```
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d41c7a86-2e93-4b50-8f1d-63a9b0e5c728")]
#[visit(optional)]
#[non_exhaustive]
pub struct SmokeCue {
    /// Switching it off acts as removing it does.
    pub enabled: InheritableVariable<bool>,
    /// The key of the node's first script of each kind. Those of the others follow from it.
    pub key: InheritableVariable<u64>,
    /// How many seconds ago the smoke began.
    pub age: InheritableVariable<f64>,
}

impl SmokeCue {
    /// This key, and no age.
    pub fn new(key: u64) -> Self {
        Self { enabled: true.into(), key: key.into(), age: 0.0.into() }
    }

    /// Sets [`age`](Self::age).
    #[must_use]
    pub fn with_age(self, seconds: impl Into<f64>) -> Self {
        Self { age: seconds.into().into(), ..self }
    }

    pub(crate) fn cue(&self) -> Cue {
        Cue::new(*self.key).with_age(*self.age)
    }
}

impl Default for SmokeCue {
    fn default() -> Self {
        Self::new(0)
    }
}

script!(SmokeCue);
