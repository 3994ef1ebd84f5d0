@group(0) @binding(0) var colors: texture_2d<f32>;
// The bits of floats, since a texture of floats that cannot be filtered needs a layout that is written out.
@group(0) @binding(1) var depths: texture_2d<u32>;

struct Pixel {
    @location(0) color: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(index >> 1u), f32(index & 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> Pixel {
    let at = vec2<u32>(position.xy);
    return Pixel(textureLoad(colors, at, 0), bitcast<f32>(textureLoad(depths, at, 0).r));
}
