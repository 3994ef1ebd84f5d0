//! Gas, and meshes, rectangles and tile maps as walls.

use std::f32::consts::FRAC_PI_2;

use adapter_fyrox::*;
use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::dim2::rectangle::RectangleBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMapBuilder, Tiles};

use crate::support::{Game, TICK, alone};

/// A unit cube, scaled.
fn block(game: &mut Game, base: BaseBuilder, position: [f32; 3], size: [f32; 3]) -> Handle<Node> {
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let node = MeshBuilder::new(base).with_surfaces(vec![SurfaceBuilder::new(cube).build()]).build(game.graph());
    game.graph()[node].local_transform_mut().set_position(position.into()).set_scale(size.into());
    node.to_base()
}

/// A closed room of 4 m about (10, 0, 0), under a node with the script.
fn add_room(game: &mut Game) -> Handle<Node> {
    let room = block(game, BaseBuilder::new(), [0.0; 3], [4.0; 3]);
    game.add(BaseBuilder::new().with_script(SmokeLevel::default()).with_child(room), [10.0, 0.0, 0.0])
}

fn is_clear<const N: usize>(game: &mut Game, from: [f32; N], to: [f32; N]) -> bool
where
    [f32; N]: Point<N>,
{
    game.play(TICK);
    game.smoke().world().visibility(from, to) > 0.0
}

#[test]
fn gas_fills_a_mesh_stays_in_it_and_reports_the_nodes_that_enter_and_leave() {
    alone(|| {
        let mut game = Game::new();
        add_room(&mut game);
        let gas = SmokeGas::new(GasSettings::default().with_kind("tear"));
        let grenade = game.add(BaseBuilder::new().with_script(gas), [10.0, -1.0, 0.0]);
        let [inside, _] = [11.5, 12.5].map(|x| game.add(BaseBuilder::new().with_tag("enemy".into()), [x, 0.0, 0.0]));
        let named = |events: Vec<SmokeEvent>| events.iter().map(|it| (it.event.name(), it.node)).collect::<Vec<_>>();
        assert_eq!(named(game.play(3.0)), [("gas.entered", inside)]);
        assert!(game.smoke().world().density([11.8, 1.8, 1.8]) > 0.0);
        assert_eq!(game.smoke().world().density([12.1, 0.0, 0.0]), 0.0);

        game.graph()[grenade].remove_all_scripts();
        // With no script left, the world has let go of the node by then.
        assert_eq!(named(game.play(4.0)), [("gas.left", inside), ("gas.finished", Handle::NONE)]);
    });
}

#[test]
fn a_vent_clears_a_room_until_its_script_is_removed() {
    alone(|| {
        let mut game = Game::new();
        add_room(&mut game);
        let gas = SmokeGas::new(GasSettings::default().with_volume(30.0).with_loose(true));
        game.add(BaseBuilder::new().with_script(gas), [10.0, 0.0, 0.0]);
        let vent = SmokeVent::new(VentSettings::default().with_flow(-5.0));
        let fan = game.add(BaseBuilder::new().with_script(vent), [11.5, 0.0, 0.0]);
        let amount_after = |game: &mut Game, seconds| {
            game.play(seconds);
            game.smoke().world().gases_in([0.0, -9.0, -9.0], [20.0, 9.0, 9.0]).map(|(_, amount)| amount).sum::<f32>()
        };
        let left = amount_after(&mut game, 4.0);
        assert!((10.0..25.0).contains(&left), "{left}");
        game.graph()[fan].remove_all_scripts();
        assert_eq!(amount_after(&mut game, 0.1), amount_after(&mut game, 1.0));
    });
}

#[test]
fn a_level_follows_its_node_and_goes_with_it() {
    alone(|| {
        let mut game = Game::new();
        let level = add_room(&mut game);
        let is_open = |game: &mut Game| is_clear(game, [10.0, 0.0, 0.0], [13.0, 0.0, 0.0]);
        assert!(!is_open(&mut game));
        game.graph()[level].set_position([11.5, 0.0, 0.0].into());
        assert!(is_open(&mut game));

        let pillar = block(&mut game, BaseBuilder::new(), [0.0; 3], [0.5; 3]);
        game.graph().link_nodes(pillar, level);
        assert!(is_open(&mut game));
        game.graph()[level].try_get_script_mut::<SmokeLevel>().unwrap().rebuild();
        assert!(!is_open(&mut game));
        game.graph().remove_node(level);
        assert!(is_open(&mut game));
    });
}

#[test]
fn a_wall_fits_its_mesh_and_swings_with_its_hinge() {
    alone(|| {
        let mut game = Game::new();
        let door =
            block(&mut game, BaseBuilder::new().with_script(SmokeWall::default()), [1.0, 0.0, 0.0], [2.0, 3.0, 0.1]);
        // It is under a level, which must leave it out.
        let hinge = game.add(BaseBuilder::new().with_child(door), [0.0; 3]);
        game.add(BaseBuilder::new().with_script(SmokeLevel::default()).with_child(hinge), [0.0; 3]);
        let is_open_at = |game: &mut Game, x, y| is_clear(game, [x, y, -1.0], [x, y, 1.0]);
        let open = [(1.9, 1.4), (2.1, 1.4), (1.9, 1.6)].map(|(x, y)| is_open_at(&mut game, x, y));
        assert_eq!(open, [false, true, true]);

        game.graph()[door].set_scale([2.0, 4.0, 0.1].into());
        assert!(!is_open_at(&mut game, 1.9, 1.6));
        game.graph()[hinge].set_rotation_y(FRAC_PI_2);
        assert!(is_open_at(&mut game, 1.9, 1.4) && !is_clear(&mut game, [-1.0, 0.0, -1.9], [1.0, 0.0, -1.9]));
    });
}

#[test]
fn in_2d_rectangles_and_tiles_are_walls_where_fyrox_draws_them() {
    alone(|| {
        let mut game = Game::with(SmokePlugin::new(Space::YUp));
        let mut tiles = Tiles::default();
        tiles.insert(Vector2::new(3, 5), TileDefinitionHandle::new(0, 0, 0, 0));
        let map = TileMapBuilder::new(BaseBuilder::new()).with_tiles(&tiles).build(game.graph());
        let turned = RectangleBuilder::new(BaseBuilder::new()).build(game.graph());
        game.graph()[turned].set_rotation_z(FRAC_PI_2 / 2.0);
        game.add(BaseBuilder::new().with_script(SmokeLevel::default()).with_child(map).with_child(turned), [0.0; 3]);

        let upwards = [-4.1, -3.9, -3.1, -2.9].map(|x| is_clear(&mut game, [x, 4.9], [x, 5.1]));
        assert_eq!(upwards, [true, false, false, true]);
        assert_eq!([0.65, 0.75].map(|x| is_clear(&mut game, [x, -1.0], [x, 1.0])), [false, true]);
    });
}

#[test]
fn a_restored_world_goes_on_with_its_own_level_wall_and_gas() {
    alone(|| {
        let mut game = Game::new();
        let level = add_room(&mut game);
        block(&mut game, BaseBuilder::new().with_script(SmokeWall::default()), [11.0, 0.0, 0.0], [0.1, 2.0, 2.0]);
        game.add(BaseBuilder::new().with_script(SmokeGas::default()), [10.0, 0.0, 0.0]);
        game.play(0.5);
        let saved = game.smoke().world().save();
        game.play(1.0);
        let straight = game.smoke().world().hash();

        game.smoke().set_world(World::load(&saved).unwrap());
        game.play(1.0);
        assert_eq!(game.smoke().world().hash(), straight);
        game.graph().remove_node(level);
        game.play(TICK);
        assert_eq!(game.smoke().world().levels().count(), 0);
    });
}
