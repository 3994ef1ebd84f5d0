//! Settings as JSON that a person would write: a line for each, and only those that are given.

use crate::fields::{Field, Value};
use crate::simulation::settings::css::parse_color;
use crate::{Color, Stop};

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn member(name: &str, value: &str) -> String {
    format!("{}: {value}", quoted(name))
}

/// Items on lines of their own, between a pair of brackets.
pub fn block(items: impl IntoIterator<Item = String>, brackets: &str) -> String {
    let lines: Vec<_> = items.into_iter().map(|item| format!("\n{item}").replace('\n', "\n  ")).collect();
    let (open, close) = brackets.split_at(1);
    if lines.is_empty() { brackets.into() } else { format!("{open}{}\n{close}", lines.join(",")) }
}

pub fn members(fields: &[Field], get: impl Fn(&str) -> Option<Value>) -> impl Iterator<Item = String> {
    fields.iter().filter_map(move |field| Some(member(&camel_case(field.name), &value(&get(field.name)?))))
}

/// From `max_size` or `MaxSize` to `maxSize`.
pub fn camel_case(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty()).enumerate();
    words
        .map(|(index, word)| if index == 0 { word[..1].to_lowercase() } else { word[..1].to_uppercase() } + &word[1..])
        .collect()
}

fn value(value: &Value) -> String {
    match value {
        Value::Bool(it) => it.to_string(),
        Value::U32(it) => it.to_string(),
        Value::U64(it) => it.to_string(),
        Value::F32(it) => it.to_string(),
        Value::F64(it) => it.to_string(),
        Value::Text(it) => quoted(it),
        Value::Choice(it) => quoted(&camel_case(it)),
        Value::Vector(it) => format!("[{}, {}, {}]", it.x, it.y, it.z),
        Value::Color(it) => color(it),
        Value::Keys(keys) => block(keys.iter().map(|key| quoted(key.code())), "[]"),
        Value::Curve(stops) => ramp(stops, f32::to_string),
        Value::Gradient(stops) => ramp(stops, color),
        Value::Bursts(all) => {
            block(all.iter().map(|it| format!(r#"{{ "at": {}, "count": {} }}"#, it.at, it.count)), "[]")
        }
    }
}

fn ramp<T>(stops: &[Stop<T>], value: impl Fn(&T) -> String) -> String {
    block(stops.iter().map(|stop| format!(r#"{{ "at": {}, "value": {} }}"#, stop.at, value(&stop.value))), "[]")
}

/// In hex, if that loses nothing.
fn color(color: &Color) -> String {
    let bytes = color.to_array().map(|channel| (channel * 255.0).round() as u8);
    let hex = format!("#{:08x}", u32::from_be_bytes(bytes));
    let hex = if bytes[3] == u8::MAX { &hex[..7] } else { &hex };
    if parse_color(hex) == Some(color.to_array()) { quoted(hex) } else { format!("{:?}", color.to_array()) }
}
