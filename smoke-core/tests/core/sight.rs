use proptest::prelude::*;
use smoke_core::optics::{Ball, Profile, Sink, Source};
use smoke_core::*;

use crate::support::*;

struct Still(Vec<Ball>);

impl Source for Still {
    fn visit(&self, sink: &mut dyn Sink) {
        sink.take(&self.0);
    }
}

/// One motionless white sprite of radius 2 at the origin, at this alpha.
fn lone_ball(alpha: f32) -> World {
    let mut world = World::new(Space::ThreeD);
    let ball =
        EmitterSettings::default().with_emit_rate(0.0).with_bursts([TimedBurst::new(0.0, 1)]).with_shape(Shape::Point);
    let ball = ball.with_rise(0.0).with_min_size(4.0).with_min_life_time(99.0).with_fade_in(0.0).with_fade_out(0.0);
    world.add_emitter(9, ball.with_color([1.0, 1.0, 1.0, alpha])).unwrap();
    world.update(0.1);
    world
}

#[test]
fn layers_combine_as_the_picture_does() {
    let through = |balls: &[(Layer, f32)]| {
        let balls = balls.iter().map(|&(layer, strength)| Ball::new(layer, Vec3::Y, 2.0, strength)).collect();
        transmittance(&Still(balls), [-9.0, 0.0], [9.0, 0.0])
    };
    let q = 0.75f32;
    assert_eq!(through(&[]), 1.0);
    assert_eq!(through(&[(Layer::Flash, 1.0)]), 1.0);
    assert_near(through(&[(Layer::Bottom, 0.5); 2]), 1.0 - 0.75 * 0.7 * q * q, 1e-4);
    assert_near(through(&[(Layer::Top, 1.0); 9]), 0.6, 1e-4);
    assert_near(through(&[(Layer::Sprite, 0.5); 2]), (1.0 - 0.5 * q * q * q).powi(2), 1e-4);
}

#[test]
fn a_chords_share_is_the_sum_of_the_density_along_it() {
    for profile in [Profile::WIDE, Profile::TIGHT, Profile::BILLOW] {
        for end in [-0.7, -0.2, 0.0, 0.4, 0.9, 1.0] {
            let steps = ((end + 1.0) * 1000.0) as usize;
            let along = (0..steps).map(|step| (step as f32 + 0.5) / 1000.0 - 1.0);
            let sum = along.map(|s| profile.density(1.0 - s * s)).sum::<f32>() / 1000.0;
            assert_near(sum, profile.stamp(1.0) * (profile.share_to(end) + 0.5), 0.003);
        }
    }
}

#[test]
fn a_segment_that_ends_inside_a_ball_gets_its_share() {
    let world = lone_ball(0.8);
    assert_near(world.transmittance([-5.0, 0.0, 0.0], [0.0, 0.0, 0.0]), 0.6, 1e-3);
    assert_eq!(world.transmittance([-5.0, 0.0, 0.0], [-2.0, 0.0, 0.0]), 1.0);
    assert_eq!(world.transmittance([0.0, 0.0, 0.0], [0.0, 0.0, 0.0]), 1.0);
    assert_near(world.transmittance_from_above([0.0, -50.0, 0.0]), 0.2, 1e-3);
    assert_near(world.density([0.0, 0.0, 0.0]), 0.8 * 1.0186 / 2.0, 1e-3);
    assert_eq!(world.density([0.0, 2.0, 0.0]), 0.0);
}

#[test]
fn a_carve_takes_all_or_none_by_distance_and_closes_with_the_square_of_time() {
    let strength = |distance: f32, seconds: f64| {
        let mut world = lone_ball(1.0);
        world.carve([-9.0, distance, 0.0], [9.0, distance, 0.0], 1.0, 2.0);
        world.update(seconds);
        balls(&world).first().map_or(0.0, |ball| ball.strength)
    };
    assert_eq!([strength(2.0, 0.0), strength(3.0, 0.0)], [0.0, 1.0]);
    assert_near(strength(2.5, 0.0), 0.5, 1e-4);
    assert_near(strength(0.0, 1.0), 0.25, 1e-4);
    assert_eq!(strength(0.0, 2.0), 1.0);
}

#[test]
fn a_blast_shows_in_the_hole_that_it_opens_but_a_later_beam_cuts_it() {
    let mut world = World::new(Space::YUp);
    world.explosion([0.0, 0.0], 60.0);
    world.carve([0.0, 0.0], [0.0, 0.0], 200.0, 5.0);
    run(&mut world, 0.1, 144.0);
    assert_eq!(balls(&world).len(), 32);
    world.carve([0.0, 0.0], [0.0, 0.0], 200.0, 5.0);
    assert_eq!(balls(&world), []);
}

#[test]
fn a_watcher_does_not_flicker_between_the_two_thresholds() {
    let mut world = lone_ball(1.0);
    world.watch(COP, CAR);
    let mut look_with = |seen: f32| {
        let y = 2.0 * (1.0 - (1.0 - seen).cbrt()).sqrt();
        world.place(COP, [-9.0, y, 0.0], 0.0);
        world.place(CAR, [9.0, y, 0.0], 0.0);
        world.update(0.01);
        (world.events().len(), world.sees(COP, CAR))
    };
    let seen = [0.31, 0.29, 0.39, 0.2, 0.41, 0.31].map(&mut look_with);
    assert_eq!(seen, [(0, true), (1, false), (0, false), (0, false), (1, true), (0, true)]);
}

#[test]
fn answers_follow_every_change_to_the_smoke() {
    let changes: [fn(&mut World); 6] = [
        |world| _ = world.update(0.3),
        |world| _ = world.carve([0.0, 0.0], [0.0, 0.0], 50.0, 1.0),
        |world| _ = world.shift_origin([1.0, 1.0]),
        |world| world.tune(|settings| settings.with_look(Look::Billow)).unwrap(),
        |world| world.tune_screen(CAR, |settings| settings.with_blind_radius(1.0)).unwrap(),
        |world| world.clone_from(&World::new(Space::YUp)),
    ];
    for change in changes {
        let (mut world, mut answers) = (busy_after(Space::YUp, 70), [0.0; 30]);
        let rays: Vec<_> = (0..30).map(|y| ([-20.0, y as f32 - 15.0], [20.0, y as f32 - 15.0])).collect();
        world.transmittances(&rays, &mut answers);
        let before = answers;
        change(&mut world);
        world.transmittances(&rays, &mut answers);
        assert_ne!(answers, before);
        assert!(rays.iter().zip(answers).all(|(&(from, to), answer)| answer == transmittance(&world, from, to)));
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_index_gives_the_very_answers_of_testing_every_particle(
        (flat, billow, frames, far) in (any::<bool>(), any::<bool>(), 1u32..100, prop_oneof![Just(0f32), 0f32..1e5]),
        rays in prop::collection::vec([[-15f32..15.0, -3f32..8.0, -15f32..15.0], [-15f32..15.0, -3f32..8.0, -15f32..15.0]], 60),
    ) {
        let mut world = busy_after(if flat { Space::YUp } else { Space::ThreeD }, frames);
        world.tune(|settings| settings.with_look(if billow { Look::Billow } else { Look::Classic })).unwrap();
        world.shift_origin([far, far]);
        let place = |[x, y, z]: [f32; 3]| Vec3::new(x + far, y + far, if flat { 0.0 } else { z });
        let rays: Vec<_> = rays.into_iter().map(|[from, to]| (place(from), place(to))).collect();
        let mut answers = [0.0; 60];
        world.transmittances(&rays, &mut answers);

        for (&(from, to), answer) in rays.iter().zip(answers) {
            prop_assert_eq!(answer, transmittance(&world, from, to));
        }
        for &(point, _) in &rays[..8] {
            // A fresh copy has no index, and scans for its first few answers.
            let fresh = world.clone();
            prop_assert_eq!(world.density(point), fresh.density(point));
            prop_assert_eq!(world.transmittance_from_above(point), fresh.transmittance_from_above(point));
        }
    }

    #[test]
    fn blinding_finds_just_whom_testing_every_pair_finds(
        cars in prop::collection::vec(([-60f32..60.0, -60f32..60.0], -3f32..3.0, 0f32..15.0), 1..8),
        cops in prop::collection::vec([-70f32..70.0, -70f32..70.0], 0..300),
    ) {
        let mut world = World::new(Space::ThreeD);
        for (cop, [x, z]) in (100..).zip(&cops) {
            world.tag(cop, if cop % 5 == 0 { "ally" } else { "enemy" });
            world.place(cop, [*x, 3.0, *z], 0.0);
        }
        for (car, &(_, _, radius)) in (0..).zip(&cars) {
            world.add_screen(car, ScreenSettings::default().with_blind_radius(radius)).unwrap();
        }
        world.deploy_all();
        run_with(&mut world, 1.6, 10.0, |world, end| {
            for (car, &([x, z], bend, _)) in (0..).zip(&cars) {
                world.place(car, Vec3::new(x, 0.0, z) + Space::ThreeD.heading(bend * end as f32) * 20.0, 0.0);
            }
        });
        for screen in world.screens() {
            let reach = screen.recipe().blind_radius;
            let covers = |at: Vec2| screen.puffs().any(|puff| at.distance(Vec2::new(puff.position.x, puff.position.z)) <= reach);
            let inside: Vec<u64> = (100..).zip(&cops).filter(|&(cop, &at)| cop % 5 != 0 && covers(at.into())).map(|(cop, _)| cop).collect();
            prop_assert_eq!(screen.blinded(), inside);
        }
    }
}

#[test]
fn many_threads_may_ask_of_one_world() {
    let world = busy_after(Space::ThreeD, 60);
    let look = |world: &World| (0..40).map(|z| world.transmittance([-20.0, 1.0, 0.0], [20.0, 1.0, z as f32])).collect();
    let alone: Vec<f32> = look(&world.clone());
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| assert_eq!(look(&world), alone))));
    assert!(alone.iter().any(|&seen| seen < 0.9));
}

#[test]
fn smoke_that_is_only_for_show_is_drawn_and_hides_nothing() {
    for blocks in [true, false] {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter_at(Vec3::ZERO, Preset::SmokeGrenade.settings().with_blocks_sight(blocks)).unwrap();
        world.update(3.0);
        let (from, to) = (Vec3::new(-10.0, 1.0, 0.0), Vec3::new(10.0, 1.0, 0.0));
        let scanned = transmittance(&world, from, to);
        assert!(balls(&world).len() > 20 && (scanned == 1.0) != blocks);
        assert!((0..9).all(|_| world.transmittance(from, to) == scanned), "the index agrees");

        let endless = Vec3::new(f32::INFINITY, 1.0, 0.0);
        assert_eq!([transmittance(&world, Vec3::Y, endless), world.transmittance(Vec3::Y, endless)], [1.0; 2]);

        world.place(COP, from, 0.0);
        assert!(!world.sees(COP, CAR), "the car is unknown");
        world.place(CAR, to, 0.0);
        assert_eq!(world.sees(COP, CAR), !blocks, "a pair need not be watched");
    }
}
