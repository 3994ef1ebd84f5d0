//! Each setting has a check here that fails if it is ignored.

use std::f32::consts::FRAC_PI_2;

use smoke_core::optics::Ball;
use smoke_core::*;

use crate::support::*;

/// 100 particles a second that stay where they are born, at full strength, for 10 seconds.
fn still() -> EmitterSettings {
    let settings =
        EmitterSettings::default().with_emit_rate(100.0).with_shape(Shape::Point).with_rise(0.0).with_drag(0.0);
    settings.with_min_life_time(10.0).with_max_life_time(10.0).with_fade_in(0.0).with_fade_out(0.0)
}

/// One particle at the start.
fn single() -> EmitterSettings {
    still().with_emit_rate(0.0).with_bursts([TimedBurst::new(0.0, 1)])
}

fn world_with(settings: EmitterSettings) -> (World, EmitterId) {
    let mut world = World::new(Space::ThreeD);
    world.place(CAR, [0.0, 0.0, 0.0], 0.0);
    let id = world.add_emitter(CAR, settings).unwrap();
    (world, id)
}

fn after(seconds: f64, settings: EmitterSettings) -> Vec<Ball> {
    let (mut world, _) = world_with(settings);
    run(&mut world, seconds, 60.0);
    sorted_balls(&world)
}

/// A second's drive along x, with the nose pointing that way.
fn driven(speed: f32, fps: f64, settings: EmitterSettings) -> Vec<Ball> {
    let (mut world, _) = world_with(settings);
    world.teleport(CAR, [0.0, 0.0, 0.0], FRAC_PI_2);
    run_with(&mut world, 1.0, fps, |world, end| _ = world.place(CAR, [speed * end as f32, 0.0, 0.0], FRAC_PI_2));
    sorted_balls(&world)
}

fn range(balls: &[Ball], of: impl Fn(&Ball) -> f32) -> (f32, f32) {
    balls.iter().map(of).fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

#[track_caller]
fn assert_spans(balls: &[Ball], of: impl Fn(&Ball) -> f32, low: f32, high: f32) {
    let (actual, slack) = (range(balls, of), 0.25 * (high - low) + 1e-4);
    assert!(
        (low - 1e-4..low + slack).contains(&actual.0) && (high - slack..high + 1e-4).contains(&actual.1),
        "{actual:?}"
    );
}

#[test]
fn the_basic_recipe_is_followed() {
    assert_eq!(after(1.0, still().with_emit_rate(37.0)).len(), 37);
    assert_eq!(after(1.0, still().with_capacity(12)).len(), 12);
    assert_spans(&after(1.0, still().with_min_size(2.0).with_max_size(6.0)), |ball| ball.radius, 1.0, 3.0);
    let lives = single().with_bursts([TimedBurst::new(0.0, 99)]).with_min_life_time(2.0).with_max_life_time(4.0);
    assert_spans(&after(1.0, lives), |ball| ball.age, 0.25, 0.5);
    assert_close(after(2.0, single().with_rise(3.0).with_drag(5.0))[0].center, Vec3::Y * 6.0, 1e-3);
    let ball = after(2.5, single().with_color([1.0, 0.0, 0.0, 1.0]).with_end_color([0.0, 0.0, 1.0, 0.0]))[0];
    assert_close(Vec3::from(ball.color), Vec3::new(0.75, 0.0, 0.25), 1e-4);
    assert_near(ball.strength, 0.75, 1e-4);
}

#[test]
fn it_finishes_once_when_its_last_particle_has_died() {
    let (mut world, emitter) = world_with(still().with_duration(0.5));
    assert_eq!(run(&mut world, 10.4, 10.0), []);
    assert_eq!(run(&mut world, 5.0, 10.0), [Event::EmitterFinished { entity: Some(CAR), emitter }]);
    assert_eq!(world.counts().spawned, 50);
    world.restart_emitter(emitter);
    assert_eq!(run(&mut world, 15.0, 0.01).len(), 1);
    assert_eq!(world.counts().spawned, 100);
}

#[test]
fn a_standing_emitter_removes_itself_and_its_stale_handle_is_harmless() {
    let mut world = World::new(Space::YUp);
    let old = world.add_emitter_at([0.0, 0.0], single().with_duration(0.0)).unwrap();
    assert_eq!(run(&mut world, 11.0, 10.0), [Event::EmitterFinished { entity: None, emitter: old }]);
    let new = world.add_emitter_at([0.0, 0.0], still()).unwrap();
    let before = world.hash();
    world.stop_emitter(old);
    world.remove_emitter(old);
    assert_eq!(world.tune_emitter(old, |settings| settings.with_paused(true)), Ok(()));
    assert!(world.hash() == before && world.emitter(old).is_none() && world.emitter(new).is_some());
}

#[test]
fn timed_bursts_fall_once_or_in_every_loop() {
    let pulses = single().with_duration(1.0).with_bursts([TimedBurst::new(0.0, 3), TimedBurst::new(0.5, 10)]);
    assert_eq!(after(0.4, pulses.clone()).len(), 3);
    assert_eq!(after(2.4, pulses.clone()).len(), 13);
    assert_eq!(after(2.4, pulses.with_looping(true)).len(), 29);
}

#[test]
fn a_fast_missile_leaves_a_trail_with_no_gaps_or_clumps() {
    for settings in [still().with_emit_rate(2000.0), still().with_emit_rate(0.0).with_emit_per_unit(2.0)] {
        let trail = driven(1000.0, 10.0, settings.with_capacity(3000));
        assert_near(trail.len() as f32, 2000.0, 1.0);
        trail.windows(2).for_each(|pair| assert_near(pair[1].center.x - pair[0].center.x, 0.5, 0.001));
    }
}

#[test]
fn a_teleport_leaves_no_trail() {
    let (mut world, _) = world_with(still().with_emit_per_unit(1.0));
    world.update(0.1);
    world.teleport(CAR, [100.0, 0.0, 0.0], 0.0);
    world.update(0.1);
    assert_eq!(balls(&world).iter().map(|ball| ball.center.x).collect::<Vec<_>>(), [[0.0; 10], [100.0; 10]].concat());
}

#[test]
fn a_rate_can_change_every_frame() {
    let (mut world, id) = world_with(still());
    run_with(&mut world, 10.0, 100.0, |world, end| world.tune_emitter(id, |to| to.with_emit_rate(end)).unwrap());
    assert_eq!(world.counts().spawned, 51);
}

#[test]
fn prewarm_pause_and_clear_by_move_the_clock() {
    assert_eq!(after(0.1, still().with_prewarm(2.0)).len(), 210);
    assert_eq!(after(3.01, still().with_duration(2.0).with_clear_by(3.0)).len(), 0);

    let (mut world, id) = world_with(still().with_duration(1.0));
    for (paused, spawned) in [(false, 60), (true, 60), (false, 100)] {
        world.tune_emitter(id, |settings| settings.with_paused(paused)).unwrap();
        world.update(0.6);
        assert_eq!(world.counts().spawned, spawned);
    }
}

#[test]
fn each_shape_holds_its_births() {
    let born = |shape| after(3.0, still().with_shape(shape).with_emit_radius(2.0).with_emit_size([2.0, 4.0, 6.0]));
    let (reach, height) = (|ball: &Ball| ball.center.length(), |ball: &Ball| ball.center.y);
    assert_spans(&born(Shape::Point), reach, 0.0, 0.0);
    assert_spans(&born(Shape::Disc), reach, 0.0, 2.0);
    assert_spans(&born(Shape::Disc), height, 0.0, 0.0);
    assert_spans(&born(Shape::Ring), reach, 2.0, 2.0);
    assert_spans(&born(Shape::Ball), height, -2.0, 2.0);
    assert_spans(&born(Shape::Box), |ball| ball.center.z, -3.0, 3.0);
    assert_spans(&born(Shape::Box), |ball| ball.center.x, -1.0, 1.0);
    assert_spans(&born(Shape::Line), height, -2.0, 2.0);
    assert_spans(&born(Shape::Line), |ball| ball.center.z - 3.0 * ball.center.x, 0.0, 0.0);
    assert_spans(&born(Shape::Cone), |ball| ball.center.normalize().y, 0.3f32.cos(), 1.0);
    assert_near(range(&born(Shape::Cone), reach).1, 2.0, 0.1);
}

#[test]
fn offset_and_local_space_follow_the_emitter() {
    assert_close(driven(5.0, 60.0, single().with_offset([0.0, 0.0, -2.0]))[0].center, Vec3::X * -2.0, 1e-4);
    let (mut world, _) = world_with(single().with_offset([0.0, 0.0, -2.0]).with_local(true));
    world.update(0.1);
    world.place(CAR, [10.0, 0.0, 0.0], FRAC_PI_2);
    world.update(0.1);
    assert_close(mean_center(&world), Vec3::X * 8.0, 1e-4);
}

#[test]
fn particles_are_thrown_as_told() {
    let thrown = || single().with_min_speed(2.0).with_max_speed(2.0).with_spread(0.0);
    for (settings, expected) in [
        (thrown(), Vec3::Y),
        (thrown().with_direction(Direction::Forward), Vec3::X),
        (thrown().with_direction(Direction::Backward), -Vec3::X),
        (thrown().with_aim([0.0, 0.0, 5.0]), Vec3::Z),
        (thrown().with_aim([0.0, 0.0, 5.0]).with_direction(Direction::Local), Vec3::X),
    ] {
        assert_close(driven(0.0, 60.0, settings)[0].center, expected * 2.0, 1e-3);
    }
    let many = || thrown().with_bursts([TimedBurst::new(0.0, 200)]);
    let ring = many().with_shape(Shape::Ring).with_emit_radius(1.0).with_direction(Direction::Outward);
    assert_spans(&after(1.0, ring), |ball| ball.center.length(), 3.0, 3.0);
    assert_spans(&after(1.0, many().with_max_speed(6.0)), |ball| ball.center.y, 2.0, 6.0);
    assert_spans(&after(1.0, many().with_spread(1.0)), |ball| ball.center.y, 2.0 * 1f32.cos(), 2.0);
    assert_close(driven(8.0, 60.0, single().with_inherit_velocity(0.5))[0].center, Vec3::X * 4.0, 1e-3);
}

#[test]
fn drag_gravity_and_wind_act() {
    assert_near(after(9.0, single().with_min_speed(6.0).with_spread(0.0).with_drag(2.0))[0].center.y, 3.0, 0.06);
    assert_near(after(2.0, single().with_gravity([0.0, -10.0, 0.0]))[0].center.y, -20.0, 0.2);
    assert_near(after(2.0, single().with_drag(1000.0).with_wind([3.0, 0.0, 0.0]))[0].center.x, 6.0, 0.06);

    let (mut world, _) = world_with(Preset::Chimney.into());
    world.tune(|settings| settings.with_wind(Vec3::X * 3.0)).unwrap();
    world.update(0.01);
    assert!(mean_center(&world).x > 3.0, "the chimney is already smoking, and bent");
}

#[test]
fn turbulence_moves_at_about_its_speed_in_eddies_of_about_its_size() {
    let cloud = single().with_bursts([TimedBurst::new(0.0, 500)]).with_shape(Shape::Ball).with_emit_radius(20.0);
    let moves = |size| {
        let stirred = after(0.05, cloud.clone().with_turbulence(2.0).with_turbulence_size(size));
        after(0.05, cloud.clone()).iter().zip(stirred).map(|(a, b)| (b.center - a.center) / 0.05).collect::<Vec<_>>()
    };
    let (small, huge) = (moves(2.0), moves(1e5));
    assert_near(small.iter().map(|velocity| velocity.length()).sum::<f32>() / 500.0, 2.0, 0.4);
    assert!(small.iter().sum::<Vec3>().length() / 500.0 < 0.3, "small eddies cancel out");
    assert!(huge.iter().all(|velocity| velocity.distance(huge[0]) < 0.05), "one huge eddy moves all alike");
}

#[test]
fn ramps_fades_spin_layer_and_heat_shape_a_life() {
    let sizes = single()
        .with_max_size(1.0)
        .with_size_over_life([(0.2, 1.0), (0.4, 5.0), (0.8, 3.0)].map(|(at, by)| Stop::new(at, by)));
    for (seconds, radius) in [(1.0, 0.5), (3.0, 1.5), (6.0, 2.0), (9.0, 1.5)] {
        assert_near(after(seconds, sizes.clone())[0].radius, radius, 1e-3);
    }
    let colors =
        [(0.0, 0xff0000), (0.5, 0x00ff00), (1.0, 0x0000ff)].map(|(at, rgb)| Stop::new(at, Color::from_hex(rgb, 1.0)));
    assert_close(after(7.5, single().with_color_over_life(colors))[0].color.into(), Vec3::new(0.0, 0.5, 0.5), 1e-3);

    let fading = single().with_color(Color::WHITE).with_fade_in(0.2).with_fade_out(0.4);
    [(1.0, 0.5), (4.0, 1.0), (8.0, 0.5)]
        .iter()
        .for_each(|&(at, alpha)| assert_near(after(at, fading.clone())[0].strength, alpha, 1e-3));

    assert_spans(&after(1.0, still().with_color(Color::WHITE).with_mottle(0.4)), |ball| ball.color[0], 0.6, 1.0);
    let turn = |spin| after(1.0, single().with_spin(spin))[0].turn;
    assert!(turn(0.0) != turn(1.0));
    assert_near(turn(2.0) - turn(0.0), 2.0 * (turn(1.0) - turn(0.0)), 1e-5);
    assert_eq!(Layer::ALL.map(|layer| after(1.0, single().with_layer(layer))[0].layer), Layer::ALL);
    assert_near(after(1.0, single().with_heat(4.0).with_cooling(0.2))[0].heat, 1.0, 1e-3);
}

#[test]
fn every_preset_smokes_in_every_space_within_its_capacity() {
    for &preset in Preset::ALL {
        for space in [Space::YDown, Space::YUp, Space::ThreeD] {
            let (mut world, metre) = (World::new(space), space.default_scale() * 20.0);
            world.add_emitter(CAR, preset).unwrap();
            run_with(&mut world, 6.0, 30.0, |world, end| _ = world.place(CAR, [140.0 * metre * end as f32, 0.0], 0.0));
            assert!(balls(&world).len() > 20 && world.counts().refused == 0, "{preset:?} in {space:?}");
        }
    }
}

#[test]
fn one_effect_does_not_change_another() {
    let fire = |crowded: bool| {
        let mut world = World::new(Space::ThreeD);
        if crowded {
            world.add_emitter(COP, Preset::Steam).unwrap();
            world.explosion([0.0, 0.0, 0.0], 3.0);
        }
        let id = world.add_emitter(CAR, Preset::Fire).unwrap();
        run(&mut world, 1.0, 30.0);
        balls(world.emitter(id).unwrap())
    };
    assert_eq!(fire(true), fire(false));
}

#[test]
fn shifting_the_origin_moves_everything_and_changes_nothing_else() {
    let offset = Vec3::new(64.0, -16.0, 32.0);
    let mut plain = busy_after(Space::ThreeD, 60);
    let mut shifted = plain.clone();
    assert_eq!(shifted.shift_origin(offset), Outcome::Done);
    assert_close(shifted.pose(CAR).unwrap().position, plain.pose(CAR).unwrap().position + offset, 1e-4);
    let [plain_events, shifted_events] = [&mut plain, &mut shifted].map(|world| run(world, 0.3, 60.0));
    assert_eq!(plain_events.len(), shifted_events.len());
    assert_eq!(balls(&plain).len(), balls(&shifted).len());
    for (plain, shifted) in balls(&plain).iter().zip(balls(&shifted)) {
        assert_close(shifted.center, plain.center + offset, 0.01);
        assert_near(shifted.strength, plain.strength, 0.01);
    }
}

#[test]
fn intensity_multiplies_both_rates() {
    let births = |intensity| {
        let mut world = World::new(Space::ThreeD);
        let settings = EmitterSettings::default().with_emit_rate(10.0).with_emit_per_unit(2.0);
        world.add_emitter(CAR, settings.with_intensity(intensity)).unwrap();
        world.place(CAR, Vec3::ZERO, 0.0);
        world.place(CAR, Vec3::X * 15.0, 0.0);
        world.update(1.0);
        (world.counts().spawned, world.counts().refused)
    };
    assert_eq!([0.0, 0.5, 1.0, 100.0].map(births), [(0, 0), (20, 0), (40, 0), (4000, 0)]);
}

#[test]
fn a_missile_that_is_removed_as_it_hits_has_a_trail_all_the_way_at_any_frame_rate() {
    for fps in [10.0, 30.0, 144.0] {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter(CAR, still().with_emit_rate(0.0).with_emit_per_unit(1.0)).unwrap();
        world.place(CAR, Vec3::ZERO, 0.0);
        run_with(&mut world, 0.5, fps, |world, end| {
            world.place(CAR, Vec3::X * 121.0 * end as f32, 0.0);
            if end == 0.5 {
                world.remove(CAR);
                world.update(0.0);
            }
        });
        assert_near(balls(&world).iter().fold(0.0, |far, ball| ball.center.x.max(far)), 60.0, 1e-3);
        assert_eq!((run(&mut world, 30.0, fps), world.counts().spawned, world.counts().particles), (vec![], 61, 0));
    }
}

#[test]
fn a_direction_of_no_length_leaves_the_nose_where_it_was() {
    let mut world = World::new(Space::YDown);
    world.place(CAR, [0.0, 0.0], 2.0);
    world.place(CAR, [1.0, 0.0], [0.0, 0.0]);
    assert_eq!(world.pose(CAR).map(|pose| (pose.position.x, pose.yaw)), Some((1.0, 2.0)));
}

#[test]
fn a_runaway_rate_stops_raising_the_default_capacity() {
    let environment = Environment::new(Space::YUp);
    let runaway = Preset::SmokeGrenade.settings().with_intensity(1e9);
    assert_eq!(runaway.resolve(&environment).unwrap().capacity, 1 << 20);
    assert_eq!(runaway.with_capacity(500).resolve(&environment).unwrap().capacity, 500);
}

#[test]
fn a_default_capacity_has_room_for_what_was_made_before_a_change() {
    let dense = EmitterSettings::default().with_emit_rate(100.0).with_min_life_time(5.0).with_max_life_time(5.0);
    let brief = EmitterSettings::default().with_emit_rate(500.0).with_min_life_time(1.0).with_max_life_time(1.0);
    for after in [dense.clone().with_intensity(0.1), brief, Preset::Fire.settings()] {
        let mut world = World::new(Space::ThreeD);
        let id = world.add_emitter(CAR, dense.clone()).unwrap();
        run(&mut world, 6.0, 30.0);
        world.tune_emitter(id, |_| after).unwrap();
        run(&mut world, 6.0, 30.0);
        assert_eq!(world.counts().refused, 0);
    }
}
