//! `KHR_draco_mesh_compression`: a whole primitive in one view.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use glam::DVec3;
use gltf::json::validation::Checked;

use super::data::{Data, corner, normalized};
use super::format::{Draco, item};
use crate::import::{ImportError, Result};
use crate::limits::{MAX_LEVEL_FILE_BYTES, MAX_LEVEL_PIECES};

/// `accessor` describes the positions.
pub fn triangles(data: &mut Data, packed: &Draco, accessor: usize) -> Result<Vec<[DVec3; 3]>> {
    let failure = |cause: &dyn std::fmt::Display| {
        ImportError::new(format_args!(
            "the Draco mesh in view {} is damaged or past a limit: {cause}",
            packed.buffer_view
        ))
    };
    let limits =
        DecodeLimits::default().with_max_faces(MAX_LEVEL_PIECES as u64).with_max_points(3 * MAX_LEVEL_PIECES as u64);
    let (accessor, mut mesh) = (item(&data.file.accessors, accessor, "accessor")?, Mesh::new());
    let bytes = data.view(packed.buffer_view)?;
    let mut buffer = DecoderBuffer::new(bytes).with_limits(limits.with_max_decoded_bytes(MAX_LEVEL_FILE_BYTES as u64));
    MeshDecoder::new().decode(&mut buffer, &mut mesh).map_err(|error| failure(&error))?;
    // Many primitives may name one view, and each is unpacked anew.
    let length = bytes.len();
    data.hold(length)?;
    data.spend(mesh.num_points() as u64)?;
    data.spend(3 * mesh.num_faces() as u64)?;

    let id = packed.attributes.position.and_then(|id| u32::try_from(id).ok());
    let attribute = id.and_then(|id| mesh.attribute_by_unique_id(id)).ok_or_else(|| failure(&"it has no positions"))?;
    let value = |stored: f32| match accessor.component_type {
        Checked::Valid(number) if accessor.normalized => normalized(stored.into(), number.0),
        _ => stored.into(),
    };
    let positions: Vec<_> =
        attribute.read_f32s(mesh.num_points(), 3).as_chunks().0.iter().map(|it| it.map(value)).collect();
    let triangle = |face: &[draco_core::PointIndex; 3]| {
        let [a, b, c] = face.map(|point| corner(&positions, point.0 as usize));
        Ok([a?, b?, c?])
    };
    mesh.faces().iter().map(triangle).collect()
}
