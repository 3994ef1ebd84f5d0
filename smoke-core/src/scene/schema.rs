//! The JSON Schema of a scene file, made from the grammar's tables.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::grammar::{COMPONENTS, EVENTS, EntityOutline};

/// The JSON Schema of scene files, with which an editor completes and checks them.
pub fn json_schema() -> String {
    let schemas = &mut SchemaSettings::draft07().into_generator();
    let components: Map<_, _> =
        COMPONENTS.iter().map(|rule| (rule.name.into(), (rule.refer)(schemas).into())).collect();
    let entries: Vec<_> = EVENTS.iter().map(|rule| entry(rule.name, (rule.describe)(schemas).into())).collect();
    let entity = EntityOutline::json_schema(schemas);
    schemas.definitions_mut().extend([
        ("Entity".into(), entity.into()),
        ("Components".into(), json!({ "type": "object", "properties": components })),
        ("Entry".into(), json!({ "oneOf": entries })),
    ]);
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Scene",
        "description": "A Smoke scene: entities by name. It is 3D, y up, in metres.",
        "type": "object",
        "properties": { "$schema": { "type": "string" } },
        "additionalProperties": { "$ref": "#/definitions/Entity" },
        "definitions": schemas.take_definitions(true),
    });
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

/// An event's settings, with the two that every entry has. The event says which kind a burst is.
fn entry(event: &str, mut schema: Value) -> Value {
    schema["properties"].as_object_mut().and_then(|settings| settings.remove("kind"));
    schema["properties"]["at"] = json!({ "description": "Scene time, in seconds.", "type": "number" });
    schema["properties"]["event"] = json!({ "const": event, "type": "string" });
    let own = schema["required"].as_array().into_iter().flatten().cloned();
    schema["required"] = ["at".into(), "event".into()].into_iter().chain(own).collect::<Vec<Value>>().into();
    schema["additionalProperties"] = false.into();
    schema
}
