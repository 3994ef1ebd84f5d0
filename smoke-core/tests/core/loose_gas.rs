//! Loose gas layers, runs downhill and settles out. A 2D world is seen from the side, unless it says otherwise.

use smoke_core::limits::MAX_AIR_SECONDS;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

/// The square metres of gas within a rectangle of a [`section`].
fn area_in(world: &World, [left, bottom, right, top]: [f32; 4]) -> f32 {
    let amounts = world.gases_in([left, bottom, -9.0], [right, top, 9.0]).map(|(_, amount)| amount);
    amounts.sum::<f32>() / if world.space().is_2d() { 1.0 } else { 3.0 }
}

#[test]
fn smoke_layers_under_a_ceiling_and_leaves_by_the_top_of_a_door_as_air_comes_in_by_its_bottom() {
    for space in SPACES {
        let mut world = section(
            space,
            &["###############", "#......#......#", "#.............#", "#.............#", "###############"],
        );
        world.add_wall(9, WallSettings::cuboid([0.2, 9.0, 9.0])).unwrap();
        world.place(9, [7.5, 2.0, 1.5], 0.0);
        let rate = if space.is_2d() { 0.2 } else { 0.6 };
        world.add_gas_at([2.5, 1.2, 1.5], loose(space, 0.0).with_rate(rate).with_buoyancy(1.0)).unwrap();
        let layers = |world: &World| [1.0, 2.0, 3.0].map(|y| area_in(world, [0.0, y, 7.5, y + 1.0]));
        run(&mut world, 15.0, 10.0);
        let early = layers(&world);
        run(&mut world, 20.0, 10.0);
        let late = layers(&world);
        assert!(early[2] > 2.0 && early[1] < 0.6 && late[1] > 1.5 && late[0] < 0.6, "{early:?} {late:?}");
        assert_near(late.iter().sum(), 7.0, 0.02);
        world.remove(9);
        run(&mut world, 3.0, 10.0);
        let [low, high] = [1.5, 2.5].map(|y| world.draught([7.5, y, 1.5]).x);
        assert!(low < -0.02 && high > 0.02, "{low} {high}");
        run(&mut world, 30.0, 10.0);
        assert!(area_in(&world, [8.0, 3.0, 15.0, 4.0]) > 2.5 && area_in(&world, [8.0, 1.0, 15.0, 2.0]) < 0.3);
    }
}

#[test]
fn heavy_gas_runs_down_steps_into_a_pit_and_comes_to_rest_there() {
    for space in SPACES {
        let mut world = section(
            space,
            &["##########", "#........#", "#........#", "###......#", "####.....#", "######...#", "##########"],
        );
        world.add_gas_at([1.5, 4.2, 1.5], loose(space, 2.0).with_buoyancy(-1.0)).unwrap();
        run(&mut world, 120.0, 1.0);
        assert!(area_in(&world, [6.0, 1.0, 9.0, 2.0]) > 1.7);
        let before = (area_in(&world, [6.0, 1.0, 7.0, 2.0]), concentration(&world, Vec3::new(7.3, 1.4, 1.5)));
        run(&mut world, 20.0, 1.0);
        assert_eq!((area_in(&world, [6.0, 1.0, 7.0, 2.0]), concentration(&world, Vec3::new(7.3, 1.4, 1.5))), before);
    }
}

#[test]
fn from_above_smoke_spreads_from_room_to_room() {
    let mut world = world(Space::YUp, Look::Billow);
    world.tune(|settings| settings.with_top_down(true)).unwrap();
    build(&mut world, &rooms_with_a_doorway(), Build::Tiles);
    world.add_gas_at([3.0, 5.0], loose(Space::YUp, 0.0).with_rate(0.5).with_buoyancy(1.0)).unwrap();
    run(&mut world, 60.0, 5.0);
    assert!((5.0..14.0).contains(&area_between(&world, [8.0, 14.0])), "{}", area_between(&world, [8.0, 14.0]));
    assert_near(
        concentration(&world, Vec3::new(10.0, 1.5, 0.0)),
        concentration(&world, Vec3::new(10.0, 5.5, 0.0)),
        0.03,
    );
}

#[test]
fn loose_gas_hides_in_proportion_to_its_concentration() {
    for (space, &look) in SPACES.into_iter().flat_map(|space| Look::ALL.iter().map(move |look| (space, look))) {
        for share in [0.006, 0.03, 0.2, 0.6] {
            let mut world = world(space, look);
            build(&mut world, &TWO_ROOMS, Build::Tiles);
            for place in 0..36 {
                let point = at(space, [1.5 + (place % 6) as f32, 1.5 + (place / 6) as f32], 1.5);
                world.add_gas_at(point, loose(space, share)).unwrap();
            }
            world.update(4.0);
            let rays = (0..40)
                .map(|ray| [1.5, 6.5].map(|x| at(space, [x, 1.5 + 0.125 * ray as f32], 0.5 + (ray % 5) as f32 * 0.5)));
            let depth = rays.map(|[from, to]| -world.transmittance(from, to).ln()).sum::<f32>() / 40.0 / 5.0;
            assert!((2.0..3.7).contains(&(depth / share)), "{space:?} {look:?}: {depth} at {share}");
        }
    }
}

#[test]
fn loose_gas_halves_in_each_half_life_also_through_a_frame_that_is_too_long_for_the_air() {
    for (space, frame) in SPACES.into_iter().flat_map(|space| [(space, 0.1), (space, 20.0)]) {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        world
            .add_gas_at(at(space, [3.0, 3.0], 0.2), loose(space, 20.0).with_half_life(10.0).with_fill_seconds(0.0))
            .unwrap();
        run(&mut world, 20.0, 1.0 / frame);
        assert_near(area_between(&world, [0.0, 8.0]), 5.0, 0.3);
    }
}

#[test]
fn a_long_frame_moves_the_air_for_only_so_long_and_timers_keep_their_time() {
    let mut world = world(Space::ThreeD, Look::Billow);
    build(&mut world, &TWO_ROOMS, Build::Tiles);
    let gas = world.add_gas_at([3.0, 0.2, 3.0], loose(Space::ThreeD, 0.0).with_rate(1.0).with_duration(100.0)).unwrap();
    world.update(99.0);
    assert_eq!(f64::from(world.gas_amount(gas)), MAX_AIR_SECONDS);
    world.update(3.9);
    assert!(world.gas(gas).is_some_and(Gas::is_fading));
    world.update(0.2);
    assert!(world.gas(gas).is_none());
}
