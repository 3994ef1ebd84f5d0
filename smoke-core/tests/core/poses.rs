//! Whole rotations, mirroring, and velocities that the game gives.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3, Quat};
use proptest::prelude::*;
use smoke_core::*;

use crate::support::*;

/// Particles that stay where they are born.
fn marker(offset: [f32; 3]) -> EmitterSettings {
    let still = EmitterSettings::default().with_shape(Shape::Point).with_rise(0.0).with_offset(offset);
    still.with_emit_rate(600.0).with_fade_in(0.0).with_min_life_time(9.0)
}

/// Where an offset lies on an entity at the origin.
fn place_of<const N: usize>(space: Space, offset: [f32; 3], facing: impl Facing<N>) -> Vec3 {
    let mut world = World::new(space);
    world.add_emitter(CAR, marker(offset)).unwrap();
    assert_eq!(world.place(CAR, Vec3::ZERO, facing), Outcome::Done);
    world.update(0.01);
    mean_center(&world)
}

#[test]
fn a_plane_that_flies_a_loop_keeps_its_smoke_on_the_same_wing() {
    for fps in [10.0, 60.0] {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter(CAR, marker([5.0, 0.0, 0.0])).unwrap();
        run_with(&mut world, 2.0, fps, |world, end| {
            let turn = Quat::from_rotation_x(-PI * end as f32);
            world.place(CAR, turn * Vec3::NEG_Y * 30.0, turn);
        });
        assert!(balls(&world).len() > 1000);
        balls(&world).iter().for_each(|ball| assert_near(ball.center.x, 5.0, 1e-3));
    }
}

#[test]
fn a_barrel_roll_lays_an_even_helix_at_any_frame_rate() {
    let helix = |fps| {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter(CAR, marker([5.0, 0.0, 0.0])).unwrap();
        world.place(CAR, Vec3::ZERO, 0.0);
        run_with(&mut world, 1.0, fps, |world, end| {
            world.place(CAR, Vec3::Z * end as f32, Quat::from_rotation_z(TAU * end as f32));
        });
        balls(&world)
    };
    for Vec3 { x, y, z } in [3.0, 144.0].into_iter().flat_map(helix).map(|ball| ball.center) {
        assert_close(Vec3::new(x, y, 0.0), Vec3::new((TAU * z).cos(), (TAU * z).sin(), 0.0) * 5.0, 1e-3);
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_rotation_and_any_mirroring_scale_take_an_offset_where_the_engine_does(
        (yaw, roll) in (-4f32..4.0, -4f32..4.0),
        pitch in prop_oneof![-4f32..4.0, Just(FRAC_PI_2), Just(-FRAC_PI_2)],
        signs in prop::array::uniform3(prop::sample::select(vec![-1f32, 1.0])),
    ) {
        let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch) * Quat::from_rotation_z(roll);
        let (offset, signs) = (Vec3::new(1.0, 2.0, 3.0), Vec3::from(signs));
        assert_close(place_of(Space::ThreeD, offset.into(), turn), turn * offset, 1e-4);
        let scaled = |turn| (Mat3::from_quat(turn) * Mat3::from_diagonal(signs * offset)).to_cols_array_2d();
        assert_close(place_of(Space::ThreeD, offset.into(), scaled(turn)), turn * (signs * offset), 1e-4);
        let flat = Quat::from_rotation_z(roll);
        assert_close(place_of(Space::YUp, offset.into(), scaled(flat)), (flat * (signs * offset)).with_z(0.0), 1e-4);
    }
}

#[test]
fn a_mirrored_ship_keeps_its_funnel_on_top() {
    let (funnel, expected) = ([20.0, 30.0, 0.0], Vec3::new(-20.0, 30.0, 0.0));
    assert_close(place_of(Space::YUp, funnel, Mirrored::new(PI)), expected, 1e-4);
    assert_close(place_of(Space::YDown, funnel, Mirrored::when(true, [-1.0, 0.0])), expected, 1e-4);
    assert_close(place_of(Space::YUp, funnel, Quat::from_rotation_y(PI)), expected, 1e-4);
    assert_close(place_of(Space::ThreeD, funnel, Mirrored::new(0.0)), expected, 1e-4);
    assert_close(place_of(Space::YUp, funnel, Mirrored::when(false, PI)), Vec3::new(-20.0, -30.0, 0.0), 1e-4);
}

#[test]
fn a_ship_that_flips_sprays_no_arc_and_takes_its_local_smoke_along() {
    for (local, left_behind) in [(false, 60), (true, 0)] {
        let mut world = World::new(Space::YUp);
        world.add_emitter(CAR, marker([20.0, 30.0, 0.0]).with_local(local)).unwrap();
        for faces_left in [false, true] {
            world.place(CAR, [0.0, 0.0], Mirrored::when(faces_left, if faces_left { PI } else { 0.0 }));
            world.update(0.1);
        }
        let near = |x| balls(&world).iter().filter(|ball| ball.center.distance(Vec3::new(x, 30.0, 0.0)) < 0.01).count();
        assert_eq!((near(20.0), near(-20.0)), (left_behind, 120 - left_behind));
    }
}

#[test]
fn a_rotation_that_is_not_finite_is_ignored_and_one_of_no_length_keeps_the_last() {
    let mut world = World::new(Space::ThreeD);
    world.place(CAR, Vec3::ZERO, Mirrored::new(Quat::from_rotation_z(1.0)));
    let before = world.pose(CAR);
    assert!(world.place(CAR, Vec3::ZERO, [0.0, f32::NAN, 0.0, 1.0]).is_ignored());
    assert!(world.set_velocity(CAR, [f32::INFINITY, 0.0]).is_ignored());
    assert_eq!((world.place(CAR, Vec3::ZERO, [0.0; 4]), world.pose(CAR)), (Outcome::Done, before));
}

#[test]
fn smoke_keeps_up_with_a_body_that_moves_in_physics_ticks_if_its_velocity_is_given() {
    let furthest = |forgets: bool| {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter(CAR, marker([0.0; 3]).with_inherit_velocity(1.0).with_drag(0.0)).unwrap();
        world.place(CAR, Vec3::ZERO, 0.0);
        world.set_velocity(CAR, [20.0, 0.0, 0.0]);
        if forgets {
            world.clear_velocity(CAR);
        }
        run_with(&mut world, 1.0, 144.0, |world, end| {
            _ = world.place(CAR, [(end * 60.0).floor() as f32 / 3.0, 0.0], 0.0)
        });
        balls(&world).iter().map(|ball| (ball.center.x - 20.0).abs()).fold(0.0, f32::max)
    };
    assert!(furthest(false) < 0.334 && furthest(true) > 10.0, "{} {}", furthest(false), furthest(true));
}
