//! Scene files as people save them, and as they get them wrong.

use smoke_core::scene::{MAX_FILE_BYTES, Playback, Scene, json_schema, settings_json};
use smoke_core::{Color, Key, ScreenSettings};

use crate::support::{load, scene_files, scene_text, start};

fn refusal(text: &str) -> String {
    Scene::load(text.as_bytes(), "test.json").expect_err(text).to_string()
}

fn entity(components: &str) -> String {
    format!("{{ Car: {{ components: {{\n{components}\n}} }} }}")
}

fn entry(entry: &str) -> String {
    entity(&format!("Timeline: {{ entries: [{entry}] }}"))
}

#[test]
fn every_way_of_saving_a_scene_plays_the_same() {
    let played = |bytes: &[u8]| {
        let mut playback = Playback::new(&Scene::load(bytes, "test.json").unwrap()).unwrap();
        playback.press(Key::Space, 0.0, 0.0);
        playback.advance(1.0);
        (playback.events().to_vec(), playback.world().hash())
    };
    let clean = scene_text("arcade-room").replace("\"Car\"", "\"Wagen_ü\"");
    let marked = format!("\u{feff}{clean}");
    let texts = [
        marked.replace('\n', "\r\n"),
        clean.replace('\n', "\r").replace("  ", "\t"),
        clean.replace("  ", "\u{a0}"),
        format!("// a note\n{} /* the end */", clean.replace('"', "'").replace("'enemy'", "'enemy',")),
        clean.replace("\"components\"", "components").replace("\"Wagen_ü\"", "Wagen_ü"),
        clean.replace("\"maxCharges\": 2", "\"maxCharges\": 2.0").replace("0.2", ".2").replace(": 8", ": +0.8E1"),
        clean.replace("\"CarDrive\": {}", "\"CarDrive\": { \"grip\": null }, \"Emitter\": null"),
        clean.replacen('{', "{ \"$schema\": \"scene.schema.json\",", 1),
        clean.replace('ü', "\\u00fc"),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
    let expected = played(clean.as_bytes());
    assert_eq!(expected.0.len(), 7);
    for bytes in texts.map(String::into_bytes).into_iter().chain(wide) {
        assert_eq!(played(&bytes), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn each_fault_is_refused_with_its_place_its_value_and_the_nearest_right_name() {
    let faults = [
        entity("SmokeScreen: { blindRadious: 5 }"),
        entity("SmokeScreen: { max_charges: 5 }"),
        entity("SmokeScreen: { ventSeconds: '1,6' }"),
        entity("SmokeScreen: { ventSeconds: 1,6 }"),
        entity("SmokeScreen: { maxCharges: 2.5 }"),
        entity("SmokeScreen: { maxCharges: -1 }"),
        entity("SmokeScreen: { blindRadius: NaN }"),
        entity("SmokeScreen: { blindRadius: 1e39 }"),
        entity("SmokeScreen: { puffLifetime: -4 }"),
        entity("SmokeScreen: { deployKeys: ['Space', 'Spacebar'] }"),
        entity("SmokeScreen: { deployKeys: 'Space' }"),
        entity("SmokeScreen: { keyboardControlled: 'yes' }"),
        entity("SmokeScreen: { maxPuffs: 1000, capacity: 1000000 }"),
        entity("SmokeScreen: { color: [255, 128, 0] }"),
        entity("SmokeScreen: { pursuerTag: “enemy” }"),
        entity("SmokeScreen: []"),
        entity("SmokeScreen: {}, SmokeScreen: {}"),
        entity("Emitter: { preset: 'chimny' }"),
        entity("Emitter: { minSize: 3, maxSize: 1 }"),
        entity("Emitter: { sizeOverLife: [{ at: 0, valeu: 1 }] }"),
        entity("Smoke: { look: 3 }"),
        entity("MeshPrimitive: { position: [0, 1] }"),
        entity("MeshPrimitive: { width: -2 }"),
        entity("MeshPrimitive: { color: 'reddish' }"),
        entity("MeshPrimitive: { color: [2, 0, 0] }"),
        entity("KeyboardInput: { layout: 'azerty' }"),
        entity("Pursue: { speed: 3 }"),
        entity("Watcher: { target: 'car' }"),
        entity("Camera: { frame: ['Car', 'Bus'] }"),
        entity("Waypoints: { points: [{ at: -1, position: [0, 0, 0] }] }"),
        entry("{ event: 'smoke', position: [0, 0, 0] }"),
        entry("{ at: 1, event: 'explode' }"),
        entry("{ at: 1, event: 'explosion', position: [0, 0, 0], radius: -1 }"),
        entry("{ at: 1, event: 'smoke', position: [0, 0, 0], cuont: 3 }"),
        entry("{ at: 1, event: 'remove', entityId: 'Cra' }"),
        entry("{ at: 1, event: 'set', entityId: 'Car', components: { SmokeScreen: { blindRadius: -1 } } }"),
        entry("{ at: 1, event: 'set', entityId: 'Car', components: { Timeline: {} } }"),
        "{ Car: { SmokeScreen: {} } }".into(),
        "{ Car: { tag: ['enemy'] } }".into(),
        "{ Car: { tags: [1] } }".into(),
        "{ 'A\\u001b[2J': 1 }".into(),
        "{ Car: {},\n  Car: {} }".into(),
        "{ Car: { components: {".into(),
        "[]".into(),
        " ".into(),
    ];
    insta::assert_snapshot!("refusals", faults.map(|text| refusal(&text)).join("\n"), "refusals");
}

#[test]
fn what_belongs_to_another_system_is_skipped_with_a_warning() {
    let scene = load(&entity(
        "HemisphericLight: { x: NaN }, Smokescreen: {}, MeshPrimitive: { widht: 2 }, CarDrive: { abs: true }",
    ));
    insta::assert_snapshot!("warnings", scene.warnings().join("\n"), "warnings");
}

#[test]
fn what_cannot_do_what_was_meant_gets_a_warning() {
    let scene = load(
        "{ Car: { tags: ['player', 'Enemy '], components: {
            SmokeScreen: {}, CarDrive: {}, Waypoints: { points: [{ at: 0, position: [0, 0, 0] }] },
            Timeline: { entries: [
                { at: 2, event: 'smokeScreen.deploy', entityId: 'Car' },
                { at: 2, event: 'set', entityId: 'Car', tags: [] },
                { at: 1, event: 'remove', entityId: 'Car' },
            ] },
        } } }",
    );
    insta::assert_snapshot!("idle", scene.warnings().join("\n"), "idle");
}

#[test]
fn the_limits_are_64_levels_and_64_mib() {
    let nested = |levels: usize| entity(&format!("Other: {}{}", "[".repeat(levels - 3), "]".repeat(levels - 3)));
    load(&nested(64));
    assert!(refusal(&nested(65)).contains("limit of 64 levels"));
    assert!(refusal(&nested(1_000_000)).contains("limit of 64 levels"));
    let error = Scene::load(&vec![b' '; MAX_FILE_BYTES + 1], "test.json").unwrap_err();
    assert_eq!(error.to_string(), "test.json: the file is larger than the limit of 64 MiB");
}

#[test]
fn too_many_entities_or_tags_are_refused() {
    let entities: String = (0..=100_000).map(|number| format!("e{number}: {{}},")).collect();
    assert!(refusal(&format!("{{ {entities} }}")).contains("limit of 100000 entities"));
    assert!(refusal(&format!("{{ A: {{ tags: [{}] }} }}", "'a',".repeat(257))).contains("at most 256 tags"));
}

#[test]
fn capacities_that_add_up_past_the_limit_are_refused_at_load() {
    let emitter = "{ components: { Emitter: { capacity: 9000000 } } }";
    assert!(refusal(&format!("{{ A: {emitter}, B: {emitter} }}")).contains("B.components.Emitter: this needs"));
}

#[test]
fn tuned_settings_come_back_as_a_scene_that_has_them() {
    let tuned = ScreenSettings::default().with_blind_radius(0.1).with_deploy_keys([Key::KeyE]);
    let tuned = tuned.with_pursuer_tag("a \"b\"").with_color(Color::from([0.2, 0.4, 0.6, 0.8]));
    let json = settings_json("SmokeScreen", &tuned);
    assert!(json.contains("\"blindRadius\": 0.1,") && !json.contains("null"), "{json}");
    assert_eq!(start(&entity(&json)).world().screens().next().unwrap().settings(), &tuned);
}

#[test]
fn the_projects_scenes_load_with_no_warning() {
    for (name, text) in scene_files() {
        assert_eq!(load(&text).warnings(), [""; 0], "{name}");
    }
}

#[test]
fn the_committed_schema_is_the_one_that_the_types_make() {
    let committed = std::fs::read_to_string(devkit::workspace().join("scenes/scene.schema.json")).unwrap();
    assert!(committed.lines().eq(json_schema().lines()), "run `cargo xtask schema`");
}

#[test]
fn the_schema_and_the_loader_know_the_same_components_and_events() {
    let schema: serde_json::Value = serde_json::from_str(&json_schema()).unwrap();
    let definitions = &schema["definitions"];
    let listed = |message: &str| {
        let mut names: Vec<_> = message.split_once("one of ").unwrap().1.split(", ").map(String::from).collect();
        names.sort();
        names
    };
    let mut components: Vec<_> = definitions["Components"]["properties"].as_object().unwrap().keys().cloned().collect();
    components.sort();
    assert_eq!(listed(&load(&entity("Q: {}")).warnings()[0]), components);
    let entries = definitions["Entry"]["oneOf"].as_array().unwrap().iter();
    let mut events: Vec<_> = entries.map(|entry| entry["properties"]["event"]["const"].as_str().unwrap()).collect();
    events.sort();
    assert_eq!(listed(&refusal(&entry("{ at: 0, event: 'q' }"))), events);
}

#[test]
fn the_schema_lists_each_events_own_settings_beside_its_ban_on_others() {
    let schema: serde_json::Value = serde_json::from_str(&json_schema()).unwrap();
    let entries = schema["definitions"]["Entry"]["oneOf"].as_array().unwrap();
    for (event, setting) in [("explosion", "radius"), ("smoke", "position"), ("set", "components"), ("beam", "to")] {
        let entry = entries.iter().find(|entry| entry["properties"]["event"]["const"] == event).unwrap();
        assert!(entry["properties"][setting].is_object() && entry["additionalProperties"] == false, "{entry}");
    }
}
