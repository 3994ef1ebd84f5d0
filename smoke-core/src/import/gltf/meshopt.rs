//! `EXT_meshopt_compression` and `KHR_meshopt_compression`: one view at a time.

use std::error::Error;

use meshoptimizer::{
    decode_filter_exp, decode_filter_oct, decode_filter_quat, decode_index_buffer, decode_index_sequence,
    decode_vertex_buffer,
};

use super::format::View;

/// `count` elements of `stride` bytes, which the caller has found room for.
pub fn unpack(packed: &[u8], view: &View, count: usize, stride: usize) -> Result<Vec<u8>, Box<dyn Error>> {
    let decode_indices = match (view.mode.as_deref().unwrap_or_default(), stride) {
        ("ATTRIBUTES", _) => return attributes(packed, view.filter.as_deref(), count, stride),
        ("TRIANGLES", 2 | 4) => decode_index_buffer::<u32>,
        ("INDICES", 2 | 4) => decode_index_sequence::<u32>,
        (mode, _) => return Err(format!("there is no mode \"{mode}\" with a stride of {stride}").into()),
    };
    let mut indices = vec![0; count];
    decode_indices(&mut indices, count, packed, packed.len())?;
    Ok(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
}

fn attributes(packed: &[u8], filter: Option<&str>, count: usize, stride: usize) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = vec![0; count * stride];
    decode_vertex_buffer(&mut bytes, count, stride, packed, packed.len())?;
    match filter.unwrap_or("NONE") {
        "NONE" => {}
        "EXPONENTIAL" => decode_filter_exp(&mut bytes, count, stride)?,
        "OCTAHEDRAL" => decode_filter_oct(&mut bytes, count, stride)?,
        "QUATERNION" => decode_filter_quat(&mut bytes, count, stride)?,
        other => return Err(format!("no position has the filter \"{other}\"").into()),
    }
    Ok(bytes)
}
