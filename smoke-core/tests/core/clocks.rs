//! Clocks that are tuned or restarted while they run, or that run for ever.

use smoke_core::limits::MAX_SECONDS;
use smoke_core::*;

use crate::support::*;

fn pulses(at: f64) -> EmitterSettings {
    EmitterSettings::default()
        .with_emit_rate(0.0)
        .with_duration(1.0)
        .with_looping(true)
        .with_bursts([TimedBurst::new(at, 1)])
}

/// The seconds between births in the 10 s for which `glide` tunes an emitter each frame, after it has run for 60 s.
fn gaps(settings: EmitterSettings, glide: impl Fn(EmitterSettings, f64) -> EmitterSettings) -> Vec<f64> {
    let (mut world, mut times) = (World::new(Space::ThreeD), Vec::new());
    let id = world.add_emitter(CAR, settings).unwrap();
    world.update(60.0);
    let before = world.counts().spawned;
    for frame in 0..1000 {
        world.tune_emitter(id, |settings| glide(settings, f64::from(frame) / 1000.0)).unwrap();
        world.update(0.01);
        times.resize((world.counts().spawned - before) as usize, f64::from(frame) / 100.0);
    }
    assert!(times.len() >= 5, "{times:?}");
    times.array_windows().map(|[earlier, later]| later - earlier).collect()
}

#[track_caller]
fn assert_between(gaps: Vec<f64>, least: f64, most: f64) {
    assert!(gaps.iter().all(|gap| (least - 0.011..most + 0.011).contains(gap)), "{gaps:?}");
}

#[test]
fn a_loop_whose_duration_glides_bursts_once_a_round() {
    for at in [0.0, 0.3] {
        assert_between(gaps(pulses(at), |it, t| it.with_duration(1.0 - 0.5 * t)), 0.5, 1.0);
        assert_between(gaps(pulses(at), |it, t| it.with_duration(1.0 + 0.5 * t)), 1.0, 1.5);
    }
    let at_the_end =
        |it: EmitterSettings, t| it.with_duration(1.0 - 0.5 * t).with_bursts([TimedBurst::new(1.0 - 0.5 * t, 1)]);
    assert_between(gaps(pulses(1.0), at_the_end), 0.5, 1.0);
}

#[test]
fn a_burst_that_is_moved_within_a_loop_still_falls_once_a_round() {
    let wobble = |it: EmitterSettings, t: f64| it.with_bursts([TimedBurst::new(0.5 + 0.2 * (900.0 * t).sin(), 1)]);
    let gaps = gaps(pulses(0.5), wobble);
    assert_eq!(gaps.len(), 9);
    assert_between(gaps, 0.6, 1.4);
}

#[test]
fn a_rate_or_a_throttle_that_glides_spaces_its_births_between_the_two_rates() {
    let steady = || EmitterSettings::default().with_emit_rate(1.0);
    assert_between(gaps(steady(), |it, t| it.with_emit_rate(1.0 + t)), 0.5, 1.0);
    assert_between(gaps(steady(), |it, t| it.with_intensity(1.0 + t as f32)), 0.5, 1.0);
    assert_between(gaps(steady().with_looping(true).with_duration(0.7), |it, t| it.with_duration(0.7 + t)), 1.0, 1.0);
}

#[test]
fn a_loop_that_is_switched_off_ends_with_its_round_and_one_switched_on_begins_one() {
    let mut world = World::new(Space::ThreeD);
    let id = world.add_emitter(CAR, pulses(0.5)).unwrap();
    let mut births_after = |looping, seconds| {
        world.tune_emitter(id, |it| it.with_looping(looping)).unwrap();
        world.update(seconds);
        world.counts().spawned
    };
    assert_eq!([births_after(true, 60.2), births_after(false, 9.4)], [60, 61]);
    assert_eq!([births_after(true, 0.49), births_after(true, 0.02)], [61, 62]);
}

#[test]
fn a_burst_whose_count_changes_repeats_no_particle() {
    let mut world = World::new(Space::ThreeD);
    let id = world.add_emitter(CAR, pulses(0.0).with_min_life_time(20.0).with_fade_in(0.0)).unwrap();
    for count in [6, 6, 3, 2, 9, 1] {
        world.tune_emitter(id, |it| it.with_bursts([TimedBurst::new(0.0, count)])).unwrap();
        world.update(1.0);
    }
    let balls = sorted_balls(&world);
    assert!(balls.len() == 27 && balls.is_sorted_by(|older, newer| older.order < newer.order));
}

#[test]
fn a_shorter_recharge_brings_back_one_charge_at_once_and_no_more() {
    let mut world = World::new(Space::ThreeD);
    world.add_screen(CAR, ScreenSettings::default().with_max_charges(5).with_vent_seconds(0.0)).unwrap();
    (0..5).for_each(|_| _ = world.deploy(CAR));
    world.update(7.0);
    world.tune_screen(CAR, |it| it.with_recharge_seconds(1.0)).unwrap();
    let charges = [0.0, 0.99, 0.01].map(|dt| (world.update(dt), world.screen(CAR).unwrap().charges()).1);
    assert_eq!(charges, [1, 1, 2]);
}

#[test]
fn a_prewarmed_emitter_has_its_whole_plume_after_any_start() {
    let assert_whole = |world: &mut World| {
        world.update(1.0 / 60.0);
        let Counts { particles, refused, .. } = world.counts();
        assert!((100..=116).contains(&particles) && refused == 0, "{:?}", world.counts());
    };
    for stopped_for in [0.0, 0.5, 3.0, 8.0] {
        let mut world = World::new(Space::ThreeD);
        let id = world.add_emitter(CAR, Preset::Chimney).unwrap();
        assert_whole(&mut world);
        world.stop_emitter(id);
        world.update(stopped_for);
        let before = balls(&world);
        world.restart_emitter(id);
        world.update(0.0);
        assert!(before.iter().all(|ball| balls(&world).contains(ball)), "the old smoke stays as it is");
        assert_whole(&mut world);
    }
    let mut world = World::new(Space::ThreeD);
    let id = world.add_emitter(CAR, Preset::Chimney.settings().with_paused(true)).unwrap();
    world.update(2.0);
    world.tune_emitter(id, |it| it.with_paused(false)).unwrap();
    assert_whole(&mut world);
}

#[test]
fn what_lasts_for_ever_outlasts_any_number_of_the_longest_frames() {
    let mut world = World::new(Space::ThreeD);
    let chimney = world.add_emitter_at([0.0, 0.0, 0.0], Preset::Chimney).unwrap();
    let pulsing = world.add_emitter(CAR, pulses(0.5)).unwrap();
    let endless = ScreenSettings::default().with_recharge_seconds(MAX_SECONDS).with_puff_lifetime(MAX_SECONDS);
    world.add_screen(CAR, endless.clone()).unwrap();
    world.add_screen(COP, endless.with_vent_seconds(MAX_SECONDS)).unwrap();
    world.deploy_all();
    (0..40).for_each(|_| _ = world.update(MAX_SECONDS));

    let spawned = |world: &World| [chimney, pulsing].map(|id| world.emitter(id).unwrap().counts().spawned);
    let before = spawned(&world);
    let events = run(&mut world, 2.0, 60.0);
    assert_eq!(spawned(&world), [before[0] + 36, before[1] + 2]);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Dropped { entity: COP, .. })).count(), 10);
    let screen = world.screen(CAR).unwrap();
    assert!(screen.charges() == 1 && screen.puffs().count() == 8 && screen.counts().particles > 100);
}
