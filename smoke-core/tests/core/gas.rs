use proptest::prelude::*;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_full_room_has_no_clear_ray_along_a_wall(
        size in [2.0..7.0_f32, 2.0..7.0],
        (height, turn, origin) in (2.0..3.5_f32, 0.0..1.6_f32, [-9.0..9.0_f32, -9.0..9.0]),
        source in [0.05..0.95_f32, 0.05..0.95],
        space in prop::sample::select(&SPACES[..]),
        look in prop::sample::select(Look::ALL),
    ) {
        let on_ground = |x: f32, y: f32| (Vec2::from(origin) + Vec2::from_angle(turn).rotate(Vec2::new(x, y))).to_array();
        let corners = |inset: f32| [(inset, inset), (size[0] - inset, inset), (size[0] - inset, size[1] - inset), (inset, size[1] - inset)].map(|(x, y)| on_ground(x, y));
        let mut world = world(space, look);
        let slabs = [-0.5, height + 0.5].into_iter().filter(|_| !space.is_2d());
        let level = slabs.fold(Level::new(), |level, y| level.with_box([0.0, y, 0.0], [99.0, 1.0, 99.0]));
        world.add_level(level.with_polygon(corners(0.0)).with_height(height)).unwrap();
        world.add_gas_at(at(space, on_ground(source[0] * size[0], source[1] * size[1]), 0.1), gas_over(space, 80.0)).unwrap();
        world.update(3.0);
        for (side, y) in (0..4).flat_map(|side| [0.1, 0.5 * height, height - 0.1].map(|y| (side, y))) {
            let [from, to] = [side, (side + 1) % 4].map(|corner| at(space, corners(0.1)[corner], y));
            prop_assert!(world.transmittance(from, to) < 0.15, "{} from {} to {}", world.transmittance(from, to), from, to);
            prop_assert!(concentration(&world, from) > 0.5, "{} at {}", concentration(&world, from), from);
        }
    }

    #[test]
    fn a_gas_fills_the_same_space_at_any_frame_rate(
        space in prop::sample::select(&SPACES[..]),
        how in prop::sample::select(&BUILDS[..]),
        (area, buoyancy, seconds) in (5.0..70.0_f32, -1.0..1.0_f32, 0.2..3.0),
        fps in prop::sample::select(&[0.2, 10.0, 30.0, 144.0][..]),
    ) {
        let [a, b] = [60.0, fps].map(|fps| {
            let mut world = world(space, Look::Billow);
            build(&mut world, &rooms_with_a_doorway(), how);
            let gas = gas_over(space, area).with_buoyancy(buoyancy).with_duration(2.0);
            world.add_gas_at(at(space, [5.2, 3.1], 0.3), gas).unwrap();
            run(&mut world, seconds, fps);
            balls(&world)
        });
        prop_assert!(!a.is_empty());
        prop_assert_eq!(a, b);
    }
}

#[test]
fn a_metre_of_gas_lets_about_a_tenth_through_in_either_look() {
    for (space, &look) in SPACES.into_iter().flat_map(|space| Look::ALL.iter().map(move |look| (space, look))) {
        let mut world = world(space, look);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        let gas = world.add_gas_at(at(space, [3.0, 3.0], 0.2), gas_over(space, 50.0)).unwrap();
        world.update(3.0);
        let metres = |world: &World| -> Vec<f32> {
            let start = |i: u16| {
                at(space, [1.1 + 0.4 * f32::from(i % 13), 1.1 + 0.58 * f32::from(i % 11)], 0.1 + 0.4 * f32::from(i % 8))
            };
            (0..1144).map(|i| world.transmittance(start(i), start(i) + Vec3::X * 0.998)).collect()
        };
        let depth = |all: &[f32]| all.iter().map(|through| -through.ln()).sum::<f32>() / all.len() as f32;
        let most = metres(&world).into_iter().fold(0.0, f32::max);
        let middle = world.transmittance(at(space, [2.0, 3.0], 1.2), at(space, [6.0, 3.0], 1.2)).powf(0.25);
        assert!((0.05..0.15).contains(&middle) && most <= 0.4, "{space:?} {look:?}: {middle}, at most {most}");
        world.tune_gas(gas, |gas| gas.with_thickness(0.0)).unwrap();
        assert_eq!((depth(&metres(&world)), concentration(&world, at(space, [4.0, 4.0], 1.0))), (0.0, 1.0));
    }
}

#[test]
fn gas_keeps_its_volume_down_a_corridor_and_pours_at_a_steady_rate() {
    for space in SPACES {
        let (mut world, open) = (world(space, Look::Classic), format!("#{}#", ".".repeat(60)));
        build(&mut world, &["#".repeat(62), open.clone(), open, "#".repeat(62)], Build::Tiles);
        world.add_gas_at(at(space, [1.3, 2.0], 0.2), gas_over(space, 60.0).with_fill_seconds(4.0)).unwrap();
        let length = |world: &World| {
            (0..240).filter(|&i| concentration(world, at(space, [1.1 + 0.25 * i as f32, 2.0], 1.5)) > 0.5).count()
                as f32
                / 4.0
        };
        world.update(2.2);
        assert_near(length(&world), 16.0, 2.0);
        world.update(2.3);
        assert_near(length(&world), 30.5, 1.5);
    }
}

#[test]
fn gas_that_has_no_room_waits_and_pours_on_when_a_tile_opens_with_nothing_popping() {
    for space in SPACES {
        let mut world = world(space, Look::Billow);
        let level = world.add_level(Level::from_rows(TWO_ROOMS, 1.0).with_roof(true)).unwrap();
        world.add_gas_at(at(space, [3.0, 3.0], 0.2), gas_over(space, 60.0)).unwrap();
        let beyond = at(space, [10.0, 3.5], 1.0);
        run(&mut world, 4.0, 60.0);
        assert_eq!(world.density(beyond), 0.0);
        for is_solid in [false, true] {
            world.set_tile(level, [7, 3], is_solid);
            let mut last = world.density(beyond);
            run_with(&mut world, 1.8, 60.0, |world, _| {
                assert_near(world.density(beyond), std::mem::replace(&mut last, world.density(beyond)), 0.5);
                assert_eq!(concentration(world, at(space, [2.0, 5.0], 1.0)), 1.0);
            });
            assert_eq!(concentration(&world, beyond), 1.0);
        }
    }
}

#[test]
fn a_door_that_shuts_before_the_gas_comes_holds_it() {
    for (space, frames) in SPACES.into_iter().flat_map(|space| [5, 9, 14, 21].map(|frames| (space, frames))) {
        let mut world = world(space, Look::Classic);
        build(&mut world, &rooms_with_a_doorway(), Build::Tiles);
        world.add_gas_at(at(space, [1.5, 6.0], 0.2), gas_over(space, 80.0)).unwrap();
        run(&mut world, f64::from(frames) / 60.0, 60.0);
        world.add_wall(9, WallSettings::cuboid(at(space, [0.05, 1.0], 3.0))).unwrap();
        world.place(9, at(space, [7.5, 3.5], 1.5), 0.0);
        let across = [1.1, 6.9].map(|y| at(space, [8.3, y], 1.0));
        run_with(&mut world, 2.0, 60.0, |world, _| assert_eq!(world.transmittance(across[0], across[1]), 1.0));
    }
}

#[test]
fn gas_follows_its_source_and_stays_when_that_is_removed() {
    let mut world = on_a_floor(Space::ThreeD);
    let gas = world.add_gas(CAR, GasSettings::default()).unwrap();
    run_with(&mut world, 4.0, 30.0, |world, t| _ = world.place(CAR, [10.0 * (t as f32 - 2.0).max(0.0), 0.1, 0.0], 0.0));
    world.remove(CAR);
    run(&mut world, 2.0, 30.0);
    assert_eq!(world.density([0.0, 1.0, 0.0]), 0.0);
    let found: Vec<_> = world.gases_at([22.0, 1.0, 0.0]).map(|it| (it.gas, it.owner, it.concentration)).collect();
    assert_eq!(found, [(gas, Some(CAR), 1.0)]);
}

#[test]
fn buoyancy_and_wind_lean_a_gas() {
    let hall = Level::from_tiles([60, 60], 1.0, |_, _| false)
        .with_roof(true)
        .with_height(5.0)
        .with_position([-30.0, 0.0, -30.0]);
    let [heavy, plain, light, blown] = [(-1.0, 0.0), (0.0, 0.0), (1.0, 0.0), (0.0, 4.0)].map(|(buoyancy, wind)| {
        let mut world = world(Space::ThreeD, Look::Billow);
        world.tune(|settings| settings.with_wind([wind, 0.0, 0.0])).unwrap();
        world.add_level(hall.clone()).unwrap();
        world.add_gas_at([0.0, 0.1, 0.0], GasSettings::default().with_buoyancy(buoyancy)).unwrap();
        world.update(3.0);
        mean_center(&world)
    });
    assert!(heavy.y < 0.7 && (1.0..1.8).contains(&plain.y) && light.y > 3.7, "{heavy} {plain} {light}");
    assert!(plain.x.abs() < 0.5 && blown.x > 1.5, "{plain} {blown}");
}

#[test]
fn gas_churns_while_its_concentration_is_steady_and_then_thins_from_its_rim() {
    let mut world = on_a_floor(Space::ThreeD);
    let id = world.add_gas_at([0.0, 0.1, 0.0], GasSettings::default().with_duration(5.0)).unwrap();
    let points = [Vec3::new(0.0, 0.5, 0.0), Vec3::new(4.2, 0.5, 0.0), Vec3::new(5.0, 0.5, 0.0)];
    world.update(3.0);
    let before = (points.map(|point| concentration(&world, point)), world.density(points[1]));
    world.update(2.0);
    assert_eq!(points.map(|point| concentration(&world, point)), before.0);
    assert_ne!(world.density(points[1]), before.1);
    world.update(1.5);
    let [middle, rim, _] = points.map(|point| concentration(&world, point));
    assert!(middle > 0.9 && rim < 0.8 * before.0[1], "{middle} {rim} {before:?}");
    let events = run(&mut world, 1.6, 10.0);
    assert!(matches!(events[..], [Event::GasFinished { entity: None, gas, kind, .. }] if gas == id && kind == "smoke"));
    assert!(world.gas(id).is_none() && world.counts().particles == 0);
}

#[test]
fn each_entering_has_one_leaving_however_it_ends() {
    let endings: [fn(&mut World, GasId); 7] = [
        |world, _| _ = world.teleport(COP, [50.0, 0.0, 0.0], 0.0),
        |world, _| world.untag(COP, "enemy"),
        |world, _| world.remove(COP),
        |world, gas| world.stop_gas(gas),
        |world, gas| world.remove_gas(gas),
        |world, _| world.replace(World::new(Space::ThreeD)),
        |world, _| _ = world.update(1e9),
    ];
    for (case, end) in endings.into_iter().enumerate() {
        let mut world = on_a_floor(Space::ThreeD);
        let gas =
            world.add_gas_at([0.0, 0.1, 0.0], GasSettings::default().with_kind("tear").with_thickness(0.0)).unwrap();
        world.tag(COP, "enemy");
        world.tag(CAR, "friend");
        world.place(COP, [2.0, 0.0, 0.0], 0.0);
        let mut events = run(&mut world, 2.0, 10.0);
        end(&mut world, gas);
        events.extend(world.events());
        events.extend(run(&mut world, 4.0, 10.0));
        let about_gas = events.iter().filter_map(|event| match *event {
            Event::GasEntered { entity, kind, .. } | Event::GasLeft { entity, kind, .. } => {
                Some(format!("{} {entity} {kind}", event.name()))
            }
            _ => None,
        });
        assert_eq!(about_gas.collect::<Vec<_>>(), ["gas.entered 2 tear", "gas.left 2 tear"], "{case}");
    }
}

#[test]
fn an_impossible_gas_is_refused_by_its_cause() {
    let refusal = |gas| World::new(Space::ThreeD).add_gas_at([0.0; 3], gas).unwrap_err().to_string();
    assert!(refusal(GasSettings::default().with_volume(1e9)).contains("at most 16,000 m³"));
    assert!(refusal(GasSettings::default().with_buoyancy(2.0)).contains("`buoyancy`"));
    assert!(refusal(GasSettings::default().with_kind("x".repeat(32))).contains("31 bytes"));
}
