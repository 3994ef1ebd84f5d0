use serde_json::Value;
use smoke_core::scene::{Document, Playback, Scene};
use smoke_core::*;
use smoke_raster::{Canvas, CpuPainter, View};

use super::*;
use crate::support::{Rng, fuzz_setting};

fn refusal(text: &str) -> String {
    Effect::load(text.as_bytes(), "bad.effect").unwrap_err().to_string()
}

#[test]
fn the_librarys_files_are_as_the_editor_would_save_them() {
    for stock in Stock::ALL {
        let file = devkit::workspace().join("smoke-core/effects").join(stock.name()).with_extension("effect");
        assert_eq!(stock.effect().to_json(), std::fs::read_to_string(file).unwrap().replace('\r', ""));
    }
}

#[test]
fn every_setting_of_every_kind_is_written_and_read_again() {
    let kinds =
        PartKind::NAMES.iter().map(|name| PartKind::named(name).unwrap()).chain([Preset::Fire.settings().into()]);
    let name = |index: usize| format!("\"</script>\\ é\n{index}");
    let parts =
        kinds.enumerate().map(|(index, kind)| EffectPart::new(name(index), kind.in_force().unwrap()).with_delay(0.1));
    let effect = Effect::new(parts).unwrap();
    assert_eq!(Effect::load(effect.to_json().as_bytes(), "copy").unwrap().parts(), effect.parts());
    assert!(serde_json::from_str::<Value>(&effect.to_json()).is_ok(), "it is plain JSON");
}

#[test]
fn a_file_as_other_editors_and_systems_save_it_is_the_same_effect() {
    let clean = Stock::PlasmaBlast.effect().to_json();
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let sorted = Document::parse(clean.as_bytes(), "clean").unwrap().read::<Value>().unwrap().to_string();
    let texts = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("  ", "\t")),
        format!("// By another hand.\n{}", clean.replace("\n    }", ",\n    }").replace('"', "'")),
        clean
            .replace("\"version\": 1", "\"$schema\": \"effect.schema.json\", \"version\": 1.0")
            .replace("\"count\": 30", "\"count\": 3e1"),
        clean.replace("\"ring\": {", "\"gas\": null, \"ring\": { \"plane\": null,"),
        sorted,
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(Effect::load(&bytes, "saved").unwrap().parts(), Stock::PlasmaBlast.effect().parts());
    }
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_its_cause() {
    let part = |part: &str| refusal(&format!("{{ version: 1, parts: [\n{part}] }}"));
    let cases = [
        (refusal("{ parts: [] }"), "bad.effect:1:1: \"version\" is missing"),
        (refusal("{ version: 2, novel: 1 }"), "the file has format 2, and this version reads formats up to 1"),
        (refusal("{ version: 1, prats: [] }"), "did you mean \"parts\"?"),
        (part("{ name: 'a' }"), "parts[0]: a part needs one of emitter, burst, gas, ring, light, hole"),
        (part("{ name: 'a', ring: {}, gas: {} }"), "parts[0].gas: a part has only one kind"),
        (part("{ name: 'a', ring: { raduis: 2 } }"), "did you mean \"radius\"?"),
        (
            part("{ name: 'a', ring: { radius: -2 } }"),
            "bad.effect:2:30: parts[0].ring.radius: in the part \"a\", it is -2, but must be from 0",
        ),
        (
            part("{ name: 'a', ring: {} }, { name: 'a', gas: {} }"),
            "parts[1].name: in the part \"a\", it is \"a\", but must be a name that no other",
        ),
        (
            part("{ name: 'a', parent: 'a', emitter: {} }"),
            "parts[0].parent: in the part \"a\", it is \"a\", but must be a part that is not born of this one",
        ),
        (
            part(&(0..9000).map(|it| format!("{{ name: 'p{it}', ring: {{}} }},")).collect::<String>()),
            "expected at most 64 parts",
        ),
    ];
    for (message, expected) in cases {
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn images_are_found_beside_their_effect_however_a_path_is_spelt() {
    let images = ["glow", "a.png", "./a.png", "..\\\\art\\\\b.png"]
        .map(|it| format!("{{ name: '{it}', emitter: {{ image: '{it}' }} }}"));
    for path in ["data/fx/blast.effect", "data\\fx\\blast.effect", "./data/fx/blast.effect"] {
        assert!(effect(&images.join(",")).located_at(path).image_files().eq(["data/fx/a.png", "data/art/b.png"]));
    }
}

#[test]
fn the_schema_is_current_and_the_kept_file_and_save_open_whole() {
    let read = |path: &str| std::fs::read(devkit::workspace().join(path)).unwrap();
    assert_eq!(
        String::from_utf8(read("scenes/effect.schema.json")).unwrap(),
        Effect::json_schema(),
        "run `cargo xtask schema`"
    );
    let kept = Effect::load(&read("tests/effects/1/every-kind.effect"), "kept").unwrap();
    assert!(
        ["emitter", "burst", "gas", "ring", "light", "hole"]
            .iter()
            .all(|&name| kept.parts().iter().any(|part| part.kind.name() == name))
    );
    assert_eq!(kept.to_json().into_bytes(), read("tests/effects/1/every-kind.effect"));
    // It was saved 0.3 s into that effect, and goes on without the file.
    let mut world = World::load(&read("tests/saves/2/effect.save")).unwrap();
    let (id, shown) = (world.effects().next().unwrap().0, Shown::by(&world));
    assert_eq!(
        (world.effect(id), world.gases().count(), shown.lamps.len(), shown.places("debris").len()),
        (Some(&kept), 1, 1, 6)
    );
    assert_eq!(finished(&run(&mut world, 8.0, 10.0)), [(Some(7), id)]);
}

#[test]
fn an_image_outside_the_assets_is_never_asked_for() {
    for name in ["//host/x.png", "/etc/x.png", "../../../x.png", "https://host/x.png", "C:/x.png"] {
        let parts =
            format!("{{ name: 'a', emitter: {{ image: '{name}' }} }}, {{ name: 'b', ring: {{ image: '{name}' }} }}");
        assert_eq!(effect(&parts).located_at("assets/fx/a.effect").image_files().count(), 0, "{name}");
        let allowed = effect(&parts).located_within("assets/fx/a.effect", &smoke_core::Reach::Anywhere);
        assert_eq!(allowed.image_files().count(), usize::from(!name.contains("//")), "{name}");

        for choice in [format!("parts: [{parts}]"), "file: '../fx/a.effect'".into()] {
            let text = format!("{{ A: {{ components: {{ Effect: {{ {choice} }} }} }} }}");
            let read = |path: &str| {
                assert_eq!(path, "../fx/a.effect");
                Ok(effect(&parts).to_json().into_bytes())
            };
            let scene = Scene::with_files(&Document::parse(text.as_bytes(), "scene.json").unwrap(), read).unwrap();
            assert!(scene.images().next().is_none() && scene.warnings()[0].contains(name), "{:?}", scene.warnings());
        }
    }
}

#[test]
fn a_scene_plays_effects_of_the_library_from_files_and_in_place() {
    let text = "{
        Fire: { components: { Effect: { stock: 'campfire' } } },
        Sign: { components: { MeshPrimitive: { position: [9, 0, 0] }, Effect: { file: 'fx/sign.effect', size: 2 }, Timeline: { entries: [
            { at: 0.5, event: 'effect', position: [0, 5, 0], entityId: 'Sign', parts: [{ name: 'wave', ring: { seconds: 1 } }] },
        ] } } },
    }";
    let read = |name: &str| match name {
        "fx/sign.effect" => Ok(effect("{ name: 'signs', emitter: { image: 'sign.png' } }").to_json().into_bytes()),
        "fx/sign.png" => Ok(vec![1, 2, 3]),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    let scene = Scene::with_files(&Document::parse(text.as_bytes(), "scene.json").unwrap(), read).unwrap();
    assert!(scene.images().eq([("fx/sign.png", &[1, 2, 3][..])]));
    assert_eq!(scene.warnings(), [""; 0]);
    let mut playback = Playback::new(&scene).unwrap();
    playback.advance(1.0);
    let shown = Shown::by(playback.world());
    assert!(
        !shown.places("flame").is_empty()
            && shown.places("band")[0].y == 5.0
            && (shown.places("fx/sign.png")[0].x - 9.0).abs() < 2.0
    );
    playback.advance(1.0);
    assert!(matches!(finished(playback.events())[..], [(owner, _)] if owner == scene.id("Sign")));
}

#[test]
fn a_mutated_file_is_refused_or_plays_draws_and_resumes() {
    const VALUES: &str = r#"[0, 1, -1, 0.5, 2, 7, 1e-9, 1e-40, 0.001, 300, 1e9, -1e9, 1e38, true, false, null, "", "sparks", "debris",
        "ribbon", "flat", "hit", "death", "random", "red", [], {}, [0, 0, 0], [0, 1, 0], [1e9, -1e9, 1e9], [{"at": 0, "value": 0}]]"#;
    let read = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let (values, schema, rounds) = (read(VALUES), read(&Effect::json_schema()), 500 * fuzz_setting("FUZZ_SCALE", 1));
    let (mut accepted, mut painter) = (0, CpuPainter::new());
    for round in 0..rounds {
        let rng = &mut Rng(fuzz_setting("FUZZ_SEED", 0) << 32 | round);
        let mut file = read(&rng.pick(Stock::ALL).effect().to_json());
        for _ in 0..=rng.below(2) {
            let index = rng.below(file["parts"].as_array().unwrap().len());
            let part = &mut file["parts"][index];
            let kind = PartKind::NAMES.iter().find(|&&name| part[name].is_object()).filter(|_| rng.below(5) > 0);
            let (holder, shape) = kind.map_or((None, "Part".into()), |kind| {
                (Some(*kind), format!("{}{}Settings", kind[..1].to_uppercase(), &kind[1..]))
            });
            let names = schema["definitions"][shape]["properties"].as_object().unwrap();
            let (name, choices) = (names.keys().nth(rng.below(names.len())).unwrap(), values.as_array().unwrap());
            let most = if rng.below(2) == 0 { 12 } else { choices.len() };
            *if let Some(kind) = holder { &mut part[kind][name] } else { &mut part[name] } =
                rng.pick(&choices[..most]).clone();
        }
        let mut bytes = file.to_string().into_bytes();
        if rng.below(8) == 0 {
            let at = rng.below(bytes.len());
            bytes[at] = rng.below(256) as u8;
        }
        let Ok(effect) = Effect::load(&bytes, "mutant").inspect_err(|error| assert!(!error.message.is_empty())) else {
            continue;
        };
        let mut world = if round % 2 == 0 { yard() } else { World::new(Space::YDown) };
        if world.play_at([0.0, 0.1, 0.0], &effect).is_err() {
            continue;
        }
        // A huge rate is honest work, and only slow.
        for dt in [1e-6, 1e-4, 0.01, 0.1, 1.3] {
            if world.counts().spawned < 500 {
                world.update(dt);
            }
        }
        let view = if round % 2 == 0 {
            View::look_at([32, 18], [0.0, 1.0, 4.0], [0.0; 3], 1.0)
        } else {
            View::flat([32, 18], [0.0; 2], 0.2)
        };
        painter.draw(&world, &mut Canvas::new(&mut [0; 32 * 18 * 4], view.unwrap()).unwrap());
        assert_eq!(World::load(&world.save()).map(|it| it.hash()), Ok(world.hash()), "round {round}: {file}");
        accepted += 1;
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted} played");
}
