//! The plugin under Fyrox's own main loop, with a window and as a server.

use std::sync::{Arc, Mutex};

use adapter_fyrox::{Event, ScreenSettings, SmokeEvent, SmokePlugin, SmokeScreen, Space, Vec3};
use fyrox::core::algebra::Vector3;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::executor::Executor;
use fyrox::event_loop::EventLoop;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::RigidBodyBuilder;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait};

use crate::support::{TICK, alone, drops};
#[cfg(not(target_os = "macos"))]
use crate::window::{alone_on_screen, event_loop};

/// A game that ends when its closure says so.
#[derive(Clone, Visit, Reflect)]
struct Game {
    #[visit(skip)]
    #[reflect(hidden)]
    is_over: Arc<dyn Fn(&PluginContext) -> bool>,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Game")
    }
}

impl Plugin for Game {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if (self.is_over)(ctx) {
            ctx.loop_controller.exit();
        }
        Ok(())
    }
}

/// Returns the events that a plugin would have got.
fn run(
    event_loop: Option<EventLoop<()>>,
    scene: Scene,
    is_over: impl Fn(&PluginContext) -> bool + 'static,
) -> Vec<SmokeEvent> {
    let mut smoke = SmokePlugin::new(Space::ThreeD);
    let events = smoke.subscribe();
    let mut executor = Executor::new(event_loop);
    // Every tick is as long as the next, however busy the machine.
    executor.set_throttle_threshold(f32::MAX);
    executor.add_plugin(smoke);
    executor.add_plugin(Game { is_over: Arc::new(is_over) });
    executor.scenes.add(scene);
    executor.run();
    events.try_iter().collect()
}

/// Deploys as it starts, and notes each drop that it hears of beside where its node then is.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d41b9e2-0c73-4a58-91f6-e8a2c5d7034b")]
struct Driver {
    #[visit(skip)]
    #[reflect(hidden)]
    heard: Arc<Mutex<Vec<(Vec3, Vec3)>>>,
}

impl ScriptTrait for Driver {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<SmokeEvent>(ctx.handle);
        ctx.plugins.get_mut::<SmokePlugin>().scene(ctx.scene_handle).deploy(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if let Some(&SmokeEvent { event: Event::Dropped { position, .. }, .. }) = message.downcast_ref() {
            // Physics writes the local transform, and has not run again since the drop.
            let car: [f32; 3] = (**ctx.scene.graph[ctx.handle].local_transform().position()).into();
            self.heard.lock().unwrap().push((position, car.into()));
        }
        Ok(())
    }
}

fn puffs_follow_a_rigid_body(event_loop: Option<EventLoop<()>>) {
    const SPEED: f32 = 30.0;
    let (mut scene, driver) = (Scene::new(), Driver::default());
    let shape = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::cuboid(1.0, 0.5, 2.0));
    // The drops fall at every phase of a tick.
    let screen = SmokeScreen::new(ScreenSettings::default().with_drop_interval(0.021));
    let base =
        BaseBuilder::new().with_script(driver.clone()).with_script(screen).with_child(shape.build(&mut scene.graph));
    RigidBodyBuilder::new(base).with_gravity_scale(0.0).with_lin_vel(Vector3::z() * SPEED).build(&mut scene.graph);

    let heard = driver.heard.clone();
    let events = run(event_loop, scene, move |ctx| heard.lock().unwrap().len() >= 20 || ctx.elapsed_time > 20.0);
    let heard = driver.heard.lock().unwrap();
    assert!(heard.len() >= 20 && heard[19].1.z > SPEED / 4.0, "{heard:?}");
    let lags: Vec<f32> = heard[2..].iter().map(|(puff, car)| (car.z - 3.5 - puff.z) / (SPEED * TICK as f32)).collect();
    assert!(lags.iter().all(|ticks| (-0.001..=1.001).contains(ticks)), "the puffs lag the car by {lags:?} ticks");
    assert!(lags.iter().any(|&ticks| ticks < 0.2), "the puffs lag the car by {lags:?} ticks");
    assert!(drops(&events).starts_with(&heard.iter().map(|&(puff, _)| puff).collect::<Vec<_>>()));
}

#[cfg(not(target_os = "macos"))]
#[test]
fn a_puff_lands_where_a_rigid_body_is_in_this_tick() {
    alone_on_screen(|| puffs_follow_a_rigid_body(Some(event_loop())));
}

#[test]
fn so_it_does_on_a_server_with_no_graphics() {
    alone(|| puffs_follow_a_rigid_body(None));
}

#[cfg(target_os = "linux")]
#[test]
fn holding_a_real_space_key_deploys_once() {
    use std::{thread, time::Duration};

    alone_on_screen(|| {
        let mut scene = Scene::new();
        let [car, _] = crate::support::add_car_and_cop(&mut scene.graph);
        // A vent would hide a second press.
        scene.graph[car].try_get_script_mut::<SmokeScreen>().unwrap().tune(|it| it.with_vent_seconds(0.05));
        let typist = Mutex::new(None);
        let events = run(Some(event_loop()), scene, move |ctx| {
            let type_keys = || {
                let keys = "sleep 0.5 keydown --window 0 space sleep 1.5 keyup --window 0 space";
                tests::xdotool(["--name", "Fyrox"], keys);
                thread::sleep(Duration::from_secs(1));
            };
            ctx.elapsed_time > 0.5
                && typist.lock().unwrap().get_or_insert_with(|| thread::spawn(type_keys)).is_finished()
        });
        let presses = events.iter().filter(|it| matches!(it.event, Event::Deployed { .. } | Event::Depleted { .. }));
        assert_eq!(presses.map(|it| (it.event.name(), it.node)).collect::<Vec<_>>(), [("smokeScreen.deployed", car)]);
    });
}
