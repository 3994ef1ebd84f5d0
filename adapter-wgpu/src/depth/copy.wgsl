// Copies a viewport's depth into a plain texture, so that the smoke's shaders are the same with MSAA and without.
// `depth_at` comes from one of the files beside this.

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) origin: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) origin: vec2<f32>) -> Corner {
    return Corner(vec4(vec2(f32(index >> 1u), f32(index & 1u)) * 4.0 - 1.0, 0.0, 1.0), origin);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    return depth_at(corner.position.xy + corner.origin);
}
