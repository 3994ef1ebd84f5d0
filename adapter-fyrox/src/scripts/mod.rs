//! The scripts. Their fields come from the tables of settings in `smoke-core`, so that none can be missed.

mod choice;
mod cue;
mod declare;
mod effect;
mod fields;
mod mirror;

use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::{FieldValue, prelude::*};
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox::plugin::PluginRegistrationContext;
use fyrox::plugin::error::GameResult;
use fyrox::scene::node::Node;
use fyrox::script::constructor::ScriptConstructorContainer;
use fyrox::script::{ScriptContext, ScriptTrait};
use smoke_core::__private::adapter::{Running, Script};
use smoke_core::fields::Settings;
use smoke_core::{
    ColliderSettings, EmitterId, EmitterSettings, GasId, GasSettings, Layer, ScreenSettings, Stock, Stops,
    VentSettings, WallSettings, WatchSettings, WorldSettings,
};

use crate::SmokeEvent;
use choice::Choice;
pub use cue::SmokeCue;
use declare::{plain_reflection, script, script_with_settings};
pub use effect::SmokeEffect;
use fields::Fields;
use mirror::Mirror;

/// Fyrox warns of each message with no subscriber, and a game need not care for ours.
fn subscribe(ctx: &mut ScriptContext) -> GameResult {
    ctx.message_dispatcher.subscribe_to::<SmokeEvent>(ctx.scene.graph.get_root());
    Ok(())
}

/// A script that can be switched off.
pub(crate) trait Switched: ScriptTrait {
    fn is_enabled(&self) -> bool;
}

/// The scripts of one kind on a node that are switched on.
pub(crate) fn enabled<T: Switched>(node: &Node) -> impl Iterator<Item = &T> {
    node.try_get_scripts::<T>().filter(|script| script.is_enabled())
}

/// Fyrox reloads a script together with the plugin whose assembly it names.
pub(crate) fn register(context: &PluginRegistrationContext, assembly: &'static str) {
    fn add<T: ScriptTrait + TypeUuidProvider + Default>(scripts: &ScriptConstructorContainer, name: &str) -> Uuid {
        scripts.add::<T>(name);
        T::type_uuid()
    }
    context.resource_manager.add_loader(crate::effect_file::EffectLoader::default());
    let scripts = &context.serialization_context.script_constructors;
    let added = [
        add::<SmokeScreen>(scripts, "Smoke Screen"),
        add::<SmokeEmitter>(scripts, "Smoke Emitter"),
        add::<SmokeCollider>(scripts, "Smoke Collider"),
        add::<SmokeGas>(scripts, "Smoke Gas"),
        add::<SmokeVent>(scripts, "Smoke Vent"),
        add::<SmokeEffect>(scripts, "Smoke Effect"),
        add::<SmokeWall>(scripts, "Smoke Wall"),
        add::<SmokeLevel>(scripts, "Smoke Level"),
        add::<SmokeWatcher>(scripts, "Smoke Watcher"),
        add::<SmokeCue>(scripts, "Smoke Cue"),
        add::<SmokeWorld>(scripts, "Smoke World"),
    ];
    scripts.map().iter_mut().filter(|(id, _)| added.contains(id)).for_each(|(_, it)| it.assembly_name = assembly);
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    SmokeScreen::default().fields.register_editors(editors);
    SmokeEmitter::default().fields.register_editors(editors);
    SmokeCollider::default().fields.register_editors(editors);
    SmokeGas::default().fields.register_editors(editors);
    SmokeVent::default().fields.register_editors(editors);
    SmokeWall::default().fields.register_editors(editors);
    editors.insert(InheritablePropertyEditorDefinition::<Choice<Stops>>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Choice<Layer>>::new());
    Choice::<Stock>::register_editors(editors);
    editors.insert(InheritablePropertyEditorDefinition::<Choice<Stock>>::new());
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
    /// Lets gas out at its node, once, from the tick in which the script is added or switched on. A node can have several.
    ///
    /// The gas follows the node while it is there. Removing the script stops the gas: a held one thins away, and a loose
    /// one pours no more.
    ///
    /// ```
    /// # use adapter_fyrox::{GasSettings, SmokeGas};
    /// # use fyrox::scene::node::Node;
    /// fn go_off(grenade: &mut Node) {
    ///     grenade.add_script(SmokeGas::new(GasSettings::default().with_kind("tear")));
    /// }
    /// ```
    SmokeGas(GasSettings, running GasId) = "58f2c1a9-7b04-4e6d-93a8-d1c67e20b4f7" {}
}

script_with_settings! {
    /// Makes its node a fan that blows along its heading, or an extractor. A node's first one counts.
    SmokeVent(VentSettings) = "6e1d47b2-8a39-4c05-b6f4-92c7a0d35e81" {}
}

script_with_settings! {
    /// Makes its node a box that stops smoke and sight, and moves with it: a door, a shutter, a truck.
    ///
    /// With no `size`, the box fits the node's own mesh or rectangle, at the node's scale. A node's first one counts.
    SmokeWall(WallSettings) = "a37d90e4-c5f1-4628-8b5e-04e9f2d7c1a8" {}
}

script_with_settings! {
    /// Keeps a scene's wind, look, seed and budget in the scene's file. It goes on any one node.
    SmokeWorld(WorldSettings) = "92a5d6c8-0e47-4b19-a3d2-6f8b1c40e7d4" {
        /// In 2D, the z at which the bottom layer lies: nodes nearer to the camera cover it.
        bottom_z: Option<f32>,
        /// Whether the scene's own lights shine on the smoke.
        lit_by_scene: Option<bool>,
    }
}

/// Makes walls of every mesh and terrain at or under its node, and in 2D of every rectangle and tile too.
///
/// It leaves out what is invisible or of lesser detail. A transparent mesh is glass, which stops smoke and not sight.
///
/// They are read once, and again when the node moves or after [`rebuild`](Self::rebuild), so they should stand still.
/// What is under a node with a [`SmokeWall`] or another of these is left out. A node's first one counts.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6c09e7b3-2fa8-4d51-b7c4-9e35a8d10f62")]
#[visit(optional)]
pub struct SmokeLevel {
    /// Switching it off acts as removing it does.
    pub enabled: InheritableVariable<bool>,
    /// What the walls stop: both smoke and sight, or only one of them.
    stops: InheritableVariable<Choice<Stops>>,
    #[visit(skip)]
    #[reflect(hidden)]
    rebuilds: u32,
}

impl SmokeLevel {
    /// Sets what its walls stop. The default is [`Stops::All`].
    #[must_use]
    pub fn with_stops(self, stops: Stops) -> Self {
        Self { stops: Choice(stops).into(), ..self }
    }

    /// What its walls stop.
    pub fn stops(&self) -> Stops {
        self.stops.0
    }

    /// Has the walls read again at the end of this tick, after something under the node has changed.
    pub fn rebuild(&mut self) {
        self.rebuilds = self.rebuilds.wrapping_add(1);
    }
}

impl Default for SmokeLevel {
    fn default() -> Self {
        Self { enabled: true.into(), stops: Choice(Stops::All).into(), rebuilds: 0 }
    }
}

script!(SmokeLevel);

/// Reports when smoke or a wall hides another node from this one, and when it shows again. A node can have several.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e9b0f71-d8c4-42a6-85e3-a17c6d92b0f5")]
#[visit(optional)]
#[non_exhaustive]
pub struct SmokeWatcher {
    /// Switching it off acts as removing it does.
    pub enabled: InheritableVariable<bool>,
    /// The node to watch.
    pub target: InheritableVariable<Handle<Node>>,
    /// Where its eye is, along its node's own axes.
    pub eye_offset: InheritableVariable<Vector3<f32>>,
    /// The point that it looks at, along the target's own axes.
    pub target_offset: InheritableVariable<Vector3<f32>>,
    /// The layers under this one hide nothing.
    lowest_layer: InheritableVariable<Choice<Layer>>,
}

impl SmokeWatcher {
    /// A script that watches `target`.
    pub fn new(target: Handle<impl fyrox::core::pool::ObjectOrVariant<Node>>) -> Self {
        let (eye_offset, target_offset, lowest_layer) = Default::default();
        Self { enabled: true.into(), target: target.to_base().into(), eye_offset, target_offset, lowest_layer }
    }

    /// Sets [`eye_offset`](Self::eye_offset).
    #[must_use]
    pub fn with_eye_offset(self, offset: Vector3<f32>) -> Self {
        Self { eye_offset: offset.into(), ..self }
    }

    /// Sets [`target_offset`](Self::target_offset).
    #[must_use]
    pub fn with_target_offset(self, offset: Vector3<f32>) -> Self {
        Self { target_offset: offset.into(), ..self }
    }

    /// Has the layers under this one hide nothing. Give `Sprite` in a 2D game that draws the target over the bottom layer.
    #[must_use]
    pub fn with_lowest_layer(self, layer: Layer) -> Self {
        Self { lowest_layer: Choice(layer).into(), ..self }
    }

    pub(crate) fn settings(&self) -> WatchSettings {
        let mut settings = WatchSettings::default();
        let given = |offset: Vector3<f32>| (offset != Vector3::zeros()).then(|| <[f32; 3]>::from(offset).into());
        (settings.eye_offset, settings.target_offset) = (given(*self.eye_offset), given(*self.target_offset));
        settings.lowest_layer = Some(self.lowest_layer.0).filter(|&layer| layer != Layer::Bottom);
        settings
    }
}

impl Default for SmokeWatcher {
    fn default() -> Self {
        Self::new(Handle::<Node>::NONE)
    }
}

script!(SmokeWatcher);
