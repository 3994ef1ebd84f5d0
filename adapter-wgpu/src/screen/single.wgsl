@group(0) @binding(0) var depth: texture_2d<f32>;
@group(0) @binding(1) var unfiltered: sampler;

fn depth_samples() -> u32 {
    return 1u;
}

// Not `textureLoad`: with no sampler bound, WebGL 2 takes a depth texture for incomplete, and reads it as zero.
fn depth_at(uv: vec2<f32>, sample_index: u32) -> f32 {
    return textureSampleLevel(depth, unfiltered, games_pixel(uv) / vec2<f32>(textureDimensions(depth)), 0.0).r;
}
