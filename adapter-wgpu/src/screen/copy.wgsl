// Copies a viewport's depth into a plain texture, so that the smoke's shaders are the same with MSAA and without.

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(depth_at(corner.uv, 0u));
}
