use proptest::prelude::*;
use smoke_core::*;

use crate::support::*;

/// Three seconds of a straight drive, with presses at 0 and 1.5, cut into frames at these microseconds.
fn drive(mut cuts: Vec<u32>, screen: &ScreenSettings, emitter: &EmitterSettings) -> (Vec<Event>, World) {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_wind([1.0, 0.0, -2.0])).unwrap();
    world.add_screen(CAR, screen.clone()).unwrap();
    world.add_emitter(CAR, emitter.clone()).unwrap();
    world.place(CAR, [0.0, 0.0, 0.0], 0.0);
    world.explosion([0.0, 0.0, 0.0], 3.0);
    cuts.extend([1_500_000, 3_000_000]);
    cuts.sort_unstable();
    cuts.dedup();

    let (mut events, mut now) = (Vec::new(), 0);
    for cut in cuts {
        if now % 1_500_000 == 0 {
            world.deploy(CAR);
        }
        world.place(CAR, [cut as f32 * 1.37e-5, 0.0, 0.0], cut as f32 * 1e-6);
        world.update(f64::from(cut - now) / 1e6);
        events.extend(world.events());
        now = cut;
    }
    (events, world)
}

/// Each ball of one that is not about to appear or vanish is in the other too.
fn farthest_twin(one: &World, other: &World) -> f32 {
    let others = balls(other);
    let nearest = |ball: &optics::Ball| {
        let twins = others.iter().filter(|twin| (twin.order, twin.variant) == (ball.order, ball.variant));
        twins.map(|twin| twin.center.distance(ball.center) + (twin.radius - ball.radius).abs()).fold(f32::MAX, f32::min)
    };
    balls(one).iter().filter(|ball| ball.strength > 0.02 && ball.age < 0.99).map(nearest).fold(0.0, f32::max)
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_way_of_cutting_time_gives_the_same_events_and_places(
        cuts in prop::collection::vec(1u32..3_000_000, 1..300),
        (interval, vent, recharge, cap) in (0.13f64..0.6, 0.0f64..2.0, 0.0f64..2.0, 12u32..15),
        (rate, per_unit, drag, period) in (0.0f64..90.0, 0f32..3.0, 0f32..6.0, 0.2f64..2.0),
    ) {
        let screen = ScreenSettings::default().with_drop_interval(interval).with_vent_seconds(vent);
        let screen = screen.with_recharge_seconds(recharge).with_max_puffs(cap);
        let emitter = EmitterSettings::default().with_emit_rate(rate).with_emit_per_unit(per_unit).with_drag(drag);
        let emitter = emitter.with_max_speed(5.0).with_direction(Direction::Backward).with_gravity([0.0, -3.0]);
        let emitter = emitter.with_duration(period).with_looping(true).with_bursts([TimedBurst::new(0.1, 4)]);

        let ((whole_events, whole), (cut_events, cut)) = (drive(vec![], &screen, &emitter), drive(cuts, &screen, &emitter));
        prop_assert_eq!(whole_events.len(), cut_events.len());
        for pair in whole_events.into_iter().zip(cut_events) {
            match pair {
                (Event::Dropped { position: a, .. }, Event::Dropped { position: b, .. }) => assert_close(a, b, 1e-3),
                (a, b) => prop_assert_eq!(a, b),
            }
        }
        prop_assert_eq!((whole.counts().spawned, cut.counts().refused), (cut.counts().spawned, 0));
        prop_assert!(farthest_twin(&whole, &cut) < 2e-3 && farthest_twin(&cut, &whole) < 2e-3);
    }
}

#[test]
fn turbulent_presets_drift_less_than_a_centimetre_between_30_and_144_frames_a_second() {
    for space in [Space::YUp, Space::ThreeD] {
        for preset in [Preset::Chimney, Preset::Fire, Preset::Steam, Preset::SmokeGrenade] {
            let at = |fps| {
                let mut world = World::with_settings(space, WorldSettings::default().with_scale(0.05)).unwrap();
                world.add_emitter(CAR, preset).unwrap();
                run(&mut world, 8.0, fps);
                world
            };
            let drift = farthest_twin(&at(30.0), &at(144.0));
            println!("{preset:?} in {space:?}: {drift} m");
            assert!(drift < 0.01, "{preset:?} in {space:?} drifts {drift} m");
        }
    }
}

#[test]
fn a_frame_of_a_year_takes_bounded_time_and_leaves_the_steady_state() {
    let mut world = World::new(Space::ThreeD);
    world
        .add_emitter(
            CAR,
            EmitterSettings::default().with_emit_rate(1000.0).with_min_life_time(2.0).with_max_life_time(2.0),
        )
        .unwrap();
    world.update(31_536_000.000_5);
    assert_eq!(world.counts().spawned, 31_536_000_001);
    assert_eq!((world.counts().particles, world.counts().refused), (2000, 0));
}

#[test]
fn a_dt_of_zero_changes_nothing() {
    let mut world = busy_after(Space::ThreeD, 70);
    let before = world.hash();
    world.update(0.0);
    assert_eq!((world.hash(), world.events()), (before, &[][..]));
}

#[test]
fn local_smoke_on_the_move_drifts_less_than_a_centimetre_between_30_and_144_frames_a_second() {
    for (speed, turning) in [(3.0, 0.0), (40.0, 0.0), (10.0, 1.0)] {
        let at = |fps| {
            let mut world =
                World::with_settings(Space::ThreeD, WorldSettings::default().with_wind([1.0, 0.0])).unwrap();
            world.add_emitter(CAR, Preset::Fire.settings().with_local(true)).unwrap();
            world.place(CAR, Vec3::ZERO, 0.0);
            run_with(&mut world, 4.0, fps, |world, end| {
                world.place(CAR, Vec3::X * speed * end as f32, turning * end as f32);
            });
            world
        };
        let drift = farthest_twin(&at(30.0), &at(144.0));
        assert!(drift < 0.01, "at {speed} m/s and {turning} rad/s it drifts {drift} m");
    }
}

#[test]
fn a_hitch_leaves_turbulent_smoke_in_the_shape_that_short_frames_would() {
    let after = |fps| {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter(CAR, Preset::Fire).unwrap();
        run(&mut world, 10.0, fps);
        world
    };
    let (hitched, smooth) = (after(0.2), after(60.0));
    assert_eq!(hitched.counts(), smooth.counts());
    assert_close(mean_center(&hitched), mean_center(&smooth), 0.1);
}
