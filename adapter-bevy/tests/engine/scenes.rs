//! Walls that come from a game's scenes, and stay right through loading, saving and restarts.

use adapter_bevy::prelude::*;
use adapter_bevy::{Layer, Level, World};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use player_bevy::rig::Rig;

use crate::studio::in_studio;
use crate::support::{Game, at, server};

#[test]
fn a_gltf_scene_with_one_component_is_walls_and_its_window_is_glass() {
    in_studio(Space::ThreeD, Look::Classic, |studio| {
        let building = player_bevy::building_scene(studio.world());
        let root = studio.spawn((building, SmokeLevel::from_own_mesh(), at(100.0, 0.0, 0.0)));
        let across = |z: f32| (vec3(109.0, 1.8, z), vec3(111.0, 1.8, z));
        let ((wall_from, wall_to), (window_from, window_to)) = (across(3.0), across(13.0));
        let has_loaded = (0..2000).any(|_| {
            studio.tick(0.0);
            std::thread::sleep(std::time::Duration::from_millis(5));
            studio.smoke().visibility(wall_from, wall_to) == 0.0
        });
        studio.settle().unwrap();
        let smoke = studio.smoke();
        assert!(has_loaded && smoke.levels().count() == 1);
        assert!(smoke.visibility(window_from, window_to) == 1.0 && smoke.raycast(window_from, window_to).is_some());
        studio.entity(root).despawn();
        studio.tick(0.0);
        assert_eq!(studio.smoke().levels().count(), 0);
    });
}

#[test]
fn clear_keeps_the_levels_that_the_game_added_itself_and_does_not_double_the_others() {
    let mut game = server(SmokePlugin::new_2d());
    game.spawn(SmokeLevel::from_rows(["#"], 10.0));
    game.tick(0.1);
    let own = game.smoke().add_level(Level::from_rows(["##"], 10.0)).unwrap();
    game.smoke().set_tile(own, [1, 0], false);
    game.smoke().clear();
    game.tick(0.1);
    let smoke = game.smoke();
    assert_eq!((smoke.levels().count(), [0, 1].map(|x| smoke.tile(own, [x, 0]))), (2, [Some(true), Some(false)]));
}

#[test]
fn a_save_has_one_level_in_the_end_though_its_mesh_loads_late_or_is_another_copy() {
    let start = || {
        let mut game =
            Rig::new((MinimalPlugins, AssetPlugin::default(), bevy::mesh::MeshPlugin, SmokePlugin::new_3d()));
        let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
        let wall = game.spawn((SmokeLevel::from_own_mesh(), Mesh3d(mesh.clone())));
        (game, mesh, wall)
    };
    let load = |game: &mut Rig, mesh: &Handle<Mesh>, width: f32| {
        game.world_mut().resource_mut::<Assets<Mesh>>().insert(mesh, Rectangle::new(width, 2.0).into()).unwrap();
    };
    let walls = |game: &mut Rig| {
        game.play(0.3);
        (game.smoke().levels().count(), game.smoke().visibility(Vec3::Z, Vec3::NEG_Z) == 0.0)
    };
    let (mut first, mesh, _) = start();
    load(&mut first, &mesh, 4.0);
    first.tick(0.1);
    for width in [4.0, 4.001] {
        let (mut game, mesh, wall) = start();
        game.smoke().replace(World::load(&first.smoke().save()).unwrap());
        assert_eq!(walls(&mut game), (1, true), "the saved walls stand meanwhile");
        load(&mut game, &mesh, width);
        assert_eq!(walls(&mut game), (1, true), "{width}");
        game.entity(wall).despawn();
        assert_eq!(walls(&mut game), (0, false), "{width}");
    }
}

#[test]
fn the_children_of_a_disabled_parent_stay_where_they_are() {
    let mut game = server(SmokePlugin::new_3d());
    let parent = game.spawn(at(10.0, 0.0, 0.0));
    game.spawn((SmokeWall::default(), ChildOf(parent)));
    game.tick(0.1);
    game.entity(parent).insert(Disabled);
    game.tick(0.1);
    assert_eq!([0.0, 10.0].map(|x| game.smoke().visibility([x, 0.0, 5.0], [x, 0.0, -5.0])), [1.0, 0.0]);
}

#[test]
fn a_level_that_moves_keeps_its_handle_and_the_tiles_that_were_changed() {
    let mut game = server(SmokePlugin::new_2d());
    let map = game.spawn(SmokeLevel::from_rows(["##"], 10.0));
    game.tick(0.1);
    let level = game.smoke().level_id(map).unwrap();
    game.smoke().set_tile(level, [1, 0], false);
    game.entity(map).insert(at(100.0, 0.0, 0.0));
    game.tick(0.1);
    assert_eq!([5.0, 105.0, 115.0].map(|x| game.smoke().visibility([x, 5.0], [x, -15.0])), [1.0, 0.0, 1.0]);
    assert_eq!(game.smoke().level_id(map), Some(level));
}

#[test]
fn a_watcher_looks_from_its_eye_at_a_point_of_its_target() {
    let mut game = server(SmokePlugin::new_3d());
    game.spawn(SmokeLevel::new(Level::new().with_box([0.0, 0.0, -5.0], [4.0, 2.4, 0.2])));
    let thief = game.spawn(at(0.0, 0.0, -10.0));
    let (watcher, head) = (SmokeWatcher::new(thief), Vec3::Y * 1.7);
    let cases = [
        (watcher.clone(), false),
        (watcher.clone().with_eye_offset(head), false),
        (watcher.clone().with_eye_offset(head).with_target_offset(head), true),
        (watcher.with_eye_offset(Vec3::NEG_Z * 6.0), true),
    ];
    let guard = game.spawn(Transform::default());
    for (watcher, sees) in cases {
        game.entity(guard).insert(watcher.clone());
        game.play(1.0);
        assert_eq!(game.smoke().sees(guard, thief), sees, "{watcher:?}");
    }
}

#[test]
fn a_watcher_can_look_over_the_bottom_layer() {
    let mut game = server(SmokePlugin::new_2d());
    let thief = game.spawn(at(100.0, 0.0, 0.0));
    let guards = [Layer::Bottom, Layer::Sprite]
        .map(|lowest| game.spawn((SmokeWatcher::new(thief).with_lowest_layer(lowest), at(-100.0, 0.0, 0.0))));
    game.smoke().burst([0.0, 0.0], BurstSettings::smoke().with_count(60).with_alpha(1.0));
    game.play(0.7);
    assert_eq!(guards.map(|guard| game.smoke().sees(guard, thief)), [false, true]);
}
