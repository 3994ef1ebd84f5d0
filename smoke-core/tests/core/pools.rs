//! What has finished or was tuned down gives its memory back, and what would take too much is refused.

use smoke_core::limits::{MAX_PARTICLES, MAX_PLAYING_PARTS};
use smoke_core::*;

use crate::support::*;

/// The bytes that a world holds.
fn weight(make: impl FnOnce() -> World) -> i64 {
    let mut world = None;
    allocation_counter::measure(|| world = Some(make())).bytes_current
}

fn shot() -> EmitterSettings {
    let once = EmitterSettings::default().with_duration(0.1).with_emit_rate(100.0).with_turbulence(1.0);
    once.with_min_life_time(0.2).with_max_life_time(0.3)
}

#[test]
fn an_emitter_that_has_finished_holds_no_pool_and_no_room() {
    let fired = |capacity: u32| {
        let mut world = World::new(Space::ThreeD);
        for _ in 0..40 {
            world.add_emitter(CAR, shot().with_capacity(capacity)).unwrap();
            run(&mut world, 0.5, 10.0);
        }
        assert_eq!((world.emitters().count(), world.emitters_of(CAR).count(), world.counts().spawned), (40, 40, 400));
        world
    };
    assert_eq!(weight(|| fired(MAX_PARTICLES / 16)), weight(|| fired(64)));
}

#[test]
fn a_finished_emitter_starts_again_alike_at_any_frame_rate_and_after_a_save() {
    let again = |fps: f64, is_saved: bool, by_tuning: bool| {
        let mut world = World::new(Space::ThreeD);
        let (first, id) = (world.add_emitter(CAR, shot()).unwrap(), world.add_emitter(CAR, shot()).unwrap());
        let last = world.add_emitter(CAR, shot().with_paused(true)).unwrap();
        assert_eq!(run(&mut world, 2.0, fps).len(), 2);
        if is_saved {
            let hash = world.hash();
            world = World::load(&world.save()).unwrap();
            assert_eq!(world.hash(), hash);
        }
        world.tune_emitter(id, |settings| settings.with_turbulence(2.0)).unwrap();
        if by_tuning {
            world.tune_emitter(id, |settings| settings.with_duration(2.1)).unwrap();
        } else {
            world.restart_emitter(id);
        }
        assert!(world.emitters().map(|(id, _)| id).eq([first, id, last]));
        run(&mut world, 0.15, 60.0);
        assert_eq!(world.counts().spawned, 30);
        let balls = sorted_balls(&world);
        assert_eq!(run(&mut world, 1.0, fps), [Event::EmitterFinished { entity: Some(CAR), emitter: id }]);
        world.remove(CAR);
        world.update(0.1);
        assert_eq!((world.emitters().count(), world.counts().spawned), (0, 30));
        assert!(World::load(&world.save()).is_ok());
        balls
    };
    for by_tuning in [false, true] {
        assert_eq!(again(60.0, false, by_tuning), again(7.0, true, by_tuning));
    }
}

#[test]
fn a_finished_emitter_with_no_room_to_start_again_says_that_it_has_finished() {
    let mut world = World::new(Space::ThreeD);
    let id = world.add_emitter(CAR, shot().with_capacity(MAX_PARTICLES / 2)).unwrap();
    run(&mut world, 1.0, 10.0);
    world.add_emitter(COP, shot().with_paused(true).with_capacity(MAX_PARTICLES / 2)).unwrap();
    world.restart_emitter(id);
    world.update(0.05);
    assert_eq!(world.events(), [Event::EmitterFinished { entity: Some(CAR), emitter: id }]);
    assert!(world.tune_emitter(id, |settings| settings.with_looping(true)).is_err());
}

#[test]
fn what_is_tuned_down_comes_to_hold_what_a_new_one_does() {
    let tuned = |from: u32, has_smoke: bool| {
        let screen = |size: u32| ScreenSettings::default().with_max_puffs(size).with_capacity(size * 10);
        let settings = WorldSettings::default().with_max_particles(from * 100);
        let mut world = World::with_settings(Space::ThreeD, settings).unwrap();
        world.add_screen(CAR, screen(from)).unwrap();
        let emitter = world.add_emitter(CAR, EmitterSettings::default().with_capacity(from * 100)).unwrap();
        world.deploy(CAR);
        run(&mut world, if has_smoke { 2.0 } else { 0.0 }, 10.0);
        let before = world.counts();
        world.tune_screen(CAR, |_| screen(2)).unwrap();
        world.tune_emitter(emitter, |settings| settings.with_capacity(200)).unwrap();
        world.tune(|settings| settings.with_max_particles(200)).unwrap();
        assert_eq!(world.counts(), before);
        run(&mut world, 30.0, 10.0);
        assert!(world.counts().spawned >= before.spawned && World::load(&world.save()).is_ok());
        world
    };
    for has_smoke in [false, true] {
        let (new, tuned) = (weight(|| tuned(2, has_smoke)), weight(|| tuned(300, has_smoke)));
        assert!((tuned - new).abs() < new / 20, "{tuned} and {new}");
    }
}

#[test]
fn effects_are_refused_past_their_limit_even_if_they_hold_no_particle() {
    let rings =
        |count: usize| Effect::new((0..count).map(|it| EffectPart::new(it.to_string(), RingSettings::default())));
    for parts in [0, 1, 64] {
        let (effect, mut played) = (rings(parts).unwrap(), 0);
        let bytes = weight(|| {
            let mut world = World::new(Space::YDown);
            played = std::iter::from_fn(|| world.play_at([0.0, 0.0], &effect).ok()).count();
            assert_eq!(world.play(CAR, &effect), Err(Error::TooManyEffects));
            let last = world.effects().last().unwrap().0;
            world.remove_effect(last);
            world.play(CAR, &effect).unwrap();
            world
        });
        assert!(played == MAX_PLAYING_PARTS / parts.max(1) && bytes < 400 << 20, "{played} {bytes}");
    }
}

#[test]
fn a_tag_or_a_tile_after_a_snapshot_copies_little_however_many_there_are() {
    let copied = |side: u32| {
        let mut world = World::new(Space::YDown);
        let level = world.add_level(Level::from_tiles([side; 2], 1.0, |x, _| x % 8 == 0)).unwrap();
        (0..side).for_each(|tag| world.tag(CAR, &tag.to_string()));
        world.smoke([3.0, 3.0]);
        let tagging = allocation_counter::measure(|| world.tag(CAR, "one more")).bytes_total;
        let kept = world.clone();
        let setting = allocation_counter::measure(|| _ = world.set_tile(level, [3, 3], true)).bytes_total;
        assert_eq!([&kept, &world].map(|it| it.visibility([2.5, 3.5], [4.5, 3.5]) > 0.0), [true, false]);
        tagging + setting
    };
    assert!(copied(2560) < 2 * copied(256), "{} and {}", copied(2560), copied(256));
}
