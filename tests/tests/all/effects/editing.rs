//! An effect is written over its file, and only what has changed in it changes there.

use serde_json::{Value, json};
use smoke_core::{Effect, Stock};

use crate::support::{Rng, fuzz_setting};

const GAPS: &[&str] = &[
    "",
    "",
    " ",
    " ",
    "\n",
    "\n\t",
    "\n\n    ",
    "  \u{a0}",
    " /* a, \"b\": {c} */ ",
    " // it's [é], $5\n  ",
    "\n// 煙 */\n",
];
const COLORS: &[&str] = &["tomato", "rgb(10 20 30 / 50%)", "#F80", "hsl(120, 50%, 40%)"];

fn effect_of(file: &Value) -> Option<Effect> {
    Effect::load(file.to_string().as_bytes(), "plain").ok()
}

/// A file as a person might have left it. Each number, text and word is a piece of its own, under its JSON pointer.
fn write_oddly(value: &Value, pointer: &str, rng: &mut Rng, pieces: &mut Vec<(String, String)>) {
    let (brackets, items): (_, Vec<_>) = match value {
        Value::Object(members) => (["{", "}"], members.iter().map(|(name, it)| (name.clone(), it)).collect()),
        Value::Array(all) => (["[", "]"], all.iter().enumerate().map(|(place, it)| (place.to_string(), it)).collect()),
        Value::String(text) if rng.below(2) == 0 => return pieces.push((format!("'{text}'"), pointer.into())),
        Value::Number(number) if rng.below(3) == 0 && number.as_f64() > Some(0.0) => {
            return pieces.push((format!("+{number}").replace("+0.", "."), pointer.into()));
        }
        _ => return pieces.push((value.to_string(), pointer.into())),
    };
    let add = |text: &str, rng: &mut Rng, pieces: &mut Vec<_>| {
        pieces.push((format!("{text}{}", rng.pick(GAPS)), String::new()))
    };
    add(brackets[0], rng, pieces);
    for (place, (name, item)) in items.iter().enumerate() {
        if value.is_object() {
            add(&format!("{0}{name}{0}", rng.pick(&["\"", "'", ""])), rng, pieces);
            add(":", rng, pieces);
        }
        write_oddly(item, &format!("{pointer}/{name}"), rng, pieces);
        add("", rng, pieces);
        if place + 1 < items.len() || rng.below(2) == 0 {
            add(",", rng, pieces);
        }
    }
    add(brackets[1], rng, pieces);
}

/// One of the library's effects with CSS colours, and its file.
fn odd_file(rng: &mut Rng) -> (Value, Vec<(String, String)>) {
    let (mut file, mut pieces) =
        (serde_json::from_str::<Value>(&rng.pick(Stock::ALL).effect().to_json()).unwrap(), Vec::new());
    write_oddly(&file, "", rng, &mut pieces);
    for (_, pointer) in pieces.drain(..).filter(|(text, pointer)| !pointer.is_empty() && text.contains('#')) {
        *file.pointer_mut(&pointer).unwrap() = (*rng.pick(COLORS)).into();
    }
    file["$schema"] = "../effect.schema.json".into();
    write_oddly(&file, "", rng, &mut pieces);
    (file, pieces)
}

/// In one of the ways that editors save text.
fn saved(pieces: &[(String, String)], way: usize) -> Vec<u8> {
    let text: String = pieces.iter().map(|(text, _)| &**text).collect();
    match way % 6 {
        0 => text.into(),
        1 => format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        2 => text.replace('\n', "\r").into(),
        3 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        4 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.split('é').map(str::as_bytes).collect::<Vec<_>>().join(&0xe9),
    }
}

fn rounds() -> (Rng, usize) {
    (Rng(11 + fuzz_setting("FUZZ_SEED", 0)), 150 * fuzz_setting("FUZZ_SCALE", 1) as usize)
}

#[test]
fn changed_settings_load_with_their_new_values_and_every_other_byte_stays() {
    let ((mut rng, rounds), mut changes) = (rounds(), 0);
    for round in 0..rounds {
        let (mut file, mut pieces) = odd_file(&mut rng);
        let before = saved(&pieces, round);
        for _ in 0..rng.below(40) {
            let place = rng.below(pieces.len());
            let (text, pointer) = &mut pieces[place];
            let new = match file.pointer(pointer) {
                Some(Value::Number(old)) if !pointer.ends_with("/at") => {
                    json!((old.as_f64().unwrap() * 2.0).floor() as i64 + 3)
                }
                Some(Value::Bool(old)) => json!(!old),
                Some(Value::String(old)) if COLORS.contains(&&**old) => json!("#12345678"),
                _ => continue,
            };
            let mut changed = file.clone();
            *changed.pointer_mut(pointer).unwrap() = new.clone();
            if effect_of(&changed).is_some() {
                (file, changes) = (changed, changes + 1);
                *text = if text.starts_with('\'') { new.to_string().replace('"', "'") } else { new.to_string() };
            }
        }
        let effect = effect_of(&file).unwrap();
        let after = effect.written_over(&before, "odd", &Vec::from_iter((0..effect.parts().len()).map(Some))).unwrap();
        assert!(
            after == saved(&pieces, round),
            "{}\n{}",
            String::from_utf8_lossy(&before),
            String::from_utf8_lossy(&after)
        );
        assert_eq!(Effect::load(&after, "odd").unwrap(), effect);
    }
    assert!(changes > rounds, "{changes}");
}

/// Whether the first is the second with some bytes left out.
fn is_within(part: &[u8], whole: &[u8]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|byte| rest.any(|other| other == byte))
}

#[test]
fn settings_stops_and_parts_come_go_and_move_and_the_rest_stays() {
    let (mut rng, rounds) = rounds();
    for round in 0..rounds {
        let (file, pieces) = odd_file(&mut rng);
        let (before, count) = (saved(&pieces, round), file["parts"].as_array().unwrap().len());
        let write = |file: &Value, origins: &[Option<usize>]| {
            let effect = effect_of(file)?;
            let after = effect.written_over(&before, "odd", origins).unwrap();
            assert_eq!(Effect::load(&after, "odd").unwrap(), effect);
            Some(after)
        };
        let (mut origins, place) = (Vec::from_iter((0..count).map(Some)), rng.below(count));
        let (mut more, mut fewer, mut moved) = (file.clone(), file.clone(), file.clone());

        let part = more["parts"][place].as_object_mut().unwrap();
        part.entry("chance").or_insert(json!(0.5));
        if let Some(emitter) = part.get_mut("emitter").and_then(Value::as_object_mut) {
            let ramp = emitter.entry("sizeOverLife").or_insert(json!([]));
            ramp.as_array_mut().unwrap().push(json!({ "at": 1, "value": 7 }));
        }
        more["parts"].as_array_mut().unwrap().push(json!({ "name": "new", "ring": { "radius": 2 } }));
        assert!(is_within(&before, &write(&more, &origins).unwrap()));

        let kind = fewer["parts"][place].as_object_mut().unwrap().values_mut().find_map(Value::as_object_mut).unwrap();
        kind.retain(|_, value| value.is_array() || rng.below(3) > 0);
        if let Some(after) = write(&fewer, &origins).filter(|_| round % 6 == 0) {
            let comments = |bytes: &[u8]| String::from_utf8_lossy(bytes).matches(['é', '煙']).count();
            assert!(is_within(&after, &before) && comments(&after) * 10 > comments(&before) * 7);
        }

        let (parts, other) = (moved["parts"].as_array_mut().unwrap(), rng.below(count));
        parts.swap(place, other);
        origins.swap(place, other);
        assert_eq!(write(&moved, &origins).unwrap().len(), before.len());
        moved["parts"].as_array_mut().unwrap().remove(place);
        origins.remove(place);
        assert!(write(&moved, &origins).is_none_or(|after| after.len() < before.len()));
    }
}

#[test]
fn what_is_added_or_moved_is_laid_out_as_what_is_there() {
    let before = "{
\tversion: 1,
\tparts: [
\t\t// The wave.
\t\t{ name: 'a', ring: { radius: 4, width: 2 } },
\t\t// The glow.
\t\t{
\t\t\tname: 'b',
\t\t\tlight: {
\t\t\t\trange: 3, // Short.
\t\t\t\tflicker: 0.5,
\t\t\t\tcolor: 'tomato' // Warm.
\t\t\t},
\t\t},
\t],
}";
    let after = "{
\tversion: 1,
\tparts: [
\t\t// The glow.
\t\t{
\t\t\tname: 'glow',
\t\t\tlight: {
\t\t\t\t// Short.
\t\t\t\tcolor: 'tomato', // Warm.
\t\t\t\tseconds: 2
\t\t\t},
\t\t},
\t\t// The wave.
\t\t{ name: 'a', ring: { width: 2, seconds: 1 } },
\t],
}";
    let edited = Effect::load(after.as_bytes(), "").unwrap().written_over(before.as_bytes(), "", &[Some(1), Some(0)]);
    assert_eq!(String::from_utf8(edited.unwrap()).unwrap(), after);
}
