// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct SmokeUniforms {
    smoke_uniforms: array<vec4<f32>, 45>,
}

struct FragmentOutput {
    @location(0) color: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> clip_5: vec2<f32>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> color_10: vec4<f32>;
@group(0) @binding(1) 
var smoke_filter: sampler;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;
@group(0) @binding(4) 
var smoke_image: texture_2d<f32>;
@group(0) @binding(5) 
var smoke_first: texture_2d<f32>;
@group(0) @binding(6) 
var smoke_second: texture_2d<f32>;
@group(0) @binding(8) 
var smoke_fourth: texture_2d<f32>;

fn smoke_flipped(uv: vec2<f32>) -> vec2<f32> {
    var uv_1: vec2<f32>;

    uv_1 = uv;
    let _e2 = uv_1;
    let _e5 = uv_1;
    return vec2<f32>(_e2.x, (1f - _e5.y));
}

fn smoke_read_scratch0_(uv_2: vec2<f32>) -> vec4<f32> {
    var uv_3: vec2<f32>;

    uv_3 = uv_2;
    let _e4 = uv_3;
    let _e5 = smoke_flipped(_e4);
    let _e7 = textureSampleLevel(smoke_first, smoke_filter, _e5, 0f);
    return _e7;
}

fn smoke_read_scratch1_(uv_4: vec2<f32>) -> vec4<f32> {
    var uv_5: vec2<f32>;

    uv_5 = uv_4;
    let _e4 = uv_5;
    let _e5 = smoke_flipped(_e4);
    let _e7 = textureSampleLevel(smoke_second, smoke_filter, _e5, 0f);
    return _e7;
}

fn smoke_read_scratch3_(uv_6: vec2<f32>) -> vec4<f32> {
    var uv_7: vec2<f32>;

    uv_7 = uv_6;
    let _e4 = uv_7;
    let _e5 = smoke_flipped(_e4);
    let _e7 = textureSampleLevel(smoke_fourth, smoke_filter, _e5, 0f);
    return _e7;
}

fn smoke_read_image(uv_8: vec2<f32>) -> vec4<f32> {
    var uv_9: vec2<f32>;

    uv_9 = uv_8;
    let _e4 = uv_9;
    let _e6 = textureSampleLevel(smoke_image, smoke_filter, _e4, 0f);
    return _e6;
}

fn smoke_read_depth(uv_10: vec2<f32>) -> f32 {
    var uv_11: vec2<f32>;
    var size: vec2<f32>;

    uv_11 = uv_10;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_11;
    let _e9 = smoke_flipped(_e8);
    let _e10 = size;
    let _e14 = size;
    let _e21 = textureLoad(smoke_depth_buffer, vec2<i32>(clamp((_e9 * _e10), vec2(0f), (_e14 - vec2(1f)))), 0i);
    return _e21.x;
}

fn smoke_depth(uv_12: vec2<f32>) -> f32 {
    var uv_13: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local: bool;

    uv_13 = uv_12;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_13;
    let _e13 = global.smoke_uniforms[3];
    let _e18 = smoke_read_depth((_e10 - (vec2(0.25f) / _e13.zw)));
    value = _e18;
    let _e21 = global.smoke_uniforms[2];
    decoding = _e21.xyzw;
    let _e24 = decoding;
    let _e26 = decoding;
    let _e29 = decoding;
    let _e31 = decoding;
    is_reversed = ((_e24.x * _e26.w) < (_e29.y * _e31.z));
    let _e36 = is_reversed;
    if _e36 {
        let _e37 = value;
        local = (_e37 <= 0f);
    } else {
        let _e40 = value;
        local = (_e40 >= 1f);
    }
    let _e44 = local;
    if _e44 {
        return 1000000000000000000f;
    }
    let _e45 = decoding;
    let _e47 = value;
    let _e49 = decoding;
    let _e52 = decoding;
    let _e54 = value;
    let _e56 = decoding;
    return (((_e45.x * _e47) + _e49.y) / ((_e52.z * _e54) + _e56.w));
}

fn smoke_block_center(uv_14: vec2<f32>) -> vec2<f32> {
    var uv_15: vec2<f32>;

    uv_15 = uv_14;
    let _e4 = uv_15;
    let _e6 = global.smoke_uniforms[3];
    let _e13 = global.smoke_uniforms[3];
    let _e23 = global.smoke_uniforms[3];
    return ((clamp(floor((_e4 * _e6.xy)), vec2(0f), (_e13.xy - vec2(1f))) + vec2(0.5f)) / _e23.xy);
}

fn smoke_beside(side: i32) -> vec2<f32> {
    var side_1: i32;
    var local_1: vec2<f32>;

    side_1 = side;
    let _e4 = side_1;
    if (_e4 < 2i) {
        let _e8 = side_1;
        local_1 = vec2<f32>(f32(((2i * _e8) - 1i)), 0f);
    } else {
        let _e17 = side_1;
        local_1 = vec2<f32>(0f, f32(((2i * _e17) - 5i)));
    }
    let _e24 = local_1;
    let _e26 = global.smoke_uniforms[3];
    return (_e24 / _e26.xy);
}

fn smoke_depth_in_block(center: vec2<f32>, pixel: vec2<f32>) -> f32 {
    var center_1: vec2<f32>;
    var pixel_1: vec2<f32>;

    center_1 = center;
    pixel_1 = pixel;
    let _e6 = center_1;
    let _e7 = pixel_1;
    let _e13 = global.smoke_uniforms[16];
    let _e19 = global.smoke_uniforms[3];
    let _e23 = smoke_depth((_e6 + (((_e7 + vec2(0.5f)) - vec2((0.5f * _e13.x))) / _e19.zw)));
    return _e23;
}

fn smoke_layer_depth(uv_16: vec2<f32>) -> f32 {
    var uv_17: vec2<f32>;
    var center_2: vec2<f32>;

    uv_17 = uv_16;
    let _e5 = global.smoke_uniforms[16];
    let _e8 = global.smoke_uniforms[1];
    if ((_e5.x * _e8.w) > 1.5f) {
        {
            let _e13 = uv_17;
            let _e14 = smoke_block_center(_e13);
            center_2 = _e14;
            let _e16 = center_2;
            let _e17 = center_2;
            let _e18 = smoke_read_scratch3_(_e17);
            let _e26 = smoke_depth_in_block(_e16, floor(((_e18.xy * 3f) + vec2(0.5f))));
            return _e26;
        }
    }
    let _e27 = uv_17;
    let _e28 = smoke_depth(_e27);
    return _e28;
}

fn smoke_upscale(uv_18: vec2<f32>) -> vec2<f32> {
    var uv_19: vec2<f32>;
    var place: vec2<f32>;
    var low: vec2<f32>;
    var high: vec2<f32>;
    var depth: f32;
    var around: vec4<f32>;
    var gap: vec4<f32>;
    var center_3: vec2<f32>;
    var best: vec3<f32>;
    var side_2: i32 = 0i;
    var other: vec2<f32>;
    var off: f32;

    uv_19 = uv_18;
    let _e6 = global.smoke_uniforms[1];
    let _e11 = global.smoke_uniforms[3];
    let _e14 = global.smoke_uniforms[3];
    let _e18 = global.smoke_uniforms[3];
    let _e21 = global.smoke_uniforms[3];
    if ((_e6.w < 0.5f) || ((_e11.x + _e14.y) == (_e18.z + _e21.w))) {
        let _e26 = uv_19;
        return _e26;
    }
    let _e27 = uv_19;
    let _e29 = global.smoke_uniforms[3];
    place = ((_e27 * _e29.xy) - vec2(0.5f));
    let _e36 = place;
    let _e42 = global.smoke_uniforms[3];
    low = ((floor(_e36) + vec2(0.5f)) / _e42.xy);
    let _e46 = low;
    let _e49 = global.smoke_uniforms[3];
    high = (_e46 + (vec2(1f) / _e49.xy));
    let _e55 = uv_19;
    let _e56 = smoke_depth(_e55);
    depth = _e56;
    let _e58 = low;
    let _e59 = smoke_layer_depth(_e58);
    let _e60 = high;
    let _e62 = low;
    let _e65 = smoke_layer_depth(vec2<f32>(_e60.x, _e62.y));
    let _e66 = low;
    let _e68 = high;
    let _e71 = smoke_layer_depth(vec2<f32>(_e66.x, _e68.y));
    let _e72 = high;
    let _e73 = smoke_layer_depth(_e72);
    around = vec4<f32>(_e59, _e65, _e71, _e73);
    let _e76 = around;
    let _e77 = depth;
    gap = abs((_e76 - vec4(_e77)));
    let _e82 = gap;
    let _e84 = gap;
    let _e87 = gap;
    let _e89 = gap;
    let _e93 = depth;
    if (max(max(_e82.x, _e84.y), max(_e87.z, _e89.w)) <= (0.04f * _e93)) {
        let _e96 = uv_19;
        return _e96;
    }
    let _e97 = uv_19;
    let _e98 = smoke_block_center(_e97);
    center_3 = _e98;
    let _e100 = center_3;
    let _e101 = center_3;
    let _e102 = smoke_layer_depth(_e101);
    let _e103 = depth;
    best = vec3<f32>(_e100.x, _e100.y, abs((_e102 - _e103)));
    loop {
        let _e112 = side_2;
        if !((_e112 < 4i)) {
            break;
        }
        {
            let _e119 = center_3;
            let _e120 = side_2;
            let _e121 = smoke_beside(_e120);
            other = (_e119 + _e121);
            let _e124 = other;
            let _e125 = smoke_layer_depth(_e124);
            let _e126 = depth;
            off = abs((_e125 - _e126));
            let _e130 = off;
            let _e131 = best;
            if (_e130 < _e131.z) {
                let _e134 = other;
                let _e135 = off;
                best = vec3<f32>(_e134.x, _e134.y, _e135);
            }
        }
        continuing {
            let _e116 = side_2;
            side_2 = (_e116 + 1i);
        }
    }
    let _e139 = best;
    return _e139.xy;
}

fn smoke_own_color(uv_20: vec2<f32>) -> vec3<f32> {
    var uv_21: vec2<f32>;
    var own: vec4<f32>;

    uv_21 = uv_20;
    let _e5 = global.smoke_uniforms[8];
    if (_e5.w < 0.5f) {
        return vec3(1f);
    }
    let _e11 = uv_21;
    let _e12 = smoke_read_scratch1_(_e11);
    own = _e12;
    let _e14 = own;
    let _e16 = own;
    return (_e14.xyz / vec3(max(_e16.w, 0.000001f)));
}

fn smoke_relief_light(relief: f32, density: f32) -> f32 {
    var relief_1: f32;
    var density_1: f32;
    var deepened: f32;

    relief_1 = relief;
    density_1 = density;
    let _e7 = relief_1;
    deepened = (_e7 * 3f);
    let _e11 = deepened;
    let _e13 = deepened;
    let _e14 = deepened;
    let _e16 = density_1;
    return (0.53f + ((0.5f * _e11) * inverseSqrt((((_e13 * _e14) + _e16) + 0.05f))));
}

fn smoke_fire(glow: f32) -> vec3<f32> {
    var glow_1: f32;
    var steps: vec4<f32>;
    var warm: vec3<f32>;

    glow_1 = glow;
    let _e4 = glow_1;
    steps = clamp((vec4((_e4 * 4f)) - vec4<f32>(0f, 1f, 2f, 3f)), vec4(0f), vec4(1f));
    let _e21 = global.smoke_uniforms[11];
    let _e24 = global.smoke_uniforms[12];
    let _e26 = steps;
    let _e31 = global.smoke_uniforms[13];
    let _e33 = steps;
    warm = mix(mix(_e21.xyz, _e24.xyz, vec3(_e26.x)), _e31.xyz, vec3(_e33.y));
    let _e38 = warm;
    let _e40 = global.smoke_uniforms[14];
    let _e42 = steps;
    let _e47 = global.smoke_uniforms[15];
    let _e49 = steps;
    return mix(mix(_e38, _e40.xyz, vec3(_e42.z)), _e47.xyz, vec3(_e49.w));
}

fn smoke_burn(color: vec4<f32>, own_1: f32, heat: f32, light: f32) -> vec4<f32> {
    var color_1: vec4<f32>;
    var own_2: f32;
    var heat_1: f32;
    var light_1: f32;
    var glow_2: f32;
    var fire: vec3<f32>;
    var smoke: vec3<f32>;

    color_1 = color;
    own_2 = own_1;
    heat_1 = heat;
    light_1 = light;
    let _e16 = heat_1;
    let _e18 = light_1;
    let _e23 = light_1;
    glow_2 = min(((1f - exp((-(_e16) * (0.4f + _e18)))) * (0.64f + (0.54f * _e23))), 1f);
    let _e30 = glow_2;
    let _e31 = smoke_fire(_e30);
    fire = _e31;
    let _e34 = fire;
    let _e37 = color_1;
    let _e41 = glow_2;
    smoke = (((vec3(1f) - _e34) * _e37.xyz) * max((1f - (_e41 * 1.8f)), 0f));
    let _e48 = fire;
    let _e50 = global.smoke_uniforms[16];
    let _e52 = glow_2;
    let _e53 = glow_2;
    let _e56 = own_2;
    let _e59 = color_1;
    let _e64 = smoke;
    let _e65 = ((_e48 * (_e50.y * mix((((_e52 * _e53) * 0.55f) * _e56), 1f, _e59.w))) + _e64);
    let _e66 = color_1;
    return vec4<f32>(_e65.x, _e65.y, _e65.z, _e66.w);
}

fn smoke_composite(clip_1: vec2<f32>) -> vec4<f32> {
    var clip_2: vec2<f32>;
    var uv_22: vec2<f32>;
    var sums: vec4<f32>;
    var density_2: f32;
    var light_2: f32;
    var color_2: vec3<f32>;

    clip_2 = clip_1;
    let _e4 = clip_2;
    let _e10 = smoke_upscale(((_e4 * 0.5f) + vec2(0.5f)));
    uv_22 = _e10;
    let _e12 = uv_22;
    let _e13 = smoke_read_scratch0_(_e12);
    let _e15 = global.smoke_uniforms[5];
    sums = (_e13 * _e15.w);
    let _e19 = sums;
    density_2 = _e19.x;
    let _e22 = density_2;
    let _e23 = sums;
    if ((_e22 + _e23.y) <= 0f) {
        return vec4(0f);
    }
    let _e30 = sums;
    let _e32 = sums;
    let _e35 = density_2;
    let _e36 = smoke_relief_light((_e30.z - _e32.w), _e35);
    light_2 = _e36;
    let _e39 = global.smoke_uniforms[6];
    let _e42 = global.smoke_uniforms[7];
    let _e44 = light_2;
    let _e47 = uv_22;
    let _e48 = smoke_own_color(_e47);
    color_2 = clamp((mix(_e39.xyz, _e42.xyz, vec3(_e44)) * _e48), vec3(0f), vec3(1f));
    let _e56 = color_2;
    let _e64 = global.smoke_uniforms[5];
    let _e67 = density_2;
    let _e73 = sums;
    let _e75 = light_2;
    let _e76 = smoke_burn((vec4<f32>(_e56.x, _e56.y, _e56.z, 1f) * (1f - exp((-(_e64.z) * _e67)))), 1f, _e73.y, _e75);
    return _e76;
}

fn smoke_bayer(cell: vec2<f32>) -> f32 {
    var cell_1: vec2<f32>;
    var odd: vec2<f32>;

    cell_1 = cell;
    let _e4 = cell_1;
    odd = floor((2f * fract(((0.5f * _e4) + vec2(0.25f)))));
    let _e14 = odd;
    let _e18 = odd;
    let _e23 = odd;
    let _e26 = odd;
    return (((2f * _e14.x) + (3f * _e18.y)) - ((4f * _e23.x) * _e26.y));
}

fn smoke_flat_tone(color_3: vec3<f32>) -> vec3<f32> {
    var color_4: vec3<f32>;
    var least: f32;
    var most: f32;
    var value_1: f32;
    var saturation: f32;
    var hue: vec3<f32>;

    color_4 = color_3;
    let _e8 = color_4;
    let _e10 = color_4;
    let _e12 = color_4;
    least = min(_e8.x, min(_e10.y, _e12.z));
    let _e17 = color_4;
    let _e19 = color_4;
    let _e21 = color_4;
    most = max(_e17.x, max(_e19.y, _e21.z));
    let _e26 = most;
    let _e28 = global.smoke_uniforms[41];
    let _e33 = global.smoke_uniforms[41];
    let _e40 = global.smoke_uniforms[41];
    value_1 = ((min(floor((_e26 * _e28.w)), (_e33.w - 1f)) + 0.6f) / ((_e40.w - 1f) + 0.6f));
    let _e47 = most;
    let _e48 = least;
    let _e50 = most;
    saturation = (floor(((((_e47 - _e48) / max(_e50, 0.000001f)) * 3f) + 0.3f)) / 3f);
    let _e59 = color_4;
    let _e60 = least;
    let _e63 = most;
    let _e64 = least;
    hue = (floor(((((_e59 - vec3(_e60)) / vec3(max((_e63 - _e64), 0.000001f))) * 3f) + vec3(0.5f))) / vec3(3f));
    let _e80 = saturation;
    let _e82 = hue;
    let _e88 = value_1;
    return ((vec3(1f) - (_e80 * (vec3(1f) - _e82))) * _e88);
}

fn smoke_nearest_color(color_5: vec3<f32>) -> vec3<f32> {
    var color_6: vec3<f32>;
    var nearest: vec4<f32>;
    var index: i32 = 0i;
    var other_1: vec3<f32>;
    var apart: f32;

    color_6 = color_5;
    let _e6 = color_6;
    nearest = vec4<f32>(_e6.x, _e6.y, _e6.z, 1000000000000000000f);
    loop {
        let _e14 = index;
        if !((_e14 < 64i)) {
            break;
        }
        {
            let _e21 = index;
            let _e24 = global.smoke_uniforms[44];
            if (f32(_e21) > (_e24.x - 0.5f)) {
                break;
            }
            let _e29 = index;
            let _e36 = smoke_read_image(vec2<f32>(((f32(_e29) + 0.5f) / 64f), 0.5f));
            other_1 = _e36.xyz;
            let _e39 = other_1;
            let _e40 = color_6;
            let _e42 = other_1;
            let _e43 = color_6;
            apart = dot((_e39 - _e40), (_e42 - _e43));
            let _e47 = apart;
            let _e48 = nearest;
            if (_e47 < _e48.w) {
                let _e51 = other_1;
                let _e52 = apart;
                nearest = vec4<f32>(_e51.x, _e51.y, _e51.z, _e52);
            }
        }
        continuing {
            let _e18 = index;
            index = (_e18 + 1i);
        }
    }
    let _e57 = nearest;
    return _e57.xyz;
}

fn smoke_flatten(color_7: vec4<f32>, cell_2: vec2<f32>) -> vec4<f32> {
    var color_8: vec4<f32>;
    var cell_3: vec2<f32>;
    var cover: f32;
    var dither: f32;
    var local_2: f32;
    var local_3: vec3<f32>;

    color_8 = color_7;
    cell_3 = cell_2;
    let _e6 = color_8;
    let _e8 = color_8;
    let _e11 = color_8;
    let _e13 = color_8;
    cover = max(max(_e6.x, _e8.y), max(_e11.z, _e13.w));
    let _e19 = cell_3;
    let _e20 = smoke_bayer(_e19);
    let _e23 = cell_3;
    let _e29 = smoke_bayer(floor(((0.5f * _e23) + vec2(0.25f))));
    dither = ((((4f * _e20) + _e29) + 0.5f) / 16f);
    let _e36 = cover;
    let _e38 = global.smoke_uniforms[42];
    if (_e38.w > 0f) {
        let _e43 = global.smoke_uniforms[42];
        local_2 = _e43.w;
    } else {
        let _e45 = dither;
        local_2 = _e45;
    }
    let _e47 = local_2;
    if (_e36 < _e47) {
        return vec4(0f);
    }
    let _e52 = global.smoke_uniforms[44];
    if (_e52.x > 0.5f) {
        let _e56 = color_8;
        let _e58 = cover;
        let _e61 = smoke_nearest_color((_e56.xyz / vec3(_e58)));
        local_3 = _e61;
    } else {
        let _e62 = color_8;
        let _e64 = cover;
        let _e67 = smoke_flat_tone((_e62.xyz / vec3(_e64)));
        local_3 = _e67;
    }
    let _e69 = local_3;
    return vec4<f32>(_e69.x, _e69.y, _e69.z, 1f);
}

fn smoke_fragment(clip_3: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec4<f32> {
    var clip_4: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;
    var place_1: vec2<f32>;
    var aside: vec2<f32>;
    var color_9: vec4<f32>;

    clip_4 = clip_3;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e11 = global.smoke_uniforms[41];
    let _e13 = clip_4;
    let _e20 = global.smoke_uniforms[42];
    let _e22 = clip_4;
    place_1 = vec2<f32>(dot(_e11.xyz, vec3<f32>(_e13.x, _e13.y, 1f)), dot(_e20.xyz, vec3<f32>(_e22.x, _e22.y, 1f)));
    let _e30 = place_1;
    let _e35 = place_1;
    aside = ((floor(_e30) + vec2(0.5f)) - _e35);
    let _e38 = clip_4;
    let _e40 = global.smoke_uniforms[43];
    let _e42 = aside;
    let _e47 = global.smoke_uniforms[43];
    let _e49 = aside;
    let _e53 = smoke_composite(((_e38 + (_e40.xy * _e42.x)) + (_e47.zw * _e49.y)));
    color_9 = _e53;
    let _e56 = global.smoke_uniforms[41];
    if (_e56.w > 0.5f) {
        let _e60 = color_9;
        let _e61 = place_1;
        let _e63 = smoke_flatten(_e60, floor(_e61));
        return _e63;
    }
    let _e64 = color_9;
    return _e64;
}

fn main_1() {
    let _e5 = clip_5;
    let _e6 = in0_1;
    let _e7 = in1_1;
    let _e8 = in2_1;
    let _e9 = smoke_fragment(_e5, _e6, _e7, _e8);
    color_10 = _e9;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>) -> FragmentOutput {
    clip_5 = clip;
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    main_1();
    let _e9 = color_10;
    return FragmentOutput(_e9);
}
