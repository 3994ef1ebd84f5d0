//! Components reach the world, follow their entities, and leave nothing behind.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use adapter_bevy::prelude::*;
use adapter_bevy::{Key, World, key_code_of, key_of};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use player_bevy::rig::Rig;

use crate::support::{Game, at, server};

/// A car that has just laid a screen, and a cop in it.
fn blinded() -> (Rig, Entity, Entity) {
    let mut game = server(SmokePlugin::new_3d());
    let car = game.spawn((SmokeId(1), SmokeScreen::default(), SmokeEmitter::new(Preset::Exhaust)));
    let cop = game.spawn((SmokeId(2), SmokeTags::enemy(), at(0.0, 0.0, 4.0)));
    game.smoke().deploy(car);
    game.play(0.5);
    assert_eq!(game.heard("smokeScreen.blinded"), [(Some(cop), Some(car))]);
    (game, car, cop)
}

fn puffs(game: &mut Rig, car: Entity) -> Vec<Vec3> {
    game.smoke().screen(car).unwrap().puffs().map(|puff| puff.position.to_array().into()).collect()
}

#[test]
fn a_puff_lands_behind_bevys_forward_through_a_parents_transform() {
    let mut game = server(SmokePlugin::new_3d());
    let convoy = game.spawn(at(10.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y));
    let car = game.spawn((SmokeScreen::default(), at(0.0, 0.0, -2.0), ChildOf(convoy)));
    game.smoke().deploy(car);
    game.tick(0.01);
    assert!(puffs(&mut game, car)[0].abs_diff_eq(vec3(12.0 - 3.5, 0.4, 0.0), 1e-4));
}

#[test]
fn in_2d_an_entity_heads_along_its_x_axis_and_lengths_are_pixels() {
    let mut game = server(SmokePlugin::new_2d());
    let car = game.spawn((SmokeScreen::default(), at(0.0, 0.0, 7.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2))));
    game.smoke().deploy(car);
    game.tick(0.01);
    assert!(puffs(&mut game, car)[0].abs_diff_eq(vec3(0.0, -70.0, 0.0), 1e-3));
}

#[test]
fn each_blinded_gets_its_cleared_however_the_screen_or_the_pursuer_goes() {
    let endings: [fn(&mut Rig, Entity, Entity); 8] = [
        |game, car, _| game.entity(car).despawn(),
        |game, _, cop| game.entity(cop).despawn(),
        |game, car, _| _ = game.entity(car).remove::<SmokeScreen>(),
        |game, _, cop| _ = game.entity(cop).remove::<SmokeTags>(),
        |game, _, cop| _ = game.entity(cop).insert(SmokeTags::new(["friend"])),
        |game, car, _| _ = game.entity(car).insert(Disabled),
        |game, _, cop| _ = game.entity(cop).insert(at(50.0, 0.0, 0.0)),
        |game, _, _| game.smoke().clear(),
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let (mut game, car, cop) = blinded();
        end(&mut game, car, cop);
        game.play(10.0);
        assert_eq!(game.heard("smokeScreen.cleared"), [(Some(cop), Some(car))], "ending {index}");
    }
}

#[test]
fn despawning_leaves_nothing_behind_once_the_particles_have_lived_out_their_lives() {
    let (mut game, car, cop) = blinded();
    game.entity(cop).insert((SmokeWatcher::new(car), SmokeCollider::default(), SmokeWall::default()));
    game.entity(car).insert((SmokeGas::default(), SmokeLevel::from_rows(["#"], 0.1)));
    game.play(0.5);
    [car, cop].into_iter().for_each(|entity| game.entity(entity).despawn());
    game.tick(0.1);
    assert!(game.smoke().counts().particles > 0);
    game.play(30.0);
    let smoke = game.smoke();
    let things = [smoke.entities().count(), smoke.emitters().count(), smoke.screens().count()];
    assert_eq!(things, [0; 3]);
    assert_eq!([smoke.watchers().count(), smoke.gases().count(), smoke.levels().count()], [0; 3]);
    assert_eq!((smoke.counts().particles, smoke.entity(1), smoke.entity(2)), (0, None, None));
}

#[test]
fn an_event_reaches_its_own_entitys_observers_and_the_readers_of_its_type() {
    #[derive(Component)]
    struct LostTo(Entity);

    let mut game = server(SmokePlugin::new_3d());
    let car = game.spawn(SmokeScreen::default());
    let [near, far] = [4.0, 40.0].map(|z| game.spawn((SmokeTags::enemy(), at(0.0, 0.0, z))));
    for cop in [near, far] {
        game.entity(cop).observe(move |blinded: On<Blinded>, mut commands: Commands| {
            commands.entity(cop).insert(LostTo(blinded.owner));
        });
    }
    game.smoke().deploy(car);
    game.tick(0.01);
    assert_eq!([near, far].map(|cop| game.world().get::<LostTo>(cop).map(|it| it.0)), [Some(car), None]);
    let deployed = game.world_mut().resource_mut::<Messages<Deployed>>().drain().collect::<Vec<_>>();
    assert_eq!(deployed.iter().map(|it| (it.entity, it.charges)).collect::<Vec<_>>(), [(car, 1)]);
}

#[test]
fn a_fresh_press_deploys_and_a_held_key_does_not() {
    let mut game = server(SmokePlugin::new_3d());
    let car = game.spawn(SmokeScreen::default());
    game.key(Key::Space, true);
    game.play(2.0);
    game.key(Key::Space, true);
    game.play(2.0);
    assert_eq!(game.heard("smokeScreen.deployed"), [(Some(car), None)]);
    [false, true, false].into_iter().for_each(|is_down| game.key(Key::Space, is_down));
    game.tick(0.1);
    assert_eq!(game.heard("smokeScreen.deployed").len(), 1);

    let mut online = server(SmokePlugin::new_3d().without_keyboard());
    online.spawn(SmokeScreen::default());
    online.key(Key::Space, true);
    online.play(1.0);
    assert_eq!(online.heard("smokeScreen.deployed"), []);
}

#[test]
fn every_key_has_one_of_bevys() {
    for &key in Key::ALL {
        assert_eq!(key_code_of(key).and_then(key_of), Some(key));
    }
    assert_eq!(key_of(KeyCode::SuperLeft), Some(Key::MetaLeft));
}

#[test]
fn pausing_virtual_time_freezes_the_smoke_and_ignores_presses() {
    let (mut game, ..) = blinded();
    game.play(2.0);
    game.heard("smokeScreen.deployed");
    let before = game.smoke().hash();
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.key(Key::Space, true);
    game.play(1.0);
    assert_eq!(game.smoke().hash(), before);
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.play(0.1);
    assert_ne!(game.smoke().hash(), before);
    assert_eq!(game.heard("smokeScreen.deployed"), []);
}

#[test]
fn slow_motion_slows_the_smoke() {
    let hashes = [(1.0, 0.125), (0.25, 0.5)].map(|(speed, frame)| {
        let (mut game, ..) = blinded();
        game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(speed);
        (0..8).for_each(|_| game.tick(frame));
        game.smoke().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn in_a_fixed_schedule_the_frame_rate_changes_no_bit() {
    let hashes = [16, 128].map(|fps| {
        let mut game = server(SmokePlugin::new_3d().in_schedule(FixedPostUpdate));
        game.insert_resource(Time::<Fixed>::from_duration(Duration::from_secs(1) / 64));
        game.add_systems(FixedUpdate, |mut car: Single<&mut Transform>| car.translation.x += 0.1);
        game.spawn((SmokeId(1), SmokeEmitter::new(Preset::Fire)));
        (0..fps).for_each(|_| game.tick(1.0 / f64::from(fps)));
        assert!(game.smoke().counts().particles > 0);
        game.smoke().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_teleport_leaves_no_trail_from_an_entity_or_its_children() {
    let densities = [false, true].map(|says_so| {
        let mut game = server(SmokePlugin::new_3d());
        let missile = game.spawn(Transform::default());
        game.spawn((SmokeEmitter::new(Preset::MissileTrail), ChildOf(missile)));
        game.play(0.2);
        game.entity(missile).insert(at(20.0, 0.0, 0.0));
        if says_so {
            game.smoke().teleport(missile);
        }
        game.play(0.3);
        game.smoke().density([10.0, 0.0, 0.0])
    });
    assert!(densities[0] > 0.0 && densities[1] == 0.0, "{densities:?}");
}

#[test]
fn tuning_keeps_the_rack_and_a_refused_setting_keeps_the_last_good_ones() {
    let (mut game, car, _) = blinded();
    for radius in [8.0, -1.0] {
        game.entity(car).get_mut::<SmokeScreen>().unwrap().tune(|settings| settings.with_blind_radius(radius));
        game.tick(0.1);
        let screen = game.smoke().screen(car).unwrap();
        assert_eq!((screen.recipe().blind_radius, screen.charges()), (8.0, 1));
    }
}

#[test]
fn an_emitter_reports_once_when_it_has_finished() {
    let mut game = server(SmokePlugin::new_3d());
    let wreck = game.spawn(SmokeEmitter::new(Preset::Fire));
    game.play(1.0);
    let emitter = game.smoke().emitter_id(wreck).unwrap();
    game.smoke().stop_emitter(emitter);
    game.play(10.0);
    assert_eq!(game.heard("emitter.finished"), [(Some(wreck), None)]);
}

#[test]
fn a_watcher_and_the_sight_parameter_agree_that_a_screen_hides_the_car() {
    let (mut game, car, _) = blinded();
    game.entity(car).remove::<SmokeEmitter>();
    let guard = game.spawn((SmokeWatcher::new(car), at(0.0, 0.0, 20.0), GlobalTransform::from_xyz(0.0, 0.0, 20.0)));
    let ask = move |sight: SmokeSight| (sight.sees(guard, car), sight.between(guard, car) > 0.3);
    game.play(1.0);
    assert_eq!(game.heard("sight.lost"), [(Some(guard), Some(car))]);
    assert_eq!(game.world_mut().run_system_once(ask).unwrap(), (false, false));
    game.play(10.0);
    assert_eq!(game.heard("sight.regained"), [(Some(guard), Some(car))]);
    assert_eq!(game.world_mut().run_system_once(ask).unwrap(), (true, true));
}

#[test]
fn components_take_over_a_saved_world_and_go_on_bit_for_bit() {
    let (mut first, car, cop) = blinded();
    let parts = (SmokeGas::default(), SmokeLevel::from_rows(["..#"], 2.0));
    first.entity(car).insert(parts.clone());
    first.play(0.5);

    let mut second = server(SmokePlugin::new_3d());
    let new_cop = second.spawn((SmokeId(2), SmokeTags::enemy(), *first.entity(cop).get::<Transform>().unwrap()));
    let new_car = second.spawn((SmokeId(1), SmokeScreen::default(), SmokeEmitter::new(Preset::Exhaust), parts));
    second.smoke().replace(World::load(&first.smoke().save()).unwrap());
    [&mut first, &mut second].into_iter().for_each(|game| game.play(1.0));
    assert_eq!(first.smoke().hash(), second.smoke().hash());
    assert_eq!(second.heard("smokeScreen.blinded"), [(Some(new_cop), Some(new_car))]);
}

#[test]
fn an_entity_that_comes_back_under_its_id_carries_on() {
    let (mut game, car, cop) = blinded();
    game.entity(car).despawn();
    let twin = game.spawn((SmokeId(1), SmokeScreen::default(), SmokeEmitter::new(Preset::Exhaust)));
    game.tick(0.1);
    assert_eq!(game.smoke().screen(twin).unwrap().charges(), 1);
    assert!(game.smoke().is_blinded(cop));
}

#[test]
fn a_watcher_goes_on_watching_when_it_or_its_target_gets_a_new_id() {
    let mut game = server(SmokePlugin::new_3d());
    let thief = game.spawn((SmokeId(1), Transform::default()));
    let guard = game.spawn((SmokeId(2), SmokeWatcher::new(thief), at(0.0, 0.0, 9.0)));
    for (entity, id) in [(thief, 1), (thief, 3), (guard, 4)] {
        game.entity(entity).insert(SmokeId(id));
        game.tick(0.1);
        assert_eq!(game.smoke().watchers().count(), 1);
    }
    game.entity(guard).despawn();
    let twin = game.spawn((SmokeId(4), SmokeWatcher::new(thief), at(0.0, 0.0, 9.0)));
    game.tick(0.1);
    assert!(game.world_mut().run_system_once(move |sight: SmokeSight| sight.sees(twin, thief)).unwrap());
}
