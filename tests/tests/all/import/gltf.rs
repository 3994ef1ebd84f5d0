use serde_json::{Value, json};
use smoke_core::{ImportError, Level, Space, Stops};

use super::{assert_damage_is_survived, no_files, open, resaved, world_with};

/// A square of side 1 in the plane z = 0, and the six indices of its two triangles.
pub fn buffer() -> Vec<u8> {
    let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let indices = [0_u16, 1, 2, 1, 2, 3].into_iter().flat_map(u16::to_le_bytes);
    corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()).chain(indices).collect()
}

type Change = fn(&mut Value);

const EMBEDDED: &str = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAAAAABAAIAAQACAAMA";

pub fn square(change: impl FnOnce(&mut Value)) -> Value {
    let mut file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 12 }],
        "buffers": [{ "byteLength": 60, "uri": EMBEDDED }],
    });
    change(&mut file);
    file
}

fn load(file: &Value) -> Result<Level, ImportError> {
    Level::from_gltf(file.to_string().as_bytes(), no_files)
}

pub fn glb(mut file: Value, blob: &[u8]) -> Vec<u8> {
    file["buffers"] = json!([{ "byteLength": blob.len() }]);
    let text = file.to_string();
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let length = |length: usize| (length as u32).to_le_bytes();
    let chunks = [&length(text.len())[..], b"JSON", text.as_bytes(), &length(blob.len()), b"BIN\0", blob].concat();
    [&b"glTF"[..], &length(2), &length(12 + chunks.len()), &chunks].concat()
}

#[test]
fn a_buffer_may_be_embedded_in_a_glb_or_beside_the_file() {
    let expected = load(&square(|_| {})).unwrap();
    assert_eq!(Level::from_gltf(&glb(square(|_| {}), &buffer()), no_files).unwrap(), expected);
    let outside = square(|file| file["buffers"][0]["uri"] = "my%20level.bin".into()).to_string();
    let read = |name: &str| if name == "my level.bin" { Ok(buffer()) } else { no_files(name) };
    assert_eq!(Level::from_gltf(outside.as_bytes(), read).unwrap(), expected);
    for bytes in resaved(&format!("{:#}", square(|_| {}))) {
        assert_eq!(Level::from_gltf(&bytes, no_files).unwrap(), expected);
    }
}

#[test]
fn the_same_square_may_be_written_in_many_ways() {
    let changes: [Change; 5] = [
        |file| {
            file["meshes"][0]["primitives"] =
                json!([{ "attributes": { "POSITION": 0 }, "mode": 5 }, { "attributes": { "POSITION": 0 }, "mode": 1 }])
        },
        |file| {
            file["meshes"][0]["primitives"][0]["material"] = 7.into();
            file["images"] = json!([{ "uri": "lost.png" }]);
            file["extensionsRequired"] = json!(["KHR_texture_basisu"]);
            file["buffers"].as_array_mut().unwrap().push(json!({ "byteLength": 9, "uri": "lost.bin" }));
        },
        |file| (file["scenes"], file["scene"]) = (json!([{ "name": "Empty" }, { "nodes": [0] }]), 1.into()),
        |file| (file["scenes"], file["nodes"]) = (json!([]), json!([{ "mesh": 0 }, { "children": [0] }])),
        // The zeroes that a sparse accessor starts from, with three corners given.
        |file| {
            let (indices, values) = (
                json!({ "bufferView": 1, "byteOffset": 6, "componentType": 5123 }),
                json!({ "bufferView": 0, "byteOffset": 12 }),
            );
            let sparse = json!({ "count": 3, "indices": indices, "values": values });
            file["accessors"][0] = json!({ "componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse });
        },
    ];
    let expected = load(&square(|_| {}));
    changes.into_iter().enumerate().for_each(|(index, change)| assert_eq!(load(&square(change)), expected, "{index}"));

    let quantized = square(|file| {
        file["accessors"][0] =
            json!({ "bufferView": 0, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3" });
        file["bufferViews"][0]["byteStride"] = 12.into();
    });
    let mut blob = buffer();
    for (corner, bytes) in blob[..48].chunks_mut(12).enumerate() {
        bytes[..4].copy_from_slice(&[255 * (corner as u8 % 2), 255 * (corner as u8 / 2), 0, 99]);
    }
    assert_eq!(Level::from_gltf(&glb(quantized, &blob), no_files), expected);
}

#[test]
fn each_node_places_its_mesh_within_its_parents() {
    let turned = [0.0, std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2];
    let file = square(|file| {
        file["nodes"] = json!([
            { "translation": [10, 0, 0], "rotation": turned, "children": [1, 2] },
            { "mesh": 0, "scale": [-4, 2, 1] },
            { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 3, 1] },
            { "mesh": 0, "name": "In no scene" },
        ]);
    });
    let world = world_with(load(&file).unwrap(), Space::ThreeD);
    let across = |x: f32, y: f32, z: f32| world.visibility([x - 1.0, y, z], [x + 1.0, y, z]);
    assert_eq!([across(10.0, 1.9, 3.9), across(13.0, 5.5, -0.4)], [0.0; 2]);
    assert_eq!([across(10.0, 2.1, 3.9), across(10.0, 1.0, -0.5), across(10.0, 5.5, -0.4)], [1.0; 3]);
    assert_eq!(world.visibility([0.3, 0.4, -1.0], [0.3, 0.4, 1.0]), 1.0);
}

#[test]
fn windows_stop_only_smoke_characters_nothing_and_a_game_may_choose_otherwise() {
    let transmission = |factor: f32| json!({ "KHR_materials_transmission": { "transmissionFactor": factor } });
    let materials = json!([
        { "name": "brick", "extensions": transmission(0.0) },
        { "name": "pane", "alphaMode": "BLEND" },
        { "name": "crystal", "extensions": transmission(1.0) },
        { "name": "leaves", "alphaMode": "MASK" },
    ]);
    let file = square(|file| {
        let mesh = |material: u8| json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": material }] });
        let node = |mesh: u8| json!({ "mesh": mesh, "translation": [mesh + 1, 0, 0] });
        (file["materials"], file["meshes"], file["scenes"]) = (materials, (0..4).map(mesh).collect(), json!([]));
        file["nodes"] = json!([{ "mesh": 0, "skin": 0, "name": "guard" }, node(0), node(1), node(2), node(3), { "name": "Props", "children": [3] }]);
    });
    let row = |world: &smoke_core::World| {
        let stops = |x: f32| match (
            world.raycast([x, 0.5, -1.0], [x, 0.5, 1.0]),
            world.visibility([x, 0.5, -1.0], [x, 0.5, 1.0]),
        ) {
            (Some(_), 0.0) => '#',
            (Some(_), _) => '=',
            (None, 0.0) => '%',
            (None, _) => '.',
        };
        String::from_iter([0.5, 1.5, 2.5, 3.5, 4.5].map(stops))
    };
    assert_eq!(row(&world_with(load(&file).unwrap(), Space::ThreeD)), ".#==#");
    let chosen = open(&[("a.gltf", file.to_string())]).gltf_with(|part| match (part.node, part.material) {
        _ if part.ancestors == ["Props"] => None,
        ("guard", _) | (_, "pane") => Some(Stops::All),
        _ if part.is_masked => Some(Stops::Sight),
        _ => part.stops,
    });
    assert_eq!(row(&world_with(chosen.unwrap(), Space::ThreeD)), "###.%");

    let scene =
        smoke_core::scene::Document::parse(b"{ A: { components: { Level: { mesh: 'a.gltf' } } } }", "").unwrap();
    let scene = smoke_core::scene::Scene::with_files(&scene, |_| Ok(file.to_string().into())).unwrap();
    let playback = smoke_core::scene::Playback::new(&scene).unwrap();
    assert_eq!((&*row(playback.world()), playback.levels().next().unwrap().triangles().len()), (".#==#", 4));
}

#[test]
fn an_error_names_its_cause() {
    let faults: [(Change, &str); 8] = [
        (|file| file["buffers"][0]["uri"] = "lost.bin".into(), "buffer 0: cannot read lost.bin: entity not found"),
        (|file| file["buffers"][0]["uri"] = "..%2F..%2Fx.bin".into(), "is outside the game's assets"),
        (|file| file["nodes"][0] = json!({ "children": [0] }), "a node is its own ancestor"),
        (|file| file["nodes"][0]["mesh"] = 3.into(), "the file refers to mesh 3, and has 1"),
        (|file| file["accessors"][0]["count"] = 3.into(), "a triangle has corner 3 of 3"),
        (|file| file["accessors"][0]["count"] = 5.into(), "view 0 runs past its end"),
        (
            |file| file["accessors"][0] = json!({ "componentType": 5126, "count": 1_u64 << 40, "type": "VEC3" }),
            "limit of 4 million",
        ),
        (|file| file["nodes"] = json!({ "root": {} }), "this is not glTF 2"),
    ];
    for (change, expected) in faults {
        let error = load(&square(change)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let error = Level::from_gltf(&glb(square(|_| {}), &buffer())[..200], no_files).unwrap_err();
    assert!(error.message.contains("cut off"), "{error}");
}

#[test]
fn damage_is_survived() {
    assert_damage_is_survived(&glb(square(|_| {}), &buffer()), |bytes| Level::from_gltf(bytes, no_files));
    assert_damage_is_survived(square(|_| {}).to_string().as_bytes(), |bytes| Level::from_gltf(bytes, no_files));
}
