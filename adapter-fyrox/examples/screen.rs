//! Steer with A and D, and lose the police with Space.

use adapter_fyrox as smoke;
use fyrox::core::algebra::{Matrix4, UnitQuaternion, Vector3};
use fyrox::core::{color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::{Scene, base::BaseBuilder, camera::CameraBuilder, mesh::MeshBuilder, node::Node};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait};
use fyrox::{engine::executor::Executor, event_loop::EventLoop, keyboard::KeyCode, plugin::error::GameResult};

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8b0e7c52-6a1f-4d39-b2c4-57e9d1a3f608")]
struct Car;

impl ScriptTrait for Car {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let held = |key: KeyCode| f32::from(ctx.input_state.is_key_down(key));
        let turn = Vector3::y() * (held(KeyCode::KeyA) - held(KeyCode::KeyD)) * 2.0 * ctx.dt;
        let car = ctx.scene.graph[ctx.handle].local_transform_mut();
        let facing = UnitQuaternion::new(turn) * **car.rotation();
        car.set_rotation(facing).offset(facing * Vector3::z() * 11.0 * ctx.dt);
        Ok(())
    }
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f41a9d07-3be5-48c2-9760-c2d85e0b7a19")]
struct Cop {
    car: Handle<Node>,
    is_blind: bool,
}

impl ScriptTrait for Cop {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<smoke::SmokeEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        match message.downcast_ref::<smoke::SmokeEvent>().filter(|it| it.node == ctx.handle).map(|it| it.event) {
            Some(smoke::Event::Blinded { .. }) => self.is_blind = true,
            Some(smoke::Event::Cleared { .. }) => self.is_blind = false,
            _ => {}
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let [cop, car] = [ctx.handle, self.car].map(|node| ctx.scene.graph[node].global_position());
        // The police see through the same smoke as the player.
        let smoke = ctx.plugins.get_mut::<smoke::SmokePlugin>().scene(ctx.scene_handle);
        if !self.is_blind && smoke.world().transmittance(cop, car) > 0.3 && (car - cop).norm() > 7.0 {
            let facing = UnitQuaternion::face_towards(&(car - cop), &Vector3::y());
            let cop = ctx.scene.graph[ctx.handle].local_transform_mut();
            cop.set_rotation(facing).offset(facing * Vector3::z() * 14.0 * ctx.dt);
        }
        Ok(())
    }
}

fn block(scene: &mut Scene, base: BaseBuilder, place: [f32; 3], size: [f32; 3], color: Color) -> Handle<Node> {
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size.into())));
    let surface = SurfaceBuilder::new(cube).with_material(MaterialResource::new_embedded(material)).build();
    let node = MeshBuilder::new(base).with_surfaces(vec![surface]).build(&mut scene.graph);
    scene.graph[node].set_position(place.into());
    node.to_base()
}

fn main() {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = fyrox::scene::EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    let camera = CameraBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
    scene.graph[camera].set_position([0.0, 24.0, -28.0].into());
    scene.graph[camera].set_rotation_x(0.8);
    block(&mut scene, BaseBuilder::new(), [0.0, -1.0, 0.0], [2000.0, 1.0, 2000.0], Color::DARK_SLATE_GRAY);
    for post in 0..400 {
        let place = [(post % 20) as f32 * 24.0 - 228.0, 0.0, (post / 20) as f32 * 24.0 - 100.0];
        block(&mut scene, BaseBuilder::new(), place, [0.6, 2.0, 0.6], Color::GRAY);
    }

    let screen = smoke::SmokeScreen::new(smoke::ScreenSettings::default().with_max_charges(3));
    let car = BaseBuilder::new().with_child(camera).with_script(Car).with_script(screen);
    let car = block(&mut scene, car, [0.0; 3], [2.0, 1.0, 4.0], Color::GOLD);
    for x in [-9.0, 0.0, 9.0] {
        let cop = BaseBuilder::new().with_tag("enemy".into()).with_script(Cop { car, is_blind: false });
        block(&mut scene, cop, [x, 0.0, -12.0], [2.0, 1.0, 4.0], Color::RED);
    }

    let mut executor = Executor::new(EventLoop::new().ok());
    executor.add_plugin(smoke::SmokePlugin::new(smoke::Space::ThreeD));
    executor.scenes.add(scene);
    executor.run();
}
