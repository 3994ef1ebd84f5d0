//! glTF as it is packed for the web: with Draco, with meshopt, and with GPU instances.

use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute};
use serde_json::json;
use smoke_core::{ImportError, Level, Space};

use super::gltf::{buffer, glb, square};
use super::{assert_damage_is_survived, no_files, world_with};

const SIDE: u32 = 6;

/// A wall in the plane z = 0, from 0 to 5 each way, with every third square left out.
fn wall() -> (Vec<[f32; 3]>, Vec<u32>) {
    let corners = (0..SIDE * SIDE).map(|it| [(it % SIDE) as f32, (it / SIDE) as f32, 0.0]).collect();
    let squares = (0..25).filter(|it| it % 3 != 1).map(|it| it / 5 * SIDE + it % 5);
    (corners, squares.flat_map(|it| [0, 1, SIDE, 1, SIDE + 1, SIDE].map(|corner| it + corner)).collect())
}

fn load(bytes: &[u8]) -> Result<Level, ImportError> {
    Level::from_gltf(bytes, no_files)
}

fn assert_is_the_wall(bytes: &[u8]) {
    let world = world_with(load(bytes).unwrap(), Space::ThreeD);
    for square in 0..25 {
        let (x, y) = ((square % 5) as f32 + 0.4, (square / 5) as f32 + 0.4);
        assert_eq!(world.visibility([x, y, -1.0], [x, y, 1.0]) == 1.0, square % 3 == 1, "{square}");
    }
}

fn draco(speed: i32) -> Vec<u8> {
    let ((corners, indices), mut mesh, mut positions) = (wall(), Mesh::new(), PointAttribute::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, corners.len());
    positions.buffer_mut().write(0, &corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
    mesh.set_num_points(corners.len());
    mesh.add_attribute(positions);
    indices.as_chunks::<3>().0.iter().for_each(|face| mesh.add_face(face.map(draco_core::PointIndex)));
    let (mut encoder, mut options, mut packed) = (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_global_int("encoding_speed", speed);
    options.set_global_int("decoding_speed", speed);
    options.set_attribute_int(0, "quantization_bits", 12);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut packed).unwrap();
    packed.data().into()
}

fn with_draco(packed: &[u8]) -> Vec<u8> {
    let file = square(|file| {
        let extension = json!({ "KHR_draco_mesh_compression": { "bufferView": 0, "attributes": { "POSITION": 0 } } });
        file["meshes"][0]["primitives"][0]["extensions"] = extension;
        file["accessors"] = json!([{ "componentType": 5126, "count": 36, "type": "VEC3" }]);
        file["bufferViews"] = json!([{ "buffer": 0, "byteLength": packed.len() }]);
    });
    glb(file, packed)
}

fn with_meshopt(extension: &str) -> Vec<u8> {
    let (corners, indices) = wall();
    // The exponential filter's words, with an exponent of 0.
    let words: Vec<_> = corners.as_flattened().iter().flat_map(|&it| (it as u32).to_le_bytes()).collect();
    let (mut blob, room) = (vec![0; 4096], 2048);
    let first = meshoptimizer::encode_vertex_buffer(&mut blob, room, &words, 36, 12).unwrap();
    let second = meshoptimizer::encode_index_buffer(&mut blob[first..], room, &indices, indices.len()).unwrap();
    let view = |packed| json!({ "buffer": 1, "byteLength": 999, "extensions": { extension: packed } });
    let file = square(|file| {
        (file["accessors"][0]["count"], file["accessors"][1]["count"]) = (36.into(), indices.len().into());
        file["bufferViews"] = json!([
            view(
                json!({ "buffer": 0, "byteLength": first, "byteStride": 12, "count": 36, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL" })
            ),
            view(
                json!({ "buffer": 0, "byteOffset": first, "byteLength": second, "byteStride": 2, "count": indices.len(), "mode": "TRIANGLES" })
            ),
        ]);
    });
    glb(file, &blob[..first + second])
}

/// The square as it is, and again twice as large, turned by a quarter about z and moved along x. Its node lifts both.
fn with_instances() -> Vec<u8> {
    let vectors = [0.0_f32, 0.0, 0.0, 9.0, 0.0, 0.0, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0].map(f32::to_le_bytes);
    let turns = [0_i16, 0, 0, 32767, 0, 0, 23170, 23170].map(i16::to_le_bytes);
    let file = square(|file| {
        let attributes = json!({ "TRANSLATION": 2, "SCALE": 3, "ROTATION": 4 });
        file["nodes"][0] = json!({ "mesh": 0, "translation": [0, 10, 0], "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } } });
        file["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 0, "byteOffset": 60, "byteLength": 64 }));
        file["accessors"].as_array_mut().unwrap().extend([(0, 5126, "VEC3"), (24, 5126, "VEC3"), (48, 5122, "VEC4")].map(|(offset, number, shape)| {
            json!({ "bufferView": 2, "byteOffset": offset, "componentType": number, "normalized": true, "count": 2, "type": shape })
        }));
    });
    glb(file, &[&buffer(), vectors.as_flattened(), turns.as_flattened()].concat())
}

#[test]
fn compressed_meshes_are_read() {
    [5, 10].into_iter().for_each(|speed| assert_is_the_wall(&with_draco(&draco(speed))));
    ["EXT_meshopt_compression", "KHR_meshopt_compression"]
        .into_iter()
        .for_each(|it| assert_is_the_wall(&with_meshopt(it)));
}

#[test]
fn each_instance_is_placed_within_its_node() {
    let world = world_with(load(&with_instances()).unwrap(), Space::ThreeD);
    let points = [[0.5, 10.5], [7.2, 11.8], [0.5, 0.5], [9.5, 10.5], [6.8, 11.0]];
    assert_eq!(points.map(|[x, y]| world.visibility([x, y, -1.0], [x, y, 1.0])), [0.0, 0.0, 1.0, 1.0, 1.0]);
}

#[test]
fn damage_is_survived() {
    [5, 10].into_iter().for_each(|speed| assert_damage_is_survived(&draco(speed), |packed| load(&with_draco(packed))));
    [with_meshopt("EXT_meshopt_compression"), with_instances()]
        .iter()
        .for_each(|file| assert_damage_is_survived(file, load));
}
