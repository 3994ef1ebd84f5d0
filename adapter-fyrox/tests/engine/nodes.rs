//! Poses, tags and scripts reach the world.

use std::f32::consts::FRAC_PI_2;
use std::sync::mpsc;

use adapter_fyrox::*;
use fyrox::core::log::Log;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;

use crate::support::{Game, TICK, add_car_and_cop, alone, drops, edges};

fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.distance(wanted.into()) < 1e-3, "{found} is not {wanted:?}");
}

#[test]
fn a_puff_lands_behind_a_car_under_a_turned_and_scaled_parent() {
    alone(|| {
        let mut game = Game::new();
        let car = game.add(BaseBuilder::new().with_script(SmokeScreen::default()), [0.0, 0.0, 1.0]);
        let ferry = game.add(BaseBuilder::new().with_child(car), [10.0, 2.0, 0.0]);
        game.graph()[ferry].set_rotation_y(FRAC_PI_2);
        game.graph()[ferry].set_uniform_scale(3.0);
        game.smoke().deploy(car);
        assert_near(drops(&game.play(TICK))[0], [10.0 + 3.0 - 3.5, 2.4, 0.0]);
    });
}

#[test]
fn in_2d_a_node_heads_along_its_x_axis_and_lengths_are_metres() {
    alone(|| {
        let mut game = Game::with(SmokePlugin::new(Space::YUp));
        let car = game.add(BaseBuilder::new().with_script(SmokeScreen::default()), [1.0, 2.0, 7.0]);
        game.graph()[car].set_rotation_z(FRAC_PI_2);
        game.smoke().deploy(car);
        assert_near(drops(&game.play(TICK))[0], [1.0, 2.0 - 3.5, 0.0]);
    });
}

#[test]
fn commas_part_several_tags() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = add_car_and_cop(game.graph());
        game.graph()[cop].set_tag("boss, enemy".into());
        game.smoke().deploy(car);
        assert_eq!(edges(&game.play(TICK)), [("smokeScreen.blinded", cop, car)]);
        game.graph()[cop].set_tag("enemy".into());
        assert_eq!(edges(&game.play(TICK)), []);
    });
}

#[test]
fn a_changed_setting_acts_on_live_puffs_and_keeps_the_rack() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = add_car_and_cop(game.graph());
        game.smoke().deploy(car);
        game.play(0.5);
        let script = game.graph()[car].try_get_script_mut::<SmokeScreen>().unwrap();
        script.tune(|settings| settings.with_blind_radius(0.1));
        assert_eq!(edges(&game.play(TICK)), [("smokeScreen.cleared", cop, car)]);
        assert_eq!(game.smoke().screen(car).unwrap().charges(), 1);
    });
}

#[test]
fn a_bad_setting_is_logged_once_by_name_and_the_last_good_one_stays() {
    alone(|| {
        let mut game = Game::new();
        let [car, _] = add_car_and_cop(game.graph());
        game.play(TICK);
        let (sender, log) = mpsc::channel();
        Log::add_listener(sender);
        let script = game.graph()[car].try_get_script_mut::<SmokeScreen>().unwrap();
        script.tune(|settings| settings.with_blind_radius(f32::NAN));
        game.play(1.0);
        let log: Vec<String> = log.try_iter().map(|message| message.content).collect();
        assert!(matches!(&log[..], [only] if only.contains("Car") && only.contains("blind_radius")), "{log:?}");
        assert_eq!(game.smoke().screen(car).unwrap().recipe().blind_radius, 5.0);
    });
}

#[test]
fn events_that_no_script_wants_fill_no_log() {
    alone(|| {
        let mut game = Game::new();
        let [car, _] = add_car_and_cop(game.graph());
        let (sender, log) = mpsc::channel();
        Log::add_listener(sender);
        game.smoke().deploy(car);
        assert!(game.play(10.0).len() > 10);
        assert_eq!(log.try_iter().map(|message| message.content).collect::<Vec<_>>(), [""; 0]);
    });
}

#[test]
fn each_emitter_script_of_a_node_and_of_its_copy_has_its_own_emitter() {
    alone(|| {
        let mut game = Game::new();
        let [fire, steam] = [Preset::Fire, Preset::Steam].map(SmokeEmitter::new);
        let node = game.add(BaseBuilder::new().with_script(fire).with_script(steam), [0.0; 3]);
        game.play(TICK);
        let steam = game.graph()[node].try_get_scripts::<SmokeEmitter>().last().unwrap().id().unwrap();
        let copy = game.graph().copy_single_node(node);
        game.graph().add_node(copy);
        game.play(TICK);
        assert_eq!(game.smoke().world().emitters().count(), 4);

        game.graph()[node].remove_script(0);
        game.play(TICK);
        assert_eq!(game.graph()[node].try_get_script::<SmokeEmitter>().unwrap().id(), Some(steam));
        assert_eq!(game.smoke().world().emitter(steam).unwrap().settings().preset, Some(Preset::Steam));
    });
}

#[test]
fn a_teleported_emitter_leaves_no_trail() {
    alone(|| {
        let mut game = Game::new();
        let node = game.add(BaseBuilder::new().with_script(SmokeEmitter::new(Preset::MissileTrail)), [0.0; 3]);
        let mut smoke_on_the_way = |to: f32, is_teleport: bool| {
            game.play(TICK);
            game.graph()[node].set_position([to, 0.0, 0.0].into());
            if is_teleport {
                game.rig.smoke.scene(game.rig.scene).teleport(node, &game.rig.engine.scenes[game.rig.scene].graph);
            }
            game.play(0.3);
            game.smoke().world().transmittance([8.0, 0.0, 0.0], [22.0, 0.0, 0.0]) < 1.0
        };
        assert_eq!([smoke_on_the_way(30.0, true), smoke_on_the_way(0.0, false)], [false, true]);
    });
}

#[test]
fn a_watcher_loses_sight_in_smoke_and_regains_it_through_a_carved_tunnel() {
    alone(|| {
        let mut game = Game::new();
        let [car, _] = add_car_and_cop(game.graph());
        let target = game.add(BaseBuilder::new(), [0.0, 0.5, 20.0]);
        let lookout = game.add(BaseBuilder::new().with_script(SmokeWatcher::new(target)), [0.0, 0.5, -20.0]);
        game.smoke().deploy(car);
        assert!(edges(&game.play(2.0)).contains(&("sight.lost", lookout, target)));
        game.smoke().world_mut().carve([0.0, 0.5, -20.0], [0.0, 0.5, 20.0], 6.0, 5.0);
        assert_eq!(edges(&game.play(TICK)), [("sight.regained", lookout, target)]);
    });
}

#[test]
fn a_collider_on_a_node_holds_smoke_back_until_it_is_switched_off() {
    alone(|| {
        let mut game = Game::new();
        let rising =
            EmitterSettings::default().with_rise(6.0).with_max_size(1.0).with_min_size(1.0).with_emit_radius(0.1);
        game.add(BaseBuilder::new().with_script(SmokeEmitter::new(rising.with_collides(true))), [0.0; 3]);
        let slab = ColliderSettings::default().with_shape(ColliderShape::Box).with_size([50.0, 0.1, 50.0]);
        let roof = game.add(BaseBuilder::new().with_script(SmokeCollider::new(slab)), [0.0, 2.0, 0.0]);
        let seen_over_the_roof = |game: &mut Game| {
            game.play(1.5);
            game.smoke().world().transmittance([0.0, 3.0, 0.0], [0.0, 20.0, 0.0])
        };
        assert_eq!(seen_over_the_roof(&mut game), 1.0);
        *game.graph()[roof].try_get_script_mut::<SmokeCollider>().unwrap().enabled = false;
        assert!(seen_over_the_roof(&mut game) < 0.9);
    });
}

#[test]
fn a_world_script_tunes_the_world_for_as_long_as_it_is_there() {
    alone(|| {
        let plugin = SmokePlugin::with_settings(Space::ThreeD, WorldSettings::default().with_seed(7)).unwrap();
        let mut game = Game::with(plugin);
        let script = SmokeWorld::new(WorldSettings::default().with_look(Look::Billow));
        let node = game.add(BaseBuilder::new().with_script(script), [0.0; 3]);
        let look_and_seed = |game: &mut Game| {
            game.play(TICK);
            let recipe = game.smoke().world().recipe().clone();
            (recipe.look, recipe.seed)
        };
        assert_eq!(look_and_seed(&mut game), (Look::Billow, 7));
        game.graph().remove_node(node);
        assert_eq!(look_and_seed(&mut game), (Look::Classic, 7));
    });
}

#[test]
fn a_node_can_have_an_id_of_the_games_choosing() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = add_car_and_cop(game.graph());
        game.smoke().set_entity(car, 1);
        game.smoke().set_entity(cop, 2);
        game.smoke().deploy(car);
        let blinded = game.play(TICK).into_iter().find(|it| it.node == cop).unwrap();
        assert_eq!((blinded.event, blinded.other), (Event::Blinded { entity: 2, owner: 1 }, car));
    });
}

#[test]
fn a_tick_with_no_events_allocates_nothing() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = add_car_and_cop(game.graph());
        game.graph()[car].add_script(SmokeEmitter::new(Preset::Exhaust));
        game.graph()[cop].add_script(SmokeWatcher::new(car));
        game.graph()[cop].add_script(SmokeCollider::default());
        game.graph()[cop].add_script(SmokeWorld::default());
        game.smoke().deploy(car);
        game.play(3.0);
        let rig = &mut game.rig;
        let step = || rig.smoke.step(TICK, &rig.engine.scenes, &rig.engine.script_processor);
        assert_eq!(allocation_counter::measure(step).count_total, 0);
    });
}

/// Where an emitter at this offset puts its smoke, on a node that is turned and scaled.
fn smoke_of_offset(space: Space, offset: [f32; 3], pose: impl FnOnce(&mut fyrox::scene::node::Node)) -> Vec3 {
    let mut game = Game::with(SmokePlugin::new(space));
    let still = EmitterSettings::default().with_emit_radius(0.0).with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0);
    let emitter = SmokeEmitter::new(still.with_turbulence(0.0).with_offset(offset));
    let node = game.add(BaseBuilder::new().with_script(emitter), [0.0; 3]);
    pose(&mut game.graph()[node]);
    game.play(0.5);
    let mut balls = Vec::new();
    adapter_fyrox::optics::Source::visit(game.smoke().world(), &mut balls);
    balls[0].center
}

#[test]
fn an_offset_rolls_with_its_node() {
    alone(|| {
        let at = smoke_of_offset(Space::ThreeD, [5.0, 0.0, 0.0], |plane| plane.set_rotation_z(FRAC_PI_2));
        assert!(at.distance(Vec3::Y * 5.0) < 1e-3, "{at}");
    });
}

#[test]
fn a_negative_scale_mirrors_an_offset() {
    alone(|| {
        let at = smoke_of_offset(Space::YUp, [2.0, 3.0, 0.0], |ship| ship.set_scale_xyz(-1.0, 1.0, 1.0));
        assert!(at.distance(Vec3::new(-2.0, 3.0, 0.0)) < 1e-3, "{at}");
    });
}

#[test]
fn a_dynamic_body_gives_its_velocity_for_as_long_as_it_is_one() {
    use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
    alone(|| {
        let mut game = Game::new();
        let body =
            RigidBodyBuilder::new(BaseBuilder::new()).with_gravity_scale(0.0).with_lin_vel([0.0, 0.0, 20.0].into());
        let body = body.build(game.graph());
        let entity = game.smoke().follow(body);
        game.play(TICK);
        assert_eq!(game.smoke().world().pose(entity).unwrap().velocity, Some(Vec3::Z * 20.0));
        game.graph()[body].set_body_type(RigidBodyType::KinematicPositionBased);
        game.play(TICK);
        assert_eq!(game.smoke().world().pose(entity).unwrap().velocity, None);
    });
}
