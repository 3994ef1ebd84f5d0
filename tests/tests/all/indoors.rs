//! Walls, levels, gas and holes in scenes.

use std::collections::BTreeMap;
use std::io;

use smoke_core::Event;
use smoke_core::scene::{Document, Playback, Probe, ResumeError, Scene};

use crate::support::{frames, play, start};

/// Two rooms of 4 by 3 m side by side, with a doorway at x = 5.5, z = 2.5, and a grenade in the first.
const HOUSE: &str = "
    House: { components: { Level: { roof: true, tiles: [
        '###########',
        '#....#....#',
        '#.........#',
        '#....#....#',
        '###########',
    ] } } },
    Grenade: { components: { MeshPrimitive: { width: 0.1, height: 0.1, depth: 0.1, position: [2, 0.2, 2] }, Gas: { volume: 90 } } },";
const DOOR: &str =
    "Door: { components: { MeshPrimitive: { width: 0.1, height: 3, position: [5.5, 1.5, 2.5] }, Wall: {} } },";

fn scene(entities: &str, entries: &str) -> String {
    format!("{{ {entities} Script: {{ components: {{ Timeline: {{ entries: [{entries}] }} }} }} }}")
}

/// A probe along z through one of the rooms.
fn across(name: &str, at: f64, x: f32) -> String {
    format!("{{ at: {at}, event: 'probe', name: '{name}', from: [{x}, 1, 1.1], to: [{x}, 1, 3.9] }},")
}

fn probes(mut playback: Playback, seconds: f64, fps: f64) -> BTreeMap<String, Probe> {
    let mut all = BTreeMap::new();
    for seconds in frames(seconds, fps) {
        assert!(!playback.advance(seconds).is_ignored());
        all.extend(playback.probes().iter().map(|probe| (probe.name.to_string(), probe.clone())));
    }
    all
}

#[test]
fn a_door_holds_gas_back_until_it_is_removed_set_aside_or_slid_away() {
    let slid = "set', components: { Waypoints: { points: [{ at: 3, position: [5.5, 1.5, 2.5] }, { at: 3.5, position: [5.5, 1.5, 1.5] }] } }";
    for opening in [
        "remove'",
        "set', components: { MeshPrimitive: { position: [50, 0, 0] } }",
        "set', components: { MeshPrimitive: { depth: 0.01 } }",
        slid,
    ] {
        let entries = format!("{{ at: 3, entityId: 'Door', event: '{opening} }},");
        let entries = entries + &across("inside", 2.9, 4.9) + &across("shut", 2.9, 6.2) + &across("open", 7.0, 7.0);
        for fps in [10.0, 60.0] {
            let seen = probes(start(&scene(&[HOUSE, DOOR].concat(), &entries)), 7.0, fps);
            assert!(seen["inside"].transmittance < 0.15 && seen["inside"].density > 0.3, "{seen:?}");
            assert_eq!((seen["shut"].transmittance, seen["shut"].density), (1.0, 0.0));
            assert!(seen["open"].transmittance < 0.15, "{opening}: {seen:?}");
        }
    }
}

#[test]
fn a_level_can_be_changed_moved_and_removed() {
    let look = |name: &str, at: f64| {
        format!("{{ at: {at}, event: 'probe', name: '{name}', from: [2, 1, 1.5], to: [8, 1, 1.5] }},")
    };
    let set = |at: f64, components: &str| {
        format!("{{ at: {at}, event: 'set', entityId: 'House', components: {{ {components} }} }},")
    };
    let entries = [
        look("wall", 0.0),
        set(1.0, "Level: { height: 0.5, roof: false }"),
        look("low", 1.0),
        set(2.0, "Level: { tiles: ['', '#...#'], height: 3 }"),
        look("other tiles", 2.0),
        set(3.0, "MeshPrimitive: { position: [0, 0, 9] }"),
        look("moved", 3.0),
        set(4.0, "MeshPrimitive: { position: [0, 0, 0] }"),
        look("back", 4.0),
        "{ at: 4, event: 'remove', entityId: 'House' },".into(),
        look("removed", 4.0),
    ];
    let seen = probes(start(&scene(&HOUSE.replace("volume: 90", "thickness: 0"), &entries.concat())), 5.0, 0.2);
    let visibility = ["wall", "low", "other tiles", "moved", "back", "removed"].map(|name| seen[name].visibility);
    assert_eq!(visibility, [0.0, 1.0, 0.0, 1.0, 0.0, 1.0]);
    assert!(seen.values().all(|probe| probe.transmittance == 1.0));
}

#[test]
fn a_bullet_leaves_a_narrow_hole_that_closes() {
    let shot = "{ at: 3, event: 'pierce', from: [3, 1, 1.05], to: [3, 1, 30], radius: 0.15, seconds: 2 },";
    let entries = [
        across("before", 3.0, 3.0),
        shot.into(),
        across("along", 3.0, 3.0),
        across("beside", 3.5, 3.3),
        across("after", 5.1, 3.0),
    ];
    let seen = probes(start(&scene(HOUSE, &entries.concat())), 6.0, 1.0);
    assert!(seen["along"].transmittance > 0.9, "{seen:?}");
    assert!(["before", "beside", "after"].iter().all(|&name| seen[name].transmittance < 0.15), "{seen:?}");
}

#[test]
fn gas_reports_those_in_its_room_with_its_kind_and_a_set_entry_tunes_it_or_throws_another() {
    let people = "Inside: { tags: ['enemy'], components: { MeshPrimitive: { position: [4, 1, 3] } } },
        Outside: { tags: ['enemy'], components: { MeshPrimitive: { position: [6.3, 1, 2.5] } } },";
    let set = |at: i32, gas: &str| {
        format!("{{ at: {at}, event: 'set', entityId: 'Grenade', components: {{ Gas: {{ {gas} }} }} }},")
    };
    let entries = set(2, "duration: 3, fadeSeconds: 1") + &set(5, "kind: 'tear'");
    let mut playback = start(&scene(&[HOUSE, DOOR, people].concat(), &entries));
    let mut lines = Vec::new();
    for seconds in frames(10.0, 10.0) {
        playback.advance(seconds);
        let line = |event| devkit::event_line(&playback, event).split_once(',').unwrap().1.replace(['"', '}'], "");
        lines.extend(playback.events().iter().map(line));
    }
    let story = |kind| {
        [("entered", "Inside"), ("left", "Inside"), ("finished", "Grenade")]
            .map(|(event, id)| format!("event:gas.{event},entityId:{id},kind:{kind}"))
    };
    assert_eq!(lines, [story("smoke"), story("tear")].concat());
}

#[test]
fn a_watchers_eye_sees_over_a_wall_that_stops_a_pursuer() {
    let text = |watcher: &str| {
        scene(
            &format!(
                "Fence: {{ components: {{ MeshPrimitive: {{ width: 99, height: 1.2, position: [0, 0.6, 10] }}, Wall: {{}} }} }},
                Thief: {{ components: {{ MeshPrimitive: {{ position: [0, 0.5, 20] }}, Wall: {{}} }} }},
                Guard: {{ components: {{ MeshPrimitive: {{ position: [0, 0.5, 0] }}, Wall: {{}},
                    Pursue: {{ target: 'Thief', speed: 2 }}, Watcher: {{ target: 'Thief', {watcher} }} }} }},"
            ),
            "",
        )
    };
    for (watcher, sees) in
        [("", false), ("eyeOffset: [0, 1.2, 0]", false), ("eyeOffset: [0, 1.2, 0], targetOffset: [0, 1, 0]", true)]
    {
        let mut playback = start(&text(watcher));
        let events = play(&mut playback, frames(1.0, 20.0));
        assert_eq!(events.iter().any(|(_, event)| matches!(event, Event::SightLost { .. })), !sees, "{watcher}");
        let guard = playback.body(playback.scene().id("Guard").unwrap()).unwrap();
        assert_eq!((guard.lost, guard.pose.position.z > 1.0), (!sees, sees), "{watcher}");
    }
}

#[test]
fn a_mistake_in_a_component_is_refused_by_name() {
    let mistakes = [
        "Wall: { stop: 'smoke' }",
        "Wall: { stops: 'smoke', thickness: 2 }",
        "Level: {}",
        "Level: { tils: ['#'] }",
        "Level: { tiles: ['#'], number: 3 }",
        "Level: { tiles: ['#'], tileSize: 0 }",
        "Level: { tiles: ['#'], mesh: 'a.obj' }",
        "Level: { mesh: 'a.obj' }",
        "Level: { mesh: 'a.fbx' }",
        "Level: { mesh: '//host/a.obj' }",
        "Gas: { volum: 20 }",
        "Gas: { volume: 20, octane: 95 }",
        "Gas: { volume: -1 }",
        "Light: { intensity: 0.7 }",
        "Light: { kind: 'sun', intensty: 2 }",
        "Light: { kind: 'hemispheric' }",
        "Light: { kind: 'sun', direction: [0, 0, 0] }",
        "Light: { kind: 'sun', color: [255, 0, 0] }",
        "Effect: { stok: 'campfire' }",
        "Effect: { stock: 'campfire', bloom: 1 }",
        "Effect: { parts: [{ name: 'a', ring: { radus: 1 } }] }",
    ];
    let refusal = |components: &str| {
        let text = format!("{{ A: {{ components: {{ {components} }} }} }}");
        Scene::load(text.as_bytes(), "test.json").expect_err(components).to_string()
    };
    for mistake in mistakes {
        refusal(&format!(
            "Timeline: {{ entries: [{{ at: 0, event: 'set', entityId: 'A', components: {{ {mistake} }} }}] }}"
        ));
    }
    insta::assert_snapshot!("mistakes", mistakes.map(refusal).join("\n"), "mistakes");
    assert_eq!(start("{ A: { components: { Light: { type: 'area', intensity: 2 } } } }").scene().warnings().len(), 1);
}

#[test]
fn a_component_that_is_plainly_another_tools_is_skipped_with_a_warning() {
    let foreign = [
        "Wall: { thickness: 2 }",
        "Wall: true",
        "Level: { number: 3 }",
        "Gas: { octane: 95 }",
        "Light: { lumens: 800 }",
        "Effect: { bloom: 1 }",
    ];
    let bare = start("{ A: {} }").world().hash();
    let mut warnings = Vec::new();
    for component in foreign {
        let in_set = format!(
            "Timeline: {{ entries: [{{ at: 0, event: 'set', entityId: 'A', components: {{ {component} }} }}] }}"
        );
        for components in [in_set.as_str(), component] {
            let mut playback = start(&format!("{{ A: {{ components: {{ {components} }} }} }}"));
            assert_eq!(playback.world().hash(), bare, "{component}");
            playback.advance(1.0);
            assert_eq!(
                playback.lights().count() + playback.levels().count() + playback.bodies().count(),
                0,
                "{component}"
            );
            assert_eq!(playback.scene().warnings().len(), 1, "{component}");
            warnings.extend((components == component).then(|| playback.scene().warnings()[0].clone()));
        }
    }
    insta::assert_snapshot!("skipped", warnings.join("\n"), "skipped");
}

#[test]
fn a_mesh_is_read_once_beside_the_scene_and_a_save_knows_if_it_has_changed() {
    let level = |x: i32| {
        format!(
            "{{ components: {{ MeshPrimitive: {{ position: [{x}, 0, 0] }}, Level: {{ mesh: 'art\\\\Wall.OBJ', scale: 0.01 }} }} }}"
        )
    };
    let text = format!("{{ A: {}, B: {} }}", level(0), level(10));
    let with_height = |height: i32| {
        let mut asked = Vec::new();
        let read = |name: &str| -> io::Result<Vec<u8>> {
            asked.push(name.to_owned());
            Ok(format!("mtllib lost.mtl\nv 0 0 0\nv 200 0 0\nv 200 {height} 0\nv 0 {height} 0\nf 1 2 3 4").into())
        };
        let scene = Scene::with_files(&Document::parse(text.as_bytes(), "test.json").unwrap(), read).unwrap();
        assert_eq!((asked, scene.warnings()), (vec!["art/Wall.OBJ".into()], &[][..]));
        scene
    };
    let playback = Playback::new(&with_height(300)).unwrap();
    let through = |x: f32| playback.world().visibility([x, 2.5, -1.0], [x, 2.5, 1.0]);
    assert_eq!([through(1.0), through(3.0), through(11.0)], [0.0, 1.0, 0.0]);
    assert!(Playback::resume(&with_height(300), &playback.save()).is_ok());
    assert_eq!(Playback::resume(&with_height(100), &playback.save()).unwrap_err(), ResumeError::OtherScene);
}
