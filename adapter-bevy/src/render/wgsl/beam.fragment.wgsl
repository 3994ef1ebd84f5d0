// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct SmokeUniforms {
    smoke_uniforms: array<vec4<f32>, 45>,
}

struct FragmentOutput {
    @location(0) color: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> clip_7: vec2<f32>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> color: vec4<f32>;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;

fn smoke_flipped(uv: vec2<f32>) -> vec2<f32> {
    var uv_1: vec2<f32>;

    uv_1 = uv;
    let _e2 = uv_1;
    let _e5 = uv_1;
    return vec2<f32>(_e2.x, (1f - _e5.y));
}

fn smoke_read_depth(uv_2: vec2<f32>) -> f32 {
    var uv_3: vec2<f32>;
    var size: vec2<f32>;

    uv_3 = uv_2;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_3;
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

fn smoke_pixel() -> f32 {
    var size_1: vec2<f32>;

    let _e4 = global.smoke_uniforms[0];
    let _e9 = global.smoke_uniforms[3];
    size_1 = ((2f * abs(_e4.xy)) / _e9.xy);
    let _e13 = size_1;
    let _e15 = size_1;
    return min(_e13.x, _e15.y);
}

fn smoke_depth(uv_4: vec2<f32>) -> f32 {
    var uv_5: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local_1: bool;

    uv_5 = uv_4;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_5;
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

fn smoke_stroke(clip_3: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>, scene: f32) -> vec2<f32> {
    var clip_4: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;
    var scene_1: f32;
    var ray: vec2<f32>;
    var start: vec2<f32>;
    var run: vec2<f32>;
    var along: f32;
    var depth_2: f32;
    var pixel: f32;
    var offset: f32;
    var coverage: f32;

    clip_4 = clip_3;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    scene_1 = scene;
    let _e12 = clip_4;
    let _e13 = smoke_ray(_e12);
    ray = _e13;
    let _e15 = a_1;
    let _e17 = ray;
    let _e18 = a_1;
    let _e20 = smoke_spread(_e18.z);
    start = (_e15.xy - (_e17 * _e20));
    let _e24 = c_1;
    let _e26 = a_1;
    let _e29 = ray;
    let _e31 = global.smoke_uniforms[1];
    let _e33 = c_1;
    let _e35 = a_1;
    run = ((_e24.xy - _e26.xy) - (_e29 * (_e31.x * (_e33.z - _e35.z))));
    let _e42 = start;
    let _e43 = run;
    let _e46 = run;
    let _e47 = run;
    along = clamp((-(dot(_e42, _e43)) / max(dot(_e46, _e47), 0.00000000000000000001f)), 0f, 1f);
    let _e56 = a_1;
    let _e58 = c_1;
    let _e60 = along;
    depth_2 = mix(_e56.z, _e58.z, _e60);
    let _e63 = depth_2;
    let _e64 = a_1;
    let _e67 = scene_1;
    if ((_e63 - _e64.w) > _e67) {
        let _e69 = along;
        return vec2<f32>(_e69, 0f);
    }
    let _e72 = smoke_pixel();
    let _e73 = depth_2;
    let _e74 = smoke_spread(_e73);
    pixel = (_e72 * _e74);
    let _e77 = start;
    let _e78 = run;
    let _e79 = along;
    offset = length((_e77 + (_e78 * _e79)));
    let _e84 = a_1;
    let _e86 = offset;
    let _e88 = pixel;
    let _e92 = a_1;
    let _e94 = offset;
    let _e96 = pixel;
    coverage = (min(((_e84.w - _e86) / _e88), 0.5f) + min(((_e92.w + _e94) / _e96), 0.5f));
    let _e102 = along;
    let _e103 = b_1;
    let _e105 = coverage;
    return vec2<f32>(_e102, (_e103.w * max(_e105, 0f)));
}

fn smoke_fragment(clip_5: vec2<f32>, a_2: vec4<f32>, b_2: vec4<f32>, c_2: vec4<f32>) -> vec4<f32> {
    var clip_6: vec2<f32>;
    var a_3: vec4<f32>;
    var b_3: vec4<f32>;
    var c_3: vec4<f32>;

    clip_6 = clip_5;
    a_3 = a_2;
    b_3 = b_2;
    c_3 = c_2;
    let _e10 = b_3;
    let _e13 = global.smoke_uniforms[16];
    let _e15 = (_e10.xyz * _e13.y);
    let _e21 = clip_6;
    let _e22 = a_3;
    let _e23 = b_3;
    let _e24 = c_3;
    let _e25 = clip_6;
    let _e31 = smoke_depth(((_e25 * 0.5f) + vec2(0.5f)));
    let _e32 = smoke_stroke(_e21, _e22, _e23, _e24, _e31);
    return (vec4<f32>(_e15.x, _e15.y, _e15.z, 1f) * _e32.y);
}

fn main_1() {
    let _e5 = clip_7;
    let _e6 = in0_1;
    let _e7 = in1_1;
    let _e8 = in2_1;
    let _e9 = smoke_fragment(_e5, _e6, _e7, _e8);
    color = _e9;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>) -> FragmentOutput {
    clip_7 = clip;
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    main_1();
    let _e9 = color;
    return FragmentOutput(_e9);
}
