@group(0) @binding(0) var depth: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

// Not `textureLoad`: with no sampler bound, WebGL 2 takes a depth texture for incomplete, and reads it as zero.
fn depth_at(pixel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(depth, nearest, pixel / vec2<f32>(textureDimensions(depth)), 0.0);
}
