//! Click to drop a smoke grenade into some rooms.

use adapter_fyrox as smoke;
use fyrox::core::{color::Color, pool::Handle, reflect::prelude::*, visitor::prelude::*};
use fyrox::event::{ElementState, Event, WindowEvent};
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use fyrox::scene::camera::{Camera, CameraBuilder, OrthographicProjection, Projection};
use fyrox::scene::{Scene, base::BaseBuilder, dim2::rectangle::RectangleBuilder, transform::TransformBuilder};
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
            self.smoke.scene(self.scene).world_mut().add_gas_at(ray.origin.xy(), Default::default()).ok();
        }
        Ok(())
    }
}

fn main() {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.clear_color = Some(Color::opaque(20, 35, 60));
    let (map, base, transform) = (include_str!("rooms.txt"), BaseBuilder::new, TransformBuilder::new);
    let at = |x, y| base().with_local_transform(transform().with_local_position([x, y, 0.0].into()).build());
    let lens = Projection::Orthographic(OrthographicProjection { z_near: -1.0, z_far: 9.0, vertical_size: 7.5 });
    let camera = CameraBuilder::new(at(10.0, 7.5)).with_projection(lens).build(&mut scene.graph);
    for (x, y) in map.lines().enumerate().flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y))) {
        RectangleBuilder::new(at(x as f32 + 0.5, y as f32 + 0.5)).with_color(Color::BLACK).build(&mut scene.graph);
    }

    let mut executor = Executor::new(EventLoop::new().ok());
    let mut smoke = smoke::SmokePlugin::new(smoke::Space::YUp);
    executor.add_plugin(smoke.clone());
    let scene = executor.scenes.add(scene);
    smoke.scene(scene).world_mut().add_level(smoke::Level::from_rows(map.lines(), 1.0)).expect("the map is sound");
    executor.add_plugin(Game { smoke, scene, camera });
    executor.run();
}
