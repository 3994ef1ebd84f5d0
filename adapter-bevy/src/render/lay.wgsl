// Lays an overlay on the camera's target. An overlay holds premultiplied sRGB, as every other back end blends.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput
#import bevy_render::color_operations::linear_rgb_to_oklab

@group(0) @binding(0) var overlay: texture_2d<f32>;

const LUMA = vec3(0.2126, 0.7152, 0.0722);

// Bevy's own conversion is for colours up to 1, and fire goes beyond.
fn to_linear(color: vec3<f32>) -> vec3<f32> {
    return select(pow((max(color, vec3(0.0)) + 0.055) / 1.055, vec3(2.4)), color / 12.92, color <= vec3(0.04045));
}

// The light that an sRGB blend over this grey gives.
fn over(smoke: vec4<f32>, grey: f32) -> vec3<f32> {
    return to_linear(smoke.rgb + (1.0 - smoke.a) * grey);
}

// Merely converted, thin white smoke would look twice as thick, and black smoke would hide far less than sight says.
// So this is the linear blend that comes closest to the sRGB one: it keeps the contrast between a dark and a light
// grey behind the smoke, and is exact over one between them.
fn blend_in_linear(smoke: vec4<f32>) -> vec4<f32> {
    let greys = to_linear(vec3(0.2, 0.3, 0.8));
    let share = clamp(dot(over(smoke, 0.8) - over(smoke, 0.2), LUMA) / (greys.z - greys.x), 0.0, 1.0);
    return vec4(max(over(smoke, 0.3) - share * greys.y, vec3(0.0)), 1.0 - share);
}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let smoke = textureLoad(overlay, vec2<i32>(in.uv * vec2<f32>(textureDimensions(overlay))), 0);
    if all(smoke == vec4(0.0)) {
        discard;
    }
#ifdef SRGB
    return smoke;
#else ifdef OKLAB
    let opacity = max(smoke.a, min(max(smoke.r, max(smoke.g, smoke.b)), 1.0));
    return vec4(linear_rgb_to_oklab(to_linear(smoke.rgb / opacity)) * opacity, smoke.a);
#else
    return blend_in_linear(smoke);
#endif
}
