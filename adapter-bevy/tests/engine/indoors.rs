//! Levels, walls and gas.

use std::f32::consts::FRAC_PI_2;

use adapter_bevy::prelude::*;
use adapter_bevy::{Level, Stops};
use bevy::prelude::*;
use player_bevy::rig::Rig;

use crate::support::{Game, at, server};

fn is_blocked(game: &mut Rig, from: Vec3, to: Vec3) -> bool {
    game.tick(0.1);
    game.smoke().visibility(from, to) == 0.0
}

#[test]
fn rows_of_tiles_read_downwards_from_their_entity_in_2d_and_can_be_opened() {
    let mut game = server(SmokePlugin::new_2d());
    let map = game.spawn((SmokeLevel::from_rows(["...", ".#."], 10.0), at(100.0, 0.0, 0.0)));
    let across = |game: &mut Rig, y: f32| is_blocked(game, vec3(105.0, y, 0.0), vec3(125.0, y, 0.0));
    assert_eq!([-5.0, -15.0, 15.0].map(|y| across(&mut game, y)), [false, true, false]);
    let level = game.smoke().level_id(map).unwrap();
    game.smoke().set_tile(level, [1, 1], false);
    assert!(!across(&mut game, -15.0));
}

#[test]
fn a_level_follows_its_mesh_as_that_loads_turns_and_changes() {
    let mut game = Rig::new((MinimalPlugins, AssetPlugin::default(), bevy::mesh::MeshPlugin, SmokePlugin::new_3d()));
    let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let wall = game.spawn((SmokeLevel::from_own_mesh(), Mesh3d(mesh.clone()), at(0.0, 0.0, 5.0)));
    let rays = |game: &mut Rig| {
        game.tick(0.0);
        [(vec3(1.5, 0.0, 0.0), Vec3::Z), (vec3(-5.0, 0.0, 6.5), Vec3::X)]
            .map(|(from, way)| is_blocked(game, from, from + way * 10.0))
    };
    let set = |game: &mut Rig, width: f32| {
        game.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh, Rectangle::new(width, 2.0).into()).unwrap();
    };
    assert_eq!(rays(&mut game), [false, false]);
    set(&mut game, 4.0);
    assert_eq!(rays(&mut game), [true, false]);
    game.entity(wall).insert(at(0.0, 0.0, 5.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2)));
    assert_eq!(rays(&mut game), [false, true]);
    set(&mut game, 1.0);
    assert_eq!(rays(&mut game), [false, false]);
    set(&mut game, 4.0);
    game.entity(wall).remove::<Mesh3d>().insert(SmokeLevel::from_mesh(mesh.clone()));
    assert_eq!((rays(&mut game), game.smoke().levels().count()), ([false, true], 1));
    game.entity(wall).remove::<SmokeLevel>();
    game.tick(0.0);
    assert_eq!(game.smoke().levels().count(), 0);
}

#[test]
fn rows_of_tiles_take_a_height_and_a_roof_in_3d() {
    let mut game = server(SmokePlugin::new_3d());
    game.spawn(SmokeLevel::from_rows(["#.#"], 2.0).with_height(5.0).with_roof(true));
    let floor = vec3(3.0, 0.1, 1.0);
    assert_eq!([4.9, 5.5].map(|y| is_blocked(&mut game, floor, floor.with_y(y))), [false, true]);
}

#[test]
fn any_level_can_be_a_component_and_glass_stops_no_sight() {
    for (stops, blocks) in [(Stops::All, true), (Stops::Smoke, false)] {
        let mut game = server(SmokePlugin::new_3d());
        game.spawn((SmokeLevel::new(Level::new().with_box([0.0; 3], [1.0; 3])).with_stops(stops), at(0.0, 9.0, 0.0)));
        assert_eq!(is_blocked(&mut game, vec3(-3.0, 9.0, 0.0), vec3(3.0, 9.0, 0.0)), blocks);
    }
}

#[test]
fn gas_waits_behind_a_door_until_it_is_moved_and_reports_who_enters_and_leaves() {
    let mut game = server(SmokePlugin::new_2d());
    game.spawn(SmokeLevel::from_rows(["#########", "#.......#", "#########"], 40.0));
    let door = game.spawn((SmokeWall::new(WallSettings::cuboid([4.0, 60.0])), at(180.0, -60.0, 0.0)));
    let guard = game.spawn((SmokeTags::enemy(), at(240.0, -60.0, 0.0)));
    let grenade = game.spawn((SmokeGas::default(), at(80.0, -60.0, 0.0)));
    game.play(4.0);
    assert_eq!(game.heard("gas.entered"), []);
    game.entity(door).insert(at(180.0, 100.0, 0.0));
    game.play(4.0);
    assert_eq!(game.heard("gas.entered"), [(Some(guard), None)]);
    game.play(20.0);
    assert_eq!(game.heard("gas.left"), [(Some(guard), None)]);
    assert_eq!(game.heard("gas.finished"), [(Some(grenade), None)]);
}

#[test]
fn a_vent_clears_loose_gas_until_it_is_taken_off() {
    let mut game = server(SmokePlugin::new_2d());
    game.spawn(SmokeLevel::from_rows(["#########", "#........", "#########"], 40.0));
    let smoke = GasSettings::default().with_volume(4000.0).with_loose(true).with_duration(1e9);
    let leak = game.spawn((SmokeGas::new(smoke), at(120.0, -60.0, 0.0)));
    let fan = game.spawn((SmokeVent::new(VentSettings::default().with_flow(-600.0)), at(45.0, -60.0, 0.0)));
    let amount_after = |game: &mut Rig, seconds| {
        game.play(seconds);
        let gas = game.smoke().gas_id(leak).unwrap();
        game.smoke().gas_amount(gas)
    };
    let left = amount_after(&mut game, 6.0);
    assert!((500.0..3000.0).contains(&left), "{left}");
    game.entity(fan).remove::<SmokeVent>();
    assert_eq!(amount_after(&mut game, 0.1), amount_after(&mut game, 2.0));
}

#[test]
fn the_owner_of_a_fire_hears_that_smoke_has_put_it_out() {
    let mut game = server(SmokePlugin::new_2d());
    let fire = GasSettings::default().with_volume(2000.0).with_kind("fire").with_smothered_by("smoke");
    let bottle = game.spawn(SmokeGas::new(fire));
    game.spawn((SmokeGas::default(), at(30.0, 0.0, 0.0)));
    game.play(3.0);
    assert_eq!(game.heard("gas.smothered"), [(Some(bottle), None)]);
}
