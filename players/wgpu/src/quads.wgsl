// Only refracting quads read it.
@group(0) @binding(0) var frame: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
}

// `area` is the middle and the half size in clip space.
@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) area: vec4<f32>,
    @location(1) color: vec4<f32>,
    @location(2) depth: vec4<f32>,
) -> Corner {
    let side = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    return Corner(vec4(area.xy + side * area.zw, depth.x, 1.0), color);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4<f32> {
    return corner.color;
}

@fragment
fn refract(corner: Corner) -> @location(0) vec4<f32> {
    return corner.color * textureLoad(frame, vec2<i32>(corner.position.xy) + vec2(1, 0), 0);
}
