//! Vents, and what their draughts carry.

use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

const FAN: u64 = 7;

/// A vent that moves the air over this many square metres a second.
fn add_vent(world: &mut World, place: [f32; 2], area: f32) {
    let space = world.space();
    world.place(FAN, at(space, place, 1.5), Vec3::X);
    world.add_vent(FAN, VentSettings::default().with_flow(if space.is_2d() { area } else { 3.0 * area })).unwrap();
}

#[test]
fn a_draught_carries_gas_and_particles_along_a_corridor_at_its_flow_over_the_section() {
    for (space, flow) in SPACES.into_iter().flat_map(|space| [(space, 2.0), (space, -2.0)]) {
        let mut world = corridor(space, 40);
        add_vent(&mut world, [1.2, 2.0], flow);
        world.update(3.0);
        assert_near(world.draught(at(space, [30.0, 2.0], 1.0)).x, 0.5 * flow, 0.04);
        world.add_gas_at(at(space, [20.0, 2.0], 1.5), loose(space, 4.0).with_fill_seconds(0.0)).unwrap();
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let puff = still
            .with_duration(0.0)
            .with_bursts([TimedBurst::new(0.0, 20)])
            .with_min_life_time(20.0)
            .with_max_life_time(20.0);
        let [light, heavy] = [5.0, 0.0]
            .map(|drag| world.add_emitter_at(at(space, [20.0, 2.0], 1.5), puff.clone().with_drag(drag)).unwrap());
        run(&mut world, 10.0, 30.0);
        let arrived = 20.0 + 5.0 * flow;
        assert_near(area_between(&world, [0.0, arrived]), 2.0, 0.4);
        assert_near(mean_center(&world.smoke_of(light)).x, arrived, 0.8);
        assert_near(mean_center(&world.smoke_of(heavy)).x, 20.0, 0.3);
    }
}

#[test]
fn an_extractor_clears_held_gas_about_as_fast_as_loose_and_nothing_through_a_wall() {
    for space in SPACES {
        let left = |rows: &[&str], is_loose: bool| {
            let mut world = world(space, Look::Billow);
            build(&mut world, rows, Build::Tiles);
            world.add_gas_at(at(space, [3.0, 3.5], 0.2), loose(space, 10.0).with_loose(is_loose)).unwrap();
            add_vent(&mut world, [13.5, 3.5], -1.5);
            run(&mut world, 50.0, 5.0);
            area_between(&world, [0.0, 15.0])
        };
        let mut open = rooms_with_a_doorway();
        open[3] = "..............#";
        let [held, loose] = [false, true].map(|is_loose| left(&open, is_loose));
        assert!((1.5..5.0).contains(&held) && (1.0..5.0).contains(&loose), "{space:?}: {held} {loose}");
        assert_eq!([false, true].map(|is_loose| left(&TWO_ROOMS, is_loose)), [10.0; 2]);
    }
}

#[test]
fn air_that_is_blown_into_a_sealed_room_leaks_away_and_takes_no_gas() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        world.add_gas_at(at(space, [3.0, 3.5], 0.2), loose(space, 10.0).with_loose(is_loose)).unwrap();
        add_vent(&mut world, [1.2, 3.5], 1.0);
        run(&mut world, 20.0, 5.0);
        assert_eq!((area_between(&world, [1.0, 7.0]), world.draught(at(space, [8.2, 3.5], 1.5))), (10.0, Vec3::ZERO));
        assert!((0.3..8.0).contains(&world.draught(at(space, [3.0, 3.5], 1.5)).x));
    }
}

#[test]
fn an_impossible_vent_or_blast_is_refused() {
    let mut world = World::new(Space::ThreeD);
    assert!(world.add_vent(1, VentSettings::default().with_flow(f32::NAN)).unwrap_err().to_string().contains("`flow`"));
    assert!(world.blast([0.0; 3], -1.0) != Outcome::Done && world.blast([f32::NAN; 3], 1.0) != Outcome::Done);
    assert_eq!(world.hash(), World::new(Space::ThreeD).hash());
}

#[test]
fn a_vent_that_faces_a_thin_wall_from_close_by_stays_on_its_own_side() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let left = [3.95, 4.05].map(|x| {
            let mut world = world(space, Look::Billow);
            build(&mut world, &TWO_ROOMS, Build::Tiles);
            world.add_level(Level::new().with_segment([4.0, 0.0], [4.0, 8.0])).unwrap();
            world.add_gas_at(at(space, [5.0, 3.5], 0.2), loose(space, 10.0).with_loose(is_loose)).unwrap();
            add_vent(&mut world, [x, 3.5], -1.0);
            run(&mut world, 20.0, 1.0);
            area_between(&world, [0.0, 8.0])
        });
        assert!(left[0] == 10.0 && left[1] < 5.0, "{space:?} {is_loose}: {left:?}");
    }
}

#[test]
fn no_loose_gas_passes_a_door_that_has_shut_at_any_moment_of_a_tick() {
    for (space, moment) in SPACES.into_iter().flat_map(|space| (0..8).map(move |moment| (space, moment))) {
        let mut world = corridor(space, 20);
        add_vent(&mut world, [1.2, 2.0], 2.0);
        world.add_gas_at(at(space, [4.0, 2.0], 1.5), loose(space, 4.0)).unwrap();
        world.update(3.0 + f64::from(moment) / 128.0);
        world.add_wall(9, WallSettings::cuboid(at(space, [0.0, 4.0], 5.0))).unwrap();
        world.place(9, at(space, [6.0, 2.0], 1.5), 0.0);
        for mut world in [World::load(&world.save()).unwrap(), world] {
            let beyond = area_between(&world, [6.0, 99.0]);
            world.update(0.5);
            assert!(beyond > 0.5 && area_between(&world, [6.0, 99.0]) == beyond, "{space:?} {moment}");
        }
    }
}
