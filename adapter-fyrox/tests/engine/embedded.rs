//! Smoke inside the game's own plugin, as in a project from `fyrox-template`.

use std::cell::Cell;

use adapter_fyrox::{EmbeddedSmoke, Preset, SmokeEmitter};
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::executor::Executor;
use fyrox::engine::{ApplicationLoopController, Engine};
use fyrox::plugin::{DynamicPlugin, Plugin, PluginContext, PluginRegistrationContext, error::GameResult};
use fyrox::scene::{Scene, base::BaseBuilder};

use crate::support::{alone, pivot};

/// Ends the game once its scene has smoke.
#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
struct Game {
    smoke: EmbeddedSmoke,
}

thread_local! {
    /// The particles and the render passes that the game ended with.
    static ENDING: Cell<(u64, usize)> = const { Cell::new((0, 0)) };
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.smoke.register(self, &context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.smoke.update(context);
        let (scene, _) = context.scenes.pair_iter().next().unwrap();
        let passes = match &context.graphics_context {
            fyrox::engine::GraphicsContext::Initialized(graphics) => graphics.renderer.render_passes().len(),
            _ => 0,
        };
        ENDING.set((self.smoke.scene(scene).world().counts().spawned, passes));
        if context.elapsed_time > 0.5 {
            context.loop_controller.exit();
        }
        Ok(())
    }

    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        self.smoke.post_update(context);
        Ok(())
    }
}

fn add_fire(engine: &mut Engine) -> Handle<Scene> {
    let mut scene = Scene::new();
    pivot(&mut scene.graph, BaseBuilder::new().with_script(SmokeEmitter::new(Preset::Fire)), [0.0; 3]);
    engine.scenes.add(scene)
}

fn play(mut executor: Executor) -> (u64, usize) {
    executor.add_plugin(Game::default());
    add_fire(&mut executor);
    executor.run();
    ENDING.get()
}

#[test]
fn a_default_game_runs_its_smoke_on_a_server() {
    alone(|| assert!(matches!(play(Executor::new(None)), (10.., 0))));
}

#[cfg(not(target_os = "macos"))]
#[test]
fn in_a_window_it_gives_the_renderer_its_passes_once() {
    use crate::window::{alone_on_screen, event_loop};
    alone_on_screen(|| assert!(matches!(play(Executor::new(Some(event_loop()))), (10.., 2))));
}

/// Makes a new game at each reload, as the template's library does.
struct Reloadable(Game);

impl DynamicPlugin for Reloadable {
    fn display_name(&self) -> String {
        "game".into()
    }

    fn is_reload_needed_now(&self) -> bool {
        false
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &self.0
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        &mut self.0
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(&mut self, register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>) -> Result<(), String> {
        self.0 = Game::default();
        register(&mut self.0)
    }
}

#[test]
fn a_hot_reload_keeps_the_scripts() {
    alone(|| {
        let mut executor = Executor::new(None);
        executor.add_dynamic_plugin_custom(Reloadable(Game::default()));
        add_fire(&mut executor);
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        executor.reload_plugin(0, 0.0, controller, &mut 0.0).unwrap();
        executor.run();
        assert!(ENDING.get().0 >= 10);
    });
}
