// The smoke as it is seen through the transparent things before it, in the target's colour space.
// `own` is as for the backdrop.

@group(0) @binding(3) var whole: texture_2d<f32>;
@group(0) @binding(4) var near: texture_2d<f32>;
@group(0) @binding(5) var nearest: texture_2d<f32>;
@group(0) @binding(6) var seen: texture_2d<f32>;

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let smoke = at(whole, corner.uv);
    if all(smoke == vec4(0.0)) {
        return smoke;
    }
    if at(nearest, corner.uv).r == near_value() {
        return converted(smoke);
    }
    let backdrop = smoke_backdrop(converted(smoke), converted(at(near, corner.uv)), uniforms.own.z);
    return smoke_rejoined(converted(smoke), backdrop, textureLoad(seen, vec2<u32>(games_pixel(corner.uv)), 0).rgb);
}
