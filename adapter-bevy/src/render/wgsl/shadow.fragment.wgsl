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
var<private> color: vec4<f32>;
@group(0) @binding(1) 
var smoke_filter: sampler;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;
@group(0) @binding(4) 
var smoke_image: texture_2d<f32>;

fn smoke_flipped(uv: vec2<f32>) -> vec2<f32> {
    var uv_1: vec2<f32>;

    uv_1 = uv;
    let _e2 = uv_1;
    let _e5 = uv_1;
    return vec2<f32>(_e2.x, (1f - _e5.y));
}

fn smoke_read_image(uv_2: vec2<f32>) -> vec4<f32> {
    var uv_3: vec2<f32>;

    uv_3 = uv_2;
    let _e4 = uv_3;
    let _e6 = textureSampleLevel(smoke_image, smoke_filter, _e4, 0f);
    return _e6;
}

fn smoke_read_depth(uv_4: vec2<f32>) -> f32 {
    var uv_5: vec2<f32>;
    var size: vec2<f32>;

    uv_5 = uv_4;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_5;
    let _e9 = smoke_flipped(_e8);
    let _e10 = size;
    let _e14 = size;
    let _e21 = textureLoad(smoke_depth_buffer, vec2<i32>(clamp((_e9 * _e10), vec2(0f), (_e14 - vec2(1f)))), 0i);
    return _e21.x;
}

fn smoke_ray(clip_1: vec2<f32>) -> vec2<f32> {
    var clip_2: vec2<f32>;

    clip_2 = clip_1;
    let _e4 = clip_2;
    let _e6 = global.smoke_uniforms[0];
    let _e10 = global.smoke_uniforms[0];
    return ((_e4 * _e6.xy) + _e10.zw);
}

fn smoke_spread(depth: f32) -> f32 {
    var depth_1: f32;
    var local: f32;

    depth_1 = depth;
    let _e5 = global.smoke_uniforms[1];
    if (_e5.x > 0.5f) {
        let _e9 = depth_1;
        local = _e9;
    } else {
        local = 1f;
    }
    let _e12 = local;
    return _e12;
}

fn smoke_smooth(share: f32) -> f32 {
    var share_1: f32;

    share_1 = share;
    let _e4 = share_1;
    return smoothstep(0f, 1f, _e4);
}

fn smoke_depth(uv_6: vec2<f32>) -> f32 {
    var uv_7: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local_1: bool;

    uv_7 = uv_6;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_7;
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
        local_1 = (_e37 <= 0f);
    } else {
        let _e40 = value;
        local_1 = (_e40 >= 1f);
    }
    let _e44 = local_1;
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

fn smoke_fragment(clip_3: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec4<f32> {
    var clip_4: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;
    var local_2: f32;
    var depth_2: f32;
    var point: vec4<f32>;
    var place: vec3<f32>;
    var column: vec3<f32>;
    var passed: f32;

    clip_4 = clip_3;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e13 = global.smoke_uniforms[1];
    if (_e13.z > 0.5f) {
        let _e17 = clip_4;
        let _e23 = smoke_depth(((_e17 * 0.5f) + vec2(0.5f)));
        local_2 = _e23;
    } else {
        local_2 = 0f;
    }
    let _e26 = local_2;
    depth_2 = _e26;
    let _e28 = depth_2;
    if (_e28 >= 1000000000000000000f) {
        return vec4(0f);
    }
    let _e32 = clip_4;
    let _e33 = smoke_ray(_e32);
    let _e34 = depth_2;
    let _e35 = smoke_spread(_e34);
    let _e36 = (_e33 * _e35);
    let _e37 = depth_2;
    point = vec4<f32>(_e36.x, _e36.y, _e37, 1f);
    let _e43 = point;
    let _e45 = global.smoke_uniforms[38];
    let _e47 = point;
    let _e49 = global.smoke_uniforms[39];
    let _e51 = point;
    let _e53 = global.smoke_uniforms[40];
    place = vec3<f32>(dot(_e43, _e45), dot(_e47, _e49), dot(_e51, _e53));
    let _e57 = place;
    let _e59 = place;
    let _e64 = place;
    let _e66 = place;
    if ((min(_e57.x, _e59.y) <= 0f) || (max(_e64.x, _e66.y) >= 1f)) {
        return vec4(0f);
    }
    let _e74 = place;
    let _e76 = smoke_read_image(_e74.xy);
    column = _e76.xyz;
    let _e79 = place;
    let _e81 = column;
    let _e84 = column;
    let _e86 = column;
    let _e91 = smoke_smooth(((_e79.z - _e81.y) / max((_e84.z - _e86.y), 0.004f)));
    passed = _e91;
    let _e96 = column;
    let _e98 = passed;
    let _e101 = global.smoke_uniforms[17];
    return vec4<f32>(0f, 0f, 0f, ((_e96.x * _e98) * _e101.w));
}

fn main_1() {
    let _e5 = clip_5;
    let _e6 = in0_1;
    let _e7 = in1_1;
    let _e8 = in2_1;
    let _e9 = smoke_fragment(_e5, _e6, _e7, _e8);
    color = _e9;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>) -> FragmentOutput {
    clip_5 = clip;
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    main_1();
    let _e9 = color;
    return FragmentOutput(_e9);
}
