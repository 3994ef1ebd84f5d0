//! Gas belongs to the place that it went to. Each test is in 2D and in 3D, where the rooms are 3 m high.

use std::f32::consts::TAU;

use proptest::prelude::*;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

const DOOR: u64 = 9;

fn add_wall(world: &mut World, entity: u64, center: Vec3, size: Vec3) {
    world.add_wall(entity, WallSettings::cuboid(size)).unwrap();
    world.place(entity, center, 0.0);
}

/// In the doorway of [`rooms_with_a_doorway`].
fn shut_the_door(world: &mut World) {
    let space = world.space();
    add_wall(world, DOOR, at(space, [7.5, 3.5], 1.5), at(space, [0.1, 1.0], 3.0));
}

#[test]
fn two_full_rooms_stay_full_when_the_door_between_them_shuts() {
    for space in SPACES {
        let mut world = world(space, Look::Billow);
        build(&mut world, &rooms_with_a_doorway(), Build::Tiles);
        world.add_gas_at(at(space, [3.0, 3.0], 0.2), gas_over(space, 73.0)).unwrap();
        run(&mut world, 3.0, 30.0);
        shut_the_door(&mut world);
        run(&mut world, 5.0, 30.0);
        for room in [[1.0, 7.0], [8.0, 14.0]] {
            assert_near(area_between(&world, room), 36.0, 0.6);
            assert_eq!(concentration(&world, at(space, [room[1] - 0.2, 6.5], 1.0)), 1.0);
        }
    }
}

#[test]
fn gas_that_waits_behind_a_door_gets_out_only_while_that_is_open() {
    for space in SPACES {
        let (mut world, mut rows) = (world(space, Look::Billow), TWO_ROOMS.map(|row| &row[..8]));
        rows[3] = "#.......";
        build(&mut world, &rows, Build::Tiles);
        shut_the_door(&mut world);
        world.add_gas_at(at(space, [3.0, 3.0], 0.2), gas_over(space, 500.0)).unwrap();
        run(&mut world, 2.0, 60.0);
        world.remove(DOOR);
        run(&mut world, 0.3, 60.0);
        shut_the_door(&mut world);
        run(&mut world, 0.1, 60.0);
        let escaped = area_between(&world, [-99.0, 99.0]);
        run(&mut world, 4.0, 60.0);
        assert!((60.0..200.0).contains(&escaped), "{escaped}");
        assert_near(area_between(&world, [-99.0, 99.0]), escaped, 0.5);
    }
}

#[test]
fn a_wall_that_creeps_down_a_corridor_leaves_no_gas_behind_it() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let mut world = corridor(space, 30);
        add_wall(&mut world, DOOR, at(space, [3.0, 2.0], 1.5), at(space, [0.1, 4.0], 5.0));
        let gas = world.add_gas_at(at(space, [4.0, 2.0], 0.2), gas_over(space, 16.0).with_loose(is_loose)).unwrap();
        world.tag(COP, "enemy");
        world.place(COP, at(space, [2.0, 2.0], 1.0), 0.0);
        run(&mut world, 2.0, 30.0);
        let (poured, mut behind) = (world.gas_amount(gas), Vec3::ZERO);
        let events = run_with(&mut world, 12.0, 30.0, |world, t| {
            assert_eq!((concentration(world, behind), world.density(behind)), (0.0, 0.0));
            world.place(DOOR, at(space, [3.0 + 0.5 * t as f32, 2.0], 1.5), 0.0);
            behind = at(space, [2.9 + 0.5 * t as f32, 2.0], 1.0);
            world.place(COP, behind, 0.0);
        });
        assert_eq!((events, world.gas_amount(gas)), (vec![], poured));
    }
}

/// Half the size of a cabin.
fn half_cabin(space: Space) -> Vec3 {
    at(space, [2.0, 1.5], 1.0)
}

/// Each wall's entity, and the way to it from the middle.
fn cabin_walls(space: Space) -> impl Iterator<Item = (u64, Vec3)> {
    (10..).zip(Vec3::AXES.into_iter().take(if space.is_2d() { 2 } else { 3 }).flat_map(|axis| [axis, -axis]))
}

fn cabin(space: Space) -> World {
    let (mut world, half) = (world(space, Look::Billow), half_cabin(space));
    for (entity, way) in cabin_walls(space) {
        let size = Vec3::select(way.cmpeq(Vec3::ZERO), 2.0 * half + 0.2, Vec3::splat(0.1));
        add_wall(&mut world, entity, way * (half + 0.05), size);
    }
    world
}

fn drive_cabin(world: &mut World, center: Vec3) {
    let space = world.space();
    cabin_walls(space)
        .for_each(|(entity, way)| _ = world.place(entity, center + way * (half_cabin(space) + 0.05), 0.0));
}

#[test]
fn a_cabin_takes_along_a_source_that_is_still_pouring() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let (mut world, fire) = (cabin(space), GasSettings::default().with_volume(0.0).with_rate(1.0));
        let gas = world.add_gas_at(Vec3::ZERO, fire.with_loose(is_loose)).unwrap();
        world.update(0.0);
        run_with(&mut world, 6.0, 50.0, |world, t| drive_cabin(world, Vec3::X * 10.0 * t as f32));
        assert_near(world.gas_amount(gas), 6.0, 0.1);
        assert_eq!(area_between(&world, [-9.0, 57.5]), 0.0, "{space:?} {is_loose}");
    }
}

#[test]
fn a_cabin_takes_its_gas_along() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let (mut world, half) = (cabin(space), half_cabin(space));
        let volume = if space.is_2d() { 12.0 } else { 24.0 };
        let gas =
            world.add_gas_at(Vec3::ZERO, GasSettings::default().with_volume(volume).with_loose(is_loose)).unwrap();
        run(&mut world, 3.0, 30.0);
        let (poured, mut center) = (world.gas_amount(gas), Vec3::ZERO);
        assert!(poured > 0.95 * volume);
        run_with(&mut world, 3.0, 50.0, |world, t| {
            for corner in [Vec3::ONE, Vec3::NEG_ONE, Vec3::new(1.0, -1.0, 0.0), Vec3::ZERO] {
                assert!(concentration(world, center + 0.9 * half * corner) > 0.8, "{space:?} {is_loose} at {t}");
            }
            let outside = [-2.15, 2.15].map(|x| world.density(center + Vec3::X * x));
            assert!(outside == [0.0; 2] && world.density(center) > 0.8, "{outside:?} at {t}");
            center = Vec3::X * 10.0 * t as f32;
            drive_cabin(world, center);
        });
        assert_eq!(world.gas_amount(gas), poured);
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn nothing_is_behind_a_wall_with_no_thickness(
        space in prop::sample::select(&SPACES[..]),
        turn in prop_oneof![Just(0.0), 0.0..TAU],
        distance in prop_oneof![Just(0.7485), Just(0.7515), Just(0.75), 0.3..2.0_f32],
        is_loose: bool,
    ) {
        let (mut world, out) = (on_a_floor(space), Vec2::from_angle(turn));
        let point = |ahead: f32, aside: f32| (out * ahead + out.perp() * aside).to_array();
        world.add_level(Level::new().with_segment(point(distance, -40.0), point(distance, 40.0)).with_height(30.0)).unwrap();
        world.add_gas_at(at(space, [0.0, 0.0], 0.2), gas_over(space, 20.0).with_loose(is_loose)).unwrap();
        world.update(2.5);
        for (aside, behind) in (-8..8).flat_map(|step| [0.004, 0.1, 0.4].map(|behind| (0.37 * step as f32, behind))) {
            let place = at(space, point(distance + behind, aside), 0.7);
            prop_assert_eq!((concentration(&world, place), world.density(place)), (0.0, 0.0));
        }
        let before = concentration(&world, at(space, point(distance - 0.01, 0.0), 0.7));
        prop_assert!(before > 0.8, "{}", before);
    }
}

#[test]
fn a_crack_of_a_centimetre_lets_nothing_through() {
    for (space, crack) in SPACES.into_iter().flat_map(|space| [0.0, 0.25, 0.5, 0.75, 1.0].map(|crack| (space, crack))) {
        let mut world = on_a_floor(space);
        let halves = [[-40.0, crack - 0.005], [crack + 0.005, 40.0]];
        let wall = halves.into_iter().fold(Level::new(), |level, [from, to]| match space.is_2d() {
            true => level.with_segment([from, 1.0], [to, 1.0]),
            false => level.with_triangles(
                &[[from, 0.0, 1.0], [to, 0.0, 1.0], [to, 30.0, 1.0], [from, 30.0, 1.0]],
                &[[0, 1, 2], [0, 2, 3]],
            ),
        });
        world.add_level(wall).unwrap();
        let gas = world.add_gas_at(at(space, [crack, 0.9], 0.2), gas_over(space, 30.0)).unwrap();
        world.update(3.0);
        let beyond = world.gases_in(at(space, [-40.0, 1.0], -9.0), at(space, [40.0, 40.0], 40.0)).count();
        assert!(beyond == 0 && world.gas_amount(gas) > 29.0, "{space:?} {crack}");
    }
}

#[test]
fn a_small_gas_hurts_on_as_much_ground_as_it_was_told_and_only_where_it_shows() {
    for &look in Look::ALL {
        let mut world = World::with_settings(Space::YDown, WorldSettings::default().with_look(look)).unwrap();
        world.add_gas_at([103.0, 57.0], GasSettings::default().with_volume(1000.0)).unwrap();
        world.update(3.0);
        let pixels = || (0..160 * 160).map(|pixel| [23.5 + (pixel % 160) as f32, (pixel / 160) as f32 - 22.5]);
        let at = |pixel| world.gases_at(pixel).map(|gas| gas.concentration).sum::<f32>();
        assert_near(pixels().map(at).sum(), 1000.0, 20.0);
        assert_near(pixels().filter(|&pixel| at(pixel) >= 0.5).count() as f32, 1000.0, 250.0);
        let clearest =
            pixels().filter(|&it| at(it) >= 0.2).map(|it| world.transmittance_from_above(it)).fold(0.0, f32::max);
        assert!(clearest < 0.8, "{look:?}: {clearest}");
    }
}

#[test]
fn a_doorway_of_one_small_tile_is_as_thick_as_the_rooms() {
    for (space, &look) in SPACES.into_iter().flat_map(|space| Look::ALL.iter().map(move |look| (space, look))) {
        let mut world = world(space, look);
        world.add_level(Level::from_rows(rooms_with_a_doorway(), 0.8).with_roof(true)).unwrap();
        world.add_gas_at(at(space, [3.0, 3.0], 0.2), gas_over(space, 60.0).with_duration(1e9)).unwrap();
        world.update(3.0);
        run_with(&mut world, 30.0, 4.0, |world, t| {
            for y in [2.5, 2.8, 3.1] {
                let through = world.transmittance(at(space, [5.5, y], 1.5), at(space, [6.5, y], 1.5));
                assert!(through < 0.4, "{space:?} {look:?}: {through} at {y}, {t}");
                assert!(!space.is_2d() || world.transmittance_from_above([6.0, y]) < 0.5, "{look:?} at {y}, {t}");
                assert_eq!(concentration(world, at(space, [6.0, y], 1.5)), 1.0);
            }
        });
    }
}

#[test]
fn a_full_pipe_blocks_the_rays_along_its_wall() {
    let round = |share: f32, radius: f32, middle: Vec2| middle + Vec2::from_angle(share * TAU) * radius;
    for (&look, middle) in
        Look::ALL.iter().flat_map(|look| [Vec2::ZERO, Vec2::new(0.5, 0.5), Vec2::new(0.2, 0.7)].map(|it| (look, it)))
    {
        let mut world = world(Space::ThreeD, look);
        let pipe = (0..24).fold(Level::new(), |level, side| {
            let [a, b] = [side, side + 1].map(|side| round(side as f32 / 24.0, 1.0, middle));
            level.with_triangles(
                &[a.extend(-30.0), b.extend(-30.0), b.extend(30.0), a.extend(30.0)],
                &[[0, 1, 2], [0, 2, 3]],
            )
        });
        world.add_level(pipe).unwrap();
        world.add_gas_at(middle.extend(0.0), GasSettings::default().with_volume(60.0)).unwrap();
        world.update(3.0);
        for ray in (0..90).map(|ray| round(ray as f32 / 90.0, 0.85, middle)) {
            let through = world.transmittance(ray.extend(-5.0), ray.extend(5.0));
            assert!(through < 0.05, "{look:?} {middle}: {through} at {ray}");
        }
    }
    // From the side, a pipe is a corridor.
    let mut world = corridor(Space::YUp, 30);
    world.add_gas_at([15.0, 2.0], gas_over(Space::YUp, 40.0)).unwrap();
    world.update(3.0);
    assert!([1.15, 2.85].iter().all(|&y| world.transmittance([10.0, y], [20.0, y]) < 0.001));
}

#[test]
fn a_wall_that_turns_outside_a_settled_gas_changes_nothing_of_it() {
    for space in SPACES {
        let [still, turning] = [0.0, 3.0].map(|speed| {
            let mut world = world(space, Look::Billow);
            let room = Level::new().with_polygon([[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]]);
            let slabs = [-0.05, 3.05].into_iter().filter(|_| !space.is_2d());
            world.add_level(slabs.fold(room, |level, y| level.with_box([3.0, y, 3.0], [7.0, 0.1, 7.0]))).unwrap();
            world.add_gas_at(at(space, [3.0, 3.0], 0.2), gas_over(space, 36.0)).unwrap();
            let above = if space.is_2d() { Vec3::new(3.0, 6.45, 0.0) } else { Vec3::new(3.0, 3.35, 3.0) };
            add_wall(&mut world, DOOR, above, Vec3::new(0.8, 0.1, 0.1));
            run_with(&mut world, 4.0, 60.0, |world, t| _ = world.place(DOOR, above, speed * t as f32));
            balls(&world)
        });
        assert_eq!(still, turning);
    }
}

#[test]
fn gases_of_one_kind_share_space_and_other_kinds_overlap() {
    for space in SPACES {
        let [alone, same, other] = [None, Some("smoke"), Some("tear")].map(|kind| {
            let mut world = on_a_floor(space);
            let first = world.add_gas_at(at(space, [0.0, 0.0], 0.2), GasSettings::default()).unwrap();
            kind.map(|kind| world.add_gas_at(at(space, [0.3, 0.0], 0.2), GasSettings::default().with_kind(kind)));
            world.update(4.0);
            let cells =
                (0..40 * 40 * 20).map(|it| Vec3::new((it % 40) as f32, (it / 1600) as f32, (it / 40 % 40) as f32));
            let cells = cells.take(if space.is_2d() { 1600 } else { usize::MAX });
            let filled = cells.filter(|it| {
                concentration(&world, at(space, [0.5 * it.x - 9.75, 0.5 * it.z - 9.75], 0.5 * it.y + 0.25)) > 0.5
            });
            (filled.count() as f32, concentration(&world, at(space, [0.0, 0.0], 1.0)), balls(&world.smoke_of(first)))
        });
        assert_near(same.0 / alone.0, 2.0, 0.15);
        assert_near(other.0 / alone.0, 1.05, 0.15);
        assert_eq!((same.1, other.1), (1.0, 2.0));
        assert!(same.2 == alone.2, "the older one gives way to nothing");
    }
}

#[test]
fn heavy_gas_with_no_wall_under_it_lies_on_a_plane_or_at_its_source() {
    for (space, plane, is_loose) in SPACES
        .into_iter()
        .flat_map(|it| [(it, None, false), (it, Some(-2.0), false), (it, None, true), (it, Some(-2.0), true)])
    {
        let mut world = world(space, Look::Billow);
        if let Some(height) = plane {
            world.add_collider(1, ColliderSettings::plane([0.0, 1.0, 0.0])).unwrap();
            world.place(1, [0.0, height, 0.0], 0.0);
        }
        world.add_gas_at([0.0, 0.2, 0.0], gas_over(space, 12.0).with_buoyancy(-1.0).with_loose(is_loose)).unwrap();
        run(&mut world, 8.0, 10.0);
        assert_near(mean_center(&world).y, plane.unwrap_or(0.0) + 0.8, 0.7);
    }
}

#[test]
fn an_endless_gas_ends_with_its_entity_if_it_is_held_and_else_only_stops_pouring() {
    let endings: [fn(&mut World, GasId); 2] = [|world, _| world.remove(CAR), World::stop_gas];
    for (space, end) in SPACES.into_iter().flat_map(|space| endings.map(|end| (space, end))) {
        let [held, loose] = [false, true].map(|is_loose| {
            let mut world = world(space, Look::Billow);
            build(&mut world, &TWO_ROOMS, Build::Tiles);
            world.place(CAR, at(space, [3.0, 3.0], 0.2), 0.0);
            let gas = world
                .add_gas(CAR, gas_over(space, 0.0).with_rate(2.0).with_loose(is_loose).with_duration(1e9))
                .unwrap();
            world.update(3.0);
            end(&mut world, gas);
            world.update(5.0);
            world.gas(gas).map(|_| world.gas_amount(gas))
        });
        assert_eq!((held, loose), (None, Some(6.0)));
    }
}

#[test]
fn gas_flows_round_a_corner_after_its_source_and_stays_where_that_cannot_be_followed() {
    const HAIRPIN: [&str; 9] = [
        "############",
        "#..........#",
        "#..........#",
        "#########..#",
        "#..........#",
        "#..........#",
        "############",
        "#..........#",
        "############",
    ];
    for space in SPACES {
        let mut world = world(space, Look::Billow);
        build(&mut world, &HAIRPIN, Build::Tiles);
        world.place(CAR, at(space, [1.5, 2.0], 0.2), 0.0);
        world.add_gas(CAR, gas_over(space, 6.0)).unwrap();
        world.update(2.0);
        let (mut has_passed, far_end) = (false, at(space, [1.5, 5.0], 1.0));
        world.teleport(CAR, far_end, 0.0);
        run_with(&mut world, 6.0, 30.0, |world, _| has_passed |= area_between(world, [9.0, 11.0]) > 0.3);
        assert!(has_passed);
        assert_eq!([far_end, at(space, [1.5, 2.0], 1.0)].map(|point| concentration(&world, point)), [1.0, 0.0]);
        world.teleport(CAR, at(space, [1.5, 7.5], 1.0), 0.0);
        world.update(4.0);
        assert_eq!([far_end, at(space, [1.5, 7.5], 1.0)].map(|point| concentration(&world, point)), [1.0, 0.0]);
    }
}

#[test]
fn a_held_gas_owes_nothing_to_when_the_world_began_or_to_air_that_moves_elsewhere() {
    for space in SPACES {
        let [quiet, busy] = [false, true].map(|is_busy| {
            let mut world = world(space, Look::Billow);
            build(&mut world, &TWO_ROOMS, Build::Tiles);
            world.place(1, at(space, [1.2, 1.5], 2.0), 0.0);
            world.add_vent(1, VentSettings::default().with_flow(-0.5)).unwrap();
            if is_busy {
                world.place(2, at(space, [13.0, 2.0], 2.0), 0.0);
                world.add_vent(2, VentSettings::default().with_flow(3.0)).unwrap();
                world.update(0.777);
            }
            let gas = world.add_gas_at(at(space, [5.0, 5.0], 0.2), gas_over(space, 15.0)).unwrap();
            if is_busy {
                world.add_gas_at(at(space, [10.0, 5.0], 0.2), gas_over(space, 15.0).with_loose(true)).unwrap();
            }
            run(&mut world, 5.0, 30.0);
            balls(&world.smoke_of(gas))
        });
        assert_eq!(quiet, busy);
    }
}

#[test]
fn a_grenade_is_few_balls() {
    for (&look, most) in Look::ALL.iter().zip([250, 155]) {
        let mut world = on_a_floor(Space::ThreeD);
        world.tune(|settings| settings.with_look(look)).unwrap();
        world.add_gas_at([0.0, 0.2, 0.0], GasSettings::default()).unwrap();
        world.update(4.0);
        assert!(world.counts().particles == 150 && balls(&world).len() <= most, "{look:?}: {}", balls(&world).len());
    }
}

#[test]
fn tiles_that_turn_solid_squeeze_their_gas_out_and_never_through_a_wall() {
    let cases = SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]);
    for ((space, is_loose), side) in cases.flat_map(|case| [(case, 1), (case, 3)]) {
        let mut world = world(space, Look::Billow);
        let rows = (0..8).map(|row| if row % 7 == 0 { "#########" } else { "#.......#" });
        let level = world.add_level(Level::from_rows(rows, 1.0).with_roof(true)).unwrap();
        add_wall(&mut world, DOOR, at(space, [6.0, 4.0], 1.5), at(space, [0.0, 9.0], 5.0));
        let gas = world.add_gas_at(at(space, [4.5, 3.5], 0.2), gas_over(space, 15.0).with_loose(is_loose)).unwrap();
        world.update(3.0);
        let poured = world.gas_amount(gas);
        for is_solid in [true, false, true] {
            for tile in 0..side * side {
                assert_eq!(world.set_tile(level, [5 - tile % side, 3 + tile / side], is_solid), Outcome::Done);
            }
            world.update(1.0);
        }
        assert_near(world.gas_amount(gas), poured, 0.005 * poured);
        assert_eq!(area_between(&world, [6.0, 9.0]), 0.0);
    }
}

#[test]
fn a_smaller_volume_shrinks_a_held_gas_by_that_much_and_takes_nothing_out_of_the_air() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        let settings = GasSettings::default().with_volume(10.0).with_fill_seconds(0.0).with_rate(2.0);
        let gas = world.add_gas_at(at(space, [3.0, 3.0], 0.2), settings.with_loose(is_loose)).unwrap();
        world.update(4.0);
        let poured = world.gas_amount(gas);
        world.tune_gas(gas, |settings| settings.with_volume(0.0).with_rate(0.0)).unwrap();
        world.update(1.0);
        assert_near(world.gas_amount(gas), if is_loose { poured } else { poured - 10.0 }, 0.05);
    }
}

#[test]
fn boxes_that_meet_share_the_gas_between_them() {
    for space in SPACES {
        let mut world = on_a_floor(space);
        world.add_gas_at(at(space, [0.0, 0.0], 0.2), gas_over(space, 20.0)).unwrap();
        world.update(3.0);
        for x in [0.0, 0.25, 0.3, 0.75] {
            assert_near(area_between(&world, [-99.0, x]) + area_between(&world, [x, 99.0]), 20.0, 0.001);
        }
    }
}
