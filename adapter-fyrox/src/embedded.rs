use std::any::TypeId;
use std::cell::RefCell;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::GraphicsContext;
use fyrox::event::Event;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};
use fyrox::renderer::SceneRenderPass;
use smoke_core::Space;

use crate::{SmokePlugin, scripts};

/// A [`SmokePlugin`] that is a field of the game's own plugin, for a project made by `fyrox-template`.
///
/// Such a project makes its `Game::default()` in the editor, in each executor, and at each hot reload. With the smoke
/// inside the game, none of those programs changes, and none can lack the scripts. The default is for 3D.
///
/// Give the game a field of this type, and call each of its five methods from the game's method of the same name.
#[derive(Clone, Reflect)]
pub struct EmbeddedSmoke {
    #[reflect(hidden)]
    plugin: SmokePlugin,
    /// One of those that the renderer was last given.
    #[reflect(hidden)]
    pass: Option<Rc<RefCell<dyn SceneRenderPass>>>,
}

impl EmbeddedSmoke {
    /// For [`Plugin::register`]. The scripts and render passes count as `game`'s, and so are reloaded with it.
    pub fn register<Game: Plugin>(&self, game: &Game, context: &PluginRegistrationContext) {
        self.plugin.set_owner(TypeId::of::<Game>());
        scripts::register(context, game.assembly_name());
    }

    /// For [`Plugin::register_property_editors`].
    pub fn register_property_editors(&self, editors: &PropertyEditorDefinitionContainer) {
        scripts::register_editors(editors);
    }

    /// For the start of [`Plugin::update`].
    pub fn update(&mut self, context: &mut PluginContext) {
        self.plugin.begin_tick(context);
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let is_ours = |pass| self.pass.as_ref().is_some_and(|ours| Rc::ptr_eq(ours, pass));
        // The renderer is a new one whenever a phone has brought the game back.
        if !graphics.renderer.render_passes().iter().any(is_ours) {
            self.plugin.forget_graphics();
            for pass in self.plugin.render_passes() {
                graphics.renderer.add_render_pass(self.pass.insert(pass).clone());
            }
        }
    }

    /// For the end of [`Plugin::post_update`].
    pub fn post_update(&mut self, context: &PluginContext) {
        self.plugin.settle(context);
    }

    /// For [`Plugin::on_os_event`].
    pub fn on_os_event(&mut self, event: &Event<()>, context: &PluginContext) {
        self.plugin.read_event(event, context);
    }
}

impl Default for EmbeddedSmoke {
    fn default() -> Self {
        SmokePlugin::new(Space::ThreeD).into()
    }
}

/// For 2D, or other settings.
impl From<SmokePlugin> for EmbeddedSmoke {
    fn from(plugin: SmokePlugin) -> Self {
        Self { plugin, pass: None }
    }
}

impl Deref for EmbeddedSmoke {
    type Target = SmokePlugin;

    fn deref(&self) -> &SmokePlugin {
        &self.plugin
    }
}

impl DerefMut for EmbeddedSmoke {
    fn deref_mut(&mut self) -> &mut SmokePlugin {
        &mut self.plugin
    }
}

/// Nothing is saved, so after a hot reload the scripts start afresh.
impl Visit for EmbeddedSmoke {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl fmt::Debug for EmbeddedSmoke {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("EmbeddedSmoke").finish_non_exhaustive()
    }
}
