//! Small files that ask for a great deal are refused, in a small share of 4 GiB.

use serde_json::{Value, json};
use smoke_core::{ImportError, Level, LevelFile};

use super::gltf::square;
use super::open;

#[track_caller]
fn assert_refused(text: String, load: fn(&mut LevelFile) -> Result<Level, ImportError>, expected: &str) {
    let (files, mut error) = ([("a", text)], None);
    let most = allocation_counter::measure(|| error = load(&mut open(&files)).err()).bytes_max;
    assert!(
        error.as_ref().is_some_and(|it| it.message.contains(expected)) && most < 1 << 30,
        "{error:?} after {most} bytes"
    );
}

#[test]
fn a_tiled_map_past_its_limits_is_refused() {
    let map = |layers: String| format!(r#"{{ "tilewidth": 1, "tileheight": 1, "layers": [{layers} {{}}] }}"#);
    let layer = |side: u32| {
        format!(
            r#"{{ "type": "tilelayer", "width": {side}, "height": {side}, "data": "AAAA", "encoding": "base64" }},"#
        )
    };
    let shifted =
        |by: u32| format!(r#"{{ "type": "tilelayer", "offsetx": {by}, "width": 1, "height": 1, "data": [1] }},"#);
    for (text, expected) in [
        (map(layer(8000).repeat(1000)), "limit of 64 million tiles"),
        (map(layer(4_000_000_000)), "limit of 65,536 tiles"),
        (map("{},".repeat(4_100_000)), "limit of 4 million elements"),
        (map(r#"{ "layers": "#.repeat(100_000)), "limit of 64 levels"),
        (map((0..1000).map(shifted).collect()), "limit of 256 different offsets"),
    ] {
        assert_refused(text, |file| file.tiled_with(|_| true), expected);
    }
}

#[test]
fn an_ldtk_project_past_its_limits_is_refused() {
    let text = format!(r#"{{ "levels": [{} {{}}] }}"#, "{},".repeat(4_100_000));
    assert_refused(text, |file| file.ldtk("", ""), "limit of 4 million objects");
    assert_refused(r#"{ "levels": ["#.repeat(100_000), |file| file.ldtk("", ""), "recursion limit");
}

#[test]
fn a_gltf_file_past_its_limits_is_refused() {
    let instanced = |count: u64| {
        square(|file| {
            file["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 2 } } });
            file["accessors"]
                .as_array_mut()
                .unwrap()
                .push(json!({ "componentType": 5126, "count": count, "type": "VEC3" }));
        })
    };
    let packed =
        json!({ "buffer": 0, "byteLength": 60, "byteStride": 256, "count": 1_u64 << 30, "mode": "ATTRIBUTES" });
    let packed = square(|file| file["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": packed }));
    for (file, expected) in
        [(instanced(2_100_000), "4 million triangles"), (instanced(1 << 40), "4 million"), (packed, "256 MiB")]
    {
        assert_refused(Value::to_string(&file), |file| file.gltf(), expected);
    }
}
