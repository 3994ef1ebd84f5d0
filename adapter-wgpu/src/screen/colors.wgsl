// The smoke's own pictures hold premultiplied sRGB, as every other back end blends. `converted` is added to this: it takes
// that into the target's colour space.

const LUMA = vec3(0.2126, 0.7152, 0.0722);

// It goes on past 1, as fire does.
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

// The matrices are those of Oklab's definition, row by row.
fn to_oklab(linear: vec3<f32>) -> vec3<f32> {
    let cones = linear * mat3x3(
        0.4122214708, 0.5363325363, 0.0514459929,
        0.2119034982, 0.6806995451, 0.1073969566,
        0.0883024619, 0.2817188376, 0.6299787005,
    );
    return pow(cones, vec3(1.0 / 3.0)) * mat3x3(
        0.2104542553, 0.7936177850, -0.0040720468,
        1.9779984951, -2.4285922050, 0.4505937099,
        0.0259040371, 0.7827717662, -0.8086757660,
    );
}

fn blend_in_oklab(smoke: vec4<f32>) -> vec4<f32> {
    let opacity = max(max(smoke.a, 1e-6), min(max(smoke.r, max(smoke.g, smoke.b)), 1.0));
    return vec4(to_oklab(to_linear(smoke.rgb / opacity)) * opacity, smoke.a);
}
