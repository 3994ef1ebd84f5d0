//! Fyrox with a main loop that the caller turns, so that each tick can have any length.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use adapter_fyrox::SmokePlugin;
use anyhow::{Context as _, Result, anyhow};
use fyrox::asset::io::FsResourceIo;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::core::task::TaskPool;
use fyrox::engine::{ApplicationLoopController, Engine, EngineInitParams, GraphicsContext, GraphicsContextParams};
use fyrox::event::{Event, WindowEvent};
use fyrox::event_loop::{ActiveEventLoop, EventLoop};
use fyrox::graphics::framebuffer::ReadTarget;
use fyrox::graphics::gpu_texture::GpuTextureKind;
use fyrox::gui::constructor::new_widget_constructor_container;
use fyrox::platform::pump_events::EventLoopExtPumpEvents;
use fyrox::renderer::{RenderDataContainer, Renderer};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::window::WindowAttributes;

/// An engine with the plugin in it.
pub struct Rig {
    /// The engine.
    pub engine: Engine,
    /// A handle to its smoke.
    pub smoke: SmokePlugin,
    /// The scene that is played and drawn.
    pub scene: Handle<Scene>,
    event_loop: Option<EventLoop<()>>,
}

impl Rig {
    /// An engine with one empty scene, and no graphics yet.
    pub fn new(smoke: SmokePlugin) -> Result<Self> {
        // Fyrox logs to standard output, where a trace goes.
        Log::enable_writing_to_stdout(false);
        let task_pool = Arc::new(TaskPool::new());
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: GraphicsContextParams::default(),
            serialization_context: Arc::default(),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Arc::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .map_err(|error| anyhow!("Fyrox cannot start: {error}"))?;
        engine.add_plugin(smoke.clone());
        let mut rig = Self { engine, smoke, scene: Handle::NONE, event_loop: None };
        let mut scene = Scene::new();
        scene.set_skybox(None);
        rig.scene = rig.add_scene(scene);
        Ok(rig)
    }

    /// Adds a scene whose scripts run.
    pub fn add_scene(&mut self, scene: Scene) -> Handle<Scene> {
        let handle = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(handle);
        handle
    }

    /// Starts the renderer. It has no passes but its own.
    pub fn open_window(&mut self, event_loop: EventLoop<()>, window: WindowAttributes) -> Result<()> {
        let params = GraphicsContextParams { window_attributes: window, ..GraphicsContextParams::default() };
        self.engine.graphics_context = GraphicsContext::Uninitialized(params);
        let mut opened = None;
        pump(self.event_loop.insert(event_loop), |event, active| {
            if event == Event::Resumed {
                opened = Some(self.engine.initialize_graphics_context(active));
            }
        });
        opened.context("the system gave no window")?.map_err(|error| anyhow!("Fyrox cannot open a window: {error}"))
    }

    /// What has happened to the window since the last call.
    pub fn window_events(&mut self) -> Vec<WindowEvent> {
        let mut events = Vec::new();
        if let Some(event_loop) = &mut self.event_loop {
            pump(event_loop, |event, _| {
                if let Event::WindowEvent { event, .. } = event {
                    events.push(event);
                }
            });
        }
        events
    }

    /// The scene's nodes.
    pub fn graph(&mut self) -> &mut Graph {
        &mut self.engine.scenes[self.scene].graph
    }

    /// The window must be open.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.engine.graphics_context.as_initialized_mut().renderer
    }

    /// Scripts, physics and then smoke.
    pub fn tick(&mut self, seconds: f64) {
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        self.engine.update(seconds as f32, controller, &mut 0.0, Default::default());
        self.smoke.step(seconds, &self.engine.scenes, &self.engine.script_processor);
    }

    /// Draws a frame.
    pub fn render(&mut self) -> Result<()> {
        self.engine.render().map_err(|error| anyhow!("Fyrox cannot draw: {error}"))
    }

    /// Renders, and reads the scene's picture.
    pub fn picture(&mut self) -> Result<Vec<u8>> {
        self.render()?;
        let scene = self.scene;
        read(&self.renderer().scene_data_map.get(&scene).context("the scene was not drawn")?.scene_data)
    }
}

/// A camera's picture as RGBA, top row first.
pub fn read(camera: &RenderDataContainer) -> Result<Vec<u8>> {
    let pixels = camera.ldr_scene_framebuffer.read_pixels(ReadTarget::Color(0));
    match (pixels, camera.ldr_scene_frame_texture().kind()) {
        (Some(pixels), GpuTextureKind::Rectangle { width, .. }) => {
            Ok(pixels.rchunks(4 * width).collect::<Vec<_>>().concat())
        }
        _ => Err(anyhow!("the picture cannot be read back")),
    }
}

#[expect(deprecated, reason = "Fyrox itself still takes its events as one closure")]
fn pump(event_loop: &mut EventLoop<()>, handle: impl FnMut(Event<()>, &ActiveEventLoop)) {
    event_loop.pump_events(Some(Duration::ZERO), handle);
}
