@group(0) @binding(0) var depth: texture_multisampled_2d<f32>;

fn depth_samples() -> u32 {
    return textureNumSamples(depth);
}

fn depth_at(uv: vec2<f32>, sample_index: u32) -> f32 {
    return textureLoad(depth, vec2<u32>(games_pixel(uv)), i32(sample_index)).r;
}
