//! What the world's wind does to gas, indoors and out.

use smoke_core::limits::MAX_LOOSE_PARCELS;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

#[test]
fn the_wind_reaches_loose_gas_indoors_only_through_openings() {
    for space in SPACES {
        let [shut, one_window, two_windows] = ["#......#", ".......#", "........"].map(|row| {
            let (mut world, mut rows) = (world(space, Look::Billow), TWO_ROOMS.map(|row| &row[..8]));
            world.tune(|settings| settings.with_wind([3.0, 0.0, 0.0]).with_top_down(true)).unwrap();
            rows[3] = row;
            build(&mut world, &rows, Build::Tiles);
            world.add_gas_at(at(space, [4.0, 4.0], 0.2), loose(space, 20.0)).unwrap();
            run(&mut world, 30.0, 5.0);
            area_between(&world, [1.0, 7.0])
        });
        assert!(
            shut == 20.0 && one_window > two_windows + 3.0 && two_windows < 8.0,
            "{shut} {one_window} {two_windows}"
        );
    }
}

#[test]
fn wisps_stream_from_the_lee_of_a_held_gas_which_loses_nothing_by_them() {
    for space in SPACES {
        let mut world = on_a_floor(space);
        world.tune(|settings| settings.with_wind([4.0, 0.0, 0.0])).unwrap();
        let gas = world.add_gas_at(at(space, [0.0, 0.0], 0.2), gas_over(space, 40.0)).unwrap();
        world.update(5.0);
        let wisps = balls(&world).into_iter().filter(|ball| area_between(&world, [ball.center.x - 1.0, 99.0]) == 0.0);
        assert!(wisps.count() > 0 && world.gas_amount(gas) == gas_over(space, 40.0).volume.unwrap());
    }
}

#[test]
fn the_open_air_costs_a_bounded_amount() {
    for (rate, most) in [(1.0, 2500), (300.0, MAX_LOOSE_PARCELS as u64)] {
        let mut world = on_a_floor(Space::ThreeD);
        world.tune(|settings| settings.with_wind([4.0, 0.0, 1.0])).unwrap();
        world.add_gas_at([0.0, 0.2, 0.0], loose(Space::ThreeD, 0.0).with_rate(rate).with_buoyancy(1.0)).unwrap();
        run_with(&mut world, if rate > 1.0 { 12.0 } else { 60.0 }, 1.0, |world, _| {
            assert!(world.counts().particles <= most)
        });
        assert!(world.counts().particles > most / 20, "{:?}", world.counts());
    }
}

#[test]
fn no_wind_blows_in_a_sealed_space_however_long_or_high() {
    for (space, is_from_above) in [(Space::YUp, false), (Space::YUp, true), (Space::ThreeD, false)] {
        for (size, source) in [([150, 5], [120.5, 2.5, 1.5]), ([5, 150], [2.5, 2.5, 1.5])] {
            let rows = (0..size[1]).map(|row| match row % (size[1] - 1) {
                0 => "#".repeat(size[0]),
                _ => format!("#{}#", ".".repeat(size[0] - 2)),
            });
            let rows: Vec<_> = rows.collect();
            let mut world = section(space, &rows.iter().map(String::as_str).collect::<Vec<_>>());
            world.tune(|settings| settings.with_wind([3.0, 0.0, 0.0]).with_top_down(is_from_above)).unwrap();
            let gas = world.add_gas_at(source, loose(space, 2.0)).unwrap();
            run(&mut world, 30.0, 1.0);
            assert_eq!(Some(world.gas_amount(gas)), loose(space, 2.0).volume, "{space:?} {size:?}");
        }
    }
}

#[test]
fn the_wind_finds_settled_gas_when_a_distant_wall_is_taken_away() {
    for space in SPACES {
        let mut world = corridor(space, 60);
        world.tune(|settings| settings.with_wind([-3.0, 0.0, 0.0]).with_top_down(true)).unwrap();
        world.add_wall(9, WallSettings::cuboid(at(space, [0.2, 4.0], 5.0))).unwrap();
        world.place(9, at(space, [40.0, 2.0], 1.5), 0.0);
        world.add_gas_at(at(space, [20.0, 2.0], 1.5), loose(space, 0.5)).unwrap();
        run(&mut world, 120.0, 1.0);
        let before = balls(&world).len();
        let settled = area_between(&world, [0.0, 19.0]);
        world.remove(9);
        run(&mut world, 8.0, 1.0);
        assert!(before > 0 && area_between(&world, [0.0, 19.0]) != settled);
    }
}
