//! Timelines, waypoints, live input, and the seam for engines.

use smoke_core::optics::Source;
use smoke_core::scene::{Host, Playback};
use smoke_core::{ColliderShape, Event, Key, Vec3, World};

use crate::support::{frames, load, play, scene_text, start};

fn names(playback: &Playback) -> Vec<&'static str> {
    playback.events().iter().map(Event::name).collect()
}

#[test]
fn a_frame_is_split_at_each_entry_waypoint_and_press() {
    struct Steps(Vec<f64>);
    impl Host for Steps {
        fn update(&mut self, world: &mut World, seconds: f64) {
            self.0.extend((seconds > 0.0).then_some(seconds));
            world.update(seconds);
        }
    }
    let mut playback = start(
        "{ A: { components: {
            Waypoints: { points: [{ at: 0.3, position: [0, 0, 0] }] },
            Timeline: { entries: [{ at: 0.7, event: 'remove', entityId: 'A' }, { at: 0.1, event: 'smokeScreen.deploy' }] },
        } } }",
    );
    playback.press(Key::Space, 0.75, 0.75);
    let mut steps = Steps(Vec::new());
    playback.advance_with(1.0, &mut steps);
    assert_eq!(steps.0, [0.1, 0.2, 0.4, 0.05, 0.25]);
}

#[test]
fn entries_at_one_time_go_in_file_order() {
    let (deploy, empty) = (
        "{ at: 1, event: 'smokeScreen.deploy' }",
        "{ at: 1, event: 'set', entityId: 'A', components: { SmokeScreen: { maxCharges: 0 } } }",
    );
    for (entries, expected) in [([deploy, empty], "smokeScreen.deployed"), ([empty, deploy], "smokeScreen.depleted")] {
        let entries = entries.join(",");
        let mut playback =
            start(&format!("{{ A: {{ components: {{ SmokeScreen: {{}}, Timeline: {{ entries: [{entries}] }} }} }} }}"));
        playback.advance(1.0);
        assert_eq!(names(&playback)[0], expected);
    }
}

#[test]
fn a_spin_of_more_than_half_a_turn_goes_the_long_way_in_one_long_frame() {
    let mut playback = start(
        "{ A: { components: {
            Waypoints: { points: [{ at: 0, position: [0, 0, 0], yaw: 0 }, { at: 1, position: [0, 0, 0], yaw: 6 }] },
            SmokeScreen: { dropInterval: 0.25, ventSeconds: 1, dropBack: 1, puffY: 0 },
            Timeline: { entries: [{ at: 0, event: 'smokeScreen.deploy' }] },
        } } }",
    );
    let events = play(&mut playback, [1.0]);
    assert_eq!(events.len(), 5);
    for ((_, event), yaw) in events[1..].iter().zip([0.0_f32, 1.5, 3.0, 4.5]) {
        let expected = -Vec3::new(yaw.sin(), 0.0, yaw.cos());
        assert!(matches!(event, Event::Dropped { position, .. } if position.distance(expected) < 1e-4), "{event:?}");
    }
}

#[test]
fn a_live_tap_within_one_frame_deploys_but_only_with_keyboard_input() {
    let text = scene_text("arcade-room");
    for (text, deploys) in [(text.clone(), true), (text.replace("\"KeyboardInput\": {}", ""), false)] {
        let mut playback = start(&text);
        playback.advance(0.1);
        playback.key(Key::Space, true);
        playback.key(Key::Space, false);
        playback.advance(0.01);
        assert_eq!(names(&playback).contains(&"smokeScreen.deployed"), deploys);
    }
}

#[test]
fn a_hold_that_begins_as_another_ends_is_a_fresh_press_in_either_order() {
    for holds in [[(0.0, 2.0), (2.0, 3.0)], [(2.0, 3.0), (0.0, 2.0)]] {
        let mut playback = start(&scene_text("arcade-room"));
        holds.into_iter().for_each(|(from, until)| _ = playback.press(Key::Space, from, until));
        playback.advance(4.0);
        assert_eq!(names(&playback).iter().filter(|&&name| name == "smokeScreen.deployed").count(), 2);
    }
}

#[test]
fn set_changes_only_what_it_gives_and_adds_what_is_missing() {
    let mut playback = start(
        "{ A: { components: {
            MeshPrimitive: { width: 3, position: [1, 2, 3] },
            SmokeScreen: { maxCharges: 5, blindRadius: 2 },
            Timeline: { entries: [{ at: 1, event: 'set', entityId: 'A', components: {
                SmokeScreen: { blindRadius: 4 }, MeshPrimitive: { yaw: 1 }, Emitter: {}, Collider: {},
            } }] },
        } } }",
    );
    playback.advance(1.0);
    let entity = playback.scene().id("A").unwrap();
    let (body, world) = (playback.body(entity).unwrap(), playback.world());
    assert_eq!((body.size.x, body.pose.position, body.pose.yaw), (3.0, Vec3::new(1.0, 2.0, 3.0), 1.0));
    assert_eq!(world.pose(entity), Some(body.pose));
    let screen = world.screen(entity).unwrap().recipe();
    assert_eq!((screen.max_charges, screen.blind_radius), (5, 4.0));
    assert!(playback.emitter(entity).is_some());
    let collider = world.collider(entity).unwrap();
    assert_eq!((collider.shape, collider.size), (Some(ColliderShape::Box), Some(body.size)));
}

#[test]
fn adding_an_entity_changes_no_other_entitys_smoke() {
    let smoke_of = |others: &str| {
        let mut playback =
            start(&format!("{{ {others} Fire: {{ components: {{ Emitter: {{ preset: 'fire' }} }} }} }}"));
        play(&mut playback, frames(1.0, 10.0));
        playback.world().transmittance([-5.0, 0.5, 0.0], [5.0, 0.5, 0.0])
    };
    assert!(smoke_of("") < 1.0);
    assert_eq!(
        smoke_of(""),
        smoke_of("Far: { components: { MeshPrimitive: { position: [0, 0, 99] }, Emitter: {} } },")
    );
}

#[test]
fn a_beam_fades_to_nothing_over_its_seconds() {
    let mut playback = Playback::new(&load("{}")).unwrap();
    playback.fire_beam(Vec3::ZERO, Vec3::X, 2.0);
    let fades = [0.5, 1.0, 0.5].map(|seconds| {
        playback.advance(seconds);
        playback.beams().next().map(|beam| beam.fade)
    });
    assert_eq!(fades, [Some(0.75), Some(0.25), None]);
}

#[test]
fn a_bad_frame_time_or_pose_changes_nothing() {
    let mut playback = start(&scene_text("pursuit"));
    playback.advance(0.5);
    let (before, car) = (playback.save(), playback.player().unwrap());
    for seconds in [f64::NAN, f64::INFINITY, -0.1] {
        assert!(playback.advance(seconds).is_ignored());
        assert!(playback.fire_beam(Vec3::ZERO, Vec3::X, seconds).is_ignored());
    }
    assert!(playback.press(Key::Space, 2.0, 1.0).is_ignored());
    assert!(playback.teleport(car, Vec3::NAN, 0.0).is_ignored());
    assert!(playback.set_velocity(car, Vec3::INFINITY).is_ignored());
    assert!(playback.save() == before);
}

#[test]
fn a_puff_drops_at_the_press_before_a_later_entry_of_that_instant_moves_or_removes_its_car() {
    for later in ["event: 'remove'", "event: 'set', components: { MeshPrimitive: { position: [100, 0, 0] } }"] {
        let mut playback = start(&format!(
            "{{ Car: {{ components: {{ SmokeScreen: {{}}, Timeline: {{ entries: [
                {{ at: 1, event: 'smokeScreen.deploy' }}, {{ at: 1, entityId: 'Car', {later} }},
            ] }} }} }} }}"
        ));
        playback.advance(1.1);
        assert!(matches!(playback.events()[1..], [Event::Dropped { position: Vec3 { x: 0.0, .. }, .. }]));
    }
}

#[test]
fn waypoints_that_are_set_later_keep_the_bodys_yaw() {
    let mut playback = start(
        "{ Car: { components: { MeshPrimitive: { yaw: 1.5 }, Timeline: { entries: [
            { at: 1, event: 'set', entityId: 'Car', components: { Waypoints: { points: [{ at: 1, position: [2, 0, 0] }] } } },
        ] } } } }",
    );
    playback.advance(2.0);
    let pose = playback.world().pose(playback.scene().id("Car").unwrap()).unwrap();
    assert_eq!((pose.position.x, pose.yaw), (2.0, 1.5));
}

/// Counts the updates that take time.
#[derive(Default)]
struct StepCount(usize);

impl Host for StepCount {
    fn update(&mut self, world: &mut World, seconds: f64) {
        self.0 += usize::from(seconds > 0.0);
        world.update(seconds);
    }
}

#[test]
fn a_frame_of_any_length_takes_a_bounded_number_of_steps_and_keeps_the_scripts_times() {
    let text = "{
        Cop: { components: { Pursue: { target: 'Top' } } },
        Top: { components: {
            MeshPrimitive: {},
            Waypoints: { points: [{ at: 0, position: [0, 0, 9] }, { at: 3000, position: [3000, 0, 9], yaw: 90000 }] },
            Timeline: { entries: [{ at: 2000, event: 'set', entityId: 'Top', components: { Emitter: { duration: 1 } } }] },
        } },
    }";
    for seconds in [3600.0, 9e8] {
        let (mut playback, mut steps) = (start(text), StepCount::default());
        playback.advance_with(seconds, &mut steps);
        assert_eq!((playback.time(), names(&playback)), (seconds, vec!["emitter.finished"]));
        assert!(steps.0 < 1810, "{} steps", steps.0);
        let [cop, top] = ["Cop", "Top"].map(|name| playback.scene().id(name).unwrap());
        let place = |playback: &Playback, entity| playback.world().pose(entity).unwrap().position;
        assert_eq!(place(&playback, top).x, 3000.0);

        let waited_at = place(&playback, cop);
        playback.advance(0.02);
        assert!(place(&playback, cop).distance(waited_at) < 0.4, "it jumps");
        playback.advance(5.0);
        assert!(place(&playback, cop).x > waited_at.x + 50.0, "it drives on");
    }
}

#[test]
fn a_frame_of_half_a_minute_is_driven_in_full() {
    let end = |frames: &[f64]| {
        let mut playback = start(&scene_text("arcade-room"));
        playback.press(Key::KeyW, 0.0, 99.0);
        play(&mut playback, frames.iter().copied());
        playback.body(playback.player().unwrap()).unwrap().pose
    };
    assert_eq!(end(&[30.0]), end(&[1.0; 30]));
}

#[test]
fn a_crowds_waypoints_and_removals_cost_no_updates_and_leave_the_same_smoke() {
    let mover = |number: u32| {
        let (at, z) = (0.3 + f64::from(number) * 0.0137, number * 20);
        let smoke =
            ["Emitter: { emitRate: 30, turbulence: 0 }", "SmokeScreen: { ventSeconds: 9 }"][number as usize % 2];
        format!(
            "e{number}: {{ components: {{ {smoke}, Waypoints: {{ points: [
                {{ at: 0, position: [0, 0, {z}] }}, {{ at: {at}, position: [9, 0, {z}], yaw: 2 }},
                {{ at: {0}, position: [0, 9, {z}] }}, {{ at: {0}, position: [-9, 0, {z}] }}, {{ at: 9, position: [40, 0, {z}] }},
            ] }}, Timeline: {{ entries: [
                {{ at: 0, event: 'smokeScreen.deploy' }}, {{ at: {1}, event: 'remove', entityId: 'e{number}' }},
            ] }} }} }},",
            at + 0.31,
            at + 1.03,
        )
    };
    let movers: String = (0..40).map(mover).collect();
    let run = |bystanders: u32| {
        let bystanders: String = (0..bystanders).map(|number| format!("b{number}: {{}},")).collect();
        let (mut playback, mut steps) = (start(&format!("{{ {movers} {bystanders} }}")), StepCount::default());
        let mut events = Vec::new();
        for seconds in frames(1.6, 2.5) {
            playback.advance_with(seconds, &mut steps);
            events.extend(playback.events().iter().map(|event| (event.entity(), event.name())));
        }
        events.sort_by_key(|&(entity, _)| entity);
        let mut balls = Vec::new();
        playback.world().visit(&mut balls);
        (steps.0, events, playback.bodies().count(), balls)
    };
    let (few, crowd) = (run(0), run(100));
    assert!(few.0 > 80 && crowd.0 == 4, "{} and {} updates", few.0, crowd.0);
    assert_eq!((&few.1, few.2, few.3.len()), (&crowd.1, crowd.2, crowd.3.len()));
    for ball in &few.3 {
        assert!(crowd.3.iter().any(|other| other.center.distance(ball.center) < 0.02), "{ball:?} has moved");
    }
}
