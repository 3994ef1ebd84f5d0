//! Which control each setting gets. Settings are named and held as in a scene file, so one table serves them all.

use adapter_macroquad::{Direction, Key, Layer, Look, Preset, Shape};
use macroquad::prelude::Color;
use serde::Serialize;
use serde_json::{Value, json};

use super::ui::{Column, Range};
use Control::{Bursts, Choice, Colour, Keys, Numbers, Stops, Tag, Toggle};

pub type Table = &'static [(&'static str, Control)];

pub enum Control {
    /// A number or a vector.
    Numbers(Range),
    Colour,
    Toggle,
    Choice(fn() -> Vec<String>),
    /// One of the scene's tags.
    Tag,
    Keys,
    /// A ramp, with the value that a new stop gets.
    Stops(Range, &'static [f64]),
    Bursts,
}

const fn range(min: f64, max: f64, step: f64) -> Range {
    Range { min, max, step }
}

const fn up_to(max: f64, step: f64) -> Control {
    Numbers(range(0.0, max, step))
}

const fn around(reach: f64, step: f64) -> Control {
    Numbers(range(-reach, reach, step))
}

const SHARE: Range = range(0.0, 1.0, 0.01);

pub const SCREEN: Table = &[
    ("maxCharges", up_to(10.0, 1.0)),
    ("rechargeSeconds", up_to(20.0, 0.5)),
    ("ventSeconds", up_to(6.0, 0.1)),
    ("dropInterval", up_to(1.0, 0.01)),
    ("puffLifetime", up_to(15.0, 0.1)),
    ("maxPuffs", up_to(60.0, 1.0)),
    ("dropBack", around(10.0, 0.1)),
    ("puffY", around(5.0, 0.1)),
    ("blindRadius", up_to(15.0, 0.1)),
    ("pursuerTag", Tag),
    ("keyboardControlled", Toggle),
    ("deployKeys", Keys),
];

pub const PUFFS: Table = &[
    ("color", Colour),
    ("endColor", Colour),
    ("emitRate", up_to(60.0, 0.5)),
    ("bloom", up_to(40.0, 1.0)),
    ("capacity", up_to(400.0, 1.0)),
    ("emitRadius", up_to(10.0, 0.05)),
    ("minSize", up_to(20.0, 0.1)),
    ("maxSize", up_to(20.0, 0.1)),
    ("minLifeTime", up_to(10.0, 0.1)),
    ("maxLifeTime", up_to(10.0, 0.1)),
    ("rise", around(5.0, 0.05)),
    ("turbulence", up_to(8.0, 0.1)),
    ("heat", up_to(3.0, 0.05)),
];

pub const EMITTER: Table = &[
    ("preset", Choice(|| names(Preset::ALL))),
    ("layer", Choice(|| names(&Layer::ALL))),
    ("color", Colour),
    ("endColor", Colour),
    ("heat", up_to(3.0, 0.05)),
    ("cooling", Numbers(SHARE)),
    ("emitRate", up_to(200.0, 1.0)),
    ("emitPerUnit", up_to(10.0, 0.1)),
    ("intensity", up_to(3.0, 0.05)),
    ("capacity", up_to(2000.0, 10.0)),
    ("minSize", up_to(10.0, 0.05)),
    ("maxSize", up_to(10.0, 0.05)),
    ("minLifeTime", up_to(10.0, 0.1)),
    ("maxLifeTime", up_to(10.0, 0.1)),
    ("shape", Choice(|| names(Shape::ALL))),
    ("emitRadius", up_to(10.0, 0.05)),
    ("emitSize", up_to(20.0, 0.5)),
    ("offset", around(10.0, 0.5)),
    ("normal", around(1.0, 0.1)),
    ("local", Toggle),
    ("direction", Choice(|| names(Direction::ALL))),
    ("aim", around(1.0, 0.1)),
    ("spread", up_to(3.2, 0.05)),
    ("minSpeed", up_to(30.0, 0.25)),
    ("maxSpeed", up_to(30.0, 0.25)),
    ("rise", around(5.0, 0.05)),
    ("inheritVelocity", around(1.0, 0.05)),
    ("drag", up_to(10.0, 0.1)),
    ("gravity", around(10.0, 0.5)),
    ("wind", around(10.0, 0.5)),
    ("turbulence", up_to(8.0, 0.1)),
    ("turbulenceSize", Numbers(range(0.1, 15.0, 0.1))),
    ("collides", Toggle),
    ("blocksSight", Toggle),
    ("spin", around(4.0, 0.05)),
    ("mottle", Numbers(SHARE)),
    ("fadeIn", Numbers(SHARE)),
    ("fadeOut", Numbers(SHARE)),
    ("sizeOverLife", Stops(range(0.0, 6.0, 0.05), &[1.0])),
    ("colorOverLife", Stops(SHARE, &[1.0; 4])),
    ("paused", Toggle),
    ("duration", up_to(20.0, 0.1)),
    ("looping", Toggle),
    ("bursts", Bursts),
    ("prewarm", up_to(20.0, 0.5)),
    ("clearBy", up_to(30.0, 0.5)),
    ("removeWhenFinished", Toggle),
];

pub const WORLD: Table = &[
    ("look", Choice(|| names(&[Look::Classic, Look::Billow]))),
    ("wind", around(10.0, 0.5)),
    ("extinction", up_to(6.0, 0.05)),
    ("bottomOpacity", Numbers(SHARE)),
    ("topOpacity", Numbers(SHARE)),
    ("sightLostBelow", Numbers(SHARE)),
    ("sightRegainedAbove", Numbers(SHARE)),
    ("maxParticles", up_to(2000.0, 10.0)),
    ("replaceOldest", Toggle),
    ("burstDrag", up_to(40.0, 0.5)),
    ("burstLift", around(10.0, 0.05)),
    ("scale", Numbers(range(0.01, 0.2, 0.005))),
    ("topDown", Toggle),
    ("seed", up_to(100.0, 1.0)),
];

fn names(choices: &[impl Serialize]) -> Vec<String> {
    choices.iter().filter_map(|choice| Some(json!(choice).as_str()?.to_owned())).collect()
}

impl Control {
    /// Adds the rows for one setting, and returns its new value if the user changed it.
    pub fn show(&self, column: &mut Column, name: &str, value: &Value, tags: &[String]) -> Option<Value> {
        match self {
            Numbers(range) => numbers(column, name, value, *range),
            Colour => {
                let changed = numbers(column, name, value, SHARE);
                let channel = |index: usize| value[index].as_f64().unwrap_or_default() as f32;
                column.swatch(Color::new(channel(0), channel(1), channel(2), 1.0));
                changed
            }
            Toggle => column.buttons(name, &[("off", value == false), ("on", value == true)]).map(|on| json!(on == 1)),
            Choice(names) => choice(column, name, value, &names()),
            Tag => choice(column, name, value, tags),
            Keys => {
                let codes = names(Key::ALL);
                list(column, name, value, |_| json!(Key::KeyE), |column, key| choice(column, "", key, &codes))
            }
            Stops(range, fresh) => {
                let fresh =
                    |_| json!({ "at": 1, "value": if let [single] = fresh { json!(single) } else { json!(fresh) } });
                list(column, name, value, fresh, |column, stop| {
                    fields(column, stop, [("at", SHARE), ("value", *range)])
                })
            }
            Bursts => {
                let parts = [("at", range(0.0, 10.0, 0.1)), ("count", range(0.0, 200.0, 1.0))];
                list(
                    column,
                    name,
                    value,
                    |at| json!({ "at": at, "count": 20 }),
                    |column, burst| fields(column, burst, parts),
                )
            }
        }
    }
}

fn numbers(column: &mut Column, name: &str, value: &Value, range: Range) -> Option<Value> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let mut numbers: Vec<_> = items.iter().filter_map(Value::as_f64).collect();
    // A count must not be written as 3.0.
    let to_json = |number: &f64| if number.fract() == 0.0 { json!(*number as i64) } else { json!(number) };
    let moved = column.sliders(name, &mut numbers, range);
    moved.then(|| if value.is_array() { numbers.iter().map(to_json).collect() } else { to_json(&numbers[0]) })
}

fn choice(column: &mut Column, name: &str, value: &Value, names: &[String]) -> Option<Value> {
    column.choice(name, names, value.as_str()?).map(|index| json!(names[index]))
}

fn fields(column: &mut Column, item: &Value, parts: [(&str, Range); 2]) -> Option<Value> {
    let mut changed = item.clone();
    for (name, range) in parts {
        if let Some(value) = numbers(column, &format!("  {name}"), &item[name], range) {
            changed[name] = value;
        }
    }
    Some(changed).filter(|changed| changed != item)
}

fn list(
    column: &mut Column,
    name: &str,
    value: &Value,
    fresh: impl Fn(usize) -> Value,
    show: impl Fn(&mut Column, &Value) -> Option<Value>,
) -> Option<Value> {
    let mut items = value.as_array()?.clone();
    match column.buttons(name, &[("add", false), ("remove", false)]) {
        Some(0) => items.push(fresh(items.len())),
        Some(_) => drop(items.pop()),
        None => {}
    }
    let items: Value = items.into_iter().map(|item| show(column, &item).unwrap_or(item)).collect();
    Some(items).filter(|items| items != value)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use adapter_macroquad::{EmitterSettings, ScreenSettings, WorldSettings};

    use super::*;

    #[test]
    fn every_setting_has_a_control() {
        let pages: [(&[Table], Value); 3] = [
            (&[SCREEN, PUFFS], json!(ScreenSettings::default())),
            (&[EMITTER], json!(EmitterSettings::default())),
            (&[WORLD], json!(WorldSettings::default())),
        ];
        for (tables, settings) in pages {
            let controls: BTreeSet<_> = tables.iter().copied().flatten().map(|(name, _)| *name).collect();
            assert_eq!(controls, settings.as_object().unwrap().keys().map(String::as_str).collect());
        }
    }
}
