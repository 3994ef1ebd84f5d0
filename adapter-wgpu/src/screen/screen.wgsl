// What every pass over the viewport has. Its textures may be of any size, so they are read by a place in the viewport.

struct Uniforms {
    // Its corner and its size, in the game's own textures.
    viewport: vec4<f32>,
    // The depth buffer's value `v` stands for the depth `(x * v + y) / (z * v + w)`.
    decoding: vec4<f32>,
    own: vec4<f32>,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat, either) instance: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    let uv = vec2(f32(index >> 1u), f32(index & 1u)) * 2.0;
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv, instance);
}

fn games_pixel(uv: vec2<f32>) -> vec2<f32> {
    return uniforms.viewport.xy + uv * uniforms.viewport.zw;
}

fn beside(picture: texture_2d<f32>, uv: vec2<f32>, step: vec2<i32>) -> vec4<f32> {
    let size = vec2<i32>(textureDimensions(picture));
    return textureLoad(picture, clamp(vec2<i32>(uv * vec2<f32>(size)) + step, vec2(0), size - 1), 0);
}

fn at(picture: texture_2d<f32>, uv: vec2<f32>) -> vec4<f32> {
    return beside(picture, uv, vec2(0));
}

fn filtered(picture: texture_2d<f32>, uv: vec2<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    let place = max(uv * size - 0.5, vec2(0.0));
    let first = (floor(place) + 0.5) / size;
    let upper = mix(at(picture, first), beside(picture, first, vec2(1, 0)), fract(place.x));
    let lower = mix(beside(picture, first, vec2(0, 1)), beside(picture, first, vec2(1, 1)), fract(place.x));
    return mix(upper, lower, fract(place.y));
}

// One of the nine pixels around.
fn nth_step(index: i32) -> vec2<i32> {
    return vec2(index % 3 - 1, index / 3 - 1);
}

// The depth buffer's value at the near plane: 1 under reversed Z, and else 0.
fn near_value() -> f32 {
    return f32(uniforms.decoding.x * uniforms.decoding.w < uniforms.decoding.y * uniforms.decoding.z);
}

fn decoded(value: f32) -> f32 {
    let d = uniforms.decoding;
    return min(abs(d.x * value + d.y) / max(abs(d.z * value + d.w), 1e-18), 1e18);
}

fn encoded(depth: f32) -> f32 {
    let d = uniforms.decoding;
    return saturate((d.y - d.w * depth) / (d.z * depth - d.x));
}

// How far apart two of the depth buffer's values are, as a share of the farther.
fn gap(first: f32, second: f32) -> f32 {
    let depths = vec2(decoded(first), decoded(second));
    return abs(depths.x - depths.y) / max(max(depths.x, depths.y), 1e-18);
}
