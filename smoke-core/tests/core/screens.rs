use smoke_core::*;

use crate::support::*;

fn car_with(settings: ScreenSettings) -> World {
    let mut world = World::new(Space::ThreeD);
    world.add_screen(CAR, settings).unwrap();
    world
}

fn drops(events: &[Event]) -> Vec<Vec3> {
    events
        .iter()
        .filter_map(|event| if let Event::Dropped { position, .. } = event { Some(*position) } else { None })
        .collect()
}

fn names(events: &[Event]) -> Vec<&str> {
    events.iter().map(|event| &event.name()["smokeScreen.".len()..]).filter(|&name| name != "dropped").collect()
}

#[test]
fn holding_the_key_deploys_once() {
    let mut world = car_with(ScreenSettings::default());
    assert_eq!(names(&run_with(&mut world, 5.0, 30.0, |world, _| world.key_down(Key::Space))), ["deployed"]);
}

#[test]
fn an_ai_car_ignores_keys_but_not_commands() {
    let mut world = car_with(ScreenSettings::default().with_keyboard_controlled(false));
    world.key_down(Key::Space);
    assert_eq!(run(&mut world, 0.1, 10.0), []);
    world.deploy_all();
    assert_eq!(names(&run(&mut world, 0.1, 10.0)), ["deployed"]);
}

#[test]
fn puffs_fall_strictly_before_the_vent_ends() {
    for (vent, interval, count) in [(1.6, 0.2, 8), (0.9, 0.3, 3), (0.0, 0.2, 0), (0.5, 0.0, 5), (0.5, -1.0, 5)] {
        let mut world = car_with(ScreenSettings::default().with_vent_seconds(vent).with_drop_interval(interval));
        world.deploy(CAR);
        assert_eq!(drops(&run(&mut world, 3.0, 10.0)).len(), count, "{vent} s at {interval}");
    }
}

#[test]
fn a_puff_lands_behind_the_nose_at_its_own_instant() {
    let mut world = World::new(Space::YDown);
    world.add_screen(CAR, ScreenSettings::default()).unwrap();
    world.place(CAR, [0.0, 0.0], [0.0, 1.0]);
    world.deploy(CAR);
    world.place(CAR, (500.0, 0.0), std::f32::consts::FRAC_PI_2);
    world.update(0.5);
    for (actual, x) in drops(world.events()).into_iter().zip([0.0, 200.0, 400.0]) {
        assert_close(actual, Vec3::new(x, -70.0, 0.0), 1e-3);
    }
}

#[test]
fn a_car_that_wraps_its_angle_turns_the_short_way() {
    let mut world = car_with(ScreenSettings::default());
    world.place(CAR, [0.0, 0.0, 0.0], 3.1);
    world.deploy(CAR);
    world.place(CAR, [0.0, 0.0, 0.0], -3.1);
    world.update(0.4);
    assert_close(drops(world.events())[1], Vec3::new(0.0, 0.4, 3.5), 1e-3);
}

#[test]
fn a_charge_or_a_vent_due_at_the_instant_of_a_press_comes_first_even_after_a_month() {
    let month = 30.0 * 86_400.0;
    let settings = ScreenSettings::default().with_max_charges(1).with_vent_seconds(0.7).with_recharge_seconds(0.7);
    let mut world = car_with(settings);
    world.update(month);
    world.deploy(CAR);
    let mut events = run(&mut world, 0.7, 144.0);
    world.deploy(CAR);
    events.extend(run(&mut world, 0.699_999, 144.0));
    assert_eq!(names(&events), ["deployed", "recharged", "deployed"]);
}

#[test]
fn a_hud_can_read_the_rack() {
    let mut world = car_with(ScreenSettings::default());
    world.deploy(CAR);
    world.update(1.0);
    let screen = world.screen(CAR).unwrap();
    assert_eq!((screen.charges(), screen.recharge_progress(), screen.is_venting()), (1, 0.125, true));
    assert_eq!(screen.puffs().map(|puff| puff.age).collect::<Vec<_>>(), [1.0, 0.8, 0.6, 0.4, 0.2, 0.0]);
}

#[test]
fn changing_the_cap_ends_the_oldest_puffs_and_revives_none() {
    let mut world = car_with(ScreenSettings::default().with_max_puffs(5));
    world.deploy(CAR);
    world.update(0.7);
    world.update(0.7);
    let mut ages_at = |cap| {
        world.tune_screen(CAR, |settings| settings.with_max_puffs(cap)).unwrap();
        world.screen(CAR).unwrap().puffs().map(|puff| puff.age).collect::<Vec<_>>()
    };
    assert_eq!(ages_at(7), [0.8, 0.6, 0.4, 0.2, 0.0]);
    assert_eq!(ages_at(2), [0.2, 0.0]);
    assert_eq!(ages_at(9), [0.2, 0.0]);
    assert!(ages_at(0).is_empty());
}

#[test]
fn the_default_capacity_has_room_however_fast_puffs_are_moved() {
    for (cap, interval) in [(1, 0.2), (3, 0.2), (12, 0.2), (12, 0.01), (12, 0.0)] {
        let settings =
            ScreenSettings::default().with_max_puffs(cap).with_drop_interval(interval).with_vent_seconds(9.0);
        let mut world = car_with(settings);
        world.deploy(CAR);
        run(&mut world, 10.0, 144.0);
        assert_eq!(world.counts().refused, 0, "{cap} puffs, {interval} s apart");
    }
}

#[test]
fn tuning_acts_at_once_on_smoke_that_is_already_out() {
    let mut world = car_with(ScreenSettings::default().with_vent_seconds(0.1).with_drop_back(0.0));
    world.deploy(CAR);
    run(&mut world, 1.0, 60.0);
    let before = sorted_balls(&world);
    let red = Color::new(1.0, 0.0, 0.0, 1.0);
    world.tune_screen(CAR, |settings| settings.with_color(red).with_blind_radius(10.0)).unwrap();
    for (before, after) in before.iter().zip(sorted_balls(&world)) {
        assert_eq!((after.color[1], after.variant, after.age), (0.0, before.variant, before.age));
        assert_near(after.radius, 2.0 * before.radius, 1e-4);
        assert_near(after.center.x, 2.0 * before.center.x, 1e-4);
    }
}

#[test]
fn a_lone_puff_hides_what_it_blinds_and_is_gone_a_second_later() {
    for seed in 0..40 {
        for &look in Look::ALL {
            for (space, radius, life) in
                [(Space::ThreeD, 5.0, 4.0), (Space::ThreeD, 2.0, 9.0), (Space::YUp, 150.0, 1.5)]
            {
                let mut world =
                    World::with_settings(space, WorldSettings::default().with_seed(seed).with_look(look)).unwrap();
                let settings = ScreenSettings::default().with_vent_seconds(0.1).with_drop_back(0.0).with_puff_y(0.0);
                world.add_screen(CAR, settings.with_blind_radius(radius).with_puff_lifetime(life)).unwrap();
                world.deploy(CAR);
                let side = if space.is_2d() { Vec3::Y } else { Vec3::Z } * radius;
                let across = |world: &World, at: f32| {
                    world.transmittance(side * at - Vec3::X * 5.0 * radius, side * at + Vec3::X * 5.0 * radius)
                };
                run_with(&mut world, life + 1.0, 10.0, |world, end| {
                    let (now, case) = (end - 0.1, (seed, look, radius));
                    assert!(!(0.6..=life).contains(&now) || across(world, 0.5) < 0.3, "thin at {now} s: {case:?}");
                    assert!(across(world, 1.5) > 0.9, "too wide at {now} s: {case:?}");
                });
                assert_eq!(world.counts().particles, 0);
            }
        }
    }
}

#[test]
fn the_blind_radius_is_inclusive_and_ignores_height() {
    let mut world = car_with(ScreenSettings::default().with_drop_back(0.0));
    for (pursuer, position) in [(10, [3.0, 90.0, 4.0]), (11, [5.001, 0.0, 0.0])] {
        world.tag(pursuer, "enemy");
        world.place(pursuer, position, 0.0);
    }
    world.place(12, [0.0, 0.0, 0.0], 0.0);
    world.deploy(CAR);
    world.update(0.1);
    assert_eq!(world.screen(CAR).unwrap().blinded(), [10]);
}

#[test]
fn a_removed_screen_clears_at_once_and_its_smoke_dies_out() {
    let mut world = car_with(ScreenSettings::default());
    world.tag(COP, "enemy");
    world.deploy(CAR);
    run(&mut world, 1.0, 60.0);
    let smoke = balls(&world);
    world.remove(CAR);
    assert_eq!(balls(&world), smoke);
    assert_eq!(run(&mut world, 20.0, 10.0), [Event::Cleared { entity: COP, owner: CAR }]);
    assert_eq!(world.counts().particles, 0);
}

#[test]
fn a_press_during_a_vent_says_that_it_was_ignored() {
    let mut world = World::new(Space::ThreeD);
    world.add_screen(CAR, ScreenSettings::default()).unwrap();
    assert_eq!([(); 2].map(|()| world.deploy(CAR)), [Outcome::Done, Outcome::Ignored("the screen is venting")]);
}

#[test]
fn the_default_capacity_has_room_however_soon_puffs_are_moved_or_tuned() {
    let endless = ScreenSettings::default().with_recharge_seconds(0.0);
    let hurried = endless.clone().with_max_puffs(1);
    let brief = hurried.clone().with_vent_seconds(0.41).with_puff_lifetime(10.0);
    for settings in [hurried.with_drop_interval(0.02), brief, endless.clone().with_drop_interval(0.001), endless] {
        let mut world = World::new(Space::ThreeD);
        world.add_screen(CAR, settings).unwrap();
        run_with(&mut world, 5.0, 100.0, |world, _| world.deploy_all());
        world.tune_screen(CAR, |settings| settings.with_emit_rate(3.0)).unwrap();
        run_with(&mut world, 2.0, 100.0, |world, _| world.deploy_all());
        assert!(world.counts().particles > 50 && world.counts().refused == 0, "{:?}", world.counts());
    }
}

#[test]
fn a_puff_with_no_lifetime_makes_no_smoke_at_any_frame_rate() {
    for fps in [10.0, 144.0] {
        let mut world = World::new(Space::ThreeD);
        world.add_screen(CAR, ScreenSettings::default().with_puff_lifetime(0.0)).unwrap();
        world.deploy(CAR);
        assert_eq!((run(&mut world, 2.0, fps).len(), world.counts().spawned), (9, 0));
    }
}
