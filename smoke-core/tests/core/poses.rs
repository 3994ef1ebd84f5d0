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

/// The furthest that smoke which inherits all its velocity strays from a body at 20 m/s, once that is under way.
fn stray([ticks, frames]: [f64; 2], velocity: Option<Vec3>) -> f32 {
    let (mut world, place) =
        (World::new(Space::ThreeD), |time: f64| ((time * ticks + 0.3).floor() / ticks) as f32 * 20.0);
    let lasting = marker([0.0; 3]).with_emit_rate(50.0);
    let lasting = lasting.with_min_life_time(2.5).with_max_life_time(2.5);
    world.add_emitter(CAR, lasting.with_inherit_velocity(1.0).with_drag(0.0)).unwrap();
    world.place(CAR, Vec3::ZERO, 0.0);
    velocity.map(|velocity| world.set_velocity(CAR, velocity));
    let mut furthest = 0.0_f32;
    run_with(&mut world, 5.0, frames, |world, end| {
        let body = world.pose(CAR).unwrap();
        assert_eq!(body.velocity, velocity);
        if end > 3.0 {
            furthest = balls(world).iter().map(|ball| ball.center.distance(body.position)).fold(furthest, f32::max);
        }
        world.place(CAR, [place(end), 0.0], 0.0);
    });
    furthest
}

#[test]
fn smoke_keeps_up_with_a_body_that_moves_in_physics_ticks() {
    for rates in [[60.0, 144.0], [50.0, 60.0], [64.0, 60.0], [30.0, 240.0], [144.0, 60.0], [20.0, 60.0]] {
        assert!(stray(rates, None) < 3.0, "{rates:?}: {}", stray(rates, None));
        assert!(stray(rates, Some(Vec3::X * 20.0)) < 40.0 / rates[0] as f32, "{rates:?}");
    }
}

#[test]
fn a_body_that_moves_smoothly_or_has_stopped_passes_on_just_its_own_velocity() {
    let thrown = |place: fn(f64) -> f64| {
        let mut world = World::new(Space::ThreeD);
        let late = marker([0.0; 3]).with_emit_rate(0.0).with_bursts([TimedBurst::new(1.51, 1)]);
        world.add_emitter(CAR, late.with_inherit_velocity(1.0).with_drag(0.0)).unwrap();
        run_with(&mut world, 1.52, 100.0, |world, end| _ = world.place(CAR, [place(end) as f32, 0.0], 0.0));
        let before = mean_center(&world).x;
        world.update(0.5);
        2.0 * (mean_center(&world).x - before)
    };
    assert_near(thrown(|time| (9.0 * time).sin()), 9.0 * (9.0 * 1.515_f32).cos(), 0.02);
    assert_near(thrown(|time| (time.min(1.4) * 30.0).floor()), 0.0, 1e-4);
}

#[test]
fn a_collider_throws_smoke_at_its_own_speed_however_it_is_placed() {
    for (ticks, is_given) in [(144.0, false), (60.0, true), (60.0, false)] {
        let mut world = World::new(Space::ThreeD);
        world
            .add_collider(CAR, ColliderSettings::cuboid([1.0, 9.0, 9.0]).with_response(Response::Slide).with_stir(0.0))
            .unwrap();
        world.add_emitter_at([10.0, 0.0, 0.0], marker([0.0; 3]).with_duration(0.01).with_drag(0.0)).unwrap();
        is_given.then(|| world.set_velocity(CAR, [20.0, 0.0, 0.0]));
        run_with(&mut world, 1.0, 144.0, |world, end| {
            _ = world.place(CAR, [((end * ticks + 1e-3).floor() / ticks) as f32 * 20.0, 0.0], 0.0)
        });
        assert_near(mean_center(&world).x, 20.5, 0.6);
    }
}

#[test]
fn a_ribbon_ends_where_its_emitter_jumps_or_rests_and_a_new_one_begins() {
    #[derive(Default)]
    struct Strands(std::collections::BTreeMap<u32, Vec<f32>>);

    impl optics::Sink for Strands {
        fn take(&mut self, _: &[optics::Ball]) {}

        fn take_sprites(&mut self, sprites: &[optics::Sprite]) {
            sprites.iter().for_each(|sprite| self.0.entry(sprite.strand).or_default().push(sprite.center.z));
        }
    }

    let ribbon = EmitterSettings::default().with_orientation(Orientation::Ribbon).with_emit_per_unit(2.0);
    type Gap = fn(&mut World, EmitterId, bool);
    let gaps: [Gap; 5] = [
        |world, _, begins| _ = begins.then(|| world.teleport(CAR, [0.0, 0.0, 100.0], 0.0)),
        |world, id, begins| world.tune_emitter(id, |it| it.with_paused(begins)).unwrap(),
        |world, id, begins| world.tune_emitter(id, |it| it.with_intensity(f32::from(!begins))).unwrap(),
        |world, id, begins| if begins { world.stop_emitter(id) } else { world.restart_emitter(id) },
        |_, _, _| (),
    ];
    for (index, gap) in gaps.into_iter().enumerate() {
        let mut world = World::new(Space::ThreeD);
        let id = world.add_emitter(CAR, ribbon.clone()).unwrap();
        world.place(CAR, Vec3::ZERO, 0.0);
        if index == 0 {
            world.play(CAR, Effect::new([EffectPart::new("trail", ribbon.clone())]).unwrap()).unwrap();
        }
        run_with(&mut world, 0.2, 60.0, |world, end| _ = world.place(CAR, [0.0, 0.0, end as f32 * 20.0], 0.0));
        gap(&mut world, id, true);
        world.place(CAR, [0.0, 0.0, 100.0], 0.0);
        world.update(0.01);
        gap(&mut world, id, false);
        run_with(&mut world, 0.2, 60.0, |world, end| _ = world.place(CAR, [0.0, 0.0, 100.0 + end as f32 * 20.0], 0.0));
        let mut strands = Strands::default();
        optics::Source::visit(&world, &mut strands);
        let is_on_one_side = |along: &Vec<f32>| along.iter().all(|&z| (z < 50.0) == (along[0] < 50.0));
        let expected = if index < 4 { vec![true; 2] } else { vec![false] };
        assert_eq!(strands.0.values().map(is_on_one_side).collect::<Vec<_>>(), expected, "{index}");
    }
}
