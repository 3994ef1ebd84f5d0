@group(0) @binding(0) var depth: texture_multisampled_2d<f32>;

fn depth_at(pixel: vec2<f32>) -> vec4<f32> {
    return textureLoad(depth, vec2<u32>(pixel), 0);
}
