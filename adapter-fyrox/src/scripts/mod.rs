//! The scripts. Their fields come from the tables of settings in `smoke-core`, so that none can be missed.

mod choice;
mod declare;
mod fields;
mod mirror;
mod names;

use fyrox::core::pool::Handle;
use fyrox::core::reflect::{FieldValue, prelude::*};
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::plugin::error::GameResult;
use fyrox::scene::node::Node;
use fyrox::script::constructor::ScriptConstructorContainer;
use fyrox::script::{ScriptContext, ScriptTrait};
use smoke_core::__private::adapter::{Running, Script};
use smoke_core::fields::Settings;
use smoke_core::{ColliderSettings, EmitterId, EmitterSettings, ScreenSettings, WorldSettings};

use crate::SmokeEvent;
use declare::{plain_reflection, script, script_with_settings};
use fields::Fields;

/// A script that can be switched off.
pub(crate) trait Switched: ScriptTrait {
    fn is_enabled(&self) -> bool;
}

/// The scripts of one kind on a node that are switched on.
pub(crate) fn enabled<T: Switched>(node: &Node) -> impl Iterator<Item = &T> {
    node.try_get_scripts::<T>().filter(|script| script.is_enabled())
}

/// Fyrox reloads a script together with the plugin whose assembly it names.
pub(crate) fn register(scripts: &ScriptConstructorContainer, assembly: &'static str) {
    fn add<T: ScriptTrait + TypeUuidProvider + Default>(scripts: &ScriptConstructorContainer, name: &str) -> Uuid {
        scripts.add::<T>(name);
        T::type_uuid()
    }
    let added = [
        add::<SmokeScreen>(scripts, "Smoke Screen"),
        add::<SmokeEmitter>(scripts, "Smoke Emitter"),
        add::<SmokeCollider>(scripts, "Smoke Collider"),
        add::<SmokeWatcher>(scripts, "Smoke Watcher"),
        add::<SmokeWorld>(scripts, "Smoke World"),
    ];
    scripts.map().iter_mut().filter(|(id, _)| added.contains(id)).for_each(|(_, it)| it.assembly_name = assembly);
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    SmokeScreen::default().fields.register_editors(editors);
    SmokeEmitter::default().fields.register_editors(editors);
    SmokeCollider::default().fields.register_editors(editors);
    SmokeWorld::default().fields.register_editors(editors);
}

script_with_settings! {
    /// Gives its node a rack of smoke charges. A node's first one counts.
    ///
    /// ```
    /// # use adapter_fyrox::{ScreenSettings, SmokeScreen};
    /// let mut screen = SmokeScreen::new(ScreenSettings::default().with_max_charges(3));
    /// screen.tune(|settings| settings.with_blind_radius(8.0));
    /// assert_eq!(screen.settings().max_charges, Some(3));
    /// ```
    SmokeScreen(ScreenSettings) = "0b6f7a52-3c1e-4d87-9a44-5e2d81c7f3a1" {}
}

script_with_settings! {
    /// Makes smoke at its node. A node can have several.
    ///
    /// ```
    /// # use adapter_fyrox::{Preset, SmokeEmitter};
    /// # use fyrox::scene::base::BaseBuilder;
    /// let chimney = BaseBuilder::new().with_script(SmokeEmitter::new(Preset::Chimney));
    /// ```
    SmokeEmitter(EmitterSettings, running EmitterId) = "7d2c94e0-61b8-4f35-8c0a-b93e47d5a6f2" {}
}

script_with_settings! {
    /// Makes its node stop or stir smoke. A node's first one counts.
    ///
    /// It moves and turns with the node, but its size is in world units, whatever the node's scale.
    SmokeCollider(ColliderSettings) = "c4e81b37-95a2-4c6d-b7f0-28d6a1e9c5b3" {}
}

script_with_settings! {
    /// Keeps a scene's wind, look, seed and budget in the scene's file. It goes on any one node.
    SmokeWorld(WorldSettings) = "92a5d6c8-0e47-4b19-a3d2-6f8b1c40e7d4" {
        /// In 2D, the z at which the bottom layer lies: nodes nearer to the camera cover it.
        bottom_z: Option<f32>,
    }
}

/// Reports when smoke hides another node from this one, and when it shows again. A node can have several.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e9b0f71-d8c4-42a6-85e3-a17c6d92b0f5")]
#[visit(optional)]
#[non_exhaustive]
pub struct SmokeWatcher {
    /// Switching it off acts as removing it does.
    pub enabled: InheritableVariable<bool>,
    /// The node to watch.
    pub target: InheritableVariable<Handle<Node>>,
}

impl SmokeWatcher {
    /// A script that watches `target`.
    pub fn new(target: Handle<impl fyrox::core::pool::ObjectOrVariant<Node>>) -> Self {
        Self { enabled: true.into(), target: target.to_base().into() }
    }
}

impl Default for SmokeWatcher {
    fn default() -> Self {
        Self::new(Handle::<Node>::NONE)
    }
}

script!(SmokeWatcher);
