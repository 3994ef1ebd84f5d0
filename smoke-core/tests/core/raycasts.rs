//! Shots and vision cones.

use proptest::prelude::*;
use proptest::sample::select;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_shot_in_a_room_ends_on_its_wall_and_the_normal_points_back_in(
        space in select(&SPACES[..]),
        how in select(&BUILDS[..]),
        from in [1.1..6.9_f32, 1.1..6.9],
        yaw in -3.2..3.2_f32,
    ) {
        let mut world = world(space, Look::Classic);
        build(&mut world, &TWO_ROOMS, how);
        let (from, way) = (at(space, from, 1.5), space.heading(yaw));
        let Hit { point, normal, entity, .. } = world.raycast(from, from + 50.0 * way).unwrap();
        let offset = point - at(space, [4.0, 4.0], 1.5);
        prop_assert!((2.98..3.0).contains(&offset.abs().max_element()), "{}", point);
        prop_assert!((offset.dot(normal) + 3.0).abs() < 0.02 && normal.dot(way) < 0.0, "{} at {}", normal, point);
        prop_assert_eq!(entity.is_some(), how == Build::Walls);
        prop_assert_eq!(world.raycast(point, from), None);
        prop_assert!(world.raycast(point, point + way).is_some(), "a second shot gets no further");
    }

    #[test]
    fn a_ball_that_moves_by_rays_stays_in_its_room_as_it_comes_to_rest(
        space in select(&SPACES[..]),
        how in select(&BUILDS[..]),
        [yaw, pull] in [-3.2..3.2_f32, -3.2..3.2],
        dt in 0.002..0.03_f32,
        goes_to_the_hit: bool,
    ) {
        let mut world = world(space, Look::Classic);
        build(&mut world, &TWO_ROOMS, how);
        let middle = at(space, [4.0, 4.0], 1.5);
        let rise = at(space, [4.0, 4.0], 2.5) - middle;
        let (mut ball, mut velocity) = (middle, 9.0 * space.heading(yaw));
        for _ in 0..1500 {
            velocity += (4.0 * space.heading(pull) - 9.8 * rise) * dt;
            match world.raycast(ball, ball + velocity * dt) {
                Some(hit) => {
                    velocity = 0.4 * (velocity - 2.0 * velocity.dot(hit.normal) * hit.normal);
                    ball = if goes_to_the_hit { hit.point } else { ball };
                }
                None => ball += velocity * dt,
            }
            prop_assert!((ball - middle).abs().max_element() < 3.0 && (ball - middle).dot(rise).abs() < 1.5, "{}", ball);
        }
    }

    #[test]
    fn a_point_is_in_a_cone_if_it_is_in_its_polygon(space in select(&SPACES[..]), yaw in -3.2..3.2_f32, angle in 0.3..6.0_f32) {
        let (mut world, eye) = (world(space, Look::Classic), at(space, [3.0, 4.0], 1.5));
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        let seen = |point| world.sight().visibility_in_cone(eye, yaw, angle, 3.5, point);
        let corners: Vec<Vec3> = world.sight().polygon(eye, yaw, angle, 3.5, 0.3, 9).collect();
        for &corner in &corners[2..9] {
            prop_assert_eq!([0.98, 1.02].map(|share| seen(eye.lerp(corner, share))), [1.0, 0.0]);
        }
        prop_assert_eq!([0.49, 0.51].map(|share| seen(eye + space.heading(yaw + share * angle))), [1.0, 0.0]);
    }
}

#[test]
fn a_shot_leaves_its_own_truck_passes_a_hedge_and_ends_at_glass() {
    let mut world = World::new(Space::ThreeD);
    for (entity, z, stops) in [(1, 0.0, Stops::All), (2, 5.0, Stops::Sight), (3, 10.0, Stops::Smoke)] {
        world.add_wall(entity, WallSettings::default().with_stops(stops)).unwrap();
        world.place(entity, [0.0, 0.0, z], 0.3);
    }
    let hit = world.raycast(Vec3::ZERO, Vec3::Z * 20.0).unwrap();
    assert_eq!(hit.entity, Some(3));
    assert!(hit.normal.distance(-Space::ThreeD.heading(0.3)) < 1e-5);
    assert_eq!(world.raycast(Vec3::ZERO, Vec3::NAN), None);
}

#[test]
fn tiles_have_a_floor_and_no_roof_unless_they_are_told_otherwise() {
    let ends = |level: Level| {
        let (mut world, eye) = (World::new(Space::ThreeD), Vec3::new(1.5, 1.0, 1.5));
        world.add_level(level).unwrap();
        [-9.0, 9.0].map(|rise| world.raycast(eye, eye + Vec3::Y * rise).map(|hit| hit.point.y.round()))
    };
    let room = || Level::from_rows(["###", "#.#", "###"], 1.0);
    assert_eq!(ends(room()), [Some(0.0), None]);
    assert_eq!(ends(room().with_floor(false).with_roof(true)), [None, Some(3.0)]);
}

#[test]
fn a_ray_from_the_floor_runs_along_it_and_short_steps_do_not_pass_a_wall() {
    for how in BUILDS {
        let mut world = world(Space::ThreeD, Look::Classic);
        build(&mut world, &TWO_ROOMS, how);
        let start = Vec3::new(2.0, 0.0, 4.2);
        assert_eq!(world.raycast(start, start + Vec3::ONE), None, "{how:?}");
        let mut places = (0..6000).map(|step| start + Vec3::X * (0.001 * step as f32));
        let stop = places.find(|&place| world.raycast(place, place + Vec3::X * 0.001).is_some());
        assert!(stop.is_some_and(|stop| (6.99..7.0).contains(&stop.x)), "{how:?} {stop:?}");
    }
}
