override PAVING_METRES: f32;

@group(0) @binding(0) var<uniform> camera: mat4x4<f32>;
@group(0) @binding(1) var paving_texture: texture_2d<f32>;
@group(0) @binding(2) var repeating: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec3<f32>,
    @location(1) paving: vec3<f32>,
    @location(2) uv: vec2<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) color: vec3<f32>, @location(2) paving: vec3<f32>) -> Corner {
    return Corner(camera * vec4(position, 1.0), color, paving, position.xz / PAVING_METRES);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(corner.color + corner.paving * textureSample(paving_texture, repeating, corner.uv).rgb, 1.0);
}
