//! Rays and triangles that are far longer than a room.

use proptest::prelude::*;
use proptest::sample::select;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_ray_of_any_length_ends_at_the_wall_that_a_short_one_does(
        space in select(&SPACES[..]),
        how in select(&BUILDS[..]),
        (yaw, rise) in (-3.2..3.2_f32, -1.0..1.0_f32),
        length in select(vec![300.0, 1e4, 1e6, 1e7, 1e9, 1e30]),
    ) {
        let mut world = world(space, Look::Classic);
        build(&mut world, &TWO_ROOMS, how);
        let (eye, way) = (at(space, [4.2, 3.9], 1.5), (space.heading(yaw) + at(space, [0.0; 2], rise)).normalize());
        let (short, far) = (world.raycast(eye, eye + 20.0 * way).unwrap(), eye + length * way);
        let long = world.raycast(eye, far).unwrap();
        prop_assert!(long.point.distance(short.point) < 0.004, "{:?} {:?}", long, short);
        prop_assert_eq!([world.visibility(eye, far), world.visibility(far, eye)], [0.0; 2]);
        let seen = [20.0, length].map(|range| world.sight().distance(eye, yaw, range, 0.3));
        prop_assert!((seen[0] - seen[1]).abs() < 0.004, "{:?}", seen);
    }

    #[test]
    fn no_ray_passes_between_two_wide_triangles(
        half in select(vec![30.0_f32, 1000.0, 50_000.0]),
        slopes in [-0.4..0.4_f32, -0.4..0.4],
        rays in prop::collection::vec((-20.0..20.0_f32, [-3.0..3.0_f32, 0.2..3.0, -3.0..3.0]), 50),
    ) {
        let on_the_slope = |x: f32, z: f32| Vec3::new(x, slopes[0] * x + slopes[1] * z, z);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| on_the_slope(x * half, z * half));
        let mut world = World::new(Space::ThreeD);
        world.add_level(Level::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])).unwrap();
        for (along, [x, y, z]) in rays {
            let (target, way) = (on_the_slope(along, along), on_the_slope(x, z) + Vec3::Y * y);
            prop_assert_eq!(world.visibility(target + way, target - way), 0.0);
            prop_assert!(world.raycast(target + way, target - way).is_some());
        }
    }

    #[test]
    fn no_ray_passes_where_two_long_segments_meet(ends in [0.1..3.0_f32, -3.0..-0.1], corner in [-5.0..5.0_f32, -5.0..5.0]) {
        let (mut world, corner) = (world(Space::YUp, Look::Classic), Vec2::from(corner));
        let [a, b] = ends.map(|angle| corner + Vec2::from_angle(angle) * 8000.0);
        world.add_level(Level::new().with_segment(a, corner).with_segment(corner, b)).unwrap();
        for step in -20..20 {
            let y = corner.y + 2e-5 * step as f32;
            prop_assert_eq!(world.visibility([corner.x - 1.0, y], [corner.x + 1.0, y]), 0.0);
        }
    }
}

#[test]
fn a_shot_from_far_away_ends_at_the_wall_too() {
    let mut world = World::new(Space::ThreeD);
    world.add_level(Level::new().with_box([0.0, 1.0, 3.05], [4.0, 2.0, 0.1])).unwrap();
    for distance in [1e3, 1e6, 1e9] {
        let hit = world.raycast([0.5, 1.0, -distance], [0.5, 1.0, distance]).unwrap();
        assert_close(hit.point, Vec3::new(0.5, 1.0, 3.0), 0.005);
        assert_eq!(world.raycast([2.01, 1.0, -distance], [2.01, 1.0, distance]), None);
    }
}
