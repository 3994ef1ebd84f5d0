//! Click for an explosion.

use adapter_fyrox as smoke;
use fyrox::core::{color::Color, pool::Handle, reflect::prelude::*, visitor::prelude::*};
use fyrox::event::{ElementState, Event, WindowEvent};
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use fyrox::scene::camera::{Camera, CameraBuilder, Projection};
use fyrox::scene::{Scene, base::BaseBuilder, dim2::rectangle::RectangleBuilder};
use fyrox::{engine::executor::Executor, event_loop::EventLoop};

#[derive(Clone, Debug, Visit, Reflect)]
struct Game {
    smoke: smoke::SmokePlugin,
    scene: Handle<Scene>,
    camera: Handle<Camera>,
}

impl Plugin for Game {
    fn on_os_event(&mut self, event: &Event<()>, ctx: PluginContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::MouseInput { state: ElementState::Pressed, .. }, .. } = event {
            let window = ctx.graphics_context.as_initialized_ref().renderer.get_frame_bounds();
            let ray = ctx.scenes[self.scene].graph[self.camera].make_ray(ctx.input_state.mouse_position(), window);
            self.smoke.scene(self.scene).world_mut().explosion(ray.origin.xy(), 1.5);
        }
        Ok(())
    }
}

fn main() {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.clear_color = Some(Color::opaque(20, 35, 60));
    let lens = Projection::Orthographic(Default::default()).with_z_near(-2.0);
    let camera = CameraBuilder::new(BaseBuilder::new()).with_projection(lens).build(&mut scene.graph);
    let ship = RectangleBuilder::new(BaseBuilder::new()).with_color(Color::GOLD).build(&mut scene.graph);
    scene.graph[ship].set_position_xyz(0.0, 0.0, -1.0); // Between the layers.

    let mut executor = Executor::new(EventLoop::new().ok());
    let smoke = smoke::SmokePlugin::new(smoke::Space::YUp);
    executor.add_plugin(smoke.clone());
    let scene = executor.scenes.add(scene);
    executor.add_plugin(Game { smoke, scene, camera });
    executor.run();
}
